//! The move that passes hits from ship to ship.
//!
//! It lifts the ship on a random hit and one or two others, and lays them again in random order,
//! first on the hits they left bare and then anywhere. The Metropolis-Hastings rule accepts or
//! refuses the result, so that every fleet stays equally likely.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::groups::BerthGroups;
use crate::game::Square;
use crate::odds::{Berth, Puzzle};
use crate::rng::SeededRng;

pub(super) struct Trader<'a> {
    puzzle: &'a Puzzle,
    /// For each ship and hit, the ship's berths on it.
    on_hit: Vec<Vec<Vec<Berth>>>,
    /// For each square that is a hit, its position among them.
    hit_number: Vec<usize>,
    /// The hits that more than one ship could lie on.
    open_hits: Vec<Square>,
    /// The ships that could lie on them.
    traders: Vec<usize>,
    /// The berths of the lifted ships, before and after.
    lifted: Vec<Berth>,
    laid: Vec<Berth>,
    /// The hits under the lifted ships.
    bare: Vec<Square>,
}

impl<'a> Trader<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        let mut hit_number = vec![0; puzzle.size.area()];
        for (number, &hit) in puzzle.hits.iter().enumerate() {
            hit_number[puzzle.size.index(hit)] = number;
        }
        let mut on_hit = vec![vec![Vec::new(); puzzle.hits.len()]; puzzle.ships.len()];
        for berth in puzzle.ships.iter().flat_map(|ship| &ship.struck) {
            puzzle.hits_under(berth).for_each(|hit| on_hit[berth.ship][hit].push(*berth));
        }
        let (traders, fixed): (Vec<usize>, Vec<usize>) =
            (0..puzzle.ships.len()).partition(|&ship| puzzle.ships[ship].has_choice());
        let is_open = |&hit: &usize| fixed.iter().all(|&ship| on_hit[ship][hit].is_empty());
        let open_hits =
            (0..puzzle.hits.len()).filter(is_open).map(|hit| puzzle.hits[hit]).collect();
        Self {
            puzzle,
            on_hit,
            hit_number,
            open_hits,
            traders,
            lifted: Vec::new(),
            laid: Vec::new(),
            bare: Vec::new(),
        }
    }

    pub(super) fn has_hits_to_trade(&self) -> bool {
        !self.open_hits.is_empty()
    }

    /// New berths for some of the fleet's ships, which they take if the others leave room.
    pub(super) fn propose(
        &mut self,
        fleet: &[Berth],
        groups: &BerthGroups,
        rng: &mut SeededRng,
    ) -> Option<&[Berth]> {
        self.lift(fleet, groups, rng)?;
        self.lay(rng)?;
        let is_accepted = rng.random::<f64>() * self.rarity(&self.lifted) < self.rarity(&self.laid);
        is_accepted.then_some(&self.laid)
    }

    /// One of the same ships lies on the chosen hit afterwards, so the move back is just as likely
    /// to lift them.
    fn lift(&mut self, fleet: &[Berth], groups: &BerthGroups, rng: &mut SeededRng) -> Option<()> {
        let &hit = self.open_hits.choose(rng)?;
        self.lifted.clear();
        self.lifted.push(*fleet.iter().find(|berth| berth.span.contains(hit))?);
        let others = if rng.random_ratio(1, 4) { 2 } else { 1 };
        for _ in 0..others {
            let other = fleet[*self.traders.choose(rng)?];
            if self.lifted.contains(&other) {
                return None;
            }
            self.lifted.push(other);
        }
        self.lifted.shuffle(rng);

        self.bare.clear();
        self.lifted.iter().for_each(|berth| self.bare.extend(groups.hits(berth)));
        Some(())
    }

    /// Draws new berths for the lifted ships, and gives up if they clash or leave a hit bare.
    fn lay(&mut self, rng: &mut SeededRng) -> Option<()> {
        self.laid.clear();
        for ship in self.lifted.iter().map(|berth| berth.ship) {
            let berth = self.choices(ship, self.first_bare()).choose(rng)?;
            if !self.puzzle.fits(berth, &self.laid) {
                return None;
            }
            self.laid.push(*berth);
        }
        let covered: usize = self.laid.iter().map(|berth| berth.hits).sum();
        (covered == self.bare.len() && self.first_bare().is_none()).then_some(())
    }

    /// One over the chance that [`Self::lay`] draws these berths, up to a constant factor. The
    /// ships come in random order: those on hits must come in the order of their hits, and the
    /// others may follow in any.
    fn rarity(&self, berths: &[Berth]) -> f64 {
        let (mut rarity, mut loose) = (1.0, 0.0);
        for berth in berths {
            let first_hit = self.bare.iter().copied().filter(|&hit| berth.span.contains(hit)).min();
            rarity *= self.choices(berth.ship, first_hit).len() as f64;
            if first_hit.is_none() {
                loose += 1.0;
                rarity /= loose;
            }
        }
        rarity
    }

    fn first_bare(&self) -> Option<Square> {
        let is_covered = |hit| self.laid.iter().any(|berth| berth.span.contains(hit));
        self.bare.iter().copied().filter(|&hit| !is_covered(hit)).min()
    }

    fn choices(&self, ship: usize, hit: Option<Square>) -> &[Berth] {
        match hit {
            Some(hit) => &self.on_hit[ship][self.hit_number[self.puzzle.size.index(hit)]],
            None => &self.puzzle.ships[ship].loose,
        }
    }
}
