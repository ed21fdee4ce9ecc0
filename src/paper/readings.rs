//! What a written report can mean on a chart, and why it cannot be true if it can mean nothing.

use std::fmt;

use super::written::{OutcomeWord, WrittenReport};
use crate::game::{Chart, ImpossibleReport, Outcome, Report, Sinking};
use crate::odds::{self, OddsError};
use crate::session::wording;

/// How many of the clashing earlier reports an objection quotes.
const MAX_QUOTED: usize = 12;
/// How many meanings of one report are searched for clashes, which is slow.
const MAX_BLAMED_MEANINGS: usize = 4;

/// Why a report was not taken. It is displayed with the reports that it clashes with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Objection {
    pub(crate) cause: String,
    /// The earlier reports that rule it out, oldest first. The friend may have slipped in any.
    pub(crate) clashes: Vec<Report>,
    /// Whether every report would fit if sinkings were not announced.
    suggests_secret_sinkings: bool,
}

impl Objection {
    pub(super) fn new(cause: impl ToString) -> Self {
        Self { cause: cause.to_string(), clashes: Vec::new(), suggests_secret_sinkings: false }
    }

    /// The objection in words, with each earlier report as `quote` gives it.
    pub(super) fn describe(&self, quote: impl Fn(&Report) -> String) -> String {
        let clashes = short_list(self.clashes.iter().map(quote).collect(), MAX_QUOTED);
        let clashes = clashes.map_or(String::new(), |list| format!("; it clashes with {list}"));
        let advice = match self.suggests_secret_sinkings {
            true => "; if sinkings are not announced in your game, use --sinking none",
            false => "",
        };
        format!("{}{clashes}{advice}", self.cause)
    }
}

impl fmt::Display for Objection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(Report::to_string))
    }
}

/// `a, b and 3 more`, unless there are no items.
pub(super) fn short_list(mut items: Vec<String>, most: usize) -> Option<String> {
    let more = items.split_off(most.min(items.len()));
    items.extend((!more.is_empty()).then(|| format!("{} more", more.len())));
    (!items.is_empty()).then(|| wording::list(items))
}

/// The chart after each meaning of the report that is not plainly impossible. This is quick, since
/// it looks for no fleet.
pub(super) fn allowed(chart: &Chart, written: &WrittenReport) -> Vec<Chart> {
    written.meanings(chart).iter().filter_map(|report| after(chart, report).ok()).collect()
}

/// A search that gives up is no proof, so the friend gets the benefit of the doubt.
pub(super) fn is_possible(chart: &Chart) -> bool {
    odds::check(chart) != Err(OddsError::Impossible)
}

/// Why no fleet agrees with any meaning of the report.
pub(super) fn objection(chart: &Chart, written: &WrittenReport) -> Objection {
    if let Err(cause) = chart.check_target(written.square) {
        let clashes =
            chart.reports().iter().filter(|&old| old.square == written.square).cloned().collect();
        return Objection { clashes, ..Objection::new(cause) };
    }
    let meanings = written.meanings(chart);
    let causes: Vec<ImpossibleReport> =
        meanings.iter().filter_map(|meaning| after(chart, meaning).err()).collect();
    if let Some(cause) = causes.iter().find(|cause| is_about_the_rules(cause)) {
        return Objection::new(cause);
    }
    let cause = match causes.first() {
        _ if causes.len() < meanings.len() => format!("no fleet agrees with \"{written}\""),
        Some(first) if causes.iter().all(|cause| cause == first) => first.to_string(),
        _ => format!("no ship afloat fits \"{written}\""),
    };
    let suggests_secret_sinkings =
        written.outcome != OutcomeWord::Sunk && fits_secret_sinkings(chart, &meanings);
    Objection { cause, clashes: clashes(chart, &meanings), suggests_secret_sinkings }
}

fn after(chart: &Chart, report: &Report) -> Result<Chart, ImpossibleReport> {
    let mut chart = chart.clone();
    chart.record(report.clone())?;
    Ok(chart)
}

/// Whether the report is of a kind that these rules never give, so that no earlier report is to
/// blame.
fn is_about_the_rules(cause: &ImpossibleReport) -> bool {
    use ImpossibleReport::{NameGiven, SinkingAnnounced, SpanGiven};
    matches!(cause, NameGiven | SinkingAnnounced | SpanGiven(_))
}

fn clashes(chart: &Chart, meanings: &[Report]) -> Vec<Report> {
    // No slip in an earlier answer can have sunk a ship on squares that were never fired at.
    let could_be_true = |report: &&Report| match report.outcome {
        Outcome::Sunk { span: Some(span), .. } => {
            span.squares().all(|square| square == report.square || chart.is_tried(square))
        }
        _ => true,
    };
    let searched = meanings.iter().filter(could_be_true).take(MAX_BLAMED_MEANINGS);
    let blamed: Vec<usize> = searched.flat_map(|report| odds::clash(chart, report)).collect();
    let earlier = chart.reports().iter().cloned().enumerate();
    earlier.filter(|(index, _)| blamed.contains(index)).map(|(_, report)| report).collect()
}

fn fits_secret_sinkings(chart: &Chart, meanings: &[Report]) -> bool {
    if chart.rules().sinking() == Sinking::None {
        return false;
    }
    let mut secret = Chart::new(&chart.rules().clone().with_sinking(Sinking::None));
    for report in chart.reports().iter().cloned() {
        if secret.record(report).is_err() {
            return false;
        }
    }
    let mut charts = meanings.iter().filter_map(|report| after(&secret, report).ok());
    charts.any(|chart| odds::check(&chart).is_ok())
}
