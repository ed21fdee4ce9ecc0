//! The list of a player's worst shots, or how far the review has got.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::LineGauge;

use crate::app::keys::Action;
use crate::app::replay::Replay;
use crate::ui::Target;
use crate::ui::canvas::Canvas;
use crate::ui::theme::Role;

/// A heading and three shots.
pub(super) const HEIGHT: u16 = 4;
/// Enough for `1 Off the grid shot 42`.
const WORDY_WIDTH: u16 = 22;

pub(super) fn draw(replay: &Replay, area: Rect, canvas: &mut Canvas<'_>) {
    let [top, list] = Layout::vertical([Length(1), Fill(1)]).areas(area);
    if let Some(progress) = replay.review.progress(replay.player()) {
        canvas.render(canvas.strong("Reviewing...", Role::Text), top);
        return canvas.render(gauge(progress, Role::Accent, canvas), list);
    }
    let worst = replay.worst();
    if !worst.is_empty() {
        let heading = match replay.record.you() {
            Some(_) => "Your worst shots".into(),
            None => format!("{}'s worst", replay.record.names[replay.player()]),
        };
        canvas.render(canvas.strong(heading, Role::Text), top);
    }
    for ((rank, (verdict, lesson)), line) in worst.into_iter().enumerate().zip(list.rows()) {
        let noun = if line.width < WORDY_WIDTH { "#" } else { "shot " };
        let spans = vec![
            canvas.strong(format!("{} ", rank + 1), Role::Accent),
            format!("{:<13}", lesson.mistake.title()).into(),
            canvas.span(format!("{noun}{}", verdict.number), Role::Dim),
        ];
        canvas.render(Line::from(spans), line);
        canvas.hotspots.add(line, Target::Button(Action::WorstShot(rank)));
    }
}

pub(super) fn gauge(ratio: f64, role: Role, canvas: &Canvas<'_>) -> LineGauge<'static> {
    let gauge = LineGauge::default().ratio(ratio.clamp(0.0, 1.0)).filled_symbol("━");
    gauge.filled_style(canvas.theme.fg(role)).unfilled_style(canvas.theme.fg(Role::Frame))
}
