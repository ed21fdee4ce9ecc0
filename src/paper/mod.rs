//! Help with a game that is played somewhere else, on paper or with a boxed set.
//!
//! A [`Position`] is what the friend has reported so far, and [`respond`] takes it one step on or
//! back. `readings` decides what a report can mean, `import` reads a whole log or grid, and `old_file`
//! is the form in which a position is kept.

mod import;
pub(crate) mod old_file;
mod readings;
pub(crate) mod written;

pub(crate) use import::{Import, import};
pub(crate) use readings::Objection;

use crate::coach;
use crate::game::{Chart, Report, Rules, Square};
use crate::odds::Odds;
use crate::paper::written::WrittenReport;

/// Some rules, and reports that a fleet agrees with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    chart: Chart,
}

/// What the player asks of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PaperInput {
    /// Only its odds.
    Look,
    /// The friend's answer to a shot, or the reading that the player chose.
    Report(WrittenReport),
    /// Take back the last report.
    Undo,
    /// Forget every report.
    Restart,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PaperReply {
    /// The position as it now stands.
    Advice { position: Box<Position>, odds: Odds, best: Option<Square> },
    /// The report can mean any of these, and a fleet agrees with each. Nothing has changed.
    Question(Vec<Report>),
    /// Nothing has changed.
    Refused(Objection),
}

impl From<Import> for Position {
    fn from(import: Import) -> Self {
        Self { chart: import.chart }
    }
}

impl std::fmt::Display for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        writeln!(f, "battleship position 1")?;
        for line in crate::game::notation::rule_lines(self.chart.rules()) {
            writeln!(f, "{line}")?;
        }
        for report in self.chart.reports() {
            writeln!(f, "report {report}")?;
        }
        writeln!(f, "end")
    }
}

impl Position {
    pub(crate) fn new(rules: &Rules) -> Self {
        Self { chart: Chart::new(rules) }
    }

    pub(crate) fn chart(&self) -> &Chart {
        &self.chart
    }

    fn without_last_report(&self) -> Option<Self> {
        let kept = self.chart.reports().len().checked_sub(1)?;
        Some(Self { chart: self.chart.rewound(kept) })
    }
}

/// Takes one step. This searches and counts, so the screen calls it on a worker.
pub(crate) fn respond(position: &Position, input: &PaperInput) -> PaperReply {
    match input {
        PaperInput::Look => advise(position.clone()),
        PaperInput::Restart => advise(Position::new(position.chart.rules())),
        PaperInput::Report(written) => take_report(position, written),
        PaperInput::Undo => match position.without_last_report() {
            Some(earlier) => advise(earlier),
            None => PaperReply::Refused(Objection::new("there is no report to take back")),
        },
    }
}

fn take_report(position: &Position, written: &WrittenReport) -> PaperReply {
    let mut readings = readings::allowed(&position.chart, written);
    readings.retain(|reading| readings::is_possible(&reading.chart));
    match &readings[..] {
        [] => PaperReply::Refused(readings::objection(&position.chart, written)),
        [only] => advise(Position { chart: only.chart.clone() }),
        _ => PaperReply::Question(readings.into_iter().map(|reading| reading.report).collect()),
    }
}

fn advise(position: Position) -> PaperReply {
    match Odds::of(&position.chart) {
        Ok(odds) => {
            let best = coach::advice(&position.chart, &odds, &[]);
            PaperReply::Advice { position: Box::new(position), odds, best }
        }
        Err(cause) => PaperReply::Refused(Objection::new(cause)),
    }
}

#[cfg(test)]
mod tests;
