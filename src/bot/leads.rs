//! Telling the hits worth following from those on ships already sunk.

use crate::game::{Chart, Span, SquareSet};

/// The hits that may belong to a ship still afloat.
pub(super) fn open_hits(chart: &Chart) -> SquareSet {
    let afloat: usize = chart.afloat().iter().map(|ship| usize::from(ship.length())).sum();
    if chart.hits().len() + afloat == chart.rules().ship_squares() {
        return SquareSet::default();
    }
    *chart.hits() - certain_wrecks(chart)
}

/// The squares that a sunk ship covers wherever it lay. When sinkings only name the ship, what is
/// certain of one wreck narrows down the others.
fn certain_wrecks(chart: &Chart) -> SquareSet {
    let mut wrecks: Vec<Vec<Span>> = chart.sinkings().map(|wreck| wreck.spans).collect();
    let mut certain = SquareSet::default();
    loop {
        let before = certain;
        for berths in &mut wrecks {
            let taken = certain - common(berths);
            berths.retain(|&berth| !taken.meets(berth));
            certain |= common(berths);
        }
        if certain == before {
            return certain;
        }
    }
}

/// The squares that all of these berths share.
fn common(berths: &[Span]) -> SquareSet {
    berths.iter().map(|berth| berth.to_set()).reduce(|all, one| all & one).unwrap_or_default()
}
