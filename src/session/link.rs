//! Keeping two machines in step.
//!
//! On every connection each side says which game it is in and repeats everything it has said in
//! that game. Repeats are ignored, so wherever the link was cut, nothing is lost or doubled.

use super::{Request, Session};
use crate::game::notation::{self, RulesReader};
use crate::game::{Game, PerSide, Rules, text};
use crate::layout;
use crate::peer::{Address, Code, Connection, LinkEvent, Message, Progress, Role};
use crate::record::{Name, Opponent, Record, Remote};

/// Several times what the longest game takes.
const MAX_LINES_PER_GAME: usize = 10_000;

/// What a session knows about the link. None of it is saved.
#[derive(Debug, Default)]
pub(super) struct Link {
    state: LinkState,
    /// The command that brings a guest here.
    invite: Option<String>,
    has_met: bool,
    connection: Option<Connection>,
    /// The host's rules, while they arrive.
    rules: Option<RulesReader>,
    /// The game that the other side's lines on this connection are about.
    their_game: Option<u32>,
    lines_heard: usize,
    pub(super) we_want_rematch: bool,
    pub(super) they_want_rematch: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum LinkState {
    #[default]
    Opening,
    InStep,
    Dropped,
    /// The other side closed the game, and may resume it.
    Left,
    /// We hung up on a cheat.
    Closed,
}

impl Link {
    pub(super) fn has_met(&self) -> bool {
        self.has_met
    }

    pub(super) fn is_in_step(&self) -> bool {
        self.state == LinkState::InStep
    }
}

impl Session {
    pub(crate) fn link_state(&self) -> Option<LinkState> {
        self.record.remote().map(|_| self.link.state)
    }

    pub(crate) fn invite(&self) -> Option<&str> {
        self.link.invite.as_deref()
    }

    pub(crate) fn we_want_rematch(&self) -> bool {
        self.link.we_want_rematch
    }

    pub(crate) fn they_want_rematch(&self) -> bool {
        self.link.they_want_rematch
    }

    pub(super) fn connect(&mut self) {
        let Some(remote) = self.record.remote() else { return };
        self.link.has_met = remote.salt.is_some();
        let invitation = remote.invitation.clone();
        self.requests.push(Request::Connect { invitation, patient: self.link.has_met });
    }

    pub(super) fn follow_link(&mut self, event: LinkEvent) {
        match event {
            _ if self.link.state == LinkState::Closed => {}
            LinkEvent::Listening { bound, public, code } => self.note_invite(bound, &public, code),
            LinkEvent::Up(connection) => self.greet(connection),
            LinkEvent::Line(line) => {
                if let Err(breach) = self.hear(&line) {
                    self.catch(breach);
                }
            }
            LinkEvent::Garbled(fault) => self.catch(format!("sent rubbish: {fault}")),
            LinkEvent::Dropped => self.lose_link(LinkState::Dropped),
            LinkEvent::Left => self.lose_link(LinkState::Left),
            LinkEvent::Failed(_) if self.record.is_finished() => self.hang_up(),
            LinkEvent::Failed(reason) => self.fail(reason),
        }
    }

    pub(super) fn send(&mut self, messages: impl IntoIterator<Item = Message>) {
        self.send_lines(messages.into_iter().map(|message| message.to_string()).collect());
    }

    /// Ends the game against a peer that broke the protocol, unless its result already stands.
    pub(super) fn catch(&mut self, breach: String) {
        if !self.link.has_met {
            self.fail(format!("the other side {breach}"));
        } else if !self.record.is_finished() {
            self.forfeit(breach);
        }
        self.hang_up();
    }

    pub(super) fn offer_rematch(&mut self) {
        if !std::mem::replace(&mut self.link.we_want_rematch, true) {
            self.send([Message::Rematch]);
            self.rematch_if_agreed();
        }
    }

    pub(super) fn rematch_if_agreed(&mut self) {
        let Some(remote) = self.record.remote() else { return };
        if self.link.we_want_rematch && self.link.they_want_rematch {
            self.restart(remote.number.wrapping_add(1), self.record.rules().clone());
            self.catch_up();
        }
    }

    fn send_lines(&mut self, lines: Vec<String>) {
        if let Some(connection) = self.link.connection {
            self.requests.push(Request::Send { connection, lines });
        }
    }

    fn note_invite(&mut self, bound: Address, public: &Address, code: Code) {
        self.link.invite = Some(format!("battleship join {public} {code}"));
        if let Opponent::Remote(Remote { invitation, .. }) = &mut self.record.opponent {
            invitation.address = bound;
            invitation.code = Some(code);
        }
    }

    fn lose_link(&mut self, state: LinkState) {
        self.link.state = state;
        self.link.connection = None;
        self.link.their_game = None;
    }

    fn hang_up(&mut self) {
        self.lose_link(LinkState::Closed);
        self.requests.push(Request::HangUp);
    }

    fn is_host(&self) -> bool {
        self.record.remote().is_some_and(|remote| remote.invitation.role == Role::Host)
    }

