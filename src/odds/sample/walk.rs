//! A random walk over the fleets that agree with a chart, which counts where their ships lie.
//!
//! It has four moves. A ship may shift to any berth that the others leave it and that keeps its
//! hits. Two ships may swap their hits. A few may `trade`, sharing their hits out afresh. And a
//! block of ships may turn into its `mirror` image.

use std::mem;

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::groups::BerthGroups;
use super::mirror;
use super::occupancy::{Footprint, Occupancy};
use super::trade::Trader;
use crate::game::Span;
use crate::odds::{Berth, Puzzle};
use crate::rng::SeededRng;

/// The trades tried before each shift of the struck ships.
const TRADES: usize = 8;
/// The blocks tried in each round.
const MIRRORINGS: usize = 8;
/// The steps that a move takes. Looking at a berth takes one more.
const MOVE_STEPS: usize = 40;

pub(super) struct Walk<'a> {
    puzzle: &'a Puzzle,
    trader: Trader<'a>,
    groups: BerthGroups<'a>,
    fleet: Vec<Berth>,
    taken: Occupancy,
    /// How many have been counted.
    rounds: usize,
    /// Room for the positions of the berths that a ship could shift to.
    clear: Vec<usize>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            trader: Trader::new(puzzle),
            groups: BerthGroups::new(puzzle),
            fleet: Vec::new(),
            taken: Occupancy::EMPTY,
            rounds: 0,
            clear: vec![0; puzzle.grid.slots()],
        }
    }

    /// Goes on from the fleet whose ships, in the puzzle's order, lie on these spans.
    pub(super) fn start_from(&mut self, spans: &[Span], rng: &mut SeededRng) {
        // A beam places twins in order. Ships also move in order, so that would bias the walk.
        let mut spans = spans[..self.puzzle.ships.len()].to_vec();
        for (ship, choices) in self.puzzle.ships.iter().enumerate() {
            let twin = choices.twins.iter().filter(|&twin| twin >= ship).choose(rng);
            spans.swap(ship, twin.unwrap_or(ship));
        }

        self.fleet.clear();
        self.taken = Occupancy::EMPTY;
        for (ship, span) in spans.into_iter().enumerate() {
            self.fleet.push(self.groups.berth(ship, span).expect("a beam takes only berths"));
            self.taken.toggle(Footprint::of_span(span, self.puzzle.grid.gap()));
        }
    }

    /// About the steps that a round takes.
    pub(super) fn round_steps(&self) -> usize {
        MIRRORINGS * MOVE_STEPS + self.loose_berths() + self.passes() * self.pass_steps()
    }

    /// Moves every ship, and counts one visit for each.
    pub(super) fn round(&mut self, rng: &mut SeededRng) {
        (0..MIRRORINGS).for_each(|_| self.mirror(rng));
        let passes = self.passes();
        for _ in 0..passes {
            if self.trader.has_hits_to_trade() {
                (0..TRADES).for_each(|_| self.trade(rng));
                for ship in 0..self.fleet.len() {
                    self.swap(ship, rng);
                }
            }
            for ship in 0..self.fleet.len() {
                if self.fleet[ship].hits > 0 {
                    self.shift(ship, 1.0 / passes as f64, rng);
                }
            }
        }
        for ship in 0..self.fleet.len() {
            if self.fleet[ship].hits == 0 {
                self.shift(ship, 1.0, rng);
            }
        }
        self.rounds += 1;
    }

    /// The share of the rounds in which each square held a ship, in reading order. The count then
    /// starts again.
    pub(super) fn take_chances(&mut self) -> Vec<f64> {
        let rounds = mem::take(&mut self.rounds) as f64;
        self.groups.take_visits().into_iter().map(|visits| visits / rounds).collect()
    }

    fn loose_berths(&self) -> usize {
        self.puzzle.ships.iter().map(|ship| ship.loose.len()).sum()
    }

    /// A loose ship has far more berths to look at than a struck one, so the struck ships move
    /// several times a round, to get as much of the work.
    fn passes(&self) -> usize {
        if self.trader.has_hits_to_trade() {
            1 + self.loose_berths() / self.pass_steps()
        } else {
            1
        }
    }

    fn pass_steps(&self) -> usize {
        let ships = self.puzzle.ships.len();
        let moves = if self.trader.has_hits_to_trade() { TRADES + 2 * ships } else { ships };
        moves * MOVE_STEPS
    }

    /// The visit is shared among all the berths that the ship could shift to. That is right on
    /// average, and far less noisy than counting the one it takes.
    fn shift(&mut self, ship: usize, visit: f64, rng: &mut SeededRng) {
        let (span, group) = (self.fleet[ship].span, self.groups.group_mut(&self.fleet[ship]));
        if let [only] = &mut group.visits[..] {
            *only += visit;
            return;
        }
        self.taken.toggle(Footprint::of_span(span, self.puzzle.grid.gap()));
        let mut found = 0;
        for (position, &footprint) in group.footprints.iter().enumerate() {
            // Writing every position and keeping only some avoids a branch that is hard to guess.
            self.clear[found] = position;
            found += usize::from(self.taken.is_clear(footprint));
        }
        let share = visit / found as f64;
        self.clear[..found].iter().for_each(|&position| group.visits[position] += share);

        let chosen = self.clear[rng.random_range(0..found)];
        self.fleet[ship] = group.berths[chosen];
        self.taken.toggle(group.footprints[chosen]);
    }

    /// Swaps a ship's hits, if it has any, with those of a random other. The Metropolis-Hastings
    /// rule accepts or refuses the result, so that every fleet stays equally likely.
    fn swap(&mut self, ship: usize, rng: &mut SeededRng) -> Option<()> {
        let (one, other) = (self.fleet[ship], *self.fleet.choose(rng)?);
        if one.ship == other.ship || one.hits + other.hits == 0 {
            return None;
        }
        let for_one = self.groups.like(&other, one.ship);
        let for_other = self.groups.like(&one, other.ship);
        let ways_there = for_one.len() * for_other.len();
        let ways_back =
            self.groups.like(&one, one.ship).len() * self.groups.like(&other, other.ship).len();
        if ways_there == 0 || rng.random_range(0..ways_back) >= ways_there {
            return None;
        }
        let laid = [*for_one.choose(rng)?, *for_other.choose(rng)?];
        if self.puzzle.fits(&laid[0], &laid[1..]) {
            move_if_clear(self.puzzle, &mut self.fleet, &mut self.taken, &laid);
        }
        Some(())
    }

    fn trade(&mut self, rng: &mut SeededRng) {
        if let Some(laid) = self.trader.propose(&self.fleet, &self.groups, rng) {
            move_if_clear(self.puzzle, &mut self.fleet, &mut self.taken, laid);
        }
    }

    fn mirror(&mut self, rng: &mut SeededRng) {
        if let Some(laid) = mirror::propose(&self.fleet, &self.groups, rng) {
            move_if_clear(self.puzzle, &mut self.fleet, &mut self.taken, &laid);
        }
    }
}

/// Moves some ships to new berths, unless one of those clashes with a ship that stays.
fn move_if_clear(puzzle: &Puzzle, fleet: &mut [Berth], taken: &mut Occupancy, laid: &[Berth]) {
    let moves = |berth: &Berth| laid.iter().any(|new| new.ship == berth.ship);
    if fleet.iter().all(|berth| puzzle.fits(berth, laid) || moves(berth)) {
        for &berth in laid {
            let before = mem::replace(&mut fleet[berth.ship], berth);
            taken.toggle(Footprint::of_span(before.span, puzzle.grid.gap()));
            taken.toggle(Footprint::of_span(berth.span, puzzle.grid.gap()));
        }
    }
}
