//! Reports, logs, grids and fleets as people write them.
//!
//! There is one rule: every line and every cell is accounted for. A text becomes [`rows`] of cells,
//! which are either one `log` of `report`s or one `grid`. Each cell is understood, or is skipped
//! and named in the answer, or the whole text is refused. Nothing that could be a shot is skipped.

pub(super) mod grid;
pub(super) mod log;
mod report;
pub(super) mod wrecks;

use anyhow::{Context, Result, bail, ensure};
use csv_core::{ReadRecordResult, ReaderBuilder};

use crate::game::{Fleet, Rules, Size, text};
pub(crate) use report::{OutcomeWord, WrittenReport};
use report::{is_number, is_square, without_shot_number, words};

/// If two delimiters appear on equally many lines, the later in this list is used, since a comma
/// may be part of a cell.
const DELIMITERS: [char; 4] = [',', '|', ';', '\t'];
/// These look like comments, but the rest of their row is a report that must not be lost.
const SPREADSHEET_ERRORS: [&str; 6] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!"];
/// More cells in one row than any input has room for, short of a quotation mark left open.
const MAX_CELLS: usize = 1 << 21;
/// As many fleets as `layout` prints at most.
const MAX_FLEETS: usize = 1_000_000;
/// A fleet of twenty ships takes 160 bytes.
const MAX_FLEET_BYTES: usize = 1024;

/// A line that is not empty, with any further lines that a quoted cell runs over.
pub(super) struct Row {
    /// Counted from 1, as an editor does.
    number: usize,
    text: String,
    /// The row's cells, cleaned and without their quotes. There is at least one.
    cells: Vec<String>,
}

pub(super) fn rows(input: &str) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for_each_row(input, |row| {
        rows.push(row);
        Ok(())
    })?;
    Ok(rows)
}

/// Splits a text at the delimiter that Excel's `sep=;` line names, or else at the commonest.
fn for_each_row(input: &str, mut take: impl FnMut(Row) -> Result<()>) -> Result<()> {
    let text: String = input.chars().map(plain).chain(['\n']).collect();
    let declared = text::strip_keyword(text.trim_start_matches('"'), "sep=");
    let declared = DELIMITERS.into_iter().find(|&c| declared.is_some_and(|it| it.starts_with(c)));
    let lines_with = |&c: &char| text.lines().filter(|line| line.contains(c)).count();
    let delimiter = declared.or(DELIMITERS.into_iter().max_by_key(lines_with)).unwrap_or(',');

    let mut reader = ReaderBuilder::new().delimiter(delimiter as u8).build();
    let (mut bytes, mut ends) = (vec![0; text.len()], vec![0; text.len().min(MAX_CELLS)]);
    let (mut rest, mut next_number) = (text.as_str(), 1);
    while !rest.trim_start_matches(['\r', '\n']).is_empty() {
        let empty_lines = rest.chars().take_while(|c| matches!(c, '\r' | '\n'));
        let number = next_number + empty_lines.filter(|&c| c == '\n').count();
        let (result, read, _, count) = reader.read_record(rest.as_bytes(), &mut bytes, &mut ends);
        let (ReadRecordResult::Record, Some((record, after))) =
            (result, rest.split_at_checked(read))
        else {
            bail!("line {number}: a quotation mark is never closed");
        };
        let starts = [0].iter().chain(&ends);
        let cells = starts.zip(&ends[..count]).map(|(&start, &end)| cell(&bytes[start..end]));
        let text = record.trim_matches(['\r', '\n']).into();
        if declared.is_none() || number > 1 {
            take(Row { number, text, cells: cells.collect() })?;
        }
        (rest, next_number) = (after, next_number + record.matches('\n').count());
    }
    Ok(())
}

/// Turns a full-width form or a box-drawing character into ASCII.
fn plain(c: char) -> char {
    match c {
        '│' | '┃' | '║' => '|',
        '─' | '━' | '═' => '-',
        '┌'..='╋' | '╒'..='╰' => '+',
        _ => text::narrow(c),
    }
}

