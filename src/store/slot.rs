//! The file that one game in progress is saved to.

use std::path::PathBuf;

use anyhow::{Context, Result};
use jiff::Timestamp;

use super::{Store, clear_leftovers, lock, parse, recent, replace};
use crate::io::{entropy, shown};
use crate::session::record::Record;

#[derive(Debug)]
pub(crate) struct Slot {
    store: Store,
    /// The game's file and what this copy of the program last knew it to hold.
    last: Option<(PathBuf, Record)>,
}

impl Slot {
    pub(crate) fn new(store: Store) -> Self {
        Self { store, last: None }
    }

    /// Turns to another game. One from outside the folder is saved as a copy inside it.
    pub(crate) fn begin(&mut self, file: Option<PathBuf>, record: Record) {
        self.last =
            file.and_then(|file| self.store.path_in_folder(&file)).map(|file| (file, record));
        if let Ok(folder) = self.store.folder() {
            clear_leftovers(folder);
            // `games.recent` is written there.
            clear_leftovers(folder.parent().unwrap_or(folder));
        }
    }

    /// Saves over the game's file, unless something else has changed that: two copies that resume
    /// one game then go on in a file each.
    pub(crate) fn save(&mut self, record: Record) -> Result<()> {
        let folder = self.store.folder()?;
        let _held_until_written = lock::acquire(folder);
        let file = match &self.last {
            Some((file, last))
                if parse(file).is_ok_and(|found| found.to_string() == last.to_string()) =>
            {
                file.clone()
            }
            _ => {
                self.store.make_room().context("cannot delete the oldest game")?;
                folder.join(new_name()?)
            }
        };
        // First, so that a crash cannot leave the latest game off the list. If it fails, the game
        // is still worth saving.
        let _ = recent::note_played(folder, &file);
        replace(&file, &record.to_string()).with_context(|| shown(folder))?;
        self.last = Some((file, record));
        Ok(())
    }
}

/// The time, so that names sort by age, and something random, so that they never clash.
fn new_name() -> Result<String> {
    Ok(format!("{}-{:08x}.txt", timestamp(), u32::from_le_bytes(entropy::bytes()?)))
}

/// The time in UTC as part of a file's name: `2026-03-01-184502-127`.
pub(crate) fn timestamp() -> String {
    Timestamp::now().strftime("%Y-%m-%d-%H%M%S-%3f").to_string()
}
