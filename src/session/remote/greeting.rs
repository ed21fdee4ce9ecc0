//! The start of each connection: names, rules, and whether both sides are in the same game.

use super::breach::Breach;
use super::contact::Topic;
use super::{Meeting, Network, transcript};
use crate::game::Rules;
use crate::game::notation::RulesDraft;
use crate::network::{Connection, Message, Readiness, Seat};
use crate::session::live_game::LiveGame;
use crate::session::message::{Request, SessionEvent};
use crate::session::record::Name;

impl Network {
    pub(super) fn greet(&mut self, connection: Connection, live: &mut LiveGame) {
        self.contact.open(connection);
        self.incoming.clear();
        self.word_left = None;
        self.contact.send([self.chat.receipt()], live);
        self.contact.send_lines(transcript::introduction(&live.record), live);
        let is_host = live.remote().invitation.seat == Seat::Host;
        // A new guest first has to hear which game this is.
        if is_host || self.has_met() {
            self.repeat_everything(live);
        }
    }

    pub(super) fn repeat_everything(&self, live: &mut LiveGame) {
        let mut messages = transcript::of(&live.record);
        messages.extend(self.rematch_request(live));
        self.contact.send(messages, live);
    }

    pub(super) fn hear_greeting(
        &mut self,
        message: Message,
        live: &mut LiveGame,
    ) -> Result<(), Breach> {
        let is_guest = live.remote().invitation.seat == Seat::Guest;
        let is_newcomer = is_guest && !self.has_met();
        let Some(their_rules) = self.contact.rules() else { return Ok(()) };
        match (message, their_rules) {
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
                *rules = Some(RulesDraft::from_game_line(&game)?)
            }
            (Message::Ship(ship), Some(rules)) => rules.add_ship(&ship)?,
            (Message::Start { number, readiness }, rules) => {
                let rules = match rules.take() {
                    Some(rules) => rules.finish()?,
                    None if is_guest => return Err(Breach::NoRules),
                    None => live.record.rules().clone(),
                };
                if is_newcomer {
                    live.request(Request::CheckRules(rules.clone()));
                    self.start_game(number, &rules, live);
                }
                self.compare_games(number, readiness, &rules, live);
            }
            (message, _) => return Err(Breach::out_of_turn(&message)),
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
        // It has accepted a rematch that we offered, perhaps before we last quit.
        if live.record.is_finished() && number == live.remote().number.wrapping_add(1) {
            self.start_next_game(live);
        }
        let (our_number, ours) = (live.remote().number, transcript::readiness(&live.record));
        if ours != Readiness::Fighting && number.wrapping_add(1) == our_number {
            return self.contact.turn_to(Topic::LastGame);
        }
        let is_same_game = number == our_number && rules == live.record.rules();
        match (ours, theirs) {
            (Readiness::Placing, Readiness::Fighting) if !self.has_met() => {
                let advice = "that game is under way; choose Continue, or run resume";
                live.tell(SessionEvent::Failed(advice.into()));
                self.contact.turn_to(Topic::OtherGame);
            }
            // We go on waiting for the right opponent.
            (Readiness::Placing, Readiness::Fighting)
            | (Readiness::Fighting, Readiness::Placing) => {
                self.contact.turn_to(Topic::OtherGame);
            }
            _ if !is_same_game => self.contact.turn_to(Topic::OtherGame),
            _ => {
                // Before our first shot they may have placed afresh, without our save knowing.
                let may_have_moved = ours != Readiness::Fighting && !self.history.is_whole();
                if theirs == Readiness::Placing || may_have_moved {
                    forget_their_fleet(live);
                }
                if theirs == Readiness::Fighting {
                    self.history.start_listening();
                }
                self.contact.turn_to(Topic::ThisGame);
                self.meeting = Meeting::Met;
                live.remote_mut().claimed_by = None;
                live.save();
            }
        }
    }
}

/// If both players have one name, it is the guest's that changes, on both machines.
fn take_name(name: &str, live: &mut LiveGame) {
    live.name_opponent(Name::new(name));
    let is_guest = live.remote().invitation.seat == Seat::Guest;
    let guest = if is_guest { live.record.side() } else { live.opponent() };
    live.record.tell_names_apart(guest);
}

/// Lets a guest who left before the first shot come back and place afresh.
fn forget_their_fleet(live: &mut LiveGame) {
    let opponent = live.opponent();
    live.remote_mut().commitment = None;
    live.record.game.withdraw(opponent);
}
