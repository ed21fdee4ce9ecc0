//! Saving each move of the game in progress, in one window at a time.
//!
//! On the player's own machine, a window locks the game that it has open, so a second window is
//! refused at once. A server takes no such lock, since the connection that held it could be dead.
//! In both cases a move is refused if something else, such as another connection or a sync tool,
//! has changed the file.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use jiff::Timestamp;
use thiserror::Error;

use super::catalog::{identity, new_stamp, stamp};
use super::{MAX_FILE_BYTES, Store, cache, files, in_place};
use crate::session::DiskReply;
use crate::session::record::Record;
use crate::session::wording::count;
use crate::system::shown;

/// Saves the games of one window, one game after another.
pub(crate) struct Autosave {
    store: Store,
    /// The game's file, and what this window last knew it to hold. A new game has neither.
    saved: Option<(PathBuf, Record)>,
    lock: Option<GameLock>,
    /// The current game, while its last save has failed.
    unsaved: Option<Record>,
    /// Why the last moves of an earlier game were lost.
    loss: Option<anyhow::Error>,
}

/// Why this window cannot play the game.
#[derive(Debug, Error)]
enum Taken {
    #[error("this game is open in another window; play it there, or close that first")]
    Open,
    #[error("this game has gone on in another window; resume it to play from there")]
    MovedOn,
    #[error("another try at this fleet has been begun; open the fleet again to play")]
    Tried,
}

/// A lock on a file that is named after one game. Dropping it lets other windows have the game.
struct GameLock {
    path: PathBuf,
    _locked: File,
}

impl Drop for GameLock {
    fn drop(&mut self) {
        // If the lock file cannot be removed, the next game to begin removes it.
        let _ = fs::remove_file(&self.path);
    }
}

impl Store {
    /// Fails if another window has this game open.
    pub(crate) fn check_not_open_elsewhere(&self, file: &Path) -> Result<()> {
        self.lock_game(file).map(drop)
    }

    /// Locks a game for this window. No lock is taken on a server, or if the file system has no
    /// locks.
    fn lock_game(&self, file: &Path) -> Result<Option<GameLock>> {
        let name = format!("{}{}.lock", files::TEMPORARY_PREFIX, identity(file).display());
        let Some(path) = self.beside(&name).ok().filter(|_| self.server_limit.is_none()) else {
            return Ok(None);
        };
        match files::lock(&path) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => bail!(Taken::Open),
            locked => Ok(locked.ok().map(|_locked| GameLock { path, _locked })),
        }
    }
}

impl Autosave {
    pub(crate) fn new(store: Store) -> Self {
        Self { store, saved: None, lock: None, unsaved: None, loss: None }
    }

    /// Switches to saving another game. There is a reply only if that game cannot be played or
    /// saved here.
    pub(crate) fn begin(&mut self, file: Option<PathBuf>, record: Record) -> Option<DiskReply> {
        self.close();
        let folder = self.store.folder().ok()?;
        folder.ancestors().take(2).for_each(files::clear_leftovers);
        self.saved = file.and_then(|file| self.own_file(&file)).map(|file| (file, record));
        self.check_may_save().err().map(refusal)
    }

    /// Saves the current game. If that fails, the record is kept to be tried again on closing.
    pub(crate) fn save(&mut self, record: Box<Record>) -> DiskReply {
        let failure = self.write((*record).clone()).err().map(refusal);
        self.unsaved = matches!(failure, Some(DiskReply::Failed(_))).then(|| (*record).clone());
        failure.unwrap_or(DiskReply::Saved(record))
    }

    /// Tries a failed save once more, and lets other windows have the game.
    pub(crate) fn close(&mut self) {
        if let Some(Err(error)) = self.unsaved.take().map(|record| self.write(record)) {
            self.loss = Some(error);
        }
        self.lock = None;
    }

    /// Closes the game, and fails if any game was left unsaved.
    pub(crate) fn finish(&mut self) -> Result<()> {
        self.close();
        self.loss.take().map_or(Ok(()), |cause| Err(cause.context("a game was left unsaved")))
    }

