//! The state of the full-screen game, in the Elm style.
//!
//! [`App::update`] takes a [`Msg`] and returns [`Effect`]s. It reads no clock or file, starts no
//! thread, and does nothing slow. The app is a stack of [`Screen`]s, and the top one gets the keys.
//! A screen asks for effects, and for other screens, through the [`Context`].
//!
//! A game is a `game_screen`, which passes through `placement`, `battle` and `game_over`. A game on
//! paper has `paper` in place of the first two.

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

use std::collections::VecDeque;
use std::mem;
use std::time::Duration;

pub(crate) use screen::Screen;

use crate::game::text;
use crate::services::{Start, Startup, Workers};
use crate::session::preferences::Preferences;
use crate::session::wording::{self, Share};
use chat::ChatPrompt;
use context::{Context, Job, Wake, WakeAfter};
use game_screen::GameScreen;
use keys::{Action, Key, KeyMap, Scene, Typing};
use menus::Help;
use menus::main_menu::Menu;
use menus::pause::Pause;
use replay::Replay;
use screen::{Controls, Transition};

/// This is longer than any field, so only a paste of the wrong thing is cut.
const MAX_PASTE_CHARS: usize = 1000;

/// When keys have had to wait this long, the player is told, and Ctrl-C no longer waits.
const SLOW_WAIT: Duration = Duration::from_millis(500);

#[derive(Debug)]
pub(crate) enum Msg {
    Player(PlayerInput),
    /// This much time has passed.
    Tick(Duration),
    /// Show this message over the screen.
    Notice(String),
    /// A worker has sent a result to some [`Job`].
    WorkDone,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum PlayerInput {
    Key(Key),
    /// What was clicked on or pointed at, in a frame that showed this view.
    Mouse(Action, View),
    Paste(String),
}

/// Identifies what is on the screen, so that a click on an earlier screen can be ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct View {
    pub(crate) scene: Scene,
    /// How many times the screen or its scene has changed. It tells two visits to one scene apart.
    changes: u64,
}

/// What the app asks the runtime to do.
pub(crate) enum Effect {
    /// Start some background work. Its results go to a [`Job`].
    Work(Box<dyn FnOnce(&mut Workers) + Send>),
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
    /// The player's input that has not been acted on yet, because the app [`Self::is_waiting`].
    typed_ahead: VecDeque<PlayerInput>,
    /// How long the app has been waiting.
    waited: Duration,
    context: Context,
}

impl App {
    /// The app, and the effects that get it going. Workers call `wake` when they have a result, and
    /// the runtime must answer with a [`Msg::WorkDone`].
    pub(crate) fn new(startup: Startup, wake: Wake) -> (Self, Vec<Effect>) {
        let mut context = Context::new(&startup, wake);
        let screens: Vec<Screen> = match startup.start {
            Start::Menu => vec![Menu::new(&mut context).into()],
            Start::Play(plan) => vec![GameScreen::new(plan, &mut context).into()],
            Start::Replay(record) => {
                vec![Menu::new(&mut context).into(), Replay::new(record, None, &mut context).into()]
            }
        };
        let view = View { scene: screens.last().map_or(Scene::Menu, Screen::scene), changes: 0 };
        let effects = mem::take(&mut context.effects);
        let typed_ahead = VecDeque::new();
        (Self { screens, view, typed_ahead, waited: Duration::ZERO, context }, effects)
    }

    pub(crate) fn update(&mut self, msg: Msg) -> Vec<Effect> {
        self.context.looks_the_same = false;
        match msg {
            Msg::Player(input) => self.typed_ahead.push_back(input),
            Msg::Tick(elapsed) => {
                let time_left = self.next_tick().and_then(|wait| wait.checked_sub(elapsed));
                let has_timer_left = time_left.is_some_and(|left| !left.is_zero());
                self.waited += elapsed;
                self.update_screens(|screen, context| screen.tick(elapsed, context));
                // If the tick has only brought a timer nearer, nothing on the screen has changed.
                self.context.looks_the_same = has_timer_left && time_left == self.next_tick();
            }
            Msg::Notice(notice) => self.context.notice = Some(notice),
            Msg::WorkDone => {
                self.context.poll();
                self.follow_transitions();
                self.update_screens(|screen, context| screen.poll(context));
            }
        }
        while !self.is_waiting()
            && let Some(input) = self.typed_ahead.pop_front()
        {
            self.take_input(input);
        }
        if !self.is_waiting() {
            self.waited = Duration::ZERO;
        } else if self.is_slow() && self.typed_ahead.contains(&PlayerInput::Key(Key::Ctrl('c'))) {
            self.act(Action::Quit);
        }
        mem::take(&mut self.context.effects)
    }

