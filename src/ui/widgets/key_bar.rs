//! The bottom line, made from the real bindings.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::app::keys::{self, Binding, Scene};
use crate::ui::Target;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::row;
use crate::ui::theme::Role;

const GAPS: [u16; 2] = [2, 3];

struct Item {
    line: Line<'static>,
    width: u16,
    binding: &'static Binding,
}

pub(in crate::ui) fn draw(scene: Scene, canvas: &mut Canvas<'_>) {
    let bar = row(canvas.window(), canvas.window().height - 1);
    canvas.erase(Role::Band, bar);
    let visibility = canvas.hotspots.visibility;
    let mut items: Vec<Item> = keys::bindings(scene)
        .filter(|binding| visibility.allows(binding.sole_action()))
        .filter_map(|binding| {
            let words = canvas.span(format!(" {}", binding.hint?), Role::Dim);
            let line = Line::from(vec![canvas.strong(binding.label, Role::Text), words]);
            Some(Item { width: line.width() as u16, line, binding })
        })
        .collect();
    while total_width(&items, GAPS[0]) > bar.width {
        let spare = items.iter().position(|item| item.binding.is_spare);
        items.remove(spare.unwrap_or(items.len() - 1));
    }
    let gap = if total_width(&items, GAPS[1]) < bar.width { GAPS[1] } else { GAPS[0] };

    let mut x = bar.x + (bar.width - total_width(&items, gap)).div_ceil(2);
    for Item { line, width, binding } in items {
        let area = Rect { x, width, ..bar };
        x = area.right() + gap;
        canvas.render(line, area);
        if let Some(action) = binding.sole_action() {
            canvas.hotspots.add(area, Target::Button(action));
        }
    }
}

fn total_width(items: &[Item], gap: u16) -> u16 {
    items.iter().map(|item| item.width + gap).sum::<u16>().saturating_sub(gap)
}
