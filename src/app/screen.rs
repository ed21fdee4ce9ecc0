//! The screens, what they have in common, and the ways from one to the next.

use std::time::Duration;

use super::Context;
use super::chat::ChatPrompt;
use super::drills::Drills;
use super::game_screen::GameScreen;
use super::keys::{Action, Scene, Typing};
use super::menus::Help;
use super::menus::friends::{Friends, StandingsPage};
use super::menus::history::{PastGames, Statistics};
use super::menus::house_rules::HouseRules;
use super::menus::main_menu::Menu;
use super::menus::pause::Pause;
use super::menus::settings::Settings;
use super::replay::Replay;
use crate::session::Plan;
use crate::session::preferences::Preferences;

/// How a screen behaves.
pub(super) trait Controls {
    /// Which keys apply.
    fn scene(&self) -> Scene;

    /// What the screen does with typed characters.
    fn typing(&self, _preferences: &Preferences) -> Typing {
        Typing::Nothing
    }

    /// Follows a key or a click. Only the top screen is given those.
    fn act(&mut self, action: Action, context: &mut Context) -> Transition;

    /// Takes the results of the screen's jobs, if any have come.
    fn poll(&mut self, _context: &mut Context) -> Transition {
        Transition::Stay
    }

    /// How soon the screen wants [`Self::tick`]. It is `None` while nothing moves.
    fn next_tick(&self) -> Option<Duration> {
        None
    }

    fn tick(&mut self, _elapsed: Duration, _context: &mut Context) -> Transition {
        Transition::Stay
    }
}

/// Declares [`Screen`], with a variant for each type that implements [`Controls`].
macro_rules! screens {
    ($($variant:ident($state:ty),)*) => {
        pub(crate) enum Screen {
            $($variant(Box<$state>),)*
        }

        impl Screen {
            pub(super) fn controls(&self) -> &dyn Controls {
                match self { $(Self::$variant(state) => &**state,)* }
            }

            pub(super) fn controls_mut(&mut self) -> &mut dyn Controls {
                match self { $(Self::$variant(state) => &mut **state,)* }
            }
        }

        $(impl From<$state> for Screen {
            fn from(state: $state) -> Self {
                Self::$variant(Box::new(state))
            }
        })*
    };
}

screens! {
    Menu(Menu),
    HouseRules(HouseRules),
    Friends(Friends),
    Standings(StandingsPage),
    PastGames(PastGames),
    Statistics(Statistics),
    Settings(Settings),
    Game(GameScreen),
    Replay(Replay),
    Drills(Drills),
    Help(Help),
    Pause(Pause),
    Chat(ChatPrompt),
}

impl Screen {
    pub(crate) fn game(&self) -> Option<&GameScreen> {
        if let Self::Game(game) = self { Some(game) } else { None }
    }

    pub(super) fn game_mut(&mut self) -> Option<&mut GameScreen> {
        if let Self::Game(game) = self { Some(game) } else { None }
    }
}

pub(super) type GameCommand = Box<dyn FnOnce(&mut GameScreen, &mut Context) -> Transition + Send>;

/// Where a screen wants to go next. Closing a screen drops it, and so cancels its jobs.
pub(crate) enum Transition {
    Stay,
    Open(Screen),
    Replace(Screen),
    Close,
    /// Close everything, and open the main menu afresh.
    ToMenu,
    Play(Box<Plan>),
    /// The game cannot go on, for this reason.
    GameFailed(String),
    /// Close the top screen, and do this in the game under it.
    InGame(GameCommand),
    Quit,
}

impl Transition {
    pub(super) fn open(screen: impl Into<Screen>) -> Self {
        Self::Open(screen.into())
    }

    pub(super) fn replace(screen: impl Into<Screen>) -> Self {
        Self::Replace(screen.into())
    }

    pub(super) fn play(plan: impl Into<Plan>) -> Self {
        Self::Play(Box::new(plan.into()))
    }

    pub(super) fn in_game(
        act: impl FnOnce(&mut GameScreen, &mut Context) -> Self + Send + 'static,
    ) -> Self {
        Self::InGame(Box::new(act))
    }
}
