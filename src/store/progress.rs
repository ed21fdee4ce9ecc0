//! The statistics of the saved games, and grading those that no end screen has reviewed.

use std::path::Path;

use super::save_file::parse;
use super::{Found, Store, summaries};
use crate::coach::review::Review;
use crate::coach::stats::{GameSummary, Grading, Standing, Stats};
use crate::session::record::Record;

/// How many games are graded while the player waits.
const GRADED_AT_ONCE: usize = 8;

impl Store {
    pub(crate) fn stats(&self) -> Found<Stats> {
        self.catalog().map(|catalog| catalog.stats())
    }

    /// The same, after grading a few of the newest games that were not.
    pub(crate) fn stats_with_latest_aim(&self) -> Found<Stats> {
        let mut found = self.stats();
        let history = &mut found.value.aim_history;
        for _ in 0..GRADED_AT_ONCE {
            let Some(file) = history.next_ungraded() else { break };
            history.fill(self.grade(file));
        }
        found
    }

    pub(crate) fn standing(&self, ended: &Record) -> Standing {
        self.catalog().value.standing(&GameSummary::of(ended))
    }

    /// Reviews the player's shots in a saved game, unless that would take long, and keeps the result.
    pub(crate) fn grade(&self, save: &Path) -> Grading {
        match parse(save) {
            Ok(record) if Review::is_quick(record.rules()) => {
                self.keep_grade(&record, &Review::of_shots(&record.game, record.side()))
            }
            _ => Grading::NoAim,
        }
    }

    /// If it cannot be kept, it is worked out again next time.
    pub(super) fn keep_grade(&self, record: &Record, review: &Review) -> Grading {
        let grading = Grading::of(review, record.side());
        if let Some(folder) = &self.folder {
            let _ =
                summaries::keep_grade(folder, &GameSummary { grading, ..GameSummary::of(record) });
        }
        grading
    }
}
