//! Counts every fleet that agrees with a puzzle.
//!
//! The empty classic board has thirty billion fleets, which is too many to visit. So after each
//! cover of the hits, all but three of the free ships are tried in every place, and the last three
//! are counted together by arithmetic, without being placed.
//!
//! The arithmetic is *inclusion and exclusion*: count everything, take away what breaks a rule,
//! and put back whatever was taken away twice. With the Cruiser in some place, the number of ways
//! to add a Destroyer is all of the Destroyer's places, less those that clash with the Cruiser.
//! [`Tables`] takes that one ship further, and works on all of a ship's places at once.
//!
//! The tables hold whole numbers below 2^24, which an `f32` holds exactly.

use std::cell::OnceCell;
use std::iter::{repeat_n, zip};

use super::puzzle::Place;
use super::shape::Coverage;
use super::{Budget, Cover, OddsError, Puzzle, Shape, product, total};

/// How many ships are counted without being placed.
const TOGETHER: usize = 3;
/// About how many times a [`Coverage`] is made or read for each of those ships.
const PASSES: usize = 6;
/// The steps that each cover costs, even if it leaves no ship free.
const COVER_STEPS: usize = 50;
/// Ships get in each other's way, so placing them is less work than their numbers of places
/// suggest. A count is given up at once only if it looks this many times over the budget.
const MAX_OVERESTIMATE: f64 = 4.0;

/// Returns the chance of a ship on each square in reading order, and the number of fleets.
pub(super) fn count(puzzle: &Puzzle, budget: &mut Budget) -> Result<(Vec<f64>, u128), OddsError> {
    let board = puzzle.board;
    let shapes: Vec<Shape> = puzzle.ships.iter().map(|it| Shape::new(board, it.length)).collect();
    let alone = |(ship, shape)| Group::of_one(puzzle, ship, shape);
    let ships: Vec<Group> = shapes.iter().enumerate().map(alone).collect();
    let uses = vec![vec![0.0; board.slots()]; ships.len()];
    let (mut tally, mut fleets) = (Tally { puzzle, uses, copies: 1.0 }, 0);

    puzzle.for_each_cover(budget, |cover, budget| {
        fleets += u128::from(cover.copies) * u128::from(tally.complete(cover, &ships, budget)?);
        Ok(())
    })?;
    if fleets == 0 {
        return Err(OddsError::Impossible);
    }
    let uses = puzzle.by_square(|place| tally.uses[place.ship][place.slot]);
    Ok((uses.into_iter().map(|uses| uses / fleets as f64).collect(), fleets))
}

/// The free ships of one length. They have the same places off the hits, so one table serves them
/// all.
#[derive(Clone)]
struct Group<'a> {
    /// The index of the first of these ships. The whole group is tallied under that index.
    ship: usize,
    count: usize,
    shape: &'a Shape,
    /// A table with 1 for each place that these ships can still take, and 0 for the others.
    open: Vec<f32>,
}

impl<'a> Group<'a> {
    /// One ship, with all its places off the hits still open.
    fn of_one(puzzle: &Puzzle, ship: usize, shape: &'a Shape) -> Self {
        let mut open = vec![0.0; puzzle.board.slots()];
        puzzle.ships[ship].off_hits.iter().for_each(|place| open[place.slot] = 1.0);
        Self { ship, count: 1, shape, open }
    }

    /// The same ships, once other ships have taken these places.
    fn clear_of(&self, taken: &[Place]) -> Self {
        let mut group = self.clone();
        taken.iter().for_each(|place| self.shape.keep_clear(&mut group.open, place.span));
        group
    }
}

/// Repeats each group once for every ship in it, from the shortest ship to the longest.
fn shortest_first<'a>(free: &'a [Group]) -> impl Iterator<Item = &'a Group<'a>> {
    free.iter().rev().flat_map(|group| repeat_n(group, group.count))
}

