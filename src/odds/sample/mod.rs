//! Estimates the odds when there are too many fleets to count.
//!
//! A run builds some fleets with a `beam`, which answers `questions` with the help of a
//! `forecast`, and then takes a short `walk` from several of them. The beam gets the shares of
//! quite different arrangements right, and the walks fill in the detail. Runs are independent, so
//! their spread measures the error.

mod beam;
mod builder;
mod forecast;
mod groups;
mod mirror;
mod occupancy;
mod questions;
mod trade;
mod walk;

use std::iter::zip;

use rand::RngExt;

use super::{Budget, Effort, OddsError, Puzzle};
use crate::rng::{self, SeededRng};
use beam::PartialFleet;
use builder::FleetBuilder;
use forecast::Forecast;
use questions::BuildPlan;
use walk::Walk;

const RUNS: usize = 8;
/// No more work is done once every square's standard error is below this.
const GOOD_ENOUGH: f64 = 0.007;
/// With a standard error above this, the largest batch is repeated, at most so many times.
const POOR: f64 = 0.012;
const EXTRA_BATCHES: usize = 4;
/// A beam that need only find one fleet starts this wide.
const SEARCH_WIDTH: usize = 16;

/// What all the beams of an estimate may spend. Only those that keep losing their fleets do.
const QUICK_BUILDING: Budget = Budget::new(40_000_000);
const FULL_BUILDING: Budget = Budget::new(500_000_000);

/// The size of a batch of runs.
#[derive(Clone, Copy)]
struct Batch {
    /// In how many directions the board is read. Each takes a while to prepare.
    directions: usize,
    beam_width: usize,
    /// The steps that one run spends on walking.
    walk_steps: usize,
}

const QUICK: Batch = Batch { directions: 1, beam_width: 96, walk_steps: 500_000 };
const TRIAL: Batch =
    Batch { directions: BuildPlan::DIRECTIONS, beam_width: 600, walk_steps: 6_000_000 };
/// After the trial, the beams may be made so many times wider, and the walks so many times more.
const MOST_WIDENING: f64 = 20.0;
const MOST_WALKING: f64 = 5.0;

pub(super) struct Sample {
    /// For each square, in reading order.
    pub(super) chances: Vec<f64>,
    /// The largest standard error of any square.
    pub(super) error: f64,
}

pub(super) fn estimate(puzzle: &Puzzle, effort: Effort) -> Result<Sample, OddsError> {
    match effort {
        Effort::Quick => Sampler::new(puzzle, QUICK_BUILDING).run(QUICK),
        Effort::Full => Sampler::new(puzzle, FULL_BUILDING).run_until_good_enough(),
    }
}

/// Looks for any one fleet.
pub(super) fn find(puzzle: &Puzzle, budget: &mut Budget) -> Result<(), OddsError> {
    let mut builder = FleetBuilder::new(puzzle, *budget);
    let fleets = builder.build(SEARCH_WIDTH, 0, &mut rng::stream(0, 0));
    *budget = builder.budget;
    fleets.map(drop)
}

/// Chances that need no fleet to be found, since they ignore the clashes between ships.
pub(super) fn guess(puzzle: &Puzzle) -> Vec<f64> {
    Forecast::new(puzzle).chances()
}

struct Sampler<'a> {
    builder: FleetBuilder<'a>,
    walk: Walk<'a>,
    rng: SeededRng,
}

impl<'a> Sampler<'a> {
    fn new(puzzle: &'a Puzzle, building: Budget) -> Self {
        let builder = FleetBuilder::new(puzzle, building);
        Self { builder, walk: Walk::new(puzzle), rng: rng::stream(0, 0) }
    }

    /// A trial, and if its error is too large, a batch big enough to bring that down.
    fn run_until_good_enough(&mut self) -> Result<Sample, OddsError> {
        let mut trial = self.run(TRIAL)?;
        let trial_steps = FULL_BUILDING.steps() - self.builder.budget.steps();
        if trial.error > 3.0 * GOOD_ENOUGH && trial_steps < FULL_BUILDING.steps() / 20 {
            trial = self.try_other_approach(trial);
        }
        // The error falls with the square root of the work. Half the budget is kept for retries.
        let needed = 2.0 * (trial.error / GOOD_ENOUGH).powi(2);
        let affordable = self.builder.budget.steps() as f64 / 2.0 / trial_steps as f64;
        if trial.error < GOOD_ENOUGH || affordable < 1.0 {
            return Ok(trial);
        }
        let widening = needed.min(affordable).min(MOST_WIDENING);
        let batch = Batch {
            beam_width: (TRIAL.beam_width as f64 * widening) as usize,
            walk_steps: (TRIAL.walk_steps as f64 * needed.min(MOST_WALKING)) as usize,
            ..TRIAL
        };
        let sample = self.run(batch).ok().filter(|sample| sample.error < 2.0 * trial.error);
        Ok(sample.map_or(trial, |sample| self.persist(sample, batch)))
    }

