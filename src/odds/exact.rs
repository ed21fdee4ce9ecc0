//! Counts every fleet. After each cover of the hits, all but three of the free ships are placed in
//! turn, and the last three are counted together by inclusion and exclusion.
//!
//! The tables hold whole numbers below 2^24, which an `f32` holds exactly.

use std::cell::OnceCell;
use std::iter::zip;

use super::covers::Cover;
use super::grid::{Hull, Shadow, product, total};
use super::{Berth, Budget, Exhausted, Puzzle};

/// How many ships are counted without being placed.
const TOGETHER: usize = 3;
/// The shadows cast or read for each of them.
const PASSES: usize = 6;
/// The steps that a cover takes with no ship left to place.
const COVER_STEPS: usize = 50;
/// Ships get in each other's way, so placing them is less work than their numbers suggest. A count
/// is not begun if it looks this many times over the budget.
const OPTIMISM: f64 = 4.0;

pub(super) struct Count {
    pub(super) fleets: u128,
    /// For each square, in reading order.
    pub(super) chances: Vec<f64>,
}

pub(super) fn count(puzzle: &Puzzle, budget: &mut Budget) -> Result<Count, Exhausted> {
    let grid = puzzle.grid;
    let hulls: Vec<Hull> = puzzle.ships.iter().map(|ship| Hull::new(grid, ship.length)).collect();
    let unplaced = |(ship, hull)| Free::new(puzzle, ship, hull);
    let ships: Vec<Free> = hulls.iter().enumerate().map(unplaced).collect();
    let mut tally = Tally { puzzle, uses: vec![vec![0.0; grid.slots()]; ships.len()], copies: 1.0 };

    let mut fleets = 0;
    puzzle.for_each_cover(budget, |cover, budget| {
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
        budget.spend(COVER_STEPS + 2 * free.len() * self.puzzle.grid.slots())?;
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
        // Ships of one length have the same tables, which are made once, for the first of them.
        let kinds = ships
            .map(|ship| ships.partition_point(|other| other.hull.length() > ship.hull.length()));
        let shadows: [OnceCell<Shadow>; 3] = Default::default();
        let tables: [[OnceCell<Vec<f32>>; 3]; 3] = Default::default();
        let all_ways: [OnceCell<Vec<f32>>; 3] = Default::default();
        let shadow = |of: usize| shadows[of].get_or_init(|| ships[of].hull.cast(&ships[of].open));
        let clashes = |of: usize, with: usize| {
            tables[of][with].get_or_init(|| ships[of].hull.clashes(shadow(with)))
        };
        let berths = ships.map(|ship| total(&ship.open) as f32);

        let ways = |this: usize, one: usize, other: usize| {
            // The clashing pairs, counted by the berth of one ship and by that of the other.
            let by_one = product(&ships[one].open, clashes(one, other));
            let by_other = product(&ships[other].open, clashes(other, one));
            let pairs = total(&by_one) as f32;

            // Those clear of a berth are all of them, less those in which either ship clashes with
            // it, plus those in which both do. Three such rectangles always share a part.
            let mut change = shadow(one).overlap(shadow(other));
            ships[one].hull.erase(&by_one, &mut change);
            ships[other].hull.erase(&by_other, &mut change);
            let changes = ships[this].hull.clashes(&change);

            let blocked = zip(clashes(this, one), clashes(this, other));
            let ways = zip(zip(&ships[this].open, changes), blocked);
            ways.map(|((open, change), (of_one, of_other))| {
                open * ((berths[one] - of_one) * (berths[other] - of_other) - (pairs + change))
            })
            .collect()
        };
        let mut fleets = 0;
        for (at, ship) in ships.into_iter().enumerate() {
            let [this, one, other] = [0, 1, 2].map(|step| kinds[(at + step) % 3]);
            fleets = self.credit_all(ship, all_ways[this].get_or_init(|| ways(this, one, other)));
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
