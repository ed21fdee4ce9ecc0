//! The result of looking through the saves.

use crate::session::wording;

/// What was found, and what could not be read on the way.
#[derive(Clone, Debug, Default)]
pub(crate) struct Found<T> {
    pub(crate) value: T,
    /// For each file that could not be used, its name and why.
    pub(crate) skipped: Vec<String>,
    /// Why the folder itself could not be read. Finding nothing then says nothing.
    pub(crate) folder_error: Option<String>,
}

impl<T> Found<T> {
    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> Found<U> {
        Found { value: change(self.value), skipped: self.skipped, folder_error: self.folder_error }
    }

    /// One line about what could not be read, if anything.
    pub(crate) fn complaint(&self) -> Option<String> {
        if let Some(error) = &self.folder_error {
            return Some(wording::capital(error));
        }
        let more = match self.skipped.len() {
            0 | 1 => String::new(),
            files => format!(" (and {} more)", files - 1),
        };
        self.skipped.first().map(|first| format!("Skipped {first}{more}"))
    }
}
