//! Playing someone on another machine, who need not be trusted.
//!
//! Every change is saved before it is sent, so a save is never behind what the other side heard.

use std::time::Duration;

use super::{Request, Session, Stage};
use crate::game::{Ending, Fleet, Report, Shot, Span, Square};
use crate::peer::{Commitment, Message, Progress, Salt};
use crate::record::{Opponent, Remote};

/// Long enough to notice a dropped link and connect again.
const REVEAL_WAIT: Duration = Duration::from_secs(20);

/// What the other side did wrong, to follow its name. Without words, the line itself is quoted.
type Breach = Option<String>;

impl Session {
    pub(super) fn progress(&self) -> Progress {
        let remote = self.record.remote();
        let has_aimed = remote.is_some_and(|remote| remote.aimed.is_some());
        if has_aimed || !self.game().shots().is_empty() || self.game().ending().is_some() {
            Progress::Fighting
        } else if remote.is_some_and(|remote| remote.salt.is_some()) {
            Progress::Placed
        } else {
            Progress::Placing
        }
    }

    /// Everything this side has said in this game.
    pub(super) fn transcript(&self) -> Vec<Message> {
        let (game, ours) = (self.game(), self.record.side());
        let shots =
            (1..).zip(game.shots()).map(|(number, Shot { by, report })| match *by == ours {
                true => Message::Fire { number, square: report.square },
                false => Message::Report { number, report: report.clone() },
            });
        let resigned = game.ending() == Some(&Ending::Resignation { loser: ours });
        (self.commit_message().into_iter())
            .chain(shots)
            .chain(self.aim_message())
            .chain(resigned.then_some(Message::Resign))
            .chain(self.reveal_message())
            .chain(self.link.we_want_rematch.then_some(Message::Rematch))
            .collect()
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

    pub(super) fn resign_remotely(&mut self) {
        self.send([Message::Resign]);
        self.reveal_if_over();
    }

    pub(super) fn await_reveal(&mut self) {
        if let (Stage::Verifying, Some(remote)) = (self.stage(), self.record.remote()) {
            self.requests.push(Request::Alarm { after: REVEAL_WAIT, game: remote.number });
        }
    }

    pub(super) fn stop_waiting_for_reveal(&mut self, game: u32) {
        let is_same_game = self.record.remote().is_some_and(|remote| remote.number == game);
        if is_same_game && self.stage() == Stage::Verifying {
            self.catch("never revealed the fleet".into());
        }
    }

    /// Acts on a move in the current game.
    pub(super) fn obey(&mut self, message: Message) -> Result<(), Breach> {
        let (shots, is_over) = (self.game().shots().len(), self.game().ending().is_some());
        match message {
            Message::Commit(commitment) => self.take_commitment(commitment),
            // Repeats after a reconnection, and moves that crossed a resignation.
            Message::Fire { number, .. } | Message::Report { number, .. }
                if number <= shots || is_over =>
            {
                Ok(())
            }
            Message::Resign if is_over => Ok(()),
            Message::Fire { number, square } if number == shots + 1 => self.take_shot(square),
            Message::Report { number, report } if number == shots + 1 => self.take_report(report),
            Message::Fire { .. } | Message::Report { .. } => Err(Some("skipped a shot".into())),
            Message::Resign if self.game().is_placed(self.record.side().other()) => {
                self.record.game.resign(self.record.side().other()).map_err(|_| None)?;
                self.save();
                self.reveal_if_over();
                Ok(())
            }
            Message::Reveal { salt, spans } if is_over => self.verify(salt, spans),
            Message::Rematch if self.record.is_finished() => {
                self.link.they_want_rematch = true;
                self.rematch_if_agreed();
                Ok(())
            }
            _ => Err(None),
        }
    }

    fn take_commitment(&mut self, commitment: Commitment) -> Result<(), Breach> {
        match self.record.remote().and_then(|remote| remote.commitment) {
            Some(known) if known == commitment => Ok(()),
            Some(_) => Err(Some("tried to swap the fleet for another".into())),
            None => {
                self.record.game.conceal(self.record.side().other()).map_err(|_| None)?;
                self.change_remote(|remote| remote.commitment = Some(commitment));
                self.save();
                Ok(())
            }
        }
    }

    fn take_shot(&mut self, square: Square) -> Result<(), Breach> {
        let fired = self.record.game.fire(self.record.side().other(), square);
        let report = fired.map_err(|refusal| format!("fired at {square}, but {refusal}"))?;
        self.save();
        self.send([Message::Report { number: self.game().shots().len(), report }]);
        self.reveal_if_over();
        Ok(())
    }

    fn take_report(&mut self, report: Report) -> Result<(), Breach> {
        if self.record.remote().and_then(|remote| remote.aimed) != Some(report.square) {
            return Err(Some(format!("reported \"{report}\" for a shot that was not fired")));
        }
        let applied = self.record.game.apply(self.record.side(), report.clone());
        applied.map_err(|refusal| format!("reported \"{report}\", but {refusal}"))?;
        self.change_remote(|remote| remote.aimed = None);
        self.save();
        self.reveal_if_over();
        Ok(())
    }

    fn verify(&mut self, salt: Salt, spans: Vec<Span>) -> Result<(), Breach> {
        let remote = self.record.remote().ok_or(None)?;
        let promised = Commitment::to(&spans, remote.invitation.role.other(), salt);
        if remote.commitment != Some(promised) {
            return Err(Some("moved a ship: the fleet revealed is not the one promised".into()));
        }
        let fleet = Fleet::new(self.record.rules(), spans)
            .map_err(|error| format!("played an illegal fleet: {error}"))?;
        let revealed = self.record.game.reveal(self.record.side().other(), fleet);
        revealed.map_err(|lie| format!("lied: {lie}"))?;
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
        Some(Message::Commit(Commitment::to(fleet.spans(), remote.invitation.role, remote.salt?)))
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

    fn change_remote(&mut self, change: impl FnOnce(&mut Remote)) {
        if let Opponent::Remote(remote) = &mut self.record.opponent {
            change(remote);
        }
    }
}
