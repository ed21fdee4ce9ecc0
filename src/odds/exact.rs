//! Counts every fleet. After each cover of the hits, all but three of the free ships are placed in
//! turn, and the last three are counted together by inclusion and exclusion.
//!
//! The tables hold whole numbers below 2^24, which an `f32` holds exactly.

use std::iter::zip;

use super::covers::Cover;
use super::grid::{Hull, product, total};
use super::{Berth, Budget, Exhausted, Puzzle};

/// How many ships are counted without being placed.
const TOGETHER: usize = 3;
/// The shadows cast or read for each of them.
const PASSES: usize = 6;
/// Ships get in each other's way, so placing them is less work than their numbers suggest. A count
/// is not begun if it looks this many times over the budget.
const OPTIMISM: f64 = 4.0;

pub(super) struct Count {
    pub(super) fleets: u128,
    /// For each square, in reading order.
    pub(super) chances: Vec<f64>,
}

pub(super) fn count(puzzle: &Puzzle, mut budget: Budget) -> Result<Count, Exhausted> {
    let grid = puzzle.grid;
    let hulls: Vec<Hull> = puzzle.ships.iter().map(|ship| Hull::new(grid, ship.length)).collect();
    let unplaced = |(ship, hull)| Free::new(puzzle, ship, hull);
    let ships: Vec<Free> = hulls.iter().enumerate().map(unplaced).collect();
    let mut tally = Tally { puzzle, uses: vec![vec![0.0; grid.slots()]; ships.len()], copies: 1.0 };

    let mut fleets = 0;
    puzzle.for_each_cover(&mut budget, |cover, budget| {
        fleets += u128::from(cover.copies) * u128::from(tally.complete(cover, &ships, budget)?);
        Ok(())
    })?;
    let uses = puzzle.by_square(|berth| tally.uses[berth.ship][grid.slot(berth.span)]);
    Ok(Count { fleets, chances: uses.into_iter().map(|uses| uses / fleets as f64).collect() })
}

/// A ship still to place.
#[derive(Clone)]
struct Free<'a> {
    ship: usize,
    hull: &'a Hull,
    /// One for each berth still open to it, else zero.
    open: Vec<f32>,
}

impl<'a> Free<'a> {
    fn new(puzzle: &Puzzle, ship: usize, hull: &'a Hull) -> Self {
        let mut open = vec![0.0; puzzle.grid.slots()];
        puzzle.ships[ship].loose.iter().for_each(|berth| open[puzzle.grid.slot(berth.span)] = 1.0);
        Self { ship, hull, open }
    }

    fn clear_of(&self, berths: &[Berth]) -> Self {
        let mut free = self.clone();
        berths.iter().for_each(|berth| self.hull.keep_clear(&mut free.open, berth.span));
        free
    }
}

struct Tally<'a> {
    puzzle: &'a Puzzle,
    /// For each ship and berth, the fleets that use it.
    uses: Vec<Vec<f64>>,
    /// Those of the cover being completed.
    copies: f64,
}

