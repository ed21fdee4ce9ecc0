//! Whether a shot was a mistake. It is none unless it was clearly worse than the advice.

use super::lesson::{Lesson, Mistake};
use super::prospect::Prospect;
use super::{following_up, searching};
use crate::game::{Chart, Square, SquareSet};
use crate::odds::Odds;

/// Advice this likely to strike a ship already hit is following up that hit.
const LEAD: f64 = 0.15;
/// Even a poor shot with a fair chance of a hit throws this much away.
const LEAST_WASTE: f64 = 0.2;

/// A shot beside the advice, and what the shooter knew.
#[derive(Clone, Copy)]
pub(crate) struct Decision<'a> {
    pub(crate) chart: &'a Chart,
    pub(crate) odds: &'a Odds,
    pub(crate) played: Square,
    pub(crate) advice: Square,
}

impl Decision<'_> {
    pub(crate) fn lesson(self) -> Option<Lesson> {
        // A volley can have more shots than there are squares worth firing at.
        if self.played == self.advice || self.odds.chance(self.advice) == 0.0 {
            return None;
        }
        let Some(prospect) = Prospect::of(self.chart) else { return self.ruled_out() };
        if prospect.ways_through(self.advice) == 0 {
            None
        } else if prospect.ways_through(self.played) == 0 {
            Some(self.no_room(&prospect))
        } else if prospect.struck(self.advice) > LEAD {
            following_up::lesson(self, &prospect).or_else(|| self.ruled_out())
        } else {
            self.ruled_out().or_else(|| searching::lesson(self, &prospect))
        }
    }

    /// Whether the shot had under this `share` of the advice's chance, and fell short of it by more
    /// than `gap` and by more than the two may be out if they were sampled.
    pub(super) fn falls_short(self, share: f64, gap: f64) -> bool {
        let (played, advised) = (self.odds.chance(self.played), self.odds.chance(self.advice));
        played < share * advised && advised - played > gap.max(2.0 * self.odds.margin())
    }

    pub(super) fn teach(self, mistake: Mistake, sentence: String, evidence: SquareSet) -> Lesson {
        let lost = 1.0 - self.odds.chance(self.played) / self.odds.chance(self.advice);
        let waste = match mistake {
            Mistake::Impossible => 1.0,
            // The hit can still be followed up later, and the shot did some searching.
            Mistake::DroppedHit => lost / 2.0,
            _ => lost,
        };
        Lesson { mistake, sentence, evidence, waste: waste.max(LEAST_WASTE) }
    }

    fn no_room(self, prospect: &Prospect) -> Lesson {
        let played = self.played;
        let sentence = match self.chart.cleared().contains(played) {
            true => format!("Ships cannot touch, so {played} had to be water."),
            false => format!("No ship still afloat fits through {played}."),
        };
        self.teach(Mistake::Impossible, sentence, prospect.room_through(self.advice))
    }

    /// A ship fits there, but no whole fleet does.
    fn ruled_out(self) -> Option<Lesson> {
        let sentence = format!("A ship on {} would leave no way to fit the rest.", self.played);
        (self.odds.chance(self.played) == 0.0)
            .then(|| self.teach(Mistake::Impossible, sentence, SquareSet::default()))
    }
}
