//! A quick estimate of the shots that a good player still needs.
//!
//! Every ship square not yet hit takes a shot. The rest are misses of three kinds: while searching
//! for ships, while finishing those already hit, and while finishing the others once they are found.

use std::collections::BTreeMap;
use std::iter::zip;

use super::search::{self, HiddenShip};
use crate::game::{Chart, Span, Square, SquareSet};
use crate::odds::{Budget, Cover, Puzzle};

/// Only a tangle of hits on many ships needs more.
const COVERING: Budget = Budget::new(400_000);
/// A case less likely than this is not worth a search of its own.
const UNLIKELY: f64 = 0.001;

// These weights were fitted to 1,500 of the Admiral's classic games.
/// Misses for each unit of [`Prospect::doubt`].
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
pub(super) struct Prospect {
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

/// Some of the fleets that agree with the chart.
struct Case {
    fleets: f64,
    /// For each ship, those of them in which it has not been hit.
    unfound: Vec<f64>,
}

impl Prospect {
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

    /// Every place where a ship afloat may lie, once for each such ship.
    pub(super) fn berths(&self) -> impl Iterator<Item = Span> {
        let afloat = &self.puzzle.ships[self.puzzle.sunk..];
        afloat.iter().flat_map(|ship| ship.berths()).map(|berth| berth.span)
    }

    pub(super) fn ways_through(&self, square: Square) -> usize {
        self.berths().filter(|span| span.contains(square)).count()
    }

    /// The squares that a ship through this one may cover.
    pub(super) fn room_through(&self, square: Square) -> SquareSet {
        self.berths().filter(|span| span.contains(square)).flat_map(Span::squares).collect()
    }

    pub(super) fn shots_left(&self) -> f64 {
        if self.unhit == 0 {
            return 0.0;
        }
        let mut shots = self.unhit as f64 + FINISHING_STRUCK * self.doubt;
        for case in self.cases.values().filter(|case| case.fleets > UNLIKELY * self.fleets) {
            shots += case.fleets / self.fleets * self.misses_on_unfound(case);
        }
        shots
    }

    fn misses_on_unfound(&self, case: &Case) -> f64 {
        let ships = zip(&self.puzzle.ships, &case.unfound).filter(|(_, fleets)| **fleets > 0.0);
        let hidden: Vec<HiddenShip<'_>> = ships
            .map(|(ship, fleets)| HiddenShip {
                length: ship.length,
                unfound: fleets / case.fleets,
                berths: &ship.loose,
            })
            .collect();
        let over_ships = |amount: fn(&HiddenShip<'_>) -> f64| -> f64 {
            hidden.iter().map(|ship| ship.unfound * amount(ship)).sum()
        };
        let searching = search::shots_to_find(self.puzzle.size, &hidden) - over_ships(|_| 1.0);
        let finishing = FINISHING_UNFOUND * over_ships(|ship| (ship.berths.len() as f64).ln());

        // Sinking the other ships tries squares that the search for the last one then need not.
        let shortest = hidden.iter().map(|ship| ship.length).min().unwrap_or(0);
        let unfound_squares = over_ships(|ship| ship.length.into()) - f64::from(shortest);
        let struck_squares: f64 = self.struck.iter().sum();
        let spared = SPARED_BY_UNFOUND * unfound_squares + SPARED_BY_STRUCK * struck_squares;
        let share = SEARCHING - spared / self.puzzle.size.area() as f64;
        searching * share.max(LEAST_SEARCHING) + finishing
    }
}
