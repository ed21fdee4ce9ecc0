//! A folder for each visitor: a lasting one for each key, and a temporary one for each guest.
//!
//! A key's holds the file `told`, with the limits that its player was last told. The time of that
//! file is when the key was last seen, since a time can be set even on a full disk.
//!
//! ```text
//! replays=200 unfinished=200 days=365
//! ```

use std::collections::HashMap;
use std::fs::{self, DirBuilder, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};
use std::{fmt, io};

use anyhow::{Context, Result, ensure};
use russh::keys::ssh_key::Fingerprint;

use super::limits::Limits;
use super::log::Log;
use crate::session::wording::count;
use crate::store::{self, Home, Quota};
use crate::system::{shown, text_input};

pub(super) const SHA1_ADVICE: &str =
    "Your ssh signs with SHA-1, which is unsafe. Upgrade it, or use: ssh-keygen -t ed25519";

const TOLD: &str = "told";
const MAX_TOLD_BYTES: usize = 256;
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// Who has logged in.
#[derive(Clone, Copy, Debug)]
pub(super) enum Identity {
    Key(Fingerprint),
    Guest,
    /// A guest who has a key, but whose client cannot prove it safely.
    Sha1Only,
}

pub(super) struct Folders {
    players: PathBuf,
    guests: PathBuf,
    limits: Limits,
    log: Log,
    /// How many visitors are using each key's folder.
    in_use: Mutex<HashMap<PathBuf, usize>>,
    guests_seen: AtomicU64,
    _lock: File,
}

/// Dropping it deletes a guest's, and a key's if nothing was put in it.
pub(super) struct Folder {
    folders: Arc<Folders>,
    path: PathBuf,
    identity: Identity,
    is_kept: bool,
}

/// A key that has been unseen for longer than keys are kept.
struct LongUnseen {
    folder: PathBuf,
    unseen_for: Duration,
    /// A player from before there was such a limit was not, so theirs is never deleted.
    was_told: bool,
}

impl Folders {
    pub(super) fn open(root: &Path, limits: Limits, log: Log) -> Result<Self> {
        let (players, guests) = (root.join("players"), root.join("guests"));
        let prepare = || {
            create_private(&players)?;
            let lock = File::create(root.join("lock"))?;
            // Some file systems have no locks.
            let is_taken = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
            ensure!(!is_taken, "another server is using it; stop that, or set BATTLESHIP_HOME");
            // A server that was killed left its guests' folders.
            if guests.exists() {
                fs::remove_dir_all(&guests)?;
            }
            create_private(&guests)?;
            Ok(lock)
        };
        let _lock = prepare().with_context(|| format!("cannot use {}", shown(root)))?;
        let (in_use, guests_seen) = Default::default();
        Ok(Self { players, guests, limits, log, in_use, guests_seen, _lock })
    }

    pub(super) fn take(self: &Arc<Self>, identity: Identity) -> Folder {
        let lasting = match identity {
            Identity::Key(fingerprint) => self.take_lasting(fingerprint),
            Identity::Guest | Identity::Sha1Only => None,
        };
        let is_kept = lasting.is_some();
        let path = lasting.unwrap_or_else(|| {
            self.guests.join(self.guests_seen.fetch_add(1, Ordering::Relaxed).to_string())
        });
        Folder { folders: Arc::clone(self), path, identity, is_kept }
    }

    fn take_lasting(&self, fingerprint: Fingerprint) -> Option<PathBuf> {
        let path = self.players.join(folder_name(fingerprint));
        let mut in_use = self.in_use();
        if !path.exists() && !self.make_room(&in_use) {
            self.log.note(format!("cannot keep the games of {fingerprint}: --max-keys is reached"));
            return None;
        }
        // If the disk is full, the first save says so.
        let _ = create_private(&path);
        note_seen(&path);
        *in_use.entry(path.clone()).or_default() += 1;
        Some(path)
    }

    /// Returns whether there is room for another key, after forgetting one if need be.
    fn make_room(&self, in_use: &HashMap<PathBuf, usize>) -> bool {
        let entries = fs::read_dir(&self.players).into_iter().flatten().flatten();
        let kept: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        if kept.len() < self.limits.keys {
            return true;
        }
        let away = kept.iter().filter(|folder| !in_use.contains_key(*folder));
        let (told, untold): (Vec<_>, Vec<_>) =
            away.filter_map(|folder| self.long_unseen(folder)).partition(|key| key.was_told);
        kept.len() - untold.len() < self.limits.keys
            || told.iter().max_by_key(|key| key.unseen_for).is_some_and(|key| self.forget(key))
    }

