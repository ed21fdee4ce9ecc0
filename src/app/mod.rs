//! The state of the full-screen game, in the Elm style.
//!
//! [`App::update`] takes a [`Msg`] and returns [`Effect`]s. It touches no clock, file or thread,
//! and does nothing slow. There is always one [`Screen`], which owns its data, and over it a stack
//! of [`Layer`]s. A game is a `game_screen`, which passes through `placement`, `battle` and
//! `game_over`.

pub(crate) mod battle;
pub(crate) mod chat;
mod context;
mod controls;
pub(crate) mod game_over;
pub(crate) mod game_screen;
pub(crate) mod keys;
pub(crate) mod menus;
mod message;
mod navigation;
pub(crate) mod paper;
pub(crate) mod parts;
pub(crate) mod placement;
pub(crate) mod replay;
mod screen;

use std::collections::VecDeque;
use std::time::Duration;

pub(crate) use message::{Effect, Gesture, Lookup, Msg};
pub(crate) use screen::{Layer, Screen};

use crate::app::paper::Assist;
use crate::game::text;
use crate::machine::Start;
use crate::session::network::protocol::Medium;
use crate::session::preferences::Preferences;
use context::Context;
use controls::{Controls, Transition};
use game_screen::GameScreen;
use keys::{Action, Key, Scene, Typing};
use menus::main_menu::Menu;
use replay::Replay;

/// Longer than any field, so only a paste of the wrong thing is cut.
const MAX_PASTE_CHARS: usize = 1000;

#[derive(Debug)]
pub(crate) struct App {
    screen: Screen,
    layers: Vec<Layer>,
    /// The screen to return to if the game fails. With none, the program exits with the error.
    before_game: Option<Screen>,
    typed_ahead: VecDeque<Gesture>,
    context: Context,
}

impl App {
    /// The app, and the effects that get it going.
    pub(crate) fn new(
        start: Start,
        preferences: Preferences,
        medium: Medium,
        seed: u64,
    ) -> (Self, Vec<Effect>) {
        let mut context = Context::new(preferences, medium, seed);
        let mut layers = Vec::new();
        let screen = match start {
            Start::Menu => Screen::Menu(Menu::new(&mut context)),
            Start::Play(plan) => Screen::Game(Box::new(GameScreen::new(plan, &mut context))),
            Start::Assist(position) => {
                Screen::Assist(Box::new(Assist::new(position, &mut context)))
            }
            Start::Replay(record) => {
                layers.push(Layer::Replay(Box::new(Replay::new(record, &mut context))));
                Screen::Menu(Menu::new(&mut context))
            }
        };
        let effects = std::mem::take(&mut context.effects);
        (Self { screen, layers, before_game: None, typed_ahead: VecDeque::new(), context }, effects)
    }

    pub(crate) fn update(&mut self, msg: Msg) -> Vec<Effect> {
        match msg {
            Msg::Player(gesture) => self.typed_ahead.push_back(gesture),
            Msg::Tick(elapsed) => self.tick(elapsed),
            Msg::Notice(notice) => self.context.notice = Some(notice),
            result => self.deliver(result),
        }
        while !self.context.is_awaiting_result
            && let Some(gesture) = self.typed_ahead.pop_front()
        {
            self.follow(gesture);
        }
        std::mem::take(&mut self.context.effects)
    }

    /// How soon a [`Msg::Tick`] is wanted. While nothing moves, never.
    pub(crate) fn next_tick(&self) -> Option<Duration> {
        let layers = self.layers.iter().map(Layer::controls);
        layers.chain([self.screen.controls()]).filter_map(Controls::next_tick).min()
    }

    pub(crate) fn screen(&self) -> &Screen {
        &self.screen
    }

    pub(crate) fn layers(&self) -> &[Layer] {
        &self.layers
    }

    pub(crate) fn preferences(&self) -> &Preferences {
        &self.context.preferences
    }

    pub(crate) fn notice(&self) -> Option<&str> {
        self.context.notice.as_deref()
    }

    pub(crate) fn scene(&self) -> Scene {
        self.top().scene()
    }

    pub(crate) fn action_for(&self, key: Key) -> Option<Action> {
        key.action(self.scene(), self.top().typing(), self.context.preferences.vi_keys)
    }

