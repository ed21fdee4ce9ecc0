//! Reports, logs, grids and fleets as people write them.
//!
//! A text is first split into [`rows`] of cells. Those are then read either as one `log`, which has
//! a `report` in each row, or as one `grid`, whose sunk ships `wrecks` works out.
//!
//! All the readers keep one rule: every line and every cell is accounted for. A cell is understood,
//! or it is skipped and the player is told so, or the whole text is refused. Nothing that could be
//! a shot is ever skipped.

pub(super) mod grid;
pub(super) mod log;
mod report;
pub(super) mod wrecks;

use std::iter;

use anyhow::{Context, Result, anyhow, ensure};
use csv_core::{ReadRecordResult, ReaderBuilder};

use crate::game::notation::is_number;
use crate::game::{Fleet, Rules, Size, text};
pub(crate) use report::WrittenReport;
use report::{is_square, outcome_named, without_shot_number, words};

/// The characters that may separate cells. If two of them appear on equally many lines, the later
/// in this list is used, since a comma may also be part of a cell.
const DELIMITERS: [char; 4] = [',', '|', ';', '\t'];
/// A row that starts with one of these looks like a comment, but the rest of it is a report that
/// must not be lost.
const SPREADSHEET_ERRORS: [&str; 6] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!"];
/// The most cells in one row, which bounds a buffer of the CSV reader. A log or a grid is at most
/// 1 MiB, so it cannot have this many.
const MAX_CELLS: usize = 1 << 21;
/// The most fleets in a list, which is also the most that `battleship layout` prints.
const MAX_FLEETS: usize = 1_000_000;
/// The longest line in a list of fleets. A fleet of twenty ships takes 160 bytes.
const MAX_FLEET_BYTES: usize = 1024;

/// A line that is not empty, with any further lines that a quoted cell runs over.
pub(super) struct Row {
    /// The number of the row's first line, counted from 1 as an editor does.
    number: usize,
    /// The row as it was written, with its delimiters and its spacing.
    text: String,
    /// The row's cells, cleaned and without their quotes. There is at least one.
    cells: Vec<String>,
}

/// Splits a text into rows of cells. The delimiter is the one that Excel's `sep=;` line names, or
/// else the one that the most lines have. Rows are made as they are asked for, since a list of
/// fleets can have a million. The caller must stop at the first error.
pub(super) fn rows(input: &str) -> impl Iterator<Item = Result<Row>> {
    let text: String = input.chars().map(to_ascii).chain(['\n']).collect();
    let declared = text::strip_keyword(text.trim_start_matches('"'), "sep=");
    let declared = DELIMITERS.into_iter().find(|&c| declared.is_some_and(|it| it.starts_with(c)));
    let lines_with = |&c: &char| text.lines().filter(|line| line.contains(c)).count();
    let delimiter = declared.or(DELIMITERS.into_iter().max_by_key(lines_with)).unwrap_or(',');

    let mut reader = ReaderBuilder::new().delimiter(delimiter as u8).build();
    let (mut bytes, mut ends) = (vec![0; text.len()], vec![0; text.len().min(MAX_CELLS)]);
    let (mut offset, mut lines_read) = (0, 0);
    let rows = iter::from_fn(move || {
        let rest = &text[offset..];
        let empty_lines = &rest[..rest.find(|c| !matches!(c, '\r' | '\n'))?];
        let number = lines_read + empty_lines.matches('\n').count() + 1;
        // The reader copies the cells into `bytes`, one after another, and notes where each ends.
        let (result, read, _, count) = reader.read_record(rest.as_bytes(), &mut bytes, &mut ends);
        let (ReadRecordResult::Record, Some(record)) = (result, rest.get(..read)) else {
            return Some(Err(anyhow!("line {number}: a quotation mark is never closed")));
        };
        (offset, lines_read) = (offset + read, lines_read + record.matches('\n').count());
        let starts = [0].iter().chain(&ends);
        let cells = starts.zip(&ends[..count]).map(|(&start, &end)| cell(&bytes[start..end]));
        let text = record.trim_matches(['\r', '\n']).into();
        Some(Ok(Row { number, text, cells: cells.collect() }))
    });
    rows.filter(move |row| declared.is_none() || !matches!(row, Ok(Row { number: 1, .. })))
}

/// Turns a full-width form or a box-drawing character into ASCII.
fn to_ascii(c: char) -> char {
    match c {
        '│' | '┃' | '║' => '|',
        '─' | '━' | '═' => '-',
        '┌'..='╋' | '╒'..='╰' => '+',
        _ => text::narrow(c),
    }
}

/// The cell's clean text. A whole number that a spreadsheet wrote as `1.0` or `1,00` becomes `1`.
fn cell(bytes: &[u8]) -> String {
    let cell = text::clean(&String::from_utf8_lossy(bytes));
    let (whole, zeros) = cell.split_once(['.', ',']).unwrap_or_default();
    if whole.parse::<u32>().is_ok() && zeros.parse() == Ok(0) { whole.into() } else { cell }
}

