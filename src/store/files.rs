//! Reading, writing and locking the game's own files safely.

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use tempfile::{Builder, NamedTempFile};

use crate::system::text_input;

/// How the name of a temporary file starts. The window that makes such a file holds a lock on it
/// for as long as it is needed, so an unlocked one is a leftover.
pub(super) const TEMPORARY_PREFIX: &str = ".tmp-battleship-";
/// The waits between tries at a rename, which come to about a second.
const RENAME_PAUSES_MS: [u64; 7] = [10, 20, 40, 80, 160, 320, 400];
const LOCK_TRIES: usize = 50;
const LOCK_PAUSE: Duration = Duration::from_millis(5);

/// Opens a file to read, but not a pipe or a device, which could block for ever.
pub(super) fn open_regular(file: &Path) -> io::Result<File> {
    check_regular(&fs::metadata(file)?)?;
    File::open(file)
}

/// The text of a file, which is empty if the file does not exist yet.
pub(super) fn read_or_empty(file: &Path, max_bytes: usize) -> Result<String> {
    match open_regular(file) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(String::new())
        }
        opened => Ok(text_input::read_text(opened?, max_bytes)?),
    }
}

pub(super) fn check_regular(metadata: &Metadata) -> io::Result<()> {
    if metadata.is_file() { Ok(()) } else { Err(io::Error::other("it is not a regular file")) }
}

/// Fails if the path exists and is not a regular file. This program never makes links or pipes, so
/// it must not write through one that someone else has put in place of its own file.
pub(super) fn check_not_special(file: &Path) -> io::Result<()> {
    fs::symlink_metadata(file).map_or(Ok(()), |found| check_regular(&found))
}

/// Locks a file, making it if need be. The error is `WouldBlock` if another window still holds the
/// lock after a quarter of a second.
pub(super) fn lock(file: &Path) -> io::Result<File> {
    check_not_special(file)?;
    let file = File::options().write(true).create(true).truncate(false).open(file)?;
    for _ in 0..LOCK_TRIES {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) => thread::sleep(LOCK_PAUSE),
            Err(TryLockError::Error(error)) => return Err(error),
        }
    }
    Err(ErrorKind::WouldBlock.into())
}

/// Replaces a file's text so that, whenever the program dies, it holds all of the old or the new.
/// The file keeps its Unix permissions, and a link to it stays a link.
pub(crate) fn replace(file: &Path, text: &str) -> io::Result<()> {
    let file = if file.is_symlink() { file.canonicalize()? } else { file.to_owned() };
    match write_and_rename(&file, text) {
        // Another window deleted the temporary file as a leftover, in the instant before it was
        // locked.
        Err(error) if error.kind() == ErrorKind::NotFound => write_and_rename(&file, text),
        outcome => outcome,
    }
}

/// Replaces a file without waiting for the disk, so a power cut may damage it.
pub(super) fn replace_unsynced(file: &Path, text: &str) -> io::Result<()> {
    check_not_special(file)?;
    Ok(write_temporary(file, text)?.persist(file).map(drop)?)
}

/// Writes a file that must not exist yet. If that fails, no part of it is left.
pub(crate) fn create(file: &Path, text: &str) -> io::Result<()> {
    let written = File::create_new(file)?.write_all(text.as_bytes());
    written.inspect_err(|_| drop(fs::remove_file(file)))
}

fn write_and_rename(file: &Path, text: &str) -> io::Result<()> {
    let folder = file.parent().unwrap_or(Path::new("."));
    let is_new_folder = !folder.exists();
    if is_new_folder {
        fs::create_dir_all(folder)?;
    }
    let mut temporary = write_temporary(file, text)?;
    sync(temporary.as_file())?;

    let mut pauses = RENAME_PAUSES_MS.into_iter();
    while let Err(failure) = temporary.persist(file) {
        let pause = pauses.next().filter(|_| cfg!(windows) && is_in_use(&failure.error));
        thread::sleep(Duration::from_millis(pause.ok_or(failure.error)?));
        temporary = failure.file;
    }
    // A rename outlasts a power cut only once its folder is synced. Not every system can do that.
    for folder in folder.ancestors().take(if is_new_folder { 2 } else { 1 }) {
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
    }
    Ok(())
}

/// Writes the text to a temporary file that is ready to take `file`'s place.
fn write_temporary(file: &Path, text: &str) -> io::Result<NamedTempFile> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true);
    // tempfile's own errors name the temporary file, which would mean nothing to the player.
    let mut temporary = Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .make_in(file.parent().unwrap_or(Path::new(".")), |path| options.open(path))?;
    // Some file systems have no locks or no permissions, and the text matters more.
    let _ = temporary.as_file().try_lock();
    if let Ok(old) = fs::metadata(file) {
        check_regular(&old)?;
        let _ = temporary.as_file().set_permissions(old.permissions());
    }
    temporary.as_file_mut().write_all(text.as_bytes())?;
    Ok(temporary)
}

/// Waits for the disk to have the file, where the file system can do that.
pub(super) fn sync(file: &File) -> io::Result<()> {
    file.sync_data().or_else(|error| if cannot_sync(&error) { Ok(()) } else { Err(error) })
}

/// Whether a sync failed only because the file system has none, as on a Mac's SMB share.
fn cannot_sync(error: &io::Error) -> bool {
    // The standard library gives these errors no kind.
    const ENOTTY: i32 = 25;
    const ENOTSUP: i32 = if cfg!(target_os = "linux") { 95 } else { 45 };
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || (cfg!(unix) && matches!(error.raw_os_error(), Some(ENOTTY | ENOTSUP)))
}

/// On Windows a rename fails while another program, such as a virus scanner, has the file open.
fn is_in_use(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION))
}

/// Deletes the temporary files that killed windows left in a folder. One that cannot be deleted
/// does no harm, so errors are ignored.
pub(super) fn clear_leftovers(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX)
            && let Ok(file) = open_regular(&entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rename_is_retried_for_a_file_in_use_but_not_for_a_full_disk() {
        let codes = [5, 32, 33, 112].map(io::Error::from_raw_os_error);
        assert_eq!(codes.each_ref().map(is_in_use), [true, true, true, false]);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_file_system_that_cannot_sync_still_saves_but_a_failing_disk_does_not() {
        // A pipe cannot be synced.
        let (_, pipe) = io::pipe().unwrap();
        let pipe = File::from(std::os::fd::OwnedFd::from(pipe));
        assert!(pipe.sync_data().is_err() && sync(&pipe).is_ok());
        let [unsupported, broken, full] = [95, 5, 28].map(io::Error::from_raw_os_error);
        assert!(cannot_sync(&unsupported) && !cannot_sync(&broken) && !cannot_sync(&full));
    }

    #[test]
    fn only_temporary_files_that_nobody_is_writing_are_cleared() {
        let home = tempfile::tempdir().unwrap();
        let create = |name| File::create(home.path().join(name)).unwrap();
        create(".tmp-battleship-killed");
        create(".tmp-my-notes");
        let suspended = create(".tmp-battleship-paused");
        suspended.lock().unwrap();
        clear_leftovers(home.path());
        let entries = fs::read_dir(home.path()).unwrap();
        let mut left: Vec<_> = entries.map(|entry| entry.unwrap().file_name()).collect();
        left.sort();
        assert_eq!(left, [".tmp-battleship-paused", ".tmp-my-notes"]);
    }
}
