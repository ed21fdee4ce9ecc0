//! The two screens about past games: their list, and their statistics.

use crate::app::context::Context;
use crate::app::controls::{Controls, Transition};
use crate::app::keys::{Action, Scene};
use crate::app::message::{Effect, Lookup};
use crate::coach::stats::{Grade, Stats, Ungraded};
use crate::game::Direction;
use crate::session::record::Saved;

#[derive(Debug, Default)]
pub(crate) struct PastGames {
    /// The last played first, once they have been read.
    pub(crate) games: Option<Vec<Saved>>,
    pub(crate) at: usize,
    /// Whether the reading came with a complaint, so that finding none proves nothing.
    pub(crate) had_trouble: bool,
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

impl PastGames {
    pub(in crate::app) fn new(context: &mut Context) -> Self {
        context.emit(Effect::Look(Lookup::PastGames));
        Self::default()
    }

    pub(in crate::app) fn take_games(&mut self, games: Vec<Saved>, context: &Context) {
        self.games = Some(games);
        self.had_trouble = context.notice.is_some();
    }
}

impl Controls for PastGames {
    fn scene(&self) -> Scene {
        Scene::List
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        let games = self.games.as_deref().unwrap_or_default();
        self.at = moved(self.at, action, games.len());
        match (action, games.get(self.at)) {
            (Action::Back, _) => Transition::ToMenu,
            (Action::Confirm, Some(saved)) if saved.record.is_finished() => {
                Transition::OpenReplay(Box::new(saved.record.clone()))
            }
            (Action::Confirm, Some(saved)) => Transition::to_game(saved.clone()),
            _ => Transition::Stay,
        }
    }
}

impl Statistics {
    pub(in crate::app) fn new(context: &mut Context) -> Self {
        context.emit(Effect::Look(Lookup::Stats));
        Self::default()
    }

    pub(in crate::app) fn take_stats(&mut self, stats: Stats, context: &mut Context) {
        self.stats = Some(stats);
        self.had_trouble = context.notice.is_some();
        self.ask_for_grade(context);
    }

    pub(in crate::app) fn take_grade(
        &mut self,
        game: &Ungraded,
        grade: Option<Grade>,
        context: &mut Context,
    ) {
        let Some(stats) = &mut self.stats else { return };
        if stats.aim_history.next_ungraded() == Some(game) {
            stats.aim_history.fill(grade);
            self.ask_for_grade(context);
        }
    }

    /// One game at a time, so that leaving the screen leaves no work queued.
    fn ask_for_grade(&self, context: &mut Context) {
        let next = self.stats.as_ref().and_then(|stats| stats.aim_history.next_ungraded());
        context.effects.extend(next.cloned().map(Effect::Grade));
    }
}

impl Controls for Statistics {
    fn scene(&self) -> Scene {
        Scene::Page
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
