//! For each place of one ship, counts how many places of another ship clash with it, without
//! comparing any two places.
//!
//! The first step adds up how many of the other ship's places lie on each cell of the board, which
//! is their [`Coverage`]. Here are a Destroyer's three places in a row of four cells:
//!
//! ```text
//!     d d . .
//!     . d d .     cells: 1 2 2 1     edges between cells: 1 1 1
//!     . . d d
//! ```
//!
//! A Cruiser on the first three cells clashes with all three. Adding up the cells under it gives
//! 1 + 2 + 2 = 5, because a place that shares two cells with the Cruiser is counted twice. But such
//! a place also shares the edge between those cells, so taking away the two edges under the Cruiser
//! gives 5 - 2 = 3.
//!
//! That always works. What two ships share on the [`GrownBoard`] is a rectangle, and by Euler's
//! formula any rectangle's cells, less the edges between them, plus the corners where four meet,
//! come to one:
//!
//! ```text
//!     c e c e c
//!     e + e + e      6 cells - 7 edges + 2 corners = 1
//!     c e c e c
//! ```
//!
//! A place's cells, edges and corners lie at fixed offsets from its first cell. So for all places
//! at once, each step is a sum of a few copies of one array, shifted by those offsets.

use std::iter::zip;

use super::grown_board::GrownBoard;
use crate::game::{Orientation, Span};

/// Allocating and summing a table costs about as much as adding this many shifted tables.
const OVERHEAD: usize = 10;
/// How many entries of a table can be added in one step of a budget.
const ENTRIES_PER_STEP: usize = 8;

/// The kinds of part that a rectangle has, by how far each reaches to the right of a cell and
/// below it: cells, edges to the right, edges below and corners.
const PARTS: [(usize, usize); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];

/// How many places lie on each cell, edge and corner of the board. It has a plane, with a number
/// for every cell, for each of [`PARTS`]. A spare [`BLOCK`] of zeros follows, so that a whole block
/// can be read from anywhere in a plane.
pub(crate) struct Coverage(Vec<f32>);

impl Coverage {
    /// Replaces each entry with `one * other - entry`. The product is the number of pairs of
    /// places, one from each of the two coverages, that overlap on that part of the board.
    pub(super) fn subtract_from_overlaps(&mut self, one: &Self, other: &Self) {
        for (entry, (one, other)) in zip(&mut self.0, zip(&one.0, &other.0)) {
            *entry = one * other - *entry;
        }
    }

    pub(super) fn subtract(&mut self, other: &Self) {
        zip(&mut self.0, &other.0).for_each(|(entry, other)| *entry -= other);
    }
}

/// The cells, edges and corners under a ship of one length, as offsets from its first cell.
pub(crate) struct Shape {
    board: GrownBoard,
    length: u8,
    /// The largest offset, in a table, from the ship's first cell to any of its parts.
    reach: usize,
    /// For each plane of a coverage, the sum that makes it from a padded table of places.
    planes: Vec<ShiftedSum>,
    /// The sums that turn a coverage into clashes: one for the places across, one for those down.
    reading: [ShiftedSum; 2],
}

impl Shape {
    pub(crate) fn new(board: GrownBoard, length: u8) -> Self {
        // Without a gap a ship is one cell wide, and has no corners inside it.
        let parts = &PARTS[..if board.gap == 0 { 3 } else { 4 }];
        let reach = usize::from(length + board.gap - 1) * board.stride + usize::from(board.gap);
        let mut planes = vec![ShiftedSum::default(); parts.len()];
        let mut reading = [ShiftedSum::default(), ShiftedSum::default()];
        for (way, reading) in zip(Orientation::BOTH, &mut reading) {
            let (columns, rows) = board.extent(length, way);
            // The ship may be too long to lie this way round.
            if columns > board.stride || rows * board.stride > board.cells {
                continue;
            }
            // A padded table is: `reach` zeros, the places across, `reach` zeros, the places down.
            let padded_start = reach + way as usize * (board.cells + reach);
            for (plane, &(right, down)) in parts.iter().enumerate() {
                let is_edge = right != down;
                let terms = if is_edge { &mut reading.subtracted } else { &mut reading.added };
                for row in 0..rows - down {
                    for column in 0..columns - right {
                        let offset = row * board.stride + column;
                        planes[plane].added.push(padded_start - offset);
                        terms.push(plane * board.cells + offset);
                    }
                }
            }
        }
        Self { board, length, reach, planes, reading }
    }

    /// How many steps of a budget it takes to make a coverage of this shape, or to read one.
    pub(super) fn cost(&self) -> usize {
        let parts: usize = self.planes.iter().map(|sum| sum.added.len()).sum();
        (parts + OVERHEAD) * self.board.cells / ENTRIES_PER_STEP
    }

