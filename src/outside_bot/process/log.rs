//! The file that `--bot-log` writes: the standard error of many programs, with every order that
//! they were sent and every answer that they gave.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};

use crate::game::text;
use crate::system::lock;

/// A handle on the log. Each line that is written through a handle starts with that handle's label.
#[derive(Clone, Debug)]
pub(crate) struct BotLog {
    label: String,
    /// The file until a write fails, and from then on the error of that write.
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
        lock(&self.file).as_ref().err().map(io::Error::to_string)
    }

    /// Adds a line, without its control characters. Tabs are kept, since they indent a stack trace.
    pub(super) fn write(&self, line: &str) {
        let line = line.replace(|c| c != '\t' && text::is_invisible(c), "");
        let mut state = lock(&self.file);
        if let Ok(file) = &mut *state
            && let Err(error) = file.write_all(format!("[{}] {line}\n", self.label).as_bytes())
        {
            *state = Err(error);
        }
    }
}
