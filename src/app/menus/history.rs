//! The two screens about past games: their list, and their statistics.

use crate::app::context::Context;
use crate::app::controls::{Controls, Transition};
use crate::app::job::{Job, JobAnswer};
use crate::app::keys::{Action, Scene};
use crate::coach::stats::{Grade, Stats};
use crate::game::Direction;
use crate::session::record::Saved;
use crate::store::{Found, Store};

/// The list of past games goes back this far.
const LISTED_GAMES: usize = 500;

/// As many rows as the smallest window shows.
const PAGE_ROWS: usize = 12;

#[derive(Debug, Default)]
pub(crate) struct PastGames {
    /// The last played first, once they have been read.
    pub(crate) games: Option<Vec<Saved>>,
    pub(crate) at: usize,
    /// Whether the reading came with a complaint, so that finding none proves nothing.
    pub(crate) had_trouble: bool,
    reading: Job<Found<Vec<Saved>>>,
}

#[derive(Debug, Default)]
pub(crate) struct Statistics {
    pub(crate) stats: Option<Stats>,
    /// As for [`PastGames`].
    pub(crate) had_trouble: bool,
    /// The first row of the table that is shown.
    pub(crate) scroll: usize,
    /// How often the page has been turned, in a window that shows one at a time.
    pub(crate) page: usize,
    reading: Job<Found<Stats>>,
    grading: Job<Option<Grade>>,
}

/// Where an action takes a cursor among this many rows. It stops at the ends.
fn moved(at: usize, action: Action, rows: usize) -> usize {
    let wanted = match action {
        Action::Move(Direction::Up) => at.saturating_sub(1),
        Action::Move(Direction::Down) => at + 1,
        Action::Page(Direction::Up) => at.saturating_sub(PAGE_ROWS),
        Action::Page(Direction::Down) => at + PAGE_ROWS,
        Action::ToStart => 0,
        Action::ToEnd => rows,
        Action::Select(row) => row,
        _ => at,
    };
    wanted.min(rows.saturating_sub(1))
}

impl PastGames {
    pub(in crate::app) fn new(context: &mut Context) -> Self {
        Self {
            reading: context.read(|store| store.latest(LISTED_GAMES, |_| true)),
            ..Self::default()
        }
    }
}

impl Controls for PastGames {
    fn scene(&self) -> Scene {
        Scene::List
    }

    fn receive(&mut self, answer: &mut JobAnswer, context: &mut Context) -> Transition {
        if let Some(found) = self.reading.take(answer) {
            self.had_trouble = found.complaint().is_some();
            self.games = Some(context.noting(found));
        }
        Transition::Stay
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        let games = self.games.as_deref().unwrap_or_default();
        self.at = moved(self.at, action, games.len());
        match (action, games.get(self.at)) {
            (Action::Back, _) => Transition::ToMenu,
            (Action::Confirm, Some(saved)) if saved.record.is_finished() => {
                Transition::OpenReplay(Box::new(saved.record.clone()), None)
            }
            (Action::Confirm, Some(saved)) => Transition::to_game(saved.clone()),
            _ => Transition::Stay,
        }
    }
}

impl Statistics {
    pub(in crate::app) fn new(context: &mut Context) -> Self {
        Self { reading: context.read(Store::stats_with_aim), ..Self::default() }
    }
}

impl Controls for Statistics {
    fn scene(&self) -> Scene {
        Scene::Page
    }

    fn receive(&mut self, answer: &mut JobAnswer, context: &mut Context) -> Transition {
        if let Some(found) = self.reading.take(answer) {
            self.had_trouble = found.complaint().is_some();
            self.stats = Some(context.noting(found));
        }
        let Some(stats) = &mut self.stats else { return Transition::Stay };
        if let Some(grade) = self.grading.take(answer) {
            stats.aim_history.fill(grade);
        }
        if let Some(game) = stats.aim_history.next_ungraded().filter(|_| !self.grading.is_running())
        {
            let file = game.file.clone();
            self.grading = context.read(move |store| store.grade(&file));
        }
        Transition::Stay
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        let rows = self.stats.as_ref().map_or(0, |stats| stats.results.len());
        self.scroll = moved(self.scroll, action, rows);
        self.page += usize::from(action == Action::NextView);
        if matches!(action, Action::Back | Action::Confirm) {
            Transition::ToMenu
        } else {
            Transition::Stay
        }
    }
}
