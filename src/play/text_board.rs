//! A board as lines of text.

use crate::game::{Size, Square};

/// A board under its letters and beside its numbers, each square `width` characters wide.
pub(crate) fn lines(size: Size, width: usize, mark: impl Fn(Square) -> String) -> Vec<String> {
    let row = |row: u8, mark: &dyn Fn(Square) -> String| -> String {
        let squares = size.squares().filter(|square| square.row() == row);
        squares.map(|square| format!(" {:>width$}", mark(square))).collect()
    };
    let letters = format!("  {}", row(0, &|square| square.letter().into()));
    let rows = (0..size.height()).map(|index| format!("{:>2}{}", index + 1, row(index, &mark)));
    [letters].into_iter().chain(rows).collect()
}

/// The same, as one text.
pub(crate) fn draw(size: Size, width: usize, mark: impl Fn(Square) -> String) -> String {
    lines(size, width, mark).join("\n")
}
