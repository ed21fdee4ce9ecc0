//! A position from a whole text: a log, a pasted grid, or the file that `assist` once kept.

use anyhow::{Context, Result, anyhow, bail};

use super::old_file;
use super::readings::{self, is_possible};
use super::written::{self, GridReading, LogLine, Sheet, WrittenGrid, WrittenReport};
use crate::game::{Chart, Report, Rules, notation};
use crate::odds::OddsError;
use crate::session::wording;

/// What a text says. A fleet agrees with it.
#[derive(Debug)]
pub(crate) struct Import {
    pub(crate) chart: Chart,
    /// A grid does not tell the order of its shots.
    pub(crate) is_grid: bool,
    /// How it was understood, where its writer may have meant something else.
    pub(crate) remark: Option<String>,
}

/// A report that was taken, and the chart as it stood before.
struct TakenLine {
    number: usize,
    report: WrittenReport,
    before: Chart,
}

/// Reads a log or a grid under `rules`, or a kept position under its own. This searches for a fleet,
/// so it can be slow. The error names the line, if one is to blame.
pub(crate) fn import(text: &str, rules: &Rules) -> Result<Import> {
    let sheet = Sheet::new(text);
    let chart = if old_file::is_one(text) {
        let (rules, log) = old_file::read(text)?;
        from_log(log, &rules)?
    } else if let Some(grid) = WrittenGrid::find(&sheet, rules)? {
        return from_grid(&grid, rules);
    } else {
        from_log(written::log_lines(&sheet, rules)?, rules)?
    };
    let is_unread = chart.reports().is_empty() && !text.trim().is_empty();
    let remark =
        is_unread.then_some("No report was found. A line that starts with # is a comment.");
    Ok(Import { chart, is_grid: false, remark: remark.map(Into::into) })
}

fn from_grid(grid: &WrittenGrid, rules: &Rules) -> Result<Import> {
    let readings = written::grid_readings(grid, rules, is_possible)?;
    let [GridReading { wrecks, chart }] = &readings[..] else {
        bail!(two_ways(&readings[0], &readings[1]));
    };
    let sunk = wrecks.iter().map(|sunk| format!("the {} at {}", sunk.ship, sunk.span));
    let remark = (!wrecks.is_empty())
        .then(|| format!("Taken as sunk: {}. A hit on a ship afloat is H.", wording::list(sunk)));
    Ok(Import { chart: chart.clone(), is_grid: true, remark })
}

fn two_ways(one: &GridReading, other: &GridReading) -> String {
    let only_in = |this: &GridReading, that: &GridReading| -> Vec<String> {
        let spans = this.wrecks.iter().map(|sunk| sunk.span);
        let own = spans.filter(|&span| that.wrecks.iter().all(|sunk| sunk.span != span));
        own.map(|span| span.to_string()).collect()
    };
    let (first, second) = (only_in(one, other), only_in(other, one));
    format!(
        "the wrecks can be read two ways, as {} or as {}; say which with a line like \"sunk {}\"",
        first.join(" and "),
        second.join(" and "),
        first.first().map_or("A1-E1", String::as_str),
    )
}

/// A fleet is searched for only to choose between readings, and once at the end.
fn from_log(lines: Vec<LogLine>, rules: &Rules) -> Result<Chart> {
    let mut chart = Chart::new(rules);
    let mut taken = Vec::new();
    for LogLine { number, report } in lines {
        let report = report.with_context(|| format!("line {number}"))?;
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
                bail!("line {number}: \"{report}\" could be {choices}; write the one that it was");
            }
        }
        taken.push(line);
    }
    check_possible(&chart, &taken)?;
    Ok(chart)
}

/// If no fleet agrees with the chart, blames the first line after which that was so. No later
/// report can bring a fleet back, so a binary search finds it.
fn check_possible(chart: &Chart, taken: &[TakenLine]) -> Result<()> {
    if is_possible(chart) {
        return Ok(());
    }
    let possible = taken.partition_point(|line| is_possible(&line.before));
    Err(match taken[..possible].last() {
        Some(line) => refusal(line, taken),
        None => OddsError::Impossible.into(),
    })
}

fn refusal(line: &TakenLine, taken: &[TakenLine]) -> anyhow::Error {
    let quote =
        |report: &Report| match taken.iter().find(|earlier| earlier.report.square == report.square)
        {
            Some(earlier) => format!("line {} ({report})", earlier.number),
            None => report.to_string(),
        };
    let objection = readings::objection(&line.before, &line.report);
    anyhow!("line {}: {}", line.number, objection.describe(quote))
}
