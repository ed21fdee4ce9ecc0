//! A grid: a picture of one board. Its cells may be separated by spaces, by nothing, by a
//! spreadsheet's commas or by ruled lines:
//!
//! ```text
//!    A B C D                 ,A,B,C,D      |   | A | B | C | D |
//!  1 X X . .      XX..      1,X,X,,        |---|---|---|---|---|
//!  2 . . M .      ..M.      2,,,M,         | 1 | X | X |   |   |
//! ```
//!
//! A *mark* is the cell for one square, such as `M`. A *label* is the letter or number of a row or
//! a column, and the *header* is the line with the columns' labels. Any other cell is a *word*,
//! which is part of a title or a note.
//!
//! Labels are optional. The letters may label the columns or the rows, and the rows may be numbered
//! downwards or upwards.

use std::iter;

use anyhow::{Result, bail, ensure};

use super::report::outcome_named;
use super::{Row, WrittenReport, could_be_a_shot};
use crate::game::notation::is_number;
use crate::game::{Letters, OutcomeKind, Rules, Size, Square, SquareSet, text};
use crate::session::wording::count;

const UNTRIED_MARKS: [&str; 5] = ["", ".", "·", "~", "_"];
const LEGEND: &str = "use . for untried, M miss, H hit and X sunk";
/// The fewest cells in a row of a grid, and the fewest rows.
const FEWEST_CELLS: usize = Size::MIN as usize;
const OUT_OF_ORDER: &str = "the labels do not run in order, from A one way and from 1 the other";

/// The marks of a grid, and any sinkings that are written beside it.
#[derive(Default)]
pub(crate) struct Grid {
    pub(super) misses: SquareSet,
    /// The squares marked `-`. Each is a miss, or is known to be water because ships may not touch.
    pub(super) water: SquareSet,
    pub(super) hits: SquareSet,
    pub(super) wrecks: SquareSet,
    /// The lines like `sunk A1-E1` above or below the grid, each with its line number.
    pub(super) sunk_lines: Vec<(usize, String)>,
}

/// A row of the text, cut into the cells that it would have in a grid. They are in lower case.
pub(super) struct GridLine<'a> {
    row: &'a Row,
    cells: Vec<String>,
    /// Whether the cells were separated by spaces or by nothing, so that none is empty. Otherwise
    /// they were separated by a delimiter such as a comma.
    is_spaced: bool,
}

/// Whether the rows are a grid rather than a log. A line like `1,H,5,M` could belong to either, so
/// the other lines decide. Either reader refuses what belongs to the other.
pub(crate) fn is_grid(rows: &[Row], rules: &Rules) -> bool {
    let (reports, others): (Vec<_>, Vec<_>) =
        rows.iter().partition(|row| WrittenReport::parse(&row.joined(), rules).is_ok());
    let lines: Vec<_> = others.into_iter().map(GridLine::new).filter(GridLine::is_row).collect();
    let marked = lines.iter().filter(|line| !line.row.is_blank()).count();
    // A spreadsheet with nothing in it is the grid of an empty board.
    let is_all_blank = lines.len() >= FEWEST_CELLS && lines.len() == rows.len();
    marked > reports.len() || is_all_blank || lines.iter().any(|line| line.labels().is_some())
}

