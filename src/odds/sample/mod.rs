//! Estimates the odds when there are too many fleets to count.
//!
//! The idea is that of an opinion poll: draw some fleets at random, and see how often each square
//! has a ship in those. One *run* draws its fleets with a `beam`, which answers `questions` with
//! the help of a `forecast`. Several independent runs are averaged, and how much they disagree
//! shows how far out that average may be. A beam's *width* is how many fleets it holds at a time,
//! so a wider one is more accurate and slower.

mod beam;
pub(super) mod forecast;
mod questions;

use super::{Basis, Budget, Effort, MIN_SAMPLED_CHANCE, OddsError, Puzzle};
use crate::rng::{self, SeededRng};
use beam::PartialFleet;
use forecast::Forecast;
use questions::{Approach, BuildPlan};

/// Every estimate makes this many runs, if its budget allows.
const RUNS: usize = 16;
/// With fewer runs than this, their spread says too little about the error.
const FEWEST_RUNS: usize = RUNS / 2;
/// The margin, in standard errors. A *standard error* is the typical distance between an average
/// and the truth, and an average is out by more than two about one time in twenty. That would do
/// for one square, but the margin must hold for hundreds.
const STANDARD_ERRORS: f64 = 4.0;
/// A full estimate adds runs until its margin is this small, or half its budget is spent.
const GOOD_MARGIN: f64 = 0.02;

/// The width of a beam that only has to find one fleet.
const SEARCH_WIDTH: usize = 16;
/// The width of the beams in the first [`RUNS`] runs of a full estimate.
const FIRST_WIDTH: usize = 100;
/// The most fleets that any beam holds.
const WIDEST: usize = 1 << 14;
/// A quick run holds as many fleets as it can build and tally in this many steps.
const QUICK_RUN_STEPS: usize = 280_000;
/// About the steps that a beam takes to place one ship of one fleet.
const PLACING_STEPS: usize = 200;

/// The most work that all the beams of one estimate may do.
const QUICK_STEPS: usize = 40_000_000;
const FULL_STEPS: usize = 1_000_000_000;

/// A board is crowded when the ships need this share of the cells that they could lie on.
const CROWDED: f64 = 0.85;

/// What one beam found.
struct Run {
    /// For each square, in reading order.
    chances: Vec<f64>,
    width: usize,
}

struct Sample {
    /// For each square, in reading order.
    chances: Vec<f64>,
    /// How far out the chance of any square may be.
    margin: f64,
}

/// Returns the chance of a ship on each square in reading order, and what those chances rest on. If
/// no fleet is found within the budget, they are the forecast's guess.
pub(super) fn estimate(puzzle: &Puzzle, effort: Effort) -> Result<(Vec<f64>, Basis), OddsError> {
    let steps = if effort == Effort::Quick { QUICK_STEPS } else { FULL_STEPS };
    let mut budget = Budget { steps };
    let mut sampler = Sampler::new(puzzle, &mut budget);
    match sampler.sample(effort) {
        Ok(Sample { chances, margin }) => {
            Ok((chances, Basis::Sample { margin: margin.clamp(2.0 * MIN_SAMPLED_CHANCE, 1.0) }))
        }
        Err(OddsError::GaveUp) => Ok((sampler.forecast.chances(), Basis::Guess)),
        Err(impossible) => Err(impossible),
    }
}

/// Looks for any one fleet.
pub(super) fn find(puzzle: &Puzzle, budget: &mut Budget) -> Result<(), OddsError> {
    Sampler::new(puzzle, budget).build(SEARCH_WIDTH, 0).map(drop)
}

struct Sampler<'a> {
    forecast: Forecast<'a>,
    /// The approaches to building a fleet, with the one that suits the board first.
    approaches: [Approach; 2],
    budget: &'a mut Budget,
    /// Its seed is fixed, so a chart always gives the same odds.
    rng: SeededRng,
}

impl<'a> Sampler<'a> {
    fn new(puzzle: &'a Puzzle, budget: &'a mut Budget) -> Self {
        let mut approaches = [Approach::HitsFirst, Approach::CellByCell];
        if puzzle.cells_needed() as f64 >= CROWDED * puzzle.usable_cells().len() as f64 {
            approaches.reverse();
        }
        Self { forecast: Forecast::new(puzzle), approaches, budget, rng: rng::stream(0, 0) }
    }

