//! What is shown when nothing else fits.

use ratatui::layout::Size;
use ratatui::text::{Line, Text};

use crate::ui::Visibility;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::{self, SMALLEST_WINDOW};
use crate::ui::theme::Role;

pub(in crate::ui) fn draw(needed: Size, canvas: &mut Canvas<'_>) {
    let window = canvas.window();
    let has_menus = geometry::holds(window, SMALLEST_WINDOW);
    canvas.hotspots.visibility =
        if has_menus { Visibility::MenusOnly } else { Visibility::Nothing };
    let way_out = if has_menus { "Esc opens the menu." } else { "Ctrl-C quits." };
    let lines = vec![
        Line::from(canvas.strong("Window too small", Role::Accent)),
        Line::from(format!("This needs {needed}, and it is {}.", window.as_size())),
        Line::from(canvas.span(format!("Nothing is lost. {way_out}"), Role::Dim)),
    ];
    canvas.erase(Role::Page, window);
    let area = geometry::below(window, window.height.saturating_sub(4) / 2);
    canvas.wrap(Text::from(lines).centered(), area);
}
