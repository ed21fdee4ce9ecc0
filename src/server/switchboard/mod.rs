//! Links between two visitors to one server. They carry the same lines as a TCP link, in memory.
//!
//! Each code names a room with two seats. The link is up while both are taken, so two players who
//! resume a game may come back in either order.

mod memory;
mod room;

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Instant;

use thiserror::Error;

use crate::game::text;
use crate::network::{
    Call, Code, Connection, Directions, Invitation, Link, LinkEvent, LinkReporter, OpenInvitation,
    PlayerId, Route, Seat, ServerNote,
};
use crate::services::InvitationWatcher;
use crate::session::wording;
use memory::{Mailbox, WrongCodes};
pub(super) use room::VisitorInfo;
use room::{Listing, Occupant, Room, Welcome};

/// The lobby shows this many: a player's own friends, and then those who have waited longest.
const MOST_LISTED: usize = 8;

/// Saves a game as lost, given the loser's folder, and the game's code, their seat and its number.
pub(super) type RecordLoss = Box<dyn Fn(&Path, Code, Seat, u32) + Send>;

#[derive(Default)]
pub(super) struct Switchboard(Mutex<Rooms>);

#[derive(Default)]
struct Rooms {
    by_code: HashMap<Code, Room>,
    lobby: Vec<Listing>,
    watchers: Vec<(PlayerId, Weak<InvitationWatcher>)>,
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
    /// Takes the invitation's seat. All that follows is told to `report`.
    pub(super) fn connect(
        self: &Arc<Self>,
        visitor: &VisitorInfo,
        Call { invitation: Invitation { seat, code, .. }, is_resumed, name, open_rules }: Call,
        report: LinkReporter,
        record_loss: RecordLoss,
    ) -> Result<MemoryLink, SeatError> {
        let mut rooms = self.rooms();
        let code = code.map_or_else(|| rooms.unused_code(), Ok)?;
        // A resumed game's code comes from a save, so it is no guess.
        if seat == Seat::Guest && !is_resumed {
            rooms.admit_newcomer(code, visitor)?;
        }
        let open = open_rules.map(|rules| (rooms.unused_name(&name), rules));
        let rival = open.as_ref().and(shown_to(PlayerId::Guest, &rooms.lobby).into_iter().next());
        rooms.links_made += 1;
        let number = rooms.links_made;
        let room = rooms.by_code.entry(code).or_default();
        if let Some(sitting) = room.occupant(seat) {
            // A connection that has dropped may not have been missed yet.
            if !is_resumed || sitting.visitor.folder != visitor.folder {
                return Err(SeatError::Taken);
            }
            (sitting.report)(LinkEvent::Failed("this game was resumed in another window".into()));
            room.vacate(seat, LinkEvent::Dropped);
        }
        if seat == Seat::Host {
            let listed_as = open.as_ref().map(|(name, rules)| format!("{name}: {rules}"));
            let mut directions = Directions::over_ssh(&visitor.server, code, listed_as.as_deref());
            directions.notes.extend(rival.map(|OpenInvitation { code, description, .. }| {
                format!("\"{description}\" is waiting too. To play them, leave and join {code}.")
            }));
            directions.notes.push(format!("You can wait for up to {}.", visitor.longest_wait));
            room.welcome =
                open.map_or(Welcome::WithCode, |(name, rules)| Welcome::Anyone { name, rules });
            report(LinkEvent::Listening { bound: Route::Server, directions });
        }
        let (visitor, friend, opponents_folder) = (visitor.clone(), None, None);
        room.seat(seat, Occupant { number, visitor, report, name, friend, opponents_folder });
        rooms.bring_up_to_date(code, seat);
        rooms.update_lobby(code);
        Ok(MemoryLink { switchboard: Arc::clone(self), code, seat, number, record_loss })
    }

    pub(super) fn lobby(&self, reader: PlayerId) -> Vec<OpenInvitation> {
        shown_to(reader, &self.rooms().lobby)
    }

    /// Tells the watcher the reader's lobby at once, and again at each change until it is dropped.
    pub(super) fn watch(&self, reader: PlayerId, watcher: &Arc<InvitationWatcher>) {
        let mut rooms = self.rooms();
        rooms.watchers.retain(|(_, watcher)| watcher.strong_count() > 0);
        rooms.watchers.push((reader, Arc::downgrade(watcher)));
        watcher(shown_to(reader, &rooms.lobby));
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

    /// A host who has the name of another in the lobby gets a number.
    fn unused_name(&self, name: &str) -> String {
        let taken = self.by_code.values().filter_map(|room| match &room.welcome {
            Welcome::Anyone { name, .. } => Some(text::fold(name)),
            _ => None,
        });
        wording::distinct_name(name, &mut taken.collect())
    }

    /// Once an address has had its guesses, even a right one is refused, unless it is in the lobby.
    fn admit_newcomer(&mut self, code: Code, visitor: &VisitorInfo) -> Result<(), SeatError> {
        let room = self.by_code.get(&code).filter(|room| room.occupant(Seat::Host).is_some());
        let is_listed = room.is_some_and(|room| matches!(room.welcome, Welcome::Anyone { .. }));
        let now = Instant::now();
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
            if let Some(watcher) = watcher.upgrade().filter(|_| shown != shown_to(*reader, &before))
            {
                watcher(shown);
            }
        }
    }
}

fn shown_to(reader: PlayerId, lobby: &[Listing]) -> Vec<OpenInvitation> {
    let only_for = |who| lobby.iter().filter(move |listing| listing.only_for == who);
    let listings = only_for(Some(reader)).chain(only_for(None)).take(MOST_LISTED);
    listings.map(|listing| listing.invitation.clone()).collect()
}

impl Link for MemoryLink {
    fn send(&self, connection: Connection, lines: &[String]) {
        if let Some(room) = self.room(&mut self.switchboard.rooms()) {
            room.pass(self.seat.other(), connection, lines);
        }
    }

    fn tell_server(&self, note: ServerNote) {
        let (mut rooms, other_seat) = (self.switchboard.rooms(), self.seat.other());
        let Some(room) = self.room(&mut rooms) else { return };
        let is_alone = room.occupant(other_seat).is_none();
        let Some(player) = room.occupant_mut(self.seat) else { return };
        match note {
            ServerNote::CloseInvitation => room.welcome = Welcome::LastGuest,
            ServerNote::KeepForAbsentPlayer(lines) if is_alone => {
                rooms.mailbox.keep(self.code, other_seat, lines);
            }
            ServerNote::KeepForAbsentPlayer(_) => {}
            ServerNote::AwaitFriend(friend) => player.friend = friend,
            ServerNote::Claim(number) => {
                let Some(folder) = player.opponents_folder.clone() else { return };
                // No other visitor is to wait for this disk.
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
        rooms.update_lobby(self.code);
    }
}

#[cfg(test)]
mod tests;
