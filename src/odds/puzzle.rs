//! A chart restated as the places where each ship could lie.

use std::cmp::Reverse;
use std::iter;
use std::ops::{BitAnd, RangeInclusive};

use thiserror::Error;

use super::grown_board::GrownBoard;
use crate::game::{Chart, Hits, Ship, Sinking, Size, Span, Square, SquareSet, Wreck};

/// A fleet agrees with a chart exactly when it takes one berth for each ship, no two of them
/// clash, and together they cover the hits.
pub(crate) struct Puzzle {
    pub(crate) size: Size,
    pub(crate) grid: GrownBoard,
    /// The ships reported sunk, then the others from the longest down.
    pub(crate) ships: Vec<Choices>,
    /// How many of the ships were reported sunk.
    pub(crate) sunk: usize,
    /// The squares that were hit, in reading order.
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
    /// The ships that can trade places with this one, itself included.
    pub(super) twins: ShipSet,
    /// The most hits that any one of the ship's berths covers.
    pub(super) most_hits: usize,
}

/// One place for one ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Berth {
    pub(crate) span: Span,
    /// The ship's position in [`Puzzle::ships`].
    pub(crate) ship: usize,
    /// How many hits the berth covers.
    pub(crate) hits: usize,
}

/// Why a chart has no odds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum OddsError {
    #[error("no fleet agrees with these reports")]
    Impossible,
    #[error("gave up looking for a fleet that agrees with these reports")]
    GaveUp,
}

impl Puzzle {
    pub(crate) fn of(chart: &Chart) -> Self {
        Self::with_gap(chart, chart.rules().gap())
    }

    /// The puzzle for fleets that keep `gap` empty squares between their ships.
    pub(crate) fn with_gap(chart: &Chart, gap: u8) -> Self {
        let (size, hits) =
            (chart.rules().size(), HitMap::new(chart.rules().size(), chart.hits(), gap));
        let mut ships = Vec::new();
        for Wreck { ship, spans } in chart.sinkings() {
            let berths = spans.into_iter().filter_map(|span| hits.berth(ships.len(), span));
            ships.push(Choices::new(ship.length(), berths));
        }
        let sunk = ships.len();

        // When secret sinkings end the game, no ship is afloat and none was reported sunk.
        let is_secret = chart.rules().sinking() == Sinking::None;
        let mut others = if is_secret { chart.rules().ships() } else { chart.afloat() }.to_vec();
        others.sort_by_key(|ship| Reverse(ship.length()));
        let board: SquareSet = size.squares().collect();
        for ship in &others {
            let (room, allowed_hits) = (board - closed_to(ship, chart), hits_allowed(ship, chart));
            let berths = (room.spans(ship.length()))
                .filter_map(|span| hits.berth(ships.len(), span))
                .filter(|berth| allowed_hits.contains(&berth.hits));
            ships.push(Choices::new(ship.length(), berths));
        }
        Self::new(size, gap, ships, sunk, chart.hits())
    }

    pub(super) fn new(
        size: Size,
        gap: u8,
        mut ships: Vec<Choices>,
        sunk: usize,
        hits: &SquareSet,
    ) -> Self {
        for ship in 0..ships.len() {
            ships[ship].twins.insert(ship);
            for other in sunk..ship {
                if ships[ship].has_same_berths(&ships[other]) {
                    ships[ship].twins.insert(other);
                    ships[other].twins.insert(ship);
                }
            }
        }
        Self { size, grid: GrownBoard::new(size, gap), ships, sunk, hits: hits.iter().collect() }
    }

    /// The indices in [`Self::hits`] of the hits that the berth covers.
    pub(super) fn hits_under(&self, berth: &Berth) -> impl Iterator<Item = usize> {
        berth.span.squares().filter_map(|square| self.hits.binary_search(&square).ok())
    }

    /// The cells of the grown board that are hits or that some ship could take.
    pub(super) fn usable_cells(&self) -> Vec<usize> {
        let mut is_usable = vec![false; self.grid.slots()];
        self.hits.iter().for_each(|&hit| is_usable[self.grid.first_cell(hit.into())] = true);
        for berth in self.ships.iter().flat_map(Choices::berths) {
            self.grid.cells_under(berth.span).for_each(|cell| is_usable[cell] = true);
        }
        (0..is_usable.len()).filter(|&cell| is_usable[cell]).collect()
    }

