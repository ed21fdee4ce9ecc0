//! The bars on the frame of a board that is only partly in view.

use ratatui::layout::{Margin, Rect};
use ratatui::widgets::{Scrollbar, ScrollbarOrientation, ScrollbarState};

use crate::app::keys::Action;
use crate::game::{Size, Square};
use crate::ui::Target;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::{Grid, row, split};
use crate::ui::theme::Role;

/// A click on a bar takes the cursor that far along the board. The size and the cursor are the
/// picture's.
pub(super) fn draw(
    size: Size,
    grid: Grid,
    frame: Rect,
    cursor: Option<Square>,
    canvas: &mut Canvas<'_>,
) {
    let view = grid.view;
    let across = Bar {
        area: row(frame.inner(Margin::new(1, 0)), frame.height - 1),
        orientation: ScrollbarOrientation::HorizontalBottom,
        lines: size.width().into(),
        first: view.x,
        shown: view.width,
    };
    let down = Bar {
        area: split(frame.inner(Margin::new(0, 1)), frame.width - 1)[1],
        orientation: ScrollbarOrientation::VerticalRight,
        lines: size.height().into(),
        first: view.y,
        shown: view.height,
    };
    for bar in [across, down].into_iter().filter(|bar| bar.shown < bar.lines) {
        bar.draw(canvas);
        if let Some(cursor) = cursor {
            bar.offer_clicks(cursor, grid, canvas);
        }
    }
}

struct Bar {
    area: Rect,
    orientation: ScrollbarOrientation,
    /// How many columns or rows the board has, the first that is in view, and how many are.
    lines: u16,
    first: u16,
    shown: u16,
}

impl Bar {
    /// An arrow stands at each end beyond which there is more.
    fn draw(&self, canvas: &mut Canvas<'_>) {
        let [back, forward, thumb, track] = match self.orientation.is_vertical() {
            true => ["↑", "↓", "┃", "│"],
            false => ["←", "→", "━", "─"],
        };
        let hidden = self.lines - self.shown;
        let scrollbar = Scrollbar::new(self.orientation.clone())
            .style(canvas.theme.fg(Role::Frame))
            .track_symbol(Some(track))
            .thumb_symbol(thumb)
            .thumb_style(canvas.theme.fg(Role::Text))
            .begin_symbol((self.first > 0).then_some(back))
            .begin_style(canvas.theme.bold(Role::Text))
            .end_symbol((self.first < hidden).then_some(forward))
            .end_style(canvas.theme.bold(Role::Text));
        let mut state = ScrollbarState::new(usize::from(hidden) + 1)
            .position(self.first.into())
            .viewport_content_length(self.shown.into());
        canvas.render_with(scrollbar, &mut state, self.area);
    }

    fn offer_clicks(&self, cursor: Square, grid: Grid, canvas: &mut Canvas<'_>) {
        let length = self.area.width.max(self.area.height);
        for (along, cell) in (0..).zip(self.area.positions()) {
            let line = (along * (self.lines - 1) / (length - 1)) as u8;
            let square = match self.orientation.is_vertical() {
                true => Square::new(cursor.column(), line),
                false => Square::new(line, cursor.row()),
            };
            let action = Action::Hover(grid.letters.square(square.unwrap_or(cursor)));
            canvas.hotspots.add(Rect::new(cell.x, cell.y, 1, 1), Target::Button(action));
        }
    }
}
