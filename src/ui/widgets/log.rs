//! The latest shots in words, the newest last.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::game::OutcomeKind::{Hit, Miss, Sunk};
use crate::game::{Outcome, Shot, Side};
use crate::session::record::Record;
use crate::session::wording;
use crate::ui::text;
use crate::ui::theme::{Role, Theme};

pub(crate) struct ShotLog<'a> {
    pub(crate) theme: Theme,
    pub(crate) record: &'a Record,
    pub(crate) shots: &'a [Shot],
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

    /// A whole turn on one line.
    fn summary(&self, turn: &[Shot], width: u16) -> Line<'static> {
        let best = turn.iter().max_by_key(|shot| shot.report.outcome.kind()).unwrap_or(&turn[0]);
        if turn.len() == 1 {
            let mut short = text::abridged(self.sentence(best), width);
            // A sinking must not lose the very words that say so.
            if matches!(best.report.outcome, Outcome::Sunk { .. }) {
                short.content = short.content.replace(": hit.", ": hit, sunk!").into();
            }
            return short.into();
        }
        let count = |(kind, result)| {
            let shots = turn.iter().filter(|shot| shot.report.outcome.kind() == kind).count();
            (shots > 0).then(|| format!("{shots} {result}"))
        };
        let counts = [(Sunk, "sunk"), (Hit, "hit"), (Miss, "missed")].into_iter().filter_map(count);
        let who = wording::who(self.record, best.by);
        Line::styled(
            format!("{who}: {}.", Vec::from_iter(counts).join(", ")),
            self.sentence(best).style,
        )
    }
}

impl Widget for ShotLog<'_> {
    /// A turn is told whole or not at all. Its shots get a sentence each if that leaves a row for
    /// the turn before, and otherwise it is summed up.
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let is_solo = self.record.game.is_solo();
        let turns = self.shots.chunk_by(|one, next| one.by == next.by && !is_solo).rev();
        let (mut lines, mut room) = (Vec::new(), area.height);
        for turn in turns {
            if room == 0 {
                break;
            }
            let row_for_earlier_turn = u16::from(lines.is_empty() && turn.len() < self.shots.len());
            let mut told: Vec<Line<'_>> =
                turn.iter().map(|shot| self.sentence(shot).into()).collect();
            if text::total_height(&told, area.width) + row_for_earlier_turn > room {
                told = vec![self.summary(turn, area.width)];
            }
            room = room.saturating_sub(text::total_height(&told, area.width));
            lines.splice(..0, told);
        }
        lines.iter().fold(area, |rest, line| text::paragraph(line, rest, buffer));
    }
}
