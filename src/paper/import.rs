//! A position from a whole text: a log, a pasted grid, or a position that was kept.

use std::fmt::Display;

use thiserror::Error;

use super::readings::{self, is_possible};
use super::written::{GridReading, LogLine, WrittenReport};
use super::{Position, file, written};
use crate::game::{Chart, Report, Rules, notation};
use crate::odds::OddsError;

/// Why a text gives no position. It names the line, if one is to blame.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{0}")]
pub(crate) struct ImportError(String);

impl ImportError {
    pub(super) fn at(line: usize, cause: impl Display) -> Self {
        Self(format!("line {line}: {cause}"))
    }
}

/// A report that was taken, and the chart as it stood before.
struct TakenLine {
    number: usize,
    report: WrittenReport,
    before: Chart,
}

impl Position {
    /// Reads a log or a grid under `rules`, or a kept position under its own. This searches for a
    /// fleet, so it can be slow.
    pub(crate) fn import(text: &str, rules: &Rules) -> Result<Self, ImportError> {
        if file::is_kept_position(text) {
            text.parse()
        } else if written::is_grid(text, rules) {
            from_grid(text, rules)
        } else {
            from_log(written::log_lines(text, rules), rules)
        }
    }
}

fn from_grid(text: &str, rules: &Rules) -> Result<Position, ImportError> {
    let readings = written::grid_readings(text, rules);
    let readings = readings.map_err(|cause| ImportError(cause.to_string()))?;
    let mut possible = readings.into_iter().filter(|reading| is_possible(&reading.chart));
    match (possible.next(), possible.next()) {
        (Some(only), None) => Ok(Position { chart: only.chart }),
        (Some(one), Some(other)) => Err(two_ways(&one, &other)),
        (None, _) => Err(ImportError("no fleet agrees with this grid".into())),
    }
}

fn two_ways(one: &GridReading, other: &GridReading) -> ImportError {
    let only_in = |this: &GridReading, that: &GridReading| -> Vec<String> {
        let own = this.wrecks.iter().filter(|span| !that.wrecks.contains(span));
        own.map(ToString::to_string).collect()
    };
    let (first, second) = (only_in(one, other), only_in(other, one));
    ImportError(format!(
        "the wrecks can be read two ways, as {} or as {}; say which with a line like \"sunk {}\"",
        first.join(" and "),
        second.join(" and "),
        first.first().map_or("A1-E1", String::as_str),
    ))
}

/// A fleet is searched for only to choose between readings, and once at the end.
pub(super) fn from_log(
    lines: impl IntoIterator<Item = LogLine>,
    rules: &Rules,
) -> Result<Position, ImportError> {
    let mut chart = Chart::new(rules);
    let mut taken = Vec::new();
    for LogLine { number, report } in lines {
        let report = report.map_err(|cause| ImportError::at(number, cause))?;
        let mut readings = readings::allowed(&chart, &report);
        if readings.len() > 1 {
            readings.retain(|reading| is_possible(&reading.chart));
        }
        let line = TakenLine { number, report, before: chart.clone() };
        match &readings[..] {
            [only] => chart = only.chart.clone(),
            [] => {
                // The mistake may be older, and only now plain to see.
                check_possible(&chart, &taken)?;
                return Err(refusal(&line, &taken));
            }
            several => {
                let quoted: Vec<_> =
                    several.iter().map(|one| format!("\"{}\"", one.report)).collect();
                let (report, choices) = (line.report, notation::one_of(&quoted));
                let cause = format!("\"{report}\" could be {choices}; write the one that it was");
                return Err(ImportError::at(number, cause));
            }
        }
        taken.push(line);
    }
    check_possible(&chart, &taken)?;
    Ok(Position { chart })
}

/// If no fleet agrees with the chart, blames the first line after which that was so. No later
/// report can bring a fleet back, so a binary search finds it.
fn check_possible(chart: &Chart, taken: &[TakenLine]) -> Result<(), ImportError> {
    if is_possible(chart) {
        return Ok(());
    }
    let possible = taken.partition_point(|line| is_possible(&line.before));
    Err(match taken[..possible].last() {
        Some(line) => refusal(line, taken),
        None => ImportError(OddsError::Impossible.to_string()),
    })
}

fn refusal(line: &TakenLine, taken: &[TakenLine]) -> ImportError {
    let quote =
        |report: &Report| match taken.iter().find(|earlier| earlier.report.square == report.square)
        {
            Some(earlier) => format!("line {} ({report})", earlier.number),
            None => report.to_string(),
        };
    ImportError::at(line.number, readings::objection(&line.before, &line.report).describe(quote))
}
