//! The straight run of squares that a ship lies on.

use std::fmt;

use super::{Direction, Square, SquareSet};

/// Which way a ship lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Orientation {
    /// Along a row.
    Across,
    /// Along a column.
    Down,
}

impl Orientation {
    pub(crate) const BOTH: [Self; 2] = [Self::Across, Self::Down];

    /// The direction towards a span's first square, and the direction towards its last.
    pub(super) fn directions(self) -> [Direction; 2] {
        match self {
            Self::Across => [Direction::Left, Direction::Right],
            Self::Down => [Direction::Up, Direction::Down],
        }
    }

    /// The other orientation.
    pub(crate) fn turned(self) -> Self {
        match self {
            Self::Across => Self::Down,
            Self::Down => Self::Across,
        }
    }
}

/// A straight, unbroken run of squares, such as `A1-C1`: where a ship lies.
///
/// ```
/// use battleship::game::Span;
///
/// let span: Span = "c1, b1, a1".parse()?;
/// assert_eq!(span.to_string(), "A1-C1");
/// assert_eq!(span.length(), 3);
/// # Ok::<(), battleship::game::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    first: Square,
    last: Square,
}

impl Span {
    /// The run of `length` squares from `first`, if the largest board has room for it.
    pub fn new(first: Square, orientation: Orientation, length: u8) -> Option<Self> {
        let reach = i8::try_from(length.checked_sub(1)?).ok()?;
        let last = match orientation {
            Orientation::Across => first.offset(reach, 0),
            Orientation::Down => first.offset(0, reach),
        }?;
        Some(Self { first, last })
    }

    /// The run between two ends in either order, if they share a row or a column.
    pub fn between(one: Square, other: Square) -> Option<Self> {
        let in_line = one.row() == other.row() || one.column() == other.column();
        in_line.then(|| Self { first: one.min(other), last: one.max(other) })
    }

    /// The top or left end.
    pub const fn first(self) -> Square {
        self.first
    }

    /// The bottom or right end.
    pub const fn last(self) -> Square {
        self.last
    }

    /// The number of squares.
    pub const fn length(self) -> u8 {
        (self.last.column() - self.first.column()) + (self.last.row() - self.first.row()) + 1
    }

    /// Which way it lies. A single square lies across.
    pub const fn orientation(self) -> Orientation {
        if self.first.row() == self.last.row() { Orientation::Across } else { Orientation::Down }
    }

    /// Whether the square is one of the run.
    pub fn contains(self, square: Square) -> bool {
        (self.first.row()..=self.last.row()).contains(&square.row())
            && (self.first.column()..=self.last.column()).contains(&square.column())
    }

    /// The squares, from the first to the last.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        let Square { row, column } = self.first;
        let down = u8::from(self.orientation() == Orientation::Down);
        let across = 1 - down;
        (0..self.length()).map(move |n| Square { row: row + n * down, column: column + n * across })
    }

    pub(crate) fn to_set(self) -> SquareSet {
        self.squares().collect()
    }

    /// The squares just beyond each end, where the largest board has them. The caller gives the
    /// orientation, since a span of one square could lie either way.
    pub(crate) fn past_ends(self, way: Orientation) -> impl Iterator<Item = Square> {
        let [back, on] = way.directions();
        self.first.step(back).into_iter().chain(self.last.step(on))
    }

    /// The span as it is written in a sentence: `A1-C1`, or just `C7` for one square.
    pub(crate) fn in_words(self) -> String {
        if self.first == self.last { self.first.to_string() } else { self.to_string() }
    }

    /// The distance between the nearest squares of two spans, where a diagonal step counts as one.
    /// Spans overlap at 0, and touch at 1.
    pub(crate) fn distance(self, other: Self) -> u8 {
        self.apart(other, Square::column).max(self.apart(other, Square::row))
    }

    /// Whether the spans touch along a side, and not only at a corner.
    pub(crate) fn shares_edge(self, other: Self) -> bool {
        self.apart(other, Square::column) + self.apart(other, Square::row) == 1
    }

    /// How many steps apart the spans are along one axis, which is 0 if they share a column or row.
    fn apart(self, other: Self, axis: fn(Square) -> u8) -> u8 {
        let before = axis(other.first).saturating_sub(axis(self.last));
        let after = axis(self.first).saturating_sub(axis(other.last));
        before.max(after)
    }
}

impl From<Square> for Span {
    fn from(square: Square) -> Self {
        Self { first: square, last: square }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.first, self.last)
    }
}
