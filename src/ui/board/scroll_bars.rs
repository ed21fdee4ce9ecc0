//! The bars beside and under a board that is only partly in view.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::{Scrollbar, ScrollbarOrientation, ScrollbarState, StatefulWidget};

use crate::app::keys::Action;
use crate::game::{Size, Square};
use crate::ui::geometry::Grid;
use crate::ui::hotspots::{Hotspots, Target};
use crate::ui::theme::{Role, Theme};

/// The size and the cursor are as in the picture, which `--letters rows` flips.
pub(super) struct ScrollBars {
    pub(super) theme: Theme,
    pub(super) size: Size,
    pub(super) grid: Grid,
    pub(super) cursor: Option<Square>,
}

struct ScrollBar {
    area: Rect,
    orientation: ScrollbarOrientation,
    /// How many columns or rows the board has, the first that is in view, and how many are.
    lines: u16,
    first: u16,
    shown: u16,
}

impl StatefulWidget for ScrollBars {
    type State = Hotspots;

    fn render(self, _: Rect, buffer: &mut Buffer, hotspots: &mut Hotspots) {
        let (view, sea) = (self.grid.view, self.grid.area());
        let across = ScrollBar {
            area: Rect { y: sea.bottom(), height: 1, ..sea },
            orientation: ScrollbarOrientation::HorizontalBottom,
            lines: self.size.width().into(),
            first: view.x,
            shown: view.width,
        };
        let down = ScrollBar {
            area: Rect { x: sea.right(), width: 1, ..sea },
            orientation: ScrollbarOrientation::VerticalRight,
            lines: self.size.height().into(),
            first: view.y,
            shown: view.height,
        };
        for bar in [across, down].into_iter().filter(|bar| bar.shown < bar.lines) {
            bar.draw(self.theme, buffer);
            if let Some(cursor) = self.cursor {
                bar.offer_clicks(cursor, self.grid, hotspots);
            }
        }
    }
}

impl ScrollBar {
    /// An arrow stands at each end beyond which there is more.
    fn draw(&self, theme: Theme, buffer: &mut Buffer) {
        let [back, forward, thumb, track] = match self.orientation.is_vertical() {
            true => ["↑", "↓", "┃", "│"],
            false => ["←", "→", "━", "─"],
        };
        let hidden = self.lines - self.shown;
        let mut state = ScrollbarState::new(usize::from(hidden) + 1)
            .position(self.first.into())
            .viewport_content_length(self.shown.into());
        Scrollbar::new(self.orientation.clone())
            .style(theme.fg(Role::Frame))
            .track_symbol(Some(track))
            .thumb_symbol(thumb)
            .thumb_style(theme.fg(Role::Text))
            .begin_symbol((self.first > 0).then_some(back))
            .begin_style(theme.bold(Role::Text))
            .end_symbol((self.first < hidden).then_some(forward))
            .end_style(theme.bold(Role::Text))
            .render(self.area, buffer, &mut state);
    }

    /// A click on the bar takes the cursor that far along the board.
    fn offer_clicks(&self, cursor: Square, grid: Grid, hotspots: &mut Hotspots) {
        let length = self.area.width.max(self.area.height);
        for (along, cell) in (0..).zip(self.area.positions()) {
            let line = (along * (self.lines - 1) / (length - 1)) as u8;
            let square = match self.orientation.is_vertical() {
                true => Square::new(cursor.column(), line),
                false => Square::new(line, cursor.row()),
            };
            let action = Action::Hover(grid.letters.square(square.unwrap_or(cursor)));
            hotspots.add(Rect::new(cell.x, cell.y, 1, 1), Target::Button(action));
        }
    }
}
