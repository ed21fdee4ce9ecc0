//! One line of a grid as cells, some of which may be labels.

use super::words::is_number;
use crate::game::{Size, text};

/// A line of a grid, which may be its header. Its cells are in lower case.
#[derive(Clone, Debug)]
pub(super) struct GridLine {
    pub(super) number: usize,
    pub(super) cells: Vec<String>,
}

impl GridLine {
    pub(super) fn is_blank(&self) -> bool {
        self.cells.iter().all(String::is_empty)
    }

    /// Only its labels, if it has those. Its corner and the columns after them may hold words.
    pub(super) fn as_header(&self) -> Option<Self> {
        let mut header = self.clone();
        header.cells.iter_mut().filter(|cell| is_a_word(cell)).for_each(String::clear);
        header.cells.truncate(header.cells.iter().rposition(|cell| !cell.is_empty())? + 1);
        are_labels(header.filled()).then_some(header)
    }

    /// A spreadsheet may have words beside its grid.
    pub(super) fn drop_notes(&mut self, width: usize) {
        if self.cells.iter().skip(width).all(|cell| cell.is_empty() || is_a_word(cell)) {
            self.cells.truncate(width);
        }
    }

    /// A typed row may end in a remark, after its label and this many marks.
    pub(super) fn drop_remark(&mut self, marks: usize) {
        if self.cells.get(1 + marks).is_some_and(|cell| is_a_word(cell)) {
            self.cells.truncate(1 + marks);
        }
    }

    /// Whether it has each of a board's labels once, in whatever order.
    pub(super) fn has_only_labels(&self) -> bool {
        let mut cells = self.filled().to_vec();
        cells.sort_by_key(|cell| label_index(cell));
        are_labels(&cells)
    }

    /// Its cells from the first that is not empty to the last.
    pub(super) fn filled(&self) -> &[String] {
        let start = self.cells.iter().position(|cell| !cell.is_empty()).unwrap_or(0);
        let end = self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |at| at + 1);
        &self.cells[start..end]
    }
}

/// As `battleship odds` prints them: `8`, `100`, `<1`.
pub(super) fn is_percentage(cell: &str) -> bool {
    cell.trim_start_matches(['<', '>']).parse::<u8>().is_ok()
}

/// Which row or column a label stands for: 1 for `1` and for `a`.
pub(super) fn label_index(label: &str) -> Option<u8> {
    match label.as_bytes() {
        [letter @ b'a'..=b'z'] => Some(letter - b'a' + 1),
        _ => label.trim_end_matches(['.', ':', ')']).parse().ok(),
    }
}

/// Whether they are a board's worth of labels that follow each other. On a small screen, 10 is `0`.
pub(super) fn are_labels(cells: &[String]) -> bool {
    let follows = |pair: &[String]| match (label_index(&pair[0]), label_index(&pair[1])) {
        (Some(one), Some(next)) if is_number(&pair[0]) == is_number(&pair[1]) => {
            one.checked_add(1) == Some(next) || (is_number(&pair[0]) && (one, next) == (9, 0))
        }
        _ => false,
    };
    cells.len() >= usize::from(Size::MIN) && cells.windows(2).all(follows)
}

/// What stands between the spaces of a line, in lower case, and the column where each starts.
pub(super) fn word_columns(line: &str) -> impl Iterator<Item = (usize, String)> {
    let starts = line.split(' ').scan(0, |next, word| {
        let start = std::mem::replace(next, *next + word.chars().count() + 1);
        Some((start, text::fold(word)))
    });
    starts.filter(|(_, word)| !word.is_empty())
}

fn is_a_word(cell: &str) -> bool {
    cell.chars().count() > 2 && !is_percentage(cell)
}
