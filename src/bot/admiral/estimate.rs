//! Odds under one theory, to within a few points and in microseconds.
//!
//! The hits are covered exactly. The ships that this leaves free are taken to get in each other's
//! way two at a time, independently, which is true enough when each berth clashes with only a few
//! in a hundred of another ship's.
//!
//! ```text
//!     A B C D E     A berth is one place for one ship. A1-C1 is a struck berth, as it lies on
//!   1 . x . . .     a hit, and C2-E2 is a loose one. A cover puts ships on all the hits, here
//!   2 . . . . .     one ship on B1, and leaves the others free to take loose berths.
//! ```
//!
//! The mass of some fleets is the sum of their weights.

use std::iter::zip;

use super::spacing::{Puzzles, Spacing};
use super::theory::Model;
use crate::game::{Rules, Span};
use crate::odds::{Berth, Budget, Choices, Cover, Exhausted, Hull, Puzzle, product, total};

/// For all the theories of one shot together. Only a tangle of hits on many ships needs more.
pub(super) const ESTIMATING: Budget = Budget::new(12_000_000);

/// What the reports leave of the fleets, when each counts as the product of its berths' weights.
pub(super) struct Estimate<'a> {
    rules: &'a Rules,
    puzzle: &'a Puzzle,
    model: &'a Model,
    /// The ships afloat, in the puzzle's order.
    ships: Vec<ShipOdds<'a>>,
    mass: f64,
}

struct ShipOdds<'a> {
    hull: &'a Hull,
    /// The weight of its loose berths.
    room: f64,
    /// The share of that on each of them.
    loose: Vec<f32>,
    /// For each other ship, if it is free: the chance that it clashes with each berth of this one.
    clashes: Vec<Vec<f32>>,
    /// For each later ship, if both are free: the chance that they do not clash.
    both_fit: Vec<f64>,
    /// The mass of the fleets in which it is free.
    free: f64,
    /// That of the fleets in which it has each struck berth.
    struck: Vec<f64>,
    /// For each ship: the mass of the fleets in which that one has each struck berth, and this
    /// one is free.
    neighbours: Vec<Vec<f64>>,
}

impl<'a> ShipOdds<'a> {
    /// The ship as if it were alone, with no fleet counted yet.
    fn alone(
        puzzle: &Puzzle,
        ship: &Choices,
        hull: &'a Hull,
        weight: impl Fn(Span) -> f32,
    ) -> Self {
        let (afloat, slots) = (puzzle.ships.len() - puzzle.sunk, puzzle.grid.slots());
        let mut loose = vec![0.0; slots];
        for berth in &ship.loose {
            loose[puzzle.grid.slot(berth.span)] = weight(berth.span);
        }
        let struck_slots = if puzzle.hits.is_empty() { 0 } else { slots };
        Self {
            hull,
            room: normalise(&mut loose),
            loose,
            clashes: vec![Vec::new(); afloat],
            both_fit: vec![1.0; afloat],
            free: 0.0,
            struck: vec![0.0; slots],
            neighbours: vec![vec![0.0; struck_slots]; afloat],
        }
    }
}

