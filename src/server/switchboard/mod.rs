//! Links between two visitors to one server. They carry the same lines as a TCP link, in memory.
//!
//! Each code names a room with two seats. The link is up while both are taken, so two players who
//! resume a game may come back in either order.

mod memory;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};
use std::time::Instant;

use thiserror::Error;

use super::places::Place;
use crate::game::text;
use crate::network::{
    Address, Call, Code, Connection, Directions, Invitation, Link, LinkEvent, LinkReporter,
    OpenInvitation, PlayerId, Route, Seat, ServerNote,
};
use crate::services::InvitationWatcher;
use crate::session::wording;
use crate::system::lock;
use memory::{Mailbox, WrongCodes};

/// The lobby shows this many players: the reader's own opponents, and then those who have waited
/// longest.
const MOST_LISTED: usize = 8;

/// Saves a game as lost. It is given the loser's folder, the game's code, the loser's seat, and the
/// number of the game in their match.
type RecordLoss = Box<dyn Fn(&Path, Code, Seat, u32) + Send>;

/// What the switchboard needs to know of a visitor.
#[derive(Clone)]
pub(super) struct Caller {
    /// The visitor's own folder, which tells one player from another.
    pub(super) folder: PathBuf,
    pub(super) id: PlayerId,
    /// Wrong codes are counted against the address of this place.
    pub(super) place: Place,
    /// Where the visitor reaches this server, and so where a friend can.
    pub(super) server: Address,
    /// How long a host may wait, in words.
    pub(super) longest_wait: String,
}

#[derive(Default)]
pub(super) struct Switchboard(Mutex<Rooms>);

#[derive(Default)]
struct Rooms {
    by_code: HashMap<Code, Room>,
    /// The rooms in which one player waits for another, oldest first.
    lobby: Vec<Listing>,
    /// The visitors who are looking at the lobby, and how to tell each of a change.
    watchers: Vec<(PlayerId, Weak<InvitationWatcher>)>,
    wrong_codes: WrongCodes,
    mailbox: Mailbox,
    /// Numbers the links, so that a link can tell when a later one has taken its seat.
    links_made: u64,
}

#[derive(Default)]
struct Room {
    seats: HashMap<Seat, Occupant>,
    admits: Admits,
    /// The folder of whoever last took the guest's seat.
    last_guest: Option<PathBuf>,
}

/// Who may take the guest's seat without a save of the game. Here a guest is the player who joins a
/// host, with or without an SSH key.
#[derive(Default)]
enum Admits {
    /// The room is in the lobby, under this name and with these rules.
    Anyone { name: String, rules: String },
    /// The room is not listed, so a guest must have been told its code.
    #[default]
    WithCode,
    /// The invitation is closed, so only the last guest may come back.
    LastGuest,
}

struct Occupant {
    /// The number of the occupant's link. A later link has a higher number.
    number: u64,
    caller: Caller,
    report: LinkReporter,
    name: String,
    /// The other player in the occupant's unfinished game, whose lobby is to show this room.
    friend: Option<PlayerId>,
    /// The folder of whoever last sat opposite.
    opponents_folder: Option<PathBuf>,
}

/// A room as the lobby shows it.
#[derive(Clone, PartialEq)]
struct Listing {
    /// The one player who is shown the room, unless everyone is.
    only_for: Option<PlayerId>,
    invitation: OpenInvitation,
}

/// One player's link to a room. Dropping it gives up the seat.
pub(super) struct MemoryLink {
    switchboard: Arc<Switchboard>,
    code: Code,
    seat: Seat,
    number: u64,
    record_loss: RecordLoss,
}

#[derive(Debug, Error, PartialEq, Eq)]
pub(super) enum SeatError {
    #[error("nobody is waiting with that code; check it against the host's screen")]
    WrongCode,
    #[error("too many wrong codes have come from your address; try again in {0} minutes")]
    TooManyWrongCodes(u64),
    #[error("that game already has two players; ask for a new one")]
    Taken,
    #[error("the system has no random numbers")]
    NoEntropy,
}

