//! Both sides' moves in the current game.
//!
//! Every change is saved before it is sent, and `catch_up` deals with a save that failed.

use super::breach::Breach;
use super::{Network, Rematch, transcript};
use crate::game::{Fleet, Refusal, Report, Side, Span, Square};
use crate::session::live_game::LiveGame;
use crate::session::message::{Request, SessionEvent};
use crate::session::network::protocol::{Commitment, Message, Salt};
use crate::session::record::TheirFleet;

/// Our moves.
impl Network {
    pub(super) fn commit(&self, salt: Salt, live: &mut LiveGame) {
        live.remote_mut().salt = Some(salt);
        live.save();
        self.link.send(transcript::commitment(&live.record), live);
    }

    pub(in crate::session) fn fire(
        &mut self,
        squares: &[Square],
        live: &mut LiveGame,
    ) -> Result<(), Refusal> {
        live.game().check_shots(live.record.side(), squares)?;
        self.history.note_shot();
        live.remote_mut().aimed = squares.to_vec();
        live.save();
        self.link.send(transcript::unanswered_shots(&live.record), live);
        Ok(())
    }

    pub(in crate::session) fn announce_hint(&self, live: &mut LiveGame) {
        self.link.send([Message::Assisted], live);
    }

    pub(in crate::session) fn announce_resignation(&mut self, live: &mut LiveGame) {
        self.link.send([Message::Resign], live);
        self.reveal_if_over(live);
        // The missed shots no longer count, but a reveal may be among what was set aside.
        if !self.history.is_whole() {
            self.catch_up(live);
        }
    }

    pub(super) fn reveal_if_over(&self, live: &mut LiveGame) {
        self.link.send(transcript::reveal(&live.record), live);
    }
}

/// Their moves.
impl Network {
    pub(super) fn hear_move(
        &mut self,
        message: Message,
        live: &mut LiveGame,
    ) -> Result<(), Breach> {
        let next = live.game().shots().len() + 1;
        let (them, is_over) = (live.opponent(), live.game().ending().is_some());
        let awaited = live.remote().aimed.first().copied().filter(|_| !is_settled(live));
        match message {
            Message::Commit(commitment) => take_commitment(commitment, live)?,
            Message::Report { number, report }
                if number == next && awaited == Some(report.square) =>
            {
                self.take_report(report, live)?;
            }
            // Repeats after a reconnection, and moves that crossed a resignation.
            Message::Fire { number, .. } | Message::Report { number, .. }
                if number < next || is_over => {}
            Message::Fire { number, square } if number == next + self.incoming.len() => {
                self.take_shot(square, live)?;
            }
            Message::Report { number, report } if number == next => {
                return Err(Breach::Unasked(report));
            }
            Message::Assisted => {
                if live.note_assisted(them) {
                    live.tell(SessionEvent::TookHint(them));
                }
            }
            Message::Resign if live.game().is_placed(them) => self.take_resignation(live),
            Message::Reveal { salt, spans } if is_over => verify(salt, spans, live)?,
            Message::Rematch if live.record.is_finished() => {
                self.note_rematch(Rematch::TheyAsked, live);
            }
            _ => return Err(Breach::out_of_turn(&message)),
        }
        Ok(())
    }

    /// No shot of a volley is answered until all have come.
    fn take_shot(&mut self, square: Square, live: &mut LiveGame) -> Result<(), Breach> {
        let (them, next) = (live.opponent(), live.game().shots().len() + 1);
        let illegal = |refusal| Breach::Shot(square, refusal);
        live.game().check_shot(them, square).map_err(illegal)?;
        self.incoming.push(square);
        if self.incoming.len() < live.game().shots_at_once() {
            return Ok(());
        }
        let volley = std::mem::take(&mut self.incoming);
        let reports = live.play(|game| game.fire_all(them, &volley)).map_err(illegal)?;
        let answers =
            (next..).zip(reports).map(|(number, report)| Message::Report { number, report });
        self.link.send(answers, live);
        self.reveal_if_over(live);
        Ok(())
    }

    fn take_report(&mut self, report: Report, live: &mut LiveGame) -> Result<(), Breach> {
        pardon_if_overdue(live);
        let us = live.record.side();
        let mut answered = live.game().clone();
        // A shot that was fired before a resignation still lands, and may be the one that wins.
        let resigner = answered.take_back_resignation();
        let applied = answered.apply(us, report.clone());
        applied.map_err(|refusal| Breach::Report(report, Box::new(refusal)))?;
        let aimed = &mut live.remote_mut().aimed;
        aimed.remove(0);
        if answered.ending().is_some() {
            aimed.clear();
        } else if let Some(loser) = resigner {
            answered.resign(loser).expect("the game is not over");
        }
        live.advance_to(answered);
        self.history.note_answer();
        if resigner.is_none() {
            self.reveal_if_over(live);
        }
        Ok(())
    }

    /// If both resign at once, it is the side that fired first that loses, on both machines.
    fn take_resignation(&self, live: &mut LiveGame) {
        let (them, was_over) = (live.opponent(), live.game().ending().is_some());
        let outranks_ours = live.game().resigner() == Some(Side::Second)
            && them == Side::First
            && !is_settled(live);
        if outranks_ours {
            pardon_if_overdue(live);
            live.record.game.take_back_resignation();
        }
        let mut game = live.game().clone();
        if game.resign(them).is_ok() {
            live.advance_to(game);
            if !was_over {
                self.reveal_if_over(live);
            }
        }
    }
}

fn take_commitment(commitment: Commitment, live: &mut LiveGame) -> Result<(), Breach> {
    let them = live.opponent();
    if live.record.game.conceal(them).is_ok() {
        live.remote_mut().their_fleet = TheirFleet::Committed(commitment);
        live.save();
        live.request(Request::CloseInvitation);
    }
    let is_same = live.remote().their_fleet.commitment() == Some(commitment);
    if is_same { Ok(()) } else { Err(Breach::SecondCommitment) }
}

/// Whether nothing that arrives can change the result any more.
fn is_settled(live: &LiveGame) -> bool {
    live.record.is_finished() && !live.record.is_overdue()
}

fn pardon_if_overdue(live: &mut LiveGame) {
    if let TheirFleet::Overdue(commitment) = live.remote().their_fleet {
        live.remote_mut().their_fleet = TheirFleet::Committed(commitment);
        live.record.game.pardon();
    }
}

fn verify(salt: Salt, spans: Vec<Span>, live: &mut LiveGame) -> Result<(), Breach> {
    pardon_if_overdue(live);
    let revealed = Commitment::to(&spans, live.remote().invitation.seat.other(), salt);
    if live.remote().their_fleet.commitment() != Some(revealed) {
        return Err(Breach::MovedShip);
    }
    let (them, fleet) = (live.opponent(), Fleet::new(live.record.rules(), spans)?);
    live.play(|game| game.reveal(them, fleet)).map_err(Breach::Lie)
}
