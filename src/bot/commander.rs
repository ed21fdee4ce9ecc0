//! Follows up hits as the Hunter does, and hunts on one colour of a chessboard, which every ship
//! longer than one square must cross.

use super::{any_of, hunter, leads};
use crate::game::{Chart, Square, SquareSet, Symmetry};
use crate::rng::SeededRng;

pub(super) fn aim(
    chart: &Chart,
    allowed: &SquareSet,
    facing: Symmetry,
    rng: &mut SeededRng,
) -> Option<Square> {
    let shots = hunter::best_leads(chart, allowed);
    let all_cross_it = leads::unfinished(chart).all(|ship| ship.length() > 1);
    let is_on_colour = |square: &Square| {
        let square = facing.square(*square);
        all_cross_it && (square.column() + square.row()).is_multiple_of(2)
    };
    any_of(shots.iter().copied().filter(is_on_colour), rng)
        .or_else(|| any_of(shots.into_iter(), rng))
}
