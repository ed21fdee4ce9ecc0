//! The screens and layers, and what they have in common.

use std::time::Duration;

use super::friends::Friends;
use super::history::{Games, Statistics};
use super::house_rules::HouseRules;
use super::menu::Menu;
use super::pause::Pause;
use super::play::Play;
use super::replay::Replay;
use super::settings::Settings;
use super::{Msg, Shared};
use crate::app::keys::{Action, Scene, Typing};

#[derive(Debug)]
pub(crate) enum Screen {
    Menu(Menu),
    HouseRules(HouseRules),
    Friends(Friends),
    Play(Box<Play>),
    Games(Games),
    Statistics(Statistics),
}

/// Opens over a screen, takes its keys, and leaves it as it was.
#[derive(Debug)]
pub(crate) enum Layer {
    Help(Help),
    Pause(Pause),
    Settings(Settings),
    Replay(Box<Replay>),
}

/// Where an action leads.
#[derive(Debug)]
pub(super) enum Go {
    Nowhere,
    To(Screen),
    Menu,
    Open(Layer),
    Close,
    Help,
    Pause,
    Resign,
    Quit,
}

/// How a screen or a layer behaves.
pub(super) trait Controls {
    fn scene(&self) -> Scene;

    /// Takes an action, which only the topmost is given.
    fn act(&mut self, action: Action, shared: &mut Shared) -> Go;

    /// Takes a tick or a result, which all are given.
    fn hear(&mut self, _news: &Msg, _shared: &mut Shared) -> Go {
        Go::Nowhere
    }

    fn typing(&self) -> Typing {
        Typing::Nothing
    }

    fn next_tick(&self) -> Option<Duration> {
        None
    }
}

impl Screen {
    pub(crate) fn play(&self) -> Option<&Play> {
        if let Self::Play(play) = self { Some(play) } else { None }
    }

    pub(super) fn controls(&self) -> &dyn Controls {
        match self {
            Self::Menu(menu) => menu,
            Self::HouseRules(rules) => rules,
            Self::Friends(friends) => friends,
            Self::Play(play) => &**play,
            Self::Games(games) => games,
            Self::Statistics(statistics) => statistics,
        }
    }

    pub(super) fn controls_mut(&mut self) -> &mut dyn Controls {
        match self {
            Self::Menu(menu) => menu,
            Self::HouseRules(rules) => rules,
            Self::Friends(friends) => friends,
            Self::Play(play) => &mut **play,
            Self::Games(games) => games,
            Self::Statistics(statistics) => statistics,
        }
    }
}

impl Layer {
    pub(super) fn controls(&self) -> &dyn Controls {
        match self {
            Self::Help(help) => help,
            Self::Pause(pause) => pause,
            Self::Settings(settings) => settings,
            Self::Replay(replay) => &**replay,
        }
    }

    pub(super) fn controls_mut(&mut self) -> &mut dyn Controls {
        match self {
            Self::Help(help) => help,
            Self::Pause(pause) => pause,
            Self::Settings(settings) => settings,
            Self::Replay(replay) => &mut **replay,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Help;

impl Controls for Help {
    fn scene(&self) -> Scene {
        Scene::Page
    }

    fn act(&mut self, action: Action, _: &mut Shared) -> Go {
        match action {
            Action::Back | Action::Confirm | Action::Help => Go::Close,
            _ => Go::Nowhere,
        }
    }
}
