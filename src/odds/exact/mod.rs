//! Counts every fleet. After each cover of the hits, all but three of the free ships are placed in
//! turn, and the last three are counted `together`, without being placed.
//!
//! The tables hold whole numbers below 2^24, which an `f32` holds exactly.

mod together;

use std::iter::zip;

use super::{Berth, Budget, Cover, Exhausted, Hull, Puzzle, total};
use together::{FreeShips, TOGETHER};

/// The shadows cast or read for each ship that is counted without being placed.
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
    let on_empty_board = |(ship, hull)| FreeShips::one(puzzle, ship, hull);
    let ships: Vec<FreeShips> = hulls.iter().enumerate().map(on_empty_board).collect();
    let mut tally = Tally { puzzle, uses: vec![vec![0.0; grid.slots()]; ships.len()], copies: 1.0 };

    let mut fleets = 0;
    puzzle.for_each_cover(budget, |cover, budget| {
        fleets += u128::from(cover.copies) * u128::from(tally.complete(cover, &ships, budget)?);
        Ok(())
    })?;
    let uses = puzzle.by_square(|berth| tally.uses[berth.ship][grid.slot(berth.span)]);
    Ok(Count { fleets, chances: uses.into_iter().map(|uses| uses / fleets as f64).collect() })
}

/// Each group as many times as it has ships.
fn one_by_one<'a>(free: &'a [FreeShips]) -> impl DoubleEndedIterator<Item = &'a FreeShips<'a>> {
    free.iter().flat_map(|ships| std::iter::repeat_n(ships, ships.count))
}

/// The steps that it takes to count the last of these ships together.
fn cost_together(free: &[FreeShips]) -> usize {
    one_by_one(free).rev().take(TOGETHER).map(|ship| PASSES * ship.hull.cost()).sum()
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
        ships: &[FreeShips],
        budget: &mut Budget,
    ) -> Result<u64, Exhausted> {
        let free = self.left_free(cover, ships);
        budget.spend(COVER_STEPS + 2 * free.len() * self.puzzle.grid.slots())?;
        let to_place = one_by_one(&free).rev().skip(TOGETHER);
        let placings: f64 = to_place.map(|ship| total(&ship.open)).product();
        if !budget.affords(placings * cost_together(&free) as f64 / OPTIMISM) {
            return Err(Exhausted);
        }
        self.copies = cover.copies as f64;
        let fleets = self.add(&free, budget)?;
        cover.berths.iter().for_each(|berth| self.credit(berth, fleets));
        Ok(fleets)
    }

    /// The ships that a cover leaves free, grouped by length, and the berths that it leaves them.
    fn left_free<'a>(&self, cover: &Cover, ships: &[FreeShips<'a>]) -> Vec<FreeShips<'a>> {
        let length = |ship: usize| self.puzzle.ships[ship].length;
        let mut free: Vec<FreeShips> = Vec::new();
        for ship in cover.free_ships() {
            match free.last_mut() {
                Some(group) if length(group.ship) == length(ship) => group.count += 1,
                _ => free.push(ships[ship].clear_of(&cover.berths)),
            }
        }
        free
    }

    /// Tallies the ways to add the free ships, and returns their number.
    fn add(&mut self, free: &[FreeShips], budget: &mut Budget) -> Result<u64, Exhausted> {
        let ships: usize = free.iter().map(|group| group.count).sum();
        if ships > 1 {
            budget.spend(cost_together(free))?;
        }
        match ships {
            0 => Ok(1),
            1..=TOGETHER => Ok(self.count_together(free)),
            _ => self.place_longest(free, budget),
        }
    }

    fn place_longest(&mut self, free: &[FreeShips], budget: &mut Budget) -> Result<u64, Exhausted> {
        let (puzzle, longest) = (self.puzzle, &free[0]);
        let is_open = |berth: &&Berth| longest.open[puzzle.grid.slot(berth.span)] > 0.0;
        let mut others = free.to_vec();
        others[0].count -= 1;
        others.retain(|group| group.count > 0);

        let mut fleets = 0;
        for berth in puzzle.ships[longest.ship].loose.iter().filter(is_open) {
            let others: Vec<_> = others.iter().map(|group| group.clear_of(&[*berth])).collect();
            let with_berth = self.add(&others, budget)?;
            self.credit(berth, with_berth);
            fleets += with_berth;
        }
        Ok(fleets)
    }

    fn count_together(&mut self, free: &[FreeShips]) -> u64 {
        let by_berth = together::fleets_by_berth(free);
        for (group, fleets) in zip(free, &by_berth) {
            let copies = self.copies * group.count as f64;
            for (uses, &fleets) in zip(&mut self.uses[group.ship], fleets) {
                *uses += copies * f64::from(fleets);
            }
        }
        total(&by_berth[0]) as u64
    }

    fn credit(&mut self, berth: &Berth, fleets: u64) {
        self.uses[berth.ship][self.puzzle.grid.slot(berth.span)] += self.copies * fleets as f64;
    }
}
