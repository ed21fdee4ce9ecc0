//! How much of some fleets lies on each square.

use super::remaining::{Bits, for_each_bit};

/// A whole number for each square not yet fired at, so that what is added can be removed exactly.
pub(super) struct Coverage {
    weights: [u32; Bits::BITS as usize],
    /// Every square that has had any.
    squares: Bits,
}

impl Coverage {
    pub(super) const EMPTY: Self = Self { weights: [0; Bits::BITS as usize], squares: 0 };

    pub(super) fn add(&mut self, squares: Bits, weight: u32) {
        self.squares |= squares;
        for_each_bit(squares, |bit| self.weights[bit] += weight);
    }

    pub(super) fn remove(&mut self, squares: Bits, weight: u32) {
        for_each_bit(squares, |bit| self.weights[bit] -= weight);
    }

    pub(super) fn weight(&self, bit: usize) -> f32 {
        self.weights[bit] as f32
    }

    /// The covered square with the highest score, and that score. The first wins a tie.
    pub(super) fn best(&self, score: impl Fn(usize, f32) -> f32) -> Option<(usize, f32)> {
        let (mut best, mut highest) = (0, 0.0);
        for_each_bit(self.squares, |bit| {
            let score = if self.weights[bit] > 0 { score(bit, self.weight(bit)) } else { 0.0 };
            if score > highest {
                (best, highest) = (bit, score);
            }
        });
        (highest > 0.0).then_some((best, highest))
    }
}
