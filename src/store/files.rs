//! Reading and writing the game's own files safely.

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use tempfile::{Builder, NamedTempFile};

/// How the name of a file that is still being written starts. Its writer holds a lock on it.
const TEMPORARY_PREFIX: &str = ".tmp-battleship-";
/// Without a lock to go by, a temporary file is taken for abandoned at this age.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);
/// The waits between tries at a rename, which come to about a second.
const RENAME_PAUSES_MS: [u64; 7] = [10, 20, 40, 80, 160, 320, 400];

/// Opens a file to read, but not a pipe or a device, which could block for ever.
pub(crate) fn open_regular(file: &Path) -> io::Result<File> {
    check_regular(&fs::metadata(file)?)?;
    File::open(file)
}

pub(super) fn check_regular(metadata: &Metadata) -> io::Result<()> {
    if metadata.is_file() { Ok(()) } else { Err(io::Error::other("it is not a regular file")) }
}

/// Replaces a file's text so that, whenever the program dies, it holds all of the old or the new.
/// The file keeps its permissions, and a link to it stays a link.
pub(crate) fn replace(file: &Path, text: &str) -> io::Result<()> {
    let file = follow_link(file)?;
    match write_and_rename(&file, text) {
        // Another copy cleared the temporary file in the instant before it was locked.
        Err(error) if error.kind() == ErrorKind::NotFound => write_and_rename(&file, text),
        outcome => outcome,
    }
}

/// Writes a file that must not exist yet. If that fails, no part of it is left.
pub(crate) fn create(file: &Path, text: &str) -> io::Result<()> {
    let written = File::create_new(file)?.write_all(text.as_bytes());
    written.inspect_err(|_| drop(fs::remove_file(file)))
}

fn follow_link(file: &Path) -> io::Result<PathBuf> {
    if file.is_symlink() { file.canonicalize() } else { Ok(file.to_owned()) }
}

fn write_and_rename(file: &Path, text: &str) -> io::Result<()> {
    let folder = file.parent().unwrap_or(Path::new("."));
    let is_new_folder = !folder.exists();
    if is_new_folder {
        fs::create_dir_all(folder)?;
    }
    let mut temporary = temporary_in(folder)?;
    // Some file systems have no locks or no permissions, and the text matters more.
    let _ = temporary.as_file().try_lock();
    if let Ok(old) = fs::metadata(file) {
        check_regular(&old)?;
        let _ = temporary.as_file().set_permissions(old.permissions());
    }
    temporary.as_file_mut().write_all(text.as_bytes())?;
    temporary.as_file().sync_data()?;

    let mut pauses = RENAME_PAUSES_MS.into_iter();
    while let Err(failure) = temporary.persist(file) {
        let pause = pause_before_retry(&failure.error, cfg!(windows), &mut pauses);
        thread::sleep(pause.ok_or(failure.error)?);
        temporary = failure.file;
    }
    // A rename outlasts a power cut only once its folder is synced. Not every system can do that.
    for folder in folder.ancestors().take(if is_new_folder { 2 } else { 1 }) {
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
    }
    Ok(())
}

/// Opened here, since tempfile's own errors give a name that would mean nothing to the player.
fn temporary_in(folder: &Path) -> io::Result<NamedTempFile> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true);
    Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, |path| options.open(path))
}

/// On Windows a rename fails while another program, such as a virus scanner, has the file open.
fn pause_before_retry(
    error: &io::Error,
    is_windows: bool,
    pauses_ms: &mut impl Iterator<Item = u64>,
) -> Option<Duration> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    let is_in_use =
        matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION));
    if is_windows && is_in_use { pauses_ms.next().map(Duration::from_millis) } else { None }
}

/// Deletes the temporary files that killed copies left in a folder. One that cannot be deleted does
/// no harm, so errors are ignored.
pub(crate) fn clear_leftovers(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if is_leftover(&entry.path()).unwrap_or(false) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_leftover(path: &Path) -> io::Result<bool> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if !name.starts_with(TEMPORARY_PREFIX) {
        return Ok(false);
    }
    match open_regular(path)?.try_lock() {
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => Ok(false),
        Err(TryLockError::Error(_)) => is_old(path),
    }
}

fn is_old(path: &Path) -> io::Result<bool> {
    // After the clock is set back, an old file seems to come from the future.
    let age = fs::metadata(path)?.modified()?.elapsed().unwrap_or_else(|ahead| ahead.duration());
    Ok(age > ABANDONED_AFTER)
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn a_rename_is_retried_only_on_windows_for_a_file_in_use_and_not_for_ever() {
        let total_wait = |code, is_windows| {
            let error = io::Error::from_raw_os_error(code);
            let mut pauses = RENAME_PAUSES_MS.into_iter();
            let waits = std::iter::from_fn(|| pause_before_retry(&error, is_windows, &mut pauses));
            waits.sum::<Duration>().as_millis()
        };
        assert_eq!([5, 32, 33].map(|in_use| total_wait(in_use, true)), [1030; 3]);
        let disk_full = 112;
        assert_eq!((total_wait(disk_full, true), total_wait(32, false)), (0, 0));
    }

    #[test]
    fn only_temporary_files_that_nobody_is_writing_are_cleared() {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("games");
        fs::create_dir(&folder).unwrap();
        let create = |name, age_in_hours: u64| {
            let file = File::create(folder.join(name)).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(3600 * age_in_hours))
                .unwrap();
            file
        };
        create(".tmp-battleship-killed", 0);
        create(".tmp-my-notes", 1);
        let suspended = create(".tmp-battleship-paused", 1);
        suspended.lock().unwrap();
        clear_leftovers(&folder);
        let entries = fs::read_dir(&folder).unwrap();
        let mut left: Vec<_> = entries.map(|entry| entry.unwrap().file_name()).collect();
        left.sort();
        assert_eq!(left, [".tmp-battleship-paused", ".tmp-my-notes"]);
    }
}
