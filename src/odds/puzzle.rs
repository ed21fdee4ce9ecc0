//! A chart restated as the places where each ship could lie. The rules about what a report tells
//! are applied here, so the counting and the sampling need to know none of them. Only `check`
//! applies them again, to reports that a chart cannot hold.

use std::cmp::Reverse;
use std::iter;
use std::ops::{BitAnd, RangeBounds, RangeInclusive};

use super::OddsError;
use super::grown_board::GrownBoard;
use crate::game::{Chart, Hits, Ship, Sinking, Size, Span, Square, SquareSet, Wreck};

/// A fleet agrees with a chart exactly when it takes one of the listed places for each ship, no two
/// of those places clash, and together they cover the hits.
pub(crate) struct Puzzle {
    pub(crate) size: Size,
    pub(crate) board: GrownBoard,
    /// The ships reported sunk, then the others from the longest down. Everywhere in `odds`, a ship
    /// is named by its index here.
    pub(crate) ships: Vec<ShipPlaces>,
    /// How many of the ships were reported sunk.
    pub(crate) sunk: usize,
    /// The squares that were hit, in reading order.
    pub(super) hits: Vec<Square>,
    /// The same squares as a set.
    pub(super) hit_set: SquareSet,
    /// The hits, and where ships may not touch, also the squares around them.
    near_hits: SquareSet,
}

/// Where one ship could lie if it were alone.
pub(crate) struct ShipPlaces {
    pub(crate) length: u8,
    /// The places that cover a hit.
    pub(crate) on_hits: Vec<Place>,
    /// The places that cover none.
    pub(crate) off_hits: Vec<Place>,
    /// This ship and its twins: the ships afloat that have exactly the same places.
    pub(super) twins: ShipSet,
    /// The most hits that any one of the ship's places covers.
    pub(super) most_hits: usize,
}

/// One position of one ship.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) span: Span,
    /// The ship's index in [`Puzzle::ships`].
    pub(crate) ship: usize,
    /// The place's index in a table.
    pub(crate) slot: usize,
    /// How many hits the place covers.
    pub(super) hits: usize,
}

impl Puzzle {
    pub(crate) fn of(chart: &Chart) -> Self {
        Self::with_gap(chart, chart.rules().gap())
    }

    /// The puzzle for fleets that keep `gap` empty squares between their ships, which is 0 or 1.
    pub(crate) fn with_gap(chart: &Chart, gap: u8) -> Self {
        let mut puzzle = Self::without_ships(chart.rules().size(), gap, *chart.hits());
        for Wreck { ship, spans } in chart.sinkings() {
            puzzle.add_ship(ship, spans.into_iter(), ..);
            puzzle.sunk += 1;
        }

        // Secret sinkings leave every ship to be placed. `afloat` will not do for that, because it
        // is empty once the game is over.
        let is_secret = chart.rules().sinking() == Sinking::None;
        let mut others = if is_secret { chart.rules().ships() } else { chart.afloat() }.to_vec();
        others.sort_by_key(|ship| Reverse(ship.length()));
        let all_squares: SquareSet = puzzle.size.squares().collect();
        for ship in &others {
            let room = all_squares - closed_to(ship, chart);
            puzzle.add_ship(ship, room.spans(ship.length()), hits_allowed(ship, chart));
        }
        puzzle
    }

    /// A puzzle with these hits, to which the ships are still to be added.
    pub(super) fn without_ships(size: Size, gap: u8, hit_set: SquareSet) -> Self {
        let (board, hits) = (GrownBoard::new(size, gap), Vec::from_iter(hit_set.iter()));
        let mut near_hits = hit_set;
        if gap > 0 {
            let touches =
                |at: Square| hits.iter().any(|&hit| Span::from(hit).distance(at.into()) == 1);
            near_hits.extend(size.squares().filter(|&square| touches(square)));
        }
        Self { size, board, ships: Vec::new(), sunk: 0, hits, hit_set, near_hits }
    }