    /// Adds more batches to a poor sample. A trial is too small to be sure which approach is the
    /// better, so the first of them takes the other, and the rest keep to the one that did best.
    fn persist(&mut self, mut sample: Sample, batch: Batch) -> Sample {
        let (mut best_approach, mut least_error) = (self.builder.approach, sample.error);
        self.builder.approach = best_approach.other();
        for _ in 0..EXTRA_BATCHES {
            if sample.error < POOR {
                break;
            }
            self.builder.budget = FULL_BUILDING;
            if let Ok(more) = self.run(batch) {
                if more.error < least_error {
                    (best_approach, least_error) = (self.builder.approach, more.error);
                }
                sample = sample.pooled_with(&more);
            }
            self.builder.approach = best_approach;
        }
        sample
    }

    /// Repeats the trial with the other approach, and keeps whichever did better.
    fn try_other_approach(&mut self, trial: Sample) -> Sample {
        let first_approach = self.builder.approach;
        self.builder.approach = first_approach.other();
        match self.run(TRIAL) {
            Ok(second) if second.error < trial.error => second,
            _ => {
                self.builder.approach = first_approach;
                trial
            }
        }
    }

    /// As many of the runs as the budget allows.
    fn run(&mut self, batch: Batch) -> Result<Sample, OddsError> {
        let mut runs = Vec::new();
        for run in 0..RUNS {
            match self.builder.build(batch.beam_width, run % batch.directions, &mut self.rng) {
                Ok(fleets) => runs.push(self.walk_from(&fleets, batch)),
                Err(error) if runs.is_empty() => return Err(error),
                Err(_) => break,
            }
        }
        Ok(Sample::mean_of(&runs))
    }

    /// Walks from fleets drawn by weight, and returns each square's chance.
    fn walk_from(&mut self, fleets: &[PartialFleet], batch: Batch) -> Vec<f64> {
        let rounds = (batch.walk_steps / self.walk.round_steps()).max(1);
        // With the weights laid end to end, each interval earns its fleet a round.
        let interval = fleets.iter().map(|fleet| fleet.weight).sum::<f64>() / rounds as f64;
        let mut passed = interval * self.rng.random::<f64>();
        for fleet in fleets {
            passed += fleet.weight;
            let draws = (passed / interval).floor();
            if draws >= 1.0 {
                passed -= draws * interval;
                self.walk.start_from(&fleet.spans, &mut self.rng);
                for _ in 0..draws as usize {
                    self.walk.round(&mut self.rng);
                }
            }
        }
        self.walk.take_chances()
    }
}

impl Sample {
    /// The mean of the two, in which the more precise counts for more.
    fn pooled_with(&self, other: &Self) -> Self {
        let (ours, theirs) = (self.error * self.error, other.error * other.error);
        let share = ours / (ours + theirs);
        let chances =
            zip(&self.chances, &other.chances).map(|(one, two)| one + share * (two - one));
        Self { chances: chances.collect(), error: (share * theirs).sqrt() }
    }

    /// Too few runs say nothing of the error, which may then be anything.
    fn mean_of(runs: &[Vec<f64>]) -> Self {
        let count = runs.len() as f64;
        let error = if runs.len() < RUNS / 2 { 0.5 } else { 0.0 };
        let mut sample = Self { chances: Vec::new(), error };
        for square in 0..runs[0].len() {
            let mean = runs.iter().map(|run| run[square]).sum::<f64>() / count;
            let scatter: f64 = runs.iter().map(|run| (run[square] - mean).powi(2)).sum();
            sample.chances.push(mean);
            sample.error = sample.error.max((scatter / (count - 1.0) / count).sqrt());
        }
        sample
    }
}
