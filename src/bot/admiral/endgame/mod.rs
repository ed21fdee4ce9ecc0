//! When few fleets are left, plays the best few shots out against every one of them, and takes
//! the shot that leads to the fewest misses. The idea is the Broadside engine's.

mod playout;
mod remaining;

use playout::Playout;
use remaining::Remaining;

use super::balance::Balance;
use super::outlook::Outlook;
use super::prior::{Model, Prior};
use super::puzzles::Puzzles;
use super::spacing::Spacing;
use crate::game::{Span, Square, Symmetry};
use crate::odds::Budget;

/// With more shots than this, too many win by the luck of their playouts.
const SHOTS_TRIED: usize = 3;
/// Several times what a classic position needs.
const PLAYING_OUT: Budget = Budget::new(3_000_000);
/// A theory with a smaller share than this is left out.
const LEAST_SHARE: f64 = 0.02;
/// The theories that are left in must have this share together. Guesses at whole fleets are never
/// among them, since the plain odds already play those well.
const ENOUGH_SHARE: f64 = 0.8;

/// The best of the first few `shots`, which come best first by a rougher measure. There is none
/// while too many fleets are left.
pub(super) fn best_of(
    shots: &[Square],
    puzzles: &Puzzles<'_>,
    prior: &Prior,
    outlook: &Outlook,
    facing: Symmetry,
) -> Option<Square> {
    let share = |model: &&Model| outlook.share(model.theory);
    let models: Vec<&Model> =
        prior.models.iter().filter(|model| share(model) >= LEAST_SHARE).collect();
    if models.iter().map(share).sum::<f64>() < ENOUGH_SHARE {
        return None;
    }
    let all_apart = models.iter().all(|model| model.spacing == Spacing::Apart);
    let puzzle = puzzles.get(if all_apart { Spacing::Apart } else { Spacing::Any });
    let chart = puzzles.chart();
    let belief_in =
        |spans: &[Span]| models.iter().map(|model| model.belief_in(chart.rules(), spans)).sum();
    let most = Balance::of(chart.rules()).endgame as usize;
    let remaining = Remaining::list(chart, puzzle, facing, most, belief_in)?;

    let mut playout = Playout::new(&remaining, PLAYING_OUT);
    let bit_of = |shot| remaining.squares.iter().position(|square| square == shot);
    let mut tried: Vec<usize> = shots.iter().filter_map(bit_of).take(SHOTS_TRIED).collect();
    // With the playout's own shot among them, the choice can only improve on the playout.
    let own = playout.first_shot()?;
    if !tried.contains(&own) {
        *tried.last_mut()? = own;
    }
    let mut results = Vec::new();
    for shot in tried {
        results.push((playout.misses_from(shot).ok()?, remaining.squares[shot]));
    }
    results.into_iter().min_by_key(|&(misses, _)| misses).map(|(_, square)| square)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Chart, Outcome, Report};
    use crate::odds::Puzzle;
    use crate::testing::rules;

    /// The ship is on A1-B1, B1-C1 or C1-D1. Starting at an end, two of them cost a miss and one
    /// of those another. Starting inside, one costs a miss at once and one after the hit.
    #[test]
    fn a_playout_counts_the_misses_over_every_fleet() {
        let rules = rules("4x4", "2");
        let mut chart = Chart::new(&rules);
        for square in rules.size().squares().skip(4) {
            chart.record(Report { square, outcome: Outcome::Miss }).unwrap();
        }
        let facing = Symmetry::new(rules.size(), 0);
        let list = |most| Remaining::list(&chart, &Puzzle::of(&chart), facing, most, |_| 1.0);
        assert!(list(2).is_none());

        let remaining = list(3).unwrap();
        let mut playout = Playout::new(&remaining, PLAYING_OUT);
        let one_fleet = u64::from(remaining.fleets[0].weight);
        let misses = [0, 1, 2, 3].map(|shot| playout.misses_from(shot).unwrap() / one_fleet);
        assert_eq!(misses, [3, 2, 2, 3]);
    }
}
