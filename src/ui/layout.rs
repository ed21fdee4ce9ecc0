//! Where the parts of a game go in the window, and a few ways to cut an area.
//!
//! A game has one or two seas, a panel (the scores and the ships left to sink) and messages (tips,
//! the log, and what the opponent says). The layout takes the largest squares that fit, in the
//! first of these arrangements that has room for them. Small squares always use the last.
//!
//! ```text
//! beside                       stacked                   below
//! ┌─────┬───────┬──────────┐   ┌─────┬───────────────┐   ┌─────┬───────┬───────┐
//! │     │       │ messages │   │     │   messages    │   │ sea │ other │ panel │
//! │ sea │ other ├──────────┤   │ sea ├───────┬───────┤   ├─────┴───────┴───────┤
//! │     │       │  panel   │   │     │ panel │ other │   │      messages       │
//! └─────┴───────┴──────────┘   └─────┴───────┴───────┘   └─────────────────────┘
//! ```
//!
//! The layout depends only on the window and the board's size, so nothing moves during a game.

use ratatui::layout::Constraint::Length;
use ratatui::layout::{self, Layout, Position, Rect};

use super::grid::{BoardPlace, LABELS_WIDTH};
use crate::game::Size;

/// The scales of the main sea and of the other sea, in order of preference.
const SCALES: [(u16, u16); 6] = [(3, 3), (3, 2), (2, 2), (3, 1), (2, 1), (1, 1)];
/// The panel is as tall as a small classic board, which is room for both players' scores.
const PANEL_HEIGHT: u16 = 12;
const NARROWEST_PANEL: u16 = 12;
/// Beside a lone sea the panel is wider, so that it can list the ships by name.
const NARROWEST_LONE_PANEL: u16 = 20;
/// The limits on the width of the column that has the messages above the panel.
const NARROWEST_COLUMN: u16 = 30;
const WIDEST_COLUMN: u16 = 38;
/// That column is at least this tall.
const COLUMN_HEIGHT: u16 = 22;
/// The fewest rows of messages under the seas. Under large squares, the rows must hold the
/// opponent's face.
const ROWS_UNDER_LARGE_SQUARES: u16 = 6;
const ROWS_UNDER_SMALL_SQUARES: u16 = 4;
const MOST_ROWS_UNDER_SEAS: u16 = 8;
/// Messages under the seas get at least this many columns, if the window has them.
const WIDTH_UNDER_SEAS: u16 = 76;
/// A board this wide has room in its caption to say whose turn it is.
const WIDE_CAPTION: u16 = 31;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GameLayout {
    /// The sea that the screen is about, such as the one being fired at.
    pub(crate) sea: BoardPlace,
    /// The second sea, unless the window has room for only one.
    pub(crate) other: Option<BoardPlace>,
    /// The line that says whose turn it is. If there is none, the sea's caption says so.
    pub(crate) status: Option<Rect>,
    /// For tips, the log, and the opponent's face or the chat.
    pub(crate) messages: Rect,
    /// For the scores and the list of ships.
    pub(crate) panel: Rect,
}

impl GameLayout {
    /// Two seas if they fit, and otherwise one. `room` is at least the body of the smallest window.
    pub(crate) fn two_seas(room: Rect, size: Size) -> Self {
        let fit = |(scale, other)| {
            let other = BoardPlace { is_picture: scale > 1, ..BoardPlace::whole(size, other) };
            Self::fit(room, BoardPlace::whole(size, scale), Some(other))
        };
        SCALES.into_iter().find_map(fit).unwrap_or_else(|| Self::one_sea(room, size))
    }

    /// One sea, with the largest squares that fit. If not even the smallest do, the sea scrolls.
    pub(crate) fn one_sea(room: Rect, size: Size) -> Self {
        let width = room.width - NARROWEST_LONE_PANEL - 1;
        let height = room.height - ROWS_UNDER_SMALL_SQUARES - 1;
        let smallest = BoardPlace::within(size, layout::Size { width, height });
        let seas = [BoardPlace::whole(size, 3), BoardPlace::whole(size, 2), smallest];
        let fitting = seas.into_iter().find_map(|sea| Self::fit(room, sea, None));
        fitting.expect("the last sea is cut to fit")
    }

