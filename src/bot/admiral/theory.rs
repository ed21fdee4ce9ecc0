//! The Admiral's prior: a mixture of ways of hiding, which the evidence then weighs.

use super::estimate::Estimate;
use crate::bot::{Dossier, Habit};
use crate::game::{Chart, Rules, Size, Span};
use crate::odds::{Budget, Exhausted, Puzzle};

/// A few milliseconds. Only a tangle of hits on many ships needs more.
const ESTIMATING: Budget = Budget::new(3_000_000);

/// One account of how the opponent hides: by a habit, or with none, uniformly at random.
#[derive(Clone, Copy)]
pub(in crate::bot) struct Theory {
    pub(in crate::bot) habit: Option<Habit>,
    /// Turns the weight of some fleets into the belief that this theory holds and gave one of them.
    pub(super) scale: f64,
    size: Size,
    gap: u8,
}

impl Theory {
    /// The dossier's theories, less any that the rules leave no room for.
    pub(in crate::bot) fn all(rules: &Rules, dossier: &Dossier) -> Vec<Self> {
        let empty = Chart::new(rules);
        let theories = dossier.beliefs().filter_map(|(habit, belief)| {
            let gap = habit.map_or(rules.gap(), |habit| habit.gap(rules));
            let theory = Self { habit, scale: belief, size: rules.size(), gap };
            let all_fleets = theory.estimate(&theory.puzzle(&empty)).ok()?.mass();
            (all_fleets > 0.0).then(|| Self { scale: belief / all_fleets, ..theory })
        });
        theories.collect()
    }

    /// The belief that this theory holds and gave a fleet on these spans.
    pub(in crate::bot) fn belief_in(self, spans: &[Span]) -> f64 {
        let keeps_gap = |(at, span): (usize, &Span)| {
            spans[..at].iter().all(|other| other.distance(*span) > self.gap)
        };
        let weight: f64 = spans.iter().map(|&span| f64::from(self.weight(span))).product();
        if spans.iter().enumerate().all(keeps_gap) { self.scale * weight } else { 0.0 }
    }

    pub(super) fn puzzle(self, chart: &Chart) -> Puzzle {
        Puzzle::with_gap(chart, self.gap)
    }

    pub(super) fn estimate(
        self,
        puzzle: &Puzzle,
    ) -> Result<Estimate<'_, impl Fn(Span) -> f32>, Exhausted> {
        Estimate::new(puzzle, move |span| self.weight(span).into(), ESTIMATING)
    }

    fn weight(self, span: Span) -> u8 {
        self.habit.map_or(1, |habit| habit.weight(self.size, span))
    }
}
