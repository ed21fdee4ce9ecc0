//! Estimates the odds by a Metropolis-Hastings walk over the fleets that agree with a chart.
//!
//! A move lifts a few ships and lays them again, first on the hits they left bare and then
//! anywhere. Lifting several at once lets a hit pass from one ship to another.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Berth, Puzzle};
use crate::game::Square;
use crate::rng::SeededRng;

const MOVES: usize = 600_000;
/// Moves made before counting starts, to forget the first fleet.
const WARM_UP: usize = MOVES / 20;
const MOST_LIFTED: usize = 3;

/// The share of the walk for which each square held a ship, in reading order.
pub(super) fn chances(puzzle: &Puzzle, start: Vec<Berth>, rng: &mut SeededRng) -> Vec<f64> {
    let mut walk = Walk::new(puzzle, start);
    (0..WARM_UP).for_each(|_| walk.step(rng));

    let mut visits = vec![vec![0_u32; puzzle.grid.slots()]; puzzle.ships.len()];
    let rounds = MOVES / puzzle.ships.len();
    for _ in 0..rounds {
        (0..puzzle.ships.len()).for_each(|_| walk.step(rng));
        walk.fleet.iter().for_each(|berth| visits[berth.ship][puzzle.grid.slot(berth.span)] += 1);
    }
    let visits = puzzle.by_square(|berth| visits[berth.ship][puzzle.grid.slot(berth.span)].into());
    visits.into_iter().map(|visits| visits / rounds as f64).collect()
}

struct Walk<'a> {
    puzzle: &'a Puzzle,
    /// For each ship and square, the ship's berths through it, if it is a hit.
    through: Vec<Vec<Vec<Berth>>>,
    /// In no order, except that the first `movable` are the ships with a choice.
    fleet: Vec<Berth>,
    movable: usize,
    /// The hits under the lifted ships, in reading order.
    bare: Vec<Square>,
    /// The new berths of the lifted ships.
    laid: Vec<Berth>,
}

impl<'a> Walk<'a> {
    fn new(puzzle: &'a Puzzle, start: Vec<Berth>) -> Self {
        let mut through = vec![vec![Vec::new(); puzzle.size.area()]; puzzle.ships.len()];
        for berth in puzzle.ships.iter().flat_map(|ship| &ship.struck) {
            for hit in berth.span.squares().filter(|at| puzzle.hits.binary_search(at).is_ok()) {
                through[berth.ship][puzzle.size.index(hit)].push(*berth);
            }
        }
        let has_choice = |berth: &Berth| puzzle.ships[berth.ship].berths().count() > 1;
        let (mut fleet, fixed): (Vec<_>, Vec<_>) = start.into_iter().partition(has_choice);
        let movable = fleet.len();
        fleet.extend(fixed);
        Self { puzzle, through, fleet, movable, bare: Vec::new(), laid: Vec::new() }
    }

    fn step(&mut self, rng: &mut SeededRng) {
        let lifted = rng.random_range(1..=MOST_LIFTED).min(self.movable);
        for at in 0..lifted {
            self.fleet.swap(at, rng.random_range(at..self.movable));
        }
        self.bare.clear();
        for berth in self.fleet[..lifted].iter().filter(|berth| berth.hits > 0) {
            let through = &self.through[berth.ship];
            let is_hit = |&square: &Square| !through[self.puzzle.size.index(square)].is_empty();
            self.bare.extend(berth.span.squares().filter(is_hit));
        }
        self.bare.sort_unstable();

        if self.lay(lifted, rng).is_some()
            && rng.random::<f64>() * self.rarity(&self.fleet[..lifted]) < self.rarity(&self.laid)
        {
            self.fleet[..lifted].copy_from_slice(&self.laid);
        }
    }

    /// Draws new berths for the first `lifted` ships, and gives up at any clash or bare hit.
    fn lay(&mut self, lifted: usize, rng: &mut SeededRng) -> Option<()> {
        self.laid.clear();
        for ship in self.fleet[..lifted].iter().map(|berth| berth.ship) {
            let berth = self.choices(ship, self.first_bare(&self.laid)).choose(rng)?;
            if !self.puzzle.fits(berth, &self.laid)
                || !self.puzzle.fits(berth, &self.fleet[lifted..])
            {
                return None;
            }
            self.laid.push(*berth);
        }
        self.first_bare(&self.laid).is_none().then_some(())
    }

    /// One over the chance that [`Self::lay`] draws these berths, up to a constant factor. The
    /// ships come in random order: those on hits must come in the order of their hits, and the
    /// others may follow in any.
    fn rarity(&self, berths: &[Berth]) -> f64 {
        let (mut rarity, mut loose) = (1.0, 0.0);
        for berth in berths {
            let first_hit = self.bare.iter().copied().find(|&hit| berth.span.contains(hit));
            rarity *= self.choices(berth.ship, first_hit).len() as f64;
            if first_hit.is_none() {
                loose += 1.0;
                rarity /= loose;
            }
        }
        rarity
    }

    fn first_bare(&self, laid: &[Berth]) -> Option<Square> {
        self.bare.iter().copied().find(|&hit| !laid.iter().any(|berth| berth.span.contains(hit)))
    }

    fn choices(&self, ship: usize, hit: Option<Square>) -> &[Berth] {
        match hit {
            Some(hit) => &self.through[ship][self.puzzle.size.index(hit)],
            None => &self.puzzle.ships[ship].loose,
        }
    }
}