/// Reads the one grid in the rows. Titles and other prose around it are added to `skipped`.
pub(crate) fn read(rows: &[Row], rules: &Rules, skipped: &mut Vec<String>) -> Result<Grid> {
    let rows = rows.iter().filter(|row| !is_ruler(&row.text, rules.size()));
    let mut lines: Vec<_> = rows.map(GridLine::new).filter(|line| !line.cells.is_empty()).collect();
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
    // The board runs from its first row to its last. Empty rows above a header are no part of it.
    let can_start = |line: &GridLine| is_row(line) && (header.is_none() || !line.is_empty());
    let start = lines.iter().position(can_start).unwrap_or(0);
    let end = lines.iter().rposition(is_row).map_or(0, |last| last + 1);
    let (mut board, mut beside) = (Vec::new(), Vec::new());
    for (at, line) in lines.iter().enumerate() {
        match (start..end).contains(&at) {
            true if is_row(line) || line.is_empty() => board.push(line),
            true if !line.row.is_comment() => {
                bail!("{} is inside the grid, but is not a row of marks; {LEGEND}", line.row.name())
            }
            _ => beside.push(line.row),
        }
    }
    let mut grid = Grid::of(board, rules, skipped)?;
    for row in beside.into_iter().filter(|row| !row.is_blank()) {
        let (line, folded) = (row.joined(), text::fold(&row.joined()));
        // A paste of this program's own output may include the enemy's shots from plain mode, or
        // the remarks of `odds` on how it read a grid.
        let is_our_output = (has_own_fleet && folded.contains(" fires at "))
            || ["taken as sunk: ", "skipped: "].iter().any(|start| folded.starts_with(start));
        if folded.starts_with("sunk ") {
            grid.sunk_lines.push((row.number, line));
        } else if row.is_comment() || is_our_output || !could_be_a_shot(&line) {
            skipped.push(row.name());
        } else if !WrittenReport::parse(&line, rules).is_ok_and(|report| grid.shows(&report)) {
            let advice = format!("mark it there instead: {LEGEND}");
            bail!("{} may be a shot that the grid does not show; {advice}", row.name());
        }
    }
    Ok(grid)
}

/// Takes out the player's own board, which plain mode prints above the enemy's or to its left.
/// Returns whether there was one.
fn take_own_fleet(lines: &mut Vec<GridLine>) -> bool {
    let title = |line: &GridLine| text::fold(&line.row.text);
    let own = lines.iter().position(|line| title(line).starts_with("your fleet"));
    let enemy = lines.iter().position(|line| title(line).ends_with("enemy waters"));
    let Some((own, enemy)) = own.zip(enemy).filter(|(own, enemy)| own <= enemy) else {
        return false;
    };
    lines.drain(own..=enemy);
    // If one line has both titles, the boards are side by side and each row starts with the
    // player's.
    for line in lines[own..].iter_mut().take_while(|line| own == enemy && line.is_row()) {
        line.cells.drain(..line.cells.len() / 2);
    }
    true
}

