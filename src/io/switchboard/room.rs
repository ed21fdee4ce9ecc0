//! The two seats that go with one code.

use std::path::PathBuf;

use crate::play::link_protocol::{Connection, LinkEvent, Seat};

#[derive(Default)]
pub(super) struct Room {
    host: Option<Occupant>,
    guest: Option<Occupant>,
    /// The one that began when both seats were last taken.
    connection: Option<Connection>,
}

pub(super) struct Occupant {
    /// Tells this link from every other that the server has made.
    pub(super) number: u64,
    pub(super) folder: PathBuf,
    pub(super) report: Box<dyn Fn(LinkEvent) + Send + Sync>,
}

impl Room {
    pub(super) fn occupant(&self, seat: Seat) -> Option<&Occupant> {
        match seat {
            Seat::Host => self.host.as_ref(),
            Seat::Guest => self.guest.as_ref(),
        }
    }

    pub(super) fn seat(&mut self, seat: Seat, occupant: Occupant) {
        let connection = Connection(occupant.number);
        *self.place(seat) = Some(occupant);
        if let (Some(host), Some(guest)) = (&self.host, &self.guest) {
            self.connection = Some(connection);
            (host.report)(LinkEvent::Up(connection));
            (guest.report)(LinkEvent::Up(connection));
        }
    }

    /// Empties a seat, and tells whoever is in the other.
    pub(super) fn vacate(&mut self, seat: Seat, event: LinkEvent) {
        *self.place(seat) = None;
        self.connection = None;
        if let Some(other) = self.occupant(seat.other()) {
            (other.report)(event);
        }
    }

    pub(super) fn pass(&self, to: Seat, connection: Connection, lines: &[String]) {
        if let Some(reader) = self.occupant(to).filter(|_| self.connection == Some(connection)) {
            lines.iter().for_each(|line| (reader.report)(LinkEvent::Line(line.clone())));
        }
    }

    fn place(&mut self, seat: Seat) -> &mut Option<Occupant> {
        match seat {
            Seat::Host => &mut self.host,
            Seat::Guest => &mut self.guest,
        }
    }
}
