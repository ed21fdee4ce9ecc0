//! Striking out berths that no fleet can use, by the deductions a player would make.

use super::ship_set::ShipSet;
use super::{Berth, OddsError, Puzzle};
use crate::game::Span;

impl Puzzle {
    /// The same puzzle with fewer berths, unless that leaves a ship or a hit with none.
    pub(super) fn narrowed(mut self) -> Result<Self, OddsError> {
        // For each ship, the squares that the others have already been kept away from.
        let mut reserved = vec![None; self.ships.len()];
        loop {
            self.give_hits_to_sole_claimants()?;
            let mut has_changed = false;
            for (ship, reserved) in reserved.iter_mut().enumerate() {
                let certain = self.certain_squares(ship)?;
                if let Some(span) = certain.filter(|_| certain != *reserved) {
                    self.keep_others_away(ship, span);
                    *reserved = certain;
                    has_changed = true;
                }
            }
            if !has_changed {
                return Ok(self);
            }
        }
    }

    /// A hit that only one ship can reach must be on that ship.
    fn give_hits_to_sole_claimants(&mut self) -> Result<(), OddsError> {
        let mut claimants = vec![ShipSet::default(); self.size.area()];
        for berth in self.ships.iter().flat_map(|ship| &ship.struck) {
            berth.span.squares().for_each(|at| claimants[self.size.index(at)].insert(berth.ship));
        }
        for &hit in &self.hits {
            let claimants = claimants[self.size.index(hit)];
            let ship = claimants.first().ok_or(OddsError::Impossible)?;
            if claimants.len() == 1 {
                self.ships[ship].loose.clear();
                self.ships[ship].struck.retain(|berth| berth.span.contains(hit));
            }
        }
        Ok(())
    }

    /// The squares that all of a ship's berths share, if there are any.
    fn certain_squares(&self, ship: usize) -> Result<Option<Span>, OddsError> {
        let mut spans = self.ships[ship].berths().map(|berth| berth.span);
        let first = spans.next().ok_or(OddsError::Impossible)?;
        Ok(spans.try_fold(first, shared_part))
    }

    fn keep_others_away(&mut self, owner: usize, span: Span) {
        let gap = self.grid.gap();
        let may_stay = |berth: &Berth| berth.ship == owner || berth.span.distance(span) > gap;
        for ship in &mut self.ships {
            ship.struck.retain(may_stay);
            ship.loose.retain(may_stay);
        }
    }
}

fn shared_part(one: Span, other: Span) -> Option<Span> {
    let mut shared = one.squares().filter(|&square| other.contains(square));
    let first = shared.next()?;
    Span::between(first, shared.last().unwrap_or(first))
}
