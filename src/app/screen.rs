//! The list of screens, the trait that they all implement, and the transitions between them.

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
use super::parts::form::Form;
use super::replay::Replay;
use crate::session::Plan;
use crate::session::preferences::Preferences;

/// How a screen responds to keys, to the results of its jobs, and to time.
pub(super) trait Controls {
    /// Responds to a key or a click. Only the top screen is given those.
    fn act(&mut self, action: Action, context: &mut Context);

    /// Takes the results of the screen's jobs, if any have come.
    fn poll(&mut self, _context: &mut Context) {}

    /// How soon the screen wants [`Self::tick`]. It is `None` while nothing moves.
    fn next_tick(&self) -> Option<Duration> {
        None
    }

    fn tick(&mut self, _elapsed: Duration, _context: &mut Context) {}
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
    /// Which rows of the table of keys apply.
    pub(super) fn scene(&self) -> Scene {
        match self {
            Self::Menu(_) => Scene::Menu,
            Self::HouseRules(_) => Scene::HouseRules,
            Self::Friends(_) => Scene::Setup,
            Self::Standings(_) | Self::Help(_) => Scene::Page,
            Self::PastGames(_) => Scene::List,
            Self::Statistics(_) => Scene::Statistics,
            Self::Settings(_) => Scene::Settings,
            Self::Game(game) => game.scene(),
            Self::Replay(_) => Scene::Replay,
            Self::Drills(drills) => drills.scene(),
            Self::Pause(_) => Scene::Pause,
            Self::Chat(_) => Scene::Chat,
        }
    }

    /// What the screen does with typed characters.
    pub(super) fn typing(&self, preferences: &Preferences) -> Typing {
        match self {
            Self::HouseRules(form) => form.rows(preferences)[form.cursor].typing(),
            Self::Friends(form) => form.rows(preferences)[form.cursor].typing(),
            Self::Settings(form) => form.rows(preferences)[form.cursor].typing(),
            Self::Game(game) => game.typing(),
            Self::Drills(drills) => drills.typing(),
            Self::Chat(_) => Typing::Text,
            _ => Typing::Nothing,
        }
    }

    pub(crate) fn game(&self) -> Option<&GameScreen> {
        if let Self::Game(game) = self { Some(game) } else { None }
    }

    pub(super) fn game_mut(&mut self) -> Option<&mut GameScreen> {
        if let Self::Game(game) = self { Some(game) } else { None }
    }
}

pub(super) type GameCommand = Box<dyn FnOnce(&mut GameScreen, &mut Context) + Send>;

/// A change to the stack of screens. Closing a screen drops it, and so cancels its jobs.
pub(super) enum Transition {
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
