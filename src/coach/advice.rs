//! Where to fire next: the likeliest square, and among equals the one that keeps best to a grid.
//!
//! A grid is every nth diagonal. A ship of n squares cannot lie between those, so a search need try
//! only the squares of one grid:
//!
//! ```text
//! # . . # . .
//! . . # . . #     One of the six grids for a ship of three.
//! . # . . # .
//! ```

use crate::game::{Chart, Ship, Sinking, Size, Span, Square, SquareSet};
use crate::odds::{Odds, OddsError};

/// Chances that differ by less than this differ only by rounding.
const TIE: f64 = 1e-9;

/// A player's request for advice, which a worker answers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct HintRequest {
    pub(crate) chart: Chart,
    /// The shots of a volley that are chosen already.
    pub(crate) chosen: Vec<Square>,
}

/// The square to fire at, and the odds that it was chosen by.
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

/// The likeliest square that is not `chosen` for the same volley. If several tie, it is one next to
/// an open hit, or else the one that keeps best to a grid. Returns `None` once every ship is sunk.
pub(crate) fn advice(chart: &Chart, odds: &Odds, chosen: &[Square]) -> Option<Square> {
    odds.best()?;
    let on_offer = || chart.untried().filter(|square| !chosen.contains(square));
    let highest = on_offer().map(|square| odds.chance(square)).fold(0.0, f64::max);
    let open: SquareSet = chart.open_hits().collect();
    on_offer().filter(|&square| odds.chance(square) > highest - TIE).min_by_key(|&square| {
        let follows_up = chart.rules().size().neighbours(square).any(|at| open.contains(at));
        (!follows_up, Grids::around(square, chart).map_or(0, |grids| grids.excess))
    })
}

/// The grids for the shortest ship afloat, in the stretch of water around one square. Each stretch
/// can be searched on a grid of its own.
pub(super) struct Grids<'a> {
    pub(super) ship: &'a Ship,
    /// The connected squares on which that ship could lie.
    pub(super) water: SquareSet,
    /// The grids that have the fewest squares left to try. There is at least one.
    pub(super) shortest: Vec<SquareSet>,
    /// How many more squares are left to try on the best grid through the given square than on the
    /// `shortest` grids.
    pub(super) excess: usize,
}

impl<'a> Grids<'a> {
    /// Returns `None` if sinkings are secret, so that nobody knows which ships are left, or if the
    /// shortest ship cannot lie on the square.
    pub(super) fn around(square: Square, chart: &'a Chart) -> Option<Self> {
        let is_known = chart.rules().sinking() != Sinking::None;
        let ship = chart.afloat().iter().min_by_key(|ship| ship.length()).filter(|_| is_known)?;
        let (size, targets) = (chart.rules().size(), chart.targets().collect::<SquareSet>());
        let room = targets.spans(ship.length()).flat_map(Span::squares).collect();
        let water = stretch_of(&room, square, size);
        let mut grids = grids(&water, ship.length());
        let through_square = grids.iter().filter(|grid| grid.contains(square));
        let own = through_square.map(SquareSet::len).min()?;
        let fewest = grids.iter().map(SquareSet::len).min()?;
        grids.retain(|grid| grid.len() == fewest);
        Some(Self { ship, water, shortest: grids, excess: own - fewest })
    }
}

/// The squares of `room` that can be reached from `start` without leaving it: a flood fill.
fn stretch_of(room: &SquareSet, start: Square, size: Size) -> SquareSet {
    let (mut stretch, mut edge) = (SquareSet::default(), vec![start]);
    while let Some(square) = edge.pop() {
        if room.contains(square) && !stretch.contains(square) {
            stretch.insert(square);
            edge.extend(size.neighbours(square));
        }
    }
    stretch
}

/// All the grids on this water for a ship of this length: rising and falling, at each offset.
fn grids(water: &SquareSet, length: u8) -> Vec<SquareSet> {
    let grid = |slope: i16, offset: i16| {
        let diagonal = |at: Square| i16::from(at.column()) + slope * i16::from(at.row());
        water.iter().filter(|&at| diagonal(at).rem_euclid(length.into()) == offset).collect()
    };
    (0..length.into()).flat_map(|offset| [grid(1, offset), grid(-1, offset)]).collect()
}
