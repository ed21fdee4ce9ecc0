//! The bottom line, made from the real bindings.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::app::keys::{self, Scene};
use crate::ui::Target;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::row;
use crate::ui::theme::Role;

const WIDEST_GAP: u16 = 3;

pub(in crate::ui) fn draw(scene: Scene, canvas: &mut Canvas<'_>) {
    let bar = row(canvas.window(), canvas.window().height - 1);
    canvas.erase(Role::Band, bar);
    let items: Vec<_> = keys::bindings(scene)
        .filter_map(|binding| {
            let words = canvas.span(format!(" {}", binding.hint?), Role::Dim);
            Some((Line::from(vec![canvas.strong(binding.label, Role::Text), words]), binding))
        })
        .collect();
    let used: u16 = items.iter().map(|(line, _)| line.width() as u16).sum();
    let gaps = (items.len() as u16).saturating_sub(1).max(1);
    let gap = (bar.width.saturating_sub(used + 1) / gaps).clamp(1, WIDEST_GAP);

    let mut x = bar.x + bar.width.saturating_sub(used + gap * gaps).div_ceil(2);
    for (line, binding) in items {
        let area = Rect { x, width: line.width() as u16, ..bar }.intersection(bar);
        x = area.right() + gap;
        canvas.render(line, area);
        if let Some(action) = binding.sole_action() {
            canvas.hotspots.add(area, Target::Button(action));
        }
    }
}
