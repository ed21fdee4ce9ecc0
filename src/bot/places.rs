//! A number for each place where a ship could lie.

use crate::game::{Orientation, Rules, Ship, Size, Span};

/// A number for each place of each ship. Ships of one length share theirs.
#[derive(Clone, Debug)]
pub(super) struct PlaceTable {
    size: Size,
    /// Indexed by length, and empty where no ship has that length.
    by_length: Vec<Vec<f32>>,
}

impl PlaceTable {
    pub(super) fn new(rules: &Rules, number: impl Fn(Span) -> f32) -> Self {
        let size = rules.size();
        let mut by_length = vec![Vec::new(); usize::from(Size::MAX) + 1];
        for length in lengths(rules) {
            let mut numbers = vec![0.0; 2 * size.area()];
            for span in size.spans(length) {
                numbers[index(size, span)] = number(span);
            }
            by_length[usize::from(length)] = numbers;
        }
        Self { size, by_length }
    }

    /// The number for a place of one of the ships that the table was made for.
    pub(super) fn get(&self, span: Span) -> f32 {
        self.by_length[usize::from(span.length())][index(self.size, span)]
    }

    pub(super) fn get_mut(&mut self, span: Span) -> &mut f32 {
        &mut self.by_length[usize::from(span.length())][index(self.size, span)]
    }

    /// Multiplies each number by `fade`, and adds that of a table made for the same rules.
    pub(super) fn fade_and_add(&mut self, fade: f32, other: &Self) {
        let numbers = self.by_length.iter_mut().flatten();
        for (number, added) in numbers.zip(other.by_length.iter().flatten()) {
            *number = fade * *number + added;
        }
    }

    /// The numbers for every place of a ship of this length, in the order of [`Size::spans`].
    pub(super) fn of_length(&self, length: u8) -> impl Iterator<Item = f32> {
        self.size.spans(length).map(|span| self.get(span))
    }
}

/// Each length among the ships, once.
pub(super) fn lengths(rules: &Rules) -> Vec<u8> {
    let mut lengths: Vec<u8> = rules.ships().iter().map(Ship::length).collect();
    lengths.sort_unstable();
    lengths.dedup();
    lengths
}

fn index(size: Size, span: Span) -> usize {
    let is_down = span.orientation() == Orientation::Down;
    2 * size.index(span.first()) + usize::from(is_down)
}
