//! What a shot cost and what its luck saved, both in shots.
//!
//! Each answer that a shot may get leaves some estimate of the shots still needed. Suppose that a
//! shot hits one time in four, and that a hit would leave 26 shots to go and a miss 30. On average
//! it leaves 29.
//!
//! - Its *cost* is that average, less the advice's average. If the advice leaves 28.6, the shot
//!   cost 0.4. This does not depend on whether it hit.
//! - Its *luck* is that average, less what the real answer left: 3 for a hit, and -1 for a miss.
//!
//! One hit of 3 cancels three misses of -1, and luck always averages zero like that, however poor
//! the estimates are. So adding luck to a player's shots is fair to everyone, and better estimates
//! only make the result vary less from game to game.

use std::iter::zip;

use super::Decision;
use super::estimate::Estimate;
use crate::game::{Chart, Hits, Outcome, Report, Ship, Sinking, Square};
use crate::odds::{Effort, Odds, OddsError};

/// A game on a board of more squares than this has too many shots for the finest odds.
pub(super) const LARGE_BOARD: usize = 15 * 15;
/// What a hit is taken to save where the hits are too tangled to estimate. It is a round guess.
const PLAIN_HIT: f64 = 1.0;

/// A shot that gives up some share of the advice's chance typically costs this times the square of
/// that share. `benches/coach.rs` finds the number that best fits its games.
const TYPICAL_COST: f64 = 0.80;
/// With this many searching misses to come, the estimate and the typical cost are trusted equally.
/// Two shots with the same chance of a hit are taken to differ in true cost by about 0.15 of a
/// shot, and `benches/coach.rs` shows the estimate's error growing to that size at this point.
const EVEN_TRUST: f64 = 6.0;

/// How a shot compares with the advice.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Price {
    /// The share of the advice's chance that the shot gave up.
    pub(super) given_up: f64,
    /// The shots that it lost, by the estimate alone.
    pub(super) estimated: f64,
}

impl Price {
    /// Prices a decision. `outcomes` are those of the shot that was played, unless the hits are too
    /// tangled to estimate.
    pub(super) fn of(decision: Decision<'_>, outcomes: Option<&Outcomes>) -> Self {
        let Decision { chart, odds, played, advice } = decision;
        let (chance, best_chance) = (odds.chance(played), odds.chance(advice));
        // A sure hit costs nothing, since it has to be fired at some time.
        if played == advice || best_chance == 0.0 || chance == 1.0 {
            return Self::default();
        }
        let given_up = (1.0 - chance / best_chance).max(0.0);
        let own = outcomes.and_then(|it| it.mean_shots_left(chance));
        let advised = Outcomes::of(advice, chart).and_then(|it| it.mean_shots_left(best_chance));
        let estimated = own.zip(advised).map_or(typical_cost(given_up), |(own, best)| own - best);
        Self { given_up, estimated: estimated.clamp(-1.0, 1.0) }
    }

    /// The shots lost, or gained if it is negative. It is a blend of the estimate and what such a
    /// shot typically costs. The more `searching` is left, the rougher the estimate is, and the
    /// less it counts.
    pub(super) fn loss(self, searching: f64) -> f64 {
        // A sure miss loses the whole shot, and no shot can lose more.
        if self.given_up == 1.0 {
            return 1.0;
        }
        let (typical, trust) = (typical_cost(self.given_up), 1.0 / (1.0 + searching / EVEN_TRUST));
        typical + trust * (self.estimated - typical)
    }
}

/// What a shot usually costs if it gives up this share of the advice's chance.
fn typical_cost(given_up: f64) -> f64 {
    TYPICAL_COST * given_up * given_up
}

/// The shots that a report saved, given the `odds` before its shot and that shot's `outcomes`. It
/// has two parts: the luck of hitting or missing, and the luck of getting one kind of hit, such as
/// a sinking, rather than another.
pub(super) fn luck(report: &Report, odds: &Odds, outcomes: Option<&Outcomes>) -> f64 {
    let surprise = f64::from(report.outcome.is_hit()) - odds.chance(report.square);
    let Some(outcomes) = outcomes else { return surprise * PLAIN_HIT };
    let hit_saves = outcomes.after_miss.zip(outcomes.after_hit()).map(|(miss, hit)| miss - hit);
    surprise * hit_saves.unwrap_or(0.0) + outcomes.luck_of_kind(report, odds).unwrap_or(0.0)
}

