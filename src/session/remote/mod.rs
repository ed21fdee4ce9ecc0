//! Playing someone on another machine, who need not be trusted.
//!
//! On every connection each side says which game it is in and repeats everything it has said in
//! that game. Repeats are ignored, so wherever the link was cut, nothing is lost or doubled.
//!
//! `contact` holds the state of the connection, `greeting` works out which game the other side is in,
//! `moves` plays it, `catch_up` mends a save that is behind, `time_limits` decides how long to
//! wait, and `chat` carries the players' own words.

mod breach;
mod catch_up;
mod chat;
mod contact;
mod greeting;
mod moves;
mod time_limits;
mod transcript;

pub(crate) use contact::{LinkStatus, Outage};
pub(crate) use time_limits::Delay;

use crate::game::{Ending, Rules, Square, text};
use crate::network::{
    Call, ChatLine, Code, Directions, Invitation, LinkEvent, Listing, Message, Redial, Route, Seat,
};
use crate::session::live_game::LiveGame;
use crate::session::message::{Alarm, Request, SessionEvent};
use crate::session::record::{Opponent, Record, Remote};
use crate::session::stage::{Stage, Wait};
use crate::session::{NetworkReply, wording};
use breach::Breach;
use catch_up::History;
use chat::ChatQueue;
use contact::{Contact, Topic};
use time_limits::{Awaited, Timer};

/// What a session knows about the other machine, beyond what is saved.
#[derive(Debug)]
pub(crate) struct Network {
    contact: Contact,
    meeting: Meeting,
    history: History,
    rematch: Rematch,
    /// Their shots so far in a volley that is not complete.
    incoming: Vec<Square>,
    timer: Timer,
    chat: ChatQueue,
    /// The match's code, which outlives a settled game's save of it.
    code: Option<Code>,
    /// What we have left with a server since we last heard from the other side.
    word_left: Option<Vec<String>>,
    is_resumable: bool,
    /// As the machine was last told.
    is_waiting: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Meeting {
    Pending,
    /// The host is waiting for a guest.
    Invited(Directions),
    /// A host has resumed on another port, and will ask its guest to follow.
    Moving,
    Met,
}

/// Who has asked for another game. Once both have, it begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rematch {
    Unasked,
    WeAsked,
    TheyAsked,
}

impl Network {
    pub(crate) fn status(&self) -> LinkStatus {
        self.contact.status()
    }

    pub(crate) fn delay(&self) -> Delay {
        self.timer.delay
    }

    /// Whether both players can come back to the game after they have left.
    pub(crate) fn is_resumable(&self) -> bool {
        self.is_resumable
    }

    /// How a guest gets here, until one has come.
    pub(crate) fn directions(&self) -> Option<&Directions> {
        if let Meeting::Invited(directions) = &self.meeting { Some(directions) } else { None }
    }

    /// What the other side says has happened since our save.
    pub(crate) fn missed(&self) -> &[Message] {
        self.history.missed()
    }

    pub(crate) fn missed_our_resignation(&self, record: &Record) -> bool {
        catch_up::holds_our_resignation(self.missed(), record)
    }

    /// Opens the link, on another port than the record's if one is given.
    pub(in crate::session) fn connect(
        port: Option<u16>,
        is_open: bool,
        live: &mut LiveGame,
    ) -> Self {
        let is_resumed = live.remote().is_under_way();
        // This makes it the game played last, which tells another window to take the other seat.
        if !live.record.is_finished() {
            live.save();
        }
        let mut network = Self {
            contact: Contact::Down(Outage::Opening),
            meeting: if is_resumed { Meeting::Met } else { Meeting::Pending },
            history: if is_resumed { History::resumed() } else { History::Whole },
            rematch: Rematch::Unasked,
            incoming: Vec::new(),
            timer: Timer::default(),
            chat: ChatQueue::default(),
            code: live.remote().invitation.code,
            word_left: None,
            is_resumable: true,
            is_waiting: false,
        };
        if let (Some(port), Route::Tcp(address)) = (port, &mut live.remote_mut().invitation.route) {
            address.port = port;
            network.meeting = Meeting::Moving;
        }
        let is_forfeit = matches!(live.game().ending(), Some(Ending::Forfeit { .. }));
        if is_forfeit || (is_resumed && network.code.is_none()) {
            network.contact = Contact::Closed;
        } else {
            live.request(Request::Connect(Call {
                invitation: live.remote().invitation.clone(),
                redial: if is_resumed { Redial::Always } else { Redial::OnceConnected },
                listing: is_open.then(|| listing(&live.record)),
            }));
            if !live.remote().is_open_to_newcomers() {
                live.request(Request::CloseInvitation);
            }
        }
        network
    }