impl Switchboard {
    /// Seats a caller in the room that the invitation names, or in a new room. Everything that then
    /// happens to the link is told to `report`.
    pub(super) fn connect(
        self: &Arc<Self>,
        caller: &Caller,
        Call { invitation: Invitation { seat, code, .. }, is_resumed, name, open_rules }: Call,
        report: LinkReporter,
        record_loss: RecordLoss,
    ) -> Result<MemoryLink, SeatError> {
        let mut rooms = lock(&self.0);
        let code = code.map_or_else(|| rooms.unused_code(), Ok)?;
        // A resumed game's code comes from a save, so it is no guess.
        if seat == Seat::Guest && !is_resumed {
            rooms.admit_newcomer(code, caller)?;
        }
        let open = open_rules.map(|rules| (rooms.unused_name(&name), rules));
        // Two hosts might both wait for anyone, so the second is told of the first.
        let other_host = shown_to(PlayerId::Guest, &rooms.lobby).into_iter().next();
        rooms.links_made += 1;
        let number = rooms.links_made;
        let room = rooms.by_code.entry(code).or_default();
        if let Some(sitting) = room.seats.get(&seat) {
            // A player may take their own seat back, since the server may not yet have noticed that
            // their last connection dropped.
            if !is_resumed || sitting.caller.folder != caller.folder {
                return Err(SeatError::Taken);
            }
            (sitting.report)(LinkEvent::Failed("this game was resumed in another window".into()));
            room.vacate(seat, LinkEvent::Dropped);
        }
        if seat == Seat::Host {
            let listed_as = open.as_ref().map(|(name, rules)| format!("{name}: {rules}"));
            let mut directions = Directions::over_ssh(&caller.server, code, listed_as.as_deref());
            if let (Some(_), Some(OpenInvitation { code, description, .. })) = (&open, other_host) {
                let note = format!(
                    "\"{description}\" is waiting too. To play them, leave and join {code}."
                );
                directions.notes.push(note);
            }
            directions.notes.push(format!("You can wait for up to {}.", caller.longest_wait));
            room.admits =
                open.map_or(Admits::WithCode, |(name, rules)| Admits::Anyone { name, rules });
            report(LinkEvent::Listening { bound: Route::Server, directions });
        }
        let (caller, friend, opponents_folder) = (caller.clone(), None, None);
        room.seat(seat, Occupant { number, caller, report, name, friend, opponents_folder });
        rooms.deliver_mail(code, seat);
        rooms.update_lobby(code);
        Ok(MemoryLink { switchboard: Arc::clone(self), code, seat, number, record_loss })
    }

    /// The lobby as this player is shown it.
    pub(super) fn lobby(&self, reader: PlayerId) -> Vec<OpenInvitation> {
        shown_to(reader, &lock(&self.0).lobby)
    }

    /// Tells the watcher the reader's lobby at once, and again at each change until it is dropped.
    pub(super) fn watch(&self, reader: PlayerId, watcher: &Arc<InvitationWatcher>) {
        let mut rooms = lock(&self.0);
        rooms.watchers.retain(|(_, watcher)| watcher.strong_count() > 0);
        rooms.watchers.push((reader, Arc::downgrade(watcher)));
        watcher(shown_to(reader, &rooms.lobby));
    }
}

impl Rooms {
    fn unused_code(&self) -> Result<Code, SeatError> {
        loop {
            let code = Code::draw().map_err(|_| SeatError::NoEntropy)?;
            if !self.by_code.contains_key(&code) {
                return Ok(code);
            }
        }
    }

    /// The name to list a host under. A number is added if another host in the lobby has that name.
    fn unused_name(&self, name: &str) -> String {
        let taken = self.by_code.values().filter_map(|room| match &room.admits {
            Admits::Anyone { name, .. } => Some(text::fold(name)),
            _ => None,
        });
        wording::distinct_name(name, &mut taken.collect())
    }

    /// Checks the code of a guest who has no save of the game. Once an address has used up its
    /// wrong codes, even a right code is refused, unless the lobby shows that code to everyone
    /// anyway.
    fn admit_newcomer(&mut self, code: Code, caller: &Caller) -> Result<(), SeatError> {
        let room = self.by_code.get(&code).filter(|room| room.seats.contains_key(&Seat::Host));
        let is_listed = room.is_some_and(|room| matches!(room.admits, Admits::Anyone { .. }));
        let now = Instant::now();
        if !is_listed && let Some(wait) = self.wrong_codes.wait_for(*caller.place, now) {
            // The message says "minutes", so it never gives fewer than two.
            return Err(SeatError::TooManyWrongCodes(wait.as_secs().div_ceil(60).max(2)));
        }
        match room {
            Some(Room { admits: Admits::LastGuest, last_guest, .. })
                if last_guest.as_ref() != Some(&caller.folder) =>
            {
                Err(SeatError::Taken)
            }
            Some(_) => Ok(()),
            None => {
                self.wrong_codes.count(*caller.place, now);
                Err(SeatError::WrongCode)
            }
        }
    }

    /// Gives the player who has just sat down any lines that their absent opponent left. To that
    /// player it looks as if the opponent had connected, sent the lines and left again.
    fn deliver_mail(&mut self, code: Code, seat: Seat) {
        let seats = &self.by_code[&code].seats;
        if seats.contains_key(&seat.other()) {
            self.mailbox.forget(code);
        } else if let Some(lines) = self.mailbox.find(code, seat) {
            let reader = &seats[&seat];
            (reader.report)(LinkEvent::Up(Connection(reader.number)));
            reader.receive(lines);
            (reader.report)(LinkEvent::Left);
        }
    }

    /// Puts a room in the lobby or takes it out, after its seats have changed.
    fn update_lobby(&mut self, code: Code) {
        let listing = self.by_code.get(&code).and_then(|room| room.listing(code));
        if self.lobby.iter().find(|it| it.invitation.code == code) == listing.as_ref() {
            return;
        }
        let before = self.lobby.clone();
        self.lobby.retain(|listing| listing.invitation.code != code);
        self.lobby.extend(listing);
        for (reader, watcher) in &self.watchers {
            let shown = shown_to(*reader, &self.lobby);
            let has_changed = shown != shown_to(*reader, &before);
            if has_changed && let Some(watcher) = watcher.upgrade() {
                watcher(shown);
            }
        }
    }
}

