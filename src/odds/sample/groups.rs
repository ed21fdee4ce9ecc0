//! Each ship's berths, in groups that lie on the same hits, and how often a walk has been to each.

use std::collections::HashMap;
use std::mem;

use super::occupancy::Footprint;
use crate::game::{Orientation, Size, Span, Square, SquareSet};
use crate::odds::{Berth, Puzzle};

/// A number stands for the same hits whatever the ship. This one stands for none.
const LOOSE: u16 = 0;
/// The mark on a slot where the ship has no berth.
const CLOSED: u16 = u16::MAX;

pub(super) struct BerthGroups<'a> {
    puzzle: &'a Puzzle,
    /// By ship and number. Many are empty.
    groups: Vec<Vec<BerthGroup>>,
    /// By ship and slot, the number of the berth's group.
    numbers: Vec<Vec<u16>>,
    /// By number, in reading order.
    hits: Vec<Vec<Square>>,
}

#[derive(Clone, Default)]
pub(super) struct BerthGroup {
    pub(super) berths: Vec<Berth>,
    pub(super) footprints: Vec<Footprint>,
    pub(super) visits: Vec<f64>,
}

impl<'a> BerthGroups<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        let all_hits: SquareSet = puzzle.hits.iter().copied().collect();
        let mut numbers = vec![vec![CLOSED; puzzle.grid.slots()]; puzzle.ships.len()];
        for berth in puzzle.ships.iter().flat_map(|ship| &ship.loose) {
            numbers[berth.ship][puzzle.grid.slot(berth.span)] = LOOSE;
        }
        let mut hits = vec![Vec::new()];
        let mut number_by_ends = HashMap::new();
        for berth in puzzle.ships.iter().flat_map(|ship| &ship.struck) {
            let covered = berth.span.squares().filter(|&square| all_hits.contains(square));
            let ends = (covered.clone().next(), covered.clone().last());
            let number = *number_by_ends.entry(ends).or_insert(hits.len());
            if number == hits.len() {
                hits.push(covered.collect());
            }
            numbers[berth.ship][puzzle.grid.slot(berth.span)] = number as u16;
        }

        let mut groups = vec![vec![BerthGroup::default(); hits.len()]; puzzle.ships.len()];
        for berth in puzzle.ships.iter().flat_map(|ship| ship.berths()) {
            let number = numbers[berth.ship][puzzle.grid.slot(berth.span)];
            let group = &mut groups[berth.ship][usize::from(number)];
            group.berths.push(*berth);
            group.footprints.push(Footprint::of_span(berth.span, puzzle.grid.gap()));
            group.visits.push(0.0);
        }
        Self { puzzle, groups, numbers, hits }
    }

    /// The ship's berth on this span, if it has one.
    pub(super) fn berth(&self, ship: usize, span: Span) -> Option<Berth> {
        let number = self.numbers[ship][self.puzzle.grid.slot(span)];
        (number != CLOSED).then(|| Berth { span, ship, hits: self.hits[usize::from(number)].len() })
    }

    /// The hits under a berth, in reading order.
    pub(super) fn hits(&self, berth: &Berth) -> &[Square] {
        &self.hits[self.number(berth)]
    }

    /// The berths of a ship that lie on the same hits as this berth, which may be another ship's.
    pub(super) fn like(&self, berth: &Berth, ship: usize) -> &[Berth] {
        &self.groups[ship][self.number(berth)].berths
    }

    pub(super) fn group_mut(&mut self, berth: &Berth) -> &mut BerthGroup {
        let number = self.number(berth);
        &mut self.groups[berth.ship][number]
    }

    /// The visits to the berths on each square, in reading order. The count then starts again.
    pub(super) fn take_visits(&mut self) -> Vec<f64> {
        let mut sums = SpanSums::new(self.puzzle.size);
        for group in self.groups.iter_mut().flatten() {
            for (berth, visits) in group.berths.iter().zip(&mut group.visits) {
                sums.add(berth.span, mem::take(visits));
            }
        }
        sums.by_square()
    }

    fn number(&self, berth: &Berth) -> usize {
        self.numbers[berth.ship][self.puzzle.grid.slot(berth.span)].into()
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
