//! Boards as text: `.` is water, `S` a ship, `M` a miss, `H` a hit, `X` a sunk ship and `-` a
//! square that must be water.

use crate::game::{Chart, Game, Letters, Side, Span, Square};
use crate::session::record::Record;
use crate::session::{text_board, wording};

const WIDEST_LINE: usize = 80;
/// The spaces between two boards that stand side by side.
const GAP: usize = 6;

/// When boards are printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Boards {
    EachRound,
    WhenAsked,
}

/// One board under a heading. Only the `ships` that are passed in are shown.
pub(super) fn sea(heading: &str, chart: &Chart, ships: &[Span], letters: Letters) -> String {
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
    format!("   {heading}\n{}", rows.join("\n"))
}

/// The boards that a side sees during the game. In a hot seat both players look at them, so no
/// fleet is shown.
pub(super) fn in_play(record: &Record, side: Side, letters: Letters) -> String {
    let game = &record.game;
    let target = |side: Side| {
        sea(&wording::target_title(record, side), game.chart(side.other()), &[], letters)
    };
    if game.is_solo() {
        target(side)
    } else if record.is_hot_seat() {
        together(target(Side::First), target(Side::Second))
    } else {
        together(sea("Your fleet", game.chart(side), game.spans(side), letters), target(side))
    }
}

/// The boards with both fleets shown. `game` is the game of the `record`, or an earlier moment of
/// it.
pub(super) fn revealed(record: &Record, game: &Game, letters: Letters) -> String {
    let [left, right] = record.seas().map(|side| {
        sea(&wording::fleet_title(record, side), game.chart(side), game.spans(side), letters)
    });
    if game.is_solo() { right } else { together(left, right) }
}

/// Two boards side by side if they fit, or else one above the other.
fn together(left: String, right: String) -> String {
    let width = left.lines().map(|line| line.chars().count()).max().unwrap_or(0);
    if 2 * width + GAP > WIDEST_LINE {
        return format!("{left}\n\n{right}");
    }
    let join = |(left, right)| format!("{left:<0$}{right}", width + GAP);
    left.lines().zip(right.lines()).map(join).collect::<Vec<_>>().join("\n")
}
