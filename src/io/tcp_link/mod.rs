//! A link to one other machine over TCP, which stays up as long as it can.
//!
//! This layer admits the right guest, notices silence and connects again. What the lines mean is
//! for [`crate::play::session`] to say.

mod guest;
mod host;
mod wire;

use std::sync::Arc;

use crate::play::link_protocol::{Connection, Invitation, LinkEvent, Patience, Seat};
use wire::Wire;

/// The first words from each end. A version that speaks differently changes the number.
const GREETING: &str = "battleship link";
const VERSION: &str = "1";

/// Dropping a link says goodbye and closes it.
pub(crate) struct Link {
    wire: Arc<Wire>,
    _listener: Option<host::Listener>,
}

impl Link {
    /// Starts listening or calling. All that follows, failure too, is told to `report`.
    pub(crate) fn open(
        invitation: Invitation,
        patience: Patience,
        report: impl Fn(LinkEvent) + Send + Sync + 'static,
    ) -> Self {
        let wire = Arc::new(Wire::new(Box::new(report)));
        let listener = match invitation.seat {
            Seat::Host => host::listen(&invitation, &wire)
                .map_err(|error| wire.report(LinkEvent::Failed(format!("{error:#}"))))
                .ok(),
            Seat::Guest => {
                guest::call(invitation, patience, Arc::clone(&wire));
                None
            }
        };
        Self { wire, _listener: listener }
    }

    /// Lines for a connection that has since dropped are discarded.
    pub(crate) fn send(&self, connection: Connection, lines: &[String]) {
        if !lines.is_empty() {
            self.wire.send(connection, &lines.join("\n"));
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.wire.close();
    }
}
