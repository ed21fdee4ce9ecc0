//! Chooses a playout's shots. It is the Admiral's own way of firing, cut down to what is quick:
//! follow up the hits, and then search along the shortest ship's net, short ships first.
//!
//! Its three weights stand in for those in `weights`, and have no recorded fit of their own.

use std::array;
use std::collections::BTreeMap;

use super::remaining::{Bits, PlacedShip, PossibleFleet, Remaining, for_each_bit};
use crate::bot::admiral::outlook::Outlook;
use crate::bot::admiral::search::Nets;
use crate::bot::admiral::weights::Balance;
use crate::game::{Square, Symmetry};

/// A hit is followed up while some square has this chance of holding its ship.
const LEAD: f32 = 0.1;
/// What the best square to search is worth, where a sure hit on a ship already found is worth one.
const SEARCH: f32 = 0.55;
/// The share of its worth that a square in the net gains, before it is divided by the cube of the
/// ship's length.
const NET: f64 = 3.0;

/// A number for each bit of [`Bits`].
pub(super) type BySquare = [f32; Bits::BITS as usize];

/// What the Admiral made of the position where the playouts start.
pub(super) struct SearchPlan {
    /// What each square does towards finding ships.
    pub(super) search: BySquare,
    /// For each length afloat, what its cheapest net multiplies each square's worth by.
    nets: BTreeMap<u8, BySquare>,
}

impl SearchPlan {
    /// `search` is in reading order.
    pub(super) fn new(
        remaining: &Remaining,
        outlook: &Outlook,
        search: &[f64],
        facing: Symmetry,
    ) -> Self {
        let (size, planning) = (remaining.rules.size(), Balance::of(&remaining.rules).planning);
        let mut multipliers = BTreeMap::new();
        for (&length, chances) in &outlook.unfound {
            let nets = Nets::new(size, length, chances, facing);
            let gain = planning * NET / f64::from(u32::from(length).pow(3));
            let multiplier = |square| if nets.cheapest_has(square) { 1.0 + gain } else { 1.0 };
            multipliers.insert(length, by_square(remaining, multiplier));
        }
        let search = by_square(remaining, |square| search[size.index(square)]);
        Self { search, nets: multipliers }
    }
}

fn by_square(remaining: &Remaining, number: impl Fn(Square) -> f64) -> BySquare {
    array::from_fn(|bit| remaining.squares.get(bit).map_or(0.0, |&square| number(square) as f32))
}

/// Fires at fleets that have all given the same answers, for as long as it misses.
pub(super) struct Gunner<'a> {
    remaining: &'a Remaining,
    plan: &'a SearchPlan,
    hits: Bits,
    mode: GunnerMode<'a>,
    coverage: Coverage,
}

#[derive(Clone, Copy)]
enum GunnerMode<'a> {
    /// Only the ships already hit are counted. The rest are judged as they were when the search
    /// broke off, which is nearly as good and much quicker.
    FollowUp {
        search: &'a BySquare,
    },
    Search {
        net: &'a BySquare,
        is_last_ship: bool,
    },
}

impl<'a> Gunner<'a> {
    pub(super) fn new(
        remaining: &'a Remaining,
        plan: &'a SearchPlan,
        fleets: &[PossibleFleet],
        hits: Bits,
        search: &'a BySquare,
    ) -> Self {
        let mode = GunnerMode::FollowUp { search };
        let mut gunner = Self { remaining, plan, hits, mode, coverage: Coverage::EMPTY };
        gunner.count(fleets, Coverage::add);
        gunner
    }

    /// The next shot at these fleets, which weigh so much together. There is none if all are sunk.
    pub(super) fn aim(&mut self, fleets: &[PossibleFleet], weight: u64) -> Option<usize> {
        let net = match self.mode {
            GunnerMode::FollowUp { search } => match self.best_lead(search, weight as f32) {
                Some(lead) => return Some(lead),
                None => self.start_search(fleets)?,
            },
            GunnerMode::Search { net, .. } => net,
        };
        self.coverage.best(|bit, finds| finds * net[bit])
    }

    /// The best of the squares likely enough to hold a ship already hit, where `all` is certainty.
    fn best_lead(&self, search: &BySquare, all: f32) -> Option<usize> {
        let worth =
            |bit: usize, struck| if struck > LEAD * all { struck + all * search[bit] } else { 0.0 };
        self.coverage.best(worth)
    }

    /// What each square does towards finding the other ships, if this shot strikes a new one.
    /// There is nothing new to say while a hit is being followed up.
    pub(super) fn search_after(&self, shot: usize) -> Option<BySquare> {
        let GunnerMode::Search { net, is_last_ship } = self.mode else { return None };
        let worth = |bit| self.coverage.weight(bit) * net[bit];
        let scale = SEARCH / worth(shot);
        Some(if is_last_ship { [0.0; _] } else { array::from_fn(|bit| scale * worth(bit)) })
    }

    /// Forgets the fleets that the last shot would have hit.
    pub(super) fn rule_out(&mut self, fleets: &[PossibleFleet]) {
        self.count(fleets, Coverage::remove);
    }

    /// Turns to searching, and returns the net of the shortest ship afloat.
    fn start_search(&mut self, fleets: &[PossibleFleet]) -> Option<&'a BySquare> {
        let ships = self.remaining.ships_of(&fleets[0]).iter();
        let afloat = ships.filter(|ship| ship.squares & !self.hits != 0);
        let shortest = afloat.clone().map(|ship| ship.span.length()).min()?;
        let net = self.plan.nets.get(&shortest)?;
        self.mode = GunnerMode::Search { net, is_last_ship: afloat.count() == 1 };
        self.coverage = Coverage::EMPTY;
        self.count(fleets, Coverage::add);
        Some(net)
    }

    fn count(&mut self, fleets: &[PossibleFleet], tally: impl Fn(&mut Coverage, Bits, u32)) {
        let is_struck = |ship: &PlacedShip| ship.is_struck || ship.squares & self.hits != 0;
        for fleet in fleets {
            for ship in self.remaining.ships_of(fleet) {
                let weight = match self.mode {
                    GunnerMode::FollowUp { .. } if is_struck(ship) => fleet.weight,
                    GunnerMode::FollowUp { .. } => continue,
                    GunnerMode::Search { .. } => fleet.weight * u32::from(ship.priority),
                };
                tally(&mut self.coverage, ship.squares & !self.hits, weight);
            }
        }
    }
}

/// How much of some fleets lies on each untried square. The numbers are whole, so that what is
/// added can be removed exactly.
struct Coverage {
    weights: [u32; Bits::BITS as usize],
    /// Every square that has had any.
    squares: Bits,
}

impl Coverage {
    const EMPTY: Self = Self { weights: [0; Bits::BITS as usize], squares: 0 };

    fn add(&mut self, squares: Bits, weight: u32) {
        self.squares |= squares;
        for_each_bit(squares, |bit| self.weights[bit] += weight);
    }

    fn remove(&mut self, squares: Bits, weight: u32) {
        for_each_bit(squares, |bit| self.weights[bit] -= weight);
    }

    fn weight(&self, bit: usize) -> f32 {
        self.weights[bit] as f32
    }

    /// The covered square with the highest score. The first wins a tie.
    fn best(&self, score: impl Fn(usize, f32) -> f32) -> Option<usize> {
        let (mut best, mut highest) = (0, 0.0);
        for_each_bit(self.squares, |bit| {
            let score = if self.weights[bit] > 0 { score(bit, self.weight(bit)) } else { 0.0 };
            if score > highest {
                (best, highest) = (bit, score);
            }
        });
        (highest > 0.0).then_some(best)
    }
}
