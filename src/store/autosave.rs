//! Saving each move, and keeping track of what could not be saved.

use std::path::PathBuf;

use anyhow::Result;

use super::{Slot, Store};
use crate::session::DiskReply;
use crate::session::record::Record;

pub(crate) struct Autosave {
    slot: Slot,
    /// The current game, while its last save has failed.
    unsaved: Option<Record>,
    /// Why the last moves of an earlier game were lost.
    loss: Option<anyhow::Error>,
}

impl Autosave {
    pub(crate) fn new(store: Store) -> Self {
        Self { slot: Slot::new(store), unsaved: None, loss: None }
    }

    pub(crate) fn begin(&mut self, file: Option<PathBuf>, record: Record) {
        self.try_once_more();
        self.slot.begin(file, record);
    }

    pub(crate) fn save(&mut self, record: Box<Record>) -> DiskReply {
        let outcome = self.slot.save((*record).clone());
        self.unsaved = outcome.is_err().then(|| (*record).clone());
        match outcome {
            Ok(None) => DiskReply::Saved(record),
            Ok(Some(clash)) => DiskReply::SavedApart(record, clash),
            Err(error) => DiskReply::Failed(format!("{error:#}")),
        }
    }

    /// Fails if anything was lost.
    pub(crate) fn finish(&mut self) -> Result<()> {
        self.try_once_more();
        self.loss.take().map_or(Ok(()), |cause| Err(cause.context("a game was left unsaved")))
    }

    fn try_once_more(&mut self) {
        if let Some(Err(error)) = self.unsaved.take().map(|record| self.slot.save(record)) {
            self.loss = Some(error);
        }
    }
}
