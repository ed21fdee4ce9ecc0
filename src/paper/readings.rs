//! What a written report can mean on a chart, and why it cannot be true if it can mean nothing.
//!
//! A report like `E6 sunk` leaves out the ship and its squares, so it has several meanings. A
//! reading is the chart with one of those meanings added.

use std::collections::BTreeSet;
use std::fmt;

use super::written::WrittenReport;
use crate::game::{Chart, ImpossibleReport, Report, Sinking, Span, notation};
use crate::odds::{self, OddsError};

/// How many of the clashing earlier reports an objection quotes.
const MAX_QUOTED: usize = 12;
/// Finding the reports that clash with a meaning is slow, so it is done for at most this many of a
/// report's meanings.
const MAX_BLAMED_MEANINGS: usize = 4;
const RULES_ADVICE: &str = "; if sinkings are not announced in your game, use --sinking none";

/// Why a report was not taken. It is displayed with the reports that it clashes with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Objection {
    pub(crate) cause: String,
    /// The earlier reports that rule it out, oldest first. Any of them may be the friend's mistake.
    pub(crate) clashes: Vec<Report>,
    /// The end of the message, which suggests other rules if those would fit. It is often empty.
    advice: &'static str,
}

impl Objection {
    pub(super) fn new(cause: impl ToString) -> Self {
        Self { cause: cause.to_string(), clashes: Vec::new(), advice: "" }
    }

    /// The objection in words, with each earlier report as `quote` gives it.
    pub(super) fn describe(&self, quote: impl Fn(&Report) -> String) -> String {
        let clashes = short_list(self.clashes.iter().map(quote).collect(), MAX_QUOTED);
        let clashes = clashes.map_or(String::new(), |list| format!("; it clashes with {list}"));
        format!("{}{clashes}{}", self.cause, self.advice)
    }
}

impl fmt::Display for Objection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(Report::to_string))
    }
}

/// A phrase like `a, b and 3 more` that names at most `most` items, or `None` if there are no
/// items.
pub(super) fn short_list(mut items: Vec<String>, most: usize) -> Option<String> {
    let more = items.split_off(most.min(items.len()));
    items.extend((!more.is_empty()).then(|| format!("{} more", more.len())));
    (!items.is_empty()).then(|| notation::join(items, "and"))
}

/// The readings of the report that are not plainly impossible. This is quick, since it does not
/// search for a fleet that agrees with them.
pub(super) fn allowed(chart: &Chart, written: &WrittenReport) -> Vec<Chart> {
    written.meanings(chart).iter().filter_map(|report| after(chart, report).ok()).collect()
}

/// Whether some fleet may agree with the chart. A search that gives up proves nothing, so the
/// friend then gets the benefit of the doubt.
pub(super) fn is_possible(chart: &Chart) -> bool {
    odds::check(chart) != Err(OddsError::Impossible)
}

/// Why no fleet agrees with any meaning of the report.
pub(super) fn objection(chart: &Chart, written: &WrittenReport) -> Objection {
    if let Err(cause) = chart.check_target(written.square) {
        let clashes = Vec::from_iter(chart.report_on(written.square).cloned());
        return Objection { clashes, ..Objection::new(cause) };
    }
    let meanings = written.meanings(chart);
    let causes = Vec::from_iter(meanings.iter().filter_map(|report| after(chart, report).err()));
    if let Some(cause) = causes.iter().find(|cause| is_about_the_rules(cause)) {
        return Objection::new(cause);
    }
    // A meaning that has no cause was accepted by the chart, and only the search for a fleet ruled
    // it out.
    let cause = match causes.first() {
        _ if causes.len() < meanings.len() => format!("no fleet agrees with \"{written}\""),
        Some(first) if causes.iter().all(|cause| cause == first) => first.to_string(),
        _ => format!("no ship afloat fits \"{written}\""),
    };
    let advice = if fits_secret_sinkings(chart, &meanings) { RULES_ADVICE } else { "" };
    Objection { cause, clashes: clashes(chart, &meanings), advice }
}

/// A copy of the chart with one more report.
fn after(chart: &Chart, report: &Report) -> Result<Chart, ImpossibleReport> {
    let mut chart = chart.clone();
    chart.record(report.clone()).map(|()| chart)
}

/// Whether the report is of a kind that these rules never give, so that no earlier report is to
/// blame.
fn is_about_the_rules(cause: &ImpossibleReport) -> bool {
    use ImpossibleReport::{NameGiven, SinkingAnnounced, SpanGiven};
    matches!(cause, NameGiven | SinkingAnnounced | SpanGiven(_))
}

/// The earlier reports that rule out any of these meanings, oldest first.
fn clashes(chart: &Chart, meanings: &[Report]) -> Vec<Report> {
    // No mistake in an earlier answer can have sunk a ship on squares that were never fired at.
    let could_be_true = |report: &&Report| {
        let mut wreck = report.outcome.span().into_iter().flat_map(Span::squares);
        wreck.all(|square| square == report.square || chart.is_tried(square))
    };
    let searched = meanings.iter().filter(could_be_true).take(MAX_BLAMED_MEANINGS);
    let blamed: BTreeSet<usize> = searched.flat_map(|report| odds::clash(chart, report)).collect();
    blamed.into_iter().filter_map(|index| chart.reports().get(index).cloned()).collect()
}

/// Whether the chart and one of the meanings would be possible if sinkings were not announced. That
/// is so when a friend keeps answering "hit" for ships that must have sunk.
fn fits_secret_sinkings(chart: &Chart, meanings: &[Report]) -> bool {
    let mut secret = Chart::new(&chart.rules().clone().with_sinking(Sinking::None));
    chart.rules() != secret.rules()
        && chart.reports().iter().all(|report| secret.record(report.clone()).is_ok())
        && meanings.iter().flat_map(|it| after(&secret, it)).any(|it| odds::check(&it).is_ok())
}
