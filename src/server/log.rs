//! Standard output, on a thread of its own. If nobody reads it, lines are lost and the games go on.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::mpsc::{self, SyncSender};
use std::thread;

use jiff::Timestamp;
use tokio::sync::oneshot;

use crate::game::text;

const MOST_WAITING_LINES: usize = 2000;

pub(super) struct Log(SyncSender<Entry>);

enum Entry {
    Line(String),
    /// Dropping the sender tells `flush` that every earlier line is written.
    Marker(oneshot::Sender<()>),
}

impl Log {
    pub(super) fn start() -> Self {
        let (sender, entries) = mpsc::sync_channel(MOST_WAITING_LINES);
        thread::spawn(move || {
            for entry in entries {
                match entry {
                    Entry::Line(line) => drop(writeln!(io::stdout(), "{line}")),
                    Entry::Marker(marker) => drop(marker),
                }
            }
        });
        Self(sender)
    }

    pub(super) fn write(&self, line: String) {
        let _ = self.0.try_send(Entry::Line(line));
    }

    /// One line about something that has just happened, after the time.
    pub(super) fn note(&self, news: impl Display) {
        self.write(format!("{:.0} {}", Timestamp::now(), text::clean(&news.to_string())));
    }

    pub(super) async fn flush(&self) {
        let (marker, reached) = oneshot::channel();
        let _ = self.0.try_send(Entry::Marker(marker));
        let _ = reached.await;
    }
}