    fn top(&self) -> &dyn Controls {
        self.layers.last().map_or(self.screen.controls(), Layer::controls)
    }

    fn follow(&mut self, gesture: Gesture) {
        match gesture {
            Gesture::Key(key) => {
                if let Some(action) = self.action_for(key) {
                    self.act(action);
                }
            }
            Gesture::Mouse(action) => self.act(action),
            Gesture::Paste(pasted) => self.paste(&pasted),
        }
    }

    fn act(&mut self, action: Action) {
        if matches!(action, Action::Confirm | Action::Back) {
            self.context.notice = None;
        }
        let action = match action {
            Action::Move(direction) if self.scene().moves_on_a_board() => {
                Action::Move(self.context.preferences.letters.on_the_board(direction))
            }
            other => other,
        };
        let is_reading_help = matches!(self.layers.last(), Some(Layer::Help(_)));
        let transition = match (action, self.layers.last_mut()) {
            (Action::Quit, _) => Transition::Quit,
            (Action::Suspend, _) => return self.context.emit(Effect::Suspend),
            (Action::Help, _) if !is_reading_help => Transition::OpenHelp,
            (_, Some(layer)) => layer.controls_mut().act(action, &mut self.context),
            (_, None) => self.screen.controls_mut().act(action, &mut self.context),
        };
        self.go(transition);
    }

    /// Pasted text is only ever typed, so it cannot fire or quit.
    fn paste(&mut self, pasted: &str) {
        if self.top().typing() != Typing::Nothing {
            self.act(Action::StartTyping);
            for c in text::clean_to(pasted, MAX_PASTE_CHARS).chars() {
                self.act(Action::Type(c));
            }
        }
    }

    fn tick(&mut self, elapsed: Duration) {
        for layer in &mut self.layers {
            layer.controls_mut().tick(elapsed, &mut self.context);
        }
        let transition = self.screen.controls_mut().tick(elapsed, &mut self.context);
        self.go(transition);
    }

    /// Gives an effect's result to the screen that asked for it, if that is still open.
    fn deliver(&mut self, result: Msg) {
        let context = &mut self.context;
        if let Msg::Suggested { rng, .. } = &result {
            context.rng = rng.clone();
        }
        if result.was_awaited() {
            context.is_awaiting_result = false;
        }
        let mut transition = Transition::Stay;
        match (result, &mut self.screen) {
            (Msg::Session(reply), Screen::Game(game)) => {
                transition = game.take_reply(reply, context)
            }
            (Msg::Suggested { fleet, .. }, Screen::Game(game)) => {
                transition = game.take_suggestion(fleet, context);
            }
            (Msg::Hint(request, counsel), Screen::Game(game)) => game.take_hint(&request, counsel),
            (Msg::RulesChecked(fit), Screen::HouseRules(form)) => {
                transition = form.take_check(fit, context);
            }
            (Msg::Unfinished(saved), Screen::Menu(menu)) => {
                transition = menu.take_unfinished(saved)
            }
            (Msg::Standing(stats), Screen::Menu(menu)) => menu.stats = *stats,
            (Msg::Standing(stats), Screen::Game(game)) => game.take_standing(&stats, context),
            (Msg::Daily(plan), Screen::Menu(_)) => transition = Transition::ToGame(plan),
            (Msg::AssistOpened(position), Screen::Menu(_)) => {
                transition = Transition::ToAssist(position)
            }
            (Msg::AssistStepped(reply), Screen::Assist(assist)) => assist.take_reply(reply),
            (Msg::Invitations(list), Screen::Friends(form)) => form.take_invitations(list),
            (Msg::PastGames(games), Screen::PastGames(list)) => list.take_games(games, context),
            (Msg::Stats(stats), Screen::Statistics(page)) => page.take_stats(*stats, context),
            (Msg::Graded(game, grade), Screen::Statistics(page)) => {
                page.take_grade(&game, grade, context)
            }
            (Msg::Reviewed(finding), screen) => {
                match (self.layers.iter_mut().find_map(Layer::replay_mut), screen) {
                    (Some(replay), _) => replay.review.take(finding),
                    (None, Screen::Game(game)) => game.take_finding(finding),
                    (None, _) => {}
                }
            }
            _ => {}
        }
        self.go(transition);
    }
}
