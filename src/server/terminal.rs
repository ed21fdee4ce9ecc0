//! The visitor's end of a connection, as the game's thread reads and writes it.

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use ratatui::layout::Size;
use russh::ChannelWriteHalf;
use russh::server::Msg;
use tokio::{runtime, time};

use super::presence::{Presence, Stop};

/// SSH's number for the stream of standard error.
const STANDARD_ERROR: u32 = 1;

pub(crate) struct RemoteTerminal {
    /// The size of the window at the start, with 0 for a side that the client does not know. There
    /// is no window if the visitor's input and output are only pipes.
    pub(crate) window: Option<Size>,
    /// Those of the visitor's environment variables that the server accepts.
    pub(super) variables: HashMap<&'static str, String>,
    pub(super) input: Receiver<Incoming>,
    pub(crate) output: Output,
}

/// What a client sends while its game runs.
pub(super) enum Incoming {
    Bytes(Vec<u8>),
    Resize(Size),
}

/// The visitor's standard output or standard error. Each write is sent whole and at once. If the
/// client is slow, the write blocks the game's own thread, so no output piles up in the server.
#[derive(Clone)]
pub(crate) struct Output {
    pub(super) channel: Arc<ChannelWriteHalf<Msg>>,
    pub(super) presence: Arc<Presence>,
    pub(super) runtime: runtime::Handle,
    pub(super) stall_time: Duration,
    /// What is sent for each `\n`. A visitor's terminal is in raw mode, where that must be CR LF.
    pub(super) line_end: &'static [u8],
    pub(super) is_standard_error: bool,
}

/// How a visitor's command ended.
#[derive(Clone, Default)]
pub(crate) struct Exit {
    pub(crate) status: u8,
    /// A line for the visitor's standard error.
    pub(crate) complaint: Option<String>,
}

impl RemoteTerminal {
    /// An environment variable of the visitor's. It is empty if the client did not send it.
    pub(crate) fn variable(&self, name: &str) -> String {
        self.variables.get(name).cloned().unwrap_or_default()
    }

    pub(crate) fn standard_error(&self) -> Output {
        Output { is_standard_error: true, ..self.output.clone() }
    }
}

impl Output {
    async fn send(&self, bytes: &[u8]) -> Result<(), russh::Error> {
        let bytes = Vec::from_iter(bytes.split(|&byte| byte == b'\n')).join(self.line_end);
        match self.is_standard_error {
            true => self.channel.extended_data_bytes(STANDARD_ERROR, bytes).await,
            false => self.channel.data_bytes(bytes).await,
        }
    }

    /// Writes any complaint, gives the client the exit status, and closes the channel.
    pub(super) async fn close(&self, Exit { status, complaint }: Exit) -> Result<(), russh::Error> {
        if let Some(complaint) = complaint {
            self.send(format!("{complaint}\n").as_bytes()).await?;
        }
        self.channel.exit_status(status.into()).await?;
        self.channel.eof().await?;
        self.channel.close().await
    }
}

impl Write for Output {
    /// A write that fails, or that the client leaves unread for too long, stops the game.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !matches!(self.presence.stopped.get(), Some(Stop::Stalled | Stop::Disconnected)) {
            let send_in_time = async { time::timeout(self.stall_time, self.send(bytes)).await };
            match self.runtime.block_on(send_in_time) {
                Ok(Ok(())) => return Ok(bytes.len()),
                Ok(Err(_)) => self.presence.stop(Stop::Disconnected),
                Err(_) => self.presence.stop(Stop::Stalled),
            };
        }
        Err(io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
