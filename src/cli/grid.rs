//! A board as lines of text.

use std::io::{self, Write};

use crate::game::{Size, Square};

/// Writes a board under its letters and beside its numbers, each square `width` characters wide.
pub(super) fn write(
    out: &mut impl Write,
    size: Size,
    width: usize,
    mark: impl Fn(Square) -> String,
) -> io::Result<()> {
    let row = |row: u8, mark: &dyn Fn(Square) -> String| -> String {
        let squares = size.squares().filter(|square| square.row() == row);
        squares.map(|square| format!(" {:>width$}", mark(square))).collect()
    };
    writeln!(out, "  {}", row(0, &|square| square.letter().into()))?;
    (0..size.height()).try_for_each(|index| writeln!(out, "{:>2}{}", index + 1, row(index, &mark)))
}
