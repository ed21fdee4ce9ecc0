//! A pasted board, with or without its labels, and with letters along either side:
//!
//! ```text
//!    A B C D
//!  1 X X . .      XX..
//!  2 . . M .      ..M.
//!  3 . . H .      ..H.
//!  4 . . . .      ....
//! ```
//!
//! Whatever plain mode and `battleship odds` print around a board is passed over.

use thiserror::Error;

use crate::game::{ImpossibleReport, NotationError, Size, Square, SquareSet, text};

/// What a row may be made of when it has no spaces.
const UNSPACED_MARKS: &str = ".-·~_mhxso";

/// Why a grid does not give a position.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum GridError {
    #[error("the grid has {0} rows, but the board is {1}; --size changes that")]
    Rows(usize, Size),
    #[error(
        "line {line}: the row has {found} squares, but the board is {size}; --size changes that"
    )]
    Columns { line: usize, found: usize, size: Size },
    #[error("line {0}: the labels do not run in order from A and from 1")]
    Labels(usize),
    #[error("line {0}: S marks a ship of your own; give the enemy's waters")]
    OwnShip(usize),
    #[error("line {0}: \"{1}\" is not a mark; use . for untried, M miss, H hit and X sunk")]
    NotAMark(usize, String),
    #[error("line {0}: {1}")]
    Notation(usize, NotationError),
    #[error("line {0}: give a sunk ship of the fleet that lies on X squares, as in \"sunk A1-E1\"")]
    NotAWreck(usize),
    #[error("the X squares do not make whole ships of this fleet; a hit on a ship afloat is H")]
    NotWholeShips,
    #[error(
        "the X squares can be read in too many ways; add a line like \"sunk A1-E1\" for each ship"
    )]
    Tangled,
    #[error("under --hits named a grid does not say which ship was hit at {0}; give the reports")]
    UnnamedHit(Square),
    #[error(
        "under --sinking name a grid does not say whether the hits at {0} sank a ship; give the reports"
    )]
    HiddenSinking(Square),
    #[error(transparent)]
    Impossible(#[from] ImpossibleReport),
}

/// The squares of a grid that were fired at.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct GridMarks {
    pub(super) misses: SquareSet,
    pub(super) hits: SquareSet,
    pub(super) wrecks: SquareSet,
}

/// A line of a grid, which may be its header.
struct GridLine {
    number: usize,
    cells: Vec<String>,
}

impl GridLine {
    fn is_blank(&self) -> bool {
        self.cells.iter().all(String::is_empty)
    }
}

/// Which labels run down the side.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SideLabels {
    Numbers,
    Letters,
}

impl SideLabels {
    fn label(self, index: usize) -> String {
        match self {
            Self::Numbers => (index + 1).to_string(),
            Self::Letters => ('a'..='z').nth(index).map(String::from).unwrap_or_default(),
        }
    }

    fn other(self) -> Self {
        if self == Self::Numbers { Self::Letters } else { Self::Numbers }
    }

    /// Whether the line is the header that goes with these labels.
    fn has_header(self, line: &GridLine) -> bool {
        let labels: Vec<&String> = line.cells.iter().filter(|cell| !cell.is_empty()).collect();
        let in_order =
            labels.iter().enumerate().all(|(at, label)| **label == self.other().label(at));
        in_order && !labels.is_empty()
    }

    fn starts(self, rows: &[GridLine]) -> bool {
        rows.iter().take(2).enumerate().all(|(at, row)| row.cells[0] == self.label(at))
    }
}

pub(super) fn is_row(line: &str) -> bool {
    let cells = cells(line);
    let is_short = |cell: &String| cell.chars().count() <= 1 || is_percentage(cell);
    let is_ruler = line.contains("--") && line.contains(['+', '|']) && !line.contains('.');
    cells.len() >= usize::from(Size::MIN) && cells.iter().all(is_short) && !is_ruler
}

