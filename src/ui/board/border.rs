//! What stands round a board's squares: the labels, the caption and any scroll bars.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::ScrollbarOrientation::{HorizontalBottom, VerticalRight};
use ratatui::widgets::{Scrollbar, ScrollbarState, StatefulWidget};

use crate::app::keys::Action;
use crate::game::{Size, Square};
use crate::ui::Target;
use crate::ui::grid::{BoardPlace, Grid, LABELS_WIDTH};
use crate::ui::layout::centre;
use crate::ui::surface::Surface;
use crate::ui::theme::Role;

/// Draws the labels, and highlights those of the cursor's row and column. `is_struck` says that the
/// viewer's own fleet has just been hit, which turns the other labels red.
pub(super) fn draw_labels(
    grid: Grid,
    cursor: Option<Square>,
    is_struck: bool,
    surface: &mut Surface<'_>,
) {
    let (theme, sea) = (surface.theme, grid.area());
    let usual = if is_struck { theme.badge(Role::Hit) } else { theme.fg(Role::Dim) };
    let mut write = |label: &str, indent: u16, place: Rect, is_lit: bool| {
        surface.buffer.set_style(place, if is_lit { theme.badge(Role::Accent) } else { usual });
        surface.render(Span::raw(label), Rect { x: place.x + indent, width: 2, ..place });
    };
    for square in grid.squares().take(grid.view.width.into()) {
        let (place, mut label) = (grid.area_of(square), grid.letters.column_label(square));
        // Small squares leave no room between numbers of two digits, so all but the last column
        // show only their last digit.
        if grid.scale == 1 && place.right() < sea.right() {
            label.drain(..label.len() - 1);
        }
        let is_lit = cursor.is_some_and(|cursor| cursor.column() == square.column());
        write(&label, grid.scale - 1, Rect { y: sea.y - 1, height: 1, ..place }, is_lit);
    }
    for square in grid.squares().step_by(grid.view.width.into()) {
        let label = grid.letters.row_label(square);
        let place =
            Rect::new(sea.x - LABELS_WIDTH, centre(grid.area_of(square)).y, LABELS_WIDTH, 1);
        let is_lit = cursor.is_some_and(|cursor| cursor.row() == square.row());
        write(&label, 2 - label.len() as u16, place, is_lit);
    }
}

/// Draws the caption under the squares. A caption that is too long gets a few more columns: to the
/// left on a board of the smallest squares, and otherwise to the right.
pub(super) fn draw_caption(caption: Line<'_>, place: BoardPlace, surface: &mut Surface<'_>) {
    let mut line = place.caption();
    if caption.width() > line.width.into() {
        line.width += LABELS_WIDTH;
        line.x -= if place.scale == 1 { LABELS_WIDTH } else { 0 };
    }
    surface.render(caption, line);
}

/// Draws a bar under a board that has columns out of view, and one beside a board that has rows out
/// of view. An arrow stands at each end beyond which more squares are hidden.
pub(super) fn draw_scroll_bars(
    grid: Grid,
    size: Size,
    cursor: Option<Square>,
    surface: &mut Surface<'_>,
) {
    let (theme, view, sea) = (surface.theme, grid.view, grid.area());
    let under = Rect { y: sea.bottom(), height: 1, ..sea };
    let beside = Rect { x: sea.right(), width: 1, ..sea };
    // `lines` is how many columns or rows the board has. `shown` of them are in view, from `first`.
    for (orientation, area, [back, forward, thumb, track], lines, first, shown) in [
        (HorizontalBottom, under, ["←", "→", "━", "─"], size.width(), view.x, view.width),
        (VerticalRight, beside, ["↑", "↓", "┃", "│"], size.height(), view.y, view.height),
    ] {
        let hidden = u16::from(lines) - shown;
        if hidden == 0 {
            continue;
        }
        let mut state = ScrollbarState::new(usize::from(hidden) + 1)
            .position(first.into())
            .viewport_content_length(shown.into());
        Scrollbar::new(orientation.clone())
            .style(theme.fg(Role::Frame))
            .track_symbol(Some(track))
            .thumb_symbol(thumb)
            .thumb_style(theme.fg(Role::Text))
            .begin_symbol((first > 0).then_some(back))
            .begin_style(theme.bold(Role::Text))
            .end_symbol((first < hidden).then_some(forward))
            .end_style(theme.bold(Role::Text))
            .render(area, surface.buffer, &mut state);

        // A click on the bar takes the cursor that far along the board.
        let Some(cursor) = cursor else { continue };
        for (along, cell) in (0..).zip(area.positions()) {
            let line = (along * u32::from(lines - 1) / (area.area() - 1)) as u8;
            let square = match orientation.is_vertical() {
                true => Square::new(cursor.column(), line),
                false => Square::new(line, cursor.row()),
            };
            let action = Action::Hover(grid.letters.square(square.unwrap_or(cursor)));
            surface.hotspots.add(Rect::new(cell.x, cell.y, 1, 1), Target::Button(action));
        }
    }
}
