//! Sets of squares that a ship cannot lie between.

use super::rounded;
use crate::game::{Square, Symmetry};

/// Every nth diagonal of the board, which a ship of n squares must cross. For the shortest ships
/// that is one colour of a chessboard.
#[derive(Clone, Copy)]
pub(super) struct Net {
    mesh: u8,
    rising: bool,
    offset: u8,
    facing: Symmetry,
}

impl Net {
    /// The net for a ship of this length with the least left to do, given the ship's chance of
    /// being on each square. The root makes that a count of squares in which long shots count less.
    pub(super) fn cheapest(
        length: u8,
        chances: impl Iterator<Item = (Square, f64)>,
        facing: Symmetry,
    ) -> Option<Self> {
        let efforts: Vec<(Square, f64)> =
            chances.map(|(square, chance)| (square, chance.sqrt())).collect();
        let nets = [true, false].into_iter().flat_map(|rising| {
            (0..length).map(move |offset| Self { mesh: length, rising, offset, facing })
        });
        nets.min_by_key(|net| {
            rounded(
                efforts
                    .iter()
                    .filter(|(square, _)| net.contains(*square))
                    .map(|(_, effort)| effort)
                    .sum(),
            )
        })
    }

    pub(super) fn contains(self, square: Square) -> bool {
        let square = self.facing.square(square);
        let (column, row) = (i16::from(square.column()), i16::from(square.row()));
        let diagonal = if self.rising { column + row } else { column - row };
        diagonal.rem_euclid(self.mesh.into()) == i16::from(self.offset)
    }
}