    pub(in crate::session) fn rematch(&self) -> Rematch {
        self.rematch
    }

    pub(in crate::session) fn stage(&self, by_the_game: Stage, live: &LiveGame) -> Stage {
        if !self.has_met() {
            return Stage::Waiting(Wait::Meeting);
        }
        if !self.missed().is_empty() && live.game().ending().is_none() {
            return Stage::CatchingUp;
        }
        let is_ready = self.status() == LinkStatus::InStep && !self.history.is_listening();
        match by_the_game {
            Stage::Aiming(_) | Stage::Waiting(Wait::Fleet | Wait::Shot) if !is_ready => {
                Stage::Waiting(Wait::Link)
            }
            // A shot must not overtake our commitment, or the report on our last.
            Stage::Aiming(_) if live.remote().salt.is_none() => Stage::Waiting(Wait::Fleet),
            Stage::Aiming(_) if !live.remote().aimed.is_empty() => Stage::Waiting(Wait::Report),
            other => other,
        }
    }

    pub(in crate::session) fn receive(&mut self, reply: NetworkReply, live: &mut LiveGame) {
        match reply {
            NetworkReply::Link(_) if self.status() == LinkStatus::Closed => {}
            NetworkReply::Link(event) => self.follow(event, live),
            NetworkReply::RulesDoNotFit(error) => self.refuse_host(&Breach::Crowded(error), live),
            NetworkReply::Salt(salt) => self.commit(salt, live),
            NetworkReply::Rang(alarm) => self.time_out(alarm, live),
        }
    }

    pub(crate) fn can_chat(&self) -> bool {
        self.status() != LinkStatus::Closed
    }

    /// A line that cannot be sent yet is kept until it can.
    pub(in crate::session) fn say(&mut self, line: ChatLine, live: &mut LiveGame) {
        if !self.can_chat() || line.is_blank() {
            return;
        }
        if !self.chat.keep(line.clone()) {
            let cause = "that was not sent, as too many lines are waiting already";
            return live.tell(SessionEvent::Notice(cause.into()));
        }
        live.tell(SessionEvent::Said { by: live.record.side(), line });
        self.send_chat(live);
    }

    /// How many of the player's last lines of chat are waiting for a link.
    pub(crate) fn unsent_lines(&self) -> usize {
        if self.status() == LinkStatus::InStep { 0 } else { self.chat.lines_kept() }
    }

    fn send_chat(&mut self, live: &mut LiveGame) {
        if self.status() == LinkStatus::InStep {
            self.contact.send(self.chat.take_unsent(), live);
        }
    }

    pub(in crate::session) fn offer_rematch(&mut self, live: &mut LiveGame) {
        if self.rematch != Rematch::WeAsked && !live.record.awaits_receipt() {
            self.contact.send([Message::Rematch], live);
        }
        self.note_rematch(Rematch::WeAsked, live);
    }

    /// It is held back while our save holds the code, so that no finished save leads into a later
    /// game.
    fn rematch_request(&self, live: &LiveGame) -> Option<Message> {
        let is_due = self.rematch == Rematch::WeAsked && !live.record.awaits_receipt();
        is_due.then_some(Message::Rematch)
    }

