//! Keeping two machines in step.
//!
//! On every connection each side says which game it is in and repeats everything it has said in
//! that game. Repeats are ignored, so wherever the link was cut, nothing is lost or doubled.

use super::{Breach, Request, Session};
use crate::game::notation::{self, RulesReader};
use crate::game::{PerSide, Rules, text};
use crate::layout;
use crate::play::link_protocol::{
    Address, Code, Connection, LinkEvent, Message, Patience, Progress, Seat,
};
use crate::play::record::{Name, Opponent, Record, Remote};

/// Several times what the longest game takes.
const MAX_LINES_PER_GAME: usize = 10_000;

/// What a session knows about the other machine. None of it is saved.
#[derive(Debug, Default)]
pub(super) struct Contact {
    pub(super) state: LinkState,
    pub(super) has_met: bool,
    pub(super) we_want_rematch: bool,
    pub(super) they_want_rematch: bool,
    /// The command that brings a guest here.
    invite: Option<String>,
    connection: Option<Connection>,
    topic: Topic,
    /// The host's rules, while they arrive.
    rules: Option<RulesReader>,
    lines_heard: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum LinkState {
    #[default]
    Opening,
    InStep,
    /// The other side has opened some other game, or has no save of this one.
    AtOdds,
    Dropped,
    /// The other side closed the game, and may resume it.
    Left,
    /// We hung up on a cheat.
    Closed,
}

/// What the other side's lines on this connection are about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Topic {
    /// Its name and the rules, up to its first `start`.
    #[default]
    Greeting,
    ThisGame,
    /// The game before ours, until it hears of the rematch.
    LastGame,
    OtherGame,
}

impl Session {
    pub(crate) fn link_state(&self) -> Option<LinkState> {
        self.record.remote().map(|_| self.contact.state)
    }

    pub(crate) fn invite(&self) -> Option<&str> {
        self.contact.invite.as_deref()
    }

    pub(crate) fn we_want_rematch(&self) -> bool {
        self.contact.we_want_rematch && self.can_rematch()
    }

    pub(crate) fn they_want_rematch(&self) -> bool {
        self.contact.they_want_rematch && self.can_rematch()
    }

    pub(super) fn connect(&mut self, remote: Remote) {
        self.contact.has_met = remote.salt.is_some();
        let patience =
            if self.contact.has_met { Patience::KeepCalling } else { Patience::CallOnce };
        self.requests.push(Request::Connect(remote.invitation, patience));
    }

    pub(super) fn follow_link(&mut self, event: LinkEvent) {
        match event {
            _ if self.contact.state == LinkState::Closed => {}
            LinkEvent::Listening { bound, public, code } => self.note_invite(bound, &public, code),
            LinkEvent::Up(connection) => self.greet(connection),
            LinkEvent::Line(line) => {
                if let Err(breach) = self.hear(&line) {
                    self.catch(&breach);
                }
            }
            LinkEvent::Garbled(fault) => self.catch(&Breach::Garbled(fault)),
            LinkEvent::Dropped => self.lose_link(LinkState::Dropped),
            LinkEvent::Left => self.lose_link(LinkState::Left),
            LinkEvent::Failed(_) if self.record.is_finished() => self.hang_up(),
            LinkEvent::Failed(reason) => self.fail(reason),
        }
    }

    pub(super) fn send(&mut self, messages: impl IntoIterator<Item = Message>) {
        self.send_lines(messages.into_iter().map(|message| message.to_string()).collect());
    }

    pub(super) fn offer_rematch(&mut self) {
        if !self.contact.we_want_rematch {
            self.contact.we_want_rematch = true;
            self.send([Message::Rematch]);
            self.rematch_if_agreed();
        }
    }

    pub(super) fn rematch_if_agreed(&mut self) {
        if self.contact.we_want_rematch && self.contact.they_want_rematch {
            self.restart(self.number().wrapping_add(1), &self.record.rules().clone());
            self.contact.topic = Topic::LastGame;
        }
    }

    /// Ends the game against a peer that broke the protocol, unless its result already stands.
    fn catch(&mut self, breach: &Breach) {
        if !self.contact.has_met && self.is_host() {
            // Whoever this is, the real guest may still come.
            self.contact.topic = Topic::OtherGame;
            return;
        }
        if !self.contact.has_met {
            self.fail(format!("the other side {breach}"));
        } else if !self.record.is_finished() {
            self.forfeit(breach.to_string());
        }
        self.hang_up();
    }

    fn send_lines(&mut self, lines: Vec<String>) {
        if let Some(connection) = self.contact.connection {
            self.requests.push(Request::Send { connection, lines });
        }
    }

    fn note_invite(&mut self, bound: Address, public: &Address, code: Code) {
        self.contact.invite = Some(format!("battleship join {public} {code}"));
        self.change_remote(|remote| {
            remote.invitation.address = bound;
            remote.invitation.code = Some(code);
        });
    }

    fn lose_link(&mut self, state: LinkState) {
        self.contact.state = state;
        self.contact.connection = None;
    }

    fn hang_up(&mut self) {
        self.lose_link(LinkState::Closed);
        self.requests.push(Request::HangUp);
    }

