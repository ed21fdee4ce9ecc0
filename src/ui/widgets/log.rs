//! The latest shots in words, the newest last.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;
use ratatui::widgets::Widget;

use crate::game::{Outcome, Shot, Side};
use crate::play::record::Record;
use crate::play::wording;
use crate::ui::theme::{Role, Theme};

pub(in crate::ui) struct Log<'a> {
    pub(in crate::ui) theme: Theme,
    pub(in crate::ui) record: &'a Record,
    /// Who is called "you".
    pub(in crate::ui) reader: Option<Side>,
}

impl Log<'_> {
    pub(in crate::ui) fn sentence(&self, shot: &Shot) -> Span<'static> {
        let is_bad = self.reader == Some(shot.by.other());
        let role = if is_bad { Role::Bad } else { Role::Good };
        let style = match shot.report.outcome {
            Outcome::Miss => self.theme.fg(Role::Dim),
            Outcome::Hit => self.theme.fg(role),
            Outcome::Sunk { .. } => self.theme.bold(role),
        };
        Span::styled(wording::shot(self.record, self.reader, shot), style)
    }
}

impl Widget for Log<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let shots = self.record.game.shots();
        let latest = &shots[shots.len().saturating_sub(area.height.into())..];
        for (shot, row) in latest.iter().zip(area.rows()) {
            self.sentence(shot).render(row, buffer);
        }
    }
}
