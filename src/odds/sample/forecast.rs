//! A quick guess at where each ship lies, which steers the search for fleets.
//!
//! The guess ignores clashes. Each place has a weight, and each ship picks one of its places on its
//! own, with a chance in proportion to the weight. With equal weights, far too few ships would land
//! on the hits: a real fleet has exactly one ship on each. So each hit in turn multiplies the
//! weights of the places on it by whatever factor puts one ship there on average. That upsets the
//! other hits a little, so the passes are repeated until the weights settle. The method is known as
//! iterative proportional fitting.

use std::iter::zip;

use crate::odds::Puzzle;
use crate::odds::puzzle::Place;

const PASSES: usize = 20;
/// The most that one hit may scale its places over all the passes, up or down. With false reports
/// the scale would otherwise grow for ever.
const LARGEST_SCALE: f64 = 1e8;

pub(in crate::odds) struct Forecast<'a> {
    pub(super) puzzle: &'a Puzzle,
    /// For each ship, a table of the weights of its places. A place off the hits always weighs one.
    pub(super) weights: Vec<Vec<f64>>,
}

impl<'a> Forecast<'a> {
    pub(in crate::odds) fn new(puzzle: &'a Puzzle) -> Self {
        let weights = vec![vec![1.0; puzzle.board.slots()]; puzzle.ships.len()];
        let mut forecast = Self { puzzle, weights };
        let by_hit = puzzle.places_by_hit(&puzzle.ships);
        let mut scales = vec![1.0; by_hit.len()];
        for _ in 0..PASSES {
            let mut totals = forecast.totals();
            for (places, scale) in zip(&by_hit, &mut scales) {
                forecast.balance(places, scale, &mut totals);
            }
        }
        forecast
    }

    /// The average number of ships on each square, in reading order.
    pub(in crate::odds) fn chances(&self) -> Vec<f64> {
        let totals = self.totals();
        self.puzzle.by_square(|place| self.weights[place.ship][place.slot] / totals[place.ship])
    }

    /// For each ship, the weight of all its places.
    fn totals(&self) -> Vec<f64> {
        let ships = self.puzzle.ships.iter();
        ships.map(|ship| ship.off_hits.len() as f64 + self.weight_of(&ship.on_hits)).collect()
    }

    fn weight_of(&self, places: &[Place]) -> f64 {
        places.iter().map(|place| self.weights[place.ship][place.slot]).sum()
    }

    /// Scales the places on one hit so that one ship lies there on average. `scale` is what this
    /// hit has scaled them by so far. It is kept up to date, and so are the ships' `totals`.
    fn balance(&mut self, on_hit: &[Place], scale: &mut f64, totals: &mut [f64]) {
        let by_ship = on_hit.chunk_by(|one, next| one.ship == next.ship);
        let weights: Vec<_> = by_ship.map(|it| (it[0].ship, self.weight_of(it))).collect();
        let ships_on_hit: f64 = weights.iter().map(|&(ship, weight)| weight / totals[ship]).sum();

        let new_scale = (*scale / ships_on_hit).clamp(1.0 / LARGEST_SCALE, LARGEST_SCALE);
        let factor = new_scale / *scale;
        *scale = new_scale;
        on_hit.iter().for_each(|place| self.weights[place.ship][place.slot] *= factor);
        for (ship, weight) in weights {
            let elsewhere = (totals[ship] - weight).max(0.0);
            totals[ship] = elsewhere + weight * factor;
        }
    }
}
