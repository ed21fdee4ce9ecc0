//! Placement density: counts the ways each ship afloat could lie, as if it were alone, and fires
//! where the most of them cross.

use super::leads;
use crate::game::{Chart, Square, SquareSet, Symmetry};

/// How many placements in open water one open hit is worth.
const HIT_WEIGHT: f64 = 30.0;

pub(super) fn aim(chart: &Chart, facing: Symmetry) -> Option<Square> {
    let size = chart.rules().size();
    let open = leads::open_hits(chart);
    let targets: SquareSet = chart.targets().collect();
    let room = targets | open;

    let mut density = vec![0.0_f64; size.area()];
    for ship in chart.afloat() {
        // A ship wholly on hits would have been reported sunk.
        for span in size.spans(ship.length()).filter(|&at| room.covers(at) && !open.covers(at)) {
            let hits = span.squares().filter(|&square| open.contains(square));
            let weight: f64 = hits.map(|_| HIT_WEIGHT).product();
            span.squares().for_each(|square| density[size.index(square)] += weight);
        }
    }
    size.squares()
        .map(|square| facing.square(square))
        .filter(|&square| targets.contains(square))
        .max_by(|&one, &other| density[size.index(one)].total_cmp(&density[size.index(other)]))
}
