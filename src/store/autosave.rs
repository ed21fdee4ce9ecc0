//! Saving each move, and keeping track of what could not be saved.

use std::path::PathBuf;

use super::{Slot, Store};
use crate::session::Reply;
use crate::session::record::Record;

pub(crate) struct Autosave {
    slot: Slot,
    /// The current game, while its last save has failed.
    unsaved: Option<Record>,
    /// Whether the last save of any game failed.
    is_failing: bool,
    /// Why the last moves of an earlier game were lost.
    loss: Option<String>,
}

impl Autosave {
    pub(crate) fn new(store: Store) -> Self {
        Self { slot: Slot::new(store), unsaved: None, is_failing: false, loss: None }
    }

    pub(crate) fn begin(&mut self, file: Option<PathBuf>, record: Record) {
        self.try_once_more();
        self.slot.begin(file, record);
    }

    /// There is a reply only when saving stops or starts working, and once for each game that fails.
    pub(crate) fn save(&mut self, record: Record) -> Option<Reply> {
        let (was_failing, has_warned) = (self.is_failing, self.unsaved.is_some());
        let outcome = self.slot.save(record.clone());
        self.is_failing = outcome.is_err();
        self.unsaved = self.is_failing.then_some(record);
        match outcome {
            Ok(()) => was_failing.then_some(Reply::Saved),
            Err(error) => (!has_warned).then(|| Reply::SaveFailed(format!("{error:#}"))),
        }
    }

    /// What to tell the player on the way out, if anything was lost.
    pub(crate) fn finish(&mut self) -> Option<String> {
        self.try_once_more();
        self.loss.take().map(|cause| format!("a game was left unsaved: {cause}"))
    }

    fn try_once_more(&mut self) {
        if let Some(Err(error)) = self.unsaved.take().map(|record| self.slot.save(record)) {
            self.loss = Some(format!("{error:#}"));
        }
    }
}
