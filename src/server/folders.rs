//! A folder for each visitor: a lasting one for each key, and a temporary one for each guest.

use std::fs::{self, DirBuilder, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;
use std::{fmt, io};

use anyhow::{Context, Result, ensure};
use russh::keys::ssh_key::Fingerprint;

use crate::system::shown;

pub(super) const SHA1_ADVICE: &str =
    "Your ssh signs with SHA-1, which is unsafe. Upgrade it, or use: ssh-keygen -t ed25519";

/// Who has logged in.
#[derive(Clone, Copy, Debug)]
pub(super) enum Identity {
    Key(Fingerprint),
    Guest,
    /// A guest who has a key, but whose client cannot prove it safely.
    Sha1Only,
}

pub(super) struct Folders {
    /// The folder that holds the folder of each key.
    pub(super) players: PathBuf,
    guests: PathBuf,
    most_keys: usize,
    /// Held while keys are counted, so that two newcomers cannot both take the last place.
    admitting: Mutex<()>,
    /// Numbers the guests' folders.
    guests_seen: AtomicU64,
    /// Keeps a second server out of these folders.
    _lock: File,
}

/// One visitor's folder. Dropping this deletes a guest's folder, and a key's if it is still empty.
pub(super) struct Folder {
    pub(super) path: PathBuf,
    /// Whether the folder lasts after the visitor has left.
    pub(super) is_kept: bool,
}

impl Folders {
    pub(super) fn open(root: &Path, most_keys: usize) -> Result<Self> {
        let (players, guests) = (root.join("players"), root.join("guests"));
        let prepare = || {
            create_private(&players)?;
            let lock = File::create(root.join("lock"))?;
            // Any other error means that the file system has no locks, and the server runs without.
            let is_taken = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
            ensure!(!is_taken, "another server is using it; stop that, or set BATTLESHIP_HOME");
            // A server that was killed has left its guests' folders behind.
            if guests.exists() {
                fs::remove_dir_all(&guests)?;
            }
            create_private(&guests)?;
            Ok(lock)
        };
        let _lock = prepare().with_context(|| format!("cannot use {}", shown(root)))?;
        let (admitting, guests_seen) = Default::default();
        Ok(Self { players, guests, most_keys, admitting, guests_seen, _lock })
    }

    /// The folder for a visitor. A key gets a guest's folder if it is new and there is no room for
    /// another.
    pub(super) fn take(&self, identity: Identity) -> Folder {
        if let Identity::Key(fingerprint) = identity {
            // The name is the fingerprint, with the characters that no file's name can hold
            // replaced.
            let path =
                self.players.join(fingerprint.to_string().replace(':', "-").replace('/', "_"));
            let _turn = self.admitting.lock();
            if path.exists()
                || fs::read_dir(&self.players).map_or(0, Iterator::count) < self.most_keys
            {
                // If the disk is full, the first save says so.
                let _ = create_private(&path);
                // The folder's time tells the operator when its player was last seen.
                let _ = File::open(&path).and_then(|folder| folder.set_modified(SystemTime::now()));
                return Folder { path, is_kept: true };
            }
        }
        let number = self.guests_seen.fetch_add(1, Ordering::Relaxed);
        Folder { path: self.guests.join(number.to_string()), is_kept: false }
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        // `remove_dir` fails unless the folder is empty, so a key's games stay. A guest's folder
        // that cannot be removed now is removed at the next start.
        let _ =
            if self.is_kept { fs::remove_dir(&self.path) } else { fs::remove_dir_all(&self.path) };
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(fingerprint) => fingerprint.fmt(f),
            Self::Guest | Self::Sha1Only => f.write_str("guest"),
        }
    }
}

fn create_private(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}
