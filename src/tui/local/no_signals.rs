//! Windows has no signals: in raw mode Ctrl-C is a key, and a closed console needs no restoring.

use std::io;
use std::sync::mpsc::Sender;

use crate::tui::runtime::Input;

pub(super) struct Signals;

impl Signals {
    pub(super) fn watch(_: Sender<Input>) -> io::Result<Self> {
        Ok(Self)
    }

    pub(super) fn suspend(&self, _: fn(), _: fn() -> io::Result<()>) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
