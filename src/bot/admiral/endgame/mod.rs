//! When few fleets are left, plays the best few shots out against every one of them, and takes
//! the shot that leads to the fewest misses. The idea is the Broadside engine's.

mod gunner;
mod playout;
mod remaining;

use gunner::SearchPlan;
use playout::Playout;
use remaining::Remaining;

use super::outlook::Outlook;
use super::prior::Prior;
use super::spacing::{Puzzles, Spacing};
use super::theory::Model;
use super::weights::Balance;
use crate::game::{Span, Square, Symmetry};
use crate::odds::Budget;

/// The fewer fleets are left, the more shots are tried: about this many, over the number of fleets.
const TRIALS: usize = 24_000;
const FEWEST_SHOTS: usize = 2;
const MOST_SHOTS: usize = 10;
/// The Admiral fires a little better than a playout, so its first choice stands unless another
/// saves this many misses.
const MARGIN: f64 = 0.01;
/// More than a classic position needs.
const PLAYING_OUT: Budget = Budget::new(3_000_000);
/// A theory with a smaller share than this is left out.
const LEAST_SHARE: f64 = 0.02;
/// The theories that are left in must have this share together. Guesses at whole fleets are never
/// among them, since the plain odds already play those well.
const ENOUGH_SHARE: f64 = 0.8;

/// The best of the first few `shots`, which come best first by a rougher measure. There is none
/// while too many fleets are left. `search` is what each square does towards finding ships.
pub(super) fn best_of(
    shots: &[Square],
    puzzles: &Puzzles<'_>,
    prior: &Prior,
    outlook: &Outlook,
    search: &[f64],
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

    let plan = SearchPlan::new(&remaining, outlook, search, facing);
    let mut playout = Playout::new(&remaining, &plan, PLAYING_OUT);
    let mut results = Vec::new();
    for shot in shots_to_try(shots, &remaining, playout.first_shot()?) {
        let handicap = if results.is_empty() { 0.0 } else { MARGIN };
        results.push((playout.misses_from(shot).ok()? + handicap, remaining.squares[shot]));
    }
    results.into_iter().min_by(|(one, _), (other, _)| one.total_cmp(other)).map(|(_, shot)| shot)
}

/// The bits of the first few `shots`, and of the playout's `own`. That one rests on exact chances,
/// which the rougher measure lacks.
fn shots_to_try(shots: &[Square], remaining: &Remaining, own: usize) -> Vec<usize> {
    let count = (TRIALS / remaining.fleets.len()).clamp(FEWEST_SHOTS, MOST_SHOTS);
    let bit_of = |shot| remaining.squares.iter().position(|square| square == shot);
    let mut bits: Vec<usize> = shots.iter().filter_map(bit_of).take(count).collect();
    if !bits.contains(&own) {
        bits.push(own);
    }
    bits
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::Dossier;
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
            chart.record(Report::new(square, Outcome::Miss)).unwrap();
        }
        let facing = Symmetry::new(rules.size(), 0);
        let list = |most| Remaining::list(&chart, &Puzzle::of(&chart), facing, most, |_| 1.0);
        assert!(list(2).is_none());

        let remaining = list(3).unwrap();
        let prior = Prior::for_play(&Dossier::default().experience(&rules));
        let outlook = Outlook::of(&Puzzles::new(&chart), &prior).unwrap();
        let plan = SearchPlan::new(&remaining, &outlook, &[0.0; 16], facing);
        let mut playout = Playout::new(&remaining, &plan, PLAYING_OUT);
        let misses = [0, 1, 2, 3].map(|shot| (3.0 * playout.misses_from(shot).unwrap()).round());
        assert_eq!(misses, [3.0, 2.0, 2.0, 3.0]);
    }
}
