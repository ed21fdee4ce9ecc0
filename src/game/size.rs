//! The size of a board, what fits on it, and the ways to flip or turn it.

use std::fmt;

use strum::VariantArray;
use thiserror::Error;

use super::{Direction, Orientation, Span, Square, SquareSet};

/// The width and height of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    pub(super) width: u8,
    pub(super) height: u8,
}

/// The error for a size that is out of range, or is not written like `12x10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("a size is WIDTHxHEIGHT, from {} to {} a side", Size::MIN, Size::MAX)]
pub struct SizeError;

impl Size {
    /// The fewest columns or rows on any board.
    pub(crate) const MIN: u8 = 4;
    /// The most columns or rows on any board, since each column has a letter.
    pub(crate) const MAX: u8 = 26;

    /// A board of 4 to 26 squares a side.
    pub fn new(width: u8, height: u8) -> Result<Self, SizeError> {
        let is_allowed = |side| (Self::MIN..=Self::MAX).contains(&side);
        (is_allowed(width) && is_allowed(height)).then_some(Self { width, height }).ok_or(SizeError)
    }

    /// The number of columns.
    pub const fn width(self) -> u8 {
        self.width
    }

    /// The number of rows.
    pub const fn height(self) -> u8 {
        self.height
    }

    /// Whether the square is on this board.
    pub const fn contains(self, square: Square) -> bool {
        square.column() < self.width && square.row() < self.height
    }

    /// Every square, in reading order.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        let in_row = move |row| (0..self.width).map(move |column| Square { row, column });
        (0..self.height).flat_map(in_row)
    }

    /// The number of squares.
    pub(crate) fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// The square's position in [`Self::squares`].
    pub(crate) fn index(self, square: Square) -> usize {
        usize::from(square.row()) * usize::from(self.width) + usize::from(square.column())
    }

    /// The next square in a direction, if it is on this board.
    pub(crate) fn step(self, square: Square, direction: Direction) -> Option<Square> {
        square.step(direction).filter(|&next| self.contains(next))
    }

    /// The squares that share an edge with this one.
    pub(crate) fn neighbours(self, square: Square) -> impl Iterator<Item = Square> {
        Direction::VARIANTS.iter().filter_map(move |&direction| self.step(square, direction))
    }

    /// Whether the square is in the first or last row or column.
    pub(crate) fn is_on_rim(self, square: Square) -> bool {
        self.neighbours(square).count() < 4
    }

    /// Every way a ship of this length can lie on the empty board, in the order of
    /// [`SquareSet::spans`].
    pub(crate) fn spans(self, length: u8) -> impl Iterator<Item = Span> {
        SquareSet::from_iter(self.squares()).spans(length)
    }

    /// The span that starts nearest to `first` and lies wholly on the board. There is none if the
    /// ship is too long for that orientation.
    pub(crate) fn nudge(self, first: Square, orientation: Orientation, length: u8) -> Option<Span> {
        let (columns, rows) = match orientation {
            Orientation::Across => (length, 1),
            Orientation::Down => (1, length),
        };
        let column = first.column.min(self.width.checked_sub(columns)?);
        let row = first.row.min(self.height.checked_sub(rows)?);
        Span::new(Square { row, column }, orientation, length)
    }

    /// The bottom right corner.
    pub(crate) fn last(self) -> Square {
        Square { row: self.height - 1, column: self.width - 1 }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// One of the ways to flip or turn a board onto itself: eight if it is square, else four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    size: Size,
    /// Whether left and right are exchanged.
    mirror: bool,
    /// Whether top and bottom are exchanged.
    flip: bool,
    /// Whether rows and columns are then exchanged, which only a square board allows.
    transpose: bool,
}

impl Symmetry {
    /// The symmetry picked by the low bits of `choice`. Zero changes nothing.
    pub(crate) fn new(size: Size, choice: u64) -> Self {
        let transpose = choice & 4 != 0 && size.width() == size.height();
        Self { size, mirror: choice & 1 != 0, flip: choice & 2 != 0, transpose }
    }

    /// How many symmetries a board has. Each `choice` below this picks a different one.
    pub(crate) fn count(size: Size) -> u64 {
        if size.width() == size.height() { 8 } else { 4 }
    }

    /// Where this symmetry takes a square of the board.
    pub(crate) fn square(self, square: Square) -> Square {
        let last = self.size.last();
        let column = if self.mirror { last.column - square.column } else { square.column };
        let row = if self.flip { last.row - square.row } else { square.row };
        if self.transpose { Square { row, column }.transposed() } else { Square { row, column } }
    }

    /// Where this symmetry takes each square of the board, in reading order.
    pub(crate) fn squares(self) -> impl Iterator<Item = Square> {
        self.size.squares().map(move |square| self.square(square))
    }

    /// Where this symmetry takes a span of the board.
    pub(crate) fn span(self, span: Span) -> Span {
        Span::between(self.square(span.first()), self.square(span.last())).unwrap_or(span)
    }
}
