//! What is said beside and under the boards about the shot in view.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use crate::app::replay::{Answer, Replay, Retry};
use crate::coach::review::Verdict;
use crate::game::{Shot, Side};
use crate::session::wording;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::{below, row, split};
use crate::ui::screens::battle;
use crate::ui::text;
use crate::ui::theme::Role;
use crate::ui::widgets::log::Log;
use crate::ui::widgets::trend::{Point, Trend};

pub(super) const CHANCES_HEIGHT: u16 = 8;
const WORDS_HEIGHT: u16 = 3;
/// Its title and two rows of bars.
const LEAST_TIMELINE_HEIGHT: u16 = 3;
/// A short footer this wide has the timeline beside the words.
const SIDE_BY_SIDE_WIDTH: u16 = 88;
const SCALE_WIDTH: u16 = 5;

pub(super) fn draw(replay: &Replay, shot: &Shot, footer: Rect, canvas: &mut Canvas<'_>) {
    let lines = match (&replay.retry, replay.verdict()) {
        (Some(retry), Some(verdict)) => retry_lines(replay, retry, verdict, canvas),
        _ => shot_lines(replay, shot, canvas),
    };
    let words_height = text::total_height(&lines, footer.width).max(WORDS_HEIGHT);
    let under = below(footer, words_height);
    let [words, timeline] = if replay.retry.is_some() {
        [footer, Rect::ZERO]
    } else if under.height >= LEAST_TIMELINE_HEIGHT {
        [footer, under]
    } else if footer.width >= SIDE_BY_SIDE_WIDTH {
        Layout::horizontal([Constraint::Fill(1); 2]).spacing(2).areas(footer)
    } else {
        [footer, Rect::ZERO]
    };
    canvas.wrap(lines, words);
    if !timeline.is_empty() {
        draw_timeline(replay, shot.by, timeline, canvas);
    }
}

/// The shot's chance beside the advice's, and what its answer was worth.
pub(super) fn draw_chances(replay: &Replay, shot: &Shot, area: Rect, canvas: &mut Canvas<'_>) {
    let is_asking = matches!(replay.retry, Some(Retry { answer: None, .. }));
    let Some(verdict) = replay.verdict().filter(|_| !is_asking) else { return };
    canvas.render(canvas.strong("Chance of a hit", Role::Text), row(area, 0));
    let played = replay.square_in_view().unwrap_or(shot.report.square);
    let role = if replay.is_mistake_in_view() { Role::Bad } else { Role::Accent };
    let bars = [("Shot", played, role), ("Advice", verdict.advice, Role::Good)];
    for ((name, square, role), top) in bars.into_iter().zip([1, 3]) {
        let chance = wording::chance(&verdict.odds, square);
        let label = vec![canvas.span(format!("{name:<7}"), Role::Dim), chance.into()];
        canvas.render(Line::from(label), row(area, top));
        let gauge = super::gauge(verdict.odds.chance(square), role, canvas).label("");
        canvas.render(gauge, row(area, top + 1));
    }
    if replay.retry.is_some() {
        return;
    }
    let so_far = replay.review.verdicts(shot.by).filter(|other| other.index <= verdict.index);
    let so_far: f64 = so_far.map(|verdict| verdict.shots_saved).sum();
    for ((name, shots), top) in
        [("Luck", verdict.shots_saved), ("So far", so_far)].into_iter().zip(6..)
    {
        let shots = format!("{} shots", wording::luck(shots));
        let spans = vec![canvas.span(format!("{name:<7}"), Role::Dim), shots.into()];
        canvas.render(Line::from(spans), row(area, top));
    }
}

fn shot_lines(replay: &Replay, shot: &Shot, canvas: &Canvas<'_>) -> Vec<Line<'static>> {
    let record = &replay.record;
    let said = Log { theme: canvas.theme, record, reader: record.you() }.sentence(shot);
    let remark = match replay.lesson() {
        Some(lesson) => canvas.strong(&lesson.sentence, Role::Accent),
        None if replay.is_at_end() => wording::ending(record).unwrap_or_default().into(),
        None => "".into(),
    };
    vec![said.into(), remark.into()]
}

fn retry_lines(
    replay: &Replay,
    Retry { crosshair, answer }: &Retry,
    verdict: &Verdict,
    canvas: &Canvas<'_>,
) -> Vec<Line<'static>> {
    let (played, advice) = (verdict.square(), verdict.advice);
    let Some(Answer { square, lesson }) = answer else {
        let who = wording::who(&replay.record, verdict.shot.by);
        let question = format!("{who} fired at {played}. Find a better shot.");
        let status = match &crosshair.complaint {
            Some(complaint) => canvas.strong(wording::sentence(complaint), Role::Bad),
            None => format!("Target {}", battle::target(crosshair, None)).into(),
        };
        return vec![canvas.strong(question, Role::Accent).into(), status.into()];
    };
    let result = match lesson {
        Some(_) => {
            canvas.strong(format!("Not {square}. The Admiral would play {advice}."), Role::Bad)
        }
        None if *square == advice => {
            canvas.strong(format!("Yes! The Admiral would play {advice} too."), Role::Good)
        }
        None => canvas.strong(
            format!("Yes! {square} is about as good as the Admiral's {advice}."),
            Role::Good,
        ),
    };
    let why = replay.lesson().map(|lesson| lesson.sentence.clone()).unwrap_or_default();
    let why = if lesson.is_some() { why } else { format!("Why not {played}? {why}") };
    let next = canvas.span("Esc goes back to the review.", Role::Dim);
    vec![result.into(), why.into(), Line::default(), next.into()]
}

/// The chance that each of a side's shots had, with its mistakes and the shot in view picked out.
fn draw_timeline(replay: &Replay, side: Side, area: Rect, canvas: &mut Canvas<'_>) {
    let mistakes = replay.review.lessons(side).count();
    let role = if mistakes > 0 { Role::Bad } else { Role::Dim };
    let title = vec![
        canvas.strong("Each shot's chance", Role::Text),
        canvas.span(format!("  {}, ", wording::who(&replay.record, side)), Role::Dim),
        canvas.span(wording::count(mistakes, "mistake"), role),
    ];
    canvas.render(Line::from(title), row(area, 0));
    let [scale, chart] = split(below(area, 1), SCALE_WIDTH);
    canvas.write("100%", Role::Dim, row(scale, 0));
    canvas.write("  0%", Role::Dim, row(scale, scale.height.saturating_sub(1)));
    let point = |verdict: &Verdict| {
        let role = match verdict.lesson {
            _ if verdict.index + 1 == replay.at() => Role::Accent,
            Some(_) => Role::Bad,
            None => Role::Frame,
        };
        Point { height: verdict.chance(), role }
    };
    let points = replay.review.verdicts(side).map(point).collect();
    canvas.render(Trend { theme: canvas.theme, points }, chart);
}
