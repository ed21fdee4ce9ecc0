//! The state of the full-screen game, in the Elm style.
//!
//! [`App::update`] takes a [`Msg`] and returns [`Effect`]s. It reads no clock or file, starts no
//! thread, and does nothing slow. The app is a stack of [`Screen`]s, and the top one gets the keys.
//! A game is a `game_screen`, which passes through `placement`, `battle` and `game_over`. A hot seat
//! has two battles, `side_by_side`.

pub(crate) mod battle;
pub(crate) mod chat;
mod context;
pub(crate) mod drills;
pub(crate) mod game_over;
pub(crate) mod game_screen;
pub(crate) mod keys;
pub(crate) mod menus;
pub(crate) mod paper;
pub(crate) mod parts;
pub(crate) mod placement;
pub(crate) mod replay;
mod screen;
pub(crate) mod side_by_side;

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

pub(crate) use screen::Screen;

use crate::game::text;
use crate::network::OpenInvitation;
use crate::services::{Machine, Start};
use crate::session::preferences::Preferences;
use crate::session::wording::{self, Share};
use crate::session::{Plan, Reply, Request};
use crate::store::Store;
use crate::system::pool::Task;
use chat::ChatPrompt;
use context::{Context, Job};
use game_screen::GameScreen;
use keys::{Action, Key, KeyMap, Scene, Typing};
use menus::Help;
use menus::main_menu::Menu;
use menus::pause::Pause;
use replay::Replay;
use screen::{Controls, Transition};

/// Longer than any field, so only a paste of the wrong thing is cut.
const MAX_PASTE_CHARS: usize = 1000;

/// When keys have had to wait this long, the player is told, and Ctrl-C no longer waits.
const SLOW_WAIT: Duration = Duration::from_millis(500);

#[derive(Debug)]
pub(crate) enum Msg {
    Player(Gesture),
    /// This much time has passed.
    Tick(Duration),
    Notice(String),
    /// A result has been sent to some [`Job`].
    WorkDone,
}

/// Something that the player did.
#[derive(Debug)]
pub(crate) enum Gesture {
    Key(Key),
    /// What was clicked on or pointed at, in a frame that showed this view.
    Mouse(Action, View),
    Paste(String),
}

/// A counter that goes up whenever the screen or the phase of a game changes, so that a click on an
/// earlier one can be ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct View(u64);

/// What the runtime is to do. It follows each piece of work with a [`Msg::WorkDone`].
pub(crate) enum Effect {
    Think(Vec<Task>),
    Read(Box<dyn FnOnce(&Store) + Send>),
    Write(Box<dyn FnOnce(&Store) + Send>),
    Session(Request, Sender<Reply>),
    EndSession,
    WatchLobby(Sender<Vec<OpenInvitation>>),
    Control(Control),
}

/// An effect on the terminal or the event loop.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Control {
    Bell,
    /// Copy this to the clipboard, and print it on the way out.
    Copy(String),
    /// Copy a result, in coloured squares if the terminal has them.
    Share(Share),
    Suspend,
    Quit,
    /// Quit with this error.
    Fail(String),
}

pub(crate) struct App {
    /// The stack of open screens, which is never empty. The main menu is at the bottom, unless a
    /// command started a game.
    screens: Vec<Screen>,
    view: View,
    /// What the player has done while [`Self::is_waiting`].
    typed_ahead: VecDeque<Gesture>,
    waiting_for: Duration,
    context: Context,
}

impl App {
    /// The app, and the effects that get it going.
    pub(crate) fn new(
        start: Start,
        preferences: Preferences,
        machine: Arc<dyn Machine>,
        seed: u64,
    ) -> (Self, Vec<Effect>) {
        let mut app = Self {
            screens: Vec::new(),
            view: View::default(),
            typed_ahead: VecDeque::new(),
            waiting_for: Duration::ZERO,
            context: Context::new(preferences, machine, seed),
        };
        match start {
            Start::Menu => app.go(Transition::ToMenu),
            Start::Play(plan) => app.go(Transition::play(plan)),
            Start::Replay(record) => {
                app.go(Transition::ToMenu);
                app.screens.push(Replay::new(record, None, &mut app.context).into());
            }
        }
        let effects = mem::take(&mut app.context.effects);
        (app, effects)
    }

