//! A board as lines of text.

use crate::game::{Chart, Letters, Size, Square};
use crate::odds::Odds;

pub(crate) const ODDS_LEGEND: &str =
    "Percent chance of a ship. M miss, H hit, X sunk, . must be water.";

/// A board with its labels, each square at least `width` characters wide.
pub(crate) fn lines(
    size: Size,
    letters: Letters,
    width: usize,
    mark: impl Fn(Square) -> String,
) -> Vec<String> {
    let picture = letters.size(size);
    let squares: Vec<Square> = picture.squares().collect();
    let width = width.max(letters.column_label(picture.last()).len());
    let cells = |row: &[Square], text: &dyn Fn(Square) -> String| -> String {
        row.iter().map(|&square| format!(" {:>width$}", text(square))).collect()
    };
    let rows = squares.chunks(picture.width().into());
    let heading = cells(&squares[..picture.width().into()], &|square| letters.column_label(square));
    let line = |row: &[Square]| {
        format!(
            "{:>2}{}",
            letters.row_label(row[0]),
            cells(row, &|square| mark(letters.square(square)))
        )
    };
    [format!("  {heading}")].into_iter().chain(rows.map(line)).collect()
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
