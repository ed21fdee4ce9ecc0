//! A progress bar, for a command that takes a while.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicUsize, Ordering};

/// The bar is drawn on standard error, and only if that is a terminal. Dropping the bar erases it.
#[derive(Debug)]
pub(crate) struct ProgressBar {
    done: AtomicUsize,
    total: usize,
    is_drawn: bool,
}

impl ProgressBar {
    const WIDTH: usize = 40;

    pub(crate) fn new(total: usize) -> Self {
        Self { done: AtomicUsize::new(0), total, is_drawn: io::stderr().is_terminal() }
    }

    pub(crate) fn advance(&self) {
        let done = self.done.fetch_add(1, Ordering::Relaxed) + 1;
        let [before, percent] = [done - 1, done].map(|done| 100 * done / self.total.max(1));
        if percent != before {
            let bar = "=".repeat(percent * Self::WIDTH / 100);
            self.draw(&format!("[{bar:0$}] {percent:3}%", Self::WIDTH));
        }
    }

    fn draw(&self, line: &str) {
        if self.is_drawn {
            // The work goes on even if the bar cannot be drawn.
            let _ = write!(io::stderr(), "{line:0$}\r", Self::WIDTH + "[] 100%".len());
        }
    }
}

impl Drop for ProgressBar {
    fn drop(&mut self) {
        self.draw("");
    }
}
