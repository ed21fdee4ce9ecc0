//! `games.lock`, by which copies of the program take turns to save.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{io, thread};

use super::files::check_regular;

const TRIES: usize = 50;
const PAUSE: Duration = Duration::from_millis(5);

/// Keeps other copies out until the file is dropped. Saving goes ahead without it if the file system
/// cannot lock, or if a copy was suspended with the lock in hand.
pub(super) fn acquire(games: &Path) -> Option<File> {
    check(games).ok()?;
    let file = File::options().write(true).create(true).truncate(false).open(path(games)).ok()?;
    for _ in 0..TRIES {
        match file.try_lock() {
            Ok(()) => return Some(file),
            Err(TryLockError::WouldBlock) => thread::sleep(PAUSE),
            Err(TryLockError::Error(_)) => return None,
        }
    }
    None
}

/// Fails if something else, such as a pipe or a link, is in the lock's place.
pub(super) fn check(games: &Path) -> io::Result<()> {
    fs::symlink_metadata(path(games)).map_or(Ok(()), |found| check_regular(&found))
}

fn path(games: &Path) -> PathBuf {
    games.with_extension("lock")
}