/// The invitations that this player sees: those meant only for them, and then those for everyone.
fn shown_to(reader: PlayerId, lobby: &[Listing]) -> Vec<OpenInvitation> {
    let only_for = |who| lobby.iter().filter(move |listing| listing.only_for == who);
    let listings = only_for(Some(reader)).chain(only_for(None)).take(MOST_LISTED);
    listings.map(|listing| listing.invitation.clone()).collect()
}

impl Room {
    /// How the lobby shows the room, if it has one player who waits for another.
    fn listing(&self, code: Code) -> Option<Listing> {
        let (seat, waiting) = self.seats.iter().next().filter(|_| self.seats.len() == 1)?;
        let (description, only_for) = match (&self.admits, waiting.friend, seat) {
            (_, Some(PlayerId::Key(_)), _) => {
                (format!("{}: your game", waiting.name), waiting.friend)
            }
            (Admits::Anyone { name, rules }, _, Seat::Host) => (format!("{name}: {rules}"), None),
            _ => return None,
        };
        let own_seat = only_for.map(|_| seat.other());
        Some(Listing { only_for, invitation: OpenInvitation { code, description, own_seat } })
    }

    /// Fills a seat. If the other seat is taken too, a connection begins between the two, with the
    /// number of the newcomer's link.
    fn seat(&mut self, seat: Seat, mut newcomer: Occupant) {
        if seat == Seat::Guest {
            self.last_guest = Some(newcomer.caller.folder.clone());
        }
        if let Some(other) = self.seats.get_mut(&seat.other()) {
            let connection = Connection(newcomer.number);
            other.meet(&newcomer.caller, connection);
            newcomer.meet(&other.caller, connection);
        }
        self.seats.insert(seat, newcomer);
    }

    /// Empties a seat, and reports the event to whoever is in the other seat.
    fn vacate(&mut self, seat: Seat, event: LinkEvent) {
        self.seats.remove(&seat);
        if let Some(other) = self.seats.get(&seat.other()) {
            (other.report)(event);
        }
    }
}

impl Occupant {
    fn meet(&mut self, other: &Caller, connection: Connection) {
        let is_same_key = self.caller.folder == other.folder;
        let opponent = if is_same_key { PlayerId::Yourself } else { other.id };
        let is_resumable = ![self.caller.id, other.id].contains(&PlayerId::Guest);
        self.opponents_folder = Some(other.folder.clone());
        (self.report)(LinkEvent::Seated { opponent, is_resumable });
        (self.report)(LinkEvent::Up(connection));
    }

    fn receive(&self, lines: &[String]) {
        lines.iter().for_each(|line| (self.report)(LinkEvent::Line(line.clone())));
    }
}

impl Link for MemoryLink {
    /// The present connection has the number of the later of the two links. Lines for an earlier
    /// connection are discarded.
    fn send(&self, connection: Connection, lines: &[String]) {
        if let Some(room) = self.room(&mut lock(&self.switchboard.0))
            && let Some(other) = room.seats.get(&self.seat.other())
            && connection == Connection(self.number.max(other.number))
        {
            other.receive(lines);
        }
    }

    fn tell_server(&self, note: ServerNote) {
        let (mut rooms, other_seat) = (lock(&self.switchboard.0), self.seat.other());
        let Some(room) = self.room(&mut rooms) else { return };
        let is_alone = room.seats.len() == 1;
        let Some(player) = room.seats.get_mut(&self.seat) else { return };
        match note {
            ServerNote::CloseInvitation => room.admits = Admits::LastGuest,
            ServerNote::KeepForAbsentPlayer(lines) if is_alone => {
                rooms.mailbox.keep(self.code, other_seat, lines);
            }
            ServerNote::KeepForAbsentPlayer(_) => {}
            ServerNote::AwaitFriend(friend) => player.friend = friend,
            ServerNote::Claim(number) => {
                let Some(folder) = player.opponents_folder.clone() else { return };
                // The lock is released first, so that no other visitor waits for the disk.
                drop(rooms);
                return (self.record_loss)(&folder, self.code, other_seat, number);
            }
        }
        rooms.update_lobby(self.code);
    }
}

impl MemoryLink {
    /// This link's room, unless another link has taken its seat.
    fn room<'a>(&self, rooms: &'a mut Rooms) -> Option<&'a mut Room> {
        let room = rooms.by_code.get_mut(&self.code)?;
        (room.seats.get(&self.seat)?.number == self.number).then_some(room)
    }
}

impl Drop for MemoryLink {
    fn drop(&mut self) {
        let mut rooms = lock(&self.switchboard.0);
        let Some(room) = self.room(&mut rooms) else { return };
        room.vacate(self.seat, LinkEvent::Left);
        if room.seats.is_empty() {
            rooms.by_code.remove(&self.code);
        }
        rooms.update_lobby(self.code);
    }
}

#[cfg(test)]
mod tests;
