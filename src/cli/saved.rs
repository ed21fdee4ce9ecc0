//! Finding the saved game that a command is about: the one named, or else the newest.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};

use crate::services::Machine;
use crate::session::record::{Record, Saved};
use crate::store::{self, Found, Store};

/// Files that had to be skipped on the way are put in `notice`.
pub(super) fn unfinished(
    file: Option<PathBuf>,
    store: &Store,
    machine: &dyn Machine,
    notice: &mut Option<String>,
) -> Result<(PathBuf, Record)> {
    let Some(file) = file else {
        return newest(store.game_to_resume(), "unfinished", machine, notice)
            .map(|saved| (saved.file, saved.record));
    };
    let record = store::load(&file)?;
    // The other machine may still be waiting for our reveal.
    ensure!(
        !record.is_finished() || record.remote().is_some_and(|it| it.invitation.code.is_some()),
        "{} is finished; watch it with battleship replay",
        file.display()
    );
    Ok((file, record))
}

pub(super) fn finished(
    file: Option<PathBuf>,
    store: &Store,
    machine: &dyn Machine,
    notice: &mut Option<String>,
) -> Result<Record> {
    let Some(file) = file else {
        return newest(store.latest_finished(), "finished", machine, notice)
            .map(|saved| saved.record);
    };
    let record = store::load(&file)?;
    ensure!(
        record.is_finished() || record.is_unsettled(),
        "{} is not finished; carry it on with battleship resume",
        file.display()
    );
    Ok(record)
}

fn newest(
    found: Found<Option<Saved>>,
    kind: &str,
    machine: &dyn Machine,
    notice: &mut Option<String>,
) -> Result<Saved> {
    if let Some(error) = found.folder_error {
        bail!(error);
    }
    let complaint = found.complaint();
    let reason =
        complaint.clone().unwrap_or(format!("Start one with {}", machine.command_line("play")));
    *notice = complaint.or(notice.take());
    found.value.ok_or_else(|| anyhow!("there is no {kind} game. {reason}"))
}
