//! What a screen asks to have shown on a board, and what that puts on each square.

use ratatui::text::Line;

use super::effects::Banner;
use super::ship::{Class, DrawnShip, Paint};
use crate::app::parts::animation::Animation;
use crate::game::{Chart, Draft, Hits, Outcome, Ship, Span, Square, SquareSet};
use crate::ui::geometry::Grid;
use crate::ui::theme::{HOTTEST, Role};

/// For this many seconds after a hit, the struck ship shakes.
const JOLT: f32 = 0.3;

pub(crate) struct Board<'a> {
    /// The line under the board.
    pub(crate) caption: Line<'a>,
    pub(crate) chart: &'a Chart,
    pub(crate) ships: &'a [Span],
    /// Says which ship each span is, while they are not all placed.
    pub(crate) draft: Option<&'a Draft>,
    /// A ship being placed, over everything else.
    pub(crate) in_hand: Option<DrawnShip>,
    /// Squares that must be water.
    pub(crate) cleared: SquareSet,
    pub(crate) pencil: SquareSet,
    /// The squares that explain a lesson.
    pub(crate) reach: SquareSet,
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
    pub(crate) peril: Option<Peril>,
    /// The shots that are flying at this sea or landing on it, oldest first.
    pub(crate) animations: Vec<&'a Animation>,
    /// Whether those shots are fired at the player.
    pub(crate) is_under_fire: bool,
    pub(crate) finale: Option<Finale>,
}

/// How near a fleet is to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Peril {
    LastShip,
    LastSquare,
}

/// The verdict of a game, as it is shown over the sea.
#[derive(Clone, Copy)]
pub(crate) struct Finale {
    pub(crate) banner: Banner,
    pub(crate) seconds: f32,
    /// A loss has none.
    pub(crate) rockets_a_second: f32,
}

