//! Which try at the daily or at a challenge counts, and `games.challenges`: the codes of the
//! challenges that the player has made, a line each.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use jiff::civil::Date;

use super::{MENU_REACH, Store, lock, open_regular, read, replace};
use crate::io::{shown, text_input};
use crate::session::Plan;
use crate::session::record::{Name, Record, Saved};
use crate::session::solo::{Challenge, Source};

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
        let files = self.last_played_first().value;
        let saves = files.iter().take(MENU_REACH).filter_map(|file| read(file, &mut Vec::new()));
        let mut tries: Vec<Saved> = saves
            .filter(|saved| saved.record.attempt().is_some_and(|it| it.source == source))
            .collect();
        let counts = |saved: &Saved| saved.record.attempt().is_some_and(|it| !it.is_practice);
        tries.sort_by_key(|saved| !counts(saved));
        let wanted = tries.into_iter().find(|saved| match counts(saved) {
            true => can_count || !saved.record.is_finished(),
            false => !can_count && !saved.record.is_finished(),
        });
        wanted.map_or_else(|| Record::try_at(source, !can_count, name).into(), Plan::from)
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

fn challenges_file(games: &Path) -> PathBuf {
    games.with_extension("challenges")
}
