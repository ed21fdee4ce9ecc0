//! Telling the hits worth following from those on ships already finished.

use std::borrow::Cow;

use crate::game::{Chart, Orientation, Outcome, Report, Ship, Sinking, Span, Square, SquareSet};

/// A shot in line with a hit, and no further from it than this, is taken to follow it up.
const FOLLOW_UP_REACH: u8 = 2;

pub(super) fn is_in_reach(hit: Square, shot: Square) -> bool {
    Span::between(hit, shot).is_some_and(|line| line.length() <= FOLLOW_UP_REACH + 1)
}

/// The hits that may belong to a ship with squares still to hit.
pub(super) fn open_hits(chart: &Chart) -> SquareSet {
    let is_finished =
        |&hit: &Square| chart.ship_hit_at(hit).is_some_and(|ship| is_finished(chart, ship));
    chart.open_hits().filter(|hit| !is_finished(hit)).collect()
}

/// The ships that may have squares still to hit.
pub(super) fn unfinished(chart: &Chart) -> impl Iterator<Item = &Ship> {
    chart.afloat().iter().filter(|ship| !is_finished(chart, ship))
}

/// The hits that are probably on finished ships, where the reports cannot tell: those in a line
/// that cannot go on at either end.
pub(super) fn spent_hits(chart: &Chart) -> SquareSet {
    let mut spent = SquareSet::default();
    if chart.rules().sinking() != Sinking::None {
        return spent;
    }
    let targets: SquareSet = chart.targets().collect();
    let longest = chart.afloat().iter().map(Ship::length).max().unwrap_or_default();
    for hit in chart.hits().iter().filter(|&hit| chart.ship_hit_at(hit).is_none()) {
        for way in Orientation::BOTH {
            let line = chart.hits().line_through(hit, way);
            let goes_on = line.past_ends(way).any(|end| targets.contains(end));
            if line.length() == longest || (line.length() > 1 && !goes_on) {
                spent.insert(hit);
            }
        }
    }
    spent
}

/// Whether named hits have covered this ship and any twins of it.
fn is_finished(chart: &Chart, ship: &Ship) -> bool {
    let twins = ship.count_in(chart.rules().ships());
    chart.rules().sinking() == Sinking::None
        && chart.hits_on(ship).len() == twins * usize::from(ship.length())
}

/// The chart as it will be if the `chosen` shots that search for new ships all miss, as they mostly
/// do. That sends the next shot after a different guess. Shots that follow up a hit may well
/// strike, so nothing is supposed of them.
pub(super) fn supposing_misses<'a>(chart: &'a Chart, chosen: &[Square]) -> Cow<'a, Chart> {
    let mut supposed = Cow::Borrowed(chart);
    for &square in chosen {
        if !follows_up(chart, square) {
            // The chart refuses a miss once every square left must hold a ship.
            let _ = supposed.to_mut().record(Report::new(square, Outcome::Miss));
        }
    }
    supposed
}

fn follows_up(chart: &Chart, square: Square) -> bool {
    let is_near = |hit| is_in_reach(hit, square);
    (open_hits(chart) - spent_hits(chart)).iter().any(is_near)
}