    /// How many cells of the grown board a fleet takes.
    pub(super) fn cells_needed(&self) -> usize {
        let gap = self.grid.gap();
        self.ships.iter().map(|ship| usize::from((ship.length + gap) * (1 + gap))).sum()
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

    /// Strikes out berths that no fleet can use, by the deductions that a player would make. It
    /// fails if that leaves a ship or a hit without a berth.
    pub(super) fn narrowed(mut self) -> Result<Self, OddsError> {
        // For each ship, the squares that the others have already been kept away from.
        let mut reserved = vec![None; self.ships.len()];
        loop {
            self.give_hits_to_sole_claimants()?;
            let mut has_changed = false;
            for (ship, reserved) in reserved.iter_mut().enumerate() {
                let certain = self.certain_squares(ship)?;
                if let Some(span) = certain.filter(|_| certain != *reserved) {
                    self.keep_others_away(ship, span);
                    *reserved = certain;
                    has_changed = true;
                }
            }
            if !has_changed {
                return Ok(self);
            }
        }
    }

    /// A hit that only one ship can reach must be on that ship.
    fn give_hits_to_sole_claimants(&mut self) -> Result<(), OddsError> {
        let mut claimants = vec![ShipSet::default(); self.size.area()];
        for berth in self.ships.iter().flat_map(|ship| &ship.struck) {
            berth.span.squares().for_each(|at| claimants[self.size.index(at)].insert(berth.ship));
        }
        for &hit in &self.hits {
            let claimants = claimants[self.size.index(hit)];
            let ship = claimants.first().ok_or(OddsError::Impossible)?;
            if claimants.len() == 1 {
                self.ships[ship].loose.clear();
                self.ships[ship].struck.retain(|berth| berth.span.contains(hit));
            }
        }
        Ok(())
    }

    /// The squares that all of a ship's berths share, if there are any.
    fn certain_squares(&self, ship: usize) -> Result<Option<Span>, OddsError> {
        let mut spans = self.ships[ship].berths().map(|berth| berth.span);
        let first = spans.next().ok_or(OddsError::Impossible)?;
        Ok(spans.try_fold(first, shared_part))
    }

    fn keep_others_away(&mut self, owner: usize, span: Span) {
        let gap = self.grid.gap();
        let may_stay = |berth: &Berth| berth.ship == owner || berth.span.distance(span) > gap;
        for ship in &mut self.ships {
            ship.struck.retain(may_stay);
            ship.loose.retain(may_stay);
        }
    }
}

fn shared_part(one: Span, other: Span) -> Option<Span> {
    let mut shared = one.squares().filter(|&square| other.contains(square));
    let first = shared.next()?;
    Span::between(first, shared.last().unwrap_or(first))
}

impl Choices {
    pub(super) fn new(length: u8, berths: impl Iterator<Item = Berth>) -> Self {
        let (struck, loose): (Vec<_>, Vec<_>) = berths.partition(|berth| berth.hits > 0);
        let most_hits = struck.iter().map(|berth| berth.hits).max().unwrap_or(0);
        Self { length, struck, loose, twins: ShipSet::default(), most_hits }
    }

    fn has_same_berths(&self, other: &Self) -> bool {
        let span = |berth: &Berth| berth.span;
        self.length == other.length && self.berths().map(span).eq(other.berths().map(span))
    }

    pub(crate) fn berths(&self) -> impl Iterator<Item = &Berth> {
        self.struck.iter().chain(&self.loose)
    }
}

/// Tells which spans can be berths, and how many hits they cover.
pub(super) struct HitMap {
    hits: SquareSet,
    gap: u8,
    /// The squares within the gap of a hit.
    near_hits: SquareSet,
}

impl HitMap {
    pub(super) fn new(size: Size, hits: &SquareSet, gap: u8) -> Self {
        let mut near_hits = *hits;
        if gap > 0 {
            let is_near = |&square: &Square| {
                hits.iter().any(|hit| Span::from(hit).distance(square.into()) <= gap)
            };
            near_hits.extend(size.squares().filter(is_near));
        }
        Self { hits: *hits, gap, near_hits }
    }

    /// The berth on this span, unless the span is too near a hit that it does not cover.
    pub(super) fn berth(&self, ship: usize, span: Span) -> Option<Berth> {
        if !self.near_hits.meets(span) {
            return Some(Berth { span, ship, hits: 0 });
        }
        let hits = span.squares().filter(|&square| self.hits.contains(square)).count();
        let near = || self.hits.iter().filter(|&hit| span.distance(hit.into()) <= self.gap).count();
        (self.gap == 0 || near() == hits).then_some(Berth { span, ship, hits })
    }
}

/// The squares that a ship afloat cannot lie on.
fn closed_to(ship: &Ship, chart: &Chart) -> SquareSet {
    let of_other_ships = match chart.rules().hits() {
        Hits::Plain => SquareSet::default(),
        Hits::Named => *chart.hits() - chart.hits_on(ship),
    };
    *chart.misses() | *chart.wrecks() | of_other_ships
}

/// How many hits a ship that was not reported sunk may lie on.
fn hits_allowed(ship: &Ship, chart: &Chart) -> RangeInclusive<usize> {
    let (rules, length) = (chart.rules(), usize::from(ship.length()));
    let shares_its_name = ship.count_in(rules.ships()) > 1;
    let fewest = if shares_its_name { 0 } else { chart.hits_on(ship).len() };
    let most = if rules.sinking() == Sinking::None { length } else { length - 1 };
    fewest..=most
}

/// Some of a puzzle's ships, by their positions in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct ShipSet(u32);

impl ShipSet {
    pub(super) fn all(ships: usize) -> Self {
        Self((1 << ships) - 1)
    }

    pub(super) fn only(ship: usize) -> Self {
        Self(1 << ship)
    }

    pub(super) fn without(self, ship: usize) -> Self {
        Self(self.0 & !(1 << ship))
    }

    pub(super) fn insert(&mut self, ship: usize) {
        self.0 |= 1 << ship;
    }

    pub(super) fn contains(self, ship: usize) -> bool {
        self.0 >> ship & 1 == 1
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(super) fn first(self) -> Option<usize> {
        (!self.is_empty()).then(|| self.0.trailing_zeros() as usize)
    }

    pub(super) fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        iter::from_fn(move || {
            let ship = self.first()?;
            self.0 &= self.0 - 1;
            Some(ship)
        })
    }
}

impl BitAnd for ShipSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
