//! Both sides' moves in the current game.
//!
//! Every change is saved before it is sent, and `catch_up` deals with a save that failed.

use super::breach::Breach;
use super::catch_up::{self, UnsavedMove};
use super::{Network, Rematch, transcript};
use crate::game::{Fleet, Refusal, Report, Side, Span, Square};
use crate::network::{Commitment, Message, Salt};
use crate::session::live_game::LiveGame;
use crate::session::message::{Request, SessionEvent};

/// Our moves.
impl Network {
    pub(super) fn commit(&self, salt: Salt, live: &mut LiveGame) {
        live.remote_mut().salt = Some(salt);
        live.save();
        self.contact.send(transcript::commitment(&live.record), live);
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
        self.contact.send(transcript::unanswered_shots(&live.record), live);
        Ok(())
    }

    pub(in crate::session) fn announce_hint(&self, live: &mut LiveGame) {
        self.contact.send([Message::Assisted], live);
    }

    pub(in crate::session) fn announce_resignation(&mut self, live: &mut LiveGame) {
        lift_claim(live);
        self.contact.send([Message::Resign], live);
        self.reveal_if_over(live);
        // The missed shots no longer count, but a reveal may be among what was set aside.
        if !self.history.is_whole() {
            self.catch_up(live);
        }
    }

    /// The game is unsettled from now until the other side is heard from.
    pub(in crate::session) fn claim_abandoned(&mut self, live: &mut LiveGame) {
        live.remote_mut().claimed_by = Some(live.record.side());
        live.save();
    }

    /// Plays what was missed, taking our own moves on trust. Theirs are checked as always.
    pub(in crate::session) fn catch_up(&mut self, live: &mut LiveGame) {
        for message in self.history.take_missed() {
            match catch_up::unsaved_move(&message, &live.record) {
                Some(UnsavedMove::Shot(square)) => live.remote_mut().aimed = vec![square],
                Some(UnsavedMove::Resignation) => self.resign_again(live),
                None => {}
            }
            if let Err(breach) = self.hear_move(message, live) {
                // A shot taken on trust may be illegal, and a save that held it would not open.
                live.remote_mut().aimed.clear();
                return self.handle_breach(&breach, live);
            }
        }
    }

    fn resign_again(&self, live: &mut LiveGame) {
        let us = live.record.side();
        if live.play(|game| game.resign(us)).is_ok() {
            self.contact.send([Message::Resign], live);
            self.reveal_if_over(live);
        }
    }

    fn reveal_if_over(&self, live: &mut LiveGame) {
        self.contact.send(transcript::reveal(&live.record), live);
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
        let is_finished = live.record.is_finished();
        let awaited = live.remote().aimed.first().copied().filter(|_| !is_finished);
        // Whoever speaks has not abandoned the game.
        lift_claim(live);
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
            Message::Reveal { salt, spans } if is_over => self.verify(salt, spans, live)?,
            Message::Verified if is_finished => self.take_receipt(live),
            Message::Claim => {
                live.remote_mut().claimed_by = (!is_over).then_some(them);
                live.save();
            }
            Message::Rematch if is_finished => self.note_rematch(Rematch::TheyAsked, live),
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
        self.contact.send(answers, live);
        self.reveal_if_over(live);
        Ok(())
    }

    fn take_report(&mut self, report: Report, live: &mut LiveGame) -> Result<(), Breach> {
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
            && !live.record.is_finished();
        if outranks_ours {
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

    fn verify(&self, salt: Salt, spans: Vec<Span>, live: &mut LiveGame) -> Result<(), Breach> {
        let revealed = Commitment::to(&spans, live.remote().invitation.seat.other(), salt);
        if live.remote().commitment != Some(revealed) {
            return Err(Breach::MovedShip);
        }
        if live.record.is_finished() {
            return Ok(());
        }
        let mut game = live.game().clone();
        game.reveal(live.opponent(), Fleet::new(live.record.rules(), spans)?)
            .map_err(Breach::Lie)?;
        live.remote_mut().awaits_receipt = true;
        live.advance_to(game);
        self.contact.send([Message::Verified], live);
        Ok(())
    }

    fn take_receipt(&self, live: &mut LiveGame) {
        let was_awaited = live.record.awaits_receipt();
        live.close_save();
        if was_awaited {
            self.contact.send(self.rematch_request(live), live);
        }
    }
}

fn lift_claim(live: &mut LiveGame) {
    if live.remote_mut().claimed_by.take().is_some() {
        live.save();
    }
}

fn take_commitment(commitment: Commitment, live: &mut LiveGame) -> Result<(), Breach> {
    let them = live.opponent();
    if live.record.game.conceal(them).is_ok() {
        live.remote_mut().commitment = Some(commitment);
        live.save();
        live.request(Request::CloseInvitation);
    }
    let is_same = live.remote().commitment == Some(commitment);
    if is_same { Ok(()) } else { Err(Breach::SecondCommitment) }
}