    fn greet(&mut self, connection: Connection) {
        self.link.connection = Some(connection);
        self.send([Message::Name(self.record.names[self.record.side()].to_string())]);
        if self.is_host() {
            self.send_lines(notation::rule_lines(self.record.rules()).collect());
        }
        // A new guest first has to hear which game this is.
        if self.is_host() || self.link.has_met {
            self.catch_up();
        }
    }

    fn catch_up(&mut self) {
        let Some(remote) = self.record.remote() else { return };
        let start = Message::Start { number: remote.number, progress: self.progress() };
        self.send([start].into_iter().chain(self.transcript()));
    }

    fn hear(&mut self, line: &str) -> Result<(), String> {
        self.link.lines_heard += 1;
        if self.link.lines_heard > MAX_LINES_PER_GAME {
            return Err("flooded the link".into());
        }
        let rubbish = || format!("sent rubbish: \"{}\"", text::excerpt(line));
        let bad_rules = |error| format!("sent rules that cannot be played: {error}");
        let our_game = self.record.remote().map(|remote| remote.number);
        let is_greeting = self.link.their_game.is_none();
        match Message::parse(line, self.record.rules()).ok_or_else(rubbish)? {
            Message::Name(name) if is_greeting => self.name_opponent(Name::new(&name)),
            Message::Game(game) if is_greeting && !self.is_host() => {
                self.link.rules = Some(RulesReader::new(&game).map_err(bad_rules)?);
            }
            Message::Ship(ship) if is_greeting => {
                self.link.rules.as_mut().ok_or_else(rubbish)?.add_ship(&ship).map_err(bad_rules)?;
            }
            Message::Start { number, progress } => {
                let rules = self.link.rules.take().map(RulesReader::finish);
                if let Err(reason) =
                    self.align(number, progress, rules.transpose().map_err(bad_rules)?)
                {
                    self.fail(reason);
                }
            }
            _ if is_greeting => return Err(rubbish()),
            // The tail of the last game, from a peer that has yet to hear of the rematch.
            _ if self.link.their_game != our_game => {}
            message => self.obey(message).map_err(|breach| breach.unwrap_or_else(rubbish))?,
        }
        Ok(())
    }

    /// Compares the game that the other side says it is in with ours.
    fn align(&mut self, number: u32, theirs: Progress, rules: Option<Rules>) -> Result<(), String> {
        let (ours, is_new_guest) = (self.progress(), !self.link.has_met && !self.is_host());
        if self.link.their_game.replace(number) != Some(number) {
            self.link.lines_heard = 0;
        }
        if is_new_guest {
            let rules = rules.clone().ok_or("the host sent no rules")?;
            layout::check(&rules).map_err(|error| format!("under the host's rules {error}"))?;
            self.restart(number, rules);
            self.catch_up();
        }
        let our_number = self.record.remote().map_or(0, |remote| remote.number);
        if number == our_number.wrapping_add(1) && self.link.we_want_rematch {
            self.link.they_want_rematch = true;
            self.rematch_if_agreed();
        } else if number == our_number.wrapping_sub(1) && ours != Progress::Fighting {
            return Ok(());
        } else if number != our_number || rules.is_some_and(|rules| rules != *self.record.rules()) {
            return Err("the other side is in a different game; resume the same one on both".into());
        } else if ours == Progress::Placing && theirs == Progress::Fighting {
            return Err("that game is under way; carry it on with: battleship resume".into());
        } else if ours == Progress::Fighting && theirs == Progress::Placing {
            // A guest without its save, who is told so and leaves. The game keeps waiting.
            self.link.their_game = Some(number.wrapping_sub(1));
            return Ok(());
        } else if theirs == Progress::Placing {
            self.forget_their_fleet();
        }
        self.link.has_met = true;
        if std::mem::replace(&mut self.link.state, LinkState::InStep) != LinkState::InStep {
            self.await_reveal();
        }
        Ok(())
    }

    /// A fresh game with this number on the same invitation.
    fn restart(&mut self, number: u32, rules: Rules) {
        let Some(old) = self.record.remote() else { return };
        let remote = Remote { number, salt: None, commitment: None, aimed: None, ..old.clone() };
        let swapped = remote.side() != old.side();
        let names = &self.record.names;
        let names =
            PerSide::from_fn(|side| names[if swapped { side.other() } else { side }].clone());
        self.begin(Record::new(&rules, names, Opponent::Remote(remote)));
        self.link.we_want_rematch = false;
        self.link.they_want_rematch = false;
    }

    /// Lets a guest who left before the first shot come back and place afresh.
    fn forget_their_fleet(&mut self) {
        let Opponent::Remote(remote) = &mut self.record.opponent else { return };
        remote.commitment = None;
        let (side, mut game) = (remote.side(), Game::new(self.record.game.rules()));
        let ours = self.record.game.fleet(side).cloned();
        if ours.is_none_or(|fleet| game.place(side, fleet).is_ok()) {
            self.record.game = game;
        }
    }
}
