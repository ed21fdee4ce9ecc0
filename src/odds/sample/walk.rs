//! A random walk over the fleets that agree with a chart, which counts where their ships lie.
//!
//! It has two moves. A ship may shift to any berth that the others leave it and that keeps its
//! hits, or several ships may `trade` their hits.

use std::collections::HashMap;
use std::mem;

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::occupancy::{Footprint, Occupancy};
use super::trade::Trader;
use crate::game::{Orientation, Size, Span, SquareSet};
use crate::odds::{Berth, Puzzle};
use crate::rng::SeededRng;

/// The trades tried before each shift of the struck ships.
const TRADES: usize = 24;
/// The steps that a trade or a shift takes. Looking at a berth takes one more.
const MOVE_STEPS: usize = 50;

pub(super) struct Walk<'a> {
    puzzle: &'a Puzzle,
    hits: SquareSet,
    trader: Trader<'a>,
    /// By ship.
    shifts: Vec<Shifts>,
    fleet: Vec<Berth>,
    taken: Occupancy,
    /// How many have been counted.
    rounds: usize,
    /// Room for the positions of the berths that a ship could shift to.
    clear: Vec<usize>,
}

/// A ship's berths, in groups that lie on the same hits.
struct Shifts {
    /// The loose berths are the first group.
    groups: Vec<ShiftGroup>,
    /// The group of the berth in each slot.
    group_of: Vec<u16>,
}

#[derive(Default)]
struct ShiftGroup {
    berths: Vec<Berth>,
    footprints: Vec<Footprint>,
    visits: Vec<f64>,
}

impl Shifts {
    fn new(puzzle: &Puzzle, ship: usize, hits: &SquareSet) -> Self {
        let mut groups = vec![ShiftGroup::default()];
        let mut group_of = vec![0; puzzle.grid.slots()];
        let mut known = HashMap::new();
        for berth in puzzle.ships[ship].berths() {
            let mut group = 0;
            if berth.hits > 0 {
                let mut covered = berth.span.squares().filter(|&square| hits.contains(square));
                let ends = (covered.next(), covered.last());
                group = *known.entry(ends).or_insert(groups.len());
            }
            if group == groups.len() {
                groups.push(ShiftGroup::default());
            }
            group_of[puzzle.grid.slot(berth.span)] = group as u16;
            groups[group].berths.push(*berth);
            groups[group].footprints.push(Footprint::of_span(berth.span, puzzle.grid.gap()));
            groups[group].visits.push(0.0);
        }
        Self { groups, group_of }
    }
}

impl<'a> Walk<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        let hits: SquareSet = puzzle.hits.iter().copied().collect();
        Self {
            puzzle,
            hits,
            trader: Trader::new(puzzle),
            shifts: (0..puzzle.ships.len()).map(|ship| Shifts::new(puzzle, ship, &hits)).collect(),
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
            let hits = span.squares().filter(|&square| self.hits.contains(square)).count();
            self.fleet.push(Berth { span, ship, hits });
            self.toggle(span);
        }
    }

    /// About the steps that a round takes.
    pub(super) fn round_steps(&self) -> usize {
        self.loose_berths() + self.passes() * self.pass_steps()
    }

    /// Moves every ship, and counts one visit for each.
    pub(super) fn round(&mut self, rng: &mut SeededRng) {
        let passes = self.passes();
        for _ in 0..passes {
            (0..TRADES).for_each(|_| self.trade(rng));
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
        let mut sums = SpanSums::new(self.puzzle.size);
        for group in self.shifts.iter_mut().flat_map(|shifts| &mut shifts.groups) {
            for (berth, visits) in group.berths.iter().zip(&mut group.visits) {
                sums.add(berth.span, mem::take(visits) / rounds);
            }
        }
        sums.by_square()
    }

    fn loose_berths(&self) -> usize {
        self.puzzle.ships.iter().map(|ship| ship.loose.len()).sum()
    }

    /// A loose ship has far more berths to look at than a struck one, so the struck ships move
    /// several times a round, and get most of the work.
    fn passes(&self) -> usize {
        if self.trader.has_hits_to_trade() {
            1 + 2 * self.loose_berths() / self.pass_steps()
        } else {
            1
        }
    }

    fn pass_steps(&self) -> usize {
        let trades = if self.trader.has_hits_to_trade() { TRADES } else { 0 };
        (trades + self.puzzle.ships.len()) * MOVE_STEPS
    }

    /// The visit is shared among all the berths that the ship could shift to. That is right on
    /// average, and far less noisy than counting the one it takes.
    fn shift(&mut self, ship: usize, visit: f64, rng: &mut SeededRng) {
        let (span, shifts) = (self.fleet[ship].span, &mut self.shifts[ship]);
        let group = &mut shifts.groups[usize::from(shifts.group_of[self.puzzle.grid.slot(span)])];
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

    fn trade(&mut self, rng: &mut SeededRng) {
        let gap = self.puzzle.grid.gap();
        for &berth in self.trader.attempt(&self.fleet, rng).unwrap_or_default() {
            let before = mem::replace(&mut self.fleet[berth.ship], berth);
            self.taken.toggle(Footprint::of_span(before.span, gap));
            self.taken.toggle(Footprint::of_span(berth.span, gap));
        }
    }

    fn toggle(&mut self, span: Span) {
        self.taken.toggle(Footprint::of_span(span, self.puzzle.grid.gap()));
    }
}

/// Amounts on spans, added up square by square. Only a span's ends are marked until the end.
struct SpanSums {
    size: Size,
    /// How much more lies across, and down, on each square than on the one before it.
    across: Vec<f64>,
    down: Vec<f64>,
}

impl SpanSums {
    fn new(size: Size) -> Self {
        let changes = vec![0.0; size.area() + usize::from(size.width())];
        Self { size, across: changes.clone(), down: changes }
    }

    fn add(&mut self, span: Span, amount: f64) {
        let (changes, step) = match span.orientation() {
            Orientation::Across => (&mut self.across, 1),
            Orientation::Down => (&mut self.down, usize::from(self.size.width())),
        };
        changes[self.size.index(span.first())] += amount;
        changes[self.size.index(span.last()) + step] -= amount;
    }

    fn by_square(mut self) -> Vec<f64> {
        let (area, width) = (self.size.area(), usize::from(self.size.width()));
        (1..area).for_each(|square| self.across[square] += self.across[square - 1]);
        (width..area).for_each(|square| self.down[square] += self.down[square - width]);
        (0..area).map(|square| self.across[square] + self.down[square]).collect()
    }
}
