//! A text as lines of cells, whether a spreadsheet saved it or a person typed it.

use anyhow::{Result, ensure};
use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::game::text;

/// Of two that are on as many lines, the later wins: a comma may be part of a cell.
const DELIMITERS: [char; 4] = [',', '|', ';', '\t'];
/// How many lines have a say in which of them it is.
const SAMPLED_LINES: usize = 1000;

pub(crate) struct Sheet {
    text: String,
    pub(super) delimiter: char,
}

/// A line that is not empty, with any further lines that a quoted cell runs over.
pub(super) struct SheetLine<'a> {
    /// Counted from 1, as an editor does.
    pub(super) number: usize,
    pub(super) text: &'a str,
    /// Cleaned, and without their quotes. There is at least one.
    pub(super) cells: Vec<String>,
}

impl Sheet {
    pub(crate) fn new(input: &str) -> Self {
        let mut text: String = input.chars().map(plain).collect();
        let first_line = text.lines().next().unwrap_or_default();
        let delimiter = match declared_delimiter(first_line) {
            Some(delimiter) => {
                text.drain(..first_line.len());
                delimiter
            }
            None => commonest_delimiter(&text),
        };
        Self { text, delimiter }
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = Result<SheetLine<'_>>> {
        let mut reader = ReaderBuilder::new().delimiter(self.delimiter as u8).build();
        let (mut rest, mut next_number) = (self.text.as_str(), 1);
        let mut cell = vec![0; rest.len() + 1];
        std::iter::from_fn(move || {
            let (cells, length) = read_record(&mut reader, rest.as_bytes(), &mut cell)?;
            let record;
            (record, rest) = rest.split_at_checked(length)?;
            let empty_lines = record.chars().take_while(|c| matches!(c, '\r' | '\n'));
            let number = next_number + empty_lines.filter(|&c| c == '\n').count();
            next_number += record.matches('\n').count();
            Some(SheetLine::new(number, record.trim_matches(['\r', '\n']), cells))
        })
    }
}

impl<'a> SheetLine<'a> {
    fn new(number: usize, text: &'a str, cells: Vec<String>) -> Result<Self> {
        let swallows_the_rest = text.contains('\n') && text.matches('"').count() % 2 == 1;
        ensure!(!swallows_the_rest, "line {number}: a quotation mark is never closed");
        Ok(Self { number, text, cells })
    }

    /// What it says, with spaces between the cells.
    pub(super) fn joined(&self) -> String {
        text::clean(&self.cells.join(" "))
    }
}

/// The cells of the next record, and the bytes that it takes up.
fn read_record(reader: &mut Reader, input: &[u8], cell: &mut [u8]) -> Option<(Vec<String>, usize)> {
    let (mut cells, mut taken, mut filled) = (Vec::new(), 0, 0);
    loop {
        let (result, read, written) = reader.read_field(&input[taken..], &mut cell[filled..]);
        (taken, filled) = (taken + read, filled + written);
        match result {
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::Field { record_end } => {
                cells.push(tidy(&String::from_utf8_lossy(&cell[..filled])));
                filled = 0;
                if record_end {
                    return Some((cells, taken));
                }
            }
            ReadFieldResult::OutputFull | ReadFieldResult::End => return None,
        }
    }
}

/// A spreadsheet may write a whole number as `1.0` or `1,00`.
fn tidy(cell: &str) -> String {
    let cell = text::clean(cell);
    let is_all = |part: &str, is_kind: fn(&u8) -> bool| {
        !part.is_empty() && part.as_bytes().iter().all(is_kind)
    };
    match cell.split_once(['.', ',']) {
        Some((whole, zeros))
            if is_all(whole, u8::is_ascii_digit) && is_all(zeros, |&digit| digit == b'0') =>
        {
            whole.into()
        }
        _ => cell,
    }
}

/// Full-width forms and the lines of a drawn table, as they are typed on any keyboard.
fn plain(c: char) -> char {
    match c {
        '│' | '┃' | '║' => '|',
        '─' | '━' | '═' => '-',
        '┌'..='╋' | '╒'..='╰' => '+',
        _ => text::narrow(c),
    }
}

/// Excel's `sep=;`.
fn declared_delimiter(first_line: &str) -> Option<char> {
    let declared = text::strip_keyword(first_line.trim_start_matches('"'), "sep=")?;
    declared.chars().next().filter(|c| DELIMITERS.contains(c))
}

fn commonest_delimiter(text: &str) -> char {
    let lines_with =
        |&c: &char| text.lines().take(SAMPLED_LINES).filter(|line| line.contains(c)).count();
    DELIMITERS.into_iter().max_by_key(lines_with).unwrap_or(',')
}
