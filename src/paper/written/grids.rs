//! What the cells of a grid say. It may have labels or none, letters along either side, and rows
//! that are numbered from the top or from the bottom.

use anyhow::{Result, bail, ensure};

use super::cells::{GridLine, is_percentage, label_index};
use super::grid_lines::WrittenGrid;
use super::words::is_number;
use crate::game::{Size, Square, SquareSet, text};
use crate::session::wording::count;

const UNTRIED_MARKS: [&str; 5] = ["", ".", "·", "~", "_"];
const LEGEND: &str = "use . for untried, M miss, H hit and X sunk";

/// The squares of a grid that are not untried.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct GridMarks {
    pub(super) misses: SquareSet,
    /// Marked `-`: a miss, or water that follows from the rules.
    pub(super) water: SquareSet,
    pub(super) hits: SquareSet,
    pub(super) wrecks: SquareSet,
}

/// A row without its labels.
struct Row<'a> {
    number: usize,
    cells: &'a [String],
}

impl WrittenGrid {
    pub(super) fn marks(&self, size: Size) -> Result<GridMarks> {
        let has_letters_down = self.has_letters_down();
        let (across, down) = match has_letters_down {
            true => (size.height(), size.width()),
            false => (size.width(), size.height()),
        };
        if let Some(header) = &self.header {
            let (labels, line) = (header.filled(), header.number);
            ensure!(label_index(&labels[0]) == Some(1), out_of_order(line));
            ensure!(labels.len() == usize::from(across), wrong_width(line, labels.len(), size));
        } else if let Some(jumbled) = self.rows.iter().find(|row| row.has_only_labels()) {
            bail!(out_of_order(jumbled.number));
        }
        let rows = self.rows_in_order(down.into())?;
        ensure!(rows.len() == usize::from(down), self.wrong_height(rows.len(), size));

        let (mut marks, mut untried_mark) = (GridMarks::default(), None);
        for (y, row) in (0..).zip(&rows) {
            self.check_width(row, across.into(), size)?;
            for x in 0..across {
                let square = if has_letters_down { Square::new(y, x) } else { Square::new(x, y) };
                match row.cells.get(usize::from(x)).map_or("", String::as_str) {
                    "m" => marks.misses.extend(square),
                    "-" => marks.water.extend(square),
                    "h" => marks.hits.extend(square),
                    "x" => marks.wrecks.extend(square),
                    mark if UNTRIED_MARKS.contains(&mark) => {
                        let first = *untried_mark.get_or_insert(mark);
                        ensure!(mark == first, two_untried_marks(row.number, [first, mark]));
                    }
                    // Only the odds have numbers, and they always have labels and never a 0.
                    chance if is_percentage(chance) && chance != "0" && self.header.is_some() => {}
                    other => bail!(not_a_mark(row.number, other)),
                }
            }
        }
        Ok(marks)
    }

    /// The first two rows' labels, if they follow each other either way.
    fn side_labels(&self) -> Option<[&String; 2]> {
        let mut labels = self.rows.iter().filter_map(|row| row.filled().first());
        let (first, second) = (labels.next()?, labels.next()?);
        let follow = label_index(first)?.abs_diff(label_index(second)?) == 1;
        (follow && is_number(first) == is_number(second)).then_some([first, second])
    }

    fn has_letters_down(&self) -> bool {
        match (self.side_labels(), &self.header) {
            (Some([first, _]), _) => !is_number(first),
            (None, Some(header)) => is_number(&header.filled()[0]),
            (None, None) => false,
        }
    }

    /// From the row of 1 or A on.
    fn rows_in_order(&self, wanted: usize) -> Result<Vec<Row<'_>>> {
        let Some([first, second]) = self.side_labels() else {
            return Ok(self.unlabelled_rows(wanted));
        };
        // Among labelled rows, a spreadsheet's empty one is no part of the board.
        let mut lines: Vec<&GridLine> = self.rows.iter().filter(|row| !row.is_blank()).collect();
        if label_index(first) > label_index(second) {
            lines.reverse();
        }
        let has_numbers_across = self.header.as_ref().map(|header| is_number(&header.filled()[0]));
        let mut rows = Vec::new();
        for (index, line) in (1..).zip(lines) {
            let label = &line.filled()[0];
            ensure!(label_index(label) == Some(index), out_of_order(line.number));
            ensure!(has_numbers_across != Some(is_number(label)), out_of_order(line.number));
            let margin = line.cells.iter().take_while(|cell| cell.is_empty()).count();
            rows.push(Row { number: line.number, cells: &line.cells[margin + 1..] });
        }
        Ok(rows)
    }

    /// Empty rows beyond the board are dropped, if it is clear where the board begins or ends.
    fn unlabelled_rows(&self, wanted: usize) -> Vec<Row<'_>> {
        let mut lines = &self.rows[..];
        let has_a_top = self.header.is_some() || lines.first().is_some_and(|top| !top.is_blank());
        if has_a_top && lines.iter().skip(wanted).all(GridLine::is_blank) {
            lines = &lines[..wanted.min(lines.len())];
        } else if !has_a_top && lines.last().is_some_and(|bottom| !bottom.is_blank()) {
            let margin = lines.iter().take_while(|line| line.is_blank()).count();
            lines = &lines[margin.min(lines.len().saturating_sub(wanted))..];
        }
        let labels = self.header.iter().flat_map(|header| &header.cells);
        let margin = labels.take_while(|label| label.is_empty()).count();
        let row = |line| {
            let &GridLine { number, ref cells } = line;
            Row { number, cells: cells.get(margin..).unwrap_or_default() }
        };
        lines.iter().map(row).collect()
    }

    fn check_width(&self, row: &Row<'_>, across: usize, size: Size) -> Result<()> {
        let may_stop_short = self.is_delimited && self.header.is_some();
        let fits = match row.cells.get(across..) {
            // The label may be given again on the right.
            Some([label]) if is_number(label) && self.header.is_some() => true,
            Some(beyond) => beyond.iter().all(String::is_empty),
            None => may_stop_short,
        };
        ensure!(fits, wrong_width(row.number, row.cells.len(), size));
        Ok(())
    }

    fn wrong_height(&self, rows: usize, size: Size) -> String {
        let advice = match self.is_delimited && self.side_labels().is_none() {
            true => "label its rows and columns, or change --size",
            false => "--size changes that",
        };
        format!("the grid has {}, but the board is {size}; {advice}", count(rows, "row"))
    }
}

fn wrong_width(line: usize, squares: usize, size: Size) -> String {
    let squares = count(squares, "square");
    format!("line {line}: the row has {squares}, but the board is {size}; --size changes that")
}

fn out_of_order(line: usize) -> String {
    format!("line {line}: the labels do not run in order, from A one way and from 1 the other")
}

fn two_untried_marks(line: usize, marks: [&str; 2]) -> String {
    let [one, other] =
        marks.map(|mark| if mark.is_empty() { "a blank".into() } else { format!("\"{mark}\"") });
    format!(
        "line {line}: {one} and {other} are two marks for untried, which is ambiguous, \
         since one may mean a miss; {LEGEND}"
    )
}

fn not_a_mark(line: usize, cell: &str) -> String {
    match cell {
        "s" => format!("line {line}: S marks a ship of your own; give the enemy's waters"),
        _ => format!(
            "line {line}: \"{}\" is not a mark; {LEGEND}",
            text::excerpt(&cell.to_uppercase())
        ),
    }
}
