//! Sums over tables of numbers, written so that the compiler turns them into vector instructions.

use std::iter::zip;

/// A shifted sum works on this many entries at a time, which fit in the processor's registers.
pub(super) const BLOCK: usize = 20;
/// A total runs in this many independent lanes, as floating-point addition may not be reordered.
const LANES: usize = 8;

/// A sum of copies of one table, each of which starts at another entry.
#[derive(Clone, Default)]
pub(super) struct ShiftedSum {
    pub(super) added: Vec<usize>,
    pub(super) subtracted: Vec<usize>,
}

impl ShiftedSum {
    /// Appends the first `length` entries of the sum, and enough more to finish the last block.
    pub(super) fn append(&self, table: &[f32], length: usize, sums: &mut Vec<f32>) {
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
