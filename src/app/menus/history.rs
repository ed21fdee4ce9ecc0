//! The two screens about past games: the list of them, and the statistics.
//!
//! Neither screen waits for games to be graded. Each grades them in the background, one at a time.

use jiff::civil::Date;

use crate::app::drills::Drills;
use crate::app::keys::Action;
use crate::app::parts::form;
use crate::app::replay::Replay;
use crate::app::{Context, Controls, Job};
use crate::coach::drill::DrillRequest;
use crate::coach::stats::{Grading, Stats};
use crate::session::record::Saved;
use crate::session::wording;
use crate::store::KeptGame;

/// In the list, only the games within this many rows of the cursor are graded.
const GRADED_AROUND: usize = 20;

#[derive(Debug)]
pub(crate) struct PastGames {
    /// The most recently played games come first.
    pub(crate) games: Vec<KeptGame>,
    /// The index of the row that the cursor is on.
    pub(crate) cursor: usize,
    /// What could not be read, which may be why there are no games.
    pub(crate) read_error: Option<String>,
    /// The job's result is the index of a game, and that game's grading.
    grading: Job<(usize, Grading)>,
}

impl PastGames {
    pub(super) fn open(context: &mut Context) {
        context.load(
            |store, _| store.last_played_first(),
            |context, found| {
                let (read_error, games) = (found.complaint(), context.warn_of_skipped(found));
                context.open(Self { games, cursor: 0, read_error, grading: Job::default() })
            },
        )
    }

    /// Starts grading the ungraded game that is nearest the cursor, unless one is being graded.
    fn grade_nearest(&mut self, context: &mut Context) {
        let end = self.games.len().min(self.cursor + GRADED_AROUND);
        let around = self.cursor.saturating_sub(GRADED_AROUND)..end;
        let ungraded = around.filter(|&index| self.games[index].summary.awaits_grade());
        if !self.grading.is_running()
            && let Some(index) = ungraded.min_by_key(|index| index.abs_diff(self.cursor))
        {
            let file = self.games[index].file.clone();
            self.grading = context.read(move |store, _| (index, store.grade(&file)));
        }
    }
}

/// Replays a finished game, and carries on any other.
fn open_game(context: &mut Context, saved: anyhow::Result<Saved>) {
    match saved {
        Ok(Saved { record, .. }) if record.is_finished() => {
            let replay = Replay::new(record, None, context);
            context.open(replay);
        }
        Ok(saved) => context.play(saved),
        Err(error) => context.notice = Some(wording::sentence(&format!("cannot open {error:#}"))),
    }
}

impl Controls for PastGames {
    fn act(&mut self, action: Action, context: &mut Context) {
        self.cursor = form::moved(self.cursor, action, self.games.len());
        self.grade_nearest(context);
        match (action, self.games.get(self.cursor).cloned()) {
            (Action::Back, _) => context.close(),
            (Action::Confirm, Some(game)) => context.load(
                move |store, _| {
                    let saved = game.open()?;
                    Ok(Saved { file: saved.file.clone(), record: store.with_learning(saved) })
                },
                open_game,
            ),
            _ => {}
        }
    }

    fn poll(&mut self, context: &mut Context) {
        if let Some((index, grading)) = self.grading.take() {
            self.games[index].summary.grading = grading;
        }
        self.grade_nearest(context);
    }
}

#[derive(Debug)]
pub(crate) struct Statistics {
    pub(crate) stats: Stats,
    pub(crate) today: Date,
    /// What could not be read, which may be why there are no results.
    pub(crate) read_error: Option<String>,
    /// The first line of the details that is shown. If it is past the end, the next frame corrects
    /// it.
    pub(crate) scroll: usize,
    /// How many times the page has been turned.
    pub(crate) page: usize,
    grading: Job<Grading>,
}

impl Statistics {
    pub(super) fn open(context: &mut Context) {
        context.load(
            |store, machine| (store.stats(), machine.today()),
            |context, (found, today)| {
                let (read_error, stats) = (found.complaint(), context.warn_of_skipped(found));
                let grading = Job::default();
                context.open(Self { stats, today, read_error, scroll: 0, page: 0, grading })
            },
        )
    }
}

impl Controls for Statistics {
    fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Back => context.close(),
            Action::Confirm => {
                let weakness = self.stats.aim_history.weakness().map(|habit| habit.mistake);
                Drills::open(DrillRequest::Due(weakness), context);
            }
            Action::NextView => (self.page, self.scroll) = (self.page + 1, 0),
            // Only drawing knows how many lines there are, so no limit is set here.
            _ => self.scroll = form::moved(self.scroll, action, u16::MAX.into()),
        }
    }

    fn poll(&mut self, context: &mut Context) {
        let aims = &mut self.stats.aim_history;
        if let Some(grading) = self.grading.take() {
            aims.fill(grading);
        }
        if let Some(file) = aims.next_ungraded().filter(|_| !self.grading.is_running()) {
            let file = file.to_owned();
            self.grading = context.read(move |store, _| store.grade(&file));
        }
    }
}
