//! The two seats that go with one code.

use std::net::IpAddr;
use std::path::{Path, PathBuf};

use crate::network::{Address, Connection, LinkEvent, LinkReporter, Seat};

#[derive(Default)]
pub(super) struct Room {
    host: Option<Occupant>,
    guest: Option<Occupant>,
    /// The connection that began when both seats were last taken.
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
    pub(super) visitor: VisitorInfo,
    pub(super) report: LinkReporter,
}

/// What the switchboard needs to know of a visitor.
#[derive(Clone)]
pub(in crate::server) struct VisitorInfo {
    /// Their own folder, which tells one player from another.
    pub(in crate::server) folder: PathBuf,
    pub(in crate::server) is_kept: bool,
    /// Wrong codes are counted against it.
    pub(in crate::server) origin: IpAddr,
    /// Where they reach this server, and so where a friend can.
    pub(in crate::server) server: Address,
    /// How long a host may wait, in words.
    pub(in crate::server) longest_wait: String,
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
        self.description().filter(|_| self.host.is_some() && self.guest.is_none())
    }

    /// The description, also while a guest who may yet leave has taken it off the list.
    pub(super) fn description(&self) -> Option<&str> {
        if let Welcome::Anyone(description) = &self.welcome { Some(description) } else { None }
    }

    pub(super) fn welcomes(&self, folder: &Path) -> bool {
        !matches!(self.welcome, Welcome::LastGuest) || self.last_guest.as_deref() == Some(folder)
    }

    pub(super) fn seat(&mut self, seat: Seat, occupant: Occupant) {
        if seat == Seat::Guest {
            self.last_guest = Some(occupant.visitor.folder.clone());
        }
        let connection = Connection(occupant.number);
        *self.place(seat) = Some(occupant);
        if let (Some(host), Some(guest)) = (&self.host, &self.guest) {
            self.connection = Some(connection);
            let are_kept = host.visitor.is_kept && guest.visitor.is_kept;
            for player in [host, guest] {
                (player.report)(LinkEvent::Resumable(are_kept));
                (player.report)(LinkEvent::Up(connection));
            }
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
    pub(super) fn deliver_mail(&self, to: Seat, lines: &[String]) {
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
