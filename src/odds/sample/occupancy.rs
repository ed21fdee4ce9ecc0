//! Which cells of the grown board are taken, kept so that testing a berth takes one step.

use crate::game::{Orientation, Span};

/// Rows come first in an [`Occupancy`], and columns start here.
const COLUMNS: u8 = 32;

/// A word for each row and, with the same cells again, a word for each column.
#[derive(Clone)]
pub(super) struct Occupancy([u32; 2 * COLUMNS as usize]);

/// A grown ship or a single cell: the same bits of one line, or of two lines side by side.
#[derive(Clone, Copy)]
pub(super) struct Footprint {
    first_line: u8,
    last_line: u8,
    bits: u32,
}

impl Footprint {
    /// The gap is at most one, as it is under any rules.
    pub(super) fn of_span(span: Span, gap: u8) -> Self {
        let (row, column) = (span.first().row(), span.first().column());
        let (line, start) = match span.orientation() {
            Orientation::Across => (row, column),
            Orientation::Down => (COLUMNS + column, row),
        };
        Self { first_line: line, last_line: line + gap, bits: run(start, span.length() + gap) }
    }

    pub(super) fn of_cell(column: u8, row: u8) -> Self {
        Self { first_line: row, last_line: row, bits: 1 << column }
    }
}

impl Occupancy {
    pub(super) const EMPTY: Self = Self([0; 2 * COLUMNS as usize]);

    pub(super) fn is_clear(&self, footprint: Footprint) -> bool {
        let line = |line: u8| self.0[usize::from(line) % self.0.len()];
        (line(footprint.first_line) | line(footprint.last_line)) & footprint.bits == 0
    }

    /// Takes the cells if they are clear, and clears them if they are taken.
    pub(super) fn toggle(&mut self, footprint: Footprint) {
        let Footprint { first_line, last_line, bits } = footprint;
        for line in first_line..last_line + 1 {
            self.0[usize::from(line)] ^= bits;
        }
        let crossing = if first_line < COLUMNS { COLUMNS.into() } else { 0 };
        let crossed_bits = run(first_line % COLUMNS, last_line - first_line + 1);
        for line in bits.trailing_zeros()..u32::BITS - bits.leading_zeros() {
            self.0[(crossing + line) as usize] ^= crossed_bits;
        }
    }
}

fn run(start: u8, length: u8) -> u32 {
    ((1 << length) - 1) << start
}