impl Row {
    /// The row's text, with spaces between the cells.
    fn joined(&self) -> String {
        text::clean(&self.cells.join(" "))
    }

    /// How a message names this row.
    fn name(&self) -> String {
        format!("line {} (\"{}\")", self.number, text::excerpt(&self.joined()))
    }

    /// Whether the row is a spreadsheet's empty row, or only a ruled line.
    fn is_blank(&self) -> bool {
        self.joined().chars().all(|c| " -+|:=_*#`,;".contains(c))
    }

    /// Whether the row starts with `#`, and is not a numbered shot like `#3 E5 hit`.
    fn is_comment(&self) -> bool {
        let line = self.joined();
        match line.strip_prefix('#') {
            Some(numbered) if is_number(numbered) => !could_be_a_shot(numbered),
            Some(_) => !SPREADSHEET_ERRORS.iter().any(|error| line.starts_with(error)),
            None => false,
        }
    }
}

/// The words of some prose, without any board size. The `x10` of `10x10` would pass for a square.
fn prose_words(prose: &str) -> Vec<String> {
    let is_size =
        |word: &str| word.trim_matches(|c: char| !c.is_alphanumeric()).parse::<Size>().is_ok();
    words(&prose.split(' ').filter(|word| !is_size(word)).collect::<Vec<_>>().join(" "))
}

/// How many squares like `E5`, and how many words like `hit`, some prose has.
fn squares_and_outcomes(prose: &str) -> (usize, usize) {
    let words = prose_words(prose);
    let squares = words.windows(2).filter(|pair| is_square(pair) && is_number(&pair[1]));
    (squares.count(), words.iter().filter_map(|word| outcome_named(word)).count())
}

/// Whether some prose has both a square and a word like `hit`.
fn mentions_a_shot(prose: &str) -> bool {
    matches!(squares_and_outcomes(prose), (1.., 1..))
}

/// Whether a line may be a report, even a mistyped one such as `E5 mis` or `Al hti`.
fn could_be_a_shot(line: &str) -> bool {
    let resembles_an_outcome = |word: &str| {
        // A typo keeps the first letter, lacks at most one other, and is at most one letter longer.
        let resembles = |outcome: &str| {
            let missing = outcome.chars().filter(|&letter| !word.contains(letter)).count();
            word.starts_with(&outcome[..1]) && missing <= 1 && word.len() <= outcome.len() + 1
        };
        outcome_named(word).is_some() || ["hit", "miss", "sunk"].into_iter().any(resembles)
    };
    let is_typo =
        |square: &str, outcome| matches!(square.len(), 2 | 3) && resembles_an_outcome(outcome);
    match without_shot_number(&prose_words(line)) {
        [one, other] if is_typo(one, other) || is_typo(other, one) => true,
        words => words.get(..2).is_some_and(is_square) || mentions_a_shot(line),
    }
}

/// Reads a list of fleets, one a line: `A1-C1 A3-B3`, or `2. A1-C1; A3-B3` under a header. The
/// error names the first line that is not a fleet.
pub(crate) fn fleets(input: &str, rules: &Rules) -> Result<Vec<Fleet>> {
    let check_length = |(number, line): (usize, &str)| {
        ensure!(line.len() <= MAX_FLEET_BYTES, "line {number} is over {MAX_FLEET_BYTES} bytes");
        Ok(())
    };
    (1..).zip(input.lines()).try_for_each(check_length)?;
    let mut fleets = Vec::new();
    for row in rows(input) {
        let row = row?;
        // A quoted cell may run over many lines.
        check_length((row.number, &row.text))?;
        if row.is_blank() || row.is_comment() {
            continue;
        }
        let joined = row.joined();
        let line = joined.trim_start_matches('#').split('#').next().unwrap_or_default();
        // Before the first fleet, a line with no square is a header.
        if !fleets.is_empty() || words(line).windows(2).any(is_square) {
            // A leading number is the fleet's number, unless it is the row of a square like `1 a`.
            let ships = line.trim_start_matches(|c: char| c.is_ascii_digit());
            let ships = ships.strip_prefix(['.', ')', ':', ' ']).unwrap_or(line);
            let fleet = Fleet::parse(ships, rules)
                .or_else(|cause| Fleet::parse(line, rules).or(Err(cause)));
            fleets.push(fleet.with_context(|| format!("line {}", row.number))?);
        }
        ensure!(fleets.len() <= MAX_FLEETS, "it holds more than {MAX_FLEETS} fleets");
    }
    ensure!(!fleets.is_empty(), "it holds no fleet; battleship layout --spans prints one");
    Ok(fleets)
}