/// Whether this is a ruled line, like `+---+---+` or `|:-:|:-:|`. A line of exactly as many dashes
/// as the board has columns is not, since it is a row of water.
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
        // The rows' labels tell whether letters label the rows. Without them, the header tells.
        let has_numbers_across = header.and_then(GridLine::first_label).map(|it| it.is_number);
        let has_letters_down = side_labels.map(|label| !label.is_number).or(has_numbers_across);
        let letters = if has_letters_down == Some(true) { Letters::Rows } else { Letters::Columns };
        // `picture` is the board's size as it is drawn, which is turned if letters label the rows.
        let (size, picture) = (rules.size(), letters.size(rules.size()));
        let (width, height) = (usize::from(picture.width()), usize::from(picture.height()));
        let wrong_width = |line: &GridLine, squares: usize| {
            let (row, squares) = (line.row.name(), count(squares, "square"));
            format!("{row} has {squares}, but the board is {size}; --size changes that")
        };
        if let Some((header, labels)) = header.zip(header.and_then(GridLine::labels)) {
            let is_number = letters == Letters::Rows;
            let expected = (1..=u8::MAX).map(|index| Label { index, is_number });
            let is_in_order = expected.zip(&labels).all(|(expected, label)| expected == *label);
            ensure!(is_in_order, "{}: {OUT_OF_ORDER}", header.row.name());
            ensure!(labels.len() == width, wrong_width(header, labels.len()));
            let words = Vec::from_iter(header.cells.iter().filter(|cell| is_word(cell)).cloned());
            header.skip(&words, skipped)?;
        }
        drop_empty_margin(&mut lines, height, header.is_some());
        let rows = count(lines.len(), "row");
        let advice = "give one board and label its rows, or change --size";
        ensure!(lines.len() == height, "the grid has {rows}, but the board is {size}; {advice}");

        // Without labels, an empty first column may be a margin or part of the board. Empty cells
        // on the right are then refused, since every mark might be one column out.
        let has_labels = header.is_some() || side_labels.is_some();
        let has_a_left_edge = has_labels || lines.iter().any(|line| !line.cells[0].is_empty());
        let mut cells = Vec::new();
        for (index, line) in (1..).zip(lines) {
            let label = side_labels.map(|first| Label { index, ..first });
            let mut marks = line.cells_after(label, header, width)?;
            let length = marks.len();
            ensure!(length >= width, wrong_width(line, length));
            // After its marks, a row may have empty cells, its label again, or a note.
            let rest = marks.split_off(width);
            match rest.iter().find(|cell| !cell.is_empty()) {
                None if rest.is_empty() || has_a_left_edge => {}
                Some(cell) if label.is_some() && rest.len() == 1 && Label::of(cell) == label => {}
                Some(cell) if header.is_some() && is_word(cell) => line.skip(&rest, skipped)?,
                _ => bail!(wrong_width(line, length)),
            }
            cells.extend(marks.into_iter().map(|mark| (line.row.number, mark)));
        }
        let has_odds = header.is_some_and(|header| are_odds(header, &cells, rules));
        let squares = picture.squares().map(|pictured| letters.square(pictured));
        Self::from_marks(squares.zip(cells).collect(), has_odds)
    }

    /// Reads the mark of each square, which comes with the number of its line. If the grid
    /// `has_odds`, a percentage is an untried square.
    fn from_marks(marks: Vec<(Square, (usize, String))>, has_odds: bool) -> Result<Self> {
        let (mut grid, mut first_untried) = (Self::default(), None);
        for (square, (line, mark)) in marks {
            match mark.as_str() {
                "m" => grid.misses.insert(square),
                "-" => grid.water.insert(square),
                "h" => grid.hits.insert(square),
                "x" => grid.wrecks.insert(square),
                "s" => bail!("line {line}: S marks a ship of your own; give the enemy's waters"),
                _ if has_odds && percentage(&mark).is_some() => {}
                mark if UNTRIED_MARKS.contains(&mark) => {
                    let first = first_untried.get_or_insert_with(|| mark.to_owned());
                    let doubt = "are two marks for untried, so one may mean a miss";
                    ensure!(mark == first, "line {line}: {first:?} and {mark:?} {doubt}; {LEGEND}");
                }
                _ => {
                    let mark = text::excerpt(&mark.to_uppercase());
                    bail!("line {line}: \"{mark}\" is not a mark; {LEGEND}")
                }
            }
        }
        Ok(grid)
    }

    /// Whether the grid already has the mark for this report.
    fn shows(&self, report: &WrittenReport) -> bool {
        let marked = match report.outcome {
            OutcomeKind::Miss => self.misses,
            OutcomeKind::Hit => self.hits | self.wrecks,
            OutcomeKind::Sunk => self.wrecks,
        };
        marked.contains(report.square)
    }
}

/// Takes out the header, which may stand above the rows, below them, or in both places.
fn take_header<'a, 'b>(lines: &mut Vec<&'a GridLine<'b>>) -> Result<Option<&'a GridLine<'b>>> {
    let top = lines.first().copied().filter(|line| line.labels().is_some());
    // A header at the bottom is the last line that is not empty. It must repeat any at the top.
    let last = lines.iter().rposition(|line| !line.is_empty()).filter(|&last| last > 0);
    let repeats_the_top = |line: &GridLine| top.is_none_or(|top| top.labels() == line.labels());
    let bottom = last.filter(|&at| lines[at].labels().is_some() && repeats_the_top(lines[at]));
    let bottom = bottom.and_then(|at| lines.drain(at..).next());
    lines.drain(..usize::from(top.is_some()));
    // Two boards side by side have two columns called A. Two above each other have two headers.
    let is_doubled = |line: &GridLine| line.cells.iter().filter(|&cell| cell == "a").count() > 1;
    let is_another_header = |line: &GridLine| top.is_some() && repeats_the_top(line);
    if let Some(line) = lines.iter().find(|line| is_doubled(line) || is_another_header(line)) {
        bail!("{} labels a second board; give only the one that you fire at", line.row.name());
    }
    Ok(top.or(bottom))
}

/// If the rows have labels, puts them in rising order and returns the label of the row that was
/// written first. Every row of the board then has a label, so a spreadsheet's empty rows are
/// dropped.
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

