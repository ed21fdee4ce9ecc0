//! What is on each square of a board, decided once for both ways of painting it.

use super::Board;
use super::ship::{Class, DrawnShip, Paint};
use crate::game::{Chart, Hits, Outcome, Ship, Square};
use crate::ui::grid::Grid;
use crate::ui::theme::{HOTTEST, Role};

/// The part of a board that is in view. Its squares are in the coordinates of the [`Grid`], which
/// may be flipped from the game's.
pub(super) struct Sea {
    pub(super) grid: Grid,
    /// One for each square in view, in reading order.
    pub(super) tiles: Vec<Tile>,
    /// Each ship, and how many pixels a hit has just shaken it by.
    pub(super) ships: Vec<(DrawnShip, i32)>,
    /// The index of each tile that has a ring round it. Later rings are painted over earlier ones.
    pub(super) rings: Vec<(usize, Ring)>,
    pub(super) peril: Option<Peril>,
}

/// One square, and everything that decides how it looks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tile {
    pub(super) square: Square,
    pub(super) marker: Marker,
    pub(super) ship: Option<DrawnShip>,
    /// Whether the square is in the crosshair's row or column.
    pub(super) is_lit: bool,
    /// Whether the square was fired at in the last turn.
    pub(super) is_latest: bool,
    /// Whether the mono theme shows the square in reverse video. That picks out the ship in hand,
    /// or every ship if none is in hand.
    pub(super) is_solid: bool,
}

/// What is shown on a square, over its water or its ship.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Marker {
    Nothing,
    /// The square must be water, though nobody has fired at it.
    Cleared,
    /// The player has marked the square as a reminder.
    Pencil,
    /// The square helps to explain one of the coach's lessons.
    Evidence,
    /// A shot at the square is aimed and not yet answered.
    Chosen,
    /// The chance of a ship in per cent, and its level of [`Role::Heat`].
    Odds(f64, u8),
    Miss,
    /// A hit, with the ship's initial if the rules name the ship that was hit.
    Hit(Option<char>),
    Sunk,
    /// The ship in hand overlaps another here.
    Clash,
}

/// Brackets round a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ring {
    Crosshair,
    Advice,
}

/// How little is left of a fleet that is nearly sunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Peril {
    LastShip,
    LastSquare,
}

impl Sea {
    pub(super) fn new(board: &Board<'_>, chart: &Chart, grid: Grid) -> Self {
        let (letters, marker) = (grid.letters, markers(board, chart));
        // The odds colour the water, so the crosshair's row and column cannot be lit as well.
        let lit = board.crosshair.filter(|_| board.odds.is_none());
        let tile = |on_grid: Square| {
            let square = letters.square(on_grid);
            let is_in_line =
                |at: Square| at.row() == square.row() || at.column() == square.column();
            let (is_lit, is_latest) =
                (lit.is_some_and(is_in_line), board.last_shots.contains(square));
            Tile { is_lit, is_latest, ..Tile::new(on_grid, marker(square)) }
        };
        let advice = board.advice.filter(|&square| board.crosshair != Some(square));
        let rings = [(advice, Ring::Advice), (board.crosshair, Ring::Crosshair)].into_iter();
        let rings = rings.filter_map(|(at, ring)| Some((grid.index(letters.square(at?))?, ring)));
        let (tiles, rings) = (grid.squares().map(tile).collect(), rings.collect());

        let mut sea = Self { grid, tiles, ships: Vec::new(), rings, peril: board.peril };
        for ship in ships(board, chart).into_iter().chain(board.in_hand) {
            let is_shaken = |square| ship.span.contains(square) && !ship.paint.is_wreck();
            let hit = board.fresh_hits().find(|&(square, _)| is_shaken(square));
            // A struck ship jumps a pixel to the right and to the left in turn, 15 times a second.
            let jolt = hit.map_or(0, |(_, seconds)| [1, -1][(seconds * 15.0) as usize % 2]);
            let is_solid = board.in_hand.is_none_or(|in_hand| in_hand == ship);
            sea.add_ship(DrawnShip { span: letters.span(ship.span), ..ship }, jolt, is_solid);
        }
        sea
    }

    /// Puts a ship on the sea. It hides every marker under it except a hit.
    pub(super) fn add_ship(&mut self, ship: DrawnShip, jolt: i32, is_solid: bool) {
        for index in ship.span.squares().filter_map(|square| self.grid.index(square)) {
            let tile = &mut self.tiles[index];
            let marker = match (ship.paint, tile.marker) {
                (paint, _) if paint.is_wreck() => Marker::Sunk,
                (Paint::Forbidden, _) if tile.ship.is_some() => Marker::Clash,
                (_, hit @ Marker::Hit(_)) => hit,
                _ => Marker::Nothing,
            };
            *tile = Tile { marker, ship: Some(ship), is_solid, ..*tile };
        }
        self.ships.push((ship, jolt));
    }

