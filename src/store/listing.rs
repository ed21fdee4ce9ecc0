//! The files that may be saves, and whether each has changed.

use std::ffi::OsString;
use std::fs::{self, DirEntry, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::OnceLock;
use std::thread;
use std::time::SystemTime;

/// With fewer files than this, a second thread costs more than it saves.
const MANY_FILES: usize = 500;

pub(super) struct ListedFile {
    pub(super) name: OsString,
    entry: DirEntry,
    state: OnceLock<io::Result<FileState>>,
}

#[derive(Clone, Copy)]
pub(super) struct FileState {
    pub(super) modified: Option<SystemTime>,
    /// It changes whenever the file does. On Unix that holds even if the old time is put back.
    pub(super) fingerprint: u64,
}

/// Lists a folder, and does some other work. Asking the system about each file takes as long as all
/// the rest of the statistics, so a second thread starts on that meanwhile, from the other end. It is
/// not one of the pool's, since the caller may be.
pub(super) fn while_doing<T>(
    folder: &Path,
    work: impl FnOnce() -> T,
) -> io::Result<(Vec<ListedFile>, T)> {
    let files = list(folder)?;
    let look_at = |file: &ListedFile| _ = file.state();
    let done = thread::scope(|scope| {
        if files.len() >= MANY_FILES {
            // If the system has no thread to give, this one does it all.
            let _ =
                thread::Builder::new().spawn_scoped(scope, || files.iter().rev().for_each(look_at));
        }
        let done = work();
        files.iter().for_each(look_at);
        done
    });
    Ok((files, done))
}

fn list(folder: &Path) -> io::Result<Vec<ListedFile>> {
    let entries = match fs::read_dir(folder) {
        // No game has been saved yet.
        Err(error) if error.kind() == ErrorKind::NotFound && !folder.is_symlink() => {
            return Ok(Vec::new());
        }
        entries => entries?,
    };
    let mut files = Vec::new();
    for entry in entries {
        let entry = entry?;
        let name = entry.file_name();
        // Players may keep folders of their own here.
        let is_subfolder = !name.as_encoded_bytes().ends_with(b".txt") && entry.path().is_dir();
        if !name.as_encoded_bytes().starts_with(b".") && !is_subfolder {
            files.push(ListedFile { name, entry, state: OnceLock::new() });
        }
    }
    Ok(files)
}

impl ListedFile {
    /// For a link, that of its target.
    pub(super) fn state(&self) -> Result<FileState, &io::Error> {
        let look = || {
            let is_link = self.entry.file_type()?.is_symlink();
            let metadata =
                if is_link { fs::metadata(self.entry.path()) } else { self.entry.metadata() }?;
            Ok(FileState {
                modified: metadata.modified().ok(),
                fingerprint: self.fingerprint(&metadata),
            })
        };
        self.state.get_or_init(look).as_ref().copied()
    }

    fn fingerprint(&self, metadata: &Metadata) -> u64 {
        let mut hasher = DefaultHasher::new();
        (&self.name, metadata.len(), metadata.modified().ok()).hash(&mut hasher);
        #[cfg(unix)]
        {
            use std::os::unix::fs::MetadataExt;
            (metadata.ino(), metadata.ctime(), metadata.ctime_nsec()).hash(&mut hasher);
        }
        hasher.finish()
    }
}
