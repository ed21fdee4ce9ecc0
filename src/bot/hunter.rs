//! Hunts at random. With hits still open it extends their longest line, and when a line ends in
//! water at both ends, which means ships side by side, it tries beside each hit.

use std::iter;

use super::{any_of, leads};
use crate::game::{Chart, Direction, Hits, Square, SquareSet};
use crate::rng::SeededRng;

pub(super) fn aim(chart: &Chart, allowed: &SquareSet, rng: &mut SeededRng) -> Option<Square> {
    any_of(best_leads(chart, allowed).into_iter(), rng)
}

/// The squares that would extend the longest line of open hits. With none open, that is all.
pub(super) fn best_leads(chart: &Chart, allowed: &SquareSet) -> Vec<Square> {
    let open = leads::open_hits(chart) - leads::spent_hits(chart);
    let line_from = |square| {
        Direction::ALL.map(|way| line_towards(chart, &open, square, way)).into_iter().max()
    };
    let targets = || chart.targets().filter(|&square| allowed.contains(square));
    let longest = targets().map(line_from).max();
    targets().filter(|&square| Some(line_from(square)) == longest).collect()
}

/// How many open hits follow the square in a line. Named hits must all be on one ship.
fn line_towards(chart: &Chart, open: &SquareSet, square: Square, way: Direction) -> usize {
    let ray = iter::successors(square.step(way), move |at| at.step(way));
    let named = || square.step(way).and_then(|first| chart.ship_hit_at(first));
    let is_on_same_ship =
        |at| chart.rules().hits() == Hits::Plain || chart.ship_hit_at(at) == named();
    ray.take_while(|&at| open.contains(at) && is_on_same_ship(at)).count()
}
