//! A program's input and output. Each has a thread, so that neither can block the referee.

use std::io::{self, BufReader, Read, Write};
use std::process::Child;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SendError, SyncSender, TrySendError};
use std::thread;
use std::time::Duration;

use super::stderr::StderrReader;
use super::{BotLog, Forfeit};
use crate::outside_bot::MAX_LINE_BYTES;
use crate::system::text_input::{self, BadLine};

/// Orders that may wait to be read: more than a whole game on the largest board.
const MAX_BACKLOG: usize = 4096;

/// What came of waiting for a line.
#[derive(Debug)]
pub(super) enum Received {
    Line(Result<String, BadLine>),
    TooMuchStderr,
    EndOfOutput,
    Timeout,
}

/// Dropping this closes the program's input. The threads end as the pipes close.
#[derive(Debug)]
pub(super) struct Pipes {
    input: SyncSender<String>,
    output: Receiver<Received>,
}

impl Pipes {
    /// Takes over the pipes of a child that was given all three.
    pub(super) fn attach(
        child: &mut Child,
        log: Option<BotLog>,
    ) -> io::Result<(Self, StderrReader)> {
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(io::ErrorKind::NotConnected.into());
        };
        let (input, backlog) = mpsc::sync_channel(MAX_BACKLOG);
        // With room for one line, a program that floods its output only blocks itself.
        let (to_referee, output) = mpsc::sync_channel(1);
        let alarm = to_referee.clone();
        // Nobody listens if the program has already forfeited for something else.
        let on_too_much = move || drop(alarm.send(Received::TooMuchStderr));
        let stderr = StderrReader::spawn(stderr, log, on_too_much)?;
        thread::Builder::new().spawn(move || write_lines(stdin, backlog))?;
        thread::Builder::new().spawn(move || read_lines(stdout, &to_referee))?;
        Ok((Self { input, output }, stderr))
    }

    pub(super) fn send(&self, line: &str) -> Result<(), Forfeit> {
        match self.input.try_send(format!("{line}\n")) {
            Err(TrySendError::Full(_)) => Err(Forfeit::NotReading),
            // A closed pipe is better explained by what happens to the next request.
            Ok(()) | Err(TrySendError::Disconnected(_)) => Ok(()),
        }
    }

    pub(super) fn receive(&self, limit: Duration) -> Received {
        match self.output.recv_timeout(limit) {
            Ok(received) => received,
            Err(RecvTimeoutError::Timeout) => Received::Timeout,
            Err(RecvTimeoutError::Disconnected) => Received::EndOfOutput,
        }
    }
}

fn write_lines(mut stdin: impl Write, backlog: Receiver<String>) -> io::Result<()> {
    backlog.into_iter().try_for_each(|line| stdin.write_all(line.as_bytes()))
}

fn read_lines(
    stdout: impl Read,
    to_referee: &SyncSender<Received>,
) -> Result<(), SendError<Received>> {
    let mut stdout = BufReader::new(stdout);
    while let Ok(Some(line)) = text_input::read_line(&mut stdout, MAX_LINE_BYTES) {
        to_referee.send(Received::Line(line))?;
    }
    to_referee.send(Received::EndOfOutput)
}