/// What is in view of a board, whatever it is then painted with. Squares are counted as they lie on the
/// screen, which `--letters rows` flips.
pub(super) struct Sea {
    pub(super) tiles: Vec<Tile>,
    /// Each ship, and how many pixels a hit has just shaken it by.
    pub(super) hulls: Vec<(DrawnShip, i32)>,
    pub(super) peril: Option<Peril>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Tile {
    pub(super) square: Square,
    pub(super) marker: Marker,
    /// Stands for the ship that a hit named.
    pub(super) initial: Option<char>,
    pub(super) hull: Option<DrawnShip>,
    /// Whether it is in the crosshair's row or column.
    pub(super) is_lit: bool,
    /// Whether it was fired at in the last turn.
    pub(super) is_latest: bool,
    pub(super) ring: Option<Ring>,
    /// Whether it is part of the ship in hand, or of any ship if none is in hand.
    pub(super) stands_out: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Marker {
    Nothing,
    Cleared,
    Pencil,
    Reach,
    Chosen,
    /// A chance, and its share of the best on the board.
    Heat {
        chance: f64,
        share: f64,
    },
    Miss,
    Hit,
    Sunk,
    /// Under a ship in hand that overlaps another.
    Clash,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ring {
    Crosshair,
    Advice,
}

impl Peril {
    /// As far as the reports reveal it. A fleet of one ship is on its last from the start, which is no news.
    pub(crate) fn of(chart: &Chart) -> Option<Self> {
        match (chart.hits_needed(), chart.afloat().len()) {
            _ if chart.hits().is_empty() => None,
            (1, _) => Some(Self::LastSquare),
            (_, 1) if chart.rules().ships().len() > 1 => Some(Self::LastShip),
            _ => None,
        }
    }
}

impl Sea {
    pub(super) fn hull_at(&self, square: Square) -> Option<DrawnShip> {
        self.hulls.iter().map(|&(hull, _)| hull).find(|hull| hull.span.contains(square))
    }
}

impl Ring {
    pub(super) fn role(self) -> Role {
        if self == Self::Crosshair { Role::Accent } else { Role::Good }
    }
}

impl Tile {
    pub(super) fn new(square: Square, marker: Marker) -> Self {
        let (is_lit, is_latest, stands_out) = (false, false, false);
        Self {
            square,
            marker,
            initial: None,
            hull: None,
            is_lit,
            is_latest,
            ring: None,
            stands_out,
        }
    }

    pub(super) fn water(&self) -> Role {
        match self.marker {
            Marker::Heat { share, .. } => Role::Heat(heat_level(share)),
            Marker::Reach => Role::Heat(1),
            _ if self.is_lit => Role::Lit,
            _ => Role::Sea,
        }
    }
}

/// The share is squared, because only the top of the range is worth telling apart.
pub(super) fn heat_level(share: f64) -> u8 {
    (share * share * (f64::from(HOTTEST) + 0.4)) as u8
}

impl<'a> Board<'a> {
    pub(crate) fn new(caption: impl Into<Line<'a>>, chart: &'a Chart) -> Self {
        Self {
            caption: caption.into(),
            chart,
            ships: &[],
            draft: None,
            in_hand: None,
            cleared: chart.cleared(),
            pencil: SquareSet::default(),
            reach: SquareSet::default(),
            chosen: SquareSet::default(),
            last_shots: SquareSet::default(),
            advice: None,
            heat: None,
            crosshair: None,
            looked_at: None,
            is_pointed_at: false,
            peril: None,
            animations: Vec::new(),
            is_under_fire: false,
            finale: None,
        }
    }

    /// The squares on which a hit has only just landed, with the seconds since.
    pub(super) fn fresh_hits(&self) -> impl Iterator<Item = (Square, f32)> {
        let hits =
            self.animations.iter().filter(|animation| animation.shot.report.outcome.is_hit());
        hits.map(|animation| (animation.shot.report.square, animation.since_landing()))
            .filter(|(_, seconds)| (0.0..JOLT).contains(seconds))
    }

    pub(super) fn sea(&self, grid: Grid) -> Sea {
        let (chart, letters) = (self.chart, grid.letters);
        let best = self.heat.map_or(0.0, |heat| chart.untried().map(heat).fold(0.0, f64::max));
        let shows_names = chart.rules().hits() == Hits::Named && self.ships.is_empty();
        // The odds have the water's colour to themselves.
        let lit = self.crosshair.filter(|_| self.heat.is_none());
        let tile = |pictured: Square| {
            let square = letters.square(pictured);
            Tile {
                initial: if shows_names { chart.ship_hit_at(square).map(initial) } else { None },
                is_lit: lit
                    .is_some_and(|at| at.row() == square.row() || at.column() == square.column()),
                is_latest: self.last_shots.contains(square),
                ring: self.ring(square),
                ..Tile::new(pictured, self.marker(square, best))
            }
        };
        let mut sea =
            Sea { tiles: grid.squares().map(tile).collect(), hulls: Vec::new(), peril: self.peril };
        for hull in self.hulls().into_iter().chain(self.in_hand) {
            let pictured = DrawnShip { span: letters.span(hull.span), ..hull };
            for index in pictured.span.squares().filter_map(|square| grid.index(square)) {
                let tile = &mut sea.tiles[index];
                tile.stands_out = self.in_hand.is_none_or(|in_hand| in_hand == hull);
                tile.marker = match hull.paint {
                    paint if paint.is_wreck() => Marker::Sunk,
                    Paint::Forbidden if tile.hull.is_some() => Marker::Clash,
                    _ if tile.marker == Marker::Hit => Marker::Hit,
                    _ => Marker::Nothing,
                };
                tile.hull = Some(pictured);
            }
            let hit = self
                .fresh_hits()
                .find(|&(square, _)| hull.span.contains(square) && !hull.paint.is_wreck());
            let jolt = hit.map_or(0, |(_, seconds)| [1, -1][(seconds * 15.0) as usize % 2]);
            sea.hulls.push((pictured, jolt));
        }
        sea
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
        } else if self.reach.contains(square) {
            Marker::Reach
        } else {
            match self.heat.filter(|_| best > 0.0).map(|heat| heat(square)) {
                None => Marker::Nothing,
                Some(0.0) => Marker::Cleared,
                Some(chance) => Marker::Heat { chance, share: chance / best },
            }
        }
    }

    fn ring(&self, square: Square) -> Option<Ring> {
        let advice = (self.advice == Some(square)).then_some(Ring::Advice);
        (self.crosshair == Some(square)).then_some(Ring::Crosshair).or(advice)
    }

    /// The ships that the screen handed over or, if it gave none, the wrecks on the chart.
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
            let paint = if is_taken { other } else { usual };
            hulls.push(DrawnShip { span, class: Class::of(ship), paint });
        }
        hulls
    }
}

/// The first letter of a ship's name, if that is sure to fit a cell, or else the last digit of its length.
fn initial(ship: &Ship) -> char {
    let letter = ship.name().chars().next().filter(char::is_ascii_alphabetic);
    letter.map_or(char::from(b'0' + ship.length() % 10), |letter| letter.to_ascii_uppercase())
}
