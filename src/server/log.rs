//! The server's log, on standard output. If nobody reads it, lines are lost and the games go on.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::mpsc::{self, SyncSender};

use jiff::Timestamp;
use tokio::task;

use crate::game::text;

const MOST_WAITING_LINES: usize = 2000;

pub(super) struct Log(SyncSender<String>);

impl Log {
    /// The lines are printed by a blocking task, which ends once the log has been dropped. tokio
    /// waits for such tasks as it shuts down, so the last lines are not lost.
    pub(super) fn start() -> Self {
        let (sender, lines) = mpsc::sync_channel(MOST_WAITING_LINES);
        let print = |line| drop(writeln!(io::stdout(), "{line}"));
        task::spawn_blocking(move || lines.iter().for_each(print));
        Self(sender)
    }

    pub(super) fn write(&self, line: String) {
        let _ = self.0.try_send(line);
    }

    /// Logs the time and one line about something that has just happened.
    pub(super) fn note(&self, news: impl Display) {
        self.write(format!("{:.0} {}", Timestamp::now(), text::clean(&news.to_string())));
    }
}
