//! Which try at the daily or at a challenge counts, and `games.challenges`: the codes of the
//! challenges that the player has made, a line each.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use jiff::civil::Date;

use super::{KeptGame, Store, lock, open_regular, replace};
use crate::coach::stats::Rival;
use crate::session::Plan;
use crate::session::record::{Name, Record};
use crate::session::solo::{Challenge, Source};
use crate::system::{shown, text_input};

/// The oldest of the player's own challenges is forgotten after this many.
const MOST_CHALLENGES: usize = 1000;
const MAX_FILE_BYTES: usize = 64 * 1024;

impl Store {
    /// Opens the try that counts, or its result. Where no try can count any more, it opens one that
    /// is unfinished, or new practice.
    pub(crate) fn attempt(&self, source: Source, today: Date, name: Option<Name>) -> Plan {
        let can_count = match source {
            Source::Daily(date) => date == today,
            Source::Challenge(challenge) => !self.own_challenges().contains(&challenge),
        };
        let mut tries = self.catalog().value.games;
        tries.retain(|game| matches!(game.summary.rival, Rival::Solo(it) if it.source == source));
        // The try that counted may have no save left.
        let has_tried = tries.iter().any(|game| counts_at(source, game));
        let mut tries = self.by_last_played(tries);
        tries.sort_by_key(|game| !counts_at(source, game));
        let wanted = tries.iter().find(|game| match counts_at(source, game) {
            true => can_count || !game.summary.is_finished(),
            false => !can_count && !game.summary.is_finished(),
        });
        let saved = wanted.and_then(|game| game.open().ok());
        let new_try = || Record::try_at(source, !can_count || has_tried, name).into();
        saved.map_or_else(new_try, Plan::from)
    }

    /// Whether the try that counts has been begun.
    pub(super) fn has_tried(&self, source: Source) -> bool {
        self.catalog().value.games.iter().any(|game| counts_at(source, game))
    }

    pub(crate) fn keep_challenge(&self, challenge: Challenge) -> Result<()> {
        let folder = self.folder()?;
        let _held_until_written = lock::acquire(folder);
        let earlier = self.own_challenges().into_iter().filter(|&other| other != challenge);
        let latest = [challenge].into_iter().chain(earlier).take(MOST_CHALLENGES);
        let lines: String = latest.map(|challenge| format!("{challenge}\n")).collect();
        replace(&challenges_file(folder), &lines).with_context(|| shown(&challenges_file(folder)))
    }

    /// The latest first. A line that is no code is passed over.
    fn own_challenges(&self) -> Vec<Challenge> {
        let file =
            self.folder.as_deref().and_then(|games| open_regular(&challenges_file(games)).ok());
        let text = file.and_then(|file| text_input::read_text(file, MAX_FILE_BYTES).ok());
        text.unwrap_or_default().lines().filter_map(|line| line.parse().ok()).collect()
    }
}

fn counts_at(source: Source, game: &KeptGame) -> bool {
    matches!(game.summary.rival, Rival::Solo(it) if it.source == source && !it.is_practice)
}

fn challenges_file(games: &Path) -> PathBuf {
    games.with_extension("challenges")
}
