//! A program's three pipes. Each has a thread, so that none of them can block the referee.

use std::io::{self, BufReader, Read, Write};
use std::process::Child;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::thread;
use std::time::Duration;

use super::Forfeit;
use crate::game::text;
use crate::io::text_input::{self, BadLine};
use crate::play::bot_protocol::MAX_LINE_BYTES;

/// What a program may write to standard error in one game.
pub(super) const MAX_STDERR_BYTES: usize = 1 << 20;
/// Orders that may wait to be read: more than a whole game on the largest board.
const MAX_BACKLOG: usize = 4096;
const LAST_WORDS_CHARS: usize = 100;

/// What came of waiting for a line.
#[derive(Debug)]
pub(super) enum Heard {
    Line(Result<String, BadLine>),
    Flood,
    End,
    Nothing,
}

/// Dropping this closes the program's input. The threads end as the pipes close.
#[derive(Debug)]
pub(super) struct Pipes {
    input: SyncSender<String>,
    output: Receiver<Heard>,
    stderr_bytes: Arc<AtomicUsize>,
    last_words: Receiver<String>,
}

impl Pipes {
    /// Takes over the pipes of a child that was given all three.
    pub(super) fn attach(child: &mut Child) -> io::Result<Self> {
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(io::ErrorKind::NotConnected.into());
        };
        let (input, backlog) = mpsc::sync_channel(MAX_BACKLOG);
        // With room for one line, a program that floods its output only blocks itself.
        let (heard, output) = mpsc::sync_channel(1);
        let (farewell, last_words) = mpsc::channel();
        let stderr_bytes = Arc::default();
        let (alarm, count) = (heard.clone(), Arc::clone(&stderr_bytes));
        thread::Builder::new().spawn(move || feed(stdin, backlog))?;
        thread::Builder::new().spawn(move || relay(stdout, &heard))?;
        thread::Builder::new().spawn(move || farewell.send(drain(stderr, &count, &alarm)))?;
        Ok(Self { input, output, stderr_bytes, last_words })
    }

    pub(super) fn say(&self, line: &str) -> Result<(), Forfeit> {
        match self.input.try_send(format!("{line}\n")) {
            Err(TrySendError::Full(_)) => Err(Forfeit::Deaf),
            // A closed pipe is better explained by what happens to the next request.
            Ok(()) | Err(TrySendError::Disconnected(_)) => Ok(()),
        }
    }

    pub(super) fn listen(&self, limit: Duration) -> Heard {
        match self.output.recv_timeout(limit) {
            Ok(heard) => heard,
            Err(RecvTimeoutError::Timeout) => Heard::Nothing,
            Err(RecvTimeoutError::Disconnected) => Heard::End,
        }
    }

    pub(super) fn renew_stderr_allowance(&self) {
        self.stderr_bytes.store(0, Ordering::Relaxed);
    }

    /// The last line on standard error, if that pipe closes within the limit.
    pub(super) fn last_words(&self, limit: Duration) -> String {
        self.last_words.recv_timeout(limit).unwrap_or_default()
    }
}

fn feed(mut stdin: impl Write, backlog: Receiver<String>) -> io::Result<()> {
    backlog.into_iter().try_for_each(|line| stdin.write_all(line.as_bytes()))
}

fn relay(stdout: impl Read, heard: &SyncSender<Heard>) -> Result<(), mpsc::SendError<Heard>> {
    let mut stdout = BufReader::new(stdout);
    while let Ok(Some(line)) = text_input::read_line(&mut stdout, MAX_LINE_BYTES) {
        heard.send(Heard::Line(line))?;
    }
    heard.send(Heard::End)
}

/// Reads standard error to its end or its allowance, and returns the last line with text in it.
fn drain(mut stderr: impl Read, count: &AtomicUsize, alarm: &SyncSender<Heard>) -> String {
    let mut chunk = [0; 4096];
    let mut tail = Vec::new();
    while let Ok(length @ 1..) = stderr.read(&mut chunk) {
        if count.fetch_add(length, Ordering::Relaxed) + length > MAX_STDERR_BYTES {
            // Nobody listens if the program has already forfeited for something else.
            let _ = alarm.send(Heard::Flood);
            break;
        }
        tail.drain(..tail.len().saturating_sub(MAX_LINE_BYTES));
        tail.extend_from_slice(&chunk[..length]);
    }
    let tail = String::from_utf8_lossy(&tail);
    let mut lines = tail.lines().map(|line| text::clean_to(line, LAST_WORDS_CHARS));
    lines.rfind(|line| !line.is_empty()).unwrap_or_default()
}