    fn is_host(&self) -> bool {
        self.record.remote().is_some_and(|remote| remote.invitation.seat == Seat::Host)
    }

    pub(super) fn number(&self) -> u32 {
        self.record.remote().map_or(0, |remote| remote.number)
    }

    fn greet(&mut self, connection: Connection) {
        self.contact.connection = Some(connection);
        self.contact.topic = Topic::Greeting;
        self.contact.lines_heard = 0;
        self.send([Message::Name(self.record.names[self.record.side()].to_string())]);
        if self.is_host() {
            self.send_lines(notation::rule_lines(self.record.rules()).collect());
        }
        // A new guest first has to hear which game this is.
        if self.is_host() || self.contact.has_met {
            self.catch_up();
        }
    }

    fn catch_up(&mut self) {
        self.send([Message::Start { number: self.number(), progress: self.progress() }]);
        self.send(self.transcript());
    }

    fn hear(&mut self, line: &str) -> Result<(), Breach> {
        self.contact.lines_heard += 1;
        if self.contact.lines_heard > MAX_LINES_PER_GAME {
            return Err(Breach::Flood);
        }
        let message = Message::parse(line, self.record.rules());
        match (self.contact.topic, message.ok_or_else(|| Breach::Rubbish(text::excerpt(line)))?) {
            (Topic::Greeting, message) => self.hear_greeting(message)?,
            (Topic::ThisGame, message) => self.obey(message)?,
            (Topic::LastGame, Message::Start { number, .. }) if number == self.number() => {
                self.fall_in()
            }
            (Topic::LastGame | Topic::OtherGame, _) => {}
        }
        Ok(())
    }

    fn hear_greeting(&mut self, message: Message) -> Result<(), Breach> {
        let is_guest = !self.is_host();
        match (message, &mut self.contact.rules) {
            (Message::Name(name), _) => self.name_opponent(Name::new(&name)),
            (Message::Game(game), rules) if is_guest => *rules = Some(RulesReader::new(&game)?),
            (Message::Ship(ship), Some(rules)) => rules.add_ship(&ship)?,
            (Message::Start { number, progress }, rules) => {
                let rules = match rules.take() {
                    Some(rules) => rules.finish()?,
                    None if is_guest => return Err(Breach::NoRules),
                    None => self.record.rules().clone(),
                };
                if is_guest && !self.contact.has_met {
                    layout::check(&rules)?;
                    self.restart(number, &rules);
                }
                self.compare(number, progress, &rules);
            }
            (message, _) => return Err(Breach::OutOfTurn(text::excerpt(&message.to_string()))),
        }
        Ok(())
    }

    /// Works out whether the game that the other side says it is in is ours.
    fn compare(&mut self, number: u32, theirs: Progress, rules: &Rules) {
        // It has accepted a rematch that we offered, perhaps before we last quit.
        if self.record.is_finished() && number == self.number().wrapping_add(1) {
            self.restart(number, &self.record.rules().clone());
        }
        let is_same = number == self.number() && rules == self.record.rules();
        match (self.progress(), theirs) {
            (Progress::Placing | Progress::Placed, _)
                if number.wrapping_add(1) == self.number() =>
            {
                self.contact.topic = Topic::LastGame;
            }
            (Progress::Placing, Progress::Fighting) if !self.contact.has_met => {
                self.fail("that game is under way; carry it on with: battleship resume".into());
            }
            (Progress::Placing, Progress::Fighting) | (Progress::Fighting, Progress::Placing) => {
                self.fall_out()
            }
            _ if !is_same => self.fall_out(),
            (_, Progress::Placing) => {
                self.forget_their_fleet();
                self.fall_in();
            }
            _ => self.fall_in(),
        }
    }

    fn fall_in(&mut self) {
        self.contact.topic = Topic::ThisGame;
        self.contact.state = LinkState::InStep;
        self.contact.has_met = true;
        self.await_reveal();
    }

    /// The game keeps waiting for the right opponent.
    fn fall_out(&mut self) {
        self.contact.topic = Topic::OtherGame;
        self.contact.state = LinkState::AtOdds;
    }

    /// Begins and announces a fresh game with this number on the same invitation.
    fn restart(&mut self, number: u32, rules: &Rules) {
        let Some(old) = self.record.remote() else { return };
        let remote = Remote {
            number,
            salt: None,
            commitment: None,
            aimed: None,
            is_overdue: false,
            ..old.clone()
        };
        let mut names = self.record.names.clone();
        if remote.side() != old.side() {
            names = PerSide::from_fn(|side| self.record.names[side.other()].clone());
        }
        self.begin(Record::new(rules, names, Opponent::Remote(remote)));
        self.contact.we_want_rematch = false;
        self.contact.they_want_rematch = false;
        self.contact.lines_heard = 0;
        self.catch_up();
    }

    /// Lets a guest who left before the first shot come back and place afresh.
    fn forget_their_fleet(&mut self) {
        self.change_remote(|remote| remote.commitment = None);
        self.record.game.withdraw(self.record.side().other());
    }
}
