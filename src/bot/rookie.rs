//! Fires next to its last shot if that was a hit that did not sink.

use super::any_of;
use crate::dice::Dice;
use crate::game::{Chart, Outcome, Square};

pub(super) fn aim(chart: &Chart, dice: &mut Dice) -> Option<Square> {
    let last = chart.reports().last().filter(|report| report.outcome == Outcome::Hit)?;
    let neighbours = chart.rules().size().neighbours(last.square);
    any_of(neighbours.filter(|&square| !chart.is_tried(square)), dice)
}
