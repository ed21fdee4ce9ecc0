//! The file that one game in progress is saved to.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use jiff::Timestamp;

use super::catalog::Lineage;
use super::save_file::{MAX_FILE_BYTES, parse};
use super::{Store, clear_leftovers, in_place, lock, open_regular, quota, recent, replace};
use crate::session::Clash;
use crate::session::record::Record;
use crate::system::{entropy, shown, text_input};

#[derive(Debug)]
pub(crate) struct Slot {
    store: Store,
    /// The game's file and what this copy of the program last knew it to hold.
    last: Option<(PathBuf, Record)>,
    /// The file that the game was resumed from, which may be outside the folder.
    origin: Option<PathBuf>,
}

impl Slot {
    pub(crate) fn new(store: Store) -> Self {
        Self { store, last: None, origin: None }
    }

    /// Turns to another game. One from outside the folder is saved as a copy inside it.
    pub(crate) fn begin(&mut self, file: Option<PathBuf>, record: Record) {
        self.origin.clone_from(&file);
        self.last =
            file.and_then(|file| self.store.path_in_folder(&file)).map(|file| (file, record));
        if let Ok(folder) = self.store.folder() {
            clear_leftovers(folder);
            // `games.recent` is written there.
            clear_leftovers(folder.parent().unwrap_or(folder));
        }
    }

    /// Saves over the game's file, unless something else has changed that: two windows that resume
    /// one game then go on in a file each. Returns what the player should be told of that.
    pub(crate) fn save(&mut self, mut record: Record) -> Result<Option<Clash>> {
        let folder = self.store.folder()?;
        let _held_until_written = lock::acquire(folder);
        // The game may have made more moves before it heard that it is practice.
        if self.last.as_ref().and_then(|(_, last)| last.attempt()).is_some_and(|it| it.is_practice)
        {
            record.make_practice();
        }
        let (file, clash) = match &self.last {
            Some((file, last)) if self.holds(file, last) => (file.clone(), None),
            last => {
                let found = last.as_ref().and_then(|(file, _)| parse(file).ok());
                quota::check_room(folder)?;
                let counted = record.attempt().filter(|attempt| !attempt.is_practice);
                if counted.is_some_and(|attempt| self.store.has_tried(attempt.source)) {
                    record.make_practice();
                    (folder.join(new_name()?), Some(Clash::SecondTry))
                } else {
                    let stamped = self.origin.as_ref().filter(|file| Lineage::of(file).is_stamped);
                    let parent = last.as_ref().map(|(file, _)| file).or(stamped);
                    let name = parent.map_or_else(new_name, |parent| fork_name(parent))?;
                    (folder.join(name), found.map(|_| Clash::Fork))
                }
            }
        };
        // First, so that a crash cannot leave the latest game off the list. If it fails, the game
        // is still worth saving.
        let _ = recent::note_played(folder, &file);
        let write = if self.saves_in_place(&record) { in_place::save } else { replace };
        write(&file, &self.text_of(&record)).with_context(|| shown(folder))?;
        let is_new = self.last.as_ref().is_none_or(|(last, _)| *last != file);
        // If this fails, every save stays until next time.
        let has_displaced =
            (is_new || record.is_finished()) && self.store.prune(is_new).unwrap_or(false);
        self.last = Some((file, record));
        Ok(clash.or(has_displaced.then_some(Clash::NoRoom)))
    }

    /// Only on a server. At home, a sync tool could miss a change that leaves the size as it was.
    fn saves_in_place(&self, record: &Record) -> bool {
        self.store.quota.is_some() && !record.is_finished()
    }

    fn text_of(&self, record: &Record) -> String {
        let text = record.to_string();
        if self.saves_in_place(record) { in_place::with_room(&text) } else { text }
    }

    /// The text is nearly always just as it was written, and then need not be parsed.
    fn holds(&self, file: &Path, record: &Record) -> bool {
        let (Ok(opened), expected) = (open_regular(file), self.text_of(record)) else {
            return false;
        };
        text_input::read_text(opened, MAX_FILE_BYTES).is_ok_and(|text| {
            text == expected || text.parse().is_ok_and(|found| self.text_of(&found) == expected)
        })
    }
}

/// The time, so that names sort by age, and something random, so that they never clash.
fn new_name() -> Result<String> {
    Ok(format!("{}-{:08x}.txt", timestamp(), u32::from_le_bytes(entropy::bytes()?)))
}

/// A name that shows which game the file is another course of.
fn fork_name(parent: &Path) -> Result<String> {
    let stem = String::from_utf8_lossy(Lineage::of(parent).stem);
    Ok(format!("{stem}.fork-{:08x}.txt", u32::from_le_bytes(entropy::bytes()?)))
}

/// The time in UTC as part of a file's name: `2026-03-01-184502-127`.
pub(crate) fn timestamp() -> String {
    Timestamp::now().strftime("%Y-%m-%d-%H%M%S-%3f").to_string()
}
