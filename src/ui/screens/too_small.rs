//! What is shown when nothing else fits.

use ratatui::text::{Line, Text};

use crate::ui::Visibility;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::{self, SMALLEST_WINDOW};
use crate::ui::theme::Role;

pub(in crate::ui) fn draw(canvas: &mut Canvas<'_>) {
    let window = canvas.window();
    canvas.hotspots.visibility = Visibility::Nothing;
    let lines = vec![
        Line::from(canvas.strong("Window too small", Role::Accent)),
        Line::from(format!("This needs {SMALLEST_WINDOW}, and it is {}.", window.as_size())),
        Line::from(canvas.span("Nothing is lost. Ctrl-C quits.", Role::Dim)),
    ];
    let area = geometry::below(window, window.height.saturating_sub(4) / 2);
    canvas.wrap(Text::from(lines).centered(), area);
}
