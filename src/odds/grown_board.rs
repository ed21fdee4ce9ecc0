//! Grow the board and every ship by the gap, to the right and below, and two ships clash exactly
//! when their rectangles overlap. The grown board's squares are called cells.

use super::table::BLOCK;
use crate::game::{Orientation, Size, Span};

/// The board, grown by the gap and laid out row after row.
#[derive(Clone, Copy)]
pub(crate) struct GrownBoard {
    gap: u8,
    /// The cells in a row.
    pub(super) stride: usize,
    /// All the cells, and a few more to make whole blocks.
    pub(super) cells: usize,
}

impl GrownBoard {
    pub(super) fn new(size: Size, gap: u8) -> Self {
        let stride = usize::from(size.width() + gap);
        let cells = (stride * usize::from(size.height() + gap)).next_multiple_of(BLOCK);
        Self { gap, stride, cells }
    }

    pub(crate) fn gap(self) -> u8 {
        self.gap
    }

    /// The length of a table with an entry for each berth of one ship.
    pub(crate) fn slots(self) -> usize {
        2 * self.cells
    }

    /// The span's entry in such a table.
    pub(crate) fn slot(self, span: Span) -> usize {
        self.start(span.orientation()) + self.first_cell(span)
    }

    /// The cells of the span once it is grown. Each is less than [`Self::slots`].
    pub(super) fn cells_under(self, span: Span) -> impl Iterator<Item = usize> {
        let (columns, rows) = self.extent(span.length(), span.orientation());
        let first = self.first_cell(span);
        (0..rows).flat_map(move |row| (0..columns).map(move |at| first + row * self.stride + at))
    }

    pub(super) fn first_cell(self, span: Span) -> usize {
        usize::from(span.first().row()) * self.stride + usize::from(span.first().column())
    }

    pub(super) fn column_and_row(self, cell: usize) -> (u8, u8) {
        ((cell % self.stride) as u8, (cell / self.stride) as u8)
    }

    /// Where the berths that lie this way round start in a table.
    pub(super) fn start(self, way: Orientation) -> usize {
        match way {
            Orientation::Across => 0,
            Orientation::Down => self.cells,
        }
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
