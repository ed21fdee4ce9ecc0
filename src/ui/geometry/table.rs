//! Sharing a window out between the boards, the panel and the footer.
//!
//! ```text
//! left  right  panel        right  panel
//! footer              or    footer
//! ```

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{self, Layout, Rect};

use super::{BoardPlace, LARGEST_SCALE, NUMBERS_WIDTH, body, centred, holds};
use crate::game::Size;

const PANEL_WIDTHS: [u16; 2] = [20, 22];
/// Enough for both classic fleets, beside a board of any height.
const PANEL_HEIGHT: u16 = 13;
const GAPS: [u16; 2] = [1, 3];
/// The footer has these heights, and a blank line above it, if the window allows.
const FOOTER_HEIGHTS: [u16; 2] = [6, 10];
/// Whose turn it is, a message, and a shot by each side.
const SHORTEST_FOOTER: u16 = 4;
const FOOTER_UNDER_LARGE_SQUARES: u16 = 5;
const FOOTER_WITH_CHART: u16 = 9;
/// Its sentences are written to fit the second, and can be made to fit the first.
const FOOTER_WIDTHS: [u16; 2] = [44, 73];
const USUAL_WINDOW_WIDTH: u16 = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Table {
    /// There is none in a window with room for only one board.
    pub(crate) left: Option<BoardPlace>,
    pub(crate) right: BoardPlace,
    pub(crate) panel: Rect,
    pub(crate) footer: Rect,
}

impl Table {
    /// Two boards if they fit, the right one as large as it can be. Otherwise one, and as a last
    /// resort a part of one. The window is at least the smallest.
    pub(crate) fn fit(window: Rect, size: Size) -> Self {
        Self::fit_over(FOOTER_UNDER_LARGE_SQUARES, window, size, |_| true)
    }

    /// The same with both boards of one size.
    pub(crate) fn fit_evenly(window: Rect, size: Size) -> Self {
        Self::fit_over(FOOTER_UNDER_LARGE_SQUARES, window, size, Arrangement::is_even)
    }

    /// The same with room for a chart in the footer, unless that would leave only small squares.
    pub(crate) fn fit_with_chart(window: Rect, size: Size) -> Self {
        let table = Self::fit_over(FOOTER_WITH_CHART, window, size, |_| true);
        if table.right.scale > 1 { table } else { Self::fit(window, size) }
    }

    /// Large squares have to leave this many rows for the footer.
    fn fit_over(footer: u16, window: Rect, size: Size, will_do: fn(&Arrangement) -> bool) -> Self {
        let (room, scales) = (body(window), (1..=LARGEST_SCALE).rev());
        let board = |extent, scale| BoardPlace { area: Rect::from(extent), scale };
        let whole = |scale| board(BoardPlace::extent(size, scale), scale);
        let pairs = scales.clone().flat_map(|right| {
            (1..=right)
                .rev()
                .map(move |left| Arrangement { left: Some(whole(left)), right: whole(right) })
        });
        let singles = scales.map(|scale| Arrangement { left: None, right: whole(scale) });
        let fitting = pairs
            .chain(singles)
            .filter(will_do)
            .find(|arrangement| holds(room, arrangement.needs(footer)));
        let arrangement = fitting.unwrap_or_else(|| {
            let width = room.width - GAPS[0] - PANEL_WIDTHS[0];
            let room = layout::Size::new(width, room.height - SHORTEST_FOOTER);
            Arrangement { left: None, right: board(BoardPlace::extent_within(size, room), 1) }
        });
        arrangement.arrange(room)
    }

    /// The same for placing a fleet: one board, and a panel that starts this wide. In the usual
    /// window the board is where the battle will have it.
    pub(crate) fn for_placement(self, panel_width: u16) -> Self {
        let Some(left) = self.left else { return self };
        let gap = self.right.area.x - left.area.right() + NUMBERS_WIDTH;
        let room = left.area.union(self.panel);
        let spare = room.width.saturating_sub(self.right.area.width + gap + panel_width);
        self.alone_in(room, if self.is_wide() { spare / 2 } else { 0 }, gap, room.width)
    }

    /// The same, centred again for a screen with only the right board and the panel.
    pub(crate) fn for_enemy_alone(self) -> Self {
        let Some(left) = self.left else { return self };
        let gap = self.panel.x - self.right.area.right();
        let indent = (self.right.area.x - left.area.x).div_ceil(2);
        self.alone_in(left.area.union(self.panel), indent, gap, self.panel.width)
    }

    /// The right board and the panel, this far into the room that the left board had a part of.
    fn alone_in(self, room: Rect, indent: u16, gap: u16, most_panel: u16) -> Self {
        let widths = [Length(indent), Length(self.right.area.width), Length(gap), Max(most_panel)];
        let [_, board, _, panel] = Layout::horizontal(widths).areas(room);
        let indent = if self.is_wide() { indent } else { 0 };
        let [_, footer] = Layout::horizontal([Length(indent), Fill(1)]).areas(self.footer);
        Self { left: None, right: self.right.at_top_of(board), panel, footer }
    }