    /// Starts whatever the stage now calls for: the bell, a time limit, or word for an absent player.
    pub(in crate::session) fn time(&mut self, stage: Stage, live: &mut LiveGame) {
        self.timer.ring_bell_if_due(stage, live);
        self.timer.time(self.awaited(stage, live), live);
        let is_waiting = matches!(stage, Stage::Waiting(_)) || self.rematch == Rematch::WeAsked;
        if std::mem::replace(&mut self.is_waiting, is_waiting) != is_waiting {
            live.request(Request::NoteWaiting(is_waiting));
        }
        if matches!(self.contact, Contact::Down(_))
            && let Some(word) = transcript::parting_word(&live.record)
            && self.word_left.as_ref() != Some(&word)
        {
            self.word_left = Some(word.clone());
            live.request(Request::LeaveWord(word));
        }
    }

    fn awaited(&self, stage: Stage, live: &LiveGame) -> Option<Awaited> {
        let is_guest = live.remote().invitation.seat == Seat::Guest;
        match stage {
            _ if self.history.is_listening() => Some(Awaited::Repeat),
            Stage::Waiting(Wait::Reveal | Wait::Report | Wait::Link) => Some(Awaited::Machine),
            Stage::Waiting(Wait::Meeting) if is_guest => Some(Awaited::Machine),
            Stage::Waiting(Wait::Fleet | Wait::Shot) => Some(Awaited::Player),
            Stage::Over if live.record.awaits_receipt() => Some(Awaited::Machine),
            Stage::Over if self.rematch == Rematch::WeAsked => match self.status() {
                LinkStatus::InStep => Some(Awaited::Player),
                _ => Some(Awaited::Machine),
            },
            _ => None,
        }
    }

    fn time_out(&mut self, alarm: Alarm, live: &mut LiveGame) {
        if self.timer.time_out(alarm, live) == Some(Awaited::Repeat) {
            self.history.stop_listening();
        }
    }

    fn note_rematch(&mut self, offer: Rematch, live: &mut LiveGame) {
        if (self.rematch, offer) == (Rematch::Unasked, Rematch::TheyAsked) {
            live.tell(SessionEvent::RematchOffered);
        }
        if [Rematch::Unasked, offer].contains(&self.rematch) {
            self.rematch = offer;
        } else {
            self.start_next_game(live);
            self.contact.turn_to(Topic::LastGame);
        }
    }

    fn has_met(&self) -> bool {
        matches!(self.meeting, Meeting::Met | Meeting::Moving)
    }

    fn follow(&mut self, event: LinkEvent, live: &mut LiveGame) {
        match event {
            LinkEvent::Listening { bound, directions } => {
                self.note_address(bound, directions, live)
            }
            LinkEvent::Resumable(is_resumable) => self.is_resumable = is_resumable,
            LinkEvent::Up(connection) => self.greet(connection, live),
            LinkEvent::Line(line) => {
                if let Err(breach) = self.hear(&line, live) {
                    self.handle_breach(&breach, live);
                }
            }
            LinkEvent::Garbled(fault) => self.handle_breach(&Breach::Garbled(fault), live),
            LinkEvent::Dropped => self.lose_link(Outage::Dropped, live),
            LinkEvent::Left => self.lose_link(Outage::Left, live),
            LinkEvent::Notice(cause) => live.tell(SessionEvent::Notice(cause)),
            LinkEvent::Failed(_) if live.record.is_finished() => self.contact.hang_up(live),
            LinkEvent::Failed(reason) => live.tell(SessionEvent::Failed(reason)),
        }
    }

    fn lose_link(&mut self, outage: Outage, live: &mut LiveGame) {
        self.contact = Contact::Down(outage);
        // Accepting it now would begin a game that they know nothing of. If it stands, they repeat it.
        if self.rematch == Rematch::TheyAsked {
            self.rematch = Rematch::Unasked;
        }
        // As in `connect`: the seat that is still taken is the one played last.
        if !live.record.is_finished() {
            live.save();
        }
    }

    fn note_address(&mut self, bound: Route, directions: Directions, live: &mut LiveGame) {
        let code = directions.code;
        match (&self.meeting, &bound) {
            (Meeting::Pending | Meeting::Invited(_), _) => {
                self.meeting = Meeting::Invited(directions)
            }
            (Meeting::Moving, Route::Tcp(address)) => {
                let (name, port) = (live.record.opponent_name(), address.port);
                let advice = format!("{name} can follow with \"battleship resume --port {port}\"");
                live.tell(SessionEvent::Notice(advice));
            }
            (Meeting::Moving | Meeting::Met, _) => {}
        }
        let invitation = &mut live.remote_mut().invitation;
        invitation.route = bound;
        invitation.code = Some(code);
        self.code = Some(code);
    }

