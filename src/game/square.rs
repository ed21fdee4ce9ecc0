//! One square of a board, and the four directions that lead from it.

use std::fmt;

use strum::VariantArray;

use super::Size;

/// One square of a board, such as `E5`. Squares sort in reading order.
///
/// ```
/// use battleship::game::Square;
///
/// let square: Square = " e-10 ".parse()?;
/// assert_eq!((square.column(), square.row()), (4, 9));
/// assert_eq!(square.to_string(), "E10");
/// # Ok::<(), battleship::game::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    // Both are less than `Size::MAX`. The row comes first, for the derived order.
    pub(super) row: u8,
    pub(super) column: u8,
}

impl Square {
    /// The top left corner.
    pub const A1: Self = Self { row: 0, column: 0 };

    /// The square at a column and row counted from zero, if the largest board has one.
    pub const fn new(column: u8, row: u8) -> Option<Self> {
        if column < Size::MAX && row < Size::MAX { Some(Self { row, column }) } else { None }
    }

    /// The column, counted from zero.
    pub const fn column(self) -> u8 {
        self.column
    }

    /// The row, counted from zero.
    pub const fn row(self) -> u8 {
        self.row
    }

    /// The letter of the square's column, in upper case.
    pub(crate) const fn letter(self) -> char {
        (b'A' + self.column) as char
    }

    /// The next square in a direction, if the largest board has one.
    pub(crate) fn step(self, direction: Direction) -> Option<Self> {
        match direction {
            Direction::Up => self.offset(0, -1),
            Direction::Down => self.offset(0, 1),
            Direction::Left => self.offset(-1, 0),
            Direction::Right => self.offset(1, 0),
        }
    }

    /// The square this many columns to the right and rows down, if the largest board has one.
    pub(super) fn offset(self, columns: i8, rows: i8) -> Option<Self> {
        Self::new(self.column.checked_add_signed(columns)?, self.row.checked_add_signed(rows)?)
    }

    /// The square with its column and its row exchanged, so that B1 becomes A2.
    pub(super) fn transposed(self) -> Self {
        Self { row: self.column, column: self.row }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.letter(), self.row + 1))
    }
}

/// A direction on the board. Up is towards row 1, and left is towards column A.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Direction {
    Up,
    Down,
    Left,
    Right,
}