/// Drops the empty rows that a spreadsheet has below or above the board. This is done only if a
/// header or a mark shows where the board's other end is.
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
/// shots. That grid has three spaces between its labels, and its chances add up to 100% for each
/// square of the fleet, give or take the rounding.
fn are_odds(header: &GridLine, cells: &[(usize, String)], rules: &Rules) -> bool {
    let chance = |mark: &str| if matches!(mark, "h" | "x") { Some(100) } else { percentage(mark) };
    let chances: Vec<usize> = cells.iter().filter_map(|(_, mark)| chance(mark)).collect();
    header.is_spaced
        && header.row.text.contains(&header.cells.join("   ").to_uppercase())
        && chances.iter().sum::<usize>().abs_diff(100 * rules.ship_squares()) <= chances.len()
}

/// Reads a chance as `battleship odds` prints it, such as `17` or `<1`.
fn percentage(cell: &str) -> Option<usize> {
    cell.trim_start_matches('<').parse::<u8>().ok().map(usize::from)
}

/// Whether a cell is part of some prose, and so is neither a mark nor a label.
fn is_word(cell: &str) -> bool {
    (text::length(cell) > 2 && Label::of(cell).is_none()) || cell.parse::<Square>().is_ok()
}

/// The letter or number of a row or a column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Label {
    is_number: bool,
    /// The label's position, counted from one: both `1` and `a` are 1.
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
    pub(super) fn new(row: &'a Row) -> Self {
        // A row in a box, like `| H . . . |`, has delimiters but keeps all its marks in one cell.
        let holds_a_row = |cell: &String| starts_with_marks(&spaced_cells(cell));
        if row.cells.len() == 1 || row.cells.iter().any(holds_a_row) {
            return Self { row, cells: spaced_cells(&row.text), is_spaced: true };
        }
        // The outermost lines of a ruled table do not separate cells.
        let text = row.text.trim();
        let end = row.cells.len() - usize::from(text.ends_with('|'));
        let cells = row.cells[..end].iter().skip(text.starts_with('|').into());
        let cells = cells.map(|cell| delimited_cell(&text::fold(cell))).collect();
        Self { row, cells, is_spaced: false }
    }

    fn is_empty(&self) -> bool {
        self.cells.iter().all(String::is_empty)
    }

    /// Whether this looks like a line of a grid: a header or a row of marks. A row with a word in
    /// place of one mark counts too, so that it is refused and not skipped as a title.
    pub(super) fn is_row(&self) -> bool {
        let Self { row, cells, is_spaced } = self;
        let words = cells.iter().filter(|cell| is_word(cell)).count();
        let marks = cells.iter().filter(|it| matches!(it.as_str(), "." | "h" | "m" | "x")).count();
        // A spreadsheet saves no more columns than were used, so its rows may be short.
        let is_short = !is_spaced && marks > 0 && cells.concat().len() == marks;
        let is_long_enough = cells.len() >= FEWEST_CELLS + usize::from(*is_spaced);
        let has_one_typo = words <= 1 && marks > 0 && is_long_enough;
        let has_marks = starts_with_marks(cells) || is_short || has_one_typo;
        let is_only_words = words > 0 && cells.iter().all(|cell| is_padding(cell));
        let is_title = is_only_words || row.text.trim_start().starts_with("+-");
        !is_title && (has_marks || self.labels().is_some())
    }

    fn first_label(&self) -> Option<Label> {
        Label::of(self.cells.iter().find(|cell| !is_padding(cell))?)
    }

    /// The line's labels, if it is a header. They are consecutive letters or numbers, in any order,
    /// so that a header out of order is refused for that. The cells around them may hold words.
    fn labels(&self) -> Option<Vec<Label>> {
        let mut cells = self.cells.iter().skip_while(|cell| is_padding(cell)).peekable();
        let run = iter::from_fn(|| cells.next_if(|cell| !is_padding(cell)));
        let labels: Vec<Label> = run.map(|cell| Label::of(cell)).collect::<Option<_>>()?;
        let mut sorted = labels.clone();
        sorted.sort();
        let is_run = sorted.is_sorted_by(|one, next| next.index.checked_sub(one.index) == Some(1));
        let is_header = labels.len() >= FEWEST_CELLS && is_run && cells.all(|it| is_padding(it));
        is_header.then_some(labels)
    }

    /// Checks that the row has this `label`, or none, and returns the cells after it. Under a
    /// header a row may leave untried squares out, and these are filled in up to the board's
    /// `width`.
    fn cells_after(
        &self,
        label: Option<Label>,
        header: Option<&Self>,
        width: usize,
    ) -> Result<Vec<String>> {
        let label_at = label.and(self.cells.iter().position(|cell| !cell.is_empty()));
        // In a spreadsheet the marks start in the same column as the header's first label. `corner`
        // is the header's cells before that label, and `margin` is this row's text before its
        // marks.
        let sheet_header = header.filter(|header| !header.is_spaced && !self.is_spaced);
        let corner = sheet_header.iter().flat_map(|it| &it.cells).take_while(|it| is_padding(it));
        let start = label_at.map_or(0, |at| at + 1).max(corner.count()).min(self.cells.len());
        let (margin, mut marks) = (self.cells[..start].concat(), self.cells[start..].to_vec());
        let fits = if label.is_some() { Label::of(&margin) == label } else { margin.is_empty() };
        ensure!(fits, "{}: {OUT_OF_ORDER}", self.row.name());

        let Some(header) = header else { return Ok(marks) };
        let has_wide_gap = self.widest_gap() > header.widest_gap() + 1;
        if !self.is_spaced || marks.is_empty() {
            marks.resize(width.max(marks.len()), String::new());
        } else if let Some(aligned) = self.aligned_under(header, &marks) {
            return Ok(if marks.len() < width { aligned } else { marks });
        } else if has_wide_gap && marks.iter().all(|mark| "hmx-".contains(mark)) {
            // A wide gap in a row with no untried mark is a blank square, but it is not clear
            // which. Counting it makes a full row too long, so that the row is refused.
            marks.push(".".into());
        }
        Ok(marks)
    }

    /// Adds any words beside the line's marks or labels to `skipped`. Fails if they could be a
    /// shot.
    fn skip(&self, words: &[String], skipped: &mut Vec<String>) -> Result<()> {
        let note = text::clean(&words.join(" "));
        let name = format!("\"{}\" on line {}", text::excerpt(&note), self.row.number);
        ensure!(
            !could_be_a_shot(&note) && outcome_named(&note).is_none(),
            "{name} may be a shot; mark it in the grid instead: {LEGEND}"
        );
        skipped.extend((!note.is_empty()).then_some(name));
        Ok(())
    }

    /// The length of the longest run of spaces inside the line.
    fn widest_gap(&self) -> usize {
        self.row.text.trim().split(|c| c != ' ').map(str::len).max().unwrap_or(0)
    }

    /// The character under each of the header's labels, if those are all of the row's `marks`. This
    /// reads a row that leaves its untried squares blank.
    fn aligned_under(&self, header: &Self, marks: &[String]) -> Option<Vec<String>> {
        let labels: Vec<char> = header.row.text.chars().collect();
        let row: Vec<char> = self.row.text.chars().collect();
        let starts_a_label = |&at: &usize| labels[at] != ' ' && (at == 0 || labels[at - 1] == ' ');
        let cell = |at: usize| text::fold(&String::from_iter(row.get(at)));
        let cells: Vec<String> = (0..labels.len()).filter(starts_a_label).map(cell).collect();
        (cells.concat() == marks.concat()).then_some(cells)
    }
}

/// Whether this cell may stand before or after the labels of a header.
fn is_padding(cell: &str) -> bool {
    cell.is_empty() || cell == "#" || is_word(cell)
}

/// Whether there are enough cells for a row of the smallest board, before any word.
fn starts_with_marks(cells: &[String]) -> bool {
    cells.get(..FEWEST_CELLS).is_some_and(|first| !first.iter().any(|cell| is_word(cell)))
}

/// Splits a line at its spaces. A run of marks like `..M.`, or of labels like `ABCD`, is cut into
/// single characters. So is a run with one wrong mark, which can then be named in the refusal.
fn spaced_cells(line: &str) -> Vec<String> {
    let mut cells = Vec::new();
    for word in text::fold(line).replace(['|', '`'], " ").split_whitespace() {
        // `s` and `o` are not marks here, but people use them for ships and misses.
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
    match outcome_named(bare).filter(|_| bare.len() > 1) {
        Some(OutcomeKind::Miss) => "m",
        Some(OutcomeKind::Hit) => "h",
        Some(OutcomeKind::Sunk) => "x",
        None if bare.is_empty() => cell,
        None => bare,
    }
    .into()
}
