//! The file that one game in progress is saved to.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};

use super::{Store, parse, replace};
use crate::io::entropy;
use crate::play::record::Record;

const LOCK_TRIES: usize = 50;
const LOCK_PAUSE: Duration = Duration::from_millis(5);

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
        self.last = file.filter(|file| self.store.holds(file)).map(|file| (file, record));
    }

    /// Saves over the game's file, unless something else has changed that: two copies that resume
    /// one game then go on in a file each.
    pub(crate) fn save(&mut self, record: Record) -> Result<()> {
        let folder = self.store.folder()?;
        let _held_until_written = lock(folder);
        let file = match &self.last {
            Some((file, last)) if parse(file).is_ok_and(|found| found == *last) => file.clone(),
            _ => folder.join(new_name()?),
        };
        replace(&file, &record.to_string()).with_context(|| folder.display().to_string())?;
        self.last = Some((file, record));
        Ok(())
    }
}

/// Keeps other copies out between the check and the write, where the file system can lock. One that
/// was suspended with the lock in hand is not waited for.
fn lock(folder: &Path) -> Option<File> {
    let file = File::create(folder.with_extension("lock")).ok()?;
    for _ in 0..LOCK_TRIES {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => thread::sleep(LOCK_PAUSE),
            locked => return locked.ok().map(|()| file),
        }
    }
    None
}

/// The time, so that names sort by age, and something random, so that they never clash.
fn new_name() -> Result<String> {
    Ok(format!("{}-{:08x}.txt", timestamp(), u32::from_le_bytes(entropy::bytes()?)))
}

/// The time in UTC as part of a file's name: `2026-03-01-184502-127`.
pub(crate) fn timestamp() -> String {
    let now = humantime::format_rfc3339_millis(SystemTime::now()).to_string();
    now.replace(['T', '.'], "-").replace([':', 'Z'], "")
}