    /// A player who was told a longer time than today's gets all of it.
    fn long_unseen(&self, folder: &Path) -> Option<LongUnseen> {
        let told = folder.join(TOLD);
        let seen = told.metadata().or_else(|_| folder.metadata()).ok()?.modified().ok()?;
        let unseen_for = seen.elapsed().ok()?;
        let outlasts = |days: usize| unseen_for > DAY.saturating_mul(days as u32);
        if !outlasts(self.limits.keep_days) {
            return None;
        }
        let promised = read_told(folder).as_deref().and_then(days_told);
        let key = LongUnseen { folder: folder.into(), unseen_for, was_told: promised.is_some() };
        promised.is_none_or(outlasts).then_some(key)
    }

    fn forget(&self, LongUnseen { folder, unseen_for, .. }: &LongUnseen) -> bool {
        let (outcome, days) = (fs::remove_dir_all(folder), unseen_for.as_secs() / DAY.as_secs());
        let name = folder.file_name().unwrap_or_default().display();
        self.log.note(match &outcome {
            Ok(()) => format!("forgot {name}, unseen for {days} days"),
            Err(error) => format!("cannot forget {name}: {error}"),
        });
        outcome.is_ok()
    }

    fn in_use(&self) -> MutexGuard<'_, HashMap<PathBuf, usize>> {
        self.in_use.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Folder {
    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn is_kept(&self) -> bool {
        self.is_kept
    }

    pub(super) fn home(&self) -> Home {
        let Limits { replays, unfinished, .. } = self.folders.limits;
        Home { quota: Some(Quota { replays, unfinished }), ..Home::at(&self.path) }
    }

    /// What is kept in it, and for how long.
    pub(super) fn terms(&self) -> String {
        let Limits { replays, unfinished, keep_days, .. } = self.folders.limits;
        match self.identity {
            Identity::Key(_) if self.is_kept => format!(
                "This server keeps all your results, your last {} and {}, until you have been \
                 away for {}.",
                count(replays, "replay"),
                count(unfinished, "unfinished game"),
                count(keep_days, "day"),
            ),
            Identity::Key(_) => {
                "This server has no room for another key, so nothing is kept.".into()
            }
            Identity::Guest => {
                "You are a guest: nothing is kept. Connect with an SSH key to keep games.".into()
            }
            Identity::Sha1Only => format!("You are a guest: nothing is kept. {SHA1_ADVICE}"),
        }
    }

    /// Whether the terms are not those that the visitor has been told.
    pub(super) fn has_news(&self) -> bool {
        !self.is_kept || read_told(&self.path) != Some(self.told_line())
    }

    pub(super) fn note_told(&self) -> io::Result<()> {
        if self.is_kept && self.has_news() {
            store::replace(&self.path.join(TOLD), &self.told_line())?;
        }
        Ok(())
    }

    fn told_line(&self) -> String {
        let Limits { replays, unfinished, keep_days, .. } = self.folders.limits;
        format!("replays={replays} unfinished={unfinished} days={keep_days}\n")
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        if !self.is_kept {
            // Whatever is left goes when the server next starts.
            let _ = fs::remove_dir_all(&self.path);
            return;
        }
        note_seen(&self.path);
        let mut in_use = self.folders.in_use();
        match in_use.get_mut(&self.path) {
            Some(visitors @ 2..) => *visitors -= 1,
            _ => {
                in_use.remove(&self.path);
                if holds_nothing(&self.path) {
                    let _ = fs::remove_dir_all(&self.path);
                }
            }
        }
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

/// The fingerprint as the log shows it, less what a file's name cannot hold.
fn folder_name(fingerprint: Fingerprint) -> String {
    fingerprint.to_string().replace(':', "-").replace('/', "_")
}

fn read_told(folder: &Path) -> Option<String> {
    text_input::read_text(store::open_regular(&folder.join(TOLD)).ok()?, MAX_TOLD_BYTES).ok()
}

fn days_told(line: &str) -> Option<usize> {
    line.split_whitespace().find_map(|word| word.strip_prefix("days=")?.parse().ok())
}

/// There is no file until the player has been told.
fn note_seen(folder: &Path) {
    let told = File::options().write(true).open(folder.join(TOLD));
    let _ = told.and_then(|told| told.set_modified(SystemTime::now()));
}

/// Nothing of the player's, that is.
fn holds_nothing(folder: &Path) -> bool {
    let is_told = |entry: io::Result<fs::DirEntry>| entry.is_ok_and(|it| it.file_name() == TOLD);
    fs::read_dir(folder).is_ok_and(|mut entries| entries.all(is_told))
}

fn create_private(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}
