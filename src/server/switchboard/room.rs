//! The two seats that go with one code.

use std::path::{Path, PathBuf};

use crate::session::network::protocol::{Connection, LinkEvent, Seat};

#[derive(Default)]
pub(super) struct Room {
    host: Option<Occupant>,
    guest: Option<Occupant>,
    /// The one that began when both seats were last taken.
    connection: Option<Connection>,
    pub(super) welcome: Welcome,
    last_guest: Option<PathBuf>,
}

/// Who may take the guest's seat without a save of the game.
#[derive(Default)]
pub(super) enum Welcome {
    /// The room is on the list, with this description.
    Anyone(String),
    #[default]
    WithCode,
    LastGuest,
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

    /// How the list describes it, while it is on the list.
    pub(super) fn listing(&self) -> Option<&str> {
        match (&self.welcome, &self.host, &self.guest) {
            (Welcome::Anyone(description), Some(_), None) => Some(description),
            _ => None,
        }
    }

    pub(super) fn welcomes(&self, folder: &Path) -> bool {
        !matches!(self.welcome, Welcome::LastGuest) || self.last_guest.as_deref() == Some(folder)
    }

    pub(super) fn seat(&mut self, seat: Seat, occupant: Occupant) {
        if seat == Seat::Guest {
            self.last_guest = Some(occupant.folder.clone());
        }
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

    /// Tells a lone occupant what the other left for them, as if the other had looked in.
    pub(super) fn tell_left_word(&self, to: Seat, lines: &[String]) {
        if let Some(reader) = self.occupant(to) {
            (reader.report)(LinkEvent::Up(Connection(reader.number)));
            lines.iter().for_each(|line| (reader.report)(LinkEvent::Line(line.clone())));
            (reader.report)(LinkEvent::Left);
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
