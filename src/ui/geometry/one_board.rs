//! Sharing a window out for a page that talks about one board.
//!
//! ```text
//! head
//! board  side
//! ```

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{self, Layout, Margin, Rect};

use super::{BoardPlace, LARGEST_SCALE, body, centred, holds};
use crate::game::Size;

const HEAD_HEIGHT: u16 = 4;
const SIDE_HEIGHT: u16 = 13;
/// The least and the most, with the gap before it.
const SIDE_WIDTHS: [u16; 2] = [21, 52];
/// Large squares must leave the side this much.
const SIDE_OF_LARGE_SQUARES: u16 = 32;

#[derive(Clone, Copy, Debug)]
pub(crate) struct OneBoard {
    pub(crate) head: Rect,
    pub(crate) board: BoardPlace,
    pub(crate) side: Rect,
}

impl OneBoard {
    /// The largest squares that fit, and as a last resort a part of the board.
    pub(crate) fn fit(window: Rect, size: Size) -> Self {
        let room = body(window);
        let fits = |&scale: &u16| {
            let board = BoardPlace::extent(size, scale);
            let needed = (board.width + SIDE_OF_LARGE_SQUARES, board.height + HEAD_HEIGHT);
            holds(room, needed.into())
        };
        let scale = (2..=LARGEST_SCALE).rev().find(fits).unwrap_or(1);
        let most = layout::Size::new(room.width - SIDE_WIDTHS[0], room.height - HEAD_HEIGHT);
        let extent = match scale {
            1 => BoardPlace::extent_within(size, most),
            _ => BoardPlace::extent(size, scale),
        };

        let height = HEAD_HEIGHT + extent.height.max(SIDE_HEIGHT);
        let page = centred(room, extent.width + SIDE_WIDTHS[1], height);
        let gap = if page.width - extent.width < SIDE_OF_LARGE_SQUARES { 1 } else { 3 };
        let [head, rest] = Layout::vertical([Length(HEAD_HEIGHT), Fill(1)]).areas(page);
        let [board, side] =
            Layout::horizontal([Length(extent.width), Fill(1)]).spacing(gap).areas(rest);
        Self {
            head: head.inner(Margin::new(1, 0)),
            board: BoardPlace { area: board.resize(extent), scale },
            side,
        }
    }
}