    pub(super) fn ship_at(&self, square: Square) -> Option<DrawnShip> {
        self.ships.iter().map(|&(ship, _)| ship).find(|ship| ship.span.contains(square))
    }
}

impl Tile {
    pub(super) fn new(square: Square, marker: Marker) -> Self {
        Self { square, marker, ship: None, is_lit: false, is_latest: false, is_solid: false }
    }

    /// The colour of the water on this square.
    pub(super) fn water(&self) -> Role {
        match self.marker {
            Marker::Odds(_, heat) => Role::Heat(heat),
            Marker::Evidence => Role::Heat(1),
            _ if self.is_lit => Role::Lit,
            _ => Role::Sea,
        }
    }
}

impl Peril {
    /// A fleet's peril, as far as the reports reveal it. A fleet of one ship is not warned of
    /// its last ship, since it never had any other.
    pub(crate) fn of(chart: &Chart) -> Option<Self> {
        match (chart.hits_needed(), chart.afloat().len()) {
            _ if chart.hits().is_empty() => None,
            (1, _) => Some(Self::LastSquare),
            (_, 1) if chart.rules().ships().len() > 1 => Some(Self::LastShip),
            _ => None,
        }
    }
}

/// Returns a function that gives each square's marker, as it would be with no ship on the square.
fn markers(board: &Board<'_>, chart: &Chart) -> impl Fn(Square) -> Marker {
    let chance = |square| board.odds.map_or(0.0, |odds| odds.chance(square));
    let best = board.odds.map_or(0.0, |_| chart.untried().map(chance).fold(0.0, f64::max));
    let shows_names = chart.rules().hits() == Hits::Named && board.ships.is_empty();
    let cleared = chart.cleared();
    move |square| {
        if chart.hits().contains(square) {
            Marker::Hit(shows_names.then(|| chart.ship_hit_at(square)).flatten().map(initial))
        } else if chart.misses().contains(square) {
            Marker::Miss
        } else if board.chosen.contains(square) {
            Marker::Chosen
        } else if cleared.contains(square) || board.cleared.contains(square) {
            Marker::Cleared
        } else if board.pencil.contains(square) {
            Marker::Pencil
        } else if board.evidence.contains(square) {
            Marker::Evidence
        } else if best == 0.0 {
            Marker::Nothing
        } else if chance(square) == 0.0 {
            Marker::Cleared
        } else {
            // The share of the best chance is squared, because only the likeliest squares are
            // worth telling apart.
            let heat = (chance(square) / best).powi(2) * (f64::from(HOTTEST) + 0.4);
            Marker::Odds(chance(square) * 100.0, heat as u8)
        }
    }
}

/// The ships that the screen handed over or, if it gave none, the wrecks on the chart.
fn ships(board: &Board<'_>, chart: &Chart) -> Vec<DrawnShip> {
    let wrecks = chart.reports().iter().filter_map(|report| match &report.outcome {
        Outcome::Sunk { ship, span } if board.ships.is_empty() => Some((ship, (*span)?)),
        _ => None,
    });
    let handed = board.ships.iter().enumerate().map(|(index, &span)| {
        let index = board.draft.and_then(|draft| draft.ship_at(span.first())).unwrap_or(index);
        (&chart.rules().ships()[index], span)
    });
    let mut ships: Vec<DrawnShip> = Vec::new();
    for (ship, span) in handed.chain(wrecks) {
        let [usual, other] = match chart.hits().covers(span) {
            true => [Paint::Wrecked, Paint::OtherWrecked],
            false => [Paint::Grey, Paint::OtherGrey],
        };
        let is_taken = ships.iter().any(|it| it.paint == usual && it.span.shares_edge(span));
        let paint = if is_taken { other } else { usual };
        ships.push(DrawnShip { span, class: Class::of(ship), paint });
    }
    ships
}

/// The first letter of a ship's name if that is ASCII, and so sure to fit a cell. Otherwise the
/// last digit of the ship's length.
fn initial(ship: &Ship) -> char {
    let letter = ship.name().chars().next().filter(char::is_ascii_alphabetic);
    letter.map_or(char::from(b'0' + ship.length() % 10), |letter| letter.to_ascii_uppercase())
}