/// The odds that a review judges by.
pub(super) fn odds_of(chart: &Chart) -> Result<Odds, OddsError> {
    let is_large = chart.rules().size().area() > LARGE_BOARD;
    Odds::with_effort(chart, if is_large { Effort::Quick } else { Effort::Full })
}

/// The answers that a shot at one square may get, and the shots that each would leave to go.
#[derive(Default)]
pub(super) struct Outcomes {
    /// The shots left after a miss, or `None` if the shot cannot miss.
    after_miss: Option<f64>,
    hits: Vec<KindOfHit>,
}

/// One answer other than a miss, such as "hit" or "sunk Cruiser".
struct KindOfHit {
    report: Report,
    /// The chart with this answer on it.
    after: Chart,
    shots_left: f64,
    /// Roughly how many fleets give this answer.
    fleets: f64,
}

impl Outcomes {
    /// Returns `None` if some answer would leave the hits too tangled to estimate.
    pub(super) fn of(square: Square, chart: &Chart) -> Option<Self> {
        let mut outcomes = Self::default();
        for report in answers(chart, square) {
            let mut after = chart.clone();
            if after.record(report.clone()).is_err() {
                continue;
            }
            let estimate = Estimate::of(&after)?;
            if estimate.fleets == 0.0 {
                continue;
            }
            let (shots_left, fleets) = (estimate.still_needed().shots, estimate.fleets);
            match report.outcome {
                Outcome::Miss => outcomes.after_miss = Some(shots_left),
                _ => outcomes.hits.push(KindOfHit { report, after, shots_left, fleets }),
            }
        }
        Some(outcomes)
    }

    /// The shots left on average, if the shot has this chance of a hit.
    fn mean_shots_left(&self, chance: f64) -> Option<f64> {
        match (self.after_hit(), self.after_miss) {
            (Some(hit), Some(miss)) => Some(chance * hit + (1.0 - chance) * miss),
            (hit, miss) => hit.or(miss),
        }
    }

    /// The shots left on average after a hit of any kind, or `None` if the shot cannot hit.
    fn after_hit(&self) -> Option<f64> {
        self.mean_over_hits(&self.hits.iter().map(|hit| hit.fleets).collect::<Vec<_>>())
    }

    /// The shots that this kind of hit saved, compared with the average hit.
    ///
    /// Luck averages zero only if the chances are the true ones, so the fleets that give each kind
    /// of hit are counted exactly, and there is no result if they cannot be. The first kind is the
    /// slowest to count, so it is given whatever fleets the others leave.
    fn luck_of_kind(&self, report: &Report, odds: &Odds) -> Option<f64> {
        let all = odds.layouts()? as f64 * odds.chance(report.square);
        let actual = self.hits.iter().find(|hit| hit.report == *report)?;
        let count = |chart| odds_of(chart).map_or(Some(0), |odds| odds.layouts());
        let others = self.hits[1..].iter().map(|hit| Some(count(&hit.after)? as f64));
        let mut fleets: Vec<f64> = others.collect::<Option<_>>()?;
        fleets.insert(0, (all - fleets.iter().sum::<f64>()).max(0.0));
        Some(self.mean_over_hits(&fleets)? - actual.shots_left)
    }

    /// The average of the shots left after each kind of hit, where `fleets` says how many fleets
    /// give each kind.
    fn mean_over_hits(&self, fleets: &[f64]) -> Option<f64> {
        let total: f64 = zip(&self.hits, fleets).map(|(hit, fleets)| hit.shots_left * fleets).sum();
        let all: f64 = fleets.iter().sum();
        (all > 0.0).then(|| total / all)
    }
}

/// Every answer that these rules have words for, whether or not it is possible on this chart.
fn answers(chart: &Chart, square: Square) -> Vec<Report> {
    let rules = chart.rules();
    let said = |outcome| Report::new(square, outcome);
    let sunk = |ship: &Ship, span| said(Outcome::Sunk { ship: ship.clone(), span });
    let mut hits = *chart.hits();
    hits.insert(square);

    let mut answers = vec![said(Outcome::Miss), said(Outcome::Hit)];
    for (index, ship) in chart.afloat().iter().enumerate() {
        if chart.afloat()[..index].contains(ship) {
            continue;
        }
        if rules.hits() == Hits::Named {
            answers.push(Report::hit_on(square, ship.clone()));
        }
        let spans = hits.spans(ship.length()).filter(|span| span.contains(square));
        match rules.sinking() {
            Sinking::Cells => answers.extend(spans.map(|span| sunk(ship, Some(span)))),
            Sinking::Name => answers.push(sunk(ship, None)),
            Sinking::None => {}
        }
    }
    answers
}
