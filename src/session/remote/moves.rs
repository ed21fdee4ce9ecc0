//! The moves of the current game: checking and answering the other side's, and turning ours into
//! messages.
//!
//! Every change is saved before it is sent. `catch_up` deals with a save that failed.

use super::{Breach, History, Network, Rematch};
use crate::game::{Fleet, Report, Shot, Side, Span, Square, text};
use crate::network::{Commitment, Message, Readiness, Salt, ServerNote};
use crate::session::{LiveGame, Request, SessionEvent};

impl Network {
    pub(super) fn announce_resignation(&self, live: &mut LiveGame) {
        lift_claim(live);
        self.send([Message::Resign].into_iter().chain(reveal(live)), live);
    }

    /// Takes one of the other side's lines about this game.
    pub(super) fn hear_move(
        &mut self,
        message: Message,
        live: &mut LiveGame,
    ) -> Result<(), Breach> {
        let next = live.game().shots().len() + 1;
        let (them, is_over) = (live.opponent(), live.game().ending().is_some());
        let is_finished = live.record.is_finished();
        let aimed = live.remote().aimed.first().copied().filter(|_| !is_finished);
        // A player who sends a move has not abandoned the game.
        lift_claim(live);
        match message {
            Message::Commit(commitment) => take_commitment(commitment, live)?,
            Message::Report { number, report }
                if number == next && aimed == Some(report.square) =>
            {
                self.take_report(report, live)?;
            }
            // These are repeats after a reconnection, or were sent before our resignation arrived.
            Message::Fire { number, .. } | Message::Report { number, .. }
                if number < next || is_over => {}
            Message::Fire { number, square } if number == next + self.incoming.len() => {
                self.take_shot(square, live)?;
            }
            Message::Report { number, report } if number == next => {
                return Err(format!("reported \"{report}\" for a shot that was not fired"));
            }
            Message::Assisted => {
                if live.note_assisted(them) {
                    live.tell(SessionEvent::TookHint(them));
                }
            }
            Message::Resign if live.game().is_placed(them) => self.take_resignation(live),
            Message::Reveal { salt, spans } if is_over => self.verify(salt, spans, live)?,
            Message::Verified if is_finished => {
                let was_rematch_held_back = live.record.awaits_receipt();
                live.settle();
                self.send(self.rematch_request(live).filter(|_| was_rematch_held_back), live);
            }
            Message::Claim => {
                live.remote_mut().claimed_by = (!is_over).then_some(them);
                live.save();
            }
            Message::Rematch if is_finished => self.note_rematch(Rematch::TheyAsked, live),
            _ => return Err(out_of_turn(&message)),
        }
        Ok(())
    }

    /// Answers a shot at our fleet. No shot of a volley is answered until all of them have come.
    fn take_shot(&mut self, square: Square, live: &mut LiveGame) -> Result<(), Breach> {
        let (them, next) = (live.opponent(), live.game().shots().len() + 1);
        let illegal = |refusal| format!("fired at {square}, but {refusal}");
        live.game().check_shot(them, square).map_err(illegal)?;
        self.incoming.push(square);
        if self.incoming.len() < live.game().shots_at_once() {
            return Ok(());
        }
        let volley = std::mem::take(&mut self.incoming);
        let reports = live.play(|game| game.fire_all(them, &volley)).map_err(illegal)?;
        let answer = |(number, report)| Message::Report { number, report };
        self.send((next..).zip(reports).map(answer), live);
        self.send(reveal(live), live);
        Ok(())
    }

    /// Takes the answer to the first of our unanswered shots.
    fn take_report(&mut self, report: Report, live: &mut LiveGame) -> Result<(), Breach> {
        let mut answered = live.game().clone();
        // A shot that was fired before a resignation still lands, and may be the one that wins.
        let resigner = answered.take_back_resignation();
        let impossible = |refusal| format!("reported \"{report}\", but {refusal}");
        answered.apply(live.record.side(), report.clone()).map_err(impossible)?;
        let aimed = &mut live.remote_mut().aimed;
        aimed.remove(0);
        if answered.ending().is_some() {
            aimed.clear();
        } else if let Some(loser) = resigner {
            answered.resign(loser).expect("the game is not over");
        }
        live.advance_to(answered);
        if self.history == History::FiredSince {
            self.history = History::Whole;
        }
        if resigner.is_none() {
            self.send(reveal(live), live);
        }
        Ok(())
    }

