//! Counts every fleet. After each cover of the hits, all but three of the free ships are placed in
//! turn, and the last three are counted together by inclusion and exclusion, without being placed.
//!
//! The tables hold whole numbers below 2^24, which an `f32` holds exactly.

use std::cell::OnceCell;
use std::iter::{repeat_n, zip};

use super::hull::Shadow;
use super::{Berth, Budget, Cover, Exhausted, Hull, Puzzle, product, total};

/// How many ships are counted without being placed.
const TOGETHER: usize = 3;
/// How many shadows are cast or read for each ship that is counted without being placed.
const PASSES: usize = 6;
/// The steps that a cover takes with no ship left to place.
const COVER_STEPS: usize = 50;
/// Ships get in each other's way, so placing them is less work than their numbers suggest. A count
/// is not begun if it looks this many times over the budget.
const MAX_OVERESTIMATE: f64 = 4.0;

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

/// Repeats each group once for every ship in it.
fn one_by_one<'a>(free: &'a [FreeShips]) -> impl DoubleEndedIterator<Item = &'a FreeShips<'a>> {
    free.iter().flat_map(|ships| repeat_n(ships, ships.count))
}

/// The steps that it takes to count the last of these ships together.
fn cost_together(free: &[FreeShips]) -> usize {
    one_by_one(free).rev().take(TOGETHER).map(|ship| PASSES * ship.hull.cost()).sum()
}

struct Tally<'a> {
    puzzle: &'a Puzzle,
    /// For each ship and berth, the number of fleets that put the ship there.
    uses: Vec<Vec<f64>>,
    /// How many covers the one being completed stands for.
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
        if !budget.affords(placings * cost_together(&free) as f64 / MAX_OVERESTIMATE) {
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
        let by_berth = fleets_by_berth(free);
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

/// The free ships of one length. They have the same loose berths, so one table serves them all.
#[derive(Clone)]
struct FreeShips<'a> {
    /// The index of the first of these ships. The whole group's berths are tallied under that
    /// index.
    ship: usize,
    count: usize,
    hull: &'a Hull,
    /// A table with 1 for each berth that these ships can still take, and 0 for the others.
    open: Vec<f32>,
}

impl<'a> FreeShips<'a> {
    fn one(puzzle: &Puzzle, ship: usize, hull: &'a Hull) -> Self {
        let mut open = vec![0.0; puzzle.grid.slots()];
        puzzle.ships[ship].loose.iter().for_each(|berth| open[puzzle.grid.slot(berth.span)] = 1.0);
        Self { ship, count: 1, hull, open }
    }

    fn clear_of(&self, berths: &[Berth]) -> Self {
        let mut free = self.clone();
        berths.iter().for_each(|berth| self.hull.keep_clear(&mut free.open, berth.span));
        free
    }
}

/// For each group, and each berth that one of its ships could take, the number of ways to add all
/// the other free ships.
fn fleets_by_berth(free: &[FreeShips]) -> Vec<Vec<f32>> {
    let tables = Tables::new(free);
    let fleets = |this: usize| {
        let count_of_others = |group: usize| free[group].count - usize::from(group == this);
        let mut others = (0..free.len()).flat_map(|group| repeat_n(group, count_of_others(group)));
        match (others.next(), others.next()) {
            (Some(one), Some(other)) => tables.beside_two(this, one, other),
            (Some(other), None) => tables.beside_one(this, other),
            (None, _) => free[this].open.clone(),
        }
    };
    (0..free.len()).map(fleets).collect()
}

/// The tables for each group of free ships and each pair of groups, worked out when first needed.
struct Tables<'a> {
    free: &'a [FreeShips<'a>],
    berths: [OnceCell<f32>; TOGETHER],
    shadows: [OnceCell<Shadow>; TOGETHER],
    clashes: [[OnceCell<Vec<f32>>; TOGETHER]; TOGETHER],
}

impl<'a> Tables<'a> {
    fn new(free: &'a [FreeShips]) -> Self {
        let (berths, shadows, clashes) = Default::default();
        Self { free, berths, shadows, clashes }
    }

    /// For each berth of the group `this`, how many berths of the group `other` are clear of it.
    fn beside_one(&self, this: usize, other: usize) -> Vec<f32> {
        let berths = self.berths(other);
        let by_berth = zip(&self.free[this].open, self.clashes(this, other));
        by_berth.map(|(open, clashes)| open * (berths - clashes)).collect()
    }

    /// For each berth of the group `this`, the number of ways to add two more ships. That is the
    /// pairs of berths that are both clear of this berth, less the pairs that clash with each
    /// other.
    fn beside_two(&self, this: usize, one: usize, other: usize) -> Vec<f32> {
        let (all_clashing, shadow) = self.clashing_pairs(one, other);
        let (berths_of_one, berths_of_other) = (self.berths(one), self.berths(other));
        let blocked = zip(self.clashes(this, one), self.clashes(this, other));

        let mut fleets = self.free[this].hull.clashes(&shadow);
        for ((entry, open), (of_one, of_other)) in
            zip(zip(&mut fleets, &self.free[this].open), blocked)
        {
            let clear_pairs = (berths_of_one - of_one) * (berths_of_other - of_other);
            let clear_but_clashing = all_clashing + *entry;
            *entry = open * (clear_pairs - clear_but_clashing);
        }
        fleets
    }

    /// How many pairs of berths of two ships clash, and a shadow of corrections. Adding a third
    /// berth's reading of that shadow to the number leaves only the pairs that are clear of the
    /// third berth.
    ///
    /// The correction takes away the pairs in which either ship clashes with the third berth, and
    /// puts back the pairs in which both do, since those were taken away twice. Three rectangles
    /// that overlap two by two always share a part, so both clash exactly when the third berth
    /// meets the pair's overlap.
    fn clashing_pairs(&self, one: usize, other: usize) -> (f32, Shadow) {
        let pairs_by_berth = |of: usize, with| product(&self.free[of].open, self.clashes(of, with));
        let mut by_one = pairs_by_berth(one, other);
        let pairs = total(&by_one) as f32;
        // Between ships of one length the other's table is the same, which saves a shadow.
        if one == other {
            by_one.iter_mut().for_each(|pairs| *pairs *= 2.0);
        }
        let mut shadow = self.free[one].hull.cast(&by_one);
        shadow.subtract_from_overlaps(self.shadow(one), self.shadow(other));
        if one != other {
            shadow.erase(&self.free[other].hull.cast(&pairs_by_berth(other, one)));
        }
        (pairs, shadow)
    }

    fn berths(&self, of: usize) -> f32 {
        *self.berths[of].get_or_init(|| total(&self.free[of].open) as f32)
    }

    fn shadow(&self, of: usize) -> &Shadow {
        self.shadows[of].get_or_init(|| self.free[of].hull.cast(&self.free[of].open))
    }

    /// For each berth of one ship, how many of the other's clash with it.
    fn clashes(&self, of: usize, with: usize) -> &[f32] {
        self.clashes[of][with].get_or_init(|| self.free[of].hull.clashes(self.shadow(with)))
    }
}
