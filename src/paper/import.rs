//! A position from a whole text: a log, a pasted grid, or an earlier release's `assist.txt`.

use anyhow::{Result, anyhow, bail, ensure};

use super::readings::{self, is_possible, short_list};
use super::written::log::{self, LogLine};
use super::written::{self, WrittenReport, grid, wrecks};
use crate::game::{Chart, Report, Rules, notation, text};
use crate::odds::OddsError;
use crate::session::record::read_position;

/// How many of the things that were skipped are named. The rest are counted.
const MAX_NAMED: usize = 8;

/// The position that a text gives. Some fleet agrees with it.
#[derive(Debug)]
pub(crate) struct Import {
    pub(crate) chart: Chart,
    /// Whether the text was a grid, which does not give the order of its shots.
    pub(crate) is_grid: bool,
    /// The titles, notes and columns that are no part of the position.
    pub(crate) skipped: Vec<String>,
    /// What to tell the player: what was skipped, and which ships of a grid were taken as sunk.
    pub(crate) remark: Option<String>,
}

/// A report that was taken, and the chart as it stood before.
struct TakenLine {
    number: usize,
    report: WrittenReport,
    before: Chart,
}

/// Reads a log or a grid under `rules`, or an `assist.txt` under the rules in it. This searches for a
/// fleet, so it can be slow. The error names the line, if one is to blame.
pub(crate) fn import(text: &str, rules: &Rules) -> Result<Import> {
    if let Some(chart) = read_position(text).transpose()? {
        ensure!(is_possible(&chart), OddsError::Impossible);
        return Ok(Import { chart, is_grid: false, remark: None, skipped: Vec::new() });
    }
    let (rows, mut skipped) = (written::rows(text)?, Vec::new());
    let is_grid = !log::has_header(&rows) && grid::is_grid(&rows, rules);
    let (chart, sunk) = if is_grid {
        wrecks::chart(&grid::read(&rows, rules, &mut skipped)?, rules)?
    } else {
        let log = log::read(&rows, rules, &mut skipped)?;
        ensure!(
            !log.is_empty() || text::is_blank(text),
            "no report was found{}; write a report a line, like \"E5 hit\", or a grid of . M H X",
            skipped.first().map_or(String::new(), |first| format!(" in {first} or after it"))
        );
        (from_log(log, rules)?, Vec::new())
    };
    let sunk = sunk.iter().map(|(ship, span)| format!("the {ship} at {span}"));
    let remarks = [
        short_list(sunk.collect(), Rules::MAX_SHIPS)
            .map(|sunk| format!("Taken as sunk: {sunk}. A hit on a ship afloat is H.")),
        short_list(skipped.clone(), MAX_NAMED).map(|skipped| format!("Skipped: {skipped}.")),
    ];
    let remark = remarks.into_iter().flatten().reduce(|one, other| format!("{one} {other}"));
    Ok(Import { chart, is_grid, remark, skipped })
}

/// A fleet is searched for only to choose between readings, and once at the end.
fn from_log(lines: Vec<LogLine>, rules: &Rules) -> Result<Chart> {
    let mut chart = Chart::new(rules);
    let mut taken = Vec::new();
    for LogLine { number, report } in lines {
        let mut readings = readings::allowed(&chart, &report);
        if readings.len() > 1 {
            readings.retain(is_possible);
        }
        let line = TakenLine { number, report, before: chart.clone() };
        match &readings[..] {
            [only] => chart = only.clone(),
            [] => {
                // The mistake may be on an earlier line, and only show here.
                check_possible(&chart, &taken)?;
                return Err(refusal(&line, &taken));
            }
            several => {
                let meanings = several.iter().filter_map(|chart| chart.reports().last());
                let quoted: Vec<_> = meanings.map(|report| format!("\"{report}\"")).collect();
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