    /// Lays out the main sea without the other sea, and keeps its scale. A fleet is thus placed on
    /// squares as large as those of the battle.
    pub(crate) fn alone(self, room: Rect) -> Self {
        Self::fit(room, self.sea, None).unwrap_or(Self { other: None, ..self })
    }

    /// The messages and the status line together, for a screen that has no status to show.
    pub(crate) fn text(self) -> Rect {
        self.status.map_or(self.messages, |status| status.union(self.messages))
    }

    /// The layout's bottom row, from where its text starts to its right edge.
    pub(crate) fn footer(self) -> Rect {
        let Self { sea, messages, panel, .. } = self;
        let all = sea.area.union(messages).union(panel);
        let left = if messages.y > sea.area.y { messages.x } else { all.x + LABELS_WIDTH };
        right_of(last_row(all), left - all.x)
    }

    /// The first arrangement that has room for these seas.
    fn fit(room: Rect, sea: BoardPlace, other: Option<BoardPlace>) -> Option<Self> {
        // With the messages in a column there is no status line, so the caption must hold the
        // status.
        let has_wide_caption = sea.is_picture && sea.area.width >= WIDE_CAPTION;
        let column = || Self::beside(room, sea, other).or_else(|| Self::stacked(room, sea, other?));
        let below = || Self::below(room, sea, other, has_wide_caption);
        has_wide_caption.then(column).flatten().or_else(below)
    }

    fn beside(room: Rect, sea: BoardPlace, other: Option<BoardPlace>) -> Option<Self> {
        let seas = width_side_by_side(sea, other);
        let width = room.width.checked_sub(seas + 2)?.clamp(NARROWEST_COLUMN, WIDEST_COLUMN);
        let all = try_centred(room, seas + 2 + width, sea.area.height.max(COLUMN_HEIGHT))?;
        let messages = Rect::new(all.right() - width, all.y, width, all.height - PANEL_HEIGHT);
        Some(Self {
            sea: sea.at(all.x, all.y),
            other: other.map(|other| other.at(all.x + sea.area.width + 1, all.y)),
            status: None,
            messages,
            panel: Rect { y: messages.bottom(), height: PANEL_HEIGHT, ..messages },
        })
    }

    fn stacked(room: Rect, sea: BoardPlace, other: BoardPlace) -> Option<Self> {
        let lower = other.area.height.max(PANEL_HEIGHT);
        let width = (NARROWEST_PANEL + 1 + other.area.width).max(NARROWEST_COLUMN);
        let height = sea.area.height.max(COLUMN_HEIGHT - PANEL_HEIGHT + lower);
        let gap = room.width.checked_sub(sea.area.width + width)?.clamp(1, 3);
        let all = try_centred(room, sea.area.width + gap + width, height)?;
        let messages = Rect::new(all.right() - width, all.y, width, height - lower);
        Some(Self {
            sea: sea.at(all.x, all.y),
            other: Some(other.at(all.right() - other.area.width, messages.bottom())),
            status: None,
            messages,
            panel: Rect::new(messages.x, messages.bottom(), width - other.area.width - 1, lower),
        })
    }

    fn below(
        room: Rect,
        sea: BoardPlace,
        other: Option<BoardPlace>,
        has_wide_caption: bool,
    ) -> Option<Self> {
        let seas = width_side_by_side(sea, other);
        let narrowest = if other.is_some() { NARROWEST_PANEL } else { NARROWEST_LONE_PANEL };
        let spare = room.width.checked_sub(seas + narrowest)?;
        let gap = spare.clamp(1, 2);
        let panel_width = (narrowest + spare.saturating_sub(gap)).min(NARROWEST_COLUMN);
        let upper = sea.area.height.max(PANEL_HEIGHT);
        let status_height = u16::from(!has_wide_caption);
        let shortest =
            if sea.is_picture { ROWS_UNDER_LARGE_SQUARES } else { ROWS_UNDER_SMALL_SQUARES };
        let lower =
            room.height.checked_sub(upper + status_height)?.clamp(shortest, MOST_ROWS_UNDER_SEAS);
        let all = try_centred(room, seas + gap + panel_width, upper + status_height + lower)?;

        let width = (all.width - LABELS_WIDTH).max(WIDTH_UNDER_SEAS).min(room.width - 2);
        let left = (all.x + LABELS_WIDTH).min(room.right() - 1 - width).max(room.x + 1);
        let status = Rect::new(left, all.y + upper, width, 1);
        Some(Self {
            sea: sea.at(all.x, all.y),
            other: other.map(|other| other.at(all.x + sea.area.width + 1, all.y)),
            status: (!has_wide_caption).then_some(status),
            messages: Rect { y: status.y + status_height, height: lower, ..status },
            panel: Rect::new(all.right() - panel_width, all.y, panel_width, upper),
        })
    }
}

