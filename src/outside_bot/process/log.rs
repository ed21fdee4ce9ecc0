//! A file that gathers the standard error of many programs.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::game::text;

/// A handle on the log. Each line written through it starts with its label.
#[derive(Clone, Debug)]
pub(crate) struct BotLog {
    label: String,
    /// The file, until a write fails, and from then on the error.
    file: Arc<Mutex<io::Result<File>>>,
}

impl BotLog {
    pub(crate) fn create(path: &Path) -> io::Result<Self> {
        let file = File::create(path)?;
        Ok(Self { label: String::new(), file: Arc::new(Mutex::new(Ok(file))) })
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
