//! Going from one screen to the next.

use super::chat::ChatPrompt;
use super::context::Context;
use super::controls::Transition;
use super::drills::Drills;
use super::game_screen::GameScreen;
use super::menus::friends::Friends;
use super::menus::help::Help;
use super::menus::house_rules::HouseRules;
use super::menus::main_menu::Menu;
use super::menus::open_games::OpenGames;
use super::menus::past_games::PastGames;
use super::menus::pause::Pause;
use super::menus::settings::Settings;
use super::menus::statistics::Statistics;
use super::message::Effect;
use super::replay::Replay;
use super::screen::{Layer, Screen};
use super::{App, BeforeGame, Control};
use crate::session::wording;

impl App {
    pub(super) fn go(&mut self, transition: Transition) {
        let context = &mut self.context;
        self.view.0 += u64::from(!matches!(transition, Transition::Stay));
        match transition {
            Transition::Stay => {}

            Transition::ToMenu => {
                let mut menu = Menu::new(context);
                // After a game the menu starts afresh, on Continue if it is unfinished.
                if let Some(row) = self.menu_row.filter(|_| self.screen.game().is_none()) {
                    menu.return_to(row);
                }
                self.show(Screen::Menu(menu));
            }
            Transition::ToHouseRules => {
                let form = HouseRules::new(&context.preferences.rules);
                self.show(Screen::HouseRules(form));
            }
            Transition::ToFriends => {
                let form = Friends::new(context);
                self.show(Screen::Friends(form));
            }
            Transition::ToPastGames => {
                let list = PastGames::new(context);
                self.show(Screen::PastGames(list));
            }
            Transition::ToStatistics => {
                let page = Statistics::new(context);
                self.show(Screen::Statistics(page));
            }
            Transition::ToGame(plan) => {
                let has_chosen = matches!(self.screen, Screen::OpenGames(_));
                let screen = if !has_chosen && let Some(offer) = OpenGames::before(&plan, context) {
                    Screen::OpenGames(offer)
                } else {
                    Screen::Game(Box::new(GameScreen::new(*plan, context)))
                };
                self.show(screen);
            }
            Transition::GameFailed(cause) => self.leave_failed_game(cause),

            Transition::OpenChat => {
                self.layers.pop_if(|layer| matches!(layer, Layer::Pause(_)));
                self.layers.push(Layer::Chat(ChatPrompt::new()));
            }
            Transition::OpenHelp => self.layers.push(Layer::Help(Help::default())),
            Transition::OpenPause => {
                let pause = match self.screen.game() {
                    Some(game) => Pause::over_game(game),
                    None => Pause::over_menu(),
                };
                self.layers.push(Layer::Pause(pause));
            }
            Transition::OpenSettings => {
                self.layers.push(Layer::Settings(Settings::new(&context.preferences)));
            }
            Transition::OpenReplay(record, review) => {
                let replay = Replay::new(*record, review.map(|review| *review), context);
                self.layers.push(Layer::Replay(Box::new(replay)));
            }
            Transition::OpenDrills(request) => {
                self.layers.push(Layer::Drills(Box::new(Drills::new(request, context))));
            }
            Transition::CloseLayer => drop(self.layers.pop()),

            Transition::Say(line) => self.return_to_game(|game, context| game.say(line, context)),
            Transition::Resign => self.return_to_game(GameScreen::resign),
            Transition::Peek => self.return_to_game(GameScreen::peek),
            Transition::Claim => self.return_to_game(GameScreen::claim),
            Transition::Quit => context.control(Control::Quit),
        }
    }

    /// The screen that is left is dropped, and with it all the work that it asked for.
    fn show(&mut self, screen: Screen) {
        self.layers.clear();
        if let Screen::Menu(menu) = &self.screen {
            self.menu_row = Some(menu.form.row());
        }
        match std::mem::replace(&mut self.screen, screen) {
            Screen::Game(game) => {
                self.context.rng = game.session.into_rng();
                self.context.effects.push(Effect::EndSession);
            }
            Screen::Friends(form) => {
                self.before_game = BeforeGame::Friends(Box::new(form.put_aside()))
            }
            _ => self.before_game = BeforeGame::Menu,
        }
    }

    /// Closes the top layer, and does in the game what it asked.
    fn return_to_game(&mut self, act: impl FnOnce(&mut GameScreen, &mut Context) -> Transition) {
        self.layers.pop();
        if let Screen::Game(game) = &mut self.screen {
            let transition = act(game, &mut self.context);
            self.go(transition);
        }
    }

    fn leave_failed_game(&mut self, cause: String) {
        match std::mem::replace(&mut self.before_game, BeforeGame::Nothing) {
            BeforeGame::Nothing => self.context.control(Control::Fail(cause)),
            BeforeGame::Friends(mut form) => {
                form.reopen(cause, &mut self.context);
                self.view.0 += 1;
                self.show(Screen::Friends(*form));
            }
            BeforeGame::Menu => {
                self.context.notice = Some(wording::sentence(&cause));
                self.go(Transition::ToMenu);
            }
        }
    }
}
