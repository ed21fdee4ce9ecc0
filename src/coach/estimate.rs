//! A quick estimate of the shots that a good player still needs.
//!
//! Every ship square not yet hit takes a shot. The rest are misses of three kinds: while searching
//! for ships, while finishing those already hit, and while finishing the others once they are found.

use std::collections::BTreeMap;
use std::iter::zip;

use super::search::{self, HiddenShip};
use crate::game::{Chart, Square};
use crate::odds::{Budget, Cover, Puzzle};

/// Only a tangle of hits on many ships needs more.
const COVERING: Budget = Budget::new(400_000);
/// A case less likely than this is not worth a search of its own.
const UNLIKELY: f64 = 0.001;

// These weights were fitted to the shots left in 1,500 of the Admiral's classic games, by a program
// that was not kept. `benches/coach.rs` measures them: the better they fit, the less aim spreads.
/// Misses for each unit of [`ShotsLeft::doubt`].
const FINISHING_STRUCK: f64 = 0.4;
/// Misses for each unit of the logarithm of the places that a ship not yet hit may have.
const FINISHING_UNFOUND: f64 = 0.27;
/// The share of a plain search's misses that a good player makes.
const SEARCHING: f64 = 0.86;
/// The squares that are spared a search by each square of a ship that is sunk on the way.
const SPARED_BY_UNFOUND: f64 = 0.92;
const SPARED_BY_STRUCK: f64 = 2.58;
/// The least of the search that is left, however crowded the board.
const LEAST_SEARCHING: f64 = 0.3;

/// How a chart stands, if the ships not yet hit never got in each other's way.
pub(super) struct ShotsLeft {
    puzzle: Puzzle,
    unhit: usize,
    /// For each square in reading order, the chance that it is untried and on a ship already hit.
    struck: Vec<f64>,
    /// By the length of the shortest ship not yet hit, which decides how to search.
    cases: BTreeMap<u8, Case>,
    fleets: f64,
    /// The entropy of where the ships already hit lie.
    doubt: f64,
}

/// What the estimate comes to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct StillNeeded {
    pub(crate) shots: f64,
    /// Those of them that miss while searching for a ship.
    pub(crate) searching: f64,
}

/// Some of the fleets that agree with the chart.
struct Case {
    fleets: f64,
    /// For each ship, those of them in which it has not been hit.
    unfound: Vec<f64>,
}

impl ShotsLeft {
    /// There is none if the hits are too tangled.
    pub(super) fn of(chart: &Chart) -> Option<Self> {
        let (puzzle, size) = (Puzzle::of(chart), chart.rules().size());
        let (mut struck, mut cases, mut all) = (vec![0.0; size.area()], BTreeMap::new(), 0.0);
        let mut sum_of_logs = 0.0;
        let add = |cover: &Cover, budget: &mut Budget| {
            let places = cover.free_ships().map(|ship| puzzle.ships[ship].loose.len() as f64);
            let fleets = cover.copies as f64 * places.product::<f64>();
            all += fleets;
            sum_of_logs += fleets * fleets.max(1.0).ln();
            let squares = cover.berths[puzzle.sunk..].iter().flat_map(|berth| berth.span.squares());
            for square in squares.filter(|&square| !chart.is_tried(square)) {
                struck[size.index(square)] += fleets;
            }
            if let Some(shortest) = cover.free_ships().map(|ship| puzzle.ships[ship].length).min() {
                let empty = || Case { fleets: 0.0, unfound: vec![0.0; puzzle.ships.len()] };
                let case = cases.entry(shortest).or_insert_with(empty);
                case.fleets += fleets;
                cover.free_ships().for_each(|ship| case.unfound[ship] += fleets);
            }
            budget.spend(puzzle.ships.len())
        };
        let mut budget = COVERING;
        puzzle.for_each_cover(&mut budget, add).ok()?;
        struck.iter_mut().for_each(|fleets| *fleets /= f64::max(all, 1.0));
        let unhit = chart.rules().ship_squares() - chart.hits().len();
        let doubt = if all > 0.0 { all.ln() - sum_of_logs / all } else { 0.0 };
        Some(Self { puzzle, unhit, struck, cases, fleets: all, doubt })
    }

    /// Roughly how many fleets agree with the chart. If this is zero, none does.
    pub(super) fn fleets(&self) -> f64 {
        self.fleets
    }

    /// The chance that this untried square is on a ship already hit.
    pub(super) fn struck(&self, square: Square) -> f64 {
        self.struck[self.puzzle.size.index(square)]
    }

    pub(super) fn shots(&self) -> f64 {
        self.remaining().shots
    }

    pub(super) fn remaining(&self) -> StillNeeded {
        if self.unhit == 0 {
            return StillNeeded::default();
        }
        let (mut searching, mut finishing) = (0.0, FINISHING_STRUCK * self.doubt);
        for case in self.cases.values().filter(|case| case.fleets > UNLIKELY * self.fleets) {
            let (share, hidden) = (case.fleets / self.fleets, self.hidden_ships(case));
            searching += share * self.misses_in_searching(&hidden);
            let places = over_ships(&hidden, |ship| (ship.berths.len() as f64).ln());
            finishing += share * FINISHING_UNFOUND * places;
        }
        StillNeeded { shots: self.unhit as f64 + searching + finishing, searching }
    }

    fn hidden_ships(&self, case: &Case) -> Vec<HiddenShip<'_>> {
        let ships = zip(&self.puzzle.ships, &case.unfound).filter(|(_, fleets)| **fleets > 0.0);
        ships
            .map(|(ship, fleets)| HiddenShip {
                length: ship.length,
                unfound: fleets / case.fleets,
                berths: &ship.loose,
            })
            .collect()
    }

    fn misses_in_searching(&self, hidden: &[HiddenShip<'_>]) -> f64 {
        let misses = search::shots_to_find(self.puzzle.size, hidden) - over_ships(hidden, |_| 1.0);

        // Sinking the other ships tries squares that the search for the last one then need not.
        let shortest = hidden.iter().map(|ship| ship.length).min().unwrap_or(0);
        let unfound_squares = over_ships(hidden, |ship| ship.length.into()) - f64::from(shortest);
        let struck_squares: f64 = self.struck.iter().sum();
        let spared = SPARED_BY_UNFOUND * unfound_squares + SPARED_BY_STRUCK * struck_squares;
        let share = SEARCHING - spared / self.puzzle.size.area() as f64;
        misses * share.max(LEAST_SEARCHING)
    }
}

impl StillNeeded {
    /// Where the hits are too tangled to estimate, half of the water is taken to be tried.
    pub(super) fn on(chart: &Chart) -> Self {
        let unhit = chart.rules().ship_squares() - chart.hits().len();
        let searching =
            if unhit == 0 { 0.0 } else { (chart.untried().count() - unhit) as f64 / 2.0 };
        let guess = Self { shots: unhit as f64 + searching, searching };
        ShotsLeft::of(chart).map_or(guess, |left| left.remaining())
    }
}

/// The sum of an amount, each ship counting by its chance of being unfound.
fn over_ships(hidden: &[HiddenShip<'_>], amount: fn(&HiddenShip<'_>) -> f64) -> f64 {
    hidden.iter().map(|ship| ship.unfound * amount(ship)).sum()
}
