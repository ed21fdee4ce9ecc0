//! Agreeing on which game is being played: the greeting at the start of each connection, with the
//! names and the rules, and the rematch that starts each later game.

use super::{Breach, History, LinkStatus, Network, Rematch, moves};
use crate::game::notation::{self, RulesDraft};
use crate::game::{Game, Rules, RulesError};
use crate::network::{Connection, Invitation, Message, Readiness};
use crate::session::record::{Name, Opponent, Record, Remote};
use crate::session::{LiveGame, Request, SessionEvent};

impl Network {
    /// Sends our half of the greeting on a new connection.
    pub(super) fn greet(&mut self, connection: Connection, live: &mut LiveGame) {
        if self.connection.replace(connection).is_some() {
            self.status = LinkStatus::Dropped;
        }
        (self.lines_heard, self.hosts_rules) = (0, None);
        self.incoming.clear();
        self.send([self.chat.receipt()], live);
        self.send(introduction(live), live);
        // A new guest has no game to repeat, until the host has said which game this is.
        if live.remote().is_host() || self.has_met {
            self.repeat_game(live);
        }
    }

    /// Sends everything that we have said in this game, in case the other side missed any of it.
    fn repeat_game(&self, live: &mut LiveGame) {
        self.send(moves::transcript(live).into_iter().chain(self.rematch_request(live)), live);
    }

