//! Counts the ways to add up to three ships, without placing any, by inclusion and exclusion.

use std::cell::OnceCell;
use std::iter::{repeat_n, zip};

use crate::odds::hull::Shadow;
use crate::odds::{Berth, Hull, Puzzle, product, total};

/// How many ships are counted without being placed.
pub(super) const TOGETHER: usize = 3;

/// The free ships of one length. They have the same loose berths, so one table serves them all.
#[derive(Clone)]
pub(super) struct FreeShips<'a> {
    /// The first of them, which is credited with the berths of all.
    pub(super) ship: usize,
    pub(super) count: usize,
    pub(super) hull: &'a Hull,
    /// One for each berth still open to them, else zero.
    pub(super) open: Vec<f32>,
}

impl<'a> FreeShips<'a> {
    pub(super) fn one(puzzle: &Puzzle, ship: usize, hull: &'a Hull) -> Self {
        let mut open = vec![0.0; puzzle.grid.slots()];
        puzzle.ships[ship].loose.iter().for_each(|berth| open[puzzle.grid.slot(berth.span)] = 1.0);
        Self { ship, count: 1, hull, open }
    }

    pub(super) fn clear_of(&self, berths: &[Berth]) -> Self {
        let mut free = self.clone();
        berths.iter().for_each(|berth| self.hull.keep_clear(&mut free.open, berth.span));
        free
    }
}

/// For each group, and each berth that one of its ships could take: the ways to add the others.
pub(super) fn fleets_by_berth(free: &[FreeShips]) -> Vec<Vec<f32>> {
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

/// What is known of each group, and of each two. Nothing is worked out until it is needed.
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

    /// For each berth of this ship, the berths that it leaves the other.
    fn beside_one(&self, this: usize, other: usize) -> Vec<f32> {
        let berths = self.berths(other);
        let by_berth = zip(&self.free[this].open, self.clashes(this, other));
        by_berth.map(|(open, clashes)| open * (berths - clashes)).collect()
    }

    /// For each berth of this ship: the pairs of berths for the other two that are both clear of
    /// it, less those of them that clash with each other.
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

    /// How many pairs of berths of two ships clash, and a shadow from which a third berth reads
    /// what to add to that number to leave only the pairs that are clear of it.
    ///
    /// It must take away the pairs in which either ship clashes with it, and put back those in
    /// which both do, as they were taken away twice. Three rectangles that overlap two by two
    /// always share a part, so those are the pairs whose overlap it meets.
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
