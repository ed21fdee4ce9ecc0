//! A board as lines of text.

use crate::game::{Chart, Letters, Size, Square};
use crate::odds::Odds;

pub(crate) const ODDS_LEGEND: &str =
    "Percent chance of a ship. M miss, H hit, X sunk, . must be water.";

/// A board with its labels. `mark` gives the text of each square, which is padded to at least
/// `width` characters.
pub(crate) fn lines(
    size: Size,
    letters: Letters,
    width: usize,
    mark: impl Fn(Square) -> String,
) -> Vec<String> {
    // With letters on the rows, the board is drawn transposed.
    let drawn = letters.size(size);
    let squares: Vec<Square> = drawn.squares().collect();
    let width = width.max(letters.column_label(drawn.last()).len());
    let line = |label: &str, row: &[Square], text: &dyn Fn(Square) -> String| {
        let cells: String =
            row.iter().map(|&square| format!(" {:>width$}", text(square))).collect();
        format!("{label:>2}{cells}")
    };
    let top_row = &squares[..drawn.width().into()];
    let mut lines = vec![line("", top_row, &|square| letters.column_label(square))];
    for row in squares.chunks(drawn.width().into()) {
        lines.push(line(&letters.row_label(row[0]), row, &|square| mark(letters.square(square))));
    }
    lines
}

/// A board of the chance of a ship on each square. No chance is rounded to 0 or to 100.
pub(crate) fn odds(chart: &Chart, odds: &Odds, letters: Letters) -> String {
    let mark = |square| match odds.chance(square) {
        _ if chart.wrecks().contains(square) => "X".into(),
        _ if chart.hits().contains(square) => "H".into(),
        _ if chart.misses().contains(square) => "M".into(),
        0.0 => ".".into(),
        1.0 => "100".into(),
        ..0.01 => "<1".into(),
        chance => format!("{:.0}", (100.0 * chance).min(99.0)),
    };
    lines(chart.rules().size(), letters, 3, mark).join("\n")
}
