//! A quick guess at where each ship lies, which steers the search for fleets.
//!
//! It ignores clashes, and lets each ship choose a berth on its own, by weight. Each hit in turn
//! scales the berths on it until it is covered once on average (iterative proportional fitting).

use crate::odds::{Berth, Puzzle};

const PASSES: usize = 20;
/// The most that one hit may scale its berths, up or down. With false reports the scale would
/// otherwise grow for ever.
const LARGEST_SCALE: f64 = 1e8;

/// A weight for each berth. A loose berth weighs one.
pub(super) struct Forecast<'a> {
    pub(super) puzzle: &'a Puzzle,
    /// The weights of each ship's struck berths.
    struck: Vec<Vec<f64>>,
}

/// The berths of one ship on one hit, as positions among its struck berths.
struct Claim {
    ship: usize,
    berths: Vec<usize>,
}

impl<'a> Forecast<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        let struck = puzzle.ships.iter().map(|ship| vec![1.0; ship.struck.len()]).collect();
        let mut forecast = Self { puzzle, struck };
        let claims = claims_by_hit(puzzle);
        let mut scales = vec![1.0; claims.len()];
        for _ in 0..PASSES {
            let mut totals = forecast.totals();
            for (claims, scale) in claims.iter().zip(&mut scales) {
                forecast.balance(claims, scale, &mut totals);
            }
        }
        forecast
    }

    /// Each berth of a ship, with its weight.
    pub(super) fn berths(&self, ship: usize) -> impl Iterator<Item = (&'a Berth, f64)> {
        let choices = &self.puzzle.ships[ship];
        let struck = choices.struck.iter().zip(self.struck[ship].iter().copied());
        struck.chain(choices.loose.iter().map(|berth| (berth, 1.0)))
    }

    /// The number of ships expected on each square, in reading order.
    pub(super) fn chances(&self) -> Vec<f64> {
        let size = self.puzzle.size;
        let mut chances = vec![0.0; size.area()];
        for (ship, total) in self.totals().into_iter().enumerate() {
            for (berth, weight) in self.berths(ship) {
                berth.span.squares().for_each(|at| chances[size.index(at)] += weight / total);
            }
        }
        chances
    }

    /// The weight of all of each ship's berths.
    fn totals(&self) -> Vec<f64> {
        let ships = self.puzzle.ships.iter().zip(&self.struck);
        ships.map(|(ship, struck)| ship.loose.len() as f64 + struck.iter().sum::<f64>()).collect()
    }

    /// Scales the berths on one hit so that one ship is expected there.
    fn balance(&mut self, claims: &[Claim], scale: &mut f64, totals: &mut [f64]) {
        let weight_of = |claim: &Claim| -> f64 {
            claim.berths.iter().map(|&berth| self.struck[claim.ship][berth]).sum()
        };
        let weights: Vec<f64> = claims.iter().map(weight_of).collect();
        let shares = claims.iter().zip(&weights).map(|(claim, sum)| sum / totals[claim.ship]);
        let expected: f64 = shares.sum();

        let new_scale = (*scale / expected).clamp(1.0 / LARGEST_SCALE, LARGEST_SCALE);
        let factor = new_scale / *scale;
        *scale = new_scale;
        for (claim, weight) in claims.iter().zip(weights) {
            claim.berths.iter().for_each(|&berth| self.struck[claim.ship][berth] *= factor);
            let elsewhere = (totals[claim.ship] - weight).max(0.0);
            totals[claim.ship] = elsewhere + weight * factor;
        }
    }
}

fn claims_by_hit(puzzle: &Puzzle) -> Vec<Vec<Claim>> {
    let mut by_hit: Vec<Vec<Claim>> = puzzle.hits.iter().map(|_| Vec::new()).collect();
    for (ship, choices) in puzzle.ships.iter().enumerate() {
        for (position, berth) in choices.struck.iter().enumerate() {
            for hit in puzzle.hits_under(berth) {
                match by_hit[hit].last_mut() {
                    Some(claim) if claim.ship == ship => claim.berths.push(position),
                    _ => by_hit[hit].push(Claim { ship, berths: vec![position] }),
                }
            }
        }
    }
    by_hit
}
