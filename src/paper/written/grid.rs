//! A grid: a picture of one board. Its cells may be parted by spaces, by nothing, by a
//! spreadsheet's commas or by ruled lines:
//!
//! ```text
//!    A B C D                 ,A,B,C,D      |   | A | B | C | D |
//!  1 X X . .      XX..      1,X,X,,        |---|---|---|---|---|
//!  2 . . M .      ..M.      2,,,M,         | 1 | X | X |   |   |
//! ```
//!
//! Labels are optional. The letters may run along either side, and the rows either way.

use anyhow::{Context, Result, bail, ensure};

use super::report::is_number;
use super::{OutcomeWord, Row, WrittenReport, could_be_a_shot};
use crate::game::{Letters, Rules, Size, Square, SquareSet, text};
use crate::session::wording::count;

const UNTRIED_MARKS: [&str; 5] = ["", ".", "·", "~", "_"];
const LEGEND: &str = "use . for untried, M miss, H hit and X sunk";
const FEWEST_CELLS: usize = Size::MIN as usize;
const OUT_OF_ORDER: &str = "the labels do not run in order, from A one way and from 1 the other";

/// The marks of a grid, and any sinkings that are written beside it.
#[derive(Default)]
pub(crate) struct Grid {
    pub(super) misses: SquareSet,
    /// Marked `-`: a miss, or water that follows from the rules.
    pub(super) water: SquareSet,
    pub(super) hits: SquareSet,
    pub(super) wrecks: SquareSet,
    /// The lines like `sunk A1-E1` beside the grid, with their numbers.
    pub(super) sunk_lines: Vec<(usize, String)>,
}

/// A row of the text, cut into the cells that it would have in a grid. They are in lower case.
struct GridLine<'a> {
    row: &'a Row,
    cells: Vec<String>,
    /// Whether its cells were parted by spaces or by nothing, so that none is empty.
    is_spaced: bool,
}

/// Whether the rows are a grid rather than a log. A line like `1,H,5,M` could belong to either, so
/// the other lines decide. Either reader refuses what belongs to the other.
pub(crate) fn is_grid(rows: &[Row], rules: &Rules) -> bool {
    let (reports, others): (Vec<_>, Vec<_>) =
        rows.iter().partition(|row| WrittenReport::parse(&row.joined(), rules).is_ok());
    let lines: Vec<_> = others.into_iter().map(GridLine::new).filter(GridLine::is_row).collect();
    let marked = lines.iter().filter(|line| !line.row.is_blank()).count();
    let is_all_blank = lines.len() >= FEWEST_CELLS && lines.len() == rows.len();
    marked > reports.len() || is_all_blank || lines.iter().any(|line| line.labels().is_some())
}

/// Whether the row could be part of a grid.
pub(super) fn has_marks(row: &Row) -> bool {
    GridLine::new(row).is_row()
}

/// Reads the one grid in the rows. Titles and other prose around it are added to `skipped`.
pub(crate) fn read(rows: &[Row], rules: &Rules, skipped: &mut Vec<String>) -> Result<Grid> {
    let lines = rows.iter().filter(|row| !is_ruler(&row.text, rules.size()));
    let mut lines: Vec<_> =
        lines.map(GridLine::new).filter(|line| !line.cells.is_empty()).collect();
    let has_own_fleet = take_own_fleet(&mut lines);
    skipped.extend(has_own_fleet.then(|| "your own fleet".into()));

    let header = lines.iter().find(|line| line.labels().is_some()).map(|line| line.row);
    // Under a header, a row may stop short where the rest of it is untried.
    let is_short_row = |line: &GridLine| {
        header.is_some_and(|header| header.number < line.row.number)
            && line.cells.iter().all(|cell| !is_word(cell))
            && line.first_label().is_some()
    };
    let is_row = |line: &GridLine| line.is_row() || is_short_row(line);
    let is_inside = |line: &GridLine| is_row(line) && (header.is_none() || !line.is_empty());
    let start = lines.iter().position(is_inside).unwrap_or(0);
    let end = lines.iter().rposition(is_row).map_or(0, |last| last + 1);
    let (board, beside): (Vec<_>, Vec<_>) = lines.iter().enumerate().partition(|(at, line)| {
        (start..end).contains(at) && (is_row(line) || !line.row.is_comment())
    });
    if let Some((_, line)) = board.iter().find(|(_, line)| !is_row(line) && !line.is_empty()) {
        bail!("{} is inside the grid, but is not a row of marks; {LEGEND}", line.row.name());
    }
    let mut grid = Grid::of(board.into_iter().map(|(_, line)| line).collect(), rules, skipped)?;
    for row in beside.iter().map(|(_, line)| line.row).filter(|row| !row.is_blank()) {
        let (line, folded) = (row.joined(), text::fold(&row.joined()));
        // A paste of this program's own output may include the enemy's shots from plain mode, or
        // the remarks of `odds` on how it read a grid.
        let is_ours = (has_own_fleet && folded.contains(" fires at "))
            || ["taken as sunk: ", "skipped: "].iter().any(|start| folded.starts_with(start));
        if folded.starts_with("sunk ") {
            grid.sunk_lines.push((row.number, line));
        } else if row.is_comment() || is_ours || !could_be_a_shot(&line) {
            skipped.push(row.name());
        } else {
            ensure!(
                WrittenReport::parse(&line, rules).is_ok_and(|report| grid.shows(&report)),
                "{} may be a shot that the grid does not show; mark it there instead: {LEGEND}",
                row.name()
            );
        }
    }
    Ok(grid)
}

