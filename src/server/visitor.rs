//! Someone at the far end of a connection. The server makes one, and the other front ends play with
//! it, so that neither needs to know the other.

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use crate::machine::Machine;
use crate::store::Home;

pub(crate) struct Visitor {
    /// What they typed after the server's address.
    pub(crate) command: String,
    pub(crate) home: Home,
    pub(crate) machine: Arc<dyn Machine>,
    /// What to tell them at the start.
    pub(crate) notice: Option<String>,
    pub(crate) terminal: FarTerminal,
}

pub(crate) struct FarTerminal {
    /// There is none if their input and output are only pipes.
    pub(crate) window: Option<Window>,
    /// The few of their environment variables that describe a terminal.
    pub(crate) variables: HashMap<&'static str, String>,
    pub(crate) input: Receiver<Incoming>,
    pub(crate) output: Output,
}

/// A side that the client does not know is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub(crate) columns: u16,
    pub(crate) rows: u16,
}

#[derive(Debug)]
pub(crate) enum Incoming {
    Bytes(Vec<u8>),
    Resize(Window),
}

/// Each write is sent whole and at once.
#[derive(Clone)]
pub(crate) struct Output(Arc<Transmit>);

type Transmit = dyn Fn(&[u8]) -> io::Result<()> + Send + Sync;

/// How a visitor's command ended.
#[derive(Debug, Default)]
pub(crate) struct Exit {
    pub(crate) status: u8,
    /// A line for their standard error.
    pub(crate) complaint: Option<String>,
}

impl FarTerminal {
    /// It is empty if it was not sent.
    pub(crate) fn variable(&self, name: &str) -> String {
        self.variables.get(name).cloned().unwrap_or_default()
    }

    /// The output, for lines of text. A terminal is in raw mode, where a line must end in CR LF.
    pub(crate) fn lines(&self) -> Output {
        let Output(transmit) = self.output.clone();
        let line_end: &[u8] = if self.window.is_some() { b"\r\n" } else { b"\n" };
        Output::new(move |text| {
            transmit(&text.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(line_end))
        })
    }
}

impl Output {
    pub(crate) fn new(transmit: impl Fn(&[u8]) -> io::Result<()> + Send + Sync + 'static) -> Self {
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
