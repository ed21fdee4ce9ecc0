use std::fmt;

use strum::VariantArray;

/// The most columns or rows on any board, since columns are letters.
pub(super) const LONGEST_SIDE: u8 = 26;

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
    row: u8,
    column: u8,
}

impl Square {
    /// The top left corner.
    pub const A1: Self = Self { row: 0, column: 0 };

    /// The square at a column and row counted from zero, if the largest board has one.
    pub const fn new(column: u8, row: u8) -> Option<Self> {
        if column < LONGEST_SIDE && row < LONGEST_SIDE { Some(Self { row, column }) } else { None }
    }

    /// The column, counted from zero.
    pub const fn column(self) -> u8 {
        self.column
    }

    /// The row, counted from zero.
    pub const fn row(self) -> u8 {
        self.row
    }

    pub(crate) const fn letter(self) -> char {
        (b'A' + self.column) as char
    }

    pub(crate) fn step(self, direction: Direction) -> Option<Self> {
        match direction {
            Direction::Up => self.offset(0, -1),
            Direction::Down => self.offset(0, 1),
            Direction::Left => self.offset(-1, 0),
            Direction::Right => self.offset(1, 0),
        }
    }

    pub(crate) fn offset(self, columns: i8, rows: i8) -> Option<Self> {
        Self::new(self.column.checked_add_signed(columns)?, self.row.checked_add_signed(rows)?)
    }

    /// The square this many columns to the right and rows down. It must be on the largest board.
    pub(super) fn further(self, columns: u8, rows: u8) -> Self {
        Self { row: self.row + rows, column: self.column + columns }
    }

    /// This square, pulled up and left until it is no further out than the given column and row.
    pub(super) fn at_most(self, column: u8, row: u8) -> Self {
        Self { row: self.row.min(row), column: self.column.min(column) }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.letter(), self.row + 1))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub(crate) enum Direction {
    Up,
    Down,
    Left,
    Right,
}
