//! A program's standard error: limited, logged if asked, and remembered to explain a crash.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::group::EXIT_WAIT;
use crate::game::text;

/// What a program may write to standard error in one game.
pub(super) const MAX_STDERR_BYTES: usize = 1 << 20;
/// A longer line is taken as several.
const MAX_LINE_BYTES: u64 = 64 * 1024;
const QUOTED_CHARS: usize = 100;

/// The thread that reads standard error. Dropping this waits a moment for it to finish the log.
#[derive(Debug)]
pub(super) struct StderrReader {
    bytes_this_game: Arc<AtomicUsize>,
    last_line: Receiver<String>,
}

impl StderrReader {
    pub(super) fn spawn(
        stderr: impl Read + Send + 'static,
        log: Option<BotLog>,
        on_too_much: impl FnOnce() + Send + 'static,
    ) -> io::Result<Self> {
        let bytes_this_game = Arc::default();
        let bytes = Arc::clone(&bytes_this_game);
        let (finished, last_line) = mpsc::channel();
        thread::Builder::new()
            .spawn(move || finished.send(read_all(stderr, &bytes, log.as_ref(), on_too_much)))?;
        Ok(Self { bytes_this_game, last_line })
    }

    pub(super) fn begin_game(&self) {
        self.bytes_this_game.store(0, Ordering::Relaxed);
    }

    /// The last line with text in it, from a program that has ended.
    pub(super) fn last_line(&self) -> String {
        self.last_line.recv_timeout(EXIT_WAIT).unwrap_or_default()
    }
}

impl Drop for StderrReader {
    fn drop(&mut self) {
        self.last_line();
    }
}

/// Reads to the end or to the limit, and returns the last line with text in it.
fn read_all(
    stderr: impl Read,
    bytes_this_game: &AtomicUsize,
    log: Option<&BotLog>,
    on_too_much: impl FnOnce(),
) -> String {
    let mut stderr = BufReader::new(stderr);
    let mut last_line = String::new();
    let mut bytes = Vec::new();
    while let Ok(length @ 1..) = stderr.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)
    {
        if bytes_this_game.fetch_add(length, Ordering::Relaxed) + length > MAX_STDERR_BYTES {
            on_too_much();
            break;
        }
        let line = String::from_utf8_lossy(&bytes);
        if let Some(log) = log {
            log.write(&line);
        }
        if line.contains(|c: char| !c.is_whitespace() && !text::is_invisible(c)) {
            last_line = line.into_owned();
        }
        bytes.clear();
    }
    text::clean_to(&last_line, QUOTED_CHARS)
}

/// A handle on a file that gathers the standard error of many programs, and their talk with the
/// referee. Each line written through the handle starts with its label.
#[derive(Clone, Debug)]
pub(crate) struct BotLog {
    label: String,
    /// The file, until a write fails, and from then on the error.
    file: Arc<Mutex<io::Result<File>>>,
}

impl BotLog {
    pub(crate) fn create(path: &Path) -> io::Result<Self> {
        Ok(Self { label: String::new(), file: Arc::new(Mutex::new(Ok(File::create(path)?))) })
    }

    /// Another handle on the same file.
    pub(crate) fn labelled(&self, label: String) -> Self {
        Self { label, file: Arc::clone(&self.file) }
    }

    /// Why the log is incomplete, if it is.
    pub(crate) fn failure(&self) -> Option<String> {
        self.lock().as_ref().err().map(io::Error::to_string)
    }

    /// Indentation is kept, since a stack trace needs it.
    pub(super) fn write(&self, line: &str) {
        let line = line.replace(|c| c != '\t' && text::is_invisible(c), "");
        let entry = format!("[{}] {line}\n", self.label);
        let mut state = self.lock();
        if let Ok(file) = &mut *state
            && let Err(error) = file.write_all(entry.as_bytes())
        {
            *state = Err(error);
        }
    }

    fn lock(&self) -> MutexGuard<'_, io::Result<File>> {
        self.file.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
