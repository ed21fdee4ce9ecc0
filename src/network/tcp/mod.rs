//! A link to one other machine over TCP, which stays up as long as it can.
//!
//! It admits the right guest, keeps the lines private, notices silence and connects again. What the
//! lines mean is for the session to say.

mod channel;
mod guest;
mod host;

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use super::{Address, Call, Connection, Invitation, Link, LinkEvent, LinkReporter, Seat};
use channel::{ChannelReader, ChannelWriter};

#[cfg(feature = "ssh")]
pub(crate) use host::default_route;

/// Dropping a link says goodbye and closes it.
pub(crate) struct TcpLink {
    link: Arc<SharedLink>,
    _acceptor: Option<host::Acceptor>,
}

impl TcpLink {
    /// Starts listening or calling. All that follows, failure too, is told to `report`.
    pub(crate) fn open(address: Address, call: Call, report: LinkReporter) -> Self {
        let Call { invitation: Invitation { seat, code, .. }, is_resumed, .. } = call;
        let link =
            Arc::new(SharedLink { state: Mutex::default(), changed: Condvar::new(), report });
        let mut acceptor = None;
        match (seat, code) {
            (Seat::Host, _) => match host::listen(&address, code, is_resumed, &link) {
                Ok(listening) => acceptor = Some(listening),
                Err(error) => link.report(LinkEvent::Failed(format!("{error:#}"))),
            },
            (Seat::Guest, Some(code)) => guest::call(address, code, is_resumed, Arc::clone(&link)),
            (Seat::Guest, None) => link.report(LinkEvent::Failed("there is no join code".into())),
        }
        Self { link, _acceptor: acceptor }
    }
}

impl Link for TcpLink {
    fn send(&self, connection: Connection, lines: &[String]) {
        if !lines.is_empty() {
            self.link.send(connection, &lines.join("\n"));
        }
    }
}

impl Drop for TcpLink {
    fn drop(&mut self) {
        self.link.close();
    }
}

/// A host's first word to a guest who knows the code.
const WELCOME: &str = "welcome";
const BUSY: &str = "busy";

const HEARTBEAT: Duration = Duration::from_secs(1);
const GOODBYE_WAIT: Duration = Duration::from_millis(300);

/// One admitted connection at a time, shared by the threads that read it and write to it.
struct SharedLink {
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
    fn report(&self, event: LinkEvent) {
        (self.report)(event);
    }

    fn is_closed(&self) -> bool {
        self.state().closed
    }

    fn has_ever_connected(&self) -> bool {
        self.state().connections > 0
    }

    /// Makes this the link's connection. If the link has one, or is closed, it is handed back.
    fn claim(&self, outgoing: ChannelWriter) -> Result<Connection, ChannelWriter> {
        let mut state = self.state();
        if state.closed || state.outgoing.is_some() {
            return Err(outgoing);
        }
        state.outgoing = Some(outgoing);
        state.connections += 1;
        Ok(Connection(state.connections))
    }

    /// Reports a claimed connection's lines until it ends.
    fn serve(&self, mut incoming: ChannelReader, connection: Connection) {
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

    fn send(&self, connection: Connection, lines: &str) {
        let mut state = self.state();
        if state.connections == connection.0
            && let Some(outgoing) = &mut state.outgoing
        {
            outgoing.write(lines);
        }
    }

    /// Waits a moment for the other side to hang up first, because closing a socket with unread
    /// lines in it can discard the last ones sent.
    fn close(&self) {
        let mut state = self.state();
        state.closed = true;
        if let Some(outgoing) = &mut state.outgoing {
            outgoing.set_timeout(GOODBYE_WAIT);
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
