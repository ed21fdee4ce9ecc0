//! The link to the other player, of whichever kind this machine allows.

use std::sync::Arc;

use super::machine::Machine;
use super::switchboard::MemoryLink;
use super::tcp_link::TcpLink;
use crate::play::link_protocol::{Connection, Invitation, LinkEvent, LinkVersion, Redial, Route};

/// Dropping it says goodbye.
pub(super) enum Link {
    Tcp(TcpLink),
    Memory(MemoryLink),
}

impl Link {
    /// All that follows, failure too, is told to `report`.
    pub(super) fn open(
        machine: &Machine,
        invitation: Invitation,
        version: LinkVersion,
        redial: Redial,
        listing: Option<String>,
        report: impl Fn(LinkEvent) + Send + Sync + 'static,
    ) -> Option<Self> {
        let report = Arc::new(report);
        let fail = |cause: &str| report(LinkEvent::Failed(cause.into()));
        let reporter = Arc::clone(&report);
        let pass_on = move |event| reporter(event);
        match (machine, invitation.route.clone()) {
            (Machine::Own, Route::Tcp(address)) => {
                return Some(Self::Tcp(TcpLink::open(
                    address, invitation, version, redial, pass_on,
                )));
            }
            (Machine::Server(visit), Route::Server) => {
                match visit.caller.connect(invitation, redial, listing, pass_on) {
                    Ok(link) => return Some(Self::Memory(link)),
                    Err(error) => fail(&error.to_string()),
                }
            }
            (Machine::Own, Route::Server) => fail("that game is on a server; carry it on there"),
            (Machine::Server(_), Route::Tcp(_)) => fail("a server calls no other machine"),
            (Machine::Offline, _) => {}
        }
        None
    }

    /// Lines for a connection that has since dropped are discarded.
    pub(super) fn send(&self, connection: Connection, lines: &[String]) {
        match self {
            Self::Tcp(link) => link.send(connection, lines),
            Self::Memory(link) => link.send(connection, lines),
        }
    }
}
