//! Runs beams until one of them finishes some fleets.

use super::beam::{self, BeamOutcome, PartialFleet};
use super::forecast::Forecast;
use super::questions::{Approach, BuildPlan};
use crate::odds::{Budget, Exhausted, OddsError, Puzzle};
use crate::rng::SeededRng;

/// The widest beam that memory is spent on.
const WIDEST: usize = 1 << 14;
/// A board is crowded when the ships need this share of the cells that they could lie on.
const CROWDED: f64 = 0.78;

pub(super) struct FleetBuilder<'a> {
    forecast: Forecast<'a>,
    /// What is tried first.
    pub(super) approach: Approach,
    pub(super) budget: Budget,
    /// The plans made so far.
    plans: Vec<BuildPlan>,
}

impl<'a> FleetBuilder<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, budget: Budget) -> Self {
        let crowding = puzzle.cells_needed() as f64 / puzzle.usable_cells().len() as f64;
        let approach = if crowding < CROWDED { Approach::HitsFirst } else { Approach::CellByCell };
        Self { forecast: Forecast::new(puzzle), approach, budget, plans: Vec::new() }
    }

    /// Some fleets. A beam that loses them all is followed by the other approach, and then by
    /// both again, wider and from another side.
    pub(super) fn build(
        &mut self,
        mut width: usize,
        mut direction: usize,
        rng: &mut SeededRng,
    ) -> Result<Vec<PartialFleet>, OddsError> {
        loop {
            width = width.min(WIDEST);
            for approach in [self.approach, self.approach.other()] {
                match self.grow(approach, direction % BuildPlan::DIRECTIONS, width, rng) {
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

    fn grow(
        &mut self,
        approach: Approach,
        direction: usize,
        width: usize,
        rng: &mut SeededRng,
    ) -> Result<BeamOutcome, Exhausted> {
        let is_wanted = |it: &BuildPlan| it.approach == approach && it.direction == direction;
        let position = self.plans.iter().position(is_wanted).unwrap_or(self.plans.len());
        if position == self.plans.len() {
            self.plans.push(BuildPlan::new(&self.forecast, approach, direction));
        }
        let ships = self.forecast.puzzle.ships.len();
        beam::grow(&self.plans[position], ships, width, &mut self.budget, rng)
    }
}