/// Takes out the player's own board, which plain mode prints above the enemy's or to its left.
fn take_own_fleet(lines: &mut Vec<GridLine>) -> bool {
    let title = |line: &GridLine| text::fold(&line.row.text);
    let own = lines.iter().position(|line| title(line).starts_with("your fleet"));
    let enemy = lines.iter().position(|line| title(line).ends_with("enemy waters"));
    let Some((own, enemy)) = own.zip(enemy).filter(|(own, enemy)| own <= enemy) else {
        return false;
    };
    lines.drain(own..=enemy);
    for line in lines[own..].iter_mut().take_while(|line| own == enemy && line.is_row()) {
        line.cells.drain(..line.cells.len() / 2);
    }
    true
}

/// A line like `+---+---+` or `|:-:|:-:|`. Dashes alone are a row of water if they are as long as one.
fn is_ruler(line: &str, size: Size) -> bool {
    let line = line.trim();
    line.chars().all(|c| " -|+:=`#".contains(c))
        && (line.contains(['+', ':', '=', '`', '#'])
            || (line.contains("--") && line.len() != usize::from(size.width()))
            || (line.contains("|-|") && !line.contains("| |")))
}

impl Grid {
    /// Reads the lines from the top of the board to its bottom.
    fn of(mut lines: Vec<&GridLine>, rules: &Rules, skipped: &mut Vec<String>) -> Result<Self> {
        let header = take_header(&mut lines)?;
        let side_labels = sort_by_label(&mut lines);
        let has_numbers_across =
            header.and_then(GridLine::first_label).map(|label| label.is_number);
        let has_letters_down = side_labels.map(|label| !label.is_number).or(has_numbers_across);
        let letters = if has_letters_down == Some(true) { Letters::Rows } else { Letters::Columns };
        let (size, picture) = (rules.size(), letters.size(rules.size()));
        let (width, height) = (usize::from(picture.width()), usize::from(picture.height()));
        let wrong_width = |line: &GridLine, squares: usize| {
            let (row, squares) = (line.row.name(), count(squares, "square"));
            format!("{row} has {squares}, but the board is {size}; --size changes that")
        };
        if let Some((header, labels)) = header.and_then(|line| Some((line, line.labels()?))) {
            let expected = (1..).map(|index| Label { index, is_number: letters == Letters::Rows });
            ensure!(
                expected.zip(&labels).all(|(it, label)| it == *label),
                "{}: {OUT_OF_ORDER}",
                header.row.name()
            );
            ensure!(labels.len() == width, wrong_width(header, labels.len()));
            header.skip(header.cells.iter().filter(|cell| is_word(cell)), skipped)?;
        }
        drop_empty_margin(&mut lines, height, header.is_some());
        let (rows, advice) =
            (count(lines.len(), "row"), "give one board and label its rows, or change --size");
        ensure!(lines.len() == height, "the grid has {rows}, but the board is {size}; {advice}");

        // Without labels, an empty first column may be a margin or part of the board.
        let has_a_left_edge = header.is_some()
            || side_labels.is_some()
            || lines.iter().any(|line| !line.cells[0].is_empty());
        let mut cells = Vec::new();
        for (index, line) in (1..).zip(lines) {
            let label = side_labels.map(|first| Label { index, ..first });
            let (marks, notes) = line.marks(label, header, width)?;
            let is_repeated_label =
                label.is_some() && notes.len() == 1 && Label::of(&notes[0]) == label;
            let first_note = notes.iter().find(|cell| !cell.is_empty());
            let is_note = header.is_some() && first_note.is_some_and(|cell| is_word(cell));
            let is_empty = first_note.is_none() && (notes.is_empty() || has_a_left_edge);
            ensure!(
                marks.len() == width && (is_empty || is_note || is_repeated_label),
                wrong_width(line, marks.len() + notes.len())
            );
            line.skip(notes.iter().filter(|_| is_note), skipped)?;
            cells.extend(marks.into_iter().map(|mark| (line.row.number, mark)));
        }
        let are_odds = header.is_some_and(|header| are_odds(header, &cells, rules));
        Self::from_marks(picture.squares().map(|at| letters.square(at)).zip(&cells), are_odds)
    }

