//! Boards as text: `.` is water, `S` a ship, `M` a miss, `H` a hit and `X` a sunk ship.

use crate::game::{Chart, Game, Letters, Side, Span, Square};
use crate::session::record::Record;
use crate::session::{text_board, wording};

const WIDEST_LINE: usize = 80;
const GAP: usize = 6;

/// When boards are printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Boards {
    EachRound,
    WhenAsked,
}

/// The lines of one board under a heading. Only the `ships` that are passed in are shown.
pub(super) fn sea(heading: &str, chart: &Chart, ships: &[Span], letters: Letters) -> Vec<String> {
    let cleared = chart.cleared();
    let mark = |square: Square| match ships.iter().find(|ship| ship.contains(square)) {
        _ if chart.wrecks().contains(square) => 'X',
        Some(&ship) if chart.hits().covers(ship) => 'X',
        _ if chart.hits().contains(square) => 'H',
        _ if chart.misses().contains(square) => 'M',
        Some(_) => 'S',
        None if cleared.contains(square) => '-',
        None => '.',
    };
    let rows = text_board::lines(chart.rules().size(), letters, 1, |square| mark(square).into());
    [format!("   {heading}")].into_iter().chain(rows).collect()
}

/// What a side sees during the game. In a hot seat both players see it, so it has no fleet.
pub(super) fn in_play(record: &Record, side: Side, letters: Letters) -> String {
    let game = &record.game;
    let target = |side: Side| {
        sea(&wording::target_title(record, side), game.chart(side.other()), &[], letters)
    };
    if game.is_solo() {
        target(side).join("\n")
    } else if record.is_hot_seat() {
        together(target(Side::First), target(Side::Second))
    } else {
        together(sea("Your fleet", game.chart(side), game.spans(side), letters), target(side))
    }
}

/// Both fleets, as they stand in `game`.
pub(super) fn revealed(record: &Record, game: &Game, letters: Letters) -> String {
    let [left, right] = record.seas().map(|side| {
        sea(&wording::fleet_title(record, side), game.chart(side), game.spans(side), letters)
    });
    if game.is_solo() { right.join("\n") } else { together(left, right) }
}

/// Two boards side by side if they fit, or else one above the other.
fn together(left: Vec<String>, right: Vec<String>) -> String {
    let width = left.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    if 2 * width + GAP > WIDEST_LINE {
        return format!("{}\n\n{}", left.join("\n"), right.join("\n"));
    }
    let lines =
        left.iter().zip(&right).map(|(left, right)| format!("{left:<0$}{right}", width + GAP));
    lines.collect::<Vec<_>>().join("\n")
}