    /// The file in the folder of games where a resumed game is saved. A copy of a game is saved in
    /// that game's main file. A file from elsewhere with no stamp gets `None`, and so a new file.
    fn own_file(&self, file: &Path) -> Option<PathBuf> {
        let Some(wanted) = stamp(file) else { return self.store.path_in_folder(file) };
        let mut games = self.store.catalog().value.into_iter();
        let kept = games.find(|game| stamp(&game.file) == Some(wanted));
        Some(kept.map_or(self.store.folder().ok()?.join(format!("{wanted}.txt")), |game| game.file))
    }

    /// Checks that this window may save the game.
    fn check_may_save(&mut self) -> Result<()> {
        let Some((file, known)) = &self.saved else { return self.check_room() };
        if self.lock.is_none() {
            self.lock = self.store.lock_game(file)?;
        }
        ensure!(!self.has_changed_elsewhere(file, known), Taken::MovedOn);
        Ok(())
    }

    /// On a server, fails if the player may keep no more games.
    fn check_room(&self) -> Result<()> {
        if let Some(limit) = self.store.server_limit {
            let games = cache::list(self.store.folder()?).map_or(0, |saves| saves.len());
            ensure!(games < limit, "you have {}, the most this server keeps", count(games, "game"));
        }
        Ok(())
    }

    /// Whether the file holds anything that writing over it would lose. A file that is missing or
    /// damaged does not, and nor does an earlier, unfinished position of the same game.
    fn has_changed_elsewhere(&self, file: &Path, known: &Record) -> bool {
        let text = files::read_or_empty(file, MAX_FILE_BYTES).unwrap_or_default();
        // The text is nearly always just as it was written, and then need not be parsed.
        text != self.text_of(known)
            && text.parse().is_ok_and(|found: Record| {
                let (theirs, ours) = (found.game.shots(), known.game.shots());
                let is_earlier = theirs.len() < ours.len() && ours.starts_with(theirs);
                found.to_string() != known.to_string() && (found.is_finished() || !is_earlier)
            })
    }

    /// Saves the record, unless another window has the game or has changed its file.
    pub(super) fn write(&mut self, mut record: Record) -> Result<()> {
        let folder = self.store.folder()?.to_owned();
        let _lock = self.store.lock_for_writing();
        self.check_may_save()?;
        let file = match &self.saved {
            Some((file, _)) => file.clone(),
            None => folder.join(new_stamp()? + ".txt"),
        };
        // Only one first try at a fleet may be saved, even if two windows have begun one.
        if let Some(first_try) = record.attempt().filter(|it| !it.is_practice && !file.exists()) {
            ensure!(self.store.tries(first_try.source).is_empty(), Taken::Tried);
        }
        // A game gets its time of ending when it is first saved as finished, and then keeps it.
        record.ended = match &self.saved {
            _ if !record.is_finished() => None,
            Some((_, known)) if known.is_finished() => known.ended,
            _ => Timestamp::from_millisecond(Timestamp::now().as_millisecond()).ok(),
        };
        // The list of recent games is written first, so that a crash cannot leave this game off it.
        // If that fails, the game is still worth saving.
        let _ = self.store.note_played(&file);
        let write = if self.saves_in_place(&record) { in_place::save } else { files::replace };
        write(&file, &self.text_of(&record)).with_context(|| shown(&folder))?;
        if self.saved.is_none() {
            self.lock = self.store.lock_game(&file).unwrap_or_default();
        }
        self.saved = Some((file, record));
        Ok(())
    }

    /// Only a server saves in place. On a player's machine, a sync tool could miss a change that
    /// keeps the file's size.
    fn saves_in_place(&self, record: &Record) -> bool {
        self.store.server_limit.is_some() && !record.is_finished()
    }

    fn text_of(&self, record: &Record) -> String {
        let text = record.to_string();
        if self.saves_in_place(record) { in_place::padded(&text) } else { text }
    }
}

/// The reply to a save that was not written, either because of another window or of the disk.
fn refusal(error: anyhow::Error) -> DiskReply {
    let cause = format!("{error:#}");
    if error.is::<Taken>() { DiskReply::Taken(cause) } else { DiskReply::Failed(cause) }
}
