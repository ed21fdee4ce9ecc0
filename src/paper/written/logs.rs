//! A whole game as people write it: a log with a report a line, or a pasted grid.

use super::words::{is_number, words};
use super::{OutcomeWord, WrittenReport, grids};
use crate::game::notation::NotationError;
use crate::game::{Rules, Size, text};

/// These look like comments, but the rest of their row is a report that must not be lost.
const SPREADSHEET_ERRORS: [&str; 6] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!"];

/// One report of a log.
#[derive(Clone, Debug)]
pub(crate) struct LogLine {
    /// Counted from 1, as an editor does.
    pub(crate) number: usize,
    pub(crate) report: Result<WrittenReport, NotationError>,
}

/// Whether the text is a grid: it has a board's worth of rows, and no report beside them.
pub(crate) fn is_grid(input: &str, rules: &Rules) -> bool {
    let is_report = |line: &&&str| !is_skipped(line) && WrittenReport::parse(line, rules).is_ok();
    let (rows, others): (Vec<&str>, Vec<&str>) =
        input.lines().partition(|line| grids::is_row(line));
    // `1,H,5,M` may be a row or a report, so most of the lines like it decide.
    let reports = rows.iter().filter(is_report).count();
    let not_reports = rows.iter().filter(|line| !is_skipped(line)).count() - reports;
    let has_reports = reports > not_reports || others.iter().any(|line| is_report(&line));
    rows.len() >= usize::from(Size::MIN) && !has_reports
}

/// The lines that should be reports: all but empty ones, comments and the headings above the first.
pub(crate) fn log_lines<'a>(input: &'a str, rules: &'a Rules) -> impl Iterator<Item = LogLine> {
    let parse = |line| WrittenReport::parse(line, rules);
    let is_report = |line| parse(line).is_ok() || !is_heading(line);
    let first_report = input.lines().position(|line| !is_skipped(line) && is_report(line));
    // A text of nothing but headings is no log, and its first line is refused.
    let headings = first_report.unwrap_or(0);
    let lines = input.lines().enumerate().filter(|(_, line)| !is_skipped(line));
    lines
        .filter(move |&(index, _)| index >= headings)
        .map(move |(index, line)| LogLine { number: index + 1, report: parse(line) })
}

/// A comment, or a line with nothing but punctuation, such as a spreadsheet's empty row.
fn is_skipped(line: &str) -> bool {
    let line = text::clean(line);
    let is_failed_cell = SPREADSHEET_ERRORS.iter().any(|error| line.starts_with(error));
    (line.starts_with('#') && !is_failed_cell) || !line.contains(char::is_alphanumeric)
}

/// A title, or a header like `shot,square,hit/miss`. A mistyped report must not pass for one, so it
/// has no digit, and no lone outcome as `El miss` has.
fn is_heading(line: &str) -> bool {
    let words = words(line);
    let outcomes = words.iter().filter(|word| OutcomeWord::parse(word).is_some() && word.len() > 1);
    let is_long_enough = words.concat().len() > 3;
    is_long_enough
        && outcomes.count() != 1
        && !words.iter().any(|word| is_number(word))
        && !grids::is_row(line)
}
