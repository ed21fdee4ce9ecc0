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
//! Every fleet that agrees with the reports is taken to be equally likely. So a square's chance is
//! the number of those fleets that have a ship on it, divided by the number of them all.
//!
//! # Terms
//!
//! A Cruiser (3) and a Destroyer (2) are afloat, after a hit (`H`) and a miss (`M`):
//!
//! ```text
//!    A B C D
//! 1  c H c .
//! 2  . M . .
//! 3  . . d d
//! 4  . . . .
//! ```
//!
//! - A *place* is one position of one ship. The Cruiser's place `cHc` is *on the hits*, since it
//!   covers one. The Destroyer's place `dd` is *off the hits*.
//! - Two places *clash* if they overlap, or touch where the rules forbid that.
//! - A *cover* is a choice of places that accounts for every hit, as `cHc` does alone. The ships
//!   that a cover leaves out are *free*, and must take places off the hits.
//! - *Twins* are ships afloat that have exactly the same places, such as two Destroyers. Swapping
//!   twins gives another fleet on the same squares, so one such fleet can stand for them all.
//! - A *table* is an array with a number for each place of one ship. A place's index in a table is
//!   its *slot*.
//!
//! # Steps
//!
//! A chart becomes a `puzzle`, which lists each ship's places and strikes out the impossible ones.
//! `covers` finds every cover, and `exact` counts the ways to add the free ships. When that is too
//! much work, `sample` estimates the chances from some fleets drawn at random. `check` only asks
//! whether there is any fleet, and which reports are to blame if there is none.

mod check;
mod covers;
mod exact;
mod grown_board;
mod puzzle;
mod sample;
mod shape;

use thiserror::Error;

pub(crate) use check::{check, clash};
pub(crate) use covers::Cover;
pub(crate) use puzzle::{Puzzle, ShipPlaces};
pub(crate) use shape::{Shape, product, total};

use crate::game::{Chart, Size, Square};

/// Enough work to count any classic position.
const COUNT_STEPS: usize = 200_000_000;
/// The work for a count with [`Effort::Quick`].
const QUICK_COUNT_STEPS: usize = 5_000_000;

/// A sample proves nothing, so its chances stay this far from 0 and from 1.
const MIN_SAMPLED_CHANCE: f64 = 0.0001;
/// A player is told that the odds are rough if a chance may be out by more than this.
const ROUGH_MARGIN: f64 = 0.04;

/// The chance of a ship on each square, when every fleet that agrees with the reports is equally
/// likely.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    size: Size,
    /// For each square, in reading order.
    chances: Vec<f64>,
    best: Option<Square>,
    basis: Basis,
}

/// How the odds were worked out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Basis {
    /// Every fleet was counted.
    Count { layouts: u128 },
    /// Some fleets were drawn at random. No chance should differ from the true one by more than the
    /// margin, so a margin of 0.02 means two percentage points.
    Sample { margin: f64 },
    /// No fleet was found, nor a proof that there is none, so each ship was judged on its own.
    Guess,
}

/// Why a chart has no odds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum OddsError {
    #[error("no fleet agrees with these reports")]
    Impossible,
    #[error("gave up looking for a fleet that agrees with these reports")]
    GaveUp,
}

/// How much work the odds of one chart may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    /// About a hundredth of a second, for a review that needs the odds of hundreds of charts.
    Quick,
    /// Up to a few seconds.
    Full,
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
        let steps = if effort == Effort::Quick { QUICK_COUNT_STEPS } else { COUNT_STEPS };
        let (chances, basis) = match exact::count(&puzzle, &mut Budget { steps }) {
            Ok((chances, fleets)) => (chances, Basis::Count { layouts: fleets * namings(chart) }),
            Err(OddsError::GaveUp) => sample::estimate(&puzzle, effort)?,
            Err(impossible) => return Err(impossible),
        };
        Ok(Self::new(chart, chances, basis))
    }

    /// The chance that a ship lies on the square: 1 on a hit, 0 on a miss or off the board. A
    /// sampled chance of an untried square is never quite 0 or 1.
    pub fn chance(&self, square: Square) -> f64 {
        if self.size.contains(square) { self.chances[self.size.index(square)] } else { 0.0 }
    }

    /// The likeliest untried square, or the first in reading order if several tie. Returns `None`
    /// once every ship is sunk.
    pub fn best(&self) -> Option<Square> {
        self.best
    }

    /// How many fleets agree with the chart, or `None` if they were too many to count. Two fleets
    /// count separately even if they differ only in which of two ships of one length lies where.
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
        // `max_by` would pick the last of several equal squares, so the order is reversed instead.
        let best = squares.min_by(|&one, &other| self.chance(other).total_cmp(&self.chance(one)));
        Self { best, ..self }
    }

    /// Sets the squares already fired at to 0 or 1, keeps any chance that was not counted away from
    /// those certainties, and picks the best square.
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

/// The number of ways to say which of several identical ships each sinking was. A count takes the
/// sunk ships as given, while [`Odds::layouts`] tells all ships apart: if one of three Destroyers
/// is sunk, each counted fleet stands for three.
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

/// A limit on work. It counts steps rather than time, so that it runs out at the same point on
/// every machine.
pub(crate) struct Budget {
    /// The steps that are left. A step is about one pass of an inner loop.
    pub(crate) steps: usize,
}

impl Budget {
    /// Takes some steps from the budget, or gives up if there are too few left.
    pub(crate) fn spend(&mut self, steps: usize) -> Result<(), OddsError> {
        self.steps = self.steps.checked_sub(steps).ok_or(OddsError::GaveUp)?;
        Ok(())
    }

    /// Runs `work` with at most `steps` of this budget. The steps that it does not use are kept.
    fn lend<T>(&mut self, steps: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut loan = Self { steps: steps.min(self.steps) };
        self.steps -= loan.steps;
        let result = work(&mut loan);
        self.steps += loan.steps;
        result
    }
}

#[cfg(test)]
mod tests;
