//! The start of each connection: names, rules, and whether both sides are in the same game.

use super::{Breach, Meeting, Network, Outage, Topic, Witness, moves};
use crate::game::notation::{self, RulesDraft};
use crate::game::{Rules, RulesError};
use crate::network::{Connection, Message, Readiness, Seat};
use crate::session::record::Name;
use crate::session::{LiveGame, Request, SessionEvent};

impl Network {
    pub(super) fn greet(&mut self, connection: Connection, live: &mut LiveGame) {
        if self.connection.replace(connection).is_some() {
            self.outage = Outage::Dropped;
        }
        (self.topic, self.lines_heard, self.hosts_rules) = (Topic::Greeting, 0, None);
        self.incoming.clear();
        self.word_left = None;
        self.send([self.chat.receipt()], live);
        self.send(introduction(live), live);
        let is_host = live.remote().invitation.seat == Seat::Host;
        // A new guest first has to hear which game this is.
        if is_host || self.has_met() {
            self.repeat_everything(live);
        }
    }

    pub(super) fn repeat_everything(&self, live: &mut LiveGame) {
        let mut messages = moves::transcript(live);
        messages.extend(self.rematch_request(live));
        self.send(messages, live);
    }

    pub(super) fn hear_greeting(
        &mut self,
        message: Message,
        live: &mut LiveGame,
    ) -> Result<(), Breach> {
        let is_guest = live.remote().invitation.seat == Seat::Guest;
        let is_newcomer = is_guest && !self.has_met();
        let unplayable = |error: RulesError| format!("sent rules that cannot be played: {error}");
        match (message, &mut self.hosts_rules) {
            (Message::Heard(count), _) => {
                self.chat.take_receipt(count);
                self.chat.send_again();
            }
            (Message::Name(name), _) => take_name(&name, live),
            (Message::Score { host, guest }, _) if is_newcomer => {
                let [us, them] = live.record.sides();
                (live.record.earlier_wins[us], live.record.earlier_wins[them]) = (guest, host);
            }
            // Whoever has played in the match keeps their own count.
            (Message::Score { .. }, _) => {}
            (Message::Game(game), rules) if is_guest => {
                *rules = Some(RulesDraft::from_game_line(&game).map_err(unplayable)?)
            }
            (Message::Ship(ship), Some(rules)) => rules.add_ship(&ship).map_err(unplayable)?,
            (Message::Start { number, readiness }, rules) => {
                let rules = match rules.take() {
                    Some(rules) => rules.finish().map_err(unplayable)?,
                    None if is_guest => return Err("sent no rules".into()),
                    None => live.record.rules().clone(),
                };
                if is_newcomer {
                    live.request(Request::CheckRules(rules.clone()));
                    self.start_game(number, &rules, live);
                }
                self.compare_games(number, readiness, &rules, live);
            }
            (message, _) => return Err(moves::out_of_turn(&message)),
        }
        Ok(())
    }

    /// Works out whether the game that the other side says it is in is ours.
    fn compare_games(
        &mut self,
        number: u32,
        theirs: Readiness,
        rules: &Rules,
        live: &mut LiveGame,
    ) {
        // The other side has accepted a rematch that we offered, perhaps before we last quit.
        if live.record.is_finished() && number == live.remote().number.wrapping_add(1) {
            self.start_next_game(live);
        }
        let (our_number, ours) = (live.remote().number, moves::readiness(live));
        if ours != Readiness::Fighting && number.wrapping_add(1) == our_number {
            self.topic = Topic::LastGame;
            return;
        }
        let is_same_game = number == our_number && rules == live.record.rules();
        match (ours, theirs) {
            (Readiness::Placing, Readiness::Fighting) if !self.has_met() => {
                let advice = "that game is under way; choose Continue, or run resume";
                live.tell(SessionEvent::Failed(advice.into()));
            }
            (Readiness::Placing, Readiness::Fighting)
            | (Readiness::Fighting, Readiness::Placing) => {}
            _ if is_same_game => return self.join_game(ours, theirs, live),
            _ => {}
        }
        // We go on waiting for the right opponent.
        self.topic = Topic::OtherGame;
    }

    fn join_game(&mut self, ours: Readiness, theirs: Readiness, live: &mut LiveGame) {
        // Before the first shot a player may leave and place afresh, without our save knowing.
        let may_have_moved = ours != Readiness::Fighting && !self.history.is_whole();
        if theirs == Readiness::Placing || may_have_moved {
            live.remote_mut().commitment = None;
            live.record.game.withdraw(live.opponent());
        }
        if theirs == Readiness::Fighting {
            self.history.start_listening();
        }
        (self.topic, self.meeting) = (Topic::ThisGame, Meeting::Met);
        if self.witness == Witness::SawSeats {
            self.witness = Witness::SawGame;
        }
        live.remote_mut().claimed_by = None;
        live.save();
    }
}

/// The lines before `start`: our name, and from a host the rules and the score.
fn introduction(live: &LiveGame) -> Vec<String> {
    let record = &live.record;
    let mut lines = vec![Message::Name(record.names[record.side()].to_string()).to_string()];
    if live.remote().invitation.seat == Seat::Host {
        let [host, guest] = record.sides().map(|side| record.earlier_wins[side]);
        lines.extend(notation::rule_lines(record.rules()));
        lines.push(Message::Score { host, guest }.to_string());
    }
    lines
}

/// All that an absent player needs to know of a game that we have ended or claimed.
pub(super) fn parting_word(live: &LiveGame) -> Option<Vec<String>> {
    let has_claimed = live.record.claimed_by() == Some(live.record.side());
    if !has_claimed && live.game().ending().is_none() {
        return None;
    }
    let said = moves::transcript(live).into_iter().chain(has_claimed.then_some(Message::Claim));
    Some(introduction(live).into_iter().chain(said.map(|line| line.to_string())).collect())
}

/// If both players have one name, it is the guest's that changes, on both machines.
fn take_name(name: &str, live: &mut LiveGame) {
    live.name_opponent(Name::new(name));
    let is_guest = live.remote().invitation.seat == Seat::Guest;
    let guest = if is_guest { live.record.side() } else { live.opponent() };
    live.record.tell_names_apart(guest);
}