    /// Takes one line of the other side's greeting, which ends with `start`.
    pub(super) fn hear_greeting(
        &mut self,
        message: Message,
        live: &mut LiveGame,
    ) -> Result<(), Breach> {
        let (is_guest, [us, them]) = (!live.remote().is_host(), live.record.sides());
        let is_newcomer = is_guest && !self.has_met;
        let unplayable = |error: RulesError| format!("sent rules that cannot be played: {error}");
        match (message, &mut self.hosts_rules) {
            (Message::Heard(count), _) => self.chat.take_first_receipt(count),
            (Message::Name(name), _) => {
                live.name_opponent(Name::new(&name));
                // If both players have one name, it is the guest's that changes, on both machines.
                live.record.tell_names_apart(if is_guest { us } else { them });
            }
            (Message::Score { host, guest }, _) if is_newcomer => {
                (live.record.earlier_wins[us], live.record.earlier_wins[them]) = (guest, host);
            }
            // A player who has already played in this match keeps their own count.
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
                // The other side has accepted a rematch that we offered, perhaps before we last
                // quit.
                if live.record.is_finished() && number == live.remote().number.wrapping_add(1) {
                    self.start_next_game(live);
                }
                self.compare_games(number, readiness, rules == *live.record.rules(), live);
            }
            (message, _) => return Err(moves::out_of_turn(&message)),
        }
        Ok(())
    }

    /// Works out whether the game that the other side says it is in is ours. If it is not, we go on
    /// waiting for the right opponent.
    fn compare_games(
        &mut self,
        number: u32,
        theirs: Readiness,
        has_our_rules: bool,
        live: &mut LiveGame,
    ) {
        use Readiness::{Fighting, Placing};

        let (our_number, ours) = (live.remote().number, moves::readiness(live));
        self.is_one_game_ahead = ours != Fighting && number.wrapping_add(1) == our_number;
        self.status = LinkStatus::DifferentGame;
        match (ours, theirs) {
            _ if self.is_one_game_ahead => self.status = LinkStatus::InStep,
            (Placing, Fighting) if !self.has_met => {
                let advice = "that game is under way; choose Continue, or run resume";
                live.tell(SessionEvent::Failed(advice.into()));
            }
            // No shot is fired until both fleets are placed, so these cannot be one game.
            (Placing, Fighting) | (Fighting, Placing) => {}
            _ if number == our_number && has_our_rules => self.join_game(ours, theirs, live),
            _ => {}
        }
    }

    /// Both sides are in our game. The other side will now repeat its part of it.
    fn join_game(&mut self, ours: Readiness, theirs: Readiness, live: &mut LiveGame) {
        // Until the first shot, the other player may leave and place a new fleet. Our save may not
        // know of that, so we forget their commitment, and take the one that they send next.
        let may_have_moved = ours != Readiness::Fighting && self.history != History::Whole;
        if theirs == Readiness::Placing || may_have_moved {
            live.remote_mut().commitment = None;
            live.record.game.withdraw(live.opponent());
        }
        if theirs == Readiness::Fighting {
            self.listen_for_missed_moves();
        }
        (self.status, self.has_met, self.directions) = (LinkStatus::InStep, true, None);
        self.has_server_seen_both = self.is_seated;
        live.remote_mut().claimed_by = None;
        live.save();
    }

    /// Our request for a rematch, if it is due. The request is held back while our save holds the
    /// join code, so that no finished save can admit anyone to a later game.
    pub(super) fn rematch_request(&self, live: &LiveGame) -> Option<Message> {
        let is_due = self.rematch == Rematch::WeAsked && !live.record.awaits_receipt();
        is_due.then_some(Message::Rematch)
    }

    /// Notes one side's request for a rematch, and starts it if the other side has asked too.
    pub(super) fn note_rematch(&mut self, request: Rematch, live: &mut LiveGame) {
        if (self.rematch, request) == (Rematch::Unasked, Rematch::TheyAsked) {
            live.tell(SessionEvent::RematchOffered);
        }
        if [Rematch::Unasked, request].contains(&self.rematch) {
            self.rematch = request;
        } else {
            self.start_next_game(live);
            self.is_one_game_ahead = true;
        }
    }

    fn start_next_game(&mut self, live: &mut LiveGame) {
        live.settle();
        self.start_game(live.remote().number.wrapping_add(1), &live.record.rules().clone(), live);
    }

    /// Begins and announces a fresh game with this number, on the same invitation.
    fn start_game(&mut self, number: u32, rules: &Rules, live: &mut LiveGame) {
        let invitation = Invitation { code: self.code, ..live.remote().invitation.clone() };
        let remote = Remote { opponent: live.remote().opponent, ..Remote::new(invitation, number) };
        let (mut names, mut earlier_wins) = (live.record.names.clone(), live.record.wins());
        if remote.side() != live.record.side() {
            (names, earlier_wins) = (names.swapped(), earlier_wins.swapped());
        }
        let record = Record::new(Game::new(rules), names, Opponent::Remote(remote));
        live.begin(Record { earlier_wins, ..record });
        if self.has_met {
            live.save();
        }
        (self.history, self.missed, self.incoming) = (History::Whole, Vec::new(), Vec::new());
        (self.rematch, self.lines_heard) = (Rematch::Unasked, 0);
        self.repeat_game(live);
    }
}

/// Our lines before `start`: our name, and from a host the rules and the match's score.
fn introduction(LiveGame { record, .. }: &LiveGame) -> Vec<String> {
    let mut lines = vec![Message::Name(record.names[record.side()].to_string()).to_string()];
    if record.remote().is_some_and(Remote::is_host) {
        let [host, guest] = record.sides().map(|side| record.earlier_wins[side]);
        lines.extend(notation::rule_lines(record.rules()));
        lines.push(Message::Score { host, guest }.to_string());
    }
    lines
}

/// Everything that an absent player needs to hear, if the game has ended or we have claimed it. A
/// server delivers these lines as if they came on a connection of ours.
pub(super) fn lines_for_absent_player(live: &LiveGame) -> Option<Vec<String>> {
    let has_claimed = live.record.claimed_by() == Some(live.record.side());
    if !has_claimed && live.game().ending().is_none() {
        return None;
    }
    let said = moves::transcript(live).into_iter().chain(has_claimed.then_some(Message::Claim));
    Some(introduction(live).into_iter().chain(said.map(|line| line.to_string())).collect())
}