    /// The coverage of this ship's places, each counting for its weight in the table.
    pub(crate) fn coverage(&self, weights: &[f32]) -> Coverage {
        // A cell is covered by places that start up to `reach` cells before it. The zeros stand for
        // the places that would start before the board does.
        let mut padded = Vec::with_capacity(weights.len() + 2 * self.reach);
        for half in weights.chunks(self.board.cells) {
            padded.resize(padded.len() + self.reach, 0.0);
            padded.extend_from_slice(half);
        }
        let mut coverage = Vec::with_capacity(self.planes.len() * self.board.cells + BLOCK);
        for plane in &self.planes {
            plane.append(&padded, self.board.cells, &mut coverage);
        }
        coverage.extend([0.0; BLOCK]);
        Coverage(coverage)
    }

    /// For each of this ship's places, the total weight of the places in the coverage that clash
    /// with it. An entry for a place that would run off the board means nothing.
    pub(crate) fn clashes(&self, coverage: &Coverage) -> Vec<f32> {
        let GrownBoard { stride, cells, .. } = self.board;
        let mut sums = Vec::with_capacity(self.board.slots());
        for (way, reading) in zip(Orientation::BOTH, &self.reading) {
            // A ship that began in the last rows would run off the board.
            let (columns, rows) = self.board.extent(self.length, way);
            let starts = cells.saturating_sub((rows - 1) * stride + columns - 1);
            reading.append(&coverage.0, starts, &mut sums);
            sums.resize(self.board.start(way) + cells, 0.0);
        }
        sums
    }

    /// Zeroes the weights of this ship's places that clash with the span. Their first cells make a
    /// rectangle, which reaches from a ship's length before the span to the span's end.
    pub(super) fn keep_clear(&self, weights: &mut [f32], span: Span) {
        let GrownBoard { gap, stride, cells } = self.board;
        let (first, last) = (span.first(), span.last());
        let right = usize::from(last.column() + gap);
        let bottom = usize::from(last.row() + gap);
        for way in Orientation::BOTH {
            let (columns, rows) = self.board.extent(self.length, way);
            let left = usize::from(first.column()).saturating_sub(columns - 1);
            let top = usize::from(first.row()).saturating_sub(rows - 1);
            let weights = &mut weights[self.board.start(way)..][..cells];
            (top..=bottom).for_each(|row| weights[row * stride..][left..=right].fill(0.0));
        }
    }
}

/// A shifted sum works on this many entries at a time, which fit in the processor's registers.
pub(super) const BLOCK: usize = 20;
/// A total is kept as this many separate sums, which the processor can add side by side. The
/// compiler will not split a sum by itself, as that changes how floating-point numbers round.
const LANES: usize = 8;

/// A sum of copies of one table, each of which starts at another entry. It is written so that the
/// compiler turns it into vector instructions.
#[derive(Clone, Default)]
struct ShiftedSum {
    /// The entry at which each added copy starts.
    added: Vec<usize>,
    /// The entry at which each subtracted copy starts.
    subtracted: Vec<usize>,
}

impl ShiftedSum {
    /// Appends the first `length` entries of the sum, and enough more to finish the last block.
    fn append(&self, table: &[f32], length: usize, sums: &mut Vec<f32>) {
        for start in (0..length).step_by(BLOCK) {
            // With its last start known, each block takes a single bounds check.
            let table = &table[start..];
            let last_start = table.len().checked_sub(BLOCK).expect("there is room for a block");
            let shifted = |shift: usize| {
                assert!(shift <= last_start);
                &table[shift..][..BLOCK]
            };
            let mut block = [0.0; BLOCK];
            for &shift in &self.added {
                zip(&mut block, shifted(shift)).for_each(|(sum, entry)| *sum += entry);
            }
            for &shift in &self.subtracted {
                zip(&mut block, shifted(shift)).for_each(|(sum, entry)| *sum -= entry);
            }
            sums.extend_from_slice(&block);
        }
    }
}

/// Two tables multiplied entry by entry.
pub(crate) fn product(one: &[f32], other: &[f32]) -> Vec<f32> {
    zip(one, other).map(|(one, other)| one * other).collect()
}

/// The sum of a table. Its length must be a multiple of [`LANES`], as a table of places is.
pub(crate) fn total(table: &[f32]) -> f64 {
    let mut lanes = [0.0; LANES];
    for chunk in table.chunks_exact(LANES) {
        zip(&mut lanes, chunk).for_each(|(lane, &entry)| *lane += f64::from(entry));
    }
    lanes.iter().sum()
}