/// The steps that it takes to count the shortest of these ships together.
fn cost_together(free: &[Group]) -> usize {
    shortest_first(free).take(TOGETHER).map(|ship| PASSES * ship.shape.cost()).sum()
}

/// The running totals of a count.
struct Tally<'a> {
    puzzle: &'a Puzzle,
    /// For each ship, a table of how many fleets put the ship in each place.
    uses: Vec<Vec<f64>>,
    /// The [`Cover::copies`] of the cover that is being completed.
    copies: f64,
}

impl Tally<'_> {
    /// Tallies the fleets that complete a cover, and returns their number. `ships` has a group of
    /// one for each ship of the puzzle.
    fn complete(
        &mut self,
        cover: &Cover,
        ships: &[Group],
        budget: &mut Budget,
    ) -> Result<u64, OddsError> {
        let length = |ship: usize| self.puzzle.ships[ship].length;
        let mut free: Vec<Group> = Vec::new();
        for ship in cover.free.iter() {
            match free.last_mut() {
                Some(group) if length(group.ship) == length(ship) => group.count += 1,
                _ => free.push(ships[ship].clear_of(&cover.places)),
            }
        }
        budget.spend(COVER_STEPS + 2 * free.len() * self.puzzle.board.slots())?;

        // A count that cannot finish is better given up before it has used the whole budget.
        let to_place = shortest_first(&free).skip(TOGETHER);
        let placings: f64 = to_place.map(|ship| total(&ship.open)).product();
        if placings * cost_together(&free) as f64 / MAX_OVERESTIMATE > budget.steps as f64 {
            return Err(OddsError::GaveUp);
        }
        self.copies = cover.copies as f64;
        let fleets = self.add(&free, budget)?;
        cover.places.iter().for_each(|place| self.credit(place, fleets));
        Ok(fleets)
    }

    /// Tallies the ways to add the free ships, and returns their number.
    fn add(&mut self, free: &[Group], budget: &mut Budget) -> Result<u64, OddsError> {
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

    /// Tries the longest free ship in each of its places, and adds the other ships around it.
    fn place_longest(&mut self, free: &[Group], budget: &mut Budget) -> Result<u64, OddsError> {
        let (longest, mut others) = (&free[0], free.to_vec());
        others[0].count -= 1;
        others.retain(|group| group.count > 0);

        let mut fleets = 0;
        let places = &self.puzzle.ships[longest.ship].off_hits;
        for place in places.iter().filter(|place| longest.open[place.slot] > 0.0) {
            let others: Vec<_> = others.iter().map(|group| group.clear_of(&[*place])).collect();
            let with_place = self.add(&others, budget)?;
            self.credit(place, with_place);
            fleets += with_place;
        }
        Ok(fleets)
    }

    /// Tallies the ways to add at most [`TOGETHER`] free ships, and returns their number.
    fn count_together(&mut self, free: &[Group]) -> u64 {
        let tables = Tables { free, ..Tables::default() };
        let by_place: Vec<_> = (0..free.len()).map(|group| tables.fleets(group)).collect();
        for (group, fleets) in zip(free, &by_place) {
            // A table is for one ship, and every other ship of its group has the same table.
            let copies = self.copies * group.count as f64;
            for (uses, &fleets) in zip(&mut self.uses[group.ship], fleets) {
                *uses += copies * f64::from(fleets);
            }
        }
        // Every fleet puts the first ship in exactly one place.
        total(&by_place[0]) as u64
    }

    /// Adds `fleets` to the number of fleets that have a ship in this place.
    fn credit(&mut self, place: &Place, fleets: u64) {
        self.uses[place.ship][place.slot] += self.copies * fleets as f64;
    }
}

/// Counts the fleets of at most three free ships. Its methods name a group by its index in `free`.
/// The other fields keep the results of the methods of the same names, since each is needed several
/// times.
#[derive(Default)]
struct Tables<'a> {
    free: &'a [Group<'a>],
    places: [OnceCell<f32>; TOGETHER],
    coverage: [OnceCell<Coverage>; TOGETHER],
    clashes: [[OnceCell<Vec<f32>>; TOGETHER]; TOGETHER],
}