    fn from_marks<'a>(
        cells: impl Iterator<Item = (Square, &'a (usize, String))>,
        are_odds: bool,
    ) -> Result<Self> {
        let (mut grid, mut untried_mark) = (Self::default(), None);
        for (square, (line, mark)) in cells {
            match mark.as_str() {
                "m" => grid.misses.insert(square),
                "-" => grid.water.insert(square),
                "h" => grid.hits.insert(square),
                "x" => grid.wrecks.insert(square),
                "s" => bail!("line {line}: S marks a ship of your own; give the enemy's waters"),
                _ if are_odds && percentage(mark).is_some() => {}
                mark if UNTRIED_MARKS.contains(&mark) => {
                    let first = *untried_mark.get_or_insert(mark);
                    ensure!(
                        mark == first,
                        "line {line}: {first:?} and {mark:?} are two marks for untried, so one may mean a miss; {LEGEND}"
                    );
                }
                _ => bail!(
                    "line {line}: \"{}\" is not a mark; {LEGEND}",
                    text::excerpt(&mark.to_uppercase())
                ),
            }
        }
        Ok(grid)
    }

    fn shows(&self, report: &WrittenReport) -> bool {
        let marked = match report.outcome {
            OutcomeWord::Miss => self.misses,
            OutcomeWord::Hit => self.hits | self.wrecks,
            OutcomeWord::Sunk => self.wrecks,
        };
        marked.contains(report.square)
    }
}

/// Takes out the line of labels, which may stand above the rows, below them, or in both places.
fn take_header<'a, 'b>(lines: &mut Vec<&'a GridLine<'b>>) -> Result<Option<&'a GridLine<'b>>> {
    let top = lines.first().copied().filter(|line| line.labels().is_some());
    let last = lines.iter().rposition(|line| !line.is_empty()).filter(|&last| last > 0);
    let repeats_the_top = |line: &GridLine| top.is_none_or(|top| top.labels() == line.labels());
    let bottom = last.filter(|&at| lines[at].labels().is_some() && repeats_the_top(lines[at]));
    let bottom = bottom.and_then(|at| lines.drain(at..).next());
    lines.drain(..usize::from(top.is_some()));
    let is_doubled = |line: &GridLine| line.cells.iter().filter(|&cell| cell == "a").count() > 1;
    let is_another_header = |line: &GridLine| top.is_some() && repeats_the_top(line);
    if let Some(line) = lines.iter().find(|line| is_doubled(line) || is_another_header(line)) {
        bail!("{} labels a second board; give only the one that you fire at", line.row.name());
    }
    Ok(top.or(bottom))
}

/// If the rows have labels, puts the rows in rising order and returns the first label. Among such
/// rows, a spreadsheet's empty one is no part of the board.
fn sort_by_label(lines: &mut Vec<&GridLine>) -> Option<Label> {
    let mut labels = lines.iter().filter(|line| !line.is_empty()).map(|line| line.first_label());
    let (first, second) = (labels.next()??, labels.next()??);
    (first.index.abs_diff(second.index) == 1).then(|| {
        lines.retain(|line| !line.is_empty());
        if first.index > second.index {
            lines.reverse();
        }
        first
    })
}

/// Drops empty rows beyond the board, if it is clear where the board begins or ends.
fn drop_empty_margin(lines: &mut Vec<&GridLine>, height: usize, has_header: bool) {
    let Some(extra) = lines.len().checked_sub(height) else { return };
    let are_empty = |lines: &[&GridLine]| lines.iter().all(|line| line.is_empty());
    if (has_header || !lines[0].is_empty()) && are_empty(&lines[height..]) {
        lines.truncate(height);
    } else if !has_header && are_empty(&lines[..extra]) && !are_empty(&lines[lines.len() - 1..]) {
        lines.drain(..extra);
    }
}