pub(super) fn marks(input: &str, size: Size) -> Result<GridMarks, GridError> {
    let mut rows = enemy_lines(input);
    let ways = [SideLabels::Numbers, SideLabels::Letters];
    let top = rows.iter().find(|row| !row.is_blank());
    let by_header = ways.into_iter().find(|way| top.is_some_and(|top| way.has_header(top)));
    if let Some(way) = by_header {
        rows.retain(|row| !way.has_header(row));
        // Among labelled rows, a spreadsheet's empty one is no part of the board.
        if rows.iter().any(|row| row.cells[0] == way.label(0)) {
            rows.retain(|row| !row.is_blank());
        }
    }
    let by_side = ways.into_iter().find(|way| way.starts(&rows));
    let way = by_header.or(by_side).unwrap_or(SideLabels::Numbers);
    let (across, down) = match way {
        SideLabels::Numbers => (size.width(), size.height()),
        SideLabels::Letters => (size.height(), size.width()),
    };
    if rows.len() != usize::from(down) {
        return Err(GridError::Rows(rows.len(), size));
    }
    let mut marks = GridMarks::default();
    for (y, GridLine { number, cells }) in (0..).zip(&rows) {
        let (label, cells) = cells.split_at(usize::from(by_side.is_some()));
        if label.iter().any(|label| *label != way.label(y.into())) {
            return Err(GridError::Labels(*number));
        }
        let (cells, beyond) = cells.split_at(cells.len().min(across.into()));
        if cells.len() < across.into() || beyond.iter().any(|cell| !cell.is_empty()) {
            let found = cells.len() + beyond.len();
            return Err(GridError::Columns { line: *number, found, size });
        }
        for (x, cell) in (0..).zip(cells) {
            let square =
                if way == SideLabels::Numbers { Square::new(x, y) } else { Square::new(y, x) };
            match cell.as_str() {
                "m" => marks.misses.extend(square),
                "h" => marks.hits.extend(square),
                "x" => marks.wrecks.extend(square),
                "" | "." | "-" | "·" | "~" | "_" => {}
                "s" => return Err(GridError::OwnShip(*number)),
                // Only the odds have numbers, and they always have labels and never a 0.
                chance if is_percentage(chance) && chance != "0" && by_header.is_some() => {}
                other => return Err(GridError::NotAMark(*number, other.to_uppercase())),
            }
        }
    }
    Ok(marks)
}

/// The lines of the enemy's board. Plain mode prints it below the player's own, or to the right.
fn enemy_lines(input: &str) -> Vec<GridLine> {
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(input.lines()) {
        if text::fold(line).ends_with("enemy waters") {
            lines.clear();
        } else if is_row(line) {
            lines.push(GridLine { number, cells: cells(line) });
        }
    }
    let is_doubled_header = |top: &GridLine| {
        let (left, right) = top.cells.split_at(top.cells.len() / 2);
        let starts_with = |labels: [&str; 2]| left.iter().take(2).eq(labels);
        left == right && (starts_with(["a", "b"]) || starts_with(["1", "2"]))
    };
    if lines.first().is_some_and(is_doubled_header) {
        for line in &mut lines {
            line.cells.drain(..line.cells.len() / 2);
        }
    }
    lines
}

/// A spreadsheet parts its cells with commas, semicolons or tabs, and may leave some empty.
fn cells(line: &str) -> Vec<String> {
    let is_delimiter = |c: char| matches!(text::narrow(c), ',' | ';' | '\t');
    if line.trim_matches(' ').matches(is_delimiter).count() >= usize::from(Size::MIN) - 1 {
        let cell = |cell| text::fold(cell).trim_matches(['"', ' ']).to_owned();
        return line.split(is_delimiter).map(cell).collect();
    }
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

/// As `battleship odds` prints them: `8`, `100`, `<1`.
fn is_percentage(cell: &str) -> bool {
    cell.trim_start_matches(['<', '>']).parse::<u8>().is_ok()
}