    /// Makes [`RUNS`] runs, and for a full estimate adds ever wider ones while the margin is poor.
    /// The runs take turns among the eight directions of reading the board, so that no direction
    /// skews the average. If the budget runs out, the runs that were finished are used.
    fn sample(&mut self, effort: Effort) -> Result<Sample, OddsError> {
        let puzzle = self.forecast.puzzle;
        let steps: usize = puzzle.ships.iter().map(|it| PLACING_STEPS + it.off_hits.len()).sum();
        let mut width = if effort == Effort::Quick { QUICK_RUN_STEPS / steps } else { FIRST_WIDTH };
        let mut runs = Vec::new();
        loop {
            match self.build(width, runs.len()) {
                Ok(fleets) => runs.push(Run { chances: tally(puzzle, fleets), width }),
                Err(error) if runs.is_empty() => return Err(error),
                Err(_) => return Ok(Sample::mean_of(&runs)),
            }
            if runs.len() >= RUNS {
                let sample = Sample::mean_of(&runs);
                let is_half_spent = self.budget.steps < FULL_STEPS / 2;
                if effort == Effort::Quick || sample.margin <= GOOD_MARGIN || is_half_spent {
                    return Ok(sample);
                }
                // A narrow beam loses the rare fleets that a hard board depends on, and more
                // narrow beams would all lose them too.
                width = WIDEST.min(width + width / 8);
            }
        }
    }

    /// Builds some whole fleets. If a beam loses all its fleets, the other approach is tried, and
    /// then both again with a wider beam that reads the board from another side.
    fn build(
        &mut self,
        mut width: usize,
        mut direction: usize,
    ) -> Result<Vec<PartialFleet>, OddsError> {
        let ships = self.forecast.puzzle.ships.len();
        loop {
            width = width.min(WIDEST);
            for approach in self.approaches {
                let plan = BuildPlan::new(&self.forecast, approach, direction);
                if let Some(fleets) = beam::grow(&plan, ships, width, self.budget, &mut self.rng)? {
                    return Ok(fleets);
                }
            }
            width *= 3;
            direction += 3;
        }
    }
}

/// The chance of a ship on each square among some weighted fleets, in reading order.
///
/// A ship's weight is shared among all the places that it could move to while the rest of its fleet
/// stays put. The ship was just as likely to have been drawn in any of them, so that is right on
/// average, and it is far less noisy than counting only where the ship happens to lie.
fn tally(puzzle: &Puzzle, mut fleets: Vec<PartialFleet>) -> Vec<f64> {
    let board = puzzle.board;
    let total: f64 = fleets.iter().map(|fleet| fleet.weight).sum();
    let mut shares = vec![vec![0.0; board.slots()]; puzzle.ships.len()];
    let (mut hits_at, mut clear) = (vec![0; board.slots()], vec![0; board.slots()]);
    for (ship, places) in puzzle.ships.iter().enumerate() {
        // The ship may move only to a place that covers the same hits. The other ships lie on all
        // the other hits, so that is any clear place with the same number of hits.
        let mut places_by_hits = vec![Vec::new(); places.most_hits + 1];
        for place in places.places() {
            hits_at[place.slot] = place.hits;
            places_by_hits[place.hits].push((board.footprint(place.span), place.slot));
        }
        for fleet in &mut fleets {
            let span = fleet.spans[ship];
            // The ship is lifted off the board while its places are tried, and then put back.
            fleet.taken.toggle(board.footprint(span));
            let mut found = 0;
            for &(footprint, slot) in &places_by_hits[hits_at[board.slot(span)]] {
                // Writing every slot and keeping only some avoids a branch that is hard to predict.
                clear[found] = slot;
                found += usize::from(fleet.taken.is_clear(footprint));
            }
            fleet.taken.toggle(board.footprint(span));
            let (shares, share) = (&mut shares[ship], fleet.weight / total / found as f64);
            clear[..found].iter().for_each(|&slot| shares[slot] += share);
        }
    }
    puzzle.by_square(|place| shares[place.ship][place.slot])
}

impl Sample {
    /// Averages the runs square by square. A run counts in proportion to its width, since a wider
    /// beam draws more fleets. The margin comes from the square on which the runs disagree most.
    fn mean_of(runs: &[Run]) -> Self {
        let total_width: usize = runs.iter().map(|run| run.width).sum();
        let share = |run: &Run| run.width as f64 / total_width as f64;
        let (mut chances, mut squared_error) = (Vec::new(), 0.0_f64);
        for square in 0..runs[0].chances.len() {
            let mean: f64 = runs.iter().map(|run| share(run) * run.chances[square]).sum();
            // Each run pulls the mean astray by its share of its own error. Independent errors
            // partly cancel, so it is their squares that add up.
            let errors = runs.iter().map(|run| share(run) * (run.chances[square] - mean));
            squared_error = squared_error.max(errors.map(|error| error * error).sum());
            chances.push(mean);
        }
        // The errors were measured from the mean, to which the runs lie a little closer than they
        // do to the truth. `count / (count - 1)` makes up for that.
        let count = runs.len() as f64;
        let standard_error = (squared_error * count / (count - 1.0)).sqrt();
        let margin = if runs.len() < FEWEST_RUNS { 1.0 } else { STANDARD_ERRORS * standard_error };
        Self { chances, margin }
    }
}