    /// Whether the footer has width to spare.
    fn is_wide(self) -> bool {
        self.footer.width > USUAL_WINDOW_WIDTH
    }
}

/// One way to fill a window. The boards have their sizes, and not yet their positions.
#[derive(Clone, Copy)]
struct Arrangement {
    left: Option<BoardPlace>,
    right: BoardPlace,
}

impl Arrangement {
    fn is_even(&self) -> bool {
        self.left.is_none_or(|left| left.scale == self.right.scale)
    }

    fn count(self) -> u16 {
        1 + u16::from(self.left.is_some())
    }

    fn width(self) -> u16 {
        self.left.map_or(0, |left| left.area.width) + self.right.area.width
    }

    fn height(self) -> u16 {
        self.right.area.height.max(PANEL_HEIGHT)
    }

    fn needs(self, footer: u16) -> layout::Size {
        let footer = if self.right.scale > 1 { footer } else { SHORTEST_FOOTER };
        let width = self.width() + self.count() * GAPS[0] + PANEL_WIDTHS[0];
        layout::Size::new(width, self.height() + footer)
    }

    fn arrange(self, room: Rect) -> Table {
        let beside = room.width - self.width();
        let panel_width = (beside - self.count() * GAPS[0]).min(PANEL_WIDTHS[1]);
        let gap = ((beside - panel_width) / self.count()).min(GAPS[1]);
        let below = room.height - self.height();
        let footer_height = (below - 2).clamp(FOOTER_HEIGHTS[0], FOOTER_HEIGHTS[1]).min(below);

        let width = self.width() + self.count() * gap + panel_width;
        let all = centred(room, room.width, self.height() + 1 + footer_height);
        let [top, _, bottom] =
            Layout::vertical([Length(self.height()), Fill(1), Length(footer_height)]).areas(all);
        let top = centred(top, width, top.height);
        let [left, right, _, panel] = Layout::horizontal([
            Fill(1),
            Length(self.right.area.width),
            Length(gap),
            Length(panel_width),
        ])
        .areas(top);

        // The footer starts under the first board's frame, and may run on past the panel.
        let indent = (top.x - room.x + NUMBERS_WIDTH).min(room.width - FOOTER_WIDTHS[0]);
        let widest = (width - NUMBERS_WIDTH).max(FOOTER_WIDTHS[1]);
        let [_, footer] = Layout::horizontal([Length(indent), Max(widest)]).areas(bottom);
        Table {
            left: self.left.map(|board| board.at_top_of(left)),
            right: self.right.at_top_of(right),
            panel,
            footer,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::geometry::{SMALLEST_WINDOW, Scroll};

    fn table(board: &str, width: u16, height: u16) -> Table {
        Table::fit(Rect::new(0, 0, width, height), board.parse().unwrap())
    }

    fn scales(width: u16, height: u16) -> Vec<u16> {
        let table = table("10x10", width, height);
        table.left.into_iter().chain([table.right]).map(|board| board.scale).collect()
    }

    #[test]
    fn the_enemys_board_is_as_large_as_it_can_be() {
        assert_eq!([scales(80, 24), scales(100, 30), scales(120, 30)], [[1, 1], [1, 2], [2, 2]]);
        assert_eq!([scales(120, 29), scales(140, 40), scales(160, 48)], [[1, 1], [2, 3], [3, 3]]);
    }

    #[test]
    fn a_narrow_window_has_one_board() {
        assert_eq!(scales(72, 19), [1, 1]);
        assert_eq!([scales(71, 24), scales(46, 19), scales(66, 30)], [[1], [1], [2]]);
    }

    #[test]
    fn a_large_board_shows_as_much_as_fits() {
        let view = table("26x26", 60, 24).right.view("26x26".parse().unwrap(), Scroll::default());
        assert_eq!(view, Rect::new(0, 0, 17, 15));
    }

    #[test]
    fn the_parts_never_overlap_or_leave_the_window() {
        let widths = SMALLEST_WINDOW.width..170;
        let windows =
            widths.flat_map(|width| (SMALLEST_WINDOW.height..50).map(move |h| (width, h)));
        // Every width and every height, in a fifth of their pairs.
        for (width, height) in windows.filter(|(width, height)| (width + height) % 5 == 0) {
            for board in ["4x4", "10x10", "4x26", "26x4", "15x15", "26x26"] {
                let fitted = table(board, width, height);
                for table in [fitted, fitted.for_placement(26), fitted.for_enemy_alone()] {
                    let mut parts = vec![table.right.area, table.panel, table.footer];
                    parts.extend(table.left.map(|left| left.area));
                    let room = body(Rect::new(0, 0, width, height));
                    while let Some(part) = parts.pop() {
                        assert_eq!(room.union(part), room, "{table:?}");
                        assert!(!parts.iter().any(|other| other.intersects(part)), "{table:?}");
                    }
                }
            }
        }
    }
}
