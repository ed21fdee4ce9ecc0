//! A log: one player's shots, a report a line. A header may say which columns hold the reports.

use anyhow::{Context, Result, bail, ensure};

use super::report::{is_number, is_square, words};
use super::{
    OutcomeWord, Row, WrittenReport, could_be_a_shot, grid, mentions_a_shot, squares_and_outcomes,
};
use crate::game::{Rules, text};

pub(crate) struct LogLine {
    /// Counted from 1, as an editor does.
    pub(crate) number: usize,
    pub(crate) report: WrittenReport,
}

/// What a column holds. The variants up to `Ship` make up the report, in this order. The others are
/// skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Column {
    /// The square, or its letter or number.
    Square,
    Result,
    /// `hit` or `miss`, or else whether it was a hit.
    Hit,
    /// Whether it sank a ship, or which.
    Sunk,
    Ship,
    /// The square if no other column has it, and otherwise the shot's number.
    Shot,
    Number,
    Notes,
    Game,
    Unknown,
}

const COLUMN_NAMES: [(Column, &str); 10] = [
    (Column::Square, "square cell coord coords coordinate coordinates target position pos"),
    (Column::Square, "location guess column col letter row x y"),
    (Column::Result, "result outcome answer reply response report status miss"),
    (Column::Hit, "hit"),
    (Column::Sunk, "sunk sank"),
    (Column::Ship, "ship span squares cells"),
    (Column::Shot, "shot move"),
    (Column::Number, "turn round number no nr n id index"),
    (Column::Notes, "note notes comment comments remark remarks"),
    (Column::Game, "game match"),
];

/// The reports of a log. Titles above the first report, comments and the columns that are no part of
/// a report are added to `skipped`.
pub(crate) fn read(rows: &[Row], rules: &Rules, skipped: &mut Vec<String>) -> Result<Vec<LogLine>> {
    let (mut log, mut table) = (Vec::new(), None::<Table>);
    for row in rows.iter().filter(|row| !row.is_blank()) {
        let is_above = log.is_empty() && table.is_none();
        let report = if is_above && let Some(header) = Table::under(row) {
            table = Some(header);
            continue;
        } else if row.is_comment() || (is_above && is_title(row)) {
            Ok(None)
        } else if let Some(table) = table.as_mut().filter(|_| row.cells.len() > 1) {
            table.read(row, rules)
        } else {
            report(&row.joined(), rules).map(Some)
        };
        match report.with_context(|| format!("line {}", row.number))? {
            Some(report) => log.push(LogLine { number: row.number, report }),
            None => skipped.push(row.name()),
        }
    }
    if let Some(table) = table {
        skipped.extend(table.skipped_columns()?);
    }
    Ok(log)
}

pub(crate) fn has_header(rows: &[Row]) -> bool {
    rows.iter().any(|row| Table::under(row).is_some())
}

/// Whether the row is a title, such as `Sam` or `Game 3`. A line with one outcome, or a short line
/// with a square or an outcome, is not, since it may be a mistyped report. A longer line of
/// outcomes is a legend, and counts as a title.
fn is_title(row: &Row) -> bool {
    let (squares, outcomes) = squares_and_outcomes(&row.joined());
    let is_half_a_report =
        outcomes == 1 || (squares + outcomes > 0 && row.joined().split(' ').count() <= 3);
    !is_half_a_report && !could_be_a_shot(&row.joined()) && !grid::has_marks(row)
}

fn report(line: &str, rules: &Rules) -> Result<WrittenReport> {
    let (squares, outcomes) = squares_and_outcomes(line);
    match WrittenReport::parse(line, rules) {
        Err(_) if squares.min(outcomes) > 1 || line.contains(" fires at ") => bail!(
            "\"{}\" is not one report like \"E5 hit\"; give each of your own shots a line, \
             and leave out a second player's shots",
            text::excerpt(line)
        ),
        report => Ok(report?),
    }
}

/// A header that names a square and a result, and the rows of reports under it so far.
struct Table<'a> {
    header: &'a Row,
    columns: Vec<Column>,
    rows: Vec<&'a Row>,
}

impl<'a> Table<'a> {
    fn under(header: &'a Row) -> Option<Self> {
        let mut columns: Vec<Column> = header.cells.iter().map(|name| column_named(name)).collect();
        let shot = if columns.contains(&Column::Square) { Column::Number } else { Column::Square };
        columns.iter_mut().filter(|it| **it == Column::Shot).for_each(|column| *column = shot);
        let has = |column| columns.contains(&column);
        let is_header = has(Column::Square)
            && (has(Column::Result) || has(Column::Hit))
            && !words(&header.text).windows(2).any(is_square);
        is_header.then_some(Self { header, columns, rows: Vec::new() })
    }

