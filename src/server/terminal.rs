//! The far end of a connection, as the game's thread reads and writes it.

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use super::limits::{MOST_COLUMNS, MOST_ROWS};

pub(crate) struct RemoteTerminal {
    /// There is none if the visitor's input and output are only pipes.
    pub(super) window: Option<Window>,
    /// The few of their environment variables that are taken.
    pub(super) variables: HashMap<&'static str, String>,
    pub(super) input: Receiver<Incoming>,
    pub(super) output: Output,
    pub(super) errors: Output,
}

/// A side that the client does not know is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Window {
    pub(super) columns: u16,
    pub(super) rows: u16,
}

#[derive(Debug)]
pub(super) enum Incoming {
    Bytes(Vec<u8>),
    Resize(Window),
}

/// Each write is sent whole and at once.
#[derive(Clone)]
pub(crate) struct Output(Arc<Transmit>);

type Transmit = dyn Fn(&[u8]) -> io::Result<()> + Send + Sync;

impl RemoteTerminal {
    pub(crate) fn has_window(&self) -> bool {
        self.window.is_some()
    }

    /// It is empty if it was not sent.
    pub(crate) fn variable(&self, name: &str) -> String {
        self.variables.get(name).cloned().unwrap_or_default()
    }

    /// Standard output, for lines of text.
    pub(crate) fn lines(&self) -> Output {
        self.for_lines(self.output.clone())
    }

    /// The same for standard error.
    pub(crate) fn error_lines(&self) -> Output {
        self.for_lines(self.errors.clone())
    }

    /// A terminal is in raw mode, where a line must end in CR LF.
    pub(super) fn line_end(&self) -> &'static str {
        if self.has_window() { "\r\n" } else { "\n" }
    }

    fn for_lines(&self, Output(transmit): Output) -> Output {
        let line_end = self.line_end().as_bytes();
        Output::new(move |text| {
            transmit(&text.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(line_end))
        })
    }
}

impl Window {
    /// As much of the client's window as is drawn in.
    pub(super) fn within_limits(columns: u32, rows: u32) -> Self {
        let at_most = |side: u32, most: u16| side.min(most.into()) as u16;
        Self { columns: at_most(columns, MOST_COLUMNS), rows: at_most(rows, MOST_ROWS) }
    }
}

impl Output {
    pub(super) fn new(transmit: impl Fn(&[u8]) -> io::Result<()> + Send + Sync + 'static) -> Self {
        Self(Arc::new(transmit))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
