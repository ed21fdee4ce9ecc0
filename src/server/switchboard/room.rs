//! The two seats that go with one code.

use std::net::IpAddr;
use std::path::{Path, PathBuf};

use crate::network::{
    Address, Code, Connection, LinkEvent, LinkReporter, OpenInvitation, PlayerId, Seat,
};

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
    /// The room is in the lobby, under this name and with these rules.
    Anyone {
        name: String,
        rules: String,
    },
    #[default]
    WithCode,
    LastGuest,
}

pub(super) struct Occupant {
    /// Tells this link from every other that the server has made.
    pub(super) number: u64,
    pub(super) visitor: VisitorInfo,
    pub(super) report: LinkReporter,
    pub(super) name: String,
    /// The other player in their unfinished game.
    pub(super) friend: Option<PlayerId>,
    /// The folder of whoever last sat opposite.
    pub(super) opponents_folder: Option<PathBuf>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Listing {
    /// The one player who is shown it, unless everyone is.
    pub(super) only_for: Option<PlayerId>,
    pub(super) invitation: OpenInvitation,
}

/// What the switchboard needs to know of a visitor.
#[derive(Clone)]
pub(in crate::server) struct VisitorInfo {
    /// Their own folder, which tells one player from another.
    pub(in crate::server) folder: PathBuf,
    pub(in crate::server) id: PlayerId,
    /// Wrong codes are counted against it.
    pub(in crate::server) origin: IpAddr,
    /// Where they reach this server, and so where a friend can.
    pub(in crate::server) server: Address,
    /// How long a host may wait, in words.
    pub(in crate::server) longest_wait: String,
}

impl Occupant {
    fn meet(&mut self, other: &VisitorInfo, connection: Connection) {
        let is_same_key = self.visitor.folder == other.folder;
        let opponent = if is_same_key { PlayerId::Yourself } else { other.id };
        let is_resumable = ![self.visitor.id, other.id].contains(&PlayerId::Guest);
        self.opponents_folder = Some(other.folder.clone());
        (self.report)(LinkEvent::Seated { opponent, is_resumable });
        (self.report)(LinkEvent::Up(connection));
    }
}

impl Room {
    pub(super) fn occupant(&self, seat: Seat) -> Option<&Occupant> {
        match seat {
            Seat::Host => self.host.as_ref(),
            Seat::Guest => self.guest.as_ref(),
        }
    }

    pub(super) fn occupant_mut(&mut self, seat: Seat) -> Option<&mut Occupant> {
        self.place(seat).as_mut()
    }

    /// How the lobby shows the room, if it has one player who waits for another.
    pub(super) fn listing(&self, code: Code) -> Option<Listing> {
        let (waiting, empty_seat) = match (&self.host, &self.guest) {
            (Some(host), None) => (host, Seat::Guest),
            (None, Some(guest)) => (guest, Seat::Host),
            _ => return None,
        };
        let (description, only_for) = match (&self.welcome, waiting.friend) {
            (_, Some(PlayerId::Key(_))) => (format!("{}: your game", waiting.name), waiting.friend),
            (Welcome::Anyone { name, rules }, _) if empty_seat == Seat::Guest => {
                (format!("{name}: {rules}"), None)
            }
            _ => return None,
        };
        let own_seat = only_for.map(|_| empty_seat);
        Some(Listing { only_for, invitation: OpenInvitation { code, description, own_seat } })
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
        if let (Some(host), Some(guest)) = (&mut self.host, &mut self.guest) {
            self.connection = Some(connection);
            host.meet(&guest.visitor, connection);
            guest.meet(&host.visitor, connection);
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
