//! A finished game: its review's `overview`, and then shot by shot with `commentary`.

mod commentary;
mod overview;

use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::LineGauge;

use crate::app::keys::Action;
use crate::app::replay::{Replay, Retry};
use crate::game::{Side, SquareSet};
use crate::session::wording;
use crate::ui::Target;
use crate::ui::board::Board;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::{BoardPlace, Table, below, row};
use crate::ui::theme::Role;

/// Enough for `1 Off the grid shot 42`.
const RETRIES_WIDTH: u16 = 22;

pub(in crate::ui) fn draw(replay: &Replay, canvas: &mut Canvas<'_>) {
    let record = &replay.record;
    canvas.erase(Role::Page, canvas.window());
    let Some(shot) = replay.game.shots().last() else { return overview::draw(replay, canvas) };
    let (number, all) = (replay.game.chart(shot.by.other()).reports().len(), record.score(shot.by));
    let place = format!("{}: shot {number} of {}", wording::who(record, shot.by), all.shots);
    canvas.title(&wording::matchup(record), &place);

    let table = Table::fit_with_chart(canvas.window(), canvas.letters.size(record.rules().size()));
    let [near, far] = record.sides();
    match table.left {
        Some(left) if record.game.is_solo() => overview::draw_brief(replay, left.area, canvas),
        Some(left) => draw_sea(replay, near, left, canvas),
        None => {}
    }
    // With room for one board, it is the one that the shot fell on.
    draw_sea(replay, if table.left.is_some() { far } else { shot.by.other() }, table.right, canvas);
    commentary::draw_chances(replay, shot, table.panel, canvas);
    draw_retries(replay, below(table.panel, commentary::CHANCES_HEIGHT + 1), canvas);
    commentary::draw(replay, shot, table.footer, canvas);
}

/// A sea is shown as the shooter saw it whenever there is something to learn from that.
fn draw_sea(replay: &Replay, owner: Side, place: BoardPlace, canvas: &mut Canvas<'_>) {
    let title = wording::fleet_title(&replay.record, owner);
    let shot = replay.game.shots().last().filter(|shot| shot.by != owner);
    let shot = shot.map(|shot| shot.report.square);
    let verdict = replay.verdict();
    let chance = |square| verdict.map_or(0.0, |verdict| verdict.odds.chance(square));
    let advice: SquareSet = verdict.iter().map(|verdict| verdict.advice).collect();
    let evidence = replay.lesson().map(|lesson| lesson.evidence).unwrap_or_default();

    let board = match (shot.and(replay.before.as_ref()), &replay.retry) {
        (Some(before), Some(Retry { crosshair, answer: None })) => Board {
            crosshair: Some(crosshair.square),
            is_pointed_at: crosshair.clicked,
            is_active: true,
            ..Board::new(title, before)
        },
        (Some(before), _) if replay.shows_odds || replay.lesson().is_some() => Board {
            crosshair: replay.square_in_view(),
            last_shots: advice,
            heat: replay.shows_odds.then_some(&chance),
            chosen: if replay.shows_odds { SquareSet::default() } else { evidence },
            ..Board::new(title, before)
        },
        _ => Board {
            ships: if replay.shows_fleet(owner) { replay.game.spans(owner) } else { &[] },
            last_shots: shot.into_iter().collect(),
            ..Board::new(title, replay.game.chart(owner))
        },
    };
    let is_active = board.is_active;
    let grid = board.draw(place, canvas);
    if is_active {
        canvas.hotspots.grid = Some(grid);
    }
}

/// The shots to try again, named without giving away their answers.
fn draw_retries(replay: &Replay, area: Rect, canvas: &mut Canvas<'_>) {
    if let Some(progress) = replay.progress() {
        canvas.render(canvas.strong("Reviewing...", Role::Text), row(area, 0));
        return canvas.render(gauge(progress, Role::Accent, canvas), row(area, 1));
    }
    let lessons = replay.worst_lessons();
    let heading = if lessons.is_empty() { "Nothing to try again" } else { "Try again" };
    canvas.render(canvas.strong(heading, Role::Text), row(area, 0));
    for (rank, (verdict, lesson)) in lessons.into_iter().enumerate() {
        let line = row(area, 1 + rank as u16);
        let noun = if line.width < RETRIES_WIDTH { "#" } else { "shot " };
        let spans = vec![
            canvas.strong(format!("{} ", rank + 1), Role::Accent),
            format!("{:<13}", lesson.mistake.title()).into(),
            canvas.span(format!("{noun}{}", verdict.number), Role::Dim),
        ];
        canvas.render(Line::from(spans), line);
        canvas.hotspots.add(line, Target::Button(Action::Retry(rank)));
    }
}

fn gauge(ratio: f64, role: Role, canvas: &Canvas<'_>) -> LineGauge<'static> {
    let gauge = LineGauge::default().ratio(ratio.clamp(0.0, 1.0)).filled_symbol("━");
    gauge.filled_style(canvas.theme.fg(role)).unfilled_style(canvas.theme.fg(Role::Frame))
}
