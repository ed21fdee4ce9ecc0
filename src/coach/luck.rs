//! How many shots an answer saved, beside the other answers that the shot might have had.
//!
//! Each answer leaves some estimate of the shots still needed. Weighted by their true chances, the
//! answers' luck comes to zero however poor those estimates are. So shots plus luck is a fair
//! measure of aim, and better estimates only make it steadier.

use std::iter::zip;

use super::prospect::Prospect;
use crate::game::{Chart, Hits, Outcome, Report, Ship, Sinking, Square};
use crate::odds::Odds;

/// What a hit is taken to save where the hits are too tangled to say more.
const PLAIN_HIT: f64 = 1.0;

/// One answer that a shot may get.
struct Branch {
    report: Report,
    after: Chart,
    prospect: Prospect,
}

/// The luck of a report on a chart with these odds. `odds_of` gives those of any other chart.
pub(crate) fn of(
    report: &Report,
    chart: &Chart,
    odds: &Odds,
    odds_of: impl Fn(&Chart) -> Option<Odds>,
) -> f64 {
    let surprise = f64::from(report.outcome.is_hit()) - odds.chance(report.square);
    let Some(branches) = branches(chart, report.square) else { return surprise * PLAIN_HIT };
    let (hits, misses): (Vec<_>, Vec<_>) =
        branches.into_iter().partition(|branch| branch.report.outcome.is_hit());
    let left: Vec<f64> = hits.iter().map(|hit| hit.prospect.shots_left()).collect();
    let rough_fleets: Vec<f64> = hits.iter().map(|hit| hit.prospect.fleets()).collect();

    // The first part is whether it hit at all.
    let mut luck = match misses.first() {
        Some(miss) if !hits.is_empty() => {
            surprise * (miss.prospect.shots_left() - weighted_mean(&left, &rough_fleets))
        }
        _ => 0.0,
    };
    // The second is what kind of hit it was. Only a count gives the true chance of each kind.
    let actual = hits.iter().position(|hit| hit.report == *report);
    if let Some(actual) = actual.filter(|_| hits.len() > 1 && odds.layouts().is_some()) {
        let count = |hit: &Branch| odds_of(&hit.after).map_or(Some(0), |odds| odds.layouts());
        let fleets: Option<Vec<f64>> = hits.iter().map(|hit| Some(count(hit)? as f64)).collect();
        luck += fleets.map_or(0.0, |fleets| weighted_mean(&left, &fleets) - left[actual]);
    }
    luck
}

/// The shots that a good player would still need.
pub(crate) fn shots_left(chart: &Chart) -> f64 {
    let unhit = chart.rules().ship_squares() - chart.hits().len();
    let half_the_water = (chart.untried().count() - unhit) as f64 / 2.0;
    Prospect::of(chart).map_or(unhit as f64 + half_the_water, |prospect| prospect.shots_left())
}

/// Every answer that may be true, unless one of them leaves the hits too tangled.
fn branches(chart: &Chart, square: Square) -> Option<Vec<Branch>> {
    let mut branches = Vec::new();
    for report in answers(chart, square) {
        let mut after = chart.clone();
        if after.record(report.clone()).is_ok() {
            let prospect = Prospect::of(&after)?;
            if prospect.fleets() > 0.0 {
                branches.push(Branch { report, after, prospect });
            }
        }
    }
    Some(branches)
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

fn weighted_mean(values: &[f64], weights: &[f64]) -> f64 {
    let total: f64 = zip(values, weights).map(|(value, weight)| value * weight).sum();
    total / weights.iter().sum::<f64>().max(1.0)
}
