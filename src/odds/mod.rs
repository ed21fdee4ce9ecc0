//! The chance that each square holds a ship, over all the whole fleets that agree with a chart.
//!
//! ```
//! use battleship::game::{Chart, Report, Rules};
//! use battleship::odds::Odds;
//!
//! let rules = Rules::mini();
//! let mut chart = Chart::new(&rules);
//! assert_eq!(Odds::of(&chart)?.layouts(), Some(264));
//!
//! for line in ["A1 hit", "A2 miss"] {
//!     chart.record(Report::parse(line, &rules)?)?;
//! }
//! let odds = Odds::of(&chart)?;
//! assert_eq!(odds.best(), Some("B1".parse()?));
//! assert_eq!(odds.chance("B1".parse()?), 1.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A chart becomes a `puzzle`: the berths where each ship could lie. `covers` lists the ways to
//! account for the hits, and `exact` counts the places left for the other ships with the sums of
//! `grid`. When that is too much work, `repair` finds one fleet and `sample` walks on from it.

mod budget;
mod covers;
mod exact;
mod grid;
mod puzzle;
mod repair;
mod sample;

use thiserror::Error;

pub(crate) use budget::{Budget, Exhausted};
pub(crate) use covers::Cover;
pub(crate) use grid::{Hull, product, total};
pub(crate) use puzzle::{Berth, Puzzle};

use crate::game::{Chart, Size, Square};
use crate::rng;

/// Enough to count any classic position.
const COUNTING: Budget = Budget::new(200_000_000);
/// Enough to see through most false reports, on which a repair would spend all it has.
const GLANCING: Budget = Budget::new(1_000_000);
const REPAIRING: Budget = Budget::new(60_000_000);

/// The chance of a ship on each square, when every fleet that agrees with the reports is equally
/// likely.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    size: Size,
    chances: Vec<f64>,
    best: Option<Square>,
    layouts: Option<u128>,
}

/// Why a chart has no odds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum OddsError {
    #[error("no fleet agrees with these reports")]
    Impossible,
    #[error("gave up looking for a fleet that agrees with these reports")]
    GaveUp,
}

impl Odds {
    /// Counts the fleets, or samples them if there are too many to count, which is never so in the
    /// classic and mini games. The work is bounded, and a chart always gives the same odds.
    pub fn of(chart: &Chart) -> Result<Self, OddsError> {
        let puzzle = Puzzle::of(chart);
        match exact::count(&puzzle, COUNTING) {
            Ok(count) if count.fleets == 0 => Err(OddsError::Impossible),
            Ok(count) => {
                let layouts = count.fleets * namings(chart);
                Ok(Self::new(chart, count.chances, Some(layouts)))
            }
            Err(Exhausted) => Self::sampled(chart, &puzzle),
        }
    }

    /// The chance that a ship lies on the square: 1 on a hit, 0 on a miss or off the board.
    pub fn chance(&self, square: Square) -> f64 {
        if self.size.contains(square) { self.chances[self.size.index(square)] } else { 0.0 }
    }

    /// The likeliest untried square, the first in reading order if several tie. There is none once
    /// every ship is sunk.
    pub fn best(&self) -> Option<Square> {
        self.best
    }

    /// How many fleets agree with the chart, with every ship told apart, or `None` if the odds
    /// were sampled.
    pub fn layouts(&self) -> Option<u128> {
        self.layouts
    }

    fn sampled(chart: &Chart, puzzle: &Puzzle) -> Result<Self, OddsError> {
        let rng = &mut rng::stream(0, 0);
        let start = repair::find(puzzle, REPAIRING, rng).ok_or(OddsError::GaveUp)?;
        Ok(Self::new(chart, sample::chances(puzzle, start, rng), None))
    }

    fn new(chart: &Chart, mut chances: Vec<f64>, layouts: Option<u128>) -> Self {
        let size = chart.rules().size();
        chart.hits().iter().for_each(|hit| chances[size.index(hit)] = 1.0);
        let chance = |square| chances[size.index(square)];
        let best = chart.untried().min_by(|&one, &other| chance(other).total_cmp(&chance(one)));
        Self { size, best: best.filter(|_| !chart.afloat().is_empty()), chances, layouts }
    }
}

/// Whether any fleet agrees with the chart. When one does, this is much quicker than the odds.
pub(crate) fn check(chart: &Chart) -> Result<(), OddsError> {
    let puzzle = Puzzle::of(chart);
    let count = |budget| exact::count(&puzzle, budget).map(|count| count.fleets > 0);
    let repair = || repair::find(&puzzle, REPAIRING, &mut rng::stream(0, 0)).is_some();
    match count(GLANCING).or_else(|_| if repair() { Ok(true) } else { count(COUNTING) }) {
        Ok(true) => Ok(()),
        Ok(false) => Err(OddsError::Impossible),
        Err(Exhausted) => Err(OddsError::GaveUp),
    }
}

/// The ways to say which of several identical ships each sinking was.
fn namings(chart: &Chart) -> u128 {
    let mut afloat = chart.rules().ships().to_vec();
    let mut namings = 1;
    for ship in chart.sinkings().map(|wreck| wreck.ship) {
        namings *= afloat.iter().filter(|&other| other == ship).count() as u128;
        if let Some(index) = afloat.iter().position(|other| other == ship) {
            afloat.swap_remove(index);
        }
    }
    namings
}

#[cfg(test)]
mod tests;
