//! The two screens about past games: their list, and their statistics.

use super::replay::Replay;
use super::{Controls, Effect, Go, Lookup, Msg, Screen, Shared};
use crate::app::keys::{Action, Scene};
use crate::game::Direction;
use crate::play::record::Saved;
use crate::play::stats::Stats;

#[derive(Debug, Default)]
pub(crate) struct Games {
    /// The last played first, once they have been read.
    pub(crate) games: Option<Vec<Saved>>,
    pub(crate) at: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Statistics {
    pub(crate) stats: Option<Stats>,
    /// The first row of the table that is shown.
    pub(crate) scroll: usize,
}

/// Where an action takes a cursor among this many rows. It stops at the ends.
fn moved(at: usize, action: Action, rows: usize) -> usize {
    let wanted = match action {
        Action::Move(Direction::Up) => at.saturating_sub(1),
        Action::Move(Direction::Down) => at + 1,
        Action::Select(row) => row,
        _ => at,
    };
    wanted.min(rows.saturating_sub(1))
}

impl Games {
    pub(super) fn open(shared: &mut Shared) -> Screen {
        shared.emit(Effect::Look(Lookup::Games));
        Screen::Games(Self::default())
    }
}

impl Controls for Games {
    fn scene(&self) -> Scene {
        Scene::List
    }

    fn act(&mut self, action: Action, shared: &mut Shared) -> Go {
        let games = self.games.as_deref().unwrap_or_default();
        self.at = moved(self.at, action, games.len());
        match (action, games.get(self.at)) {
            (Action::Back, _) => Go::Menu,
            (Action::Confirm, Some(saved)) if saved.record.is_finished() => {
                Go::Open(Replay::open(saved.record.clone(), shared))
            }
            (Action::Confirm, Some(saved)) => shared.play(saved.clone().into()),
            _ => Go::Nowhere,
        }
    }

    fn hear(&mut self, news: &Msg, _: &mut Shared) -> Go {
        if let Msg::Games(games) = news {
            self.games = Some(games.clone());
        }
        Go::Nowhere
    }
}

impl Statistics {
    pub(super) fn open(shared: &mut Shared) -> Screen {
        shared.emit(Effect::Look(Lookup::Stats));
        Screen::Statistics(Self::default())
    }
}

impl Controls for Statistics {
    fn scene(&self) -> Scene {
        Scene::Page
    }

    fn act(&mut self, action: Action, _: &mut Shared) -> Go {
        let rows = self.stats.as_ref().map_or(0, |stats| stats.results.len());
        self.scroll = moved(self.scroll, action, rows);
        if matches!(action, Action::Back | Action::Confirm) { Go::Menu } else { Go::Nowhere }
    }

    fn hear(&mut self, news: &Msg, _: &mut Shared) -> Go {
        if let Msg::Stats(stats) = news {
            self.stats = Some(stats.clone());
        }
        Go::Nowhere
    }
}