/// Whether a grid's numbers are chances, as `battleship odds` prints them, rather than numbered
/// shots. Chances add up to the squares of the fleet, but for rounding.
fn are_odds(header: &GridLine, cells: &[(usize, String)], rules: &Rules) -> bool {
    let chance = |mark: &str| if matches!(mark, "h" | "x") { Some(100) } else { percentage(mark) };
    let chances: Vec<usize> = cells.iter().filter_map(|(_, mark)| chance(mark)).collect();
    header.is_spaced
        && header.row.text.contains(&header.cells.join("   ").to_uppercase())
        && chances.iter().sum::<usize>().abs_diff(100 * rules.ship_squares()) <= chances.len()
}

fn percentage(cell: &str) -> Option<usize> {
    cell.trim_start_matches('<').parse::<u8>().ok().map(usize::from)
}

fn is_word(cell: &str) -> bool {
    (text::length(cell) > 2 && Label::of(cell).is_none()) || cell.parse::<Square>().is_ok()
}

/// The letter or number of a row or a column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Label {
    is_number: bool,
    /// 1 for `1` and for `a`.
    index: u8,
}

impl Label {
    fn of(cell: &str) -> Option<Self> {
        let index = match cell.as_bytes() {
            [letter @ b'a'..=b'z'] => letter - b'a' + 1,
            _ => cell.trim_end_matches(['.', ':', ')']).parse().ok()?,
        };
        Some(Self { is_number: is_number(cell), index })
    }
}

impl<'a> GridLine<'a> {
    fn new(row: &'a Row) -> Self {
        let holds_a_row = |cell: &String| starts_with_marks(&spaced_cells(cell));
        if row.cells.len() == 1 || row.cells.iter().any(holds_a_row) {
            return Self { row, cells: spaced_cells(&row.text), is_spaced: true };
        }
        // The outermost lines of a ruled table do not part cells.
        let text = row.text.trim();
        let end = row.cells.len() - usize::from(text.ends_with('|'));
        let cells = row.cells[..end].iter().skip(text.starts_with('|').into());
        Self {
            row,
            cells: cells.map(|cell| delimited_cell(&text::fold(cell))).collect(),
            is_spaced: false,
        }
    }

    fn is_empty(&self) -> bool {
        self.cells.iter().all(String::is_empty)
    }

    /// Whether it looks like a line of a grid, even with a word in place of one mark.
    fn is_row(&self) -> bool {
        let words = self.cells.iter().filter(|cell| is_word(cell)).count();
        let marks =
            self.cells.iter().filter(|cell| matches!(cell.as_str(), "." | "h" | "m" | "x")).count();
        // A spreadsheet saves no more columns than were used.
        let is_short = !self.is_spaced && marks > 0 && self.cells.concat().len() == marks;
        let has_one_slip = words <= 1
            && marks > 0
            && self.cells.len() >= FEWEST_CELLS + usize::from(self.is_spaced);
        let is_title = self.row.text.trim_start().starts_with("+-")
            || (words > 0 && self.cells.iter().all(|cell| is_padding(cell)));
        !is_title
            && (starts_with_marks(&self.cells)
                || is_short
                || has_one_slip
                || self.labels().is_some())
    }

    fn first_label(&self) -> Option<Label> {
        Label::of(self.cells.iter().find(|cell| !is_padding(cell))?)
    }

    /// The line's labels, if it is a header. They are a run of letters or numbers, in any order.
    /// The corner and the cells after the run may hold words.
    fn labels(&self) -> Option<Vec<Label>> {
        let mut cells = self.cells.iter().skip_while(|cell| is_padding(cell)).peekable();
        let run = std::iter::from_fn(|| cells.next_if(|cell| !is_padding(cell)));
        let labels: Vec<Label> = run.map(|cell| Label::of(cell)).collect::<Option<_>>()?;
        let mut sorted = labels.clone();
        sorted.sort();
        let is_run =
            sorted.windows(2).all(|pair| pair[1].index.checked_sub(pair[0].index) == Some(1));
        (labels.len() >= FEWEST_CELLS && is_run && cells.all(|cell| is_padding(cell)))
            .then_some(labels)
    }

