//! Finding a grid in a text, and cutting its lines into cells. They may be parted by spaces, by
//! nothing, by a spreadsheet's commas or by ruled lines:
//!
//! ```text
//!    A B C D                 ,A,B,C,D      |   | A | B | C | D |
//!  1 X X . .      XX..      1,X,X,,        |---|---|---|---|---|
//!  2 . . M .      ..M.      2,,,M,         | 1 | X | X |   |   |
//! ```
//!
//! Whatever plain mode and `battleship odds` print around a board is passed over.

use anyhow::{Result, bail};

use super::cells::{GridLine, are_labels, is_percentage, label_index, word_columns};
use super::logs::is_comment;
use super::reports::WrittenReport;
use super::screen;
use super::sheet::{Sheet, SheetLine};
use super::words::{OutcomeWord, is_number};
use crate::game::{Rules, Size, text};

/// What a row may be made of when it has no spaces.
const UNSPACED_MARKS: &str = ".-·•~_*mhxso";
const FEWEST_CELLS: usize = Size::MIN as usize;

pub(crate) struct WrittenGrid {
    /// The labels above or below it.
    pub(super) header: Option<GridLine>,
    pub(super) rows: Vec<GridLine>,
    /// Whether a row may stop short, as a spreadsheet's does where its last cells are empty.
    pub(super) is_delimited: bool,
    /// The lines like `sunk A1-E1` beside it, with their numbers.
    pub(super) wrecks: Vec<(usize, String)>,
}

impl WrittenGrid {
    /// The grid that the text holds, unless it is a log.
    pub(crate) fn find(sheet: &Sheet, rules: &Rules) -> Result<Option<Self>> {
        let lines = sheet.lines().collect::<Result<Vec<_>>>()?;
        let is_wreck = |line: &&SheetLine<'_>| text::fold(&line.joined()).starts_with("sunk ");
        let wrecks = lines.iter().filter(is_wreck).map(|line| (line.number, line.joined()));
        let wrecks = wrecks.collect();
        if let Some(rows) = screen::grid_lines(&lines)? {
            return Ok(Some(Self { header: None, rows, is_delimited: false, wrecks }));
        }

        let is_delimited = lines.iter().filter(|line| line.cells.len() > 2).count() > 1;
        let mut rows = enemy_rows(&lines, is_delimited.then_some(sheet.delimiter), rules.size());
        let header = take_header(&mut rows);
        let is_in_grid = |line: &&SheetLine<'_>| {
            rows.binary_search_by_key(&line.number, |row| row.number).is_ok()
        };
        let reports = lines.iter().filter(|line| {
            !is_comment(line)
                && !is_wreck(line)
                && WrittenReport::parse(&line.joined(), rules).is_ok()
        });
        let (within, beside): (Vec<_>, Vec<_>) = reports.partition(is_in_grid);

        // `1,H,5,M` may be a row or a report, so most of the lines like it decide.
        let marked_rows = rows.iter().filter(|row| !row.is_blank()).count();
        let is_grid = header.is_some() || marked_rows > 2 * within.len();
        match beside.first() {
            Some(report) if is_grid && marked_rows >= FEWEST_CELLS => bail!(
                "line {}: a report stands beside a grid; give one or the other",
                report.number
            ),
            None if is_grid => Ok(Some(Self { header, rows, is_delimited, wrecks })),
            _ => Ok(None),
        }
    }
}