impl Tally<'_> {
    /// Tallies the fleets that complete a cover, and returns their number.
    fn complete(
        &mut self,
        cover: &Cover,
        ships: &[Free],
        budget: &mut Budget,
    ) -> Result<u64, Exhausted> {
        let free = cover.free_ships().map(|ship| ships[ship].clear_of(&cover.berths));
        let free: Vec<Free> = free.collect();
        budget.spend((free.len() * self.puzzle.grid.slots()) + cover.berths.len())?;
        if let Some((placed, counted)) = free.split_last_chunk::<TOGETHER>() {
            let placings: f64 = placed.iter().map(|ship| total(&ship.open)).product();
            if !budget.affords(placings * cost(counted) as f64 / OPTIMISM) {
                return Err(Exhausted);
            }
        }
        self.copies = cover.copies as f64;
        let fleets = self.place(&free, budget)?;
        cover.berths.iter().for_each(|berth| self.credit(berth, fleets));
        Ok(fleets)
    }

    fn place(&mut self, ships: &[Free], budget: &mut Budget) -> Result<u64, Exhausted> {
        if ships.len() > 1 {
            budget.spend(cost(ships))?;
        }
        match ships {
            [] => Ok(1),
            [only] => Ok(self.credit_all(only, &only.open)),
            [one, other] => {
                self.credit_all(one, &beside(one, other));
                Ok(self.credit_all(other, &beside(other, one)))
            }
            [one, two, three] => Ok(self.count_three([one, two, three])),
            [first, rest @ ..] => {
                let (puzzle, mut fleets) = (self.puzzle, 0);
                let berths = puzzle.ships[first.ship].loose.iter();
                for berth in berths.filter(|berth| first.open[puzzle.grid.slot(berth.span)] > 0.0) {
                    let rest: Vec<Free> =
                        rest.iter().map(|ship| ship.clear_of(&[*berth])).collect();
                    let with_berth = self.place(&rest, budget)?;
                    self.credit(berth, with_berth);
                    fleets += with_berth;
                }
                Ok(fleets)
            }
        }
    }

    /// For each berth of each ship: the pairs of berths for the other two that are both clear of
    /// it, less those that clash with each other.
    fn count_three(&mut self, ships: [&Free; 3]) -> u64 {
        let shadows = ships.map(|ship| ship.hull.cast(&ship.open));
        let berths = ships.map(|ship| total(&ship.open) as f32);
        let clashes_with =
            |step| [0, 1, 2].map(|at| ships[at].hull.clashes(&shadows[(at + step) % 3]));
        let (with_next, with_last) = (clashes_with(1), clashes_with(2));

        let mut fleets = 0;
        for (this, next, last) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
            // The clashing pairs, counted by the berth of one ship and of the other.
            let by_next = product(&ships[next].open, &with_next[next]);
            let by_last = product(&ships[last].open, &with_last[last]);
            let pairs = total(&by_next) as f32;

            // A pair is clear of a berth unless one or the other clashes with it. If both do, all
            // three rectangles share a part, so the overlaps' shadow counts those taken twice.
            let mut shadow = shadows[next].overlap(&shadows[last]);
            ships[next].hull.erase(&by_next, &mut shadow);
            ships[last].hull.erase(&by_last, &mut shadow);
            let mut ways = ships[this].hull.clashes(&shadow);

            let clashes = zip(&with_next[this], &with_last[this]);
            for ((ways, open), (on_next, on_last)) in
                zip(zip(&mut ways, &ships[this].open), clashes)
            {
                *ways =
                    open * ((berths[next] - on_next) * (berths[last] - on_last) - (pairs + *ways));
            }
            fleets = self.credit_all(ships[this], &ways);
        }
        fleets
    }

    fn credit(&mut self, berth: &Berth, fleets: u64) {
        self.uses[berth.ship][self.puzzle.grid.slot(berth.span)] += self.copies * fleets as f64;
    }

    /// Credits each of a ship's berths with its fleets, and returns their sum.
    fn credit_all(&mut self, ship: &Free, fleets: &[f32]) -> u64 {
        for (uses, &fleets) in zip(&mut self.uses[ship.ship], fleets) {
            *uses += self.copies * f64::from(fleets);
        }
        total(fleets) as u64
    }
}

/// For each berth of a ship, the berths that it leaves the other.
fn beside(ship: &Free, other: &Free) -> Vec<f32> {
    let berths = total(&other.open) as f32;
    let clashes = ship.hull.clashes(&other.hull.cast(&other.open));
    zip(&ship.open, clashes).map(|(open, clashes)| open * (berths - clashes)).collect()
}

fn cost(ships: &[Free]) -> usize {
    ships.iter().map(|ship| PASSES * ship.hull.cost()).sum()
}
