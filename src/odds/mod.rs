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
//! # Terms
//!
//! A Cruiser (3) and a Destroyer (2) are afloat, after a hit (`H`) and a miss (`M`):
//!
//! ```text
//!    A B C D      A berth is one place for one ship. The Cruiser's berth `ccc` is struck, since
//! 1  c H c .      it lies on a hit. The Destroyer's berth `dd` is loose, since it lies on none.
//! 2  . M . .      Two berths clash if they overlap, or touch where the rules forbid that.
//! 3  . . d d      A cover is a set of struck berths that accounts for every hit, as `ccc` does.
//! 4  . . . .      The ships that it leaves out are free, and take loose berths.
//! ```
//!
//! A table has a slot for each berth of one ship. A hull is the shape of a ship of one length, and
//! casts a table as a shadow, which says how many of its berths lie on each square. With this
//! cover, the Destroyer's berths across row 3 cast:
//!
//! ```text
//!    d d . .
//!    . d d .   =   1 2 2 1      From a shadow, any other hull reads how many of these berths
//!    . . d d                    clash with each of its own. `hull` explains how.
//! ```
//!
//! # Steps
//!
//! A chart becomes a `puzzle`, which lists each ship's berths and strikes out the impossible ones.
//! `covers` finds every cover, and `exact` counts the ways to add the free ships. When that is too
//! much work, `sample` estimates. `check` only asks whether there is a fleet, and which reports
//! are to blame if there is none.

mod budget;
mod check;
mod covers;
mod exact;
mod grown_board;
mod hull;
mod puzzle;
mod sample;

pub(crate) use budget::{Budget, Effort, Exhausted};
pub(crate) use check::{check, clash};
pub(crate) use covers::Cover;
pub(crate) use hull::{Hull, product, total};
pub use puzzle::OddsError;
pub(crate) use puzzle::{Berth, Choices, Puzzle};

use crate::game::{Chart, Size, Square};

/// Enough work to count any classic position.
const COUNT_BUDGET: Budget = Budget::new(200_000_000);
const QUICK_COUNT_BUDGET: Budget = Budget::new(5_000_000);

/// A sample proves nothing, so its chances stay this far from 0 and from 1.
const MIN_SAMPLED_CHANCE: f64 = 0.0001;
/// Odds with a wider margin than this are rough.
const ROUGH_MARGIN: f64 = 0.04;

/// The chance of a ship on each square, when every fleet that agrees with the reports is equally
/// likely.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    size: Size,
    chances: Vec<f64>,
    best: Option<Square>,
    basis: Basis,
}

/// How the odds were worked out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Basis {
    /// Every fleet was counted.
    Count { layouts: u128 },
    /// Some fleets were drawn. No chance should be out by more than the margin.
    Sample { margin: f64 },
    /// No fleet was found, nor a proof that there is none, so each ship was judged on its own.
    Guess,
}

impl Odds {
    /// Counts the fleets, or samples them if there are too many, which never happens in the classic
    /// and mini games. The work is bounded, and a chart always gives the same odds. True reports
    /// never give an error. False reports may also get odds, if disproving them is too much work.
    pub fn of(chart: &Chart) -> Result<Self, OddsError> {
        Self::with_effort(chart, Effort::Full)
    }

    pub(crate) fn with_effort(chart: &Chart, effort: Effort) -> Result<Self, OddsError> {
        let puzzle = Puzzle::of(chart).narrowed()?;
        let mut budget = match effort {
            Effort::Quick => QUICK_COUNT_BUDGET,
            Effort::Full => COUNT_BUDGET,
        };
        match exact::count(&puzzle, &mut budget) {
            Ok(count) if count.fleets == 0 => Err(OddsError::Impossible),
            Ok(count) => {
                let layouts = count.fleets * namings(chart);
                Ok(Self::new(chart, count.chances, Basis::Count { layouts }))
            }
            Err(Exhausted) => Self::sampled(chart, &puzzle, effort),
        }
    }

    /// The chance that a ship lies on the square: 1 on a hit, 0 on a miss or off the board. A sampled
    /// chance of an untried square is never quite 0 or 1.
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
        match self.basis {
            Basis::Count { layouts } => Some(layouts),
            Basis::Sample { .. } | Basis::Guess => None,
        }
    }

    pub(crate) fn basis(&self) -> Basis {
        self.basis
    }

    /// How far out a chance may be: 0 if counted, and 1 for a guess.
    pub(crate) fn margin(&self) -> f64 {
        match self.basis {
            Basis::Count { .. } => 0.0,
            Basis::Sample { margin } => margin,
            Basis::Guess => 1.0,
        }
    }

    /// Whether the margin is wide enough that a player should be told.
    pub(crate) fn is_rough(&self) -> bool {
        self.margin() > ROUGH_MARGIN
    }

    /// `21%`. Rounding never makes a chance look certain: it gives `<1%` and `>99%` instead.
    pub(crate) fn percent(&self, square: Square) -> String {
        let chance = self.chance(square);
        match (100.0 * chance).round_ties_even() {
            0.0 if chance > 0.0 => "<1%".into(),
            100.0 if chance < 1.0 => ">99%".into(),
            percent => format!("{percent}%"),
        }
    }

    /// The same odds, for a shooter who may choose only among these squares.
    pub(crate) fn with_best_among(self, squares: impl Iterator<Item = Square>) -> Self {
        let best = squares.min_by(|&one, &other| self.chance(other).total_cmp(&self.chance(one)));
        Self { best, ..self }
    }

    fn sampled(chart: &Chart, puzzle: &Puzzle, effort: Effort) -> Result<Self, OddsError> {
        match sample::estimate(puzzle, effort) {
            Ok(sample) => {
                let margin = sample.margin.clamp(2.0 * MIN_SAMPLED_CHANCE, 1.0);
                Ok(Self::new(chart, sample.chances, Basis::Sample { margin }))
            }
            Err(OddsError::GaveUp) => Ok(Self::new(chart, sample::guess(puzzle), Basis::Guess)),
            Err(impossible) => Err(impossible),
        }
    }

    fn new(chart: &Chart, mut chances: Vec<f64>, basis: Basis) -> Self {
        let size = chart.rules().size();
        let doubt = if matches!(basis, Basis::Count { .. }) { 0.0 } else { MIN_SAMPLED_CHANCE };
        for (square, chance) in size.squares().zip(&mut chances) {
            *chance = match chart.is_tried(square) {
                true => f64::from(chart.hits().contains(square)),
                false => chance.clamp(doubt, 1.0 - doubt),
            };
        }
        let odds = Self { size, best: None, chances, basis };
        if chart.afloat().is_empty() { odds } else { odds.with_best_among(chart.untried()) }
    }
}

/// The ways to say which of several identical ships each sinking was.
fn namings(chart: &Chart) -> u128 {
    let mut afloat = chart.rules().ships().to_vec();
    let mut namings = 1;
    for ship in chart.sinkings().map(|wreck| wreck.ship) {
        namings *= ship.count_in(&afloat) as u128;
        if let Some(index) = afloat.iter().position(|other| other == ship) {
            afloat.swap_remove(index);
        }
    }
    namings
}

#[cfg(test)]
mod tests;
