//! Builds many random fleets side by side, a question at a time. The method is known as sequential
//! Monte Carlo.
//!
//! Placing whole fleets at random and keeping those that agree with the reports would almost never
//! find one. Instead a *beam* of partial fleets is kept, and each is extended by every answer to
//! the next question that fits. Each partial fleet has a *weight*, which says how large a share of
//! all fleets it stands for.
//!
//! When there are too many extensions, some are dropped at random and the survivors are made
//! heavier to make up for them: a fleet that had one chance in three of surviving counts three
//! times if it does. So on average nothing is lost, and the finished fleets are a fair sample.
//!
//! A weight also includes an estimate of the ways left to finish the fleet, so that promising
//! fleets are the likeliest to survive. That estimate cancels out by the end, so a poor one makes
//! the result noisier, but does not push it in any direction.

use std::iter::zip;

use rand::RngExt;

use super::questions::{Answer, Approach, BuildPlan, Question, Topic};
use crate::game::{Rules, Span, Square};
use crate::odds::grown_board::Occupancy;
use crate::odds::puzzle::ShipSet;
use crate::odds::{Budget, OddsError};
use crate::rng::SeededRng;

/// How many of a ship's places are tried for each fleet in the beam. A ship may have a thousand.
const TRIES: usize = 12;
/// The steps that it takes to copy a partial fleet.
const COPY_STEPS: usize = 30;

/// A fleet that is being built. It is finished once no ship is waiting.
#[derive(Clone, Copy)]
pub(super) struct PartialFleet {
    /// Where each ship lies. The entry of a ship that is still waiting means nothing.
    pub(super) spans: [Span; Rules::MAX_SHIPS],
    pub(super) weight: f64,
    /// The ships that are still to be placed.
    waiting: ShipSet,
    pub(super) taken: Occupancy,
    /// How many more cells may be left empty.
    spare_cells: usize,
}

/// A partial fleet's next step, which is not carried out unless it stays in the beam.
struct Extension<'a> {
    parent: &'a PartialFleet,
    change: Change<'a>,
    weight: f64,
}

/// What answering one question does to a partial fleet.
#[derive(Clone, Copy)]
enum Change<'a> {
    /// An earlier answer has settled this question too.
    Nothing,
    /// No ship lies on the cell.
    LeaveEmpty,
    /// The ship with this index takes the place.
    Place(usize, &'a Answer),
}

/// Answers the questions with at most `width` partial fleets at a time, and returns the finished
/// fleets.
///
/// If every partial fleet reaches a dead end and none was ever dropped, that proves the puzzle
/// impossible. If some were dropped it proves nothing, and the result is `None`.
pub(super) fn grow(
    plan: &BuildPlan,
    ships: usize,
    width: usize,
    budget: &mut Budget,
    rng: &mut SeededRng,
) -> Result<Option<Vec<PartialFleet>>, OddsError> {
    let mut beam = vec![PartialFleet {
        spans: [Square::A1.into(); Rules::MAX_SHIPS],
        weight: 1.0,
        waiting: ShipSet::all(ships),
        taken: Occupancy::EMPTY,
        spare_cells: plan.spare_cells,
    }];
    let mut has_kept_all = true;
    for question in &plan.questions {
        // Of a ship's many places only one in every `stride` is tried, and it counts `stride`
        // times.
        let stride = match question.topic {
            Topic::Ship(_) => (beam.len() * question.answers.len()).div_ceil(TRIES * width).max(1),
            Topic::Hit(_) | Topic::Cell(_) => 1,
        };
        let mut extensions = Vec::with_capacity(2 * beam.len());
        for fleet in &beam {
            let tried = fleet.extend(question, plan.approach, stride, rng, &mut extensions);
            budget.spend(COPY_STEPS + tried)?;
        }
        has_kept_all &= stride == 1 && extensions.len() <= width;
        if extensions.is_empty() {
            return if has_kept_all { Err(OddsError::Impossible) } else { Ok(None) };
        }
        thin_out(&mut extensions, width, rng);
        // A fleet is large, so it is copied once, straight into the next beam, and changed there.
        let mut next = Vec::from_iter(extensions.iter().map(|extension| *extension.parent));
        zip(&extensions, &mut next).for_each(|(extension, fleet)| extension.carry_out(fleet));
        beam = next;
    }
    Ok(Some(beam))
}

impl PartialFleet {
    /// Adds the ways to answer the question to `extensions`, trying one place in every `stride`.
    /// Returns how many places were tried.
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
        // An extension that still waits for a ship that is due now could never be finished.
        let mut offer = |change, waiting: ShipSet, weight| {
            if (waiting & question.due).first().is_none() {
                extensions.push(Extension { parent: self, change, weight });
            }
        };
        let is_answered = match question.topic {
            Topic::Ship(ship) => !self.waiting.contains(ship),
            Topic::Hit(cell) | Topic::Cell(cell) => !self.taken.is_clear(cell),
        };
        if is_answered {
            offer(Change::Nothing, self.waiting, weight);
            return 0;
        }

        // If the board were one long line, a fleet would be a shuffle of its ships and its empty
        // cells. So each spare cell and each waiting ship is taken to be equally likely to come
        // next.
        if approach == Approach::CellByCell {
            weight /= (self.spare_cells + self.waiting.len()).max(1) as f64;
        }
        if matches!(question.topic, Topic::Cell(_)) && self.spare_cells > 0 {
            offer(Change::LeaveEmpty, self.waiting, weight * self.spare_cells as f64);
        }
        let first = if stride > 1 { rng.random_range(0..stride) } else { 0 };
        for answer in question.answers.iter().skip(first).step_by(stride) {
            // Of several waiting twins the first is placed, and it counts once for each of them.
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
    /// Applies the change to `fleet`, which must be a copy of the parent.
    fn carry_out(&self, fleet: &mut PartialFleet) {
        fleet.weight = self.weight;
        match self.change {
            Change::Nothing => {}
            Change::LeaveEmpty => fleet.spare_cells -= 1,
            Change::Place(ship, answer) => {
                fleet.spans[ship] = answer.span;
                fleet.waiting = fleet.waiting.without(ship);
                fleet.taken.toggle(answer.footprint);
            }
        }
    }
}

/// Drops extensions at random until about `width` are left, in such a way that each keeps its share
/// of the weight on average. This is Fearnhead and Clifford's resampling.
///
/// An extension heavier than some threshold always stays. A lighter one stays with a chance of its
/// weight divided by the threshold, and then weighs as much as the threshold.
fn thin_out(extensions: &mut Vec<Extension>, width: usize, rng: &mut SeededRng) {
    // The weights are scaled to add up to one, and kept from rounding to zero.
    let total: f64 = extensions.iter().map(|extension| extension.weight).sum();
    for extension in extensions.iter_mut() {
        extension.weight = (extension.weight / total).max(f64::EPSILON * f64::EPSILON);
    }
    if extensions.len() <= width {
        return;
    }
    let threshold = threshold(extensions, width);
    // The light weights are added up from a random start, and an extension stays whenever the sum
    // passes the threshold. Unlike a separate draw for each, that leaves a steady number of them.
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

/// A threshold that leaves no more than `width` extensions, and at least nine tenths of that. The
/// weights must add up to one.
///
/// A heavy extension takes only one of the `width` seats however much it weighs. So the threshold
/// is lowered until the light extensions fill the seats that the heavy ones leave.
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
