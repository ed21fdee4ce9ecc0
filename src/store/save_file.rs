//! Reading one save, whole and checked.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};

use super::open_regular;
use crate::session::record::Record;
use crate::system::{shown, text_input};

/// The longest possible game takes about 30,000.
pub(super) const MAX_FILE_BYTES: usize = 1 << 20;

/// Reads and checks a whole save that the player named, which may be a pipe. The error names the
/// file and the line.
pub(crate) fn load(file: &Path) -> Result<Record> {
    let record = File::open(file).map_err(Into::into).and_then(read_record);
    record.with_context(|| shown(file))
}

/// Reads and checks a whole save in the folder.
pub(super) fn parse(file: &Path) -> Result<Record> {
    read_record(open_regular(file)?)
}

fn read_record(file: File) -> Result<Record> {
    Ok(text_input::read_text(file, MAX_FILE_BYTES)?.parse()?)
}