    /// Checks the row's label, and returns the `width` cells after it and any cells beyond those.
    fn marks(
        &self,
        label: Option<Label>,
        header: Option<&Self>,
        width: usize,
    ) -> Result<(Vec<String>, Vec<String>)> {
        let label_at =
            self.cells.iter().position(|cell| !cell.is_empty()).filter(|_| label.is_some());
        let columns = header.filter(|header| !header.is_spaced && !self.is_spaced);
        let corner =
            columns.map_or(0, |it| it.cells.iter().take_while(|cell| is_padding(cell)).count());
        let start = label_at.map_or(0, |at| at + 1).max(corner).min(self.cells.len());
        let margin = self.cells[..start].concat();
        let is_labelled =
            if label.is_some() { Label::of(&margin) == label } else { margin.is_empty() };
        is_labelled
            .then_some(())
            .with_context(|| format!("{}: {OUT_OF_ORDER}", self.row.name()))?;

        let mut marks = self.cells[start..].to_vec();
        match header {
            Some(_) if !self.is_spaced || marks.is_empty() => {
                marks.resize(width.max(marks.len()), String::new())
            }
            Some(header) => match self.marks_under(header, marks.len()) {
                Some(aligned) if marks.len() < width => marks = aligned,
                // A wide gap in a row with no untried mark is a blank square. Adding it makes the
                // row too long, so the row is refused.
                None if self.widest_gap() > header.widest_gap() + 1
                    && marks.iter().all(|mark| "hmx-".contains(mark)) =>
                {
                    marks.push(".".into())
                }
                _ => {}
            },
            None => {}
        }
        let beyond = marks.split_off(width.min(marks.len()));
        Ok((marks, beyond))
    }

    /// Adds any words beside the line's marks or labels to `skipped`. Fails if they could be a
    /// shot.
    fn skip<'w>(
        &self,
        words: impl Iterator<Item = &'w String>,
        skipped: &mut Vec<String>,
    ) -> Result<()> {
        let note = text::clean(&Vec::from_iter(words.map(String::as_str)).join(" "));
        let name = format!("\"{}\" on line {}", text::excerpt(&note), self.row.number);
        ensure!(
            !could_be_a_shot(&note) && OutcomeWord::parse(&note).is_none(),
            "{name} may be a shot; mark it in the grid instead: {LEGEND}"
        );
        skipped.extend((!note.is_empty()).then_some(name));
        Ok(())
    }

    fn widest_gap(&self) -> usize {
        self.row.text.trim().split(|c| c != ' ').map(str::len).max().unwrap_or(0)
    }

    /// The cells of a row that leaves untried squares blank, if all its `marks` are under labels.
    fn marks_under(&self, header: &Self, marks: usize) -> Option<Vec<String>> {
        let labels: Vec<char> = header.row.text.chars().collect();
        let row: Vec<char> = self.row.text.chars().collect();
        let starts_a_label = |&at: &usize| labels[at] != ' ' && (at == 0 || labels[at - 1] == ' ');
        let cell = |at: usize| text::fold(&String::from_iter(row.get(at)));
        let cells: Vec<String> = (0..labels.len()).filter(starts_a_label).map(cell).collect();
        (cells.concat() == self.cells[self.cells.len() - marks..].concat()).then_some(cells)
    }
}

/// What may stand before and after the labels of a header.
fn is_padding(cell: &str) -> bool {
    cell.is_empty() || cell == "#" || is_word(cell)
}

fn starts_with_marks(cells: &[String]) -> bool {
    cells.get(..FEWEST_CELLS).is_some_and(|first| !first.iter().any(|cell| is_word(cell)))
}

/// The words of a line, with a run of marks like `..M.` cut into its marks, even if one is wrong.
fn spaced_cells(line: &str) -> Vec<String> {
    let mut cells = Vec::new();
    for word in text::fold(line).replace(['|', '`'], " ").split_whitespace() {
        let strays = word.chars().filter(|&c| c.is_alphanumeric() && !"hmxso".contains(c)).count();
        let has_untried = word.matches(['.', '~', '_']).count() > 1;
        if strays == 0 || (strays == 1 && has_untried) || word.starts_with("abcd") {
            cells.extend(word.chars().map(String::from));
        } else {
            cells.push(word.to_owned());
        }
    }
    cells
}

/// The cell without Markdown's emphasis, and with a word like `miss` as its mark.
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
