//! The numbers behind a story: who led after each shot, and what accounts for the final gap.
//!
//! A game is a race to sink a fleet. A side's *total* is the shots that it fired, plus those that a
//! good player would still need from there. The *usual* total is what a good player needs from the
//! start. Whatever part of the difference was not luck is what the side's aim *wasted*:
//!
//! ```text
//! total = usual + wasted - luck
//! ```
//!
//! So the gap between the two totals is exactly the difference in waste, plus one side's luck, less
//! the other's. Whichever of those did most for the winner is said to have decided the game.

use super::Story;
use crate::coach::review::Verdict;
use crate::game::Side;

/// Something that gained or lost a side some shots in the race.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    /// What the opponent's aim wasted, less what this side's did.
    Aim,
    Luck(Side),
    /// What the Admiral knew of the player's habits.
    Memory,
    /// How far this fleet's par is from the usual total.
    Par,
}

/// The shots that one side's luck saved over a game, and those that its aim wasted.
#[derive(Clone, Copy)]
pub(super) struct SideFigures {
    pub(super) luck: f64,
    wasted: f64,
}

impl<'a> Story<'a> {
    /// Each of the side's shots, with its lead in shots once the opponent has replied. The lead is
    /// what the opponent still needs, or what is left of par, less what this side still needs.
    pub(crate) fn race(self) -> Vec<(&'a Verdict, f64)> {
        let Some(usual) = self.usual() else { return Vec::new() };
        let (mut race, mut theirs) = (Vec::<(&Verdict, f64)>::new(), usual);
        for verdict in self.review.all_verdicts() {
            if verdict.shot.by != self.side {
                theirs = verdict.remaining.shots;
            } else {
                if self.record.game.is_solo() {
                    theirs = self.par().map_or(usual, |par| par as f64) - verdict.number as f64;
                }
                race.push((verdict, 0.0));
            }
            if let Some((own, lead)) = race.last_mut() {
                *lead = theirs - own.remaining.shots;
            }
        }
        race
    }

    /// The shots that the Admiral needs, if the game is a daily or a challenge.
    pub(super) fn par(self) -> Option<usize> {
        self.record.attempt()?.par
    }

    /// The shots that a good player needs at the start, once the review is complete.
    fn usual(self) -> Option<f64> {
        Some(self.review.background.as_ref().filter(|_| self.review.progress().is_none())?.usual)
    }

    /// The side's luck and waste, or `None` unless every one of the side's shots could be judged.
    pub(super) fn figures(self, side: Side) -> Option<SideFigures> {
        let (usual, fired) = (self.usual()?, self.record.score(side).shots);
        let verdicts = Vec::from_iter(self.review.verdicts(side));
        let total = fired as f64 + verdicts.last().map_or(usual, |last| last.remaining.shots);
        let luck = verdicts.iter().map(|verdict| verdict.luck).sum();
        (verdicts.len() == fired).then_some(SideFigures { luck, wasted: total + luck - usual })
    }

    /// The shots that each cause gained this side, or lost it if they are negative.
    pub(super) fn gains(self) -> Option<Vec<(Cause, f64)>> {
        let (own, rival) = (self.figures(self.side)?, self.side.other());
        let mut gains = vec![(Cause::Luck(self.side), own.luck)];
        if self.record.game.is_solo() {
            let par = self.par()? as f64 - self.usual()?;
            gains.extend([(Cause::Aim, -own.wasted), (Cause::Par, par)]);
            return Some(gains);
        }
        let theirs = self.figures(rival)?;
        // The review's odds know nothing of the player's habits, so an Admiral's shot from memory
        // looks both careless and lucky. All that such an Admiral saved on the usual total is put
        // down to memory instead.
        gains.extend(match (self.noticed(), theirs.wasted - theirs.luck) {
            (Some(_), gain @ ..0.0) => [(Cause::Aim, -own.wasted), (Cause::Memory, gain)],
            (Some(_), gain) => [(Cause::Aim, -own.wasted), (Cause::Luck(rival), gain)],
            (None, _) => {
                [(Cause::Aim, theirs.wasted - own.wasted), (Cause::Luck(rival), -theirs.luck)]
            }
        });
        Some(gains)
    }

    /// The cause that did most for the winner, with what it gained this side. Matching par is a
    /// win.
    pub(super) fn decider(self) -> Option<(Cause, f64)> {
        let is_within_par = self.par().is_none_or(|par| self.record.score(self.side).shots <= par);
        // Multiplying by `sign` turns this side's gains into the winner's, and back.
        let sign = if self.victor()? == self.side && is_within_par { 1.0 } else { -1.0 };
        let gains = self.gains()?.into_iter();
        let (cause, gain) =
            gains.max_by(|one, other| (sign * one.1).total_cmp(&(sign * other.1)))?;
        // Where a turn has several shots, every cause may have gone against the winner.
        Some((cause, sign * (sign * gain).max(0.0)))
    }
}
