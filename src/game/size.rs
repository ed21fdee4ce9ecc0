use std::fmt;

use strum::VariantArray;
use thiserror::Error;

use super::square::LONGEST_SIDE;
use super::{Direction, Orientation, Span, Square};

/// The width and height of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

/// No board has that size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("a size is WIDTHxHEIGHT, from {} to {} a side", Size::MIN, Size::MAX)]
pub struct SizeError;

impl Size {
    pub(crate) const MIN: u8 = 4;
    pub(crate) const MAX: u8 = LONGEST_SIDE;
    pub(super) const CLASSIC: Self = Self { width: 10, height: 10 };
    pub(super) const MINI: Self = Self { width: 4, height: 4 };
    pub(super) const QUICK: Self = Self { width: 7, height: 7 };

    /// A board of 4 to 26 squares a side.
    pub fn new(width: u8, height: u8) -> Result<Self, SizeError> {
        let allowed = Self::MIN..=Self::MAX;
        if allowed.contains(&width) && allowed.contains(&height) {
            Ok(Self { width, height })
        } else {
            Err(SizeError)
        }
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
        (0..self.height)
            .flat_map(move |row| (0..self.width).map(move |column| Square::A1.further(column, row)))
    }

    pub(crate) fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// The square's position in [`Self::squares`].
    pub(crate) fn index(self, square: Square) -> usize {
        usize::from(square.row()) * usize::from(self.width) + usize::from(square.column())
    }

    pub(crate) fn step(self, square: Square, direction: Direction) -> Option<Square> {
        square.step(direction).filter(|&next| self.contains(next))
    }

    /// The squares that share an edge with this one.
    pub(crate) fn neighbours(self, square: Square) -> impl Iterator<Item = Square> {
        Direction::VARIANTS
            .iter()
            .copied()
            .filter_map(move |direction| self.step(square, direction))
    }

    /// Whether the square is in the first or last row or column.
    pub(crate) fn is_on_rim(self, square: Square) -> bool {
        self.neighbours(square).count() < 4
    }

    /// Every way a ship of this length can lie on the empty board, each once.
    pub(crate) fn spans(self, length: u8) -> impl Iterator<Item = Span> {
        let orientations = &Orientation::BOTH[..if length == 1 { 1 } else { 2 }];
        orientations
            .iter()
            .flat_map(move |&way| self.squares().filter_map(move |at| Span::new(at, way, length)))
            .filter(move |span| self.contains(span.last()))
    }

    /// The span that starts nearest to `first` and lies wholly on the board. There is none if the
    /// ship is too long for that orientation.
    pub(crate) fn nudge(self, first: Square, orientation: Orientation, length: u8) -> Option<Span> {
        let (columns, rows) = match orientation {
            Orientation::Across => (length, 1),
            Orientation::Down => (1, length),
        };
        let first = first.at_most(self.width.checked_sub(columns)?, self.height.checked_sub(rows)?);
        Span::new(first, orientation, length)
    }

    /// The bottom right corner.
    pub(crate) fn last(self) -> Square {
        Square::new(self.width - 1, self.height - 1).unwrap_or(Square::A1)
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
    mirror: bool,
    flip: bool,
    transpose: bool,
}

impl Symmetry {
    /// The symmetry picked by the low bits of `choice`. Zero changes nothing.
    pub(crate) fn new(size: Size, choice: u64) -> Self {
        let transpose = choice & 4 != 0 && size.width() == size.height();
        Self { size, mirror: choice & 1 != 0, flip: choice & 2 != 0, transpose }
    }

    pub(crate) fn square(self, square: Square) -> Square {
        let last = self.size.last();
        let column = if self.mirror { last.column() - square.column() } else { square.column() };
        let row = if self.flip { last.row() - square.row() } else { square.row() };
        let image =
            if self.transpose { Square::new(row, column) } else { Square::new(column, row) };
        image.unwrap_or(square)
    }

    /// Every square, in the reading order of the board as seen this way.
    pub(crate) fn squares(self) -> impl Iterator<Item = Square> {
        self.size.squares().map(move |square| self.square(square))
    }

    pub(crate) fn span(self, span: Span) -> Span {
        Span::between(self.square(span.first()), self.square(span.last())).unwrap_or(span)
    }
}
