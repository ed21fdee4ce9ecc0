//! Estimates the odds when there are too many fleets to count.
//!
//! A run builds some fleets with a `beam`, which answers `questions` with the help of a
//! `forecast`. Runs are independent, so the spread of their results measures the error.

mod beam;
mod forecast;
mod questions;

use super::{Budget, Effort, Exhausted, OddsError, Puzzle};
use crate::rng::{self, SeededRng};
use beam::{BeamOutcome, PartialFleet};
use forecast::Forecast;
use questions::{Approach, BuildPlan};

const RUNS: usize = 16;
/// With fewer runs than this, their spread says too little about the error.
const FEWEST_RUNS: usize = RUNS / 2;
/// The margin in standard errors. Two would do for one square, but it must hold for all at once.
const STANDARD_ERRORS: f64 = 4.0;
/// A full estimate is repeated with wider beams if the margin of its first pass is above this.
const GOOD_MARGIN: f64 = 0.02;

/// The width of a beam that only has to find one fleet.
const SEARCH_WIDTH: usize = 16;
/// The width of the beams in the first pass of a full estimate.
const TRIAL_WIDTH: usize = 300;
/// The most fleets that any beam holds.
const WIDEST: usize = 1 << 14;
/// A quick run holds as many fleets as it can build and tally in this many steps.
const QUICK_RUN_STEPS: usize = 280_000;
/// About the steps that a beam takes to place one ship of one fleet.
const PLACING_STEPS: usize = 200;

/// The most work that all the beams of one estimate may do.
const QUICK_BUDGET: Budget = Budget::new(40_000_000);
const FULL_BUDGET: Budget = Budget::new(1_000_000_000);

/// A board is crowded when the ships need this share of the cells that they could lie on.
const CROWDED: f64 = 0.85;

pub(super) struct Sample {
    /// For each square, in reading order.
    pub(super) chances: Vec<f64>,
    /// How far out the chance of any square may be.
    pub(super) margin: f64,
}

pub(super) fn estimate(puzzle: &Puzzle, effort: Effort) -> Result<Sample, OddsError> {
    if effort == Effort::Quick {
        let steps: usize = puzzle.ships.iter().map(|ship| PLACING_STEPS + ship.loose.len()).sum();
        return Sampler::new(puzzle, QUICK_BUDGET).sample(QUICK_RUN_STEPS / steps);
    }
    let mut sampler = Sampler::new(puzzle, FULL_BUDGET);
    let trial = sampler.sample(TRIAL_WIDTH)?;
    // The margin falls with the square root of the width. Half the budget is kept for beams that
    // lose all their fleets and must be run again.
    let needed = 2.0 * (trial.margin / GOOD_MARGIN).powi(2);
    let steps_left = sampler.budget.steps();
    let affordable = steps_left as f64 / 2.0 / (FULL_BUDGET.steps() - steps_left) as f64;
    if trial.margin <= GOOD_MARGIN || affordable < 2.0 {
        return Ok(trial);
    }
    let wider = sampler.sample((TRIAL_WIDTH as f64 * needed.min(affordable)) as usize);
    Ok(wider.unwrap_or(trial))
}

/// Looks for any one fleet.
pub(super) fn find(puzzle: &Puzzle, budget: &mut Budget) -> Result<(), OddsError> {
    let mut sampler = Sampler::new(puzzle, *budget);
    let fleets = sampler.build(SEARCH_WIDTH, 0);
    *budget = sampler.budget;
    fleets.map(drop)
}

/// Chances that need no fleet to be found, since they ignore the clashes between ships.
pub(super) fn guess(puzzle: &Puzzle) -> Vec<f64> {
    Forecast::new(puzzle).chances()
}

struct Sampler<'a> {
    forecast: Forecast<'a>,
    /// The approaches to building a fleet, with the one that suits the board first.
    approaches: [Approach; 2],
    budget: Budget,
    rng: SeededRng,
}

