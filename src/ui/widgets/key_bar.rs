//! The bottom line, made from the real bindings.

use ratatui::buffer::Buffer;
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{StatefulWidget, Widget};

use crate::app::keys::{Action, Binding, KeyMap};
use crate::ui::hotspots::{Hotspots, Target};
use crate::ui::theme::{Role, Theme};

const TIGHT_GAP: u16 = 2;
const USUAL_GAP: u16 = 3;

pub(crate) struct KeyBar {
    pub(crate) theme: Theme,
    pub(crate) keys: KeyMap,
    /// Whether Enter adds a square to a volley, where it would otherwise fire.
    pub(crate) is_choosing: bool,
}

struct KeyLabel {
    line: Line<'static>,
    width: u16,
    binding: &'static Binding,
}

impl KeyBar {
    fn label(&self, binding: &'static Binding) -> Option<KeyLabel> {
        let is_enter = binding.sole_action() == Some(Action::Confirm);
        let hint = if self.is_choosing && is_enter { "pick" } else { binding.hint? };
        let line = Line::from(vec![
            Span::styled(binding.label, self.theme.bold(Role::Text)),
            Span::styled(format!(" {hint}"), self.theme.fg(Role::Dim)),
        ]);
        Some(KeyLabel { width: line.width() as u16, line, binding })
    }
}

impl StatefulWidget for KeyBar {
    type State = Hotspots;

    fn render(self, bar: Rect, buffer: &mut Buffer, hotspots: &mut Hotspots) {
        let mut labels: Vec<KeyLabel> = (self.keys.working_bindings())
            .filter(|binding| hotspots.visibility.allows(binding.sole_action()))
            .filter_map(|binding| self.label(binding))
            .collect();
        while total_width(&labels, TIGHT_GAP) > bar.width {
            let spare = labels.iter().position(|label| label.binding.is_optional);
            labels.remove(spare.unwrap_or(labels.len() - 1));
        }
        let gap = if total_width(&labels, USUAL_GAP) < bar.width { USUAL_GAP } else { TIGHT_GAP };
        let widths = labels.iter().map(|label| label.width);
        let areas = Layout::horizontal(widths).flex(Flex::Center).spacing(gap).split(bar);

        for (label, &area) in labels.into_iter().zip(areas.iter()) {
            label.line.render(area, buffer);
            if let Some(action) = label.binding.sole_action() {
                hotspots.add(area, Target::Button(action));
            }
        }
    }
}

fn total_width(labels: &[KeyLabel], gap: u16) -> u16 {
    labels.iter().map(|label| label.width + gap).sum::<u16>().saturating_sub(gap)
}
