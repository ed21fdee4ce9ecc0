//! Deciding what is on each square of a board.

use super::contents::Board;
use super::effects;
use super::silhouette::Class;
use super::tile::{DrawnShip, Mark, Paint, Ring, Tile};
use crate::game::{Hits, Letters, Outcome, Ship, Square};

/// A tile for each square, in reading order.
pub(super) fn tiles(board: &Board<'_>) -> Vec<Tile> {
    let (chart, size) = (board.chart, board.chart.rules().size());
    let best = board.heat.map_or(0.0, |heat| chart.untried().map(heat).fold(0.0, f64::max));
    let shows_names = chart.rules().hits() == Hits::Named && board.ships.is_empty();
    let tile = |square: Square| Tile {
        square,
        mark: mark(board, square, best),
        initial: if shows_names { chart.ship_hit_at(square).map(initial) } else { None },
        hull: None,
        stands_out: false,
        // The odds have the water's colour to themselves.
        is_lit: board
            .crosshair
            .filter(|_| board.heat.is_none())
            .is_some_and(|at| at.row() == square.row() || at.column() == square.column()),
        ring: ring(board, square),
    };
    let mut tiles: Vec<Tile> = size.squares().map(tile).collect();
    for hull in hulls(board).into_iter().chain(board.in_hand) {
        for square in hull.span.squares() {
            let tile = &mut tiles[size.index(square)];
            tile.stands_out = board.in_hand.is_none_or(|in_hand| in_hand == hull);
            tile.mark = match hull.paint {
                Paint::Wrecked | Paint::OtherWrecked => Mark::Sunk,
                Paint::Forbidden if tile.hull.is_some() => Mark::Clash,
                _ if tile.mark == Mark::Hit => Mark::Hit,
                _ => Mark::Nothing,
            };
            tile.hull = Some(hull);
        }
    }
    for flash in &board.flashes {
        tiles.iter_mut().for_each(|tile| effects::apply(flash, size, tile));
    }
    tiles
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

fn ring(board: &Board<'_>, square: Square) -> Option<Ring> {
    if board.crosshair == Some(square) {
        Some(Ring::Crosshair)
    } else if board.last_shots.contains(square) {
        Some(Ring::LastShot)
    } else {
        None
    }
}

fn mark(board: &Board<'_>, square: Square, best: f64) -> Mark {
    if board.chart.hits().contains(square) {
        Mark::Hit
    } else if board.chart.misses().contains(square) {
        Mark::Miss
    } else if board.chosen.contains(square) {
        Mark::Chosen
    } else if board.cleared.contains(square) {
        Mark::Cleared
    } else if board.pencil.contains(square) {
        Mark::Pencil
    } else {
        match board.heat.filter(|_| best > 0.0).map(|heat| heat(square)) {
            None => Mark::Nothing,
            Some(0.0) => Mark::Cleared,
            Some(chance) => Mark::Heat { chance, share: chance / best },
        }
    }
}

/// The ships handed over, or without any the wrecks on the chart. Neighbours differ in shade.
fn hulls(board: &Board<'_>) -> Vec<DrawnShip> {
    let wrecks = board.chart.reports().iter().filter_map(|report| match &report.outcome {
        Outcome::Sunk { ship, span } if board.ships.is_empty() => Some((ship, (*span)?)),
        _ => None,
    });
    let handed = board.ships.iter().enumerate().map(|(index, &span)| {
        let index = board.draft.and_then(|draft| draft.ship_at(span.first())).unwrap_or(index);
        (&board.chart.rules().ships()[index], span)
    });
    let mut hulls: Vec<DrawnShip> = Vec::new();
    for (ship, span) in handed.chain(wrecks) {
        let [usual, other] = if board.chart.hits().covers(span) {
            [Paint::Wrecked, Paint::OtherWrecked]
        } else {
            [Paint::Grey, Paint::OtherGrey]
        };
        let is_taken = hulls.iter().any(|hull| hull.paint == usual && hull.span.shares_edge(span));
        hulls.push(DrawnShip {
            span,
            class: Class::of(ship),
            paint: if is_taken { other } else { usual },
        });
    }
    hulls
}