    pub(crate) fn update(&mut self, msg: Msg) -> Vec<Effect> {
        self.context.looks_the_same = false;
        match msg {
            Msg::Player(gesture) => self.typed_ahead.push_back(gesture),
            Msg::Tick(elapsed) => {
                let left = self.next_tick().filter(|&wait| wait > elapsed).map(|it| it - elapsed);
                self.waiting_for += elapsed;
                self.update_screens(|screen, context| screen.tick(elapsed, context));
                // If the tick has only brought a timer nearer, nothing on the screen has changed.
                self.context.looks_the_same = left.is_some() && left == self.next_tick();
            }
            Msg::Notice(notice) => self.context.notice = Some(notice),
            Msg::WorkDone => {
                let loaded = self.context.poll();
                self.go(loaded);
                self.update_screens(|screen, context| screen.poll(context));
            }
        }
        while !self.is_waiting()
            && let Some(gesture) = self.typed_ahead.pop_front()
        {
            self.follow(gesture);
        }
        if !self.is_waiting() {
            self.waiting_for = Duration::ZERO;
        }
        let is_ctrl_c = |gesture: &Gesture| matches!(gesture, Gesture::Key(Key::Ctrl('c')));
        if self.is_slow() && self.typed_ahead.iter().any(is_ctrl_c) {
            self.go(Transition::Quit);
        }
        mem::take(&mut self.context.effects)
    }

    /// Takes the line that a frame scrolled to, since only drawing knows where the text ends.
    pub(crate) fn scrolled_to(&mut self, line: usize) {
        if let Some(Screen::Statistics(statistics)) = self.screens.last_mut() {
            statistics.scroll = line;
        }
    }

    /// How soon a [`Msg::Tick`] is wanted. It is `None` while nothing moves.
    pub(crate) fn next_tick(&self) -> Option<Duration> {
        let until_slow =
            (self.is_waiting() && !self.is_slow()).then(|| SLOW_WAIT - self.waiting_for);
        let ticks = self.screens.iter().filter_map(|screen| screen.controls().next_tick());
        ticks.chain(until_slow).min()
    }

    /// Whether the last update needs no frame.
    pub(crate) fn looks_the_same(&self) -> bool {
        self.context.looks_the_same
    }

    /// Whether keys have had to wait for so long that the player should be told.
    pub(crate) fn is_slow(&self) -> bool {
        self.waiting_for >= SLOW_WAIT
    }

    pub(crate) fn view(&self) -> View {
        self.view
    }

    /// The open screens, from the bottom to the top.
    pub(crate) fn screens(&self) -> &[Screen] {
        &self.screens
    }

    /// The game that is being played, whatever is open over it.
    pub(crate) fn game(&self) -> Option<&GameScreen> {
        self.screens.iter().find_map(Screen::game)
    }

    pub(crate) fn preferences(&self) -> &Preferences {
        &self.context.preferences
    }

    pub(crate) fn notice(&self) -> Option<&str> {
        self.context.notice.as_deref()
    }

    pub(crate) fn scene(&self) -> Scene {
        self.top().controls().scene()
    }

    pub(crate) fn key_map(&self) -> KeyMap {
        let typing = self.top().controls().typing(self.preferences());
        KeyMap { scene: self.scene(), typing, vi_keys: self.preferences().vi_keys }
    }

    pub(crate) fn top(&self) -> &Screen {
        self.screens.last().expect("there is always a screen")
    }

    /// Whether a result is due that decides what the next keys mean, so that they must wait for it.
    fn is_waiting(&self) -> bool {
        self.context.is_loading() || self.top().game().is_some_and(GameScreen::is_waiting)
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
        let scene = self.scene();
        let action = match action {
            Action::Move(direction) if scene.moves_on_a_board() => {
                Action::Move(self.preferences().letters.on_the_board(direction))
            }
            other => other,
        };
        if let Some(game) = self.screens.iter_mut().find_map(Screen::game_mut) {
            game.conversation.note_key();
        }
        let has_chat = self.game().is_some_and(|game| game.session.network().is_some());
        let top = self.screens.last_mut().expect("there is always a screen");
        let transition = match (action, top) {
            (Action::Quit, _) => Transition::Quit,
            (Action::Suspend, _) => return self.context.control(Control::Suspend),
            (Action::Chat, _) if !has_chat => Transition::Stay,
            (Action::Chat, Screen::Pause(_)) => Transition::replace(ChatPrompt::new()),
            (Action::Chat, _) => Transition::open(ChatPrompt::new()),
            (Action::Help, Screen::Help(_)) => Transition::Close,
            (Action::Help, _) => Transition::open(Help::default()),
            (_, top) => top.controls_mut().act(action, &mut self.context),
        };
        self.view.0 += u64::from(self.scene() != scene);
        self.go(transition);
    }

