//! A link to one other machine over TCP.
//!
//! The link admits only a guest who knows the join code, encrypts the lines, notices when the other
//! side falls silent, and connects again. It does not know what the lines mean.

mod channel;
mod directions;
mod guest;
mod host;

use std::sync::{Arc, Condvar, Mutex, MutexGuard, mpsc};
use std::thread;
use std::time::Duration;

use super::{Address, Call, Connection, Invitation, Link, LinkEvent, LinkReporter, Seat};
use crate::system::lock;
use crate::system::text_input::BadLine;
use channel::Channel;

#[cfg(feature = "ssh")]
pub(crate) use directions::default_route;

/// A host's first line to a guest who knows the code, unless it has a guest already.
const WELCOME: &str = "welcome";
/// How often each side sends `ping`, so that silence means a dead connection.
const HEARTBEAT: Duration = Duration::from_secs(1);
const GOODBYE_WAIT: Duration = Duration::from_millis(300);

/// Dropping a link says goodbye and closes it.
pub(crate) struct TcpLink {
    link: Arc<SharedLink>,
    _acceptor: Option<host::Acceptor>,
}

impl TcpLink {
    /// Starts listening or calling. Every later event, even a failure to start, goes to `report`.
    pub(crate) fn open(address: Address, call: Call, report: LinkReporter) -> Self {
        let Call { invitation: Invitation { seat, code, .. }, is_resumed, .. } = call;
        let link = Arc::new(SharedLink { state: Mutex::default(), ended: Condvar::new(), report });
        let (shared, mut acceptor) = (Arc::clone(&link), None);
        match (seat, code) {
            (Seat::Host, _) => match host::listen(&address, code, is_resumed, shared) {
                Ok(listening) => acceptor = Some(listening),
                Err(error) => link.report(LinkEvent::Failed(format!("{error:#}"))),
            },
            (Seat::Guest, Some(code)) => {
                thread::spawn(move || guest::keep_calling(&address, code, is_resumed, &shared));
            }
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
    /// Waits a moment for the other side to hang up first, because closing a socket that has unread
    /// lines in it can discard the last lines that were sent.
    fn drop(&mut self) {
        let mut state = self.link.state();
        state.is_closed = true;
        let Some(channel) = state.channel.clone() else { return };
        channel.set_write_timeout(GOODBYE_WAIT);
        channel.write("bye");
        drop(self.link.ended.wait_timeout_while(state, GOODBYE_WAIT, |now| now.channel.is_some()));
        channel.shut_down();
    }
}

/// The link as its threads share it. It has at most one connection at a time.
struct SharedLink {
    /// This lock is held while writing to the channel, so that writers take turns.
    state: Mutex<LinkState>,
    /// Notified whenever a connection ends.
    ended: Condvar,
    report: LinkReporter,
}

#[derive(Default)]
struct LinkState {
    channel: Option<Arc<Channel>>,
    /// How many connections there have been, which is also the number of the latest.
    connections: u64,
    is_closed: bool,
}

impl SharedLink {
    fn report(&self, event: LinkEvent) {
        (self.report)(event);
    }

    /// Makes the channel this link's connection, unless the link has one already or is closed.
    fn attach(&self, channel: &Arc<Channel>) -> Option<Connection> {
        let mut state = self.state();
        if state.is_closed || state.channel.is_some() {
            return None;
        }
        state.channel = Some(Arc::clone(channel));
        state.connections += 1;
        Some(Connection(state.connections))
    }

    /// Reports the lines of an attached channel, and sends it heartbeats, until it ends.
    fn serve(
        &self,
        connection: Connection,
        channel: &Channel,
        mut lines: impl Iterator<Item = Result<String, BadLine>>,
    ) {
        self.report(LinkEvent::Up(connection));
        // Nothing is ever sent through `alive`. Dropping it stops the heartbeats.
        let (alive, stopped) = mpsc::channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || {
                while stopped.recv_timeout(HEARTBEAT) == Err(mpsc::RecvTimeoutError::Timeout) {
                    self.send(connection, "ping");
                }
            });
            let end = loop {
                match lines.next() {
                    None => break LinkEvent::Dropped,
                    Some(Err(bad)) => break LinkEvent::Garbled(bad.to_string()),
                    Some(Ok(line)) if line == "bye" => break LinkEvent::Left,
                    Some(Ok(line)) if line == "ping" => {}
                    Some(Ok(line)) => self.report(LinkEvent::Line(line)),
                }
            };
            channel.shut_down();
            self.report(end);
            drop(alive);
        });
        self.state().channel = None;
        self.ended.notify_all();
    }

    /// Writes the lines, unless their connection has ended.
    fn send(&self, connection: Connection, lines: &str) {
        let state = self.state();
        if let Some(channel) = state.channel.as_ref().filter(|_| state.connections == connection.0)
        {
            channel.write(lines);
        }
    }

    fn state(&self) -> MutexGuard<'_, LinkState> {
        lock(&self.state)
    }
}
