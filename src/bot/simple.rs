//! The levels below the Admiral, weakest first. Each learns nothing and fires by one rule.

use rand::seq::IndexedRandom;
use strum::VariantArray;

use super::leads;
use crate::game::{Chart, Direction, Hits, Outcome, Ship, Span, Square, SquareSet, Symmetry};
use crate::rng::SeededRng;

/// The Captain counts a placement this many times for each open hit that it covers.
const HIT_WEIGHT: f64 = 30.0;
/// It counts a placement this many times for a hit that is probably on a finished ship.
const SPENT_WEIGHT: f64 = 1.0;

pub(super) fn any_of(squares: impl Iterator<Item = Square>, rng: &mut SeededRng) -> Option<Square> {
    squares.collect::<Vec<_>>().choose(rng).copied()
}

/// Fires next to its last shot if that was a hit that did not sink.
pub(super) fn rookie(chart: &Chart, allowed: &SquareSet, rng: &mut SeededRng) -> Option<Square> {
    let last = chart.reports().last().filter(|report| report.outcome == Outcome::Hit)?;
    let neighbours = chart.rules().size().neighbours(last.square);
    any_of(neighbours.filter(|&square| allowed.contains(square)), rng)
}

/// Hunts at random. With hits still open it extends their longest line, and when a line ends in
/// water at both ends, which means ships side by side, it tries beside each hit.
pub(super) fn hunter(chart: &Chart, allowed: &SquareSet, rng: &mut SeededRng) -> Option<Square> {
    any_of(best_leads(chart, allowed).into_iter(), rng)
}

/// The squares that would extend the longest line of open hits. With no hit open, every square.
fn best_leads(chart: &Chart, allowed: &SquareSet) -> Vec<Square> {
    let open = leads::open_hits(chart) - leads::spent_hits(chart);
    let line_from = |square| {
        Direction::VARIANTS.iter().copied().map(|way| line_towards(chart, &open, square, way)).max()
    };
    let targets = || chart.targets().filter(|&square| allowed.contains(square));
    let longest = targets().map(line_from).max();
    targets().filter(|&square| Some(line_from(square)) == longest).collect()
}

/// How many open hits follow the square in a line. Named hits must all be on one ship.
fn line_towards(chart: &Chart, open: &SquareSet, square: Square, way: Direction) -> usize {
    let named = || square.step(way).and_then(|first| chart.ship_hit_at(first));
    let is_on_same_ship =
        |at| chart.rules().hits() == Hits::Plain || chart.ship_hit_at(at) == named();
    open.run_from(square, way).take_while(|&at| is_on_same_ship(at)).count()
}

/// Follows up hits as the Hunter does, and hunts on one colour of a chessboard, which every ship
/// longer than one square must cross.
pub(super) fn commander(
    chart: &Chart,
    allowed: &SquareSet,
    facing: Symmetry,
    rng: &mut SeededRng,
) -> Option<Square> {
    let shots = best_leads(chart, allowed);
    let all_cross_it = leads::unfinished(chart).all(|ship| ship.length() > 1);
    let is_on_colour = |square: &Square| {
        let square = facing.square(*square);
        all_cross_it && (square.column() + square.row()).is_multiple_of(2)
    };
    any_of(shots.iter().copied().filter(is_on_colour), rng)
        .or_else(|| any_of(shots.into_iter(), rng))
}

/// Placement density: counts the ways each ship afloat could lie, as if it were alone, and fires
/// where the most of them cross.
pub(super) fn captain(chart: &Chart, allowed: &SquareSet, facing: Symmetry) -> Option<Square> {
    let size = chart.rules().size();
    let (open, spent) = (leads::open_hits(chart), leads::spent_hits(chart));
    let targets: SquareSet = chart.targets().collect();
    let room = targets | open;

    let mut density = vec![0.0_f64; size.area()];
    for ship in leads::unfinished(chart) {
        let fits_names = names_allow(chart, ship, open);
        // A ship wholly on hits leaves nothing to fire at.
        let is_possible =
            |&span: &Span| room.covers(span) && !open.covers(span) && fits_names(span);
        for span in size.spans(ship.length()).filter(is_possible) {
            let hits = span.squares().filter(|&square| open.contains(square));
            let weight: f64 = hits
                .map(|hit| if spent.contains(hit) { SPENT_WEIGHT } else { HIT_WEIGHT })
                .product();
            span.squares().for_each(|square| density[size.index(square)] += weight);
        }
    }
    facing
        .squares()
        .filter(|&square| targets.contains(square) && allowed.contains(square))
        .max_by(|&one, &other| density[size.index(one)].total_cmp(&density[size.index(other)]))
}

/// A test of the ship's places against named hits. It lies on no other ship's, and unless it has
/// a twin to share them with, on all of its own.
fn names_allow(chart: &Chart, ship: &Ship, open: SquareSet) -> impl Fn(Span) -> bool {
    let is_named = chart.rules().hits() == Hits::Named;
    let own = chart.hits_on(ship) & open;
    let others = open - own;
    let has_twin = ship.count_in(chart.afloat()) > 1;
    move |span| {
        !is_named || (!others.meets(span) && (has_twin || own.iter().all(|hit| span.contains(hit))))
    }
}
