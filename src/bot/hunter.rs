//! Hunts at random. With hits still open it extends their longest line, and when a line ends in
//! water at both ends, which means ships side by side, it tries beside each hit.

use std::iter;

use super::{any_of, leads};
use crate::game::{Chart, Direction, Square};
use crate::rng::SeededRng;

pub(super) fn aim(chart: &Chart, rng: &mut SeededRng) -> Option<Square> {
    let open = leads::open_hits(chart);
    let line_towards = |square: Square, direction| {
        let ray = iter::successors(square.step(direction), move |at| at.step(direction));
        ray.take_while(|&at| open.contains(at)).count()
    };
    let line_from = |square| Direction::ALL.map(|way| line_towards(square, way)).into_iter().max();
    let longest = chart.targets().map(line_from).max()?;
    any_of(chart.targets().filter(|&square| line_from(square) == longest), rng)
}