/// The columns that the seas take side by side, with one between them.
fn width_side_by_side(sea: BoardPlace, other: Option<BoardPlace>) -> u16 {
    sea.area.width + other.map_or(0, |other| 1 + other.area.width)
}

/// An area of this size in the middle of `room`, or `None` if it does not fit.
fn try_centred(room: Rect, width: u16, height: u16) -> Option<Rect> {
    let (spare_columns, spare_rows) =
        (room.width.checked_sub(width)?, room.height.checked_sub(height)?);
    Some(Rect::new(room.x + spare_columns / 2, room.y + spare_rows / 2, width, height))
}

/// Whether an area is at least this large.
pub(crate) fn holds(area: Rect, needed: layout::Size) -> bool {
    area.width >= needed.width && area.height >= needed.height
}

/// Like `Rect::centered`, but an odd column to spare goes on the right.
pub(crate) fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let indent = area.width.saturating_sub(width) / 2;
    let [_, column] = Layout::horizontal([Length(indent), Length(width)]).areas(area);
    column.centered_vertically(Length(height))
}

/// The middle cell of an area. A square's glyph goes in this cell.
pub(crate) fn centre(area: Rect) -> Position {
    Position::new(area.x + (area.width - 1) / 2, area.y + (area.height - 1) / 2)
}

/// What is left of an area without its first rows.
pub(crate) fn below(area: Rect, rows: u16) -> Rect {
    let rows = rows.min(area.height);
    Rect { y: area.y + rows, height: area.height - rows, ..area }
}

/// What is left of an area without its first columns.
pub(crate) fn right_of(area: Rect, columns: u16) -> Rect {
    let columns = columns.min(area.width);
    Rect { x: area.x + columns, width: area.width - columns, ..area }
}

pub(crate) fn last_row(area: Rect) -> Rect {
    below(area, area.height.saturating_sub(1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::SMALLEST_WINDOW;

    /// A window of this size, without its title bar and key bar.
    fn body(width: u16, height: u16) -> Rect {
        Rect::new(0, 1, width, height - 2)
    }

    fn layout(board: &str, width: u16, height: u16) -> GameLayout {
        GameLayout::two_seas(body(width, height), board.parse().unwrap())
    }

    fn scales(width: u16, height: u16) -> Vec<u16> {
        let layout = layout("10x10", width, height);
        [layout.sea].into_iter().chain(layout.other).map(|board| board.scale).collect()
    }

    #[test]
    fn the_enemys_sea_is_large_from_80x24_and_wider_windows_show_both_large() {
        assert_eq!([scales(80, 24), scales(100, 30), scales(120, 24)], [[2, 1], [2, 2], [2, 2]]);
        assert_eq!([scales(80, 23), scales(140, 40), scales(160, 48)], [[1, 1], [3, 3], [3, 3]]);
    }

    #[test]
    fn a_narrow_window_has_one_board() {
        assert_eq!(scales(60, 19), [1, 1]);
        assert_eq!([scales(59, 24), scales(46, 19)], [[1], [1]]);
    }

    #[test]
    fn the_parts_never_overlap_or_leave_the_window() {
        let widths = SMALLEST_WINDOW.width..170;
        let windows =
            widths.flat_map(|width| (SMALLEST_WINDOW.height..50).map(move |h| (width, h)));
        for (width, height) in windows {
            let body = body(width, height);
            for board in ["4x4", "7x7", "10x10", "4x26", "26x4", "15x15", "26x26"] {
                let both = layout(board, width, height);
                for layout in
                    [both, both.alone(body), GameLayout::one_sea(body, board.parse().unwrap())]
                {
                    let mut parts = vec![layout.sea.area, layout.messages, layout.panel];
                    parts.extend(
                        layout.other.map(|other| other.area).into_iter().chain(layout.status),
                    );
                    while let Some(part) = parts.pop() {
                        assert_eq!(body.union(part), body, "{layout:?}");
                        assert!(!parts.iter().any(|other| other.intersects(part)), "{layout:?}");
                    }
                }
            }
        }
    }
}
