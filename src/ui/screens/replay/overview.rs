//! The review's first page. It has no boards, so it gives nothing away before the retries.

use std::iter;

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use crate::app::replay::Replay;
use crate::game::Side;
use crate::play::review::summary;
use crate::play::{coach, wording};
use crate::ui::canvas::Canvas;
use crate::ui::geometry::{self, below, row};
use crate::ui::theme::Role;
use crate::ui::widgets::aim_scale::AimScale;
use crate::ui::widgets::plot::{Plot, Series, Stroke};

const LARGEST: [u16; 2] = [110, 34];
const LIST_WIDTH: u16 = 26;
/// Luck is charted at least this many shots either way.
const LUCK_RANGE: f64 = 4.0;

pub(super) fn draw(replay: &Replay, canvas: &mut Canvas<'_>) {
    let Replay { record, review, .. } = replay;
    let mut page =
        geometry::centred(canvas.body().inner(Margin::new(2, 0)), LARGEST[0], LARGEST[1]);
    let (side, players) = (record.side(), record.players());
    if players.len() == 1 {
        page = below(page, 1);
    }

    for &side in &players {
        let verdict = match review.aim(side) {
            Some(aim) => summary::aim(record, side, aim),
            None => wording::ending(record).unwrap_or_default(),
        };
        page = paragraph(canvas.strong(verdict, Role::Accent), page, canvas);
        page = paragraph(summary::habit(review, side).unwrap_or_default().into(), page, canvas);
    }
    page = below(page, 1);
    if coach::fits_scale(record.rules()) && players.len() == 1 {
        if let Some(aim) = review.aim(side) {
            let who = wording::who(record, side);
            let scale = AimScale { theme: canvas.theme, who, aim: aim.worth() };
            canvas.render(scale, Rect { height: AimScale::HEIGHT, ..page });
        }
        page = below(page, AimScale::HEIGHT + 1);
    }

    let hidings: Vec<String> =
        players.iter().filter_map(|&side| summary::hiding(record, review, side)).collect();
    let height = hidings.iter().map(|text| wrapped_height(text, page.width)).sum();
    let rows = [Constraint::Fill(1), Constraint::Length(height)];
    let [middle, mut bottom] = Layout::vertical(rows).spacing(1).areas(page);
    let columns = [Constraint::Length(LIST_WIDTH), Constraint::Fill(1)];
    let [list, chart] = Layout::horizontal(columns).spacing(2).areas(middle);
    super::draw_retries(replay, list, canvas);
    draw_aims(replay, below(list, 5), canvas);
    canvas.render(luck_plot(replay, canvas), chart);
    for hiding in hidings {
        bottom = paragraph(hiding.into(), bottom, canvas);
    }
}

/// The verdict in place of a board, for a player who had no fleet.
pub(super) fn draw_brief(replay: &Replay, area: Rect, canvas: &mut Canvas<'_>) {
    let (record, side) = (&replay.record, replay.record.side());
    let verdict = summary::verdict(record, &replay.review, side).unwrap_or_default();
    canvas.wrap(canvas.span(verdict, Role::Dim), area.inner(Margin::new(2, 1)));
}

/// Each shooter's result, beside what the aim was worth.
fn draw_aims(replay: &Replay, area: Rect, canvas: &mut Canvas<'_>) {
    canvas.write(format!("{:<11}{:>6}{:>5}", "", "Shots", "Aim"), Role::Dim, row(area, 0));
    for (side, line) in replay.record.shooters().zip(below(area, 1).rows()) {
        let aim = replay.review.aim(side).map_or("-".into(), |aim| aim.worth().round().to_string());
        let [name, figures] = geometry::split(line, 11);
        canvas.write(wording::who(&replay.record, side), Role::Text, name);
        canvas.write(
            format!("{:>6}{aim:>5}", replay.record.score(side).shots),
            Role::Text,
            figures,
        );
    }
}

fn luck_plot(replay: &Replay, canvas: &Canvas<'_>) -> Plot {
    let (record, players) = (&replay.record, replay.record.players());
    let longest = players.iter().map(|&side| record.score(side).shots).max().unwrap_or(0);
    let across = [0.0, longest.max(1) as f64];
    let line = |side: Side| {
        let mut luck = 0.0;
        let so_far = replay.review.verdicts(side).map(|verdict| {
            luck += verdict.shots_saved;
            (verdict.number as f64, luck)
        });
        Series {
            name: if players.len() > 1 { wording::who(record, side) } else { String::new() },
            role: if side == record.side() { Role::Accent } else { Role::Dim },
            stroke: Stroke::Thick,
            points: iter::once((0.0, 0.0)).chain(so_far).collect(),
        }
    };
    let mut series: Vec<Series> = players.iter().copied().map(line).collect();
    series.push(Series::level(String::new(), Role::Frame, 0.0, across));
    series.reverse();
    let points = series.iter().flat_map(|series| &series.points);
    let furthest = points.map(|point| point.1.abs()).fold(LUCK_RANGE, f64::max);
    Plot {
        theme: canvas.theme,
        title: canvas.strong("Shots saved by luck, as the game went on", Role::Text).into(),
        noun: "shot",
        across,
        least_range: [-furthest, furthest],
        step: 1.0,
        series,
    }
}

/// Writes at the top of an area, and returns the rest of it.
fn paragraph(text: Span<'_>, area: Rect, canvas: &mut Canvas<'_>) -> Rect {
    let height = wrapped_height(&text.content, area.width);
    canvas.wrap(Line::from(text), area);
    below(area, height)
}

fn wrapped_height(text: &str, width: u16) -> u16 {
    let (mut lines, mut used) = (1, 0);
    for word in text.split(' ').map(|word| Span::raw(word).width()) {
        if used + word > width.into() {
            (lines, used) = (lines + 1, 0);
        }
        used += word + 1;
    }
    lines
}
