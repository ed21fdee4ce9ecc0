//! Sets of squares that a ship cannot lie between.

use std::iter::zip;

use super::rounded;
use crate::game::{Size, Square, Symmetry};

/// A net that has this much more left to do than the cheapest, as a share of that, is half as good.
const HALVING_EXCESS: f64 = 0.1;

/// The nets for a ship of n squares. Each is every nth diagonal of the board, rising or falling,
/// which the ship must cross. For the shortest ships that is one colour of a chessboard.
pub(super) struct Nets {
    mesh: usize,
    facing: Symmetry,
    /// What each has left to do.
    costs: Vec<f64>,
    cheapest: usize,
}

impl Nets {
    /// Takes the ship's chance of being on each square, in reading order. The root makes a cost a
    /// count of squares in which long shots count less.
    pub(super) fn new(size: Size, length: u8, chances: &[f64], facing: Symmetry) -> Self {
        let mesh = usize::from(length);
        let mut nets = Self { mesh, facing, costs: vec![0.0; 2 * mesh], cheapest: 0 };
        for (square, chance) in zip(size.squares(), chances) {
            for net in nets.through(square) {
                nets.costs[net] += chance.sqrt();
            }
        }
        nets.cheapest = (0..2 * mesh).min_by_key(|&net| rounded(nets.costs[net])).unwrap_or(0);
        nets
    }

    pub(super) fn cheapest_has(&self, square: Square) -> bool {
        self.through(square).contains(&self.cheapest)
    }

    /// How good the better net through this square is, where the cheapest of all is one.
    pub(super) fn merit(&self, square: Square) -> f64 {
        let [rising, falling] = self.through(square).map(|net| self.costs[net]);
        let least = self.costs[self.cheapest].max(f64::MIN_POSITIVE);
        let excess = (rising.min(falling) / least - 1.0).max(0.0);
        1.0 / (1.0 + excess / HALVING_EXCESS)
    }

    fn through(&self, square: Square) -> [usize; 2] {
        let (square, mesh) = (self.facing.square(square), self.mesh);
        let (column, row) = (usize::from(square.column()), usize::from(square.row()));
        [(column + row) % mesh, mesh + (column + mesh - row % mesh) % mesh]
    }
}
