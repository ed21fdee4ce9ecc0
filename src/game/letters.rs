//! The player's choice of whether letters label the columns or the rows. It changes only how a
//! board is drawn, and never the rules or the notation.

use strum::VariantArray;

use super::{Direction, Size, Span, Square};

/// Whether letters label the columns or the rows. With rows, the board is drawn flipped about its
/// diagonal. "The picture" below is the board as it is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Letters {
    #[default]
    Columns,
    Rows,
}

impl Letters {
    /// Converts a square of the board to its place in the picture, or back again.
    pub(crate) fn square(self, square: Square) -> Square {
        if self == Self::Rows { square.transposed() } else { square }
    }

    /// Converts a span of the board to its place in the picture, or back again.
    pub(crate) fn span(self, span: Span) -> Span {
        Span::between(self.square(span.first()), self.square(span.last())).unwrap_or(span)
    }

    /// The size of the picture.
    pub(crate) fn size(self, size: Size) -> Size {
        if self == Self::Rows { Size { width: size.height, height: size.width } } else { size }
    }

    /// The label above a square of the picture.
    pub(crate) fn column_label(self, pictured: Square) -> String {
        match self {
            Self::Columns => pictured.letter().into(),
            Self::Rows => (pictured.column() + 1).to_string(),
        }
    }

    /// The label to the left of a square of the picture.
    pub(crate) fn row_label(self, pictured: Square) -> String {
        match self {
            Self::Columns => (pictured.row() + 1).to_string(),
            Self::Rows => self.square(pictured).letter().into(),
        }
    }

    /// The direction on the board that looks like this one in the picture.
    pub(crate) fn on_the_board(self, seen: Direction) -> Direction {
        match (self, seen) {
            (Self::Columns, _) => seen,
            (Self::Rows, Direction::Up) => Direction::Left,
            (Self::Rows, Direction::Down) => Direction::Right,
            (Self::Rows, Direction::Left) => Direction::Up,
            (Self::Rows, Direction::Right) => Direction::Down,
        }
    }
}
