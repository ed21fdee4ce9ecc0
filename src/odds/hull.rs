//! Counting clashes without comparing berths.
//!
//! What two grown ships share is a rectangle. By Euler's formula a rectangle's cells, less the
//! edges between them, plus the corners where four meet, come to one:
//!
//! ```text
//!   c e c e c
//!   e + e + e      6 cells - 7 edges + 2 corners = 1
//!   c e c e c
//! ```
//!
//! So the berths that clash with a given one are counted by adding up, with those signs, how many
//! lie on each of its cells, edges and corners. For all berths at once that is a few sums of
//! shifted tables.

use std::iter::zip;

use super::grown_board::GrownBoard;
use crate::game::{Orientation, Span};

/// Allocating and summing a table costs about as much as adding this many shifted tables.
const OVERHEAD: usize = 10;
/// The entries of a table that one step adds.
const ENTRIES_PER_STEP: usize = 8;

/// The kinds of part that a rectangle has, by how far each reaches to the right of a cell and
/// below it: cells, edges to the right, edges below and corners.
const PARTS: [(usize, usize); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];

/// How many berths lie on each part of the board: a plane for each of [`PARTS`], and then a spare
/// block, so that any block that starts in a plane can be read.
pub(crate) struct Shadow(Vec<f32>);

impl Shadow {
    /// Replaces this shadow with the overlaps of two others, less this shadow. The overlaps count
    /// the pairs of berths, one from each shadow, that share each part of the board.
    pub(super) fn subtract_from_overlaps(&mut self, one: &Self, other: &Self) {
        for (entry, (one, other)) in zip(&mut self.0, zip(&one.0, &other.0)) {
            *entry = one * other - *entry;
        }
    }

    pub(super) fn erase(&mut self, other: &Self) {
        zip(&mut self.0, &other.0).for_each(|(entry, erased)| *entry -= erased);
    }
}

/// The cells, edges and corners under a ship of one length.
pub(crate) struct Hull {
    grid: GrownBoard,
    length: u8,
    /// The largest offset, in a table, from the ship's first cell to any of its parts.
    reach: usize,
    /// The sum that makes each plane of a shadow, from a [`Self::padded`] table.
    casting: Vec<ShiftedSum>,
    /// The sums that make the clashes of the berths across, and of those down, from a shadow.
    reading: [ShiftedSum; 2],
}

impl Hull {
    pub(crate) fn new(grid: GrownBoard, length: u8) -> Self {
        // Without a gap a ship is one cell wide, and has no corners inside it.
        let parts = &PARTS[..if grid.gap() == 0 { 3 } else { 4 }];
        let reach = usize::from(length + grid.gap() - 1) * grid.stride + usize::from(grid.gap());
        let mut casting = vec![ShiftedSum::default(); parts.len()];
        let mut reading = [ShiftedSum::default(), ShiftedSum::default()];
        for (way, reading) in zip(Orientation::BOTH, &mut reading) {
            let (columns, rows) = grid.extent(length, way);
            if columns > grid.stride || rows * grid.stride > grid.cells {
                continue;
            }
            let padded_start = match way {
                Orientation::Across => reach,
                Orientation::Down => reach + grid.cells + reach,
            };
            for (plane, &(right, down)) in parts.iter().enumerate() {
                let is_edge = right != down;
                let terms = if is_edge { &mut reading.subtracted } else { &mut reading.added };
                for row in 0..rows - down {
                    for column in 0..columns - right {
                        let offset = row * grid.stride + column;
                        casting[plane].added.push(padded_start - offset);
                        terms.push(plane * grid.cells + offset);
                    }
                }
            }
        }
        Self { grid, length, reach, casting, reading }
    }

    /// The steps that casting or reading a shadow takes.
    pub(super) fn cost(&self) -> usize {
        let parts: usize = self.casting.iter().map(|sum| sum.added.len()).sum();
        (parts + OVERHEAD) * self.grid.cells / ENTRIES_PER_STEP
    }

    /// The shadow of this ship's berths, each with its weight.
    pub(crate) fn cast(&self, weights: &[f32]) -> Shadow {
        let padded = self.padded(weights);
        let mut shadow = Vec::with_capacity(self.casting.len() * self.grid.cells + BLOCK);
        for plane in &self.casting {
            plane.append(&padded, self.grid.cells, &mut shadow);
        }
        shadow.extend([0.0; BLOCK]);
        Shadow(shadow)
    }

    /// For each of this ship's berths, the total weight of the shadow's berths that clash with it.
    pub(crate) fn clashes(&self, shadow: &Shadow) -> Vec<f32> {
        let mut sums = Vec::with_capacity(self.grid.slots());
        for (way, reading) in zip(Orientation::BOTH, &self.reading) {
            // A ship that began in the last rows would run off the board.
            let (columns, rows) = self.grid.extent(self.length, way);
            let starts =
                self.grid.cells.saturating_sub((rows - 1) * self.grid.stride + columns - 1);
            reading.append(&shadow.0, starts, &mut sums);
            sums.resize(self.grid.start(way) + self.grid.cells, 0.0);
        }
        sums
    }

    /// The table with zeros before each half, for shifted sums to run into.
    fn padded(&self, weights: &[f32]) -> Vec<f32> {
        let mut padded = Vec::with_capacity(weights.len() + 2 * self.reach);
        for half in weights.chunks(self.grid.cells) {
            padded.resize(padded.len() + self.reach, 0.0);
            padded.extend_from_slice(half);
        }
        padded
    }

    /// Zeroes the weights of this ship's berths that clash with the span.
    pub(super) fn keep_clear(&self, weights: &mut [f32], span: Span) {
        let (gap, stride, cells) = (self.grid.gap(), self.grid.stride, self.grid.cells);
        let (first, last) = (span.first(), span.last());
        let right = usize::from(last.column() + gap);
        let bottom = usize::from(last.row() + gap);
        for way in Orientation::BOTH {
            let (columns, rows) = self.grid.extent(self.length, way);
            let left = usize::from(first.column()).saturating_sub(columns - 1);
            let top = usize::from(first.row()).saturating_sub(rows - 1);
            let weights = &mut weights[self.grid.start(way)..][..cells];
            (top..=bottom).for_each(|row| weights[row * stride..][left..=right].fill(0.0));
        }
    }
}

/// A shifted sum works on this many entries at a time, which fit in the processor's registers.
pub(super) const BLOCK: usize = 20;
/// A total runs in this many independent lanes, as floating-point addition may not be reordered.
const LANES: usize = 8;

/// A sum of copies of one table, each of which starts at another entry. It is written so that the
/// compiler turns it into vector instructions.
#[derive(Clone, Default)]
struct ShiftedSum {
    added: Vec<usize>,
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