    /// Pasted text is only ever typed, so it cannot fire or quit.
    fn paste(&mut self, pasted: &str) {
        if matches!(self.key_map().typing, Typing::Text | Typing::Squares { .. }) {
            self.act(Action::StartTyping);
            for c in text::clean_to(pasted, MAX_PASTE_CHARS).chars() {
                self.act(Action::Type(c));
            }
        }
    }

    /// Calls `update` on every open screen, since a game goes on under its pause menu.
    fn update_screens(
        &mut self,
        mut update: impl FnMut(&mut dyn Controls, &mut Context) -> Transition,
    ) {
        let scene = self.scene();
        let open = self.screens.iter_mut().map(Screen::controls_mut);
        let transitions: Vec<_> = open.map(|screen| update(screen, &mut self.context)).collect();
        self.view.0 += u64::from(self.scene() != scene);
        transitions.into_iter().for_each(|transition| self.go(transition));
    }

    fn go(&mut self, transition: Transition) {
        self.view.0 += u64::from(!matches!(transition, Transition::Stay));
        let would_lose_game = self.game().is_some_and(|game| game.session.would_be_lost());
        let is_asking = matches!(self.screens.last(), Some(Screen::Pause(it)) if it.is_leaving());
        match transition {
            Transition::Stay => {}
            // Quitting while "leave this unsaved game?" is asked counts as yes.
            Transition::Quit if is_asking => self.context.control(Control::Quit),
            Transition::ToMenu | Transition::Quit | Transition::GameFailed(_)
                if would_lose_game =>
            {
                if !is_asking {
                    self.screens.retain(|screen| !matches!(screen, Screen::Pause(_)));
                    self.go(Pause::ask_to_leave(|_, _| transition));
                }
            }
            Transition::Open(screen) => self.screens.push(screen),
            Transition::Replace(screen) => {
                self.screens.pop();
                self.screens.push(screen);
            }
            Transition::Close if self.screens.len() > 1 => drop(self.screens.pop()),
            Transition::Close | Transition::ToMenu => {
                self.end_game();
                self.screens = vec![Menu::new(&mut self.context).into()];
            }
            Transition::Play(plan) => self.play(*plan),
            Transition::GameFailed(cause) => self.leave_failed_game(cause),
            Transition::InGame(act) => {
                self.screens.pop();
                if let Some(game) = self.screens.iter_mut().find_map(Screen::game_mut) {
                    let transition = act(game, &mut self.context);
                    self.go(transition);
                }
            }
            Transition::Quit => self.context.control(Control::Quit),
        }
    }

    fn play(&mut self, plan: Plan) {
        // Other visitors' comings and goings must not wake a game.
        self.context.watching_lobby = Job::default();
        // The main menu and the form for friends stay open under the game, to come back to if it
        // fails.
        self.screens.retain(|screen| matches!(screen, Screen::Menu(_) | Screen::Friends(_)));
        self.screens.push(GameScreen::new(plan, &mut self.context).into());
    }

    /// Closes the game, if there is one, and whatever is open over it.
    fn end_game(&mut self) {
        while self.game().is_some() {
            if let Some(Screen::Game(game)) = self.screens.pop() {
                self.context.rng = game.session.into_rng();
                self.context.effects.push(Effect::EndSession);
            }
        }
    }

    fn leave_failed_game(&mut self, cause: String) {
        if self.screens[0].game().is_some() {
            return self.context.control(Control::Fail(cause));
        }
        self.end_game();
        if let Some(Screen::Friends(form)) = self.screens.last_mut() {
            form.complaint = Some(cause);
            self.context.watch_lobby();
        } else {
            self.context.notice = Some(wording::sentence(&cause));
            self.go(Transition::ToMenu);
        }
    }
}