    /// If both resign at once, it is the side that fired first that loses, on both machines.
    fn take_resignation(&self, live: &mut LiveGame) {
        let (them, was_over) = (live.opponent(), live.game().ending().is_some());
        let have_both_resigned =
            them == Side::First && live.game().resigner() == Some(Side::Second);
        if have_both_resigned && !live.record.is_finished() {
            live.record.game.take_back_resignation();
        }
        if live.play(|game| game.resign(them)).is_ok() && !was_over {
            self.send(reveal(live), live);
        }
    }

    /// Checks the other side's revealed fleet against its commitment, the rules and all its
    /// reports.
    fn verify(&self, salt: Salt, spans: Vec<Span>, live: &mut LiveGame) -> Result<(), Breach> {
        let revealed = Commitment::to(&spans, live.remote().invitation.seat.other(), salt);
        if live.remote().commitment != Some(revealed) {
            return Err("moved a ship: the fleet revealed is not the one promised".into());
        }
        if live.record.is_finished() {
            return Ok(());
        }
        let illegal = |error| format!("played an illegal fleet: {error}");
        let fleet = Fleet::new(live.record.rules(), spans).map_err(illegal)?;
        let mut game = live.game().clone();
        game.reveal(live.opponent(), fleet).map_err(|refusal| format!("lied: {refusal}"))?;
        live.remote_mut().awaits_receipt = true;
        live.advance_to(game);
        self.send([Message::Verified], live);
        Ok(())
    }
}

/// Withdraws any claim that the game was abandoned.
fn lift_claim(live: &mut LiveGame) {
    if live.remote_mut().claimed_by.take().is_some() {
        live.save();
    }
}

/// The first commitment places the other side's fleet. Any later one must be a repeat of it.
fn take_commitment(commitment: Commitment, live: &mut LiveGame) -> Result<(), Breach> {
    let them = live.opponent();
    if live.record.game.conceal(them).is_ok() {
        live.remote_mut().commitment = Some(commitment);
        live.save();
        live.request(Request::TellServer(ServerNote::CloseInvitation));
    }
    let is_same = live.remote().commitment == Some(commitment);
    if is_same { Ok(()) } else { Err("tried to swap the fleet for another".into()) }
}

pub(super) fn out_of_turn(message: &Message) -> Breach {
    format!("sent \"{}\" out of turn", text::excerpt(&message.to_string()))
}

/// Everything that we have said in this game from `start` on, worked out from its record.
pub(super) fn transcript(live: &LiveGame) -> Vec<Message> {
    let (record, us) = (&live.record, live.record.side());
    let mut said =
        vec![Message::Start { number: live.remote().number, readiness: readiness(live) }];
    said.extend(commitment(live));
    for (number, Shot { by, report }) in (1..).zip(record.game.shots()) {
        said.push(if *by == us {
            Message::Fire { number, square: report.square }
        } else {
            Message::Report { number, report: report.clone() }
        });
    }
    said.extend(unanswered_shots(live));
    said.extend(record.assisted[us].then_some(Message::Assisted));
    said.extend((record.game.resigner() == Some(us)).then_some(Message::Resign));
    said.extend(reveal(live));
    said.extend(record.is_finished().then_some(Message::Verified));
    said
}

pub(super) fn readiness(live: &LiveGame) -> Readiness {
    let has_begun = !live.game().shots().is_empty() || live.game().ending().is_some();
    match live.remote().salt {
        _ if has_begun || !live.remote().aimed.is_empty() => Readiness::Fighting,
        Some(_) => Readiness::Placed,
        None => Readiness::Placing,
    }
}

/// The hash of our fleet, once that is placed and has its salt.
pub(super) fn commitment(live: &LiveGame) -> Option<Message> {
    let (remote, fleet) = (live.remote(), live.game().fleet(live.record.side())?);
    Some(Message::Commit(Commitment::to(fleet.spans(), remote.invitation.seat, remote.salt?)))
}

/// A `fire` message for each of our shots that has no report yet.
pub(super) fn unanswered_shots(live: &LiveGame) -> Vec<Message> {
    let numbered = (live.game().shots().len() + 1..).zip(&live.remote().aimed);
    numbered.map(|(number, &square)| Message::Fire { number, square }).collect()
}

/// The only message that holds our fleet. There is none until the game is over.
fn reveal(live: &LiveGame) -> Option<Message> {
    live.game().ending()?;
    let spans = live.game().fleet(live.record.side())?.spans().to_vec();
    Some(Message::Reveal { salt: live.remote().salt?, spans })
}
