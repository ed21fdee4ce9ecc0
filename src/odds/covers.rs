//! Every way to account for the hits, by branching on the first one not yet covered.

use super::{Berth, Budget, Exhausted, Puzzle};

/// Some ships placed so that they cover every hit. The rest must take loose berths.
pub(crate) struct Cover {
    pub(crate) berths: Vec<Berth>,
    /// How many covers this one stands for, since ships afloat of one length can trade places.
    pub(crate) copies: u64,
    /// A bit for each ship that is not placed.
    waiting: u32,
}

impl Cover {
    /// The ships that are not placed, longest first.
    pub(crate) fn free_ships(&self) -> impl Iterator<Item = usize> + Clone {
        let rest = |&ships: &u32| Some(ships & ships.wrapping_sub(1));
        let sets = std::iter::successors(Some(self.waiting), rest).take_while(|&ships| ships != 0);
        sets.map(|ships| ships.trailing_zeros() as usize)
    }
}

impl Puzzle {
    /// Visits each cover once.
    pub(crate) fn for_each_cover(
        &self,
        budget: &mut Budget,
        visit: impl FnMut(&Cover, &mut Budget) -> Result<(), Exhausted>,
    ) -> Result<(), Exhausted> {
        let afloat = || self.ships[self.sunk..].iter().flat_map(|ship| &ship.struck);
        let through = |&hit| afloat().filter(|berth| berth.span.contains(hit)).copied().collect();
        let twins = |ship: usize| {
            let alike = |&other: &usize| self.ships[other].length == self.ships[ship].length;
            (self.sunk..self.ships.len()).filter(alike).map(|other| 1 << other).sum()
        };
        let mut search = Search {
            puzzle: self,
            twins: (0..self.ships.len())
                .map(|ship| if ship < self.sunk { 1 << ship } else { twins(ship) })
                .collect(),
            cover: Cover { berths: Vec::new(), copies: 1, waiting: (1 << self.ships.len()) - 1 },
            budget,
            visit,
        };
        search.extend(&self.hits.iter().map(through).collect::<Vec<_>>(), 0, self.hits.len())
    }
}

struct Search<'a, V> {
    puzzle: &'a Puzzle,
    /// For each ship, a bit for every ship that can trade places with it, itself included.
    twins: Vec<u32>,
    cover: Cover,
    budget: &'a mut Budget,
    visit: V,
}

impl<V: FnMut(&Cover, &mut Budget) -> Result<(), Exhausted>> Search<'_, V> {
    /// Covers the `open` hits, none of which comes before number `from`. `through` lists the
    /// berths of ships afloat on each hit.
    fn extend(
        &mut self,
        through: &[Vec<Berth>],
        mut from: usize,
        open: usize,
    ) -> Result<(), Exhausted> {
        let Puzzle { ships, hits, sunk, .. } = self.puzzle;
        let placed = self.cover.berths.len();
        let choices = if placed < *sunk {
            &ships[placed].struck
        } else if open == 0 {
            return (self.visit)(&self.cover, self.budget);
        } else if open
            > self.cover.free_ships().map(|ship| usize::from(ships[ship].length) - 1).sum()
        {
            return Ok(());
        } else {
            while self.cover.berths.iter().any(|berth| berth.span.contains(hits[from])) {
                from += 1;
            }
            &through[from]
        };
        self.budget.spend(choices.len() * (placed + 2))?;

        let Cover { copies, waiting, .. } = self.cover;
        for berth in choices {
            let twins = waiting & self.twins[berth.ship];
            let is_first_twin = twins.trailing_zeros() as usize == berth.ship;
            if is_first_twin && self.puzzle.fits(berth, &self.cover.berths) {
                self.cover.berths.push(*berth);
                self.cover.copies = copies * u64::from(twins.count_ones());
                self.cover.waiting = waiting & !(1 << berth.ship);
                self.extend(through, from, open - berth.hits)?;
                self.cover.berths.pop();
            }
        }
        Ok(())
    }
}