/// The cell's clean text. A spreadsheet may write a whole number as `1.0` or `1,00`.
fn cell(bytes: &[u8]) -> String {
    let cell = text::clean(&String::from_utf8_lossy(bytes));
    match cell.split_once(['.', ',']) {
        Some((whole, zeros)) if whole.parse::<u32>().is_ok() && zeros.parse() == Ok(0) => {
            whole.into()
        }
        _ => cell,
    }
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

    /// Whether it is a spreadsheet's empty row, or only a ruled line.
    fn is_blank(&self) -> bool {
        self.joined().chars().all(|c| " -+|:=_*#`,;".contains(c))
    }

    /// Whether it starts with `#`, and is not a numbered shot like `#3 E5 hit`.
    fn is_comment(&self) -> bool {
        let line = self.joined();
        match line.strip_prefix('#') {
            Some(numbered) if is_number(numbered) => !could_be_a_shot(numbered),
            Some(_) => !SPREADSHEET_ERRORS.iter().any(|error| line.starts_with(error)),
            None => false,
        }
    }
}

/// The words of some prose, less any size like `10x10`, which would pass for a square.
fn prose_words(prose: &str) -> Vec<String> {
    let is_size =
        |word: &str| word.trim_matches(|c: char| !c.is_alphanumeric()).parse::<Size>().is_ok();
    words(&prose.split(' ').filter(|word| !is_size(word)).collect::<Vec<_>>().join(" "))
}

/// How many squares like `E5`, and how many words like `hit`, some prose has.
fn squares_and_outcomes(prose: &str) -> (usize, usize) {
    let words = prose_words(prose);
    let squares = words.windows(2).filter(|pair| is_square(pair) && is_number(&pair[1]));
    (squares.count(), words.iter().filter_map(|word| OutcomeWord::parse(word)).count())
}

fn mentions_a_shot(prose: &str) -> bool {
    matches!(squares_and_outcomes(prose), (1.., 1..))
}

/// Whether a line may be a report, even one that is mistyped as `E5 mis` or `Al hti` is.
fn could_be_a_shot(line: &str) -> bool {
    let resembles_an_outcome = |word: &str| {
        let resembles = |outcome: &str| {
            let missing = outcome.chars().filter(|&letter| !word.contains(letter)).count();
            word.starts_with(&outcome[..1]) && missing <= 1 && word.len() <= outcome.len() + 1
        };
        OutcomeWord::parse(word).is_some() || ["hit", "miss", "sunk"].into_iter().any(resembles)
    };
    let is_slip =
        |square: &str, outcome| matches!(square.len(), 2 | 3) && resembles_an_outcome(outcome);
    match without_shot_number(&prose_words(line)) {
        [one, other] if is_slip(one, other) || is_slip(other, one) => true,
        words => words.get(..2).is_some_and(is_square) || mentions_a_shot(line),
    }
}

/// A list of fleets, one a line: `A1-C1 A3-B3`, or `2. A1-C1; A3-B3` under a header. The error
/// names the first line that is not a fleet.
pub(crate) fn fleets(input: &str, rules: &Rules) -> Result<Vec<Fleet>> {
    let check_length = |(number, line): (usize, &str)| {
        ensure!(line.len() <= MAX_FLEET_BYTES, "line {number} is over {MAX_FLEET_BYTES} bytes");
        Ok(())
    };
    (1..).zip(input.lines()).try_for_each(check_length)?;
    let mut fleets = Vec::new();
    for_each_row(input, |row| {
        // A quoted cell may run over many lines.
        check_length((row.number, &row.text))?;
        if row.is_blank() || row.is_comment() {
            return Ok(());
        }
        let joined = row.joined();
        let line = joined.trim_start_matches('#').split('#').next().unwrap_or_default();
        if !fleets.is_empty() || words(line).windows(2).any(is_square) {
            // A first number counts the fleet, unless it is the row of a square like `1 a`.
            let ships = line.trim_start_matches(|c: char| c.is_ascii_digit());
            let ships = ships.strip_prefix(['.', ')', ':', ' ']).unwrap_or(line);
            let fleet = Fleet::parse(ships, rules)
                .or_else(|cause| Fleet::parse(line, rules).or(Err(cause)));
            fleets.push(fleet.with_context(|| format!("line {}", row.number))?);
        }
        ensure!(fleets.len() <= MAX_FLEETS, "it holds more than {MAX_FLEETS} fleets");
        Ok(())
    })?;
    ensure!(!fleets.is_empty(), "it holds no fleet; battleship layout --spans prints one");
    Ok(fleets)
}
