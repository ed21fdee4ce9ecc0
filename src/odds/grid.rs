//! Counting clashes without comparing berths.
//!
//! Grow every ship by the gap, to the right and below, and two ships clash exactly when their
//! rectangles overlap. What rectangles share is a rectangle, and by Euler's formula a rectangle's
//! cells, less the edges between them, plus the corners where four meet, come to one. So the
//! berths that clash with a given one are counted by adding up, with those signs, how many lie on
//! each of its cells, edges and corners. For all berths at once that is a few sums of shifted
//! arrays, which the compiler turns into vector instructions.

use std::iter::zip;

use crate::game::{Orientation, Size, Span};

/// Sums run in this many independent lanes, as floating-point addition may not be reordered.
const LANES: usize = 8;
/// Making and summing a table costs about as much as this many shifted arrays.
const OVERHEAD: usize = 10;

/// The board, grown by the gap and laid out row after row.
#[derive(Clone, Copy)]
pub(crate) struct GrownBoard {
    gap: u8,
    stride: usize,
    cells: usize,
}

impl GrownBoard {
    pub(super) fn new(size: Size, gap: u8) -> Self {
        let stride = usize::from(size.width() + gap);
        let cells = (stride * usize::from(size.height() + gap)).next_multiple_of(LANES / 2);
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

    fn start(self, way: Orientation) -> usize {
        match way {
            Orientation::Across => 0,
            Orientation::Down => self.cells,
        }
    }

    /// The columns and rows of a grown ship.
    fn extent(self, length: u8, way: Orientation) -> (usize, usize) {
        let (long, short) = (usize::from(length + self.gap), usize::from(1 + self.gap));
        match way {
            Orientation::Across => (long, short),
            Orientation::Down => (short, long),
        }
    }
}

/// How much lies on each cell, each edge to the right, each edge below and each corner.
pub(crate) struct Shadow(Vec<f32>);

impl Shadow {
    /// The shadow of the overlaps: each pair of berths, one from either side, on what they share.
    pub(super) fn overlap(&self, other: &Self) -> Self {
        Self(product(&self.0, &other.0))
    }
}

/// The cells, edges and corners under a ship of one length.
pub(crate) struct Hull {
    grid: GrownBoard,
    length: u8,
    parts: Vec<Part>,
}

struct Part {
    /// Where the berths that lie this way round start in a table.
    slot: usize,
    /// Where this part of the first of them is in a [`Shadow`].
    offset: usize,
    is_edge: bool,
}

impl Hull {
    pub(crate) fn new(grid: GrownBoard, length: u8) -> Self {
        let mut parts = Vec::new();
        for way in Orientation::ALL {
            let (columns, rows) = grid.extent(length, way);
            if columns > grid.stride || rows * grid.stride > grid.cells {
                continue;
            }
            for (plane, (right, down)) in [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().enumerate() {
                for row in 0..rows - down {
                    parts.extend((0..columns - right).map(|column| Part {
                        slot: grid.start(way),
                        offset: plane * grid.cells + row * grid.stride + column,
                        is_edge: right != down,
                    }));
                }
            }
        }
        Self { grid, length, parts }
    }

    pub(super) fn length(&self) -> u8 {
        self.length
    }

    /// The steps that casting or reading a shadow takes.
    pub(super) fn cost(&self) -> usize {
        (self.parts.len() + OVERHEAD) * self.grid.cells / LANES
    }

    /// The shadow of this ship's berths, each with its weight.
    pub(crate) fn cast(&self, weights: &[f32]) -> Shadow {
        let mut shadow = Shadow(vec![0.0; 4 * self.grid.cells]);
        self.pour(weights, &mut shadow, |sum, weight| sum + weight);
        shadow
    }

    /// Takes the shadow of this ship's berths out of another.
    pub(super) fn erase(&self, weights: &[f32], shadow: &mut Shadow) {
        self.pour(weights, shadow, |sum, weight| sum - weight);
    }

    fn pour(&self, weights: &[f32], shadow: &mut Shadow, combine: impl Fn(f32, f32) -> f32) {
        for part in &self.parts {
            let weights = &weights[part.slot..][..self.grid.cells];
            zip(&mut shadow.0[part.offset..], weights)
                .for_each(|(sum, &weight)| *sum = combine(*sum, weight));
        }
    }

    /// For each of this ship's berths, the weight of those in the shadow that clash with it.
    pub(crate) fn clashes(&self, shadow: &Shadow) -> Vec<f32> {
        let mut sums = vec![0.0; self.grid.slots()];
        for part in &self.parts {
            let shade = &shadow.0[part.offset..];
            let pairs = zip(&mut sums[part.slot..][..self.grid.cells], shade);
            if part.is_edge {
                pairs.for_each(|(sum, shade)| *sum -= shade);
            } else {
                pairs.for_each(|(sum, shade)| *sum += shade);
            }
        }
        sums
    }

    /// Zeroes the weights of this ship's berths that clash with the span.
    pub(super) fn keep_clear(&self, weights: &mut [f32], span: Span) {
        let GrownBoard { gap, stride, cells } = self.grid;
        let (first, last) = (span.first(), span.last());
        let right = usize::from(last.column() + gap);
        let bottom = usize::from(last.row() + gap);
        for way in Orientation::ALL {
            let (columns, rows) = self.grid.extent(self.length, way);
            let left = usize::from(first.column()).saturating_sub(columns - 1);
            let top = usize::from(first.row()).saturating_sub(rows - 1);
            let weights = &mut weights[self.grid.start(way)..][..cells];
            (top..=bottom).for_each(|row| weights[row * stride..][left..=right].fill(0.0));
        }
    }
}

pub(crate) fn product(one: &[f32], other: &[f32]) -> Vec<f32> {
    zip(one, other).map(|(one, other)| one * other).collect()
}

/// The sum of a table of berths.
pub(crate) fn total(table: &[f32]) -> f64 {
    let mut lanes = [0.0; LANES];
    for chunk in table.chunks_exact(LANES) {
        zip(&mut lanes, chunk).for_each(|(lane, &entry)| *lane += f64::from(entry));
    }
    lanes.iter().sum()
}
