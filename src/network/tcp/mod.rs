//! A link to one other machine over TCP, which stays up as long as it can.
//!
//! This layer admits the right guest, keeps the lines private, notices silence and connects again.
//! What the lines mean is for the session to say.

mod channel;
mod guest;
mod handshake;
mod host;
mod shared_link;

use std::sync::Arc;

#[cfg(feature = "ssh")]
pub(crate) use host::default_route;

use super::{Address, Call, Connection, Invitation, Link, LinkEvent, LinkReporter, Seat};
use shared_link::SharedLink;

/// Dropping a link says goodbye and closes it.
pub(crate) struct TcpLink {
    link: Arc<SharedLink>,
    _acceptor: Option<host::Acceptor>,
}

impl TcpLink {
    /// Starts listening or calling. All that follows, failure too, is told to `report`.
    pub(crate) fn open(address: Address, call: Call, report: LinkReporter) -> Self {
        let Call { invitation: Invitation { seat, code, .. }, redial, .. } = call;
        let link = Arc::new(SharedLink::new(report));
        let mut acceptor = None;
        match (seat, code) {
            (Seat::Host, _) => match host::listen(&address, code, redial, &link) {
                Ok(listening) => acceptor = Some(listening),
                Err(error) => link.report(LinkEvent::Failed(format!("{error:#}"))),
            },
            (Seat::Guest, Some(code)) => guest::call(address, code, redial, Arc::clone(&link)),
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
