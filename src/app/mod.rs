//! The state of the full-screen game, in the Elm style.
//!
//! [`App::update`] takes a [`Msg`] and returns [`Effect`]s. It touches no clock, file or thread,
//! and does nothing slow. There is always one [`Screen`], which owns its data, and over it a stack
//! of [`Layer`]s. A game is a `game_screen`, which passes through `placement`, `battle` and
//! `game_over`. A hot seat has two battles, `side_by_side`.

pub(crate) mod battle;
pub(crate) mod chat;
mod context;
mod controls;
pub(crate) mod drills;
pub(crate) mod game_over;
pub(crate) mod game_screen;
pub(crate) mod job;
pub(crate) mod keys;
pub(crate) mod menus;
mod message;
mod navigation;
pub(crate) mod paper;
pub(crate) mod parts;
pub(crate) mod placement;
pub(crate) mod replay;
mod screen;
pub(crate) mod side_by_side;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use message::{Control, Effect, Gesture, Msg, View};
pub(crate) use screen::{Layer, Screen};

use crate::game::text;
use crate::services::{Machine, Start};
use crate::session::preferences::Preferences;
use context::Context;
use controls::{Controls, Transition};
use game_screen::GameScreen;
use keys::{Action, Key, KeyMap, Scene, Typing};
use menus::friends::Friends;
use menus::main_menu::{Menu, MenuRow};
use menus::open_games::OpenGames;
use replay::Replay;

/// Longer than any field, so only a paste of the wrong thing is cut.
const MAX_PASTE_CHARS: usize = 1000;

/// Work that has lasted this long is shown to be going on, and Ctrl-C no longer waits for it.
const SLOW: Duration = Duration::from_millis(500);

#[derive(Debug)]
pub(crate) struct App {
    screen: Screen,
    layers: Vec<Layer>,
    view: View,
    /// Where to go if the game fails.
    before_game: BeforeGame,
    /// The row of the main menu that led to this screen.
    menu_row: Option<MenuRow>,
    typed_ahead: VecDeque<Gesture>,
    /// How long some work or other has been going on.
    working_for: Duration,
    context: Context,
}

#[derive(Debug)]
enum BeforeGame {
    /// The program exits with the error.
    Nothing,
    Menu,
    Friends(Box<Friends>),
}

impl App {
    /// The app, and the effects that get it going.
    pub(crate) fn new(
        start: Start,
        preferences: Preferences,
        machine: Arc<dyn Machine>,
        seed: u64,
    ) -> (Self, Vec<Effect>) {
        let mut context = Context::new(preferences, machine, seed);
        let mut layers = Vec::new();
        let screen = match start {
            Start::Menu => Screen::Menu(Menu::new(&mut context)),
            Start::Play(plan) => match OpenGames::before(&plan, &mut context) {
                Some(offer) => Screen::OpenGames(offer),
                None => Screen::Game(Box::new(GameScreen::new(plan, &mut context))),
            },
            Start::Replay(record) => {
                layers.push(Layer::Replay(Box::new(Replay::new(record, None, &mut context))));
                Screen::Menu(Menu::new(&mut context))
            }
        };
        let effects = std::mem::take(&mut context.effects);
        let app = Self {
            screen,
            layers,
            view: View::default(),
            before_game: BeforeGame::Nothing,
            menu_row: None,
            typed_ahead: VecDeque::new(),
            working_for: Duration::ZERO,
            context,
        };
        (app, effects)
    }

    pub(crate) fn update(&mut self, msg: Msg) -> Vec<Effect> {
        self.context.looks_the_same = false;
        match msg {
            Msg::Player(gesture) => self.typed_ahead.push_back(gesture),
            Msg::Tick(elapsed) => {
                let left = self.next_tick().filter(|&wait| wait > elapsed).map(|it| it - elapsed);
                self.working_for += elapsed;
                self.tell_all(|open, context| open.tick(elapsed, context));
                // A wait that has only grown shorter shows nothing.
                self.context.looks_the_same = left.is_some() && left == self.next_tick();
            }
            Msg::Notice(notice) => self.context.notice = Some(notice),
            Msg::Answer(mut answer) => {
                self.context.receive(&mut answer);
                self.tell_all(|open, context| open.receive(&mut answer, context));
            }
        }
        while !self.top().is_waiting()
            && let Some(gesture) = self.typed_ahead.pop_front()
        {
            self.follow(gesture);
        }
        if !self.is_working() {
            self.working_for = Duration::ZERO;
        }
        let is_ctrl_c = |gesture: &Gesture| matches!(gesture, Gesture::Key(Key::Ctrl('c')));
        if self.is_slow() && self.typed_ahead.iter().any(is_ctrl_c) {
            self.go(Transition::Quit);
        }
        std::mem::take(&mut self.context.effects)
    }

