//! A set of squares as a bitboard, which is cheap to copy and to combine with another.

use std::ops::{BitAnd, BitOr, Sub};
use std::{array, iter};

use super::{Direction, Orientation, Size, Span, Square};

/// A set of squares, stored as one integer for each row with one bit for each column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct SquareSet([u32; Size::MAX as usize]);

impl SquareSet {
    pub(crate) fn contains(&self, square: Square) -> bool {
        self.0[usize::from(square.row())] >> square.column() & 1 == 1
    }

    pub(crate) fn insert(&mut self, square: Square) {
        self.0[usize::from(square.row())] |= 1 << square.column();
    }

    /// Adds the square if it is missing, and otherwise takes it out.
    pub(crate) fn toggle(&mut self, square: Square) {
        self.0[usize::from(square.row())] ^= 1 << square.column();
    }

    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().all(|&row| row == 0)
    }

    /// Whether every square of the span is in the set.
    pub(crate) fn covers(&self, span: Span) -> bool {
        span.squares().all(|square| self.contains(square))
    }

    /// Whether any square of the span is in the set.
    pub(crate) fn meets(&self, span: Span) -> bool {
        span.squares().any(|square| self.contains(square))
    }

    /// Every span of this length that the set covers. Those that lie across come first, and each
    /// group is in the reading order of its first squares. Seeded games depend on this order.
    pub(crate) fn spans(self, length: u8) -> impl Iterator<Item = Span> {
        // `across` and `down` hold the squares where a span might start. Each step keeps a square
        // only if the set also has the one that many squares to its right, or below it. A span of
        // one square counts only as lying across.
        let (mut across, mut down) = (self, if length == 1 { Self::default() } else { self });
        for step in 1..usize::from(length) {
            across = across.combine(self, |starts, row| starts & row >> step);
            down = down & Self(array::from_fn(|row| self.0.get(row + step).copied().unwrap_or(0)));
        }
        let from = move |starts: Self, way| {
            starts.iter().filter_map(move |first| Span::new(first, way, length))
        };
        from(across, Orientation::Across).chain(from(down, Orientation::Down))
    }

    /// The squares of the set that follow this one in a direction, up to the first gap.
    pub(crate) fn run_from(&self, square: Square, way: Direction) -> impl Iterator<Item = Square> {
        iter::successors(square.step(way), move |at| at.step(way))
            .take_while(|&at| self.contains(at))
    }

    /// The unbroken line of the set's squares through this one, such as a line of hits.
    pub(crate) fn line_through(&self, square: Square, way: Orientation) -> Span {
        let end = |direction| self.run_from(square, direction).last().unwrap_or(square);
        let [first, last] = way.directions().map(end);
        Span::between(first, last).expect("both ends are in line with the square")
    }

    /// The squares in reading order.
    pub(crate) fn iter(self) -> impl Iterator<Item = Square> {
        (0..).zip(self.0).flat_map(|(row, mut columns)| {
            iter::from_fn(move || {
                // A row with no bit left gives column 32, which is no square and so ends the row.
                let square = Square::new(columns.trailing_zeros() as u8, row)?;
                columns &= columns - 1;
                Some(square)
            })
        })
    }

    /// Combines two sets a row at a time. `operation` is given the bits of that row in each set.
    fn combine(self, other: Self, operation: impl Fn(u32, u32) -> u32) -> Self {
        Self(array::from_fn(|row| operation(self.0[row], other.0[row])))
    }
}

impl Extend<Square> for SquareSet {
    fn extend<I: IntoIterator<Item = Square>>(&mut self, squares: I) {
        squares.into_iter().for_each(|square| self.insert(square));
    }
}

impl FromIterator<Square> for SquareSet {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        let mut set = Self::default();
        set.extend(squares);
        set
    }
}

impl BitOr for SquareSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combine(other, |ours, theirs| ours | theirs)
    }
}

impl BitAnd for SquareSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine(other, |ours, theirs| ours & theirs)
    }
}

impl Sub for SquareSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, |ours, theirs| ours & !theirs)
    }
}
