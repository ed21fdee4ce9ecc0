//! The board with the no-touch rule built in, and the indices and bit masks that stand for its
//! cells.
//!
//! Where ships may not touch, the board and every ship are grown by one square to the right and
//! below. Two ships then touch exactly when their grown rectangles overlap, so one test serves
//! both rules. Where ships may touch, nothing grows. The squares of the grown board are *cells*.
//!
//! ```text
//!     a a + b +      `a` and `b` are ships, and `+` is what they have grown by.
//!     + + + b +      If `b` moved one square left, it would touch `a`, and lie on its `+`.
//!     . . . + +
//! ```

use super::shape::BLOCK;
use crate::game::{Orientation, Size, Span, Square};

/// The board, grown by the gap and laid out row after row.
#[derive(Clone, Copy)]
pub(crate) struct GrownBoard {
    /// How many empty squares must lie between two ships: 0 or 1.
    pub(super) gap: u8,
    /// The number of cells in a row.
    pub(super) stride: usize,
    /// The number of cells, rounded up to a multiple of [`BLOCK`].
    pub(super) cells: usize,
}

impl GrownBoard {
    pub(super) fn new(size: Size, gap: u8) -> Self {
        let stride = usize::from(size.width() + gap);
        let cells = (stride * usize::from(size.height() + gap)).next_multiple_of(BLOCK);
        Self { gap, stride, cells }
    }

    /// The length of a table. Its first half has a slot for a ship that lies across from each cell,
    /// and its second half one for a ship that lies down from each cell.
    pub(crate) fn slots(self) -> usize {
        2 * self.cells
    }

    /// The span's index in a table of places.
    pub(super) fn slot(self, span: Span) -> usize {
        self.start(span.orientation()) + self.cell(span.first())
    }

    /// The cells of the span once it is grown. Each index is less than [`Self::slots`].
    pub(super) fn cells_under(self, span: Span) -> impl Iterator<Item = usize> {
        let (columns, rows) = self.extent(span.length(), span.orientation());
        let first = self.cell(span.first());
        (0..rows).flat_map(move |row| (0..columns).map(move |at| first + row * self.stride + at))
    }

    /// The cells of the grown span, as bits of an [`Occupancy`].
    pub(super) fn footprint(self, span: Span) -> Footprint {
        let (row, column) = (span.first().row(), span.first().column());
        let (line, start) = match span.orientation() {
            Orientation::Across => (row, column),
            Orientation::Down => (ROWS + column, row),
        };
        let bits = bit_run(start, span.length() + self.gap);
        Footprint { first_line: line, last_line: line + self.gap, bits }
    }

    /// The index of the square's cell.
    pub(super) fn cell(self, square: Square) -> usize {
        usize::from(square.row()) * self.stride + usize::from(square.column())
    }

    pub(super) fn column_and_row(self, cell: usize) -> (u8, u8) {
        ((cell % self.stride) as u8, (cell / self.stride) as u8)
    }

    /// Where the places that lie this way round start in a table.
    pub(super) fn start(self, way: Orientation) -> usize {
        if way == Orientation::Across { 0 } else { self.cells }
    }

    /// The columns and rows of a grown ship.
    pub(super) fn extent(self, length: u8, way: Orientation) -> (usize, usize) {
        let (long, short) = (usize::from(length + self.gap), usize::from(1 + self.gap));
        match way {
            Orientation::Across => (long, short),
            Orientation::Down => (short, long),
        }
    }
}

/// An [`Occupancy`] has room for this many rows, and after them for as many columns.
const ROWS: u8 = 32;

/// The cells that are taken, stored twice: as an integer for each row, and as an integer for each
/// column. Testing a place then takes one step, whichever way it lies.
#[derive(Clone, Copy)]
pub(super) struct Occupancy([u32; 2 * ROWS as usize]);

/// The bits of an [`Occupancy`] that a grown ship or a single cell takes. They lie in one line,
/// which is a row or a column, or in two lines side by side.
#[derive(Clone, Copy)]
pub(super) struct Footprint {
    first_line: u8,
    last_line: u8,
    bits: u32,
}

impl Footprint {
    pub(super) fn of_cell(column: u8, row: u8) -> Self {
        Self { first_line: row, last_line: row, bits: 1 << column }
    }
}

impl Occupancy {
    pub(super) const EMPTY: Self = Self([0; 2 * ROWS as usize]);

    pub(super) fn is_clear(&self, footprint: Footprint) -> bool {
        // The remainder changes nothing, but spares a bounds check in the innermost loop.
        let line = |line: u8| self.0[usize::from(line) % self.0.len()];
        (line(footprint.first_line) | line(footprint.last_line)) & footprint.bits == 0
    }

    /// Takes the cells if they are clear, and clears them if they are taken.
    pub(super) fn toggle(&mut self, footprint: Footprint) {
        let Footprint { first_line, last_line, bits } = footprint;
        for line in first_line..last_line + 1 {
            self.0[usize::from(line)] ^= bits;
        }
        // The same cells must change in the other copy: the columns for a row, and the reverse.
        let crossing = if first_line < ROWS { ROWS.into() } else { 0 };
        let crossed_bits = bit_run(first_line % ROWS, last_line - first_line + 1);
        for line in bits.trailing_zeros()..u32::BITS - bits.leading_zeros() {
            self.0[(crossing + line) as usize] ^= crossed_bits;
        }
    }
}

/// A mask of `length` ones, from the bit `start` upwards.
fn bit_run(start: u8, length: u8) -> u32 {
    ((1 << length) - 1) << start
}
