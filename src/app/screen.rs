//! The screens, and the layers that open over them.

use super::chat::ChatPrompt;
use super::controls::Controls;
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
use super::replay::Replay;

#[derive(Debug)]
pub(crate) enum Screen {
    Menu(Menu),
    HouseRules(HouseRules),
    Friends(Friends),
    OpenGames(OpenGames),
    Game(Box<GameScreen>),
    PastGames(PastGames),
    Statistics(Statistics),
}

/// Opens over a screen, takes its keys, and leaves it as it was.
#[derive(Debug)]
pub(crate) enum Layer {
    Chat(ChatPrompt),
    Help(Help),
    Pause(Pause),
    Settings(Settings),
    Replay(Box<Replay>),
    Drills(Box<Drills>),
}

impl Screen {
    pub(crate) fn game(&self) -> Option<&GameScreen> {
        if let Self::Game(game) = self { Some(game) } else { None }
    }

    pub(super) fn controls(&self) -> &dyn Controls {
        match self {
            Self::Menu(menu) => menu,
            Self::HouseRules(rules) => rules,
            Self::Friends(friends) => friends,
            Self::OpenGames(offer) => offer,
            Self::Game(game) => &**game,
            Self::PastGames(games) => games,
            Self::Statistics(statistics) => statistics,
        }
    }

    pub(super) fn controls_mut(&mut self) -> &mut dyn Controls {
        match self {
            Self::Menu(menu) => menu,
            Self::HouseRules(rules) => rules,
            Self::Friends(friends) => friends,
            Self::OpenGames(offer) => offer,
            Self::Game(game) => &mut **game,
            Self::PastGames(games) => games,
            Self::Statistics(statistics) => statistics,
        }
    }
}

impl Layer {
    pub(super) fn controls(&self) -> &dyn Controls {
        match self {
            Self::Chat(chat) => chat,
            Self::Help(help) => help,
            Self::Pause(pause) => pause,
            Self::Settings(settings) => settings,
            Self::Replay(replay) => &**replay,
            Self::Drills(drills) => &**drills,
        }
    }

    pub(super) fn controls_mut(&mut self) -> &mut dyn Controls {
        match self {
            Self::Chat(chat) => chat,
            Self::Help(help) => help,
            Self::Pause(pause) => pause,
            Self::Settings(settings) => settings,
            Self::Replay(replay) => &mut **replay,
            Self::Drills(drills) => &mut **drills,
        }
    }
}
