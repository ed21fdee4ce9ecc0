//! A position from a whole text: a log, a pasted grid, or an earlier release's `assist.txt`.

use anyhow::{Result, bail, ensure};

use super::readings::{self, is_possible, short_list};
use super::written::log::{self, LogLine};
use super::written::{self, Row, grid, wrecks};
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

/// Reads a log or a grid under `rules`, or an `assist.txt` under the rules in it. This searches for
/// a fleet, so it can be slow. The error names the line, if one is to blame.
pub(crate) fn import(text: &str, rules: &Rules) -> Result<Import> {
    if let Some(chart) = read_position(text).transpose()? {
        ensure!(is_possible(&chart), OddsError::Impossible);
        return Ok(Import { chart, is_grid: false, remark: None, skipped: Vec::new() });
    }
    let (rows, mut skipped) = (written::rows(text).collect::<Result<Vec<Row>>>()?, Vec::new());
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
        (chart_of_log(&log, rules)?, Vec::new())
    };
    let sunk = sunk.iter().map(|(ship, span)| format!("the {ship} at {span}"));
    let assumed = short_list(sunk.collect(), Rules::MAX_SHIPS)
        .map(|sunk| format!("Taken as sunk: {sunk}. A hit on a ship afloat is H."));
    let left_out = short_list(skipped.clone(), MAX_NAMED).map(|list| format!("Skipped: {list}."));
    let remark = assumed.into_iter().chain(left_out).reduce(|one, other| format!("{one} {other}"));
    Ok(Import { chart, is_grid, remark, skipped })
}

/// The chart that a log gives, with one report for each line. Searching for a fleet is slow, so
/// that is done only to choose between a line's readings, and once at the end.
fn chart_of_log(lines: &[LogLine], rules: &Rules) -> Result<Chart> {
    let mut chart = Chart::new(rules);
    for LogLine { number, report } in lines {
        let mut readings = readings::allowed(&chart, report);
        if readings.len() > 1 {
            readings.retain(is_possible);
        }
        if readings.len() > 1 {
            let meanings = readings.iter().filter_map(|chart| chart.reports().last());
            let choices = notation::join(meanings.map(|report| format!("\"{report}\"")), "or");
            bail!("line {number}: \"{report}\" could be {choices}; write the one that it was");
        }
        let Some(reading) = readings.pop() else { break };
        chart = reading;
    }
    // `taken` counts the lines that the chart accepted. `blamed` is the index of the first line
    // that cannot be true.
    let taken = chart.reports().len();
    let blamed = match is_possible(&chart) {
        true if taken == lines.len() => return Ok(chart),
        true => taken,
        // The mistake may be on an earlier line than the one where it showed. An impossible chart
        // stays impossible as reports are added, so a binary search finds that line.
        false => {
            let lengths = Vec::from_iter(0..taken);
            let possible = lengths.partition_point(|&length| is_possible(&chart.rewound(length)));
            possible.checked_sub(1).ok_or(OddsError::Impossible)?
        }
    };
    let quote = |report: &Report| {
        let line = lines.iter().find(|line| line.report.square == report.square);
        line.map_or(report.to_string(), |line| format!("line {} ({report})", line.number))
    };
    let objection = readings::objection(&chart.rewound(blamed), &lines[blamed].report);
    bail!("line {}: {}", lines[blamed].number, objection.describe(quote))
}
