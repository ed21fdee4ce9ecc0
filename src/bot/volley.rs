//! Choosing a shot while the earlier ones of a volley are not answered yet.

use std::borrow::Cow;

use super::leads;
use crate::game::{Chart, Outcome, Report, Square};

/// The chart as it will be if the `chosen` shots that search for new ships all miss, as they mostly
/// do. That sends the next shot after a different guess. Those that follow up a hit may well
/// strike, so nothing is supposed of them.
pub(super) fn supposed<'a>(chart: &'a Chart, chosen: &[Square]) -> Cow<'a, Chart> {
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
    let is_near = |hit| leads::is_in_reach(hit, square);
    (leads::open_hits(chart) - leads::spent_hits(chart)).iter().any(is_near)
}