impl<'a> Sampler<'a> {
    fn new(puzzle: &'a Puzzle, budget: Budget) -> Self {
        let mut approaches = [Approach::HitsFirst, Approach::CellByCell];
        if puzzle.cells_needed() as f64 >= CROWDED * puzzle.usable_cells().len() as f64 {
            approaches.reverse();
        }
        Self { forecast: Forecast::new(puzzle), approaches, budget, rng: rng::stream(0, 0) }
    }

    /// The mean of as many runs as the budget allows. Each reads the board in another direction.
    fn sample(&mut self, width: usize) -> Result<Sample, OddsError> {
        let mut runs = Vec::new();
        for direction in 0..RUNS {
            match self.build(width, direction) {
                Ok(fleets) => runs.push(tally(self.forecast.puzzle, fleets)),
                Err(error) if runs.is_empty() => return Err(error),
                Err(_) => break,
            }
        }
        Ok(Sample::mean_of(&runs))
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
                match beam::grow(&plan, ships, width, &mut self.budget, &mut self.rng) {
                    Ok(BeamOutcome::Fleets(fleets)) => return Ok(fleets),
                    Ok(BeamOutcome::Lost) => {}
                    Ok(BeamOutcome::Impossible) => return Err(OddsError::Impossible),
                    Err(Exhausted) => return Err(OddsError::GaveUp),
                }
            }
            width *= 3;
            direction += 3;
        }
    }
}

/// The chance of a ship on each square among some weighted fleets, in reading order.
///
/// A ship's weight is shared among all the berths that it could move to while the rest of its fleet
/// stays put. That is right on average, and far less noisy than counting only where it lies.
fn tally(puzzle: &Puzzle, mut fleets: Vec<PartialFleet>) -> Vec<f64> {
    let grid = puzzle.grid;
    let total: f64 = fleets.iter().map(|fleet| fleet.weight).sum();
    let mut shares = vec![vec![0.0; grid.slots()]; puzzle.ships.len()];
    let (mut hits_at, mut clear) = (vec![0; grid.slots()], vec![0; grid.slots()]);
    for (ship, choices) in puzzle.ships.iter().enumerate() {
        // The other ships cover all other hits, so a clear berth with as many hits has the same ones.
        let mut berths_by_hits = vec![Vec::new(); choices.most_hits + 1];
        for berth in choices.berths() {
            hits_at[grid.slot(berth.span)] = berth.hits;
            berths_by_hits[berth.hits].push((grid.footprint(berth.span), grid.slot(berth.span)));
        }
        for fleet in &mut fleets {
            let span = fleet.spans[ship];
            fleet.taken.toggle(grid.footprint(span));
            let mut found = 0;
            for &(footprint, slot) in &berths_by_hits[hits_at[grid.slot(span)]] {
                // Writing every slot and keeping only some avoids a branch that is hard to predict.
                clear[found] = slot;
                found += usize::from(fleet.taken.is_clear(footprint));
            }
            fleet.taken.toggle(grid.footprint(span));
            let (shares, share) = (&mut shares[ship], fleet.weight / total / found as f64);
            clear[..found].iter().for_each(|&slot| shares[slot] += share);
        }
    }
    puzzle.by_square(|berth| shares[berth.ship][grid.slot(berth.span)])
}

impl Sample {
    fn mean_of(runs: &[Vec<f64>]) -> Self {
        let count = runs.len() as f64;
        let (mut chances, mut error) = (Vec::new(), 0.0_f64);
        for square in 0..runs[0].len() {
            let mean = runs.iter().map(|run| run[square]).sum::<f64>() / count;
            let scatter: f64 = runs.iter().map(|run| (run[square] - mean).powi(2)).sum();
            chances.push(mean);
            error = error.max((scatter / (count - 1.0) / count).sqrt());
        }
        let margin = if runs.len() < FEWEST_RUNS { 1.0 } else { STANDARD_ERRORS * error };
        Self { chances, margin }
    }
}
