//! Chooses a playout's shots. It is the Admiral's own way of firing, cut down to what is quick:
//! follow up the hits, and then search along the shortest ship's net, short ships first.

use std::array;
use std::collections::BTreeMap;

use super::coverage::Coverage;
use super::remaining::{Bits, PlacedShip, PossibleFleet, Remaining};
use crate::bot::admiral::balance::Balance;
use crate::bot::admiral::net::Nets;
use crate::bot::admiral::outlook::Outlook;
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
pub(super) struct Orders {
    /// What each square does towards finding ships.
    pub(super) search: BySquare,
    /// For each length afloat, what its cheapest net multiplies each square's worth by.
    nets: BTreeMap<u8, BySquare>,
}

impl Orders {
    /// `search` is in reading order.
    pub(super) fn new(
        remaining: &Remaining,
        outlook: &Outlook,
        search: &[f64],
        facing: Symmetry,
    ) -> Self {
        let (size, planning) = (remaining.rules.size(), Balance::of(&remaining.rules).planning);
        let by_square = |number: &dyn Fn(Square) -> f64| -> BySquare {
            array::from_fn(|bit| remaining.squares.get(bit).map_or(0.0, |&at| number(at) as f32))
        };
        let nets = outlook.unfound.iter().map(|(&length, chances)| {
            let nets = Nets::new(size, length, chances, facing);
            let gain = planning * NET / f64::from(u32::from(length).pow(3));
            (length, by_square(&|square| if nets.cheapest_has(square) { 1.0 + gain } else { 1.0 }))
        });
        Self { search: by_square(&|square| search[size.index(square)]), nets: nets.collect() }
    }
}

/// Fires at fleets that have all given the same answers, for as long as it misses.
pub(super) struct Gunner<'a> {
    remaining: &'a Remaining,
    orders: &'a Orders,
    hits: Bits,
    task: Task<'a>,
    coverage: Coverage,
}

#[derive(Clone, Copy)]
enum Task<'a> {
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
        orders: &'a Orders,
        fleets: &[PossibleFleet],
        hits: Bits,
        search: &'a BySquare,
    ) -> Self {
        let task = Task::FollowUp { search };
        let mut gunner = Self { remaining, orders, hits, task, coverage: Coverage::EMPTY };
        gunner.count(fleets, Coverage::add);
        gunner
    }

    /// The next shot at these fleets, which weigh so much together. There is none if all are sunk.
    pub(super) fn aim(&mut self, fleets: &[PossibleFleet], weight: u64) -> Option<usize> {
        match self.task {
            Task::FollowUp { search } => {
                let all = weight as f32;
                let lead = self.coverage.best(|bit, struck| {
                    if struck > LEAD * all { struck + all * search[bit] } else { 0.0 }
                });
                lead.map(|(bit, _)| bit).or_else(|| {
                    self.start_search(fleets)?;
                    self.aim(fleets, weight)
                })
            }
            Task::Search { net, .. } => Some(self.coverage.best(|bit, finds| finds * net[bit])?.0),
        }
    }

    /// What each square does towards finding the other ships, if this shot strikes a new one.
    /// There is nothing new to say while a hit is being followed up.
    pub(super) fn search_after(&self, shot: usize) -> Option<BySquare> {
        let Task::Search { net, is_last_ship } = self.task else { return None };
        let worth = |bit| self.coverage.weight(bit) * net[bit];
        let scale = SEARCH / worth(shot);
        Some(if is_last_ship { [0.0; _] } else { array::from_fn(|bit| scale * worth(bit)) })
    }

    /// Forgets the fleets that the last shot would have hit.
    pub(super) fn rule_out(&mut self, fleets: &[PossibleFleet]) {
        self.count(fleets, Coverage::remove);
    }

    fn start_search(&mut self, fleets: &[PossibleFleet]) -> Option<()> {
        let ships = self.remaining.ships_of(&fleets[0]).iter();
        let afloat = ships.filter(|ship| ship.squares & !self.hits != 0);
        let shortest = afloat.clone().map(|ship| ship.span.length()).min()?;
        let net = self.orders.nets.get(&shortest)?;
        self.task = Task::Search { net, is_last_ship: afloat.count() == 1 };
        self.coverage = Coverage::EMPTY;
        self.count(fleets, Coverage::add);
        Some(())
    }

    fn count(&mut self, fleets: &[PossibleFleet], tally: impl Fn(&mut Coverage, Bits, u32)) {
        let is_struck = |ship: &PlacedShip| ship.is_struck || ship.squares & self.hits != 0;
        for fleet in fleets {
            for ship in self.remaining.ships_of(fleet) {
                let weight = match self.task {
                    Task::FollowUp { .. } if is_struck(ship) => fleet.weight,
                    Task::FollowUp { .. } => continue,
                    Task::Search { .. } => fleet.weight * u32::from(ship.priority),
                };
                tally(&mut self.coverage, ship.squares & !self.hits, weight);
            }
        }
    }
}
