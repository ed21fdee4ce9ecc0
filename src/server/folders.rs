//! A folder for each visitor: a lasting one for each key, and a temporary one for each guest.

use std::collections::HashMap;
use std::fs::{self, DirBuilder, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::{fmt, io};

use anyhow::{Context, Result};
use russh::keys::ssh_key::Fingerprint;
use tempfile::TempDir;

use super::Limits;
use crate::io::shown;
use crate::store::Home;

const GUEST: &str = "You are a guest: nothing is kept. Connect with an SSH key to keep games.";
const NO_ROOM: &str = "This server has no room for another key, so nothing is kept.";

/// Who has logged in.
#[derive(Clone, Copy, Debug)]
pub(super) enum Identity {
    Key(Fingerprint),
    Guest,
}

pub(super) struct Folders {
    players: PathBuf,
    guests: PathBuf,
    limits: Limits,
    /// The keys' folders that are in use. Visits with one key share one.
    in_use: Mutex<HashMap<PathBuf, Weak<Folder>>>,
    _lock: File,
}

/// Dropping it deletes a guest's, and a key's if nothing was put in it.
pub(super) enum Folder {
    Lasting(PathBuf),
    Temporary { folder: TempDir, warning: &'static str },
}

impl Folders {
    pub(super) fn open(root: &Path, limits: Limits) -> Result<Self> {
        let (players, guests) = (root.join("players"), root.join("guests"));
        let prepare = || {
            create_private(&players)?;
            // A server that was killed left its guests' folders. One that runs holds this lock.
            let lock = File::create(root.join("lock"))?;
            if lock.try_lock().is_ok() && guests.exists() {
                fs::remove_dir_all(&guests)?;
            }
            create_private(&guests)?;
            io::Result::Ok(lock)
        };
        let lock = prepare().with_context(|| format!("cannot use {}", shown(root)))?;
        Ok(Self { players, guests, limits, in_use: Mutex::default(), _lock: lock })
    }

    pub(super) fn for_visitor(&self, identity: Identity) -> io::Result<Arc<Folder>> {
        let Identity::Key(fingerprint) = identity else { return self.temporary(GUEST) };
        let path = self.players.join(folder_name(fingerprint));
        let mut in_use = self.in_use.lock().unwrap_or_else(PoisonError::into_inner);
        in_use.retain(|_, folder| folder.strong_count() > 0);
        if let Some(folder) = in_use.get(&path).and_then(Weak::upgrade) {
            return Ok(folder);
        }
        if !path.exists() && fs::read_dir(&self.players)?.count() >= self.limits.keys {
            return self.temporary(NO_ROOM);
        }
        create_private(&path)?;
        let folder = Arc::new(Folder::Lasting(path.clone()));
        in_use.insert(path, Arc::downgrade(&folder));
        Ok(folder)
    }

    pub(super) fn home(&self, folder: &Folder) -> Home {
        Home { most_games: Some(self.limits.saves_per_key), ..Home::at(folder.path()) }
    }

    fn temporary(&self, warning: &'static str) -> io::Result<Arc<Folder>> {
        Ok(Arc::new(Folder::Temporary { folder: TempDir::new_in(&self.guests)?, warning }))
    }
}

impl Folder {
    pub(super) fn path(&self) -> &Path {
        match self {
            Self::Lasting(path) => path,
            Self::Temporary { folder, .. } => folder.path(),
        }
    }

    /// What the visitor must be told about it.
    pub(super) fn warning(&self) -> Option<&'static str> {
        if let Self::Temporary { warning, .. } = self { Some(warning) } else { None }
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        if let Self::Lasting(path) = self {
            // This fails, as it should, unless the folder is empty.
            let _ = fs::remove_dir(path);
        }
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(fingerprint) => fingerprint.fmt(f),
            Self::Guest => f.write_str("guest"),
        }
    }
}

/// The fingerprint as the log shows it, less what a file's name cannot hold.
fn folder_name(fingerprint: Fingerprint) -> String {
    fingerprint.to_string().replace(':', "-").replace('/', "_")
}

fn create_private(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}
