//! Links between two visitors to one server. They carry the same lines as a TCP link, in memory.
//!
//! Each code names a room with two seats. The link is up while both are taken, so two players who
//! resume a game may come back in either order.

mod memory;
mod room;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use thiserror::Error;

use crate::network::{
    Call, Code, Connection, Directions, Invitation, Link, LinkEvent, LinkReporter, Listing,
    OpenInvitation, Redial, Route, Seat,
};
use crate::services::InvitationWatcher;
use memory::{Mailbox, WrongCodes};
pub(super) use room::VisitorInfo;
use room::{Occupant, Room, Welcome};

/// The list of open invitations shows this many, those that have waited longest.
const MOST_LISTED: usize = 8;

#[derive(Default)]
pub(super) struct Switchboard(Mutex<Rooms>);

#[derive(Default)]
struct Rooms {
    by_code: HashMap<Code, Room>,
    open: Vec<OpenInvitation>,
    watchers: Vec<InvitationWatcher>,
    wrong_codes: WrongCodes,
    mailbox: Mailbox,
    links_made: u64,
}

/// Dropping it gives up the seat.
pub(super) struct MemoryLink {
    switchboard: Arc<Switchboard>,
    code: Code,
    seat: Seat,
    number: u64,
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
    /// Takes the invitation's seat. All that follows is told to `report`.
    pub(super) fn connect(
        self: &Arc<Self>,
        visitor: &VisitorInfo,
        Call { invitation: Invitation { seat, code, .. }, redial, listing }: Call,
        report: LinkReporter,
    ) -> Result<MemoryLink, SeatError> {
        let mut rooms = self.rooms();
        let code = code.map_or_else(|| rooms.unused_code(), Ok)?;
        // A resumed game's code comes from a save, so it is no guess.
        if seat == Seat::Guest && redial == Redial::OnceConnected {
            rooms.admit_newcomer(code, visitor)?;
        }
        let listing = listing.map(|listing| rooms.unused_description(&listing));
        rooms.links_made += 1;
        let number = rooms.links_made;
        let room = rooms.by_code.entry(code).or_default();
        if let Some(sitting) = room.occupant(seat) {
            // A connection that has dropped may not have been missed yet.
            if redial == Redial::OnceConnected || sitting.visitor.folder != visitor.folder {
                return Err(SeatError::Taken);
            }
            (sitting.report)(LinkEvent::Failed("this game was resumed in another window".into()));
            room.vacate(seat, LinkEvent::Dropped);
        }
        if seat == Seat::Host {
            let mut directions = Directions::over_ssh(&visitor.server, code, listing.as_deref());
            directions.notes.push(format!("You can wait for up to {}.", visitor.longest_wait));
            room.welcome = listing.map_or(Welcome::WithCode, Welcome::Anyone);
            report(LinkEvent::Listening { bound: Route::Server, directions });
        }
        room.seat(seat, Occupant { number, visitor: visitor.clone(), report });
        rooms.bring_up_to_date(code, seat);
        rooms.update_list(code);
        Ok(MemoryLink { switchboard: Arc::clone(self), code, seat, number })
    }

    pub(super) fn open_invitations(&self) -> Vec<OpenInvitation> {
        self.rooms().listed()
    }

    /// Tells the watcher the list at once, and again at each change until it returns false.
    pub(super) fn watch(&self, watcher: InvitationWatcher) {
        let mut rooms = self.rooms();
        rooms.watchers.push(watcher);
        // Telling them all also drops the watchers of visitors who have left.
        rooms.tell_watchers();
    }

    /// One visitor's panic must not lock the others out.
    fn rooms(&self) -> MutexGuard<'_, Rooms> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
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

    /// Hosts who would read alike get numbers: `Host: Classic`, `Host 2: Classic`.
    fn unused_description(&self, Listing { host, rules }: &Listing) -> String {
        let is_taken = |description: &String| {
            self.by_code.values().any(|room| room.description() == Some(description))
        };
        let (mut description, mut number) = (format!("{host}: {rules}"), 1);
        while is_taken(&description) {
            number += 1;
            description = format!("{host} {number}: {rules}");
        }
        description
    }

    /// Once an address has had its guesses, even a right one is refused, unless it is on the list.
    fn admit_newcomer(&mut self, code: Code, visitor: &VisitorInfo) -> Result<(), SeatError> {
        let room = self.by_code.get(&code).filter(|room| room.occupant(Seat::Host).is_some());
        let (now, is_listed) = (Instant::now(), room.and_then(Room::listing).is_some());
        if !is_listed && let Some(wait) = self.wrong_codes.wait_for(visitor.origin, now) {
            return Err(SeatError::TooManyWrongCodes(wait.as_secs().div_ceil(60).max(2)));
        }
        match room {
            Some(room) if room.welcomes(&visitor.folder) => Ok(()),
            Some(_) => Err(SeatError::Taken),
            None => {
                self.wrong_codes.count(visitor.origin, now);
                Err(SeatError::WrongCode)
            }
        }
    }

    /// Gives the player who has just sat down any lines that their absent opponent left.
    fn bring_up_to_date(&mut self, code: Code, seat: Seat) {
        let Some(room) = self.by_code.get(&code) else { return };
        if room.occupant(seat.other()).is_some() {
            self.mailbox.forget(code);
        } else if let Some(lines) = self.mailbox.find(code, seat) {
            room.deliver_mail(seat, lines);
        }
    }

    fn listed(&self) -> Vec<OpenInvitation> {
        self.open.iter().take(MOST_LISTED).cloned().collect()
    }

    /// Puts a room on the list or takes it off, after its seats have changed.
    fn update_list(&mut self, code: Code) {
        let description = self.by_code.get(&code).and_then(Room::listing).map(String::from);
        let before = self.listed();
        self.open.retain(|invitation| invitation.code != code);
        self.open.extend(description.map(|description| OpenInvitation { code, description }));
        if self.listed() != before {
            self.tell_watchers();
        }
    }

    fn tell_watchers(&mut self) {
        let listed = self.listed();
        self.watchers.retain(|watcher| watcher(listed.clone()));
    }
}

impl Link for MemoryLink {
    fn send(&self, connection: Connection, lines: &[String]) {
        if let Some(room) = self.room(&mut self.switchboard.rooms()) {
            room.pass(self.seat.other(), connection, lines);
        }
    }

    fn leave_word(&self, lines: Vec<String>) {
        let (mut rooms, to) = (self.switchboard.rooms(), self.seat.other());
        if self.room(&mut rooms).is_some_and(|room| room.occupant(to).is_none()) {
            rooms.mailbox.keep(self.code, to, lines);
        }
    }

    fn close_invitation(&self) {
        let mut rooms = self.switchboard.rooms();
        if let Some(room) = self.room(&mut rooms) {
            room.welcome = Welcome::LastGuest;
        }
        rooms.update_list(self.code);
    }
}

impl MemoryLink {
    /// This link's room, unless another link has taken its seat.
    fn room<'a>(&self, rooms: &'a mut Rooms) -> Option<&'a mut Room> {
        let room = rooms.by_code.get_mut(&self.code)?;
        (room.occupant(self.seat)?.number == self.number).then_some(room)
    }
}

impl Drop for MemoryLink {
    fn drop(&mut self) {
        let mut rooms = self.switchboard.rooms();
        let Some(room) = self.room(&mut rooms) else { return };
        room.vacate(self.seat, LinkEvent::Left);
        if room.occupant(self.seat.other()).is_none() {
            rooms.by_code.remove(&self.code);
        }
        rooms.update_list(self.code);
    }
}

#[cfg(test)]
mod tests;
