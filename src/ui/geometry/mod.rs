//! Where things go in a window of a given size.

mod game;
mod grid;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{self, Layout, Position, Rect};

pub(crate) use game::GameLayout;
pub(crate) use grid::{BoardPlace, Grid, LABELS_WIDTH, Scroll};

/// The least that any screen needs: a classic board, a panel beside it and four lines under it.
pub(crate) const SMALLEST_WINDOW: layout::Size = layout::Size::new(46, 19);

pub(crate) fn holds(window: Rect, needed: layout::Size) -> bool {
    window.width >= needed.width && window.height >= needed.height
}

/// The title bar, the body and the key bar.
pub(crate) fn bands(window: Rect) -> [Rect; 3] {
    Layout::vertical([Length(1), Fill(1), Length(1)]).areas(window)
}

pub(crate) fn body(window: Rect) -> Rect {
    let [_, body, _] = bands(window);
    body
}

/// As `Rect::centered`, but an odd column to spare goes on the right.
pub(crate) fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let indent = area.width.saturating_sub(width) / 2;
    let [_, column] = Layout::horizontal([Length(indent), Length(width)]).areas(area);
    column.centered_vertically(Length(height))
}

/// The cell of a square that holds its glyph.
pub(crate) fn centre(square: Rect) -> Position {
    Position::new(square.x + (square.width - 1) / 2, square.y + (square.height - 1) / 2)
}

/// What is left of an area without its first rows.
pub(crate) fn below(area: Rect, rows: u16) -> Rect {
    let rows = rows.min(area.height);
    Rect { y: area.y + rows, height: area.height - rows, ..area }
}