/// The lines of the enemy's board. Plain mode prints it below the player's own, or to the right.
fn enemy_rows(lines: &[SheetLine<'_>], delimiter: Option<char>, size: Size) -> Vec<GridLine> {
    let mut rows: Vec<GridLine> = Vec::new();
    // Where the labels of a spaced header stand, once there has been one.
    let mut columns = Vec::new();
    for line in lines.iter().filter(|line| !is_ruler(line.text, size)) {
        if text::fold(line.text).ends_with("enemy waters") {
            rows.clear();
        }
        let cells = match delimiter {
            Some(delimiter) if line.cells.len() > 1 => delimited_cells(line, delimiter),
            _ => aligned_cells(line.text, &columns).unwrap_or_else(|| spaced_cells(line.text)),
        };
        let mut row = GridLine { number: line.number, cells };
        let header = rows.iter().take(FEWEST_CELLS).find(|top| are_labels(top.filled()));
        match header {
            Some(header) if delimiter.is_some() => row.drop_notes(header.cells.len()),
            Some(header) => row.drop_remark(header.filled().len()),
            None => row = row.as_header().unwrap_or(row),
        }
        let is_labelled = row.filled().first().is_some_and(|cell| label_index(cell).is_some());
        let is_row = match delimiter {
            Some(_) if header.is_some() && is_labelled => true,
            // A spreadsheet saves no more columns than were used.
            Some(_) if !row.cells.iter().any(|cell| is_number(cell)) => is_marks(&row.cells, 2),
            _ => is_marks(&row.cells, FEWEST_CELLS),
        };
        if is_row && are_labels(row.filled()) && columns.is_empty() {
            columns = word_columns(line.text).map(|(column, _)| column).collect();
        }
        rows.extend(is_row.then_some(row));
    }
    keep_right_board(&mut rows);
    rows
}

fn is_marks(cells: &[String], fewest: usize) -> bool {
    let is_mark = |cell: &String| cell.chars().count() <= 1 || is_percentage(cell);
    cells.len() >= fewest && cells.iter().all(is_mark)
}

/// A line like `+---+---+` or `|:-:|:-:|`. Dashes alone are a row of water if they are as long as one.
fn is_ruler(line: &str, size: Size) -> bool {
    let line = line.trim();
    let is_ruled =
        line.contains('-') && !line.contains("| |") && line.chars().all(|c| "-+|:= ".contains(c));
    let is_underline = line.chars().all(|c| c == '-') && line.len() != usize::from(size.width());
    let has_joints = line.contains(['+', ':', '=']) || line.contains("|-|") || line.contains("--|");
    is_ruled && (is_underline || has_joints || line.contains("-- |"))
}

fn delimited_cells(line: &SheetLine<'_>, delimiter: char) -> Vec<String> {
    let mut cells = &line.cells[..];
    if delimiter == '|' {
        // The outermost lines of a table part nothing.
        let text = line.text.trim();
        cells = &cells[usize::from(text.starts_with('|'))..];
        cells = &cells[..cells.len().saturating_sub(usize::from(text.ends_with('|')))];
        if cells.len() <= 3 {
            return spaced_cells(line.text);
        }
    }
    cells.iter().map(|cell| delimited_cell(&text::fold(cell))).collect()
}

/// Without Markdown's emphasis, and with a word like `miss` as its mark.
fn delimited_cell(cell: &str) -> String {
    let bare = cell.trim_matches(['*', '`', '"']);
    match OutcomeWord::parse(bare).filter(|_| bare.len() > 1) {
        Some(OutcomeWord::Miss) => "m",
        Some(OutcomeWord::Hit) => "h",
        Some(OutcomeWord::Sunk) => "x",
        None if bare.is_empty() => cell,
        None => bare,
    }
    .into()
}

/// The label and marks of a row that leaves its untried squares blank, if every mark stands right
/// under a label of the header.
fn aligned_cells(line: &str, columns: &[usize]) -> Option<Vec<String>> {
    let mut words = word_columns(line);
    let (start, label) = words.next()?;
    label_index(&label).filter(|_| columns.first().is_some_and(|&first| start < first))?;
    let mut cells = vec![String::new(); columns.len()];
    for (column, mark) in words {
        let at = columns.iter().position(|&at| at == column)?;
        cells[at] = Some(mark).filter(|mark| mark.chars().count() == 1)?;
    }
    cells.insert(0, label);
    Some(cells)
}

fn spaced_cells(line: &str) -> Vec<String> {
    let mut cells = Vec::new();
    for word in text::fold(line).replace(['|', '`'], " ").split_whitespace() {
        if word.chars().all(|c| UNSPACED_MARKS.contains(c)) || word.starts_with("abcd") {
            cells.extend(word.chars().map(String::from));
        } else {
            cells.push(word.to_owned());
        }
    }
    cells
}

/// Of two boards side by side, whose header says the same twice.
fn keep_right_board(rows: &mut [GridLine]) {
    let is_doubled = |top: &GridLine| {
        let (left, right) = top.cells.split_at(top.cells.len() / 2);
        left == right && are_labels(left)
    };
    if rows.first().is_some_and(is_doubled) {
        for row in rows {
            row.cells.drain(..row.cells.len() / 2);
        }
    }
}

/// The labels may stand above the rows, below them, or both.
fn take_header(rows: &mut Vec<GridLine>) -> Option<GridLine> {
    let mut marked = rows.iter().filter(|row| !row.is_blank());
    let ends = [marked.next(), marked.next_back()];
    let header = ends.into_iter().flatten().find(|row| are_labels(row.filled()))?.clone();
    let is_above = rows.last().is_some_and(|last| last.number != header.number);
    rows.retain(|row| {
        let is_margin = is_above && row.number < header.number && row.is_blank();
        row.filled() != header.filled() && !is_margin
    });
    Some(header)
}
