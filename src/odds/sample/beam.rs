//! Builds many fleets side by side, a question at a time (sequential Monte Carlo).
//!
//! The beam is the set of partial fleets. Each is extended by every answer that fits. When that
//! makes too many, some are dropped at random and the rest gain their weight, so the finished
//! fleets are a fair sample. A weight includes an estimate of the ways left to finish the fleet.
//! That estimate cancels out by the end, so a bad one costs precision but adds no bias.

use rand::RngExt;

use super::questions::{Approach, BuildPlan, Candidate, Question, QuestionKind};
use crate::game::{Rules, Span, Square};
use crate::odds::grown_board::Occupancy;
use crate::odds::puzzle::ShipSet;
use crate::odds::{Budget, Exhausted};
use crate::rng::SeededRng;

/// How many of a ship's berths are tried for each fleet in the beam. A ship may have a thousand.
const TRIES: usize = 12;
/// The steps that it takes to copy a partial fleet.
const COPY_STEPS: usize = 30;

pub(super) enum BeamOutcome {
    Fleets(Vec<PartialFleet>),
    /// No fleet was finished, but some were dropped on the way.
    Lost,
    /// No fleet was finished, and none was dropped.
    Impossible,
}

#[derive(Clone)]
pub(super) struct PartialFleet {
    /// Where each ship lies. The entry of a ship that is still waiting means nothing.
    pub(super) spans: [Span; Rules::MAX_SHIPS],
    pub(super) weight: f64,
    waiting: ShipSet,
    pub(super) taken: Occupancy,
    spare_cells: usize,
}

/// A partial fleet's next step, which is not carried out unless it stays in the beam.
struct Extension<'a> {
    parent: &'a PartialFleet,
    change: Change<'a>,
    weight: f64,
}

#[derive(Clone, Copy)]
enum Change<'a> {
    Nothing,
    LeaveEmpty,
    Place(usize, &'a Candidate),
}

/// Answers the questions with at most `width` partial fleets at a time.
pub(super) fn grow(
    plan: &BuildPlan,
    ships: usize,
    width: usize,
    budget: &mut Budget,
    rng: &mut SeededRng,
) -> Result<BeamOutcome, Exhausted> {
    let mut beam = vec![PartialFleet {
        spans: [Square::A1.into(); Rules::MAX_SHIPS],
        weight: 1.0,
        waiting: ShipSet::all(ships),
        taken: Occupancy::EMPTY,
        spare_cells: plan.spare_cells,
    }];
    let mut is_complete = true;
    for question in &plan.questions {
        let stride = match question.kind {
            QuestionKind::Ship(_) => {
                (beam.len() * question.answers.len()).div_ceil(TRIES * width).max(1)
            }
            QuestionKind::Hit(_) | QuestionKind::Cell(_) => 1,
        };
        let mut extensions = Vec::with_capacity(2 * beam.len());
        for fleet in &beam {
            let tried = fleet.extend(question, plan.approach, stride, rng, &mut extensions);
            budget.spend(COPY_STEPS + tried)?;
        }
        is_complete &= stride == 1 && extensions.len() <= width;
        if extensions.is_empty() {
            return Ok(if is_complete { BeamOutcome::Impossible } else { BeamOutcome::Lost });
        }
        thin_out(&mut extensions, width, rng);
        beam = extensions.iter().map(Extension::carry_out).collect();
    }
    Ok(BeamOutcome::Fleets(beam))
}

impl PartialFleet {
    /// Lists the ways to answer the question, trying one berth in every `stride`, and returns how
    /// many berths it tried.
    fn extend<'a>(
        &'a self,
        question: &'a Question,
        approach: Approach,
        stride: usize,
        rng: &mut SeededRng,
        extensions: &mut Vec<Extension<'a>>,
    ) -> usize {
        let prospects = self.waiting.iter().map(|ship| question.prospects_left[ship]);
        let mut weight = self.weight * prospects.product::<f64>();
        let mut offer = |change, waiting: ShipSet, weight| {
            if (waiting & question.due).is_empty() {
                extensions.push(Extension { parent: self, change, weight });
            }
        };
        let is_answered = match question.kind {
            QuestionKind::Ship(ship) => !self.waiting.contains(ship),
            QuestionKind::Hit(cell) | QuestionKind::Cell(cell) => !self.taken.is_clear(cell),
        };
        if is_answered {
            offer(Change::Nothing, self.waiting, weight);
            return 0;
        }

        // If the board were one long line, each spare cell and each waiting ship would be equally
        // likely to come next.
        if approach == Approach::CellByCell {
            weight /= (self.spare_cells + self.waiting.len()).max(1) as f64;
        }
        if matches!(question.kind, QuestionKind::Cell(_)) && self.spare_cells > 0 {
            offer(Change::LeaveEmpty, self.waiting, weight * self.spare_cells as f64);
        }
        let first = if stride > 1 { rng.random_range(0..stride) } else { 0 };
        for answer in question.answers.iter().skip(first).step_by(stride) {
            let takers = answer.ships & self.waiting;
            if let Some(ship) = takers.first()
                && self.taken.is_clear(answer.footprint)
            {
                let weight = weight * answer.weight * (takers.len() * stride) as f64;
                offer(Change::Place(ship, answer), self.waiting.without(ship), weight);
            }
        }
        question.answers.len() / stride
    }
}

impl Extension<'_> {
    fn carry_out(&self) -> PartialFleet {
        let mut fleet = PartialFleet { weight: self.weight, ..self.parent.clone() };
        match self.change {
            Change::Nothing => {}
            Change::LeaveEmpty => fleet.spare_cells -= 1,
            Change::Place(ship, answer) => {
                fleet.spans[ship] = answer.span;
                fleet.waiting = fleet.waiting.without(ship);
                fleet.taken.toggle(answer.footprint);
            }
        }
        fleet
    }
}

/// Leaves about `width` extensions, each with the same expected share of the weight as before.
/// Those above a threshold stay as they are. The others stay with a chance in proportion to their
/// weight, and are raised to the threshold (Fearnhead and Clifford's resampling).
fn thin_out(extensions: &mut Vec<Extension>, width: usize, rng: &mut SeededRng) {
    let total: f64 = extensions.iter().map(|extension| extension.weight).sum();
    for extension in extensions.iter_mut() {
        extension.weight = (extension.weight / total).max(f64::EPSILON * f64::EPSILON);
    }
    if extensions.len() <= width {
        return;
    }
    let threshold = threshold(extensions, width);
    let mut credit = threshold * rng.random::<f64>();
    extensions.retain_mut(|extension| {
        if extension.weight >= threshold {
            return true;
        }
        credit += extension.weight;
        extension.weight = threshold;
        let stays = credit >= threshold;
        if stays {
            credit -= threshold;
        }
        stays
    });
}

/// A threshold that leaves no more than `width` extensions, and at least nine tenths of that.
fn threshold(extensions: &[Extension], width: usize) -> f64 {
    let mut threshold = 1.0 / width as f64;
    loop {
        let capped: f64 = extensions.iter().map(|extension| extension.weight.min(threshold)).sum();
        if capped / threshold >= 0.9 * width as f64 {
            return threshold;
        }
        let heavy = extensions.iter().filter(|extension| extension.weight >= threshold).count();
        let light = extensions.iter().map(|extension| extension.weight).filter(|&w| w < threshold);
        threshold = light.sum::<f64>() / (width - heavy) as f64;
    }
}