    fn hear(&mut self, line: &str, live: &mut LiveGame) -> Result<(), Breach> {
        let Some(topic) = self.contact.count_line()? else { return Ok(()) };
        let message = Message::parse(line, live.record.rules());
        let message = message.ok_or_else(|| Breach::Rubbish(text::excerpt(line)))?;
        match (topic, message) {
            (Topic::Greeting, message) => {
                self.hear_greeting(message, live)?;
                self.send_chat(live);
            }
            (_, Message::Heard(count)) => self.chat.take_receipt(count),
            (_, Message::Say(line)) => {
                self.chat.count_heard();
                self.contact.send([self.chat.receipt()], live);
                if !line.is_blank() {
                    live.tell(SessionEvent::Said { by: live.opponent(), line });
                }
            }
            (Topic::ThisGame, message) => {
                if let Some(message) = self.history.set_aside(message, &live.record) {
                    self.hear_move(message, live)?;
                }
            }
            (Topic::LastGame, Message::Start { number, .. }) if number == live.remote().number => {
                self.contact.turn_to(Topic::ThisGame);
            }
            (Topic::LastGame | Topic::OtherGame, _) => {}
        }
        Ok(())
    }

    /// Ends the game against a peer that broke the protocol, unless its result already stands.
    fn handle_breach(&mut self, breach: &Breach, live: &mut LiveGame) {
        match (self.has_met(), live.remote().invitation.seat) {
            // Whoever this is, the real guest may still come.
            (false, Seat::Host) => self.contact.turn_to(Topic::OtherGame),
            (false, Seat::Guest) => self.refuse_host(breach, live),
            (true, _) => {
                if !live.record.is_finished() {
                    live.forfeit(breach.to_string());
                }
                live.close_save();
                self.contact.hang_up(live);
            }
        }
    }

    fn refuse_host(&mut self, breach: &Breach, live: &mut LiveGame) {
        live.tell(SessionEvent::Failed(format!("the other side {breach}")));
        self.contact.hang_up(live);
    }

    fn start_next_game(&mut self, live: &mut LiveGame) {
        live.close_save();
        self.start_game(live.remote().number.wrapping_add(1), &live.record.rules().clone(), live);
    }

    /// Begins and announces a fresh game with this number on the same invitation.
    fn start_game(&mut self, number: u32, rules: &Rules, live: &mut LiveGame) {
        let invitation = Invitation { code: self.code, ..live.remote().invitation.clone() };
        let remote = Remote::new(invitation, number);
        let (mut names, mut earlier_wins) = (live.record.names.clone(), live.record.wins());
        if remote.side() != live.record.side() {
            (names, earlier_wins) = (names.swapped(), earlier_wins.swapped());
        }
        live.begin(Record { earlier_wins, ..Record::new(rules, names, Opponent::Remote(remote)) });
        if self.has_met() {
            live.save();
        }
        self.history = History::Whole;
        self.incoming.clear();
        self.rematch = Rematch::Unasked;
        self.contact.reset_line_count();
        self.repeat_everything(live);
    }
}

/// A host's game, as a server lists it.
fn listing(record: &Record) -> Listing {
    let host = record.names[record.side()].to_string();
    Listing { host, rules: wording::rules_title(record.rules()) }
}

/// Only this module calls these, and only on a network game.
impl LiveGame {
    /// Nothing is left to settle, so the save gives up the code, and can be sent to anyone.
    fn close_save(&mut self) {
        let remote = self.remote_mut();
        (remote.awaits_receipt, remote.claimed_by) = (false, None);
        if remote.invitation.code.take().is_some() {
            self.save();
        }
    }

    fn remote(&self) -> &Remote {
        self.record.remote().expect("a network game has a remote opponent")
    }

    fn remote_mut(&mut self) -> &mut Remote {
        self.record.remote_mut().expect("a network game has a remote opponent")
    }
}

#[cfg(test)]
mod tests;
