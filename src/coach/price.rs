//! What a shot cost and what its luck saved, both in shots.
//!
//! Each answer that a shot may get leaves some estimate of the shots still needed. The shot's cost
//! is the mean of those, less the same mean for the advice. Its luck is that mean, less the estimate
//! after the answer that it got. Weighted by their true chances, the answers' luck comes to zero
//! however poor the estimates are. So shots plus luck is a fair measure of aim, and better
//! estimates only make it steadier.

use std::iter::zip;

use super::estimate::ShotsLeft;
use crate::game::{Chart, Hits, Outcome, Report, Ship, Sinking, Square};
use crate::odds::Odds;

/// What a hit is taken to save where the hits are too tangled to say more. It is a round guess.
const PLAIN_HIT: f64 = 1.0;

/// A shot that gives up a share of the advice's chance typically costs this times the square of
/// that share. `benches/coach.rs` fits it, by least squares.
const TYPICAL_COST: f64 = 0.80;
/// With this many searching misses to come, the estimate's error is as large as the true
/// differences between shots of one chance. It was read off the scatter that the same program
/// prints, taking the true part to be 0.15 of a shot throughout.
const EVEN_TRUST: f64 = 6.0;

/// A shot beside the advice.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Price {
    /// The share of the advice's chance that it gave up.
    pub(super) given_up: f64,
    /// The shots that it lost, by the estimate alone.
    pub(super) estimated: f64,
}

impl Price {
    pub(super) fn of(played: &Outcomes, advice: &Outcomes) -> Self {
        // A sure hit has to be fired at some time.
        if advice.chance == 0.0 || played.chance == 1.0 {
            return Self::default();
        }
        let given_up = (1.0 - played.chance / advice.chance).max(0.0);
        let estimated = played.mean_shots_left().zip(advice.mean_shots_left());
        let estimated = estimated.map_or(typical_cost(given_up), |(own, advised)| own - advised);
        Self { given_up, estimated: estimated.clamp(-1.0, 1.0) }
    }

    /// The shots lost, or gained if it is negative. While much `searching` is left the estimate is
    /// rough, so it is drawn towards what such a shot typically costs.
    pub(super) fn loss(self, searching: f64) -> f64 {
        // A sure miss loses the whole shot, and no shot can lose more.
        if self.given_up == 1.0 {
            return 1.0;
        }
        let (typical, trust) = (typical_cost(self.given_up), 1.0 / (1.0 + searching / EVEN_TRUST));
        typical + trust * (self.estimated - typical)
    }
}

fn typical_cost(given_up: f64) -> f64 {
    TYPICAL_COST * given_up * given_up
}

/// The answers that a shot at one square may get.
pub(super) struct Outcomes {
    chance: f64,
    /// There are none if one of them leaves the hits too tangled.
    branches: Option<Branches>,
}

#[derive(Default)]
struct Branches {
    miss: Option<Branch>,
    hits: Vec<Branch>,
}

struct Branch {
    report: Report,
    after: Chart,
    shots_left: f64,
    /// Roughly how many fleets give this answer.
    fleets: f64,
}

impl Outcomes {
    pub(super) fn of(square: Square, chart: &Chart, odds: &Odds) -> Self {
        Self { chance: odds.chance(square), branches: Branches::of(square, chart) }
    }

    /// The shots that this answer saved, on a chart with these `odds`. `count` gives the number of
    /// fleets that agree with another chart, if they can be counted.
    pub(super) fn luck(
        &self,
        report: &Report,
        odds: &Odds,
        count: impl Fn(&Chart) -> Option<u128>,
    ) -> f64 {
        let surprise = f64::from(report.outcome.is_hit()) - self.chance;
        let Some(branches) = &self.branches else { return surprise * PLAIN_HIT };
        let hit_saves = branches.miss.as_ref().zip(branches.left_after_hit());
        let hit_saves = hit_saves.map_or(0.0, |(miss, after_hit)| miss.shots_left - after_hit);
        let hit_fleets = odds.layouts().map(|fleets| fleets as f64 * self.chance);
        let of_kind = hit_fleets.and_then(|fleets| branches.luck_of_kind(report, fleets, count));
        surprise * hit_saves + of_kind.unwrap_or(0.0)
    }

    fn mean_shots_left(&self) -> Option<f64> {
        let branches = self.branches.as_ref()?;
        match (branches.left_after_hit(), branches.miss.as_ref().map(|miss| miss.shots_left)) {
            (Some(hit), Some(miss)) => Some(self.chance * hit + (1.0 - self.chance) * miss),
            (hit, miss) => hit.or(miss),
        }
    }
}

impl Branches {
    fn of(square: Square, chart: &Chart) -> Option<Self> {
        let mut branches = Self::default();
        for report in answers(chart, square) {
            let mut after = chart.clone();
            if after.record(report.clone()).is_err() {
                continue;
            }
            let left = ShotsLeft::of(&after)?;
            if left.fleets() == 0.0 {
                continue;
            }
            let branch = Branch { report, after, shots_left: left.shots(), fleets: left.fleets() };
            match branch.report.outcome {
                Outcome::Miss => branches.miss = Some(branch),
                _ => branches.hits.push(branch),
            }
        }
        Some(branches)
    }

    fn left_after_hit(&self) -> Option<f64> {
        self.mean_over_hits(&self.hits.iter().map(|hit| hit.fleets).collect::<Vec<_>>())
    }

    /// The luck of one kind of hit beside the others, such as a sinking. Only a count gives the
    /// true chance of each. The first is the slowest to count, so it gets what is left of `all`.
    fn luck_of_kind(
        &self,
        report: &Report,
        all: f64,
        count: impl Fn(&Chart) -> Option<u128>,
    ) -> Option<f64> {
        let actual = self.hits.iter().find(|hit| hit.report == *report)?;
        let others = self.hits[1..].iter().map(|hit| Some(count(&hit.after)? as f64));
        let mut fleets: Vec<f64> = others.collect::<Option<_>>()?;
        fleets.insert(0, (all - fleets.iter().sum::<f64>()).max(0.0));
        Some(self.mean_over_hits(&fleets)? - actual.shots_left)
    }

    fn mean_over_hits(&self, weights: &[f64]) -> Option<f64> {
        let total: f64 =
            zip(&self.hits, weights).map(|(hit, weight)| hit.shots_left * weight).sum();
        let weight: f64 = weights.iter().sum();
        (weight > 0.0).then(|| total / weight)
    }
}

/// Whatever might be said of a shot under these rules, true or not.
fn answers(chart: &Chart, square: Square) -> Vec<Report> {
    let rules = chart.rules();
    let said = |outcome| Report::new(square, outcome);
    let sunk = |ship: &Ship, span| said(Outcome::Sunk { ship: ship.clone(), span });
    let mut struck = *chart.hits();
    struck.insert(square);

    let mut answers = vec![said(Outcome::Miss), said(Outcome::Hit)];
    for (index, ship) in chart.afloat().iter().enumerate() {
        if chart.afloat()[..index].contains(ship) {
            continue;
        }
        if rules.hits() == Hits::Named {
            answers.push(Report::hit_on(square, ship.clone()));
        }
        let spans = rules.size().spans(ship.length());
        let spans = spans.filter(|&span| span.contains(square) && struck.covers(span));
        match rules.sinking() {
            Sinking::Cells => answers.extend(spans.map(|span| sunk(ship, Some(span)))),
            Sinking::Name => answers.push(sunk(ship, None)),
            Sinking::None => {}
        }
    }
    answers
}
