//! What there is to start.

use std::path::PathBuf;

use crate::layout::Mode;

use super::record::{Record, Saved};

/// A game to play, new or resumed.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) record: Record,
    /// Where it was saved before.
    pub(crate) file: Option<PathBuf>,
    /// Skips placement.
    pub(crate) layout: Option<Mode>,
    /// Moves a resumed network game to another port.
    pub(crate) port: Option<u16>,
    /// Whether a server shows the host's invitation to all its visitors.
    pub(crate) is_open: bool,
}

impl From<Record> for Plan {
    fn from(record: Record) -> Self {
        Self { record, file: None, layout: None, port: None, is_open: false }
    }
}

impl From<Saved> for Plan {
    fn from(Saved { file, record, .. }: Saved) -> Self {
        Self { file: Some(file), ..record.into() }
    }
}
