//! One admitted connection at a time: its lines, its heartbeat and its end.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use super::channel::{ChannelReader, ChannelWriter};
use crate::network::{Connection, LinkEvent, LinkReporter};

/// A host's first word to a guest who knows the code.
pub(super) const WELCOME: &str = "welcome";
pub(super) const BUSY: &str = "busy";

const HEARTBEAT: Duration = Duration::from_secs(1);
const GOODBYE_WAIT: Duration = Duration::from_millis(300);

pub(super) struct SharedLink {
    state: Mutex<LinkState>,
    changed: Condvar,
    report: LinkReporter,
}

#[derive(Default)]
struct LinkState {
    outgoing: Option<ChannelWriter>,
    connections: u64,
    closed: bool,
}

impl SharedLink {
    pub(super) fn new(report: LinkReporter) -> Self {
        Self { state: Mutex::default(), changed: Condvar::new(), report }
    }

    pub(super) fn report(&self, event: LinkEvent) {
        (self.report)(event);
    }

    pub(super) fn is_closed(&self) -> bool {
        self.state().closed
    }

    pub(super) fn has_ever_connected(&self) -> bool {
        self.state().connections > 0
    }

    /// Makes this the link's connection. If the link has one, or is closed, it is handed back.
    pub(super) fn claim(&self, outgoing: ChannelWriter) -> Result<Connection, ChannelWriter> {
        let mut state = self.state();
        if state.closed || state.outgoing.is_some() {
            return Err(outgoing);
        }
        state.outgoing = Some(outgoing);
        state.connections += 1;
        Ok(Connection(state.connections))
    }

    /// Reports a claimed connection's lines until it ends.
    pub(super) fn serve(&self, mut incoming: ChannelReader, connection: Connection) {
        self.report(LinkEvent::Up(connection));
        let (alive, ended) = mpsc::channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || {
                while ended.recv_timeout(HEARTBEAT) == Err(mpsc::RecvTimeoutError::Timeout) {
                    self.send(connection, "ping");
                }
            });
            let end = loop {
                match incoming.read() {
                    None => break LinkEvent::Dropped,
                    Some(Err(bad)) => break LinkEvent::Garbled(bad.to_string()),
                    Some(Ok(line)) if line == "bye" => break LinkEvent::Left,
                    Some(Ok(line)) if line == "ping" => {}
                    Some(Ok(line)) => self.report(LinkEvent::Line(line)),
                }
            };
            incoming.shut();
            self.report(end);
            drop(alive);
        });
        self.state().outgoing = None;
        self.changed.notify_all();
    }

    pub(super) fn send(&self, connection: Connection, lines: &str) {
        let mut state = self.state();
        if state.connections == connection.0
            && let Some(outgoing) = &mut state.outgoing
        {
            outgoing.write(lines);
        }
    }

    /// Waits a moment for the other side to hang up first, because closing a socket with unread
    /// lines in it can discard the last ones sent.
    pub(super) fn close(&self) {
        let mut state = self.state();
        state.closed = true;
        if let Some(outgoing) = &mut state.outgoing {
            outgoing.set_patience(GOODBYE_WAIT);
            outgoing.write("bye");
        }
        let waited =
            self.changed.wait_timeout_while(state, GOODBYE_WAIT, |now| now.outgoing.is_some());
        if let Some(outgoing) = &waited.unwrap_or_else(PoisonError::into_inner).0.outgoing {
            outgoing.shut();
        }
    }

    fn state(&self) -> MutexGuard<'_, LinkState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
