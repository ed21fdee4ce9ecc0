//! A chart restated as the places where each ship could lie.

use std::cmp::Reverse;

use super::grid::Grid;
use crate::game::{Chart, Ship, Size, Span, Square, Wreck};

/// A fleet agrees with a chart exactly when it takes one berth for each ship, no two of them
/// clash, and together they cover the hits.
pub(crate) struct Puzzle {
    pub(crate) size: Size,
    pub(crate) grid: Grid,
    /// The sunk ships, then those afloat from the longest down.
    pub(crate) ships: Vec<Choices>,
    pub(crate) sunk: usize,
    /// In reading order.
    pub(crate) hits: Vec<Square>,
}

/// Where one ship could lie if it were alone.
#[derive(Clone)]
pub(crate) struct Choices {
    pub(crate) length: u8,
    /// The berths that cover a hit.
    pub(crate) struck: Vec<Berth>,
    /// The berths that cover none.
    pub(crate) loose: Vec<Berth>,
}

/// One place for one ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Berth {
    pub(crate) span: Span,
    /// The ship's position in [`Puzzle::ships`].
    pub(crate) ship: usize,
    /// How many hits it covers.
    pub(crate) hits: usize,
}

impl Puzzle {
    pub(crate) fn of(chart: &Chart) -> Self {
        Self::with_gap(chart, chart.rules().gap())
    }

    /// The puzzle for fleets that keep `gap` empty squares between their ships.
    pub(crate) fn with_gap(chart: &Chart, gap: u8) -> Self {
        let size = chart.rules().size();
        let hits: Vec<Square> = chart.hits().iter().collect();
        let berth = |ship, span: Span| {
            let covered = span.squares().filter(|&at| chart.hits().contains(at)).count();
            let near = || hits.iter().filter(|&&hit| span.distance(hit.into()) <= gap).count();
            (gap == 0 || near() == covered).then_some(Berth { span, ship, hits: covered })
        };

        let mut ships = Vec::new();
        for Wreck { ship, spans } in chart.sinkings() {
            let struck = spans.into_iter().filter_map(|span| berth(ships.len(), span)).collect();
            ships.push(Choices { length: ship.length(), struck, loose: Vec::new() });
        }
        let sunk = ships.len();

        let closed = *chart.misses() | *chart.wrecks();
        let mut lengths: Vec<u8> = chart.afloat().iter().map(Ship::length).collect();
        lengths.sort_by_key(|&length| Reverse(length));
        for length in lengths {
            let (struck, loose) = (size.spans(length).filter(|&span| !closed.meets(span)))
                .filter_map(|span| berth(ships.len(), span))
                // A ship wholly on hits would have been reported sunk.
                .filter(|berth| berth.hits < usize::from(length))
                .partition(|berth| berth.hits > 0);
            ships.push(Choices { length, struck, loose });
        }
        Self { size, grid: Grid::new(size, gap), ships, sunk, hits }
    }

    /// Whether the berth keeps its distance from all the others.
    pub(crate) fn fits(&self, berth: &Berth, others: &[Berth]) -> bool {
        others.iter().all(|other| other.span.distance(berth.span) > self.grid.gap())
    }

    /// For each square in reading order, the sum of the amounts on the berths that cover it.
    pub(crate) fn by_square(&self, amount: impl Fn(&Berth) -> f64) -> Vec<f64> {
        let mut sums = vec![0.0; self.size.area()];
        for berth in self.ships.iter().flat_map(Choices::berths) {
            let amount = amount(berth);
            berth.span.squares().for_each(|square| sums[self.size.index(square)] += amount);
        }
        sums
    }
}

impl Choices {
    pub(crate) fn berths(&self) -> impl Iterator<Item = &Berth> {
        self.struck.iter().chain(&self.loose)
    }
}
