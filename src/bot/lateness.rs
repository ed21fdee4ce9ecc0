//! How late a shooter's search reaches each place. The Admiral hides by its opponent's, and
//! expects to be hidden from by its own.

use super::leads;
use super::places::{self, PlaceTable};
use crate::game::{Chart, Outcome, Rules, Size, Span, Square};

/// A place that a search never reached counts as this many shots past its end.
const PAST_THE_END: f32 = 3.0;

/// The shots of one game in order, less the hits on ships already found. Those show where the
/// ships were, not where the shooter likes to look.
pub(super) fn search_shots(chart: &Chart) -> Vec<Square> {
    let mut search = Vec::new();
    let mut open_hits: Vec<Square> = Vec::new();
    let mut sunk_squares = 0;
    for report in chart.reports() {
        let is_near = |&hit: &Square| leads::is_in_reach(hit, report.square);
        if !(report.outcome.is_hit() && open_hits.iter().any(is_near)) {
            search.push(report.square);
        }
        if report.outcome.is_hit() {
            open_hits.push(report.square);
        }
        if let Outcome::Sunk { ship, .. } = &report.outcome {
            sunk_squares += usize::from(ship.length());
        }
        if sunk_squares == open_hits.len() {
            open_hits.clear();
            sunk_squares = 0;
        }
    }
    search
}

/// For each place, how many shots of this search came before the first that fell on it.
pub(super) fn in_one_game(rules: &Rules, search: &[Square]) -> PlaceTable {
    let size = rules.size();
    let never = search.len() as f32 + PAST_THE_END;
    let mut turns = vec![never; size.area()];
    for (turn, &square) in search.iter().enumerate() {
        turns[size.index(square)] = turn as f32;
    }
    let first_turn =
        |span: Span| span.squares().map(|at| turns[size.index(at)]).fold(never, f32::min);
    PlaceTable::new(rules, first_turn)
}

/// A way of hiding where a shooter has searched last.
#[derive(Clone, Copy)]
pub(super) struct Evasion {
    /// What each game counts for, beside the one after it.
    pub(super) fade: f32,
    /// A place reached one shot later, on average, is about e to the power of this times as likely.
    pub(super) boldness: f32,
    /// The weight of a place however early it is reached, where the latest weighs one.
    pub(super) least: f32,
}

impl Evasion {
    /// The weight of each place, after these searches with the oldest first.
    pub(super) fn weights(self, rules: &Rules, searches: &[Vec<Square>]) -> PlaceTable {
        let mut sums = PlaceTable::new(rules, |_| 0.0);
        let mut games = 0.0;
        for search in searches {
            sums.fade_and_add(self.fade, &in_one_game(rules, search));
            games = self.fade * games + 1.0;
        }
        let mut latest = [0.0; Size::MAX as usize + 1];
        for length in places::lengths(rules) {
            latest[usize::from(length)] = sums.of_length(length).fold(0.0, f32::max);
        }
        PlaceTable::new(rules, |span| {
            // Counting one game too many keeps the first few from being trusted too far.
            let earlier = (latest[usize::from(span.length())] - sums.get(span)) / (games + 1.0);
            decay(self.boldness * earlier).max(self.least)
        })
    }
}

/// Close to e to the power of `-x`. The platform's `exp` may round differently on another machine.
fn decay(x: f32) -> f32 {
    const SQUARINGS: u32 = 6;
    let root = 1.0 / (1.0 + x / (1 << SQUARINGS) as f32);
    (0..SQUARINGS).fold(root, |power, _| power * power)
}