    /// Adds a ship that may lie on any of these spans, if the span covers an allowed number of
    /// hits.
    pub(super) fn add_ship(
        &mut self,
        ship: &Ship,
        spans: impl Iterator<Item = Span>,
        allowed_hits: impl RangeBounds<usize>,
    ) {
        let (length, ship) = (ship.length(), self.ships.len());
        let (on_hits, off_hits): (Vec<_>, Vec<_>) = spans
            .filter_map(|span| self.place(ship, span))
            .filter(|place| allowed_hits.contains(&place.hits))
            .partition(|place| place.hits > 0);
        let most_hits = on_hits.iter().map(|place| place.hits).max().unwrap_or(0);
        let mut new =
            ShipPlaces { length, on_hits, off_hits, twins: ShipSet::only(ship), most_hits };
        for (index, other) in self.ships.iter_mut().enumerate().skip(self.sunk) {
            if other.length == length && other.spans().eq(new.spans()) {
                other.twins.insert(ship);
                new.twins.insert(index);
            }
        }
        self.ships.push(new);
    }

    /// The ship's place on this span. Where ships may not touch, it returns `None` for a span that
    /// lies next to a hit, because that hit would be on another ship.
    fn place(&self, ship: usize, span: Span) -> Option<Place> {
        let slot = self.board.slot(span);
        if !self.near_hits.meets(span) {
            return Some(Place { span, ship, slot, hits: 0 });
        }
        let hits = span.squares().filter(|&square| self.hit_set.contains(square)).count();
        let touches_a_hit = || self.hits.iter().any(|&hit| span.distance(hit.into()) == 1);
        (self.board.gap == 0 || !touches_a_hit()).then_some(Place { span, ship, slot, hits })
    }

    /// The ships that were not reported sunk.
    pub(crate) fn afloat(&self) -> &[ShipPlaces] {
        &self.ships[self.sunk..]
    }

    /// For each of [`Self::hits`], the places of these ships that cover it, ship by ship.
    pub(super) fn places_by_hit(&self, ships: &[ShipPlaces]) -> Vec<Vec<Place>> {
        let mut by_hit = vec![Vec::new(); self.hits.len()];
        for place in ships.iter().flat_map(|ship| &ship.on_hits) {
            let hits = place.span.squares().filter_map(|at| self.hits.binary_search(&at).ok());
            hits.for_each(|hit| by_hit[hit].push(*place));
        }
        by_hit
    }

    /// The cells of the grown board that are hits or that some ship could take.
    pub(super) fn usable_cells(&self) -> Vec<usize> {
        let mut is_usable = vec![false; self.board.slots()];
        self.hits.iter().for_each(|&hit| is_usable[self.board.cell(hit)] = true);
        for span in self.ships.iter().flat_map(ShipPlaces::spans) {
            self.board.cells_under(span).for_each(|cell| is_usable[cell] = true);
        }
        (0..is_usable.len()).filter(|&cell| is_usable[cell]).collect()
    }

    /// How many cells of the grown board a fleet takes.
    pub(super) fn cells_needed(&self) -> usize {
        let gap = self.board.gap;
        self.ships.iter().map(|ship| usize::from((ship.length + gap) * (1 + gap))).sum()
    }

    /// For each square in reading order, the sum of the amounts of the places that cover it.
    pub(super) fn by_square(&self, amount: impl Fn(&Place) -> f64) -> Vec<f64> {
        let mut sums = vec![0.0; self.size.area()];
        for place in self.ships.iter().flat_map(ShipPlaces::places) {
            let amount = amount(place);
            place.span.squares().for_each(|square| sums[self.size.index(square)] += amount);
        }
        sums
    }

