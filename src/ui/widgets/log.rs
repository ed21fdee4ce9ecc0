//! The latest shots in words, the newest last.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;
use ratatui::widgets::Widget;

use crate::game::{Outcome, Shot, Side, Turn};
use crate::session::record::Record;
use crate::session::wording;
use crate::ui::theme::{Role, Theme};

/// With fewer rows, a turn gets one line, so that no shot of the enemy's goes unseen.
pub(crate) const USUAL_HEIGHT: u16 = 4;

pub(crate) struct ShotLog<'a> {
    pub(crate) theme: Theme,
    pub(crate) record: &'a Record,
    /// Who is called "you".
    pub(crate) reader: Option<Side>,
}

impl ShotLog<'_> {
    pub(crate) fn sentence(&self, shot: &Shot) -> Span<'static> {
        let is_bad = self.reader == Some(shot.by.other());
        let role = if is_bad { Role::Bad } else { Role::Good };
        let style = match shot.report.outcome {
            Outcome::Miss => self.theme.fg(Role::Dim),
            Outcome::Hit => self.theme.fg(role),
            Outcome::Sunk { .. } => self.theme.bold(role),
        };
        Span::styled(wording::shot(self.record, self.reader, shot), style)
    }

    /// A whole turn on one line, its sinkings first.
    fn summary(&self, turn: &[Shot]) -> Span<'static> {
        let mut shots = turn.to_vec();
        shots.sort_by_key(|shot| match shot.report.outcome {
            Outcome::Sunk { .. } => 0,
            Outcome::Hit => 1,
            Outcome::Miss => 2,
        });
        let result = |Shot { report, .. }: &Shot| match (&report.outcome, report.ship()) {
            (Outcome::Miss, _) => None,
            (Outcome::Sunk { ship, .. }, _) => Some(format!("{ship} sunk")),
            (Outcome::Hit, Some(ship)) => Some(format!("{} hit {ship}", report.square)),
            (Outcome::Hit, None) => Some(format!("{} hit", report.square)),
        };
        let mut results: Vec<String> = shots.iter().filter_map(result).collect();
        let misses = shots.len() - results.len();
        results.extend((misses > 0).then(|| format!("{misses} missed")));
        let by = shots[0].by;
        let who =
            if self.reader == Some(by) { "You".into() } else { self.record.names[by].to_string() };
        Span::styled(format!("{who}: {}.", results.join(", ")), self.sentence(&shots[0]).style)
    }
}

impl Widget for ShotLog<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let has_volleys = self.record.rules().turn() == Turn::Volley;
        let is_solo = self.record.game.is_solo();
        let is_by_turn = (has_volleys || area.height < USUAL_HEIGHT) && !is_solo;
        let entries =
            self.record.game.shots().chunk_by(|one, next| is_by_turn && one.by == next.by);
        let latest: Vec<_> = entries.rev().take(area.height.into()).collect();
        for (entry, row) in latest.into_iter().rev().zip(area.rows()) {
            let sentence = match entry {
                [shot] if is_solo || !has_volleys => Some(self.sentence(shot)),
                _ => None,
            };
            let fitting = sentence.filter(|sentence| sentence.width() <= row.width.into());
            fitting.unwrap_or_else(|| self.summary(entry)).render(row, buffer);
        }
    }
}
