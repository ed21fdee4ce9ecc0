//! A link to one other machine over TCP, which stays up as long as it can.
//!
//! This layer admits the right guest, notices silence and connects again. What the lines mean is
//! for [`crate::session`] to say.

mod guest;
mod host;
mod shared_link;

use std::sync::Arc;

#[cfg(feature = "ssh")]
pub(crate) use host::default_route;

use super::protocol::{Address, Call, Connection, Invitation, Link, LinkEvent, LinkReporter, Seat};
use shared_link::SharedLink;

/// The first words from each end, which a version follows.
const GREETING: &str = "battleship link";

/// Dropping a link says goodbye and closes it.
pub(crate) struct TcpLink {
    link: Arc<SharedLink>,
    _acceptor: Option<host::Acceptor>,
}

impl TcpLink {
    /// Starts listening or calling. All that follows, failure too, is told to `report`.
    pub(crate) fn open(address: Address, call: Call, report: LinkReporter) -> Self {
        let Call { invitation: Invitation { seat, code, .. }, version, redial, .. } = call;
        let link = Arc::new(SharedLink::new(report));
        let acceptor = match seat {
            Seat::Host => host::listen(&address, code, version, redial, &link)
                .map_err(|error| link.report(LinkEvent::Failed(format!("{error:#}"))))
                .ok(),
            Seat::Guest => {
                guest::call(address, code, version, redial, Arc::clone(&link));
                None
            }
        };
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