/// Works out how each two ships get in each other's way when both are free.
fn find_clashes(ships: &mut [ShipOdds<'_>]) {
    for other in 0..ships.len() {
        let shadow = ships[other].hull.cast(&ships[other].loose);
        for (at, ship) in ships.iter_mut().enumerate().filter(|&(at, _)| at != other) {
            ship.clashes[other] = ship.hull.clashes(&shadow);
            if at < other {
                let clash = total(&product(&ship.loose, &ship.clashes[other]));
                ship.both_fit[other] = (1.0 - clash).max(0.0);
            }
        }
    }
}

/// The weight of a loose berth, which may depend on whether it lies against a wreck. A wreck that
/// was only named is taken to lie in the first place that it might.
fn loose_weight(rules: &Rules, puzzle: &Puzzle, model: &Model, span: Span) -> f32 {
    let wrecks = puzzle.ships[..puzzle.sunk].iter().filter_map(|ship| ship.struck.first());
    let spacing = wrecks.map(|wreck| model.spacing.pair_weight(rules, span, wreck.span));
    model.weights.get(span) * spacing.product::<f64>() as f32
}

impl<'a> Estimate<'a> {
    pub(super) fn new(
        puzzles: &'a Puzzles<'_>,
        model: &'a Model,
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        let (rules, puzzle) = (puzzles.chart().rules(), puzzles.get(model.spacing));
        let afloat = &puzzle.ships[puzzle.sunk..];
        let weight = |span| loose_weight(rules, puzzle, model, span);
        let alone = |(ship, hull)| ShipOdds::alone(puzzle, ship, hull, weight);
        let mut ships: Vec<_> = zip(afloat, puzzles.hulls(model.spacing)).map(alone).collect();
        find_clashes(&mut ships);

        let mut estimate = Self { rules, puzzle, model, ships, mass: 0.0 };
        puzzle.for_each_cover(budget, |cover, budget| {
            estimate.add(cover);
            budget.spend(afloat.len() * afloat.len())
        })?;
        Ok(estimate)
    }

    /// The weight of all the fleets that agree with the reports.
    pub(super) fn mass(&self) -> f64 {
        self.mass
    }

    /// The berths of each ship afloat, with the part of the mass that has the ship there.
    pub(super) fn ships(&self) -> impl Iterator<Item = (&Choices, impl Fn(&Berth) -> f64)> {
        let afloat = &self.puzzle.ships[self.puzzle.sunk..];
        zip(afloat, &self.ships).enumerate().map(move |(at, (choices, ship))| {
            let loose = self.loose_chances(at);
            (choices, move |berth: &Berth| {
                let slot = self.puzzle.grid.slot(berth.span);
                ship.struck[slot] + ship.free * f64::from(loose[slot])
            })
        })
    }

    /// Counts the fleets that complete a cover.
    fn add(&mut self, cover: &Cover) {
        let Puzzle { grid, sunk, .. } = *self.puzzle;
        let placed = cover.berths[sunk..].iter().map(|at| (at.ship - sunk, grid.slot(at.span)));
        let free = cover.free_ships().map(|ship| ship - sunk);

        // Each free ship adds its room, less what the placed ships and the earlier free ones take.
        let mut mass = self.weight_of(cover);
        for (earlier, ship) in free.clone().enumerate() {
            mass *= self.ships[ship].room;
            for (other, slot) in placed.clone() {
                mass *= f64::from(1.0 - self.ships[other].clashes[ship][slot]).max(0.0);
            }
            for other in free.clone().take(earlier) {
                mass *= self.ships[other].both_fit[ship];
            }
        }

        self.mass += mass;
        placed.clone().for_each(|(ship, slot)| self.ships[ship].struck[slot] += mass);
        for ship in free {
            let ship = &mut self.ships[ship];
            ship.free += mass;
            placed.clone().for_each(|(other, slot)| ship.neighbours[other][slot] += mass);
        }
    }

    /// The weight of the ships that a cover places, in all the orders that twins can take.
    fn weight_of(&self, cover: &Cover) -> f64 {
        let spans = cover.berths.iter().map(|berth| berth.span);
        let places = spans.clone().map(|span| f64::from(self.model.weights.get(span)));
        let weight = cover.copies as f64 * places.product::<f64>();
        match self.model.spacing {
            Spacing::Tight => {
                weight * Spacing::Tight.fleet_weight(self.rules, &spans.collect::<Vec<_>>())
            }
            Spacing::Any | Spacing::Apart => weight,
        }
    }

    /// Where a ship lies if it is free: less often where the others probably do.
    fn loose_chances(&self, at: usize) -> Vec<f32> {
        let ship = &self.ships[at];
        let mut chances = ship.loose.clone();
        if ship.free == 0.0 {
            return chances;
        }
        // The ships on the hits are mostly rivals for the same ones, so their chances add up.
        let mut clear_of_struck = vec![1.0; chances.len()];
        for other in (0..self.ships.len()).filter(|&other| other != at) {
            let struck: Vec<f32> =
                ship.neighbours[other].iter().map(|mass| (mass / ship.free) as f32).collect();
            let free = 1.0 - total(&struck) as f32;
            zip(&mut chances, &ship.clashes[other])
                .for_each(|(chance, clash)| *chance *= (1.0 - free * clash).max(0.0));
            if free < 1.0 {
                let clashes = ship.hull.clashes(&self.ships[other].hull.cast(&struck));
                zip(&mut clear_of_struck, clashes).for_each(|(clear, clash)| *clear -= clash);
            }
        }
        zip(&mut chances, clear_of_struck).for_each(|(chance, clear)| *chance *= clear.max(0.0));
        normalise(&mut chances);
        chances
    }
}

/// Scales the weights to a sum of one, unless they are all zero, and returns the sum they had.
fn normalise(weights: &mut [f32]) -> f64 {
    let sum = total(weights);
    if sum > 0.0 {
        weights.iter_mut().for_each(|weight| *weight /= sum as f32);
    }
    sum
}
