//! The levels below the Admiral, weakest first. Each learns nothing and fires by one rule.
//!
//! A hit is *open* if its ship may have squares still to hit, and *live* if it is also worth
//! following. The two differ only when sinkings are secret: no report then says that a ship is
//! finished, so a bot has to judge that from the shape of the hits.

use rand::seq::IndexedRandom;
use strum::VariantArray;

use crate::game::{
    Chart, Direction, Hits, Orientation, Outcome, Ship, Sinking, Span, Square, SquareSet, Symmetry,
};
use crate::rng::SeededRng;

/// The Captain multiplies the weight of a place by this for each live hit that the place covers.
const HIT_WEIGHT: f64 = 30.0;
/// A shot in line with a hit, and no further from it than this, is taken to follow it up.
const FOLLOW_UP_REACH: u8 = 2;

pub(super) fn any_of(squares: impl Iterator<Item = Square>, rng: &mut SeededRng) -> Option<Square> {
    squares.collect::<Vec<_>>().choose(rng).copied()
}

/// Fires next to its last shot if that was a hit that did not sink.
pub(super) fn rookie(chart: &Chart, allowed: &SquareSet, rng: &mut SeededRng) -> Option<Square> {
    let last = chart.reports().last().filter(|report| report.outcome == Outcome::Hit)?;
    let neighbours = chart.rules().size().neighbours(last.square);
    any_of(neighbours.filter(|&square| allowed.contains(square)), rng)
}

/// Hunts at random until there are live hits, and then extends their longest line. A line that ends
/// in water at both ends means ships side by side, so it then tries beside each hit.
pub(super) fn hunter(chart: &Chart, allowed: &SquareSet, rng: &mut SeededRng) -> Option<Square> {
    any_of(best_leads(chart, allowed).into_iter(), rng)
}

/// The squares that would extend the longest line of live hits. With no live hit, every square.
fn best_leads(chart: &Chart, allowed: &SquareSet) -> Vec<Square> {
    let live = live_hits(chart);
    let line_from = |square| {
        Direction::VARIANTS.iter().map(|&way| line_towards(chart, &live, square, way)).max()
    };
    let targets = || chart.targets().filter(|&square| allowed.contains(square));
    let longest = targets().map(line_from).max();
    targets().filter(|&square| Some(line_from(square)) == longest).collect()
}

/// How many live hits follow the square in a line. Named hits must all be on one ship.
fn line_towards(chart: &Chart, live: &SquareSet, square: Square, way: Direction) -> usize {
    let named = || square.step(way).and_then(|first| chart.ship_hit_at(first));
    let is_on_same_ship =
        |at| chart.rules().hits() == Hits::Plain || chart.ship_hit_at(at) == named();
    live.run_from(square, way).take_while(|&at| is_on_same_ship(at)).count()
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
    let has_no_single_square = unfinished(chart).all(|ship| ship.length() > 1);
    let is_on_colour = |square: &Square| {
        let square = facing.square(*square);
        has_no_single_square && (square.column() + square.row()).is_multiple_of(2)
    };
    any_of(shots.iter().copied().filter(is_on_colour), rng)
        .or_else(|| any_of(shots.into_iter(), rng))
}

/// Counts the places where each ship afloat could lie, as if it were alone, and fires at the square
/// that the most places cover. The method is known as placement density. A place that covers live
/// hits counts many times over, so the same count both hunts and follows up.
pub(super) fn captain(chart: &Chart, allowed: &SquareSet, facing: Symmetry) -> Option<Square> {
    let (size, open, live) = (chart.rules().size(), open_hits(chart), live_hits(chart));
    let targets: SquareSet = chart.targets().collect();

    let mut density = vec![0.0_f64; size.area()];
    for ship in unfinished(chart) {
        let fits_names = fits_named_hits(chart, ship, open);
        // A ship wholly on hits leaves nothing to fire at.
        let is_possible = |&span: &Span| !open.covers(span) && fits_names(span);
        for span in (targets | open).spans(ship.length()).filter(is_possible) {
            let hits = span.squares().filter(|&square| live.contains(square));
            let weight: f64 = hits.map(|_| HIT_WEIGHT).product();
            span.squares().for_each(|square| density[size.index(square)] += weight);
        }
    }
    facing
        .squares()
        .filter(|&square| targets.contains(square) && allowed.contains(square))
        .max_by(|&one, &other| density[size.index(one)].total_cmp(&density[size.index(other)]))
}

/// Makes a test of whether the ship can lie on a span, when hits are named. The span must cover no
/// hit on another ship. It must cover all the hits on this one, unless another has the same name.
fn fits_named_hits(chart: &Chart, ship: &Ship, open: SquareSet) -> impl Fn(Span) -> bool {
    let is_named = chart.rules().hits() == Hits::Named;
    let own = chart.hits_on(ship) & open;
    let others = open - own;
    let has_twin = ship.count_in(chart.afloat()) > 1;
    move |span| {
        !is_named || (!others.meets(span) && (has_twin || own.iter().all(|hit| span.contains(hit))))
    }
}

/// Whether a shot looks like a try at the ship that was hit on one of these squares.
pub(super) fn follows_up(shot: Square, hits: SquareSet) -> bool {
    let mut lines = hits.iter().filter_map(|hit| Span::between(hit, shot));
    lines.any(|line| line.length() <= FOLLOW_UP_REACH + 1)
}

/// The hits that may belong to a ship with squares still to hit.
fn open_hits(chart: &Chart) -> SquareSet {
    let is_finished = |hit| chart.ship_hit_at(hit).is_some_and(|ship| is_finished(chart, ship));
    chart.open_hits().filter(|&hit| !is_finished(hit)).collect()
}

/// The open hits that are worth following. When sinkings are secret, that leaves out a line of
/// unnamed hits that is probably a whole ship: a line as long as the longest ship, or one that
/// cannot go on at either end.
pub(super) fn live_hits(chart: &Chart) -> SquareSet {
    if chart.rules().sinking() != Sinking::None {
        return open_hits(chart);
    }
    let targets: SquareSet = chart.targets().collect();
    let longest = chart.afloat().iter().map(Ship::length).max().unwrap_or_default();
    let is_whole_ship = |hit, way| {
        let line = chart.hits().line_through(hit, way);
        let goes_on = line.past_ends(way).any(|end| targets.contains(end));
        line.length() == longest || (line.length() > 1 && !goes_on)
    };
    let is_spent = |hit| Orientation::BOTH.iter().any(|&way| is_whole_ship(hit, way));
    open_hits(chart)
        .iter()
        .filter(|&hit| chart.ship_hit_at(hit).is_some() || !is_spent(hit))
        .collect()
}

/// The ships that may have squares still to hit.
fn unfinished(chart: &Chart) -> impl Iterator<Item = &Ship> {
    chart.afloat().iter().filter(|ship| !is_finished(chart, ship))
}

/// Whether sinkings are secret, but named hits have covered this ship and any others of its name.
fn is_finished(chart: &Chart, ship: &Ship) -> bool {
    let twins = ship.count_in(chart.rules().ships());
    chart.rules().sinking() == Sinking::None
        && chart.hits_on(ship).len() == twins * usize::from(ship.length())
}