    /// How soon a [`Msg::Tick`] is wanted. While nothing moves, never.
    pub(crate) fn next_tick(&self) -> Option<Duration> {
        let layers = self.layers.iter().map(Layer::controls);
        let ticks = layers.chain([self.screen.controls()]).filter_map(Controls::next_tick);
        ticks.chain((self.is_working() && !self.is_slow()).then(|| SLOW - self.working_for)).min()
    }

    /// Whether the last update needs no frame.
    pub(crate) fn looks_the_same(&self) -> bool {
        self.context.looks_the_same
    }

    /// Whether a shot's result will be shown as soon as the disk has it.
    pub(crate) fn is_saving(&self) -> bool {
        self.screen.game().is_some_and(|game| game.session.is_saving())
    }

    /// Whether work has been going on for long enough that the player should be told.
    pub(crate) fn is_slow(&self) -> bool {
        self.working_for >= SLOW
    }

    pub(crate) fn view(&self) -> View {
        self.view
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

    pub(crate) fn key_map(&self) -> KeyMap {
        let vi_keys = self.context.preferences.vi_keys;
        KeyMap { scene: self.scene(), typing: self.top().typing(), vi_keys }
    }

    fn is_working(&self) -> bool {
        self.context.is_working() || self.top().is_waiting()
    }

    fn top(&self) -> &dyn Controls {
        self.layers.last().map_or(self.screen.controls(), Layer::controls)
    }

    fn follow(&mut self, gesture: Gesture) {
        match gesture {
            Gesture::Key(key) => {
                if let Some(action) = self.key_map().action(key) {
                    self.act(action);
                }
            }
            Gesture::Mouse(action, view) if view == self.view => self.act(action),
            Gesture::Mouse(..) => {}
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
        let scene = self.scene();
        let mut has_chat = false;
        if let Screen::Game(game) = &mut self.screen {
            game.conversation.note_key();
            has_chat = game.session.network().is_some();
        }
        let is_reading_help = matches!(self.layers.last(), Some(Layer::Help(_)));
        let transition = match (action, self.layers.last_mut()) {
            (Action::Quit, _) => Transition::Quit,
            (Action::Suspend, _) => return self.context.control(Control::Suspend),
            (Action::Chat, _) if has_chat => Transition::OpenChat,
            (Action::Chat, _) => Transition::Stay,
            (Action::Help, _) if !is_reading_help => Transition::OpenHelp,
            (_, Some(layer)) => layer.controls_mut().act(action, &mut self.context),
            (_, None) => self.screen.controls_mut().act(action, &mut self.context),
        };
        self.view.0 += u64::from(self.scene() != scene);
        self.go(transition);
    }

    /// Pasted text is only ever typed, so it cannot fire or quit.
    fn paste(&mut self, pasted: &str) {
        if matches!(self.top().typing(), Typing::Text | Typing::Squares { .. }) {
            self.act(Action::StartTyping);
            for c in text::clean_to(pasted, MAX_PASTE_CHARS).chars() {
                self.act(Action::Type(c));
            }
        }
    }

    /// Gives the screen and each layer over it their turn.
    fn tell_all(&mut self, mut tell: impl FnMut(&mut dyn Controls, &mut Context) -> Transition) {
        let scene = self.scene();
        let layers = self.layers.iter_mut().map(Layer::controls_mut);
        let open = layers.chain([self.screen.controls_mut()]);
        let transitions: Vec<_> = open.map(|open| tell(open, &mut self.context)).collect();
        self.view.0 += u64::from(self.scene() != scene);
        transitions.into_iter().for_each(|transition| self.go(transition));
    }
}
