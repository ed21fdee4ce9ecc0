//! Searching on a grid. A ship of n squares cannot lie between every nth diagonal:
//!
//! ```text
//! # . . # . .
//! . . # . . #     One of the six grids for a ship of three.
//! . # . . # .
//! ```

use crate::game::{Chart, Ship, Sinking, Size, Span, Square, SquareSet};

/// The grids for the shortest ship afloat, in the stretch of water around one square. Each stretch
/// can be searched on a grid of its own.
pub(super) struct Grids<'a> {
    pub(super) ship: &'a Ship,
    pub(super) water: SquareSet,
    square: Square,
    all: Vec<SquareSet>,
}

impl<'a> Grids<'a> {
    /// There are none if nobody knows which ships are left, or if the shortest cannot lie there.
    pub(super) fn around(square: Square, chart: &'a Chart) -> Option<Self> {
        let is_known = chart.rules().sinking() != Sinking::None;
        let ship = chart.afloat().iter().min_by_key(|ship| ship.length()).filter(|_| is_known)?;
        let (size, open) = (chart.rules().size(), chart.targets().collect::<SquareSet>());
        let places = size.spans(ship.length()).filter(|&span| open.covers(span));
        let water = stretch_of(&places.flat_map(Span::squares).collect(), square, size);
        (!water.is_empty()).then(|| Self { ship, water, square, all: grids(&water, ship.length()) })
    }

    /// Those with the fewest squares left to try.
    pub(super) fn shortest(&self) -> impl Iterator<Item = &SquareSet> {
        let fewest = self.fewest();
        self.all.iter().filter(move |grid| grid.len() == fewest)
    }

    pub(super) fn fewest(&self) -> usize {
        self.all.iter().map(SquareSet::len).min().unwrap_or(0)
    }

    /// How many more squares are left on the best grid through this square.
    pub(super) fn excess(&self) -> usize {
        let own = self.all.iter().filter(|grid| grid.contains(self.square));
        own.map(|grid| grid.len() - self.fewest()).min().unwrap_or(0)
    }
}

/// The squares that can be reached from this one without leaving the room.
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

/// Every nth diagonal of the water, rising and falling, from each start.
fn grids(water: &SquareSet, length: u8) -> Vec<SquareSet> {
    let grid = |slope: i16, start: u8| {
        let diagonal =
            |square: &Square| i16::from(square.column()) + slope * i16::from(square.row());
        water
            .iter()
            .filter(|at| diagonal(at).rem_euclid(length.into()) == i16::from(start))
            .collect()
    };
    (0..length).flat_map(|start| [grid(1, start), grid(-1, start)]).collect()
}
