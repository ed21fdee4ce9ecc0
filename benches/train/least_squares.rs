//! Linear regression that keeps only running sums, however many samples it is given.

use std::iter::zip;

/// The normal equations of a fit with `N` weights.
pub(crate) struct LeastSquares<const N: usize> {
    products: [[f64; N]; N],
    targets: [f64; N],
}

impl<const N: usize> LeastSquares<N> {
    pub(crate) fn new() -> Self {
        Self { products: [[0.0; N]; N], targets: [0.0; N] }
    }

    pub(crate) fn add(&mut self, features: &[f64; N], target: f64) {
        for (row, &feature) in features.iter().enumerate().filter(|(_, it)| **it != 0.0) {
            add_to(&mut self.products[row], features, feature);
        }
        add_to(&mut self.targets, features, target);
    }

    /// Adds another's samples, each counting for `share` of a sample.
    pub(crate) fn merge(&mut self, other: &Self, share: f64) {
        zip(&mut self.products, &other.products).for_each(|(row, more)| add_to(row, more, share));
        add_to(&mut self.targets, &other.targets, share);
    }

    /// The best weights, each pulled towards its `anchor` as hard as `pull` samples would pull it.
    /// That keeps a weight still when the samples say little about it.
    pub(crate) fn solve(&self, anchor: &[f64; N], pull: f64) -> [f64; N] {
        let Self { mut products, mut targets } = *self;
        (0..N).for_each(|at| products[at][at] += pull);
        add_to(&mut targets, anchor, pull);
        // The matrix is positive definite, so elimination needs no search for pivots.
        for pivot in 0..N {
            let pivot_row = products[pivot];
            for row in (0..N).filter(|&row| row != pivot) {
                let factor = products[row][pivot] / pivot_row[pivot];
                add_to(&mut products[row], &pivot_row, -factor);
                targets[row] -= factor * targets[pivot];
            }
        }
        std::array::from_fn(|at| targets[at] / products[at][at])
    }
}

fn add_to<const N: usize>(sums: &mut [f64; N], numbers: &[f64; N], times: f64) {
    zip(sums, numbers).for_each(|(sum, number)| *sum += times * number);
}