    /// Tells the statistics which line the last frame started at. Only drawing knows how long their
    /// text is, so this is what stops the scrolling at the end.
    pub(crate) fn scrolled_to(&mut self, line: usize) {
        if let Some(Screen::Statistics(statistics)) = self.screens.last_mut() {
            statistics.scroll = line;
        }
    }

    /// How soon a [`Msg::Tick`] is wanted. It is `None` while nothing moves.
    pub(crate) fn next_tick(&self) -> Option<Duration> {
        let until_slow = (self.is_waiting() && !self.is_slow()).then(|| SLOW_WAIT - self.waited);
        let ticks = self.screens.iter().filter_map(|screen| screen.controls().next_tick());
        ticks.chain(until_slow).min()
    }

    /// Whether the last update is known to need no frame.
    pub(crate) fn looks_the_same(&self) -> bool {
        self.context.looks_the_same
    }

    /// Whether keys have had to wait for so long that the player should be told.
    pub(crate) fn is_slow(&self) -> bool {
        self.waited >= SLOW_WAIT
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

    pub(crate) fn key_map(&self) -> KeyMap {
        let (top, preferences) = (self.top(), self.preferences());
        KeyMap { scene: top.scene(), typing: top.typing(preferences), vi_keys: preferences.vi_keys }
    }

    pub(crate) fn top(&self) -> &Screen {
        self.screens.last().expect("there is always a screen")
    }

    /// Whether a result is due that decides what the next keys mean, so that they must wait for it.
    fn is_waiting(&self) -> bool {
        self.context.loading.is_running() || self.top().game().is_some_and(GameScreen::is_waiting)
    }

    fn take_input(&mut self, input: PlayerInput) {
        let keys = self.key_map();
        let takes_text = matches!(keys.typing, Typing::Text | Typing::Squares { .. });
        match input {
            PlayerInput::Key(key) => keys.action(key).into_iter().for_each(|it| self.act(it)),
            PlayerInput::Mouse(action, view) if view == self.view => self.act(action),
            // Pasted text is only ever typed, so it cannot fire or quit.
            PlayerInput::Paste(pasted) if takes_text => {
                self.act(Action::StartTyping);
                let pasted = text::clean_to(&pasted, MAX_PASTE_CHARS);
                pasted.chars().for_each(|c| self.act(Action::Type(c)));
            }
            PlayerInput::Mouse(..) | PlayerInput::Paste(_) => {}
        }
    }

    /// Handles the actions that mean the same everywhere, and gives the others to the top screen.
    fn act(&mut self, mut action: Action) {
        if matches!(action, Action::Confirm | Action::Back) {
            self.context.notice = None;
        }
        if let Action::Move(direction) = &mut action
            && self.view.scene.moves_on_a_board()
        {
            *direction = self.preferences().letters.on_the_board(*direction);
        }
        if let Some(game) = self.screens.iter_mut().find_map(Screen::game_mut) {
            game.conversation.note_key();
        }
        let has_chat = self.game().is_some_and(|game| game.session.network().is_some());
        let context = &mut self.context;
        match (action, self.screens.last_mut().expect("there is always a screen")) {
            (Action::Quit, _) => context.go(Transition::Quit),
            (Action::Suspend, _) => context.effects.push(Effect::Suspend),
            (Action::Chat, _) if !has_chat => {}
            (Action::Chat, Screen::Pause(_)) => context.replace(ChatPrompt::new()),
            (Action::Chat, _) => context.open(ChatPrompt::new()),
            (Action::Help, Screen::Help(_)) => context.close(),
            (Action::Help, _) => context.open(Help::default()),
            (_, top) => top.controls_mut().act(action, context),
        }
        self.follow_transitions();
    }

    /// Calls `update` on every open screen, since a game goes on under its pause menu.
    fn update_screens(&mut self, update: impl Fn(&mut dyn Controls, &mut Context)) {
        self.screens.iter_mut().for_each(|screen| update(screen.controls_mut(), &mut self.context));
        self.follow_transitions();
    }

    /// Makes the transition that a screen has asked for, and any that it leads to. Then brings
    /// the [`View`] up to date.
    fn follow_transitions(&mut self) {
        while let Some(transition) = self.context.transition.take() {
            self.view.changes += 1;
            self.follow(transition);
        }
        if self.view.scene != self.top().scene() {
            self.view = View { scene: self.top().scene(), changes: self.view.changes + 1 };
        }
    }

    /// Makes one transition. If it would lose a game that is not saved, the player is asked first.
    fn follow(&mut self, transition: Transition) {
        let is_unsaved = self.game().is_some_and(|game| game.session.would_be_lost());
        let is_asking = matches!(self.top(), Screen::Pause(pause) if pause.is_leaving());
        match transition {
            // Quitting while "leave this unsaved game?" is asked counts as yes.
            Transition::Quit if is_asking || !is_unsaved => self.context.effects.push(Effect::Quit),
            Transition::ToMenu if !is_unsaved => self.go_to_menu(),
            Transition::GameFailed(cause) if !is_unsaved => self.leave_failed_game(cause),
            Transition::ToMenu | Transition::GameFailed(_) if is_asking => {}
            Transition::ToMenu | Transition::GameFailed(_) | Transition::Quit => {
                self.screens.retain(|screen| !matches!(screen, Screen::Pause(_)));
                self.context.open(Pause::ask_to_leave(|_, context| context.go(transition)));
            }
            Transition::Open(screen) => self.screens.push(screen),
            Transition::Replace(screen) => {
                self.screens.pop();
                self.screens.push(screen);
            }
            Transition::Close if self.screens.len() > 1 => drop(self.screens.pop()),
            // A screen that was loading while its game failed may have replaced the main menu.
            Transition::Close => self.go_to_menu(),
            Transition::Play(plan) => {
                // Changes in a server's lobby must not wake a game.
                self.context.lobby_updates = Job::default();
                // The main menu and the form for friends stay open under the game, to come back to
                // if it fails.
                self.screens.retain(|it| matches!(it, Screen::Menu(_) | Screen::Friends(_)));
                self.screens.push(GameScreen::new(*plan, &mut self.context).into());
            }
            Transition::InGame(command) => {
                self.screens.pop();
                if let Some(game) = self.screens.iter_mut().find_map(Screen::game_mut) {
                    command(game, &mut self.context);
                    game.sync(&mut self.context);
                }
            }
        }
    }

    /// Closes the game, if there is one, and whatever is open over it.
    fn end_game(&mut self) {
        while self.game().is_some() {
            if let Some(Screen::Game(game)) = self.screens.pop() {
                self.context.rng = game.session.into_rng();
                self.context.start_work(Workers::end_session);
            }
        }
    }

    fn go_to_menu(&mut self) {
        self.end_game();
        self.screens = vec![Menu::new(&mut self.context).into()];
    }

    /// Shows the cause on the screen that the game was started from. If a command started the game,
    /// the program ends with the cause as its error.
    fn leave_failed_game(&mut self, cause: String) {
        if self.screens[0].game().is_some() {
            return self.context.effects.push(Effect::Fail(cause));
        }
        self.end_game();
        if let Some(Screen::Friends(form)) = self.screens.last_mut() {
            form.error = Some(cause);
            self.context.watch_lobby();
        } else {
            self.context.notice = Some(wording::sentence(&cause));
            self.go_to_menu();
        }
    }
}
