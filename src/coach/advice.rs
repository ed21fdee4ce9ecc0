//! Where to fire next.

use super::grid::Grids;
use crate::game::{Chart, Square, SquareSet};
use crate::odds::{Odds, OddsError};

/// Chances that differ by less than this differ only by rounding.
const TIE: f64 = 1e-9;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct HintRequest {
    pub(crate) chart: Chart,
    /// The shots of a volley that are chosen already.
    pub(crate) chosen: Vec<Square>,
}

/// The square to fire at, beside the odds.
#[derive(Clone, Debug)]
pub(crate) struct Advice {
    pub(crate) odds: Odds,
    pub(crate) square: Option<Square>,
}

impl HintRequest {
    /// This may take seconds on a large board.
    pub(crate) fn answer(&self) -> Result<Advice, OddsError> {
        let odds = Odds::of(&self.chart)?;
        Ok(Advice { square: advice(&self.chart, &odds, &self.chosen), odds })
    }
}

/// The likeliest square that is not `chosen` for the same volley. Of several, it is one next to an
/// open hit, or else the one that keeps best to a grid. There is none once every ship is sunk.
pub(crate) fn advice(chart: &Chart, odds: &Odds, chosen: &[Square]) -> Option<Square> {
    odds.best()?;
    let on_offer = || chart.untried().filter(|square| !chosen.contains(square));
    let highest = on_offer().map(|square| odds.chance(square)).fold(0.0, f64::max);
    let open: SquareSet = chart.open_hits().collect();
    on_offer().filter(|&square| odds.chance(square) > highest - TIE).min_by_key(|&square| {
        let follows_up = chart.rules().size().neighbours(square).any(|at| open.contains(at));
        (!follows_up, Grids::around(square, chart).map_or(0, |grids| grids.excess()))
    })
}
