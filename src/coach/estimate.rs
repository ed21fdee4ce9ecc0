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

/// The misses for each unit of [`ShotsLeft::terms`], as `cargo bench --bench train -- coach` prints.
const WEIGHTS: [f64; 5] = [0.95, -1.30, -3.08, 0.48, 0.21];
/// The least share of a plain search's misses that a good player makes, however crowded the board.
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

/// The shots that a good player still needs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct StillNeeded {
    pub(crate) shots: f64,
    /// The part of `shots` that will miss while searching for a ship.
    pub(crate) searching: f64,
}

/// Some of the fleets that agree with the chart.
struct Case {
    fleets: f64,
    /// For each ship, the number of these fleets in which it has not been hit.
    unfound: Vec<f64>,
}

impl ShotsLeft {
    /// Returns `None` if the hits are too tangled.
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
        let terms @ [plain_search, ..] = self.terms();
        let misses: Vec<f64> = zip(terms, WEIGHTS).map(|(term, weight)| term * weight).collect();
        let searching = misses[..3].iter().sum::<f64>().max(LEAST_SEARCHING * plain_search);
        let finishing: f64 = misses[3..].iter().sum();
        StillNeeded { shots: self.unhit as f64 + searching + finishing, searching }
    }

    /// The five numbers that the misses to come are estimated from.
    ///
    /// The first is the misses of a plain search. Sinking other ships tries squares that the search
    /// for the last one then need not, so the next two are those misses times the share of the board
    /// that is under other unfound ships, and under ships already hit. The last two are the doubt
    /// about where the ships already hit lie, and the doubt about the rest.
    pub(super) fn terms(&self) -> [f64; 5] {
        let (mut search, mut spared, mut unfound_doubt) = (0.0, 0.0, 0.0);
        for case in self.cases.values().filter(|case| case.fleets > UNLIKELY * self.fleets) {
            let (share, hidden) = (case.fleets / self.fleets, self.hidden_ships(case));
            let shots = search::shots_to_find(self.puzzle.size, &hidden);
            let misses = share * (shots - over_ships(&hidden, |_| 1.0));
            let shortest = hidden.iter().map(|ship| ship.length).min().unwrap_or(0);
            search += misses;
            spared += misses * (over_ships(&hidden, |it| it.length.into()) - f64::from(shortest));
            unfound_doubt += share * over_ships(&hidden, |ship| (ship.berths.len() as f64).ln());
        }
        let (area, struck) = (self.puzzle.size.area() as f64, self.struck.iter().sum::<f64>());
        [search, spared / area, search * struck / area, self.doubt, unfound_doubt]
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
