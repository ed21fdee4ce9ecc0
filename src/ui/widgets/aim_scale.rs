//! A player's aim on a ruler, among the levels and people.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::Length;
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::Span;
use ratatui::widgets::Widget;

use crate::coach::SCALE;
use crate::ui::theme::{Role, Theme, glyph};

/// The ruler covers these shots, and more if it must to leave [`MARGIN`] beyond the aim.
const USUAL: [f64; 2] = [36.0, 66.0];
const MARGIN: f64 = 4.0;

pub(in crate::ui) struct AimScale {
    pub(in crate::ui) theme: Theme,
    pub(in crate::ui) who: String,
    pub(in crate::ui) aim: f64,
}

impl AimScale {
    /// The pointer, the ruler and two rows of names.
    pub(in crate::ui) const HEIGHT: u16 = 4;
}

impl Widget for AimScale {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self { theme, who, aim } = self;
        let (low, high) = (USUAL[0].min(aim - MARGIN), USUAL[1].max(aim + MARGIN));
        let column =
            |shots: f64| area.x + ((shots - low) / (high - low) * f64::from(area.width)) as u16;
        let mut write = |text: String, style, at: Rect| {
            Span::styled(text, style).render(at.intersection(area), buffer);
        };

        let [above, ruler, upper, lower] =
            Layout::vertical([Length(1); Self::HEIGHT as usize]).areas(area);
        write("─".repeat(area.width.into()), theme.fg(Role::Frame), ruler);
        let mut taken = Vec::new();
        for mark in SCALE.iter().filter(|mark| mark.shots < high) {
            let (x, name) = (column(mark.shots), format!("{} {}", mark.name, mark.shots));
            if let Some(place) = free_place(x, name.len() as u16, [upper, lower], &taken) {
                write(glyph::TICK.into(), theme.fg(Role::Frame), Rect { x, ..ruler });
                write(name, theme.fg(Role::Dim), place);
                taken.push(place.outer(Margin::new(1, 0)));
            }
        }

        let (x, label) = (column(aim), format!("{who} {}", aim.round()));
        let width = Span::raw(&label).width() as u16 + 2;
        let (pointer, start) = match x + width <= area.right() {
            true => (format!("▼ {label}"), x),
            false => (format!("{label} ▼"), (x + 1).saturating_sub(width)),
        };
        write(pointer, theme.bold(Role::Accent), Rect { x: start, ..above });
        write("●".into(), theme.bold(Role::Accent), Rect { x, ..ruler });
    }
}

/// Room for a name under its tick.
fn free_place(tick: u16, width: u16, lines: [Rect; 2], taken: &[Rect]) -> Option<Rect> {
    let x = tick.saturating_sub(width / 2);
    lines.into_iter().find_map(|line| {
        let place = Rect { x, width, ..line };
        let is_free =
            line.union(place) == line && !taken.iter().any(|other| other.intersects(place));
        is_free.then_some(place)
    })
}
