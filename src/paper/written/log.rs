//! A log: one player's shots, a report a line. A header may say which columns hold the reports.

use anyhow::{Context, Result, bail, ensure};

use super::grid::GridLine;
use super::report::{is_square, outcome_named, words};
use super::{Row, WrittenReport, could_be_a_shot, mentions_a_shot, squares_and_outcomes};
use crate::game::notation::is_number;
use crate::game::{OutcomeKind, Rules, text};

/// One report of a log.
pub(crate) struct LogLine {
    /// The number of the report's line, counted from 1 as an editor does.
    pub(crate) number: usize,
    pub(crate) report: WrittenReport,
}

/// What a column of a table holds. The cells of the variants up to `Ship` are joined, in this
/// order, to make a row's report. The other columns are skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Column {
    /// The square, or its letter or number.
    Square,
    Result,
    /// `hit` or `miss`, or a yes or no for whether the shot hit.
    Hit,
    /// A yes or no for whether the shot sank a ship, or that ship's name.
    Sunk,
    Ship,
    /// The square if no other column has it, and otherwise the shot's number.
    Shot,
    Number,
    Notes,
    Game,
    Unknown,
}

/// The words in a heading that tell what its column holds.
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

/// The reports of a log. Titles above the first report, comments and the columns that are no part
/// of a report are added to `skipped`.
pub(crate) fn read(rows: &[Row], rules: &Rules, skipped: &mut Vec<String>) -> Result<Vec<LogLine>> {
    let (mut log, mut table) = (Vec::new(), None::<Table>);
    for row in rows.iter().filter(|row| !row.is_blank()) {
        let is_at_top = log.is_empty() && table.is_none();
        let report = if is_at_top && let Some(header) = Table::under(row) {
            table = Some(header);
            continue;
        } else if row.is_comment() || (is_at_top && is_title(row)) {
            Ok(None)
        } else if let Some(table) = table.as_mut().filter(|_| row.cells.len() > 1) {
            table.read(row, rules)
        } else {
            parse_report(&row.joined(), rules).map(Some)
        };
        match report.with_context(|| format!("line {}", row.number))? {
            Some(report) => log.push(LogLine { number: row.number, report }),
            None => skipped.push(row.name()),
        }
    }
    table.iter().try_for_each(|table| table.skip_columns(skipped))?;
    Ok(log)
}

/// Whether any row is the header of a table of reports, such as `square,result`.
pub(crate) fn has_header(rows: &[Row]) -> bool {
    rows.iter().any(|row| Table::under(row).is_some())
}

/// Whether the row is a title, such as `Sam` or `Game 3`. A line with one outcome, or a short line
/// with a square or an outcome, is not, since it may be a mistyped report. A longer line of
/// outcomes is a legend, and counts as a title.
fn is_title(row: &Row) -> bool {
    let line = row.joined();
    let (squares, outcomes) = squares_and_outcomes(&line);
    let is_partial = outcomes == 1 || (squares + outcomes > 0 && line.split(' ').count() <= 3);
    !is_partial && !could_be_a_shot(&line) && !GridLine::new(row).is_row()
}

/// Reads one report. A line that has the shots of both players gets a message of its own.
fn parse_report(line: &str, rules: &Rules) -> Result<WrittenReport> {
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
    /// An empty table under this row, if the row is a header. A row with a square in it is not.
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
        // `said` gathers the cells that make up the report, and `notes` the cells that are skipped.
        let (mut said, mut notes) = (Vec::new(), Vec::new());
        for (at, cell) in row.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            // A cell beyond the header is the rest of the last one, which had a delimiter in it.
            let column = self.columns[at.min(self.columns.len() - 1)];
            match (column, yes_or_no(cell)) {
                (Column::Hit, Some(true)) => said.push((column, "hit")),
                (Column::Hit, Some(false)) => said.push((column, "miss")),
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
        // Two columns may say the same, as a result of `sunk` beside a `yes` under "sunk" does.
        said.dedup_by(|one, other| one.eq_ignore_ascii_case(other));
        let has_no_shot = said.iter().all(|cell| cell.parse::<u32>().is_ok()) && said.len() <= 1;
        let report = (!has_no_shot).then(|| parse_report(&said.join(" "), rules)).transpose()?;
        // A note is skipped, so the row is refused if a note says more than the report does.
        let is_news = |note: &&str| match &report {
            Some(report) => changes_the_outcome(note, report, rules),
            None => could_be_a_shot(note) || outcome_named(&text::fold(note)).is_some(),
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

    /// Adds to `skipped` each column that is no part of a report, unless it only counts the shots.
    /// Fails if a column seems to tell two players or games apart, since a log holds only one of
    /// each.
    fn skip_columns(&self, skipped: &mut Vec<String>) -> Result<()> {
        for (at, &column) in self.columns.iter().enumerate().filter(|(_, it)| **it > Column::Ship) {
            let name = format!("column {} (\"{}\")", at + 1, text::excerpt(&self.header.cells[at]));
            let cell = |row: &&Row| Some((row.number, text::fold(row.cells.get(at)?)));
            let mut values: Vec<_> = self.rows.iter().filter_map(cell).collect();
            values.retain(|(_, value)| !value.is_empty());
            let has_no_gaps = values.len() == self.rows.len();
            // Only the values that differ from the one above them are kept, each with its line.
            values.dedup_by(|next, last| next.1 == last.1);
            if let [(_, first), (line, second), rest @ ..] = &values[..] {
                // Two players show as a column with only two values, which either alternate or
                // both look like names.
                let has_two_values = rest.iter().all(|(_, it)| it == first || it == second);
                let take_turns = has_no_gaps && !rest.is_empty();
                let are_names = may_be_a_player(first, column) && may_be_a_player(second, column);
                let [first, second] = [first, second].map(|value| text::excerpt(value));
                ensure!(
                    column != Column::Game && !(has_two_values && (take_turns || are_names)),
                    "line {line}: \"{first}\" and \"{second}\" in {name} look like two players or \
                     games; keep only the rows of one, or take the column out"
                );
            }
            let is_count = |value: &str| column == Column::Number && value.parse::<u32>().is_ok();
            skipped.extend(values.iter().any(|(_, value)| !is_count(value)).then_some(name));
        }
        Ok(())
    }
}

/// The kind of column that a heading names. Its last known word decides, so `player_move` is a
/// square and `shot result` a result.
fn column_named(name: &str) -> Column {
    let has = |names: &str, word: &str| names.split(' ').any(|name| name == word);
    let known = |word: &String| COLUMN_NAMES.iter().find(|(_, names)| has(names, word));
    let words = words(name);
    // A column with no heading, or a heading like `#`, usually numbers the shots.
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
    let is_sinking = |it: &String| it.len() > 1 && outcome_named(it) == Some(OutcomeKind::Sunk);
    let answer = WrittenReport::parse(&format!("{} {note}", report.square), rules);
    let disagrees = answer.is_ok_and(|answer| answer.outcome != report.outcome);
    report.outcome != OutcomeKind::Sunk && (disagrees || words(note).iter().any(is_sinking))
}

/// Whether a value could stand for a player, as a name or a single digit could. A time, a date, a
/// note or a shot's number could not.
fn may_be_a_player(value: &str, column: Column) -> bool {
    match is_number(value) {
        true => value.len() == 1 && column != Column::Number,
        false => value.starts_with(char::is_alphabetic) && column != Column::Notes,
    }
}
