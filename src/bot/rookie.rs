//! Fires next to its last shot if that was a hit that did not sink.

use super::any_of;
use crate::game::{Chart, Outcome, Square, SquareSet};
use crate::rng::SeededRng;

pub(super) fn aim(chart: &Chart, allowed: &SquareSet, rng: &mut SeededRng) -> Option<Square> {
    let last = chart.reports().last().filter(|report| report.outcome == Outcome::Hit)?;
    let neighbours = chart.rules().size().neighbours(last.square);
    any_of(neighbours.filter(|&square| allowed.contains(square)), rng)
}