    /// Strikes out places that no fleet can use, by repeating two deductions that a player would
    /// make:
    ///
    /// - A hit that only one ship can reach must be on that ship.
    /// - If all of a ship's places share some squares, every other ship must keep clear of them.
    ///
    /// The puzzle is impossible if that leaves a ship or a hit without a place.
    pub(super) fn narrowed(mut self) -> Result<Self, OddsError> {
        // For each ship, the squares that the others have already been kept away from.
        let mut reserved = vec![None; self.ships.len()];
        loop {
            self.give_hits_to_sole_claimants()?;
            let mut has_changed = false;
            for (ship, reserved) in reserved.iter_mut().enumerate() {
                let certain = self.ships[ship].certain_squares()?;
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

    fn give_hits_to_sole_claimants(&mut self) -> Result<(), OddsError> {
        // For each square, the ships that could lie on it while covering a hit.
        let mut claimants = vec![ShipSet::default(); self.size.area()];
        for place in self.ships.iter().flat_map(|ship| &ship.on_hits) {
            place.span.squares().for_each(|at| claimants[self.size.index(at)].insert(place.ship));
        }
        for &hit in &self.hits {
            let claimants = claimants[self.size.index(hit)];
            let ship = claimants.first().ok_or(OddsError::Impossible)?;
            if claimants.len() == 1 {
                self.ships[ship].off_hits.clear();
                self.ships[ship].on_hits.retain(|place| place.span.contains(hit));
            }
        }
        Ok(())
    }

    /// Strikes out every other ship's places that clash with a span that is surely the `owner`'s.
    fn keep_others_away(&mut self, owner: usize, span: Span) {
        let gap = self.board.gap;
        let may_stay = |place: &Place| place.ship == owner || place.span.distance(span) > gap;
        for ship in &mut self.ships {
            ship.on_hits.retain(may_stay);
            ship.off_hits.retain(may_stay);
        }
    }
}

impl ShipPlaces {
    pub(super) fn places(&self) -> impl Iterator<Item = &Place> {
        self.on_hits.iter().chain(&self.off_hits)
    }

    pub(crate) fn spans(&self) -> impl Iterator<Item = Span> {
        self.places().map(|place| place.span)
    }

    /// The squares that all of the ship's places share, if there are any.
    fn certain_squares(&self) -> Result<Option<Span>, OddsError> {
        let mut spans = self.spans();
        let first = spans.next().ok_or(OddsError::Impossible)?;
        Ok(spans.try_fold(first, shared_part))
    }
}

/// The squares that two spans have in common, if there are any.
fn shared_part(one: Span, other: Span) -> Option<Span> {
    let mut shared = one.squares().filter(|&square| other.contains(square));
    let first = shared.next()?;
    Span::between(first, shared.last().unwrap_or(first))
}

/// The squares that a ship afloat cannot lie on.
fn closed_to(ship: &Ship, chart: &Chart) -> SquareSet {
    let of_other_ships = match chart.rules().hits() {
        Hits::Plain => SquareSet::default(),
        Hits::Named => *chart.hits() - chart.hits_on(ship),
    };
    *chart.misses() | *chart.wrecks() | of_other_ships
}

/// How many hits a ship that was not reported sunk may lie on. It must cover every hit that named
/// it, unless another ship has the same name. It cannot lie wholly on hits, unless sinkings are
/// secret.
fn hits_allowed(ship: &Ship, chart: &Chart) -> RangeInclusive<usize> {
    let (rules, length) = (chart.rules(), usize::from(ship.length()));
    let shares_its_name = ship.count_in(rules.ships()) > 1;
    let fewest = if shares_its_name { 0 } else { chart.hits_on(ship).len() };
    let most = if rules.sinking() == Sinking::None { length } else { length - 1 };
    fewest..=most
}

/// Some of a puzzle's ships, as one bit for each index in [`Puzzle::ships`].
#[derive(Clone, Copy, Default)]
pub(crate) struct ShipSet(u32);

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

    pub(super) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(super) fn first(self) -> Option<usize> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as usize)
    }

    pub(crate) fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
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
