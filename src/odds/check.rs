//! Whether any fleet agrees with some reports, and if none does, which reports are to blame.

use std::cmp::Reverse;

use super::{Budget, OddsError, Puzzle, exact, sample};
use crate::game::{Chart, Outcome, Report, Rules, Ship, Sinking, Span, SquareSet};

/// A count this brief disproves most false reports, on which a search would use its whole budget.
const BRIEF_COUNT_STEPS: usize = 200_000;
/// The work for one call of [`check`].
const CHECK_STEPS: usize = 300_000_000;
/// The work for all the puzzles that [`clash`] tries.
const CLASH_STEPS: usize = 600_000_000;
/// The work for any one of those puzzles.
const TRIAL_STEPS: usize = 30_000_000;
/// The steps that it takes to build a puzzle, for each square and ship.
const SETUP_STEPS: usize = 200;

/// Whether any fleet agrees with the chart. When one does, this is much quicker than the odds.
pub(crate) fn check(chart: &Chart) -> Result<(), OddsError> {
    solve(Puzzle::of(chart), &mut Budget { steps: CHECK_STEPS })
}

/// The earlier reports that rule out a new one, as ascending indices in [`Chart::reports`].
///
/// No fleet agrees with the listed reports and the new one. The list is minimal, unless proving
/// that took too much work. It is empty if the new report is impossible on its own, and also if it
/// could not be shown to be impossible.
pub(crate) fn clash(chart: &Chart, new: &Report) -> Vec<usize> {
    if let Some(earlier) = chart.reports().iter().position(|old| old.square == new.square) {
        return vec![earlier];
    }
    if !chart.rules().size().contains(new.square) {
        return Vec::new();
    }
    let transcript = Transcript::new(chart, new);
    let mut budget = Budget { steps: CLASH_STEPS };
    let mut blamed: Vec<usize> = (0..chart.reports().len()).collect();
    if !transcript.is_impossible(&blamed, &mut budget) {
        return Vec::new();
    }
    // If the new report is still impossible without some earlier ones, those are not to blame. Most
    // reports have no part in the clash, so they are set aside in batches, which halve to one.
    let mut batch = blamed.len();
    while batch > 0 {
        let mut start = 0;
        while start < blamed.len() {
            let end = blamed.len().min(start + batch);
            let rest = [&blamed[..start], &blamed[end..]].concat();
            if transcript.is_impossible(&rest, &mut budget) {
                blamed = rest;
            } else {
                start = end;
            }
        }
        batch /= 2;
    }
    blamed
}

/// Decides whether the puzzle has any fleet. It tries a brief count, then a search for one fleet,
/// and then a count with the rest of the budget.
fn solve(puzzle: Puzzle, budget: &mut Budget) -> Result<(), OddsError> {
    let puzzle = puzzle.narrowed()?;
    let count = |budget: &mut Budget| exact::count(&puzzle, budget).map(drop);
    let mut verdict = budget.lend(BRIEF_COUNT_STEPS, count);
    if verdict == Err(OddsError::GaveUp) {
        verdict = budget.lend(budget.steps / 4, |budget| sample::find(&puzzle, budget));
    }
    if verdict == Err(OddsError::GaveUp) {
        verdict = count(budget);
    }
    verdict
}

/// A list of reports, any of which can be set aside, so that its square counts as fired at but its
/// answer is unknown. A [`Chart`] cannot do that, since it refuses a sinking without the hits that
/// led to it.
struct Transcript<'a> {
    rules: &'a Rules,
    /// The last report is the new one, which is never set aside.
    reports: Vec<&'a Report>,
    /// For each square in reading order, the index of its report if it was fired at.
    position: Vec<Option<usize>>,
}

impl<'a> Transcript<'a> {
    fn new(chart: &'a Chart, new: &'a Report) -> Self {
        let (rules, size) = (chart.rules(), chart.rules().size());
        let reports: Vec<&Report> = chart.reports().iter().chain([new]).collect();
        let mut position = vec![None; size.area()];
        for (at, report) in reports.iter().enumerate() {
            position[size.index(report.square)] = Some(at);
        }
        Self { rules, reports, position }
    }

    /// Whether it can be shown that no fleet agrees with the new report and the `earlier` ones,
    /// which are given by index.
    fn is_impossible(&self, earlier: &[usize], budget: &mut Budget) -> bool {
        let setup = SETUP_STEPS * self.rules.size().area() * self.rules.ships().len();
        budget.spend(setup).is_ok()
            && budget.lend(TRIAL_STEPS, |budget| solve(self.puzzle(earlier), budget))
                == Err(OddsError::Impossible)
    }

    /// The puzzle for the new report and the `earlier` ones, with all the others set aside.
    fn puzzle(&self, earlier: &[usize]) -> Puzzle {
        let (mut hits, mut misses) = (SquareSet::default(), SquareSet::default());
        for report in earlier.iter().map(|&at| &self.reports[at]).chain(self.reports.last()) {
            let squares = if report.outcome.is_hit() { &mut hits } else { &mut misses };
            squares.insert(report.square);
        }

        let mut ships = self.rules.ships().to_vec();
        ships.sort_by_key(|ship| Reverse(ship.length()));
        let mut puzzle = Puzzle::without_ships(self.rules.size(), self.rules.gap(), hits);
        for ship in &ships {
            let is_possible =
                |&span: &Span| !misses.meets(span) && self.explains(ship, span, &hits);
            puzzle.add_ship(ship, self.rules.size().spans(ship.length()).filter(is_possible), ..);
        }
        puzzle
    }

    /// Whether a ship on this span would have given the reports of the `hits` that it lies on.
    fn explains(&self, ship: &Ship, span: Span, hits: &SquareSet) -> bool {
        let position = |square| self.position[self.rules.size().index(square)];
        let announces_sinking_at = |at: usize| {
            let was_fired_at = |square| position(square).is_some_and(|fired| fired <= at);
            self.rules.sinking() != Sinking::None && span.squares().all(was_fired_at)
        };
        span.squares().filter(|&square| hits.contains(square)).filter_map(position).all(|at| {
            let report = &self.reports[at];
            let (says_sunk, shown) = match report.outcome {
                Outcome::Sunk { span, .. } => (true, span),
                Outcome::Hit | Outcome::Miss => (false, None),
            };
            says_sunk == announces_sinking_at(at)
                && shown.is_none_or(|shown| shown == span)
                && report.ship().is_none_or(|named| named == ship)
        })
    }
}