impl Tables<'_> {
    /// For each place that a ship of this group could take, the number of ways to add all the other
    /// free ships.
    fn fleets(&self, this: usize) -> Vec<f32> {
        let others_in = |group: usize| self.free[group].count - usize::from(group == this);
        let mut others = (0..self.free.len()).flat_map(|group| repeat_n(group, others_in(group)));
        match (others.next(), others.next()) {
            (Some(one), Some(other)) => self.ways_to_add_two(this, one, other),
            (Some(other), None) => self.ways_to_add_one(this, other),
            (None, _) => self.free[this].open.clone(),
        }
    }

    /// For each place of the group `this`, how many places of the group `other` are clear of it.
    fn ways_to_add_one(&self, this: usize, other: usize) -> Vec<f32> {
        let places = self.places(other);
        let by_place = zip(&self.free[this].open, self.clashes(this, other));
        by_place.map(|(open, clashes)| open * (places - clashes)).collect()
    }

    /// For each place of the group `this`, the number of ways to add two more ships. That is the
    /// pairs of their places that are both clear of this place, less those of the pairs that clash
    /// with each other.
    fn ways_to_add_two(&self, this: usize, one: usize, other: usize) -> Vec<f32> {
        let (all_clashing, corrections) = self.clashing_pairs(one, other);
        let (places_of_one, places_of_other) = (self.places(one), self.places(other));
        let blocked = zip(self.clashes(this, one), self.clashes(this, other));

        // Each entry starts as the place's correction, and is overwritten with the result.
        let mut ways = self.free[this].shape.clashes(&corrections);
        for ((entry, open), (of_one, of_other)) in
            zip(&mut ways, &self.free[this].open).zip(blocked)
        {
            let clear_pairs = (places_of_one - of_one) * (places_of_other - of_other);
            let clear_but_clashing = all_clashing + *entry;
            *entry = open * (clear_pairs - clear_but_clashing);
        }
        ways
    }

    /// How many pairs of places of two ships clash, and a coverage of corrections to that number.
    /// A third ship reads a correction from it for each of its own places. Adding that correction
    /// to the number leaves only the pairs that are clear of the third ship.
    ///
    /// The correction takes away the pairs in which the first ship clashes with the third, and the
    /// pairs in which the second does. It puts back the pairs in which both do, since those were
    /// taken away twice. Three rectangles that overlap two by two always share a part, so both
    /// ships clash with the third exactly when it meets their overlap.
    fn clashing_pairs(&self, one: usize, other: usize) -> (f32, Coverage) {
        let pairs_by_place = |of: usize, with| product(&self.free[of].open, self.clashes(of, with));
        let mut by_one = pairs_by_place(one, other);
        let pairs = total(&by_one) as f32;
        // Two ships of one length have the same table, so doubling it saves making a coverage.
        if one == other {
            by_one.iter_mut().for_each(|pairs| *pairs *= 2.0);
        }
        let mut corrections = self.free[one].shape.coverage(&by_one);
        corrections.subtract_from_overlaps(self.coverage(one), self.coverage(other));
        if one != other {
            corrections.subtract(&self.free[other].shape.coverage(&pairs_by_place(other, one)));
        }
        (pairs, corrections)
    }

    /// How many places are open to a group.
    fn places(&self, of: usize) -> f32 {
        *self.places[of].get_or_init(|| total(&self.free[of].open) as f32)
    }

    fn coverage(&self, of: usize) -> &Coverage {
        self.coverage[of].get_or_init(|| self.free[of].shape.coverage(&self.free[of].open))
    }

    /// For each place of one group, how many open places of another clash with it.
    fn clashes(&self, of: usize, with: usize) -> &[f32] {
        self.clashes[of][with].get_or_init(|| self.free[of].shape.clashes(self.coverage(with)))
    }
}
