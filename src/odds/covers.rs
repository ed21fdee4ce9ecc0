//! Finds every way to cover the hits with ships.
//!
//! It is a depth-first search. Some ship must lie on the first hit that is not yet covered, so the
//! search tries each place on that hit in turn, and carries on from there. The hits are always
//! taken in the same order, so no cover is found twice.

use super::puzzle::{Place, ShipSet};
use super::{Budget, OddsError, Puzzle};

/// Some ships placed so that they cover every hit.
pub(crate) struct Cover {
    /// The sunk ships' places come first.
    pub(crate) places: Vec<Place>,
    /// How many covers this one stands for. Covers that differ only in which twin takes a place
    /// are visited once.
    pub(crate) copies: u64,
    /// The ships that are not placed, and so must lie off the hits. They iterate longest first.
    pub(crate) free: ShipSet,
}

impl Puzzle {
    /// Visits each cover once, or gives up when the budget runs out.
    pub(crate) fn for_each_cover(
        &self,
        budget: &mut Budget,
        visit: impl FnMut(&Cover, &mut Budget) -> Result<(), OddsError>,
    ) -> Result<(), OddsError> {
        let places_by_hit = &self.places_by_hit(self.afloat());
        let cover = Cover { places: Vec::new(), copies: 1, free: ShipSet::all(self.ships.len()) };
        CoverSearch { puzzle: self, places_by_hit, cover, budget, visit }.extend(0, self.hits.len())
    }
}

struct CoverSearch<'a, V> {
    puzzle: &'a Puzzle,
    /// For each hit, the places of ships afloat that lie on it.
    places_by_hit: &'a [Vec<Place>],
    /// The ships placed so far, which do not yet cover every hit.
    cover: Cover,
    budget: &'a mut Budget,
    visit: V,
}

impl<V: FnMut(&Cover, &mut Budget) -> Result<(), OddsError>> CoverSearch<'_, V> {
    /// Places one more ship in every possible way: a sunk ship while any is left, and after that a
    /// ship on the first hit not yet covered. `uncovered` is the number of such hits, and every hit
    /// before the index `from` is known to be covered.
    fn extend(&mut self, mut from: usize, uncovered: usize) -> Result<(), OddsError> {
        let Puzzle { ships, hits, sunk, board, .. } = self.puzzle;
        let (placed, copies, free) = (self.cover.places.len(), self.cover.copies, self.cover.free);
        let candidates = if placed < *sunk {
            &ships[placed].on_hits
        } else if uncovered == 0 {
            return (self.visit)(&self.cover, self.budget);
        } else if uncovered > free.iter().map(|ship| ships[ship].most_hits).sum() {
            // The ships that are left cannot cover so many hits.
            return Ok(());
        } else {
            while self.cover.places.iter().any(|place| place.span.contains(hits[from])) {
                from += 1;
            }
            &self.places_by_hit[from]
        };

        self.budget.spend(candidates.len() * (placed + 2))?;
        for place in candidates {
            // Of several free twins only the first is tried, and it stands for them all.
            let twins = free & ships[place.ship].twins;
            let is_clear_of = |other: &Place| other.span.distance(place.span) > board.gap;
            if twins.first() == Some(place.ship) && self.cover.places.iter().all(is_clear_of) {
                self.cover.places.push(*place);
                self.cover.copies = copies * twins.len() as u64;
                self.cover.free = free.without(place.ship);
                self.extend(from, uncovered - place.hits)?;
                self.cover.places.pop();
            }
        }
        Ok(())
    }
}
