use crate::coach::Lesson;
use crate::game::{Outcome, Shot, Square};
use crate::odds::Odds;

/// A shot that gave up less than this has no cost.
const NEGLIGIBLE_COST: f64 = 0.005;

/// One shot beside the advice and the likeliest square.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Verdict {
    /// Its place among both sides' shots, from zero.
    pub(crate) index: usize,
    /// Its number among its own side's shots, from one.
    pub(crate) number: usize,
    pub(crate) shot: Shot,
    /// Their best square is the best that was not yet part of the volley.
    pub(crate) odds: Odds,
    /// What the Admiral would have played.
    pub(crate) advice: Square,
    pub(crate) lesson: Option<Lesson>,
    /// The luck of its answer.
    pub(crate) shots_saved: f64,
}

impl Verdict {
    pub(crate) fn square(&self) -> Square {
        self.shot.report.square
    }

    pub(crate) fn result(&self) -> &'static str {
        match self.shot.report.outcome {
            Outcome::Miss => "miss",
            Outcome::Hit => "hit",
            Outcome::Sunk { .. } => "sunk",
        }
    }

    pub(crate) fn chance(&self) -> f64 {
        self.odds.chance(self.square())
    }

    pub(crate) fn best(&self) -> Square {
        self.odds.best().unwrap_or(self.square())
    }

    pub(crate) fn best_chance(&self) -> f64 {
        self.odds.chance(self.best())
    }

    /// The chance of a hit that was given up.
    pub(crate) fn cost(&self) -> f64 {
        self.best_chance() - self.chance()
    }

    pub(crate) fn has_cost(&self) -> bool {
        self.cost() >= NEGLIGIBLE_COST
    }

    pub(crate) fn accuracy(&self) -> f64 {
        if self.best_chance() > 0.0 { self.chance() / self.best_chance() } else { 1.0 }
    }

    pub(crate) fn lucky_hits(&self) -> f64 {
        f64::from(self.shot.report.outcome.is_hit()) - self.chance()
    }
}
