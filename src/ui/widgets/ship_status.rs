//! How one ship is faring, as far as the viewer may know.

use crate::game::{self, Chart, Ship, Sinking};

pub(in crate::ui) struct Status<'a> {
    pub(in crate::ui) ship: &'a Ship,
    pub(in crate::ui) condition: Condition,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::ui) enum Condition {
    /// With whether each square is hit, as far as the viewer may know.
    Afloat(Vec<bool>),
    Sunk,
    InHand,
    InDock,
}

pub(super) fn seen(span: game::Span, chart: &Chart) -> Condition {
    let hits: Vec<bool> = span.squares().map(|at| chart.hits().contains(at)).collect();
    if hits.contains(&false) { Condition::Afloat(hits) } else { Condition::Sunk }
}

/// Reports cannot tell twins apart, so the last are shown sunk, and named hits fill the first.
pub(super) fn reported(index: usize, chart: &Chart) -> Condition {
    let ships = chart.rules().ships();
    let (ship, length) = (&ships[index], usize::from(ships[index].length()));
    let (before, afloat) = (ship.count_in(&ships[..index]), ship.count_in(chart.afloat()));
    if before >= afloat {
        return Condition::Sunk;
    }
    let on_those_afloat =
        chart.hits_on(ship).len().saturating_sub((ship.count_in(ships) - afloat) * length);
    let most_each = if chart.rules().sinking() == Sinking::None { length } else { length - 1 };
    Condition::Afloat(vec![true; on_those_afloat.saturating_sub(before * most_each).min(most_each)])
}
