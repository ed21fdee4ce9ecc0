//! A whole game as people write it, with a report a line.

use anyhow::{Result, anyhow};

use super::columns::{Columns, TWO_PLAYERS};
use super::reports::WrittenReport;
use super::sheet::{Sheet, SheetLine};
use super::words::{OutcomeWord, is_number, is_square, without_shot_number, words};
use crate::game::Rules;

/// These look like comments, but the rest of their row is a report that must not be lost.
const SPREADSHEET_ERRORS: [&str; 6] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!"];

/// One report of a log.
#[derive(Debug)]
pub(crate) struct LogLine {
    /// Counted from 1, as an editor does.
    pub(crate) number: usize,
    pub(crate) report: Result<WrittenReport>,
}

/// The lines that should be reports: all but empty ones, comments, headers and any titles above the
/// first report.
pub(crate) fn log_lines(sheet: &Sheet, rules: &Rules) -> Result<Vec<LogLine>> {
    let (mut log, mut columns, mut first_title) = (Vec::new(), None, None);
    for line in sheet.lines() {
        let line = line?;
        if let Some(header) = Columns::of(&line).filter(|_| log.is_empty()) {
            columns = Some(header);
        } else if is_comment(&line) {
            continue;
        } else if let Some(columns) = columns.as_mut().filter(|_| line.cells.len() > 1) {
            let said = columns.report(&line);
            // A row may hold only a note, or the number of a shot that was never fired.
            let is_empty = said.as_ref().is_ok_and(|said| {
                let words = words(said);
                words.len() <= 1 && words.iter().all(|word| is_number(word))
            });
            if !is_empty || !is_title(&line.joined()) {
                log.push(read(line.number, said, rules));
            }
        } else if log.is_empty() && columns.is_none() && is_title(&line.joined()) {
            first_title.get_or_insert_with(|| read(line.number, Ok(line.joined()), rules));
        } else {
            log.push(read(line.number, Ok(line.joined()), rules));
        }
    }
    // A text of nothing but titles is no log, and its first line is refused.
    log.extend(first_title.filter(|_| log.is_empty() && columns.is_none()));
    Ok(log)
}

fn read(number: usize, said: Result<String>, rules: &Rules) -> LogLine {
    let report = said.and_then(|said| {
        WrittenReport::parse(&said, rules)
            .map_err(|cause| if has_two_shots(&said) { anyhow!(TWO_PLAYERS) } else { cause.into() })
    });
    LogLine { number, report }
}

/// As in `1 A1 hit D4 miss`.
fn has_two_shots(line: &str) -> bool {
    let is_shot = |three: &&[String]| is_square(&three[..2]) && is_outcome(&three[2]);
    words(line).windows(3).filter(is_shot).count() == 2
}

/// A line that starts with `#` and is no numbered report, or one with nothing but punctuation, such
/// as a spreadsheet's empty row.
pub(super) fn is_comment(line: &SheetLine<'_>) -> bool {
    let line = line.joined();
    match line.strip_prefix('#') {
        Some(numbered) if is_number(numbered) => is_title(numbered),
        Some(_) => !SPREADSHEET_ERRORS.iter().any(|error| line.starts_with(error)),
        None => !line.contains(char::is_alphanumeric),
    }
}

/// Something like `Sam` or `Game 3`. A mistyped report must not pass for one, so it neither starts
/// with a square, as `E5 mis` does, nor has a lone outcome, as `El miss` and `El m` have.
fn is_title(line: &str) -> bool {
    let words = words(line);
    let outcomes = words.iter().filter(|word| is_outcome(word) && word.len() > 1).count();
    let has_outcome = outcomes == 1 || matches!(&words[..], [last] | [_, last] if is_outcome(last));
    let has_square = without_shot_number(&words).get(..2).is_some_and(is_square)
        || (words.iter().any(|word| is_outcome(word)) && words.windows(2).any(is_square));
    !has_outcome && !has_square
}

fn is_outcome(word: &str) -> bool {
    OutcomeWord::parse(word).is_some()
}
