//! Playing someone on another machine, who need not be trusted.
//!
//! Every change is saved before it is sent, so a save is never behind what the other side heard.

use std::time::Duration;

use super::{Breach, LinkState, Request, Session, Stage};
use crate::game::{Fleet, Report, Shot, Span, Square, text};
use crate::play::link_protocol::{Commitment, Message, Progress, Salt};
use crate::play::record::{Opponent, Remote};

/// Long enough to notice a dropped link and connect again.
const REVEAL_WAIT: Duration = Duration::from_secs(20);

impl Session {
    pub(super) fn progress(&self) -> Progress {
        let has_begun = !self.game().shots().is_empty() || self.game().ending().is_some();
        match self.record.remote() {
            Some(remote) if has_begun || remote.aimed.is_some() => Progress::Fighting,
            Some(Remote { salt: Some(_), .. }) => Progress::Placed,
            _ => Progress::Placing,
        }
    }

    /// Everything this side has said in this game.
    pub(super) fn transcript(&self) -> Vec<Message> {
        let mut said = Vec::from_iter(self.commit_message());
        for (number, Shot { by, report }) in (1..).zip(self.game().shots()) {
            said.push(if *by == self.record.side() {
                Message::Fire { number, square: report.square }
            } else {
                Message::Report { number, report: report.clone().into() }
            });
        }
        said.extend(self.aim_message());
        said.extend(self.record.assisted[self.record.side()].then_some(Message::Assisted));
        said.extend(self.has_resigned().then_some(Message::Resign));
        said.extend(self.reveal_message());
        said.extend(self.contact.we_want_rematch.then_some(Message::Rematch));
        said
    }

    pub(super) fn commit(&mut self, salt: Salt) {
        self.change_remote(|remote| remote.salt = Some(salt));
        self.save();
        self.send(self.commit_message());
    }

    pub(super) fn fire_remotely(&mut self, square: Square) {
        self.change_remote(|remote| remote.aimed = Some(square));
        self.save();
        self.send(self.aim_message());
    }

    pub(super) fn announce_resignation(&mut self) {
        self.send([Message::Resign]);
        self.reveal_if_over();
    }

    /// Hanging up must not save a cheat, so a lost link is no excuse, unless it was we who ended the
    /// game meanwhile.
    pub(super) fn await_reveal(&mut self) {
        let cannot_know = self.has_resigned() && self.contact.state != LinkState::InStep;
        if self.stage() == Stage::Verifying && !cannot_know {
            self.requests.push(Request::Alarm { after: REVEAL_WAIT, number: self.number() });
        }
    }

    /// The link stays open, because an honest player who was only cut off will still reveal.
    pub(super) fn stop_waiting_for_reveal(&mut self, number: u32) {
        if number == self.number() && self.stage() == Stage::Verifying {
            self.change_remote(|remote| remote.is_overdue = true);
            self.forfeit(Breach::NoReveal.to_string());
        }
    }

    /// Acts on a move in the current game.
    pub(super) fn obey(&mut self, message: Message) -> Result<(), Breach> {
        let (next, is_over) = (self.game().shots().len() + 1, self.game().ending().is_some());
        let opponent = self.record.side().other();
        match message {
            Message::Commit(commitment) => self.take_commitment(commitment)?,
            // Repeats after a reconnection, and moves that crossed a resignation.
            Message::Fire { number, .. } | Message::Report { number, .. }
                if number < next || is_over => {}
            Message::Fire { number, square } if number == next => self.take_shot(square)?,
            Message::Report { number, report } if number == next => self.take_report(report)?,
            Message::Assisted if self.record.assisted[opponent] => {}
            Message::Assisted => {
                self.record.assisted[opponent] = true;
                self.save();
            }
            Message::Resign if self.game().is_placed(opponent) => {
                if self.record.game.resign(opponent).is_ok() {
                    self.save();
                    self.reveal_if_over();
                }
            }
            Message::Reveal { salt, spans } if is_over => self.verify(salt, spans)?,
            Message::Rematch if self.record.is_finished() => {
                self.contact.they_want_rematch = true;
                self.rematch_if_agreed();
            }
            _ => return Err(Breach::OutOfTurn(text::excerpt(&message.to_string()))),
        }
        Ok(())
    }

    pub(super) fn change_remote(&mut self, change: impl FnOnce(&mut Remote)) {
        if let Opponent::Remote(remote) = &mut self.record.opponent {
            change(remote);
        }
    }

    fn has_resigned(&self) -> bool {
        self.game().resigner() == Some(self.record.side())
    }

    fn take_commitment(&mut self, commitment: Commitment) -> Result<(), Breach> {
        if self.record.game.conceal(self.record.side().other()).is_ok() {
            self.change_remote(|remote| remote.commitment = Some(commitment));
            self.save();
        }
        let is_same =
            self.record.remote().is_some_and(|remote| remote.commitment == Some(commitment));
        if is_same { Ok(()) } else { Err(Breach::SecondCommitment) }
    }

    fn take_shot(&mut self, square: Square) -> Result<(), Breach> {
        let fired = self.record.game.fire(self.record.side().other(), square);
        let report = fired.map_err(|refusal| Breach::Shot(square, refusal))?;
        self.save();
        self.send([Message::Report { number: self.game().shots().len(), report }]);
        self.reveal_if_over();
        Ok(())
    }

    fn take_report(&mut self, report: Report) -> Result<(), Breach> {
        if self.record.remote().and_then(|remote| remote.aimed) != Some(report.square) {
            return Err(Breach::Unasked(report));
        }
        let applied = self.record.game.apply(self.record.side(), report.clone().into());
        applied.map_err(|refusal| Breach::Report(report, Box::new(refusal)))?;
        self.change_remote(|remote| remote.aimed = None);
        self.save();
        self.reveal_if_over();
        Ok(())
    }

    fn verify(&mut self, salt: Salt, spans: Vec<Span>) -> Result<(), Breach> {
        if self.record.is_overdue() {
            self.change_remote(|remote| remote.is_overdue = false);
            self.record.game.pardon();
        }
        let is_promised = |remote: &Remote| {
            remote.commitment == Some(Commitment::to(&spans, remote.invitation.seat.other(), salt))
        };
        if !self.record.remote().is_some_and(is_promised) {
            return Err(Breach::MovedShip);
        }
        let fleet = Fleet::new(self.record.rules(), spans)?;
        self.record.game.reveal(self.record.side().other(), fleet).map_err(Breach::Lie)?;
        self.save();
        Ok(())
    }

    fn reveal_if_over(&mut self) {
        if let Some(reveal) = self.reveal_message() {
            self.send([reveal]);
            self.await_reveal();
        }
    }

    fn commit_message(&self) -> Option<Message> {
        let (remote, fleet) = self.record.remote().zip(self.game().fleet(self.record.side()))?;
        Some(Message::Commit(Commitment::to(fleet.spans(), remote.invitation.seat, remote.salt?)))
    }

    fn aim_message(&self) -> Option<Message> {
        let square = self.record.remote()?.aimed?;
        Some(Message::Fire { number: self.game().shots().len() + 1, square })
    }

    /// The only message that holds the fleet, and there is none until the game is over.
    fn reveal_message(&self) -> Option<Message> {
        self.game().ending()?;
        let spans = self.game().fleet(self.record.side())?.spans().to_vec();
        Some(Message::Reveal { salt: self.record.remote()?.salt?, spans })
    }
}
