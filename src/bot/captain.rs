//! Placement density: counts the ways each ship afloat could lie, as if it were alone, and fires
//! where the most of them cross.

use super::leads;
use crate::game::{Chart, Hits, Ship, Span, Square, SquareSet, Symmetry};

/// How many placements in open water one open hit is worth.
const HIT_WEIGHT: f64 = 30.0;
/// The same for a hit that is probably on a finished ship.
const SPENT_WEIGHT: f64 = 1.0;

pub(super) fn aim(chart: &Chart, allowed: &SquareSet, facing: Symmetry) -> Option<Square> {
    let size = chart.rules().size();
    let (open, spent) = (leads::open_hits(chart), leads::spent_hits(chart));
    let targets: SquareSet = chart.targets().collect();
    let room = targets | open;

    let mut density = vec![0.0_f64; size.area()];
    for ship in leads::unfinished(chart) {
        let fits_names = names_allow(chart, ship, open);
        // A ship wholly on hits leaves nothing to fire at.
        let is_possible =
            |&span: &Span| room.covers(span) && !open.covers(span) && fits_names(span);
        for span in size.spans(ship.length()).filter(is_possible) {
            let hits = span.squares().filter(|&square| open.contains(square));
            let weight: f64 = hits
                .map(|hit| if spent.contains(hit) { SPENT_WEIGHT } else { HIT_WEIGHT })
                .product();
            span.squares().for_each(|square| density[size.index(square)] += weight);
        }
    }
    size.squares()
        .map(|square| facing.square(square))
        .filter(|&square| targets.contains(square) && allowed.contains(square))
        .max_by(|&one, &other| density[size.index(one)].total_cmp(&density[size.index(other)]))
}

/// A test of the ship's places against named hits. It lies on no other ship's, and unless it has
/// a twin to share them with, on all of its own.
fn names_allow(chart: &Chart, ship: &Ship, open: SquareSet) -> impl Fn(Span) -> bool {
    let is_named = chart.rules().hits() == Hits::Named;
    let own = chart.hits_on(ship) & open;
    let others = open - own;
    let has_twin = ship.count_in(chart.afloat()) > 1;
    move |span| {
        !is_named || (!others.meets(span) && (has_twin || own.iter().all(|hit| span.contains(hit))))
    }
}