    /// The row's report. A row that holds only a note or a shot's number has none.
    fn read(&mut self, row: &'a Row, rules: &Rules) -> Result<Option<WrittenReport>> {
        let (mut said, mut notes) = (Vec::new(), Vec::new());
        for (at, cell) in row.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            // A cell beyond the header is the rest of the last one, which had a delimiter in it.
            let column = self.columns[at.min(self.columns.len() - 1)];
            match (column, yes_or_no(cell)) {
                (Column::Hit, Some(is_hit)) => {
                    said.push((column, if is_hit { "hit" } else { "miss" }))
                }
                (Column::Sunk, Some(true)) => said.push((column, "sunk")),
                (Column::Sunk, Some(false)) => {}
                (Column::Sunk, None) => said.extend([(column, "sunk"), (column, cell)]),
                (Column::Number, _) if is_square(&words(cell)) => said.push((column, cell)),
                _ if column > Column::Ship => notes.push(cell.as_str()),
                _ if cell.eq_ignore_ascii_case("none") => {}
                _ => said.push((column, cell)),
            }
        }
        said.sort_by_key(|&(column, _)| column);
        let mut said: Vec<&str> = said.into_iter().map(|(_, cell)| cell).collect();
        said.dedup_by(|one, other| one.eq_ignore_ascii_case(other));
        let is_unfired = said.iter().all(|cell| cell.parse::<u32>().is_ok()) && said.len() <= 1;
        let report = (!is_unfired).then(|| report(&said.join(" "), rules)).transpose()?;
        let is_news = |note: &&str| match &report {
            Some(report) => changes_the_outcome(note, report, rules),
            None => could_be_a_shot(note) || OutcomeWord::parse(&text::fold(note)).is_some(),
        };
        ensure!(
            !notes.iter().any(is_news) && !mentions_a_shot(&notes.join(" ")),
            "\"{}\" reads like a report, but is in a column that would be skipped; \
             give each of your own shots one row, like \"E6,sunk Destroyer\"",
            text::excerpt(&notes.join(" "))
        );
        self.rows.extend(report.is_some().then_some(row));
        Ok(report)
    }

    /// Names the columns that were skipped, unless one of them tells two players or games apart.
    fn skipped_columns(&self) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for (at, &column) in self.columns.iter().enumerate().filter(|(_, it)| **it > Column::Ship) {
            let name = format!("column {} (\"{}\")", at + 1, text::excerpt(&self.header.cells[at]));
            let cells = self
                .rows
                .iter()
                .filter_map(|row| Some((row.number, text::fold(row.cells.get(at)?))));
            // Each value that differs from the one above it, with its line.
            let mut changes: Vec<_> = cells.filter(|(_, value)| !value.is_empty()).collect();
            let is_full = changes.len() == self.rows.len();
            changes.dedup_by(|next, last| next.1 == last.1);
            if let [(_, first), (line, second), rest @ ..] = &changes[..] {
                let has_two_values =
                    rest.iter().all(|(_, value)| value == first || value == second);
                let takes_turns = is_full && !rest.is_empty();
                ensure!(
                    column != Column::Game
                        && !(has_two_values
                            && (takes_turns
                                || [first, second].iter().all(|it| may_be_a_player(it, column)))),
                    "line {line}: \"{}\" and \"{}\" in {name} look like two players or games; \
                     keep only the rows of one, or take the column out",
                    text::excerpt(first),
                    text::excerpt(second)
                );
            }
            let is_understood =
                |value: &str| column == Column::Number && value.parse::<u32>().is_ok();
            names.extend(changes.iter().any(|(_, value)| !is_understood(value)).then_some(name));
        }
        Ok(names)
    }
}

/// The kind of column that a heading names. Its last known word decides, so `player_move` is a
/// square and `shot result` a result.
fn column_named(name: &str) -> Column {
    let known = |word: &String| {
        COLUMN_NAMES.iter().find(|(_, names)| names.split(' ').any(|it| it == word))
    };
    let words = words(name);
    let unnamed = if words.is_empty() { Column::Number } else { Column::Unknown };
    words.iter().rev().find_map(known).map_or(unnamed, |&(column, _)| column)
}

fn yes_or_no(cell: &str) -> Option<bool> {
    match text::fold(cell).as_str() {
        "yes" | "y" | "true" | "1" => Some(true),
        "no" | "n" | "false" | "0" | "none" => Some(false),
        _ => None,
    }
}

/// Whether a note tells of a sinking that its row does not, or is another answer to the same shot.
fn changes_the_outcome(note: &str, report: &WrittenReport, rules: &Rules) -> bool {
    let is_sinking =
        |word: &String| word.len() > 1 && OutcomeWord::parse(word) == Some(OutcomeWord::Sunk);
    let answer = WrittenReport::parse(&format!("{} {note}", report.square), rules);
    report.outcome != OutcomeWord::Sunk
        && (words(note).iter().any(is_sinking)
            || answer.is_ok_and(|it| it.outcome != report.outcome))
}

/// A name or a digit may stand for a player. A time, a date, a note or a shot's number does not.
fn may_be_a_player(value: &str, column: Column) -> bool {
    match is_number(value) {
        true => value.len() == 1 && column != Column::Number,
        false => value.starts_with(char::is_alphabetic) && column != Column::Notes,
    }
}
