//! What a screen asks to have shown on a board, and what that puts on each square.

use super::effects;
use super::ship::{Class, DrawnShip, Paint};
use super::tile::{Marker, Ring, Tile};
use crate::app::parts::flash::Flash;
use crate::game::{Chart, Draft, Hits, Letters, Outcome, Ship, Side, Span, Square, SquareSet};

pub(crate) struct Board<'a> {
    pub(crate) title: String,
    /// For a narrow board. If there is none, it is the title's first word.
    pub(crate) short_title: Option<String>,
    /// In a hot seat, whose colour the frame has.
    pub(crate) player: Option<Side>,
    pub(crate) chart: &'a Chart,
    pub(crate) ships: &'a [Span],
    /// Says which ship each is, while they are not all placed.
    pub(crate) draft: Option<&'a Draft>,
    /// A ship being placed, over everything else.
    pub(crate) in_hand: Option<DrawnShip>,
    /// Squares that must be water.
    pub(crate) cleared: SquareSet,
    pub(crate) pencil: SquareSet,
    /// Shots that are aimed and not yet answered.
    pub(crate) chosen: SquareSet,
    pub(crate) last_shots: SquareSet,
    /// The square that the coach would fire at.
    pub(crate) advice: Option<Square>,
    /// A chance for each untried square.
    pub(crate) heat: Option<&'a dyn Fn(Square) -> f64>,
    pub(crate) crosshair: Option<Square>,
    /// A square to keep in view, on a board that nobody aims at.
    pub(crate) looked_at: Option<Square>,
    /// Whether the mouse put the crosshair, or the ship in hand, where it is.
    pub(crate) is_pointed_at: bool,
    pub(crate) flashes: Vec<Flash>,
    /// Whether this is where the next move is made.
    pub(crate) is_active: bool,
}

impl<'a> Board<'a> {
    pub(crate) fn new(title: impl Into<String>, chart: &'a Chart) -> Self {
        Self {
            title: title.into(),
            short_title: None,
            player: None,
            chart,
            ships: &[],
            draft: None,
            in_hand: None,
            cleared: chart.cleared(),
            pencil: SquareSet::default(),
            chosen: SquareSet::default(),
            last_shots: SquareSet::default(),
            advice: None,
            heat: None,
            crosshair: None,
            looked_at: None,
            is_pointed_at: false,
            flashes: Vec::new(),
            is_active: false,
        }
    }

    /// A tile for each square, in reading order.
    pub(super) fn tiles(&self) -> Vec<Tile> {
        let (chart, size) = (self.chart, self.chart.rules().size());
        let best = self.heat.map_or(0.0, |heat| chart.untried().map(heat).fold(0.0, f64::max));
        let shows_names = chart.rules().hits() == Hits::Named && self.ships.is_empty();
        let tile = |square: Square| Tile {
            initial: if shows_names { chart.ship_hit_at(square).map(initial) } else { None },
            // The odds have the water's colour to themselves.
            is_lit: self
                .crosshair
                .filter(|_| self.heat.is_none())
                .is_some_and(|at| at.row() == square.row() || at.column() == square.column()),
            ring: self.ring(square),
            ..Tile::new(square, self.marker(square, best))
        };
        let mut tiles: Vec<Tile> = size.squares().map(tile).collect();
        for hull in self.hulls().into_iter().chain(self.in_hand) {
            for square in hull.span.squares() {
                let tile = &mut tiles[size.index(square)];
                tile.stands_out = self.in_hand.is_none_or(|in_hand| in_hand == hull);
                tile.marker = match hull.paint {
                    Paint::Wrecked | Paint::OtherWrecked => Marker::Sunk,
                    Paint::Forbidden if tile.hull.is_some() => Marker::Clash,
                    _ if tile.marker == Marker::Hit => Marker::Hit,
                    _ => Marker::Nothing,
                };
                tile.hull = Some(hull);
            }
        }
        for flash in &self.flashes {
            tiles.iter_mut().for_each(|tile| effects::apply(flash, size, tile));
        }
        tiles
    }

    fn marker(&self, square: Square, best: f64) -> Marker {
        if self.chart.hits().contains(square) {
            Marker::Hit
        } else if self.chart.misses().contains(square) {
            Marker::Miss
        } else if self.chosen.contains(square) {
            Marker::Chosen
        } else if self.cleared.contains(square) {
            Marker::Cleared
        } else if self.pencil.contains(square) {
            Marker::Pencil
        } else {
            match self.heat.filter(|_| best > 0.0).map(|heat| heat(square)) {
                None => Marker::Nothing,
                Some(0.0) => Marker::Cleared,
                Some(chance) => Marker::Heat { chance, share: chance / best },
            }
        }
    }

    fn ring(&self, square: Square) -> Option<Ring> {
        if self.crosshair == Some(square) {
            Some(Ring::Crosshair)
        } else if self.advice == Some(square) {
            Some(Ring::Advice)
        } else if self.last_shots.contains(square) {
            Some(Ring::LastShot)
        } else {
            None
        }
    }

    /// The ships handed over, or without any the wrecks on the chart. Neighbours differ in shade.
    fn hulls(&self) -> Vec<DrawnShip> {
        let wrecks = self.chart.reports().iter().filter_map(|report| match &report.outcome {
            Outcome::Sunk { ship, span } if self.ships.is_empty() => Some((ship, (*span)?)),
            _ => None,
        });
        let handed = self.ships.iter().enumerate().map(|(index, &span)| {
            let index = self.draft.and_then(|draft| draft.ship_at(span.first())).unwrap_or(index);
            (&self.chart.rules().ships()[index], span)
        });
        let mut hulls: Vec<DrawnShip> = Vec::new();
        for (ship, span) in handed.chain(wrecks) {
            let [usual, other] = if self.chart.hits().covers(span) {
                [Paint::Wrecked, Paint::OtherWrecked]
            } else {
                [Paint::Grey, Paint::OtherGrey]
            };
            let is_taken =
                hulls.iter().any(|hull| hull.paint == usual && hull.span.shares_edge(span));
            hulls.push(DrawnShip {
                span,
                class: Class::of(ship),
                paint: if is_taken { other } else { usual },
            });
        }
        hulls
    }
}

/// The tiles as they lie in the picture, in its reading order.
pub(super) fn pictured(mut tiles: Vec<Tile>, letters: Letters) -> Vec<Tile> {
    if letters == Letters::Rows {
        for tile in &mut tiles {
            tile.square = letters.square(tile.square);
            tile.hull = tile.hull.map(|hull| DrawnShip { span: letters.span(hull.span), ..hull });
        }
        tiles.sort_by_key(|tile| tile.square);
    }
    tiles
}

/// The first letter of its name, if that is sure to fit a cell, or else the last digit of its length.
fn initial(ship: &Ship) -> char {
    let letter = ship.name().chars().next().filter(char::is_ascii_alphabetic);
    letter.map_or(char::from(b'0' + ship.length() % 10), |letter| letter.to_ascii_uppercase())
}
