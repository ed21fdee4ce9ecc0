//! Finds every way to cover the hits with ships, by branching on the first hit that is not yet
//! covered.

use super::puzzle::ShipSet;
use super::{Berth, Budget, Exhausted, Puzzle};

/// Some ships placed so that they cover every hit. The rest must take loose berths.
pub(crate) struct Cover {
    pub(crate) berths: Vec<Berth>,
    /// How many covers this one stands for, since twins can trade places.
    pub(crate) copies: u64,
    free: ShipSet,
}

impl Cover {
    /// The ships that are not placed, longest first.
    pub(crate) fn free_ships(&self) -> impl Iterator<Item = usize> + Clone {
        self.free.iter()
    }
}

impl Puzzle {
    /// Visits each cover once.
    pub(crate) fn for_each_cover(
        &self,
        budget: &mut Budget,
        visit: impl FnMut(&Cover, &mut Budget) -> Result<(), Exhausted>,
    ) -> Result<(), Exhausted> {
        let mut on_hit = vec![Vec::new(); self.hits.len()];
        for berth in self.ships[self.sunk..].iter().flat_map(|ship| &ship.struck) {
            self.hits_under(berth).for_each(|hit| on_hit[hit].push(*berth));
        }
        let mut search = CoverSearch {
            puzzle: self,
            on_hit: &on_hit,
            cover: Cover { berths: Vec::new(), copies: 1, free: ShipSet::all(self.ships.len()) },
            budget,
            visit,
        };
        search.extend(0, self.hits.len())
    }
}

struct CoverSearch<'a, V> {
    puzzle: &'a Puzzle,
    /// For each hit, the berths of ships afloat that lie on it.
    on_hit: &'a [Vec<Berth>],
    cover: Cover,
    budget: &'a mut Budget,
    visit: V,
}

impl<V: FnMut(&Cover, &mut Budget) -> Result<(), Exhausted>> CoverSearch<'_, V> {
    /// Places the sunk ships, and then covers the remaining hits. `uncovered` is their number, and
    /// every hit before the index `from` is already covered.
    fn extend(&mut self, mut from: usize, uncovered: usize) -> Result<(), Exhausted> {
        let Puzzle { ships, hits, sunk, .. } = self.puzzle;
        let placed = self.cover.berths.len();
        if placed < *sunk {
            return self.try_each(&ships[placed].struck, from, uncovered);
        }
        if uncovered == 0 {
            return (self.visit)(&self.cover, self.budget);
        }
        if uncovered > self.cover.free_ships().map(|ship| ships[ship].most_hits).sum() {
            return Ok(());
        }
        while self.cover.berths.iter().any(|berth| berth.span.contains(hits[from])) {
            from += 1;
        }
        self.try_each(&self.on_hit[from], from, uncovered)
    }

    /// Extends the cover with each berth that fits, in turn. Of several free twins only the first is
    /// tried, and stands for them all.
    fn try_each(
        &mut self,
        berths: &[Berth],
        from: usize,
        uncovered: usize,
    ) -> Result<(), Exhausted> {
        self.budget.spend(berths.len() * (self.cover.berths.len() + 2))?;
        let Cover { copies, free, .. } = self.cover;
        for berth in berths {
            let twins = free & self.puzzle.ships[berth.ship].twins;
            if twins.first() == Some(berth.ship) && self.puzzle.fits(berth, &self.cover.berths) {
                self.cover.berths.push(*berth);
                self.cover.copies = copies * twins.len() as u64;
                self.cover.free = free.without(berth.ship);
                self.extend(from, uncovered - berth.hits)?;
                self.cover.berths.pop();
            }
        }
        Ok(())
    }
}
