//! A number for each place where a ship could lie. The Admiral keeps its weights and its chances in
//! such tables, both for hiding and for shooting.

use std::iter::zip;

use crate::game::{Orientation, Rules, Size, Span};

/// A number for each place of each ship. Ships of one length share their numbers.
#[derive(Clone, Debug)]
pub(super) struct PlaceTable {
    size: Size,
    /// Indexed by length, and empty where no ship has that length.
    by_length: [Vec<f32>; Size::MAX as usize + 1],
}

impl PlaceTable {
    pub(super) fn zeros(rules: &Rules) -> Self {
        let mut table = Self { size: rules.size(), by_length: Default::default() };
        for ship in rules.ships() {
            table.by_length[usize::from(ship.length())].resize(2 * table.size.area(), 0.0);
        }
        table
    }

    /// A table with this `number` for every place on the board.
    pub(super) fn new(rules: &Rules, number: impl Fn(Span) -> f32) -> Self {
        Self::per_length(rules, |_| &number)
    }

    /// Like [`Self::new`], but `prepare` is called once for each length of ship, and returns the
    /// function that gives the numbers for that length.
    pub(super) fn per_length<F: Fn(Span) -> f32>(rules: &Rules, prepare: impl Fn(u8) -> F) -> Self {
        let mut table = Self::zeros(rules);
        for length in table.lengths().collect::<Vec<_>>() {
            let number = prepare(length);
            rules.size().spans(length).for_each(|span| table.add(span, number(span)));
        }
        table
    }

    /// Each length among the ships, shortest first.
    pub(super) fn lengths(&self) -> impl Iterator<Item = u8> {
        (1..=Size::MAX).filter(|&length| !self.of_length(length).is_empty())
    }

    pub(super) fn get(&self, span: Span) -> f32 {
        self.of_length(span.length())[self.index(span)]
    }

    pub(super) fn add(&mut self, span: Span, amount: f32) {
        let index = self.index(span);
        self.by_length[usize::from(span.length())][index] += amount;
    }

    /// Multiplies each number by `fade`, and adds that of a table made for the same rules.
    pub(super) fn fade_and_add(&mut self, fade: f32, other: &Self) {
        for (numbers, others) in zip(&mut self.by_length, &other.by_length) {
            zip(numbers, others).for_each(|(number, added)| *number = fade * *number + added);
        }
    }

    /// The numbers for the places that lie across, in the reading order of their first squares, and
    /// then for those that lie down. A place that would run off the board has zero.
    pub(super) fn of_length(&self, length: u8) -> &[f32] {
        &self.by_length[usize::from(length)]
    }

    fn index(&self, span: Span) -> usize {
        let is_down = span.orientation() == Orientation::Down;
        usize::from(is_down) * self.size.area() + self.size.index(span.first())
    }
}

/// Close to `exp(-x)`: one at zero, and falling by about the same factor with each step of `x`. It
/// is worked out as `1 / (1 + x/64)^64`, because the platform's `exp` may round differently on
/// another machine, and a seed must play the same game everywhere.
pub(super) fn decay(x: f32) -> f32 {
    const SQUARINGS: u32 = 6;
    let root = 1.0 / (1.0 + x / (1 << SQUARINGS) as f32);
    (0..SQUARINGS).fold(root, |power, _| power * power)
}
