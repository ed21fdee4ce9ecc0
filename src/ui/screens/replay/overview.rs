//! The review's first page. It has no boards, so it gives nothing away before the retries.

use std::iter;

use ratatui::layout::{self, Constraint, Layout, Margin, Rect};
use ratatui::text::Line;

use crate::app::replay::Replay;
use crate::coach;
use crate::coach::review::summary;
use crate::game::Side;
use crate::session::wording;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::{self, below, row};
use crate::ui::text;
use crate::ui::theme::Role;
use crate::ui::widgets::aim_scale::AimScale;
use crate::ui::widgets::plot::{Plot, Series, Stroke};

const LARGEST: [u16; 2] = [110, 34];
/// With less than this, the words and the charts have a page each.
const ROOMY: layout::Size = layout::Size::new(70, 20);
const LIST_HEIGHT: u16 = 4;
const LIST_WIDTH: u16 = 26;
/// Luck is charted at least this many shots either way.
const LUCK_RANGE: f64 = 4.0;

pub(super) fn draw(replay: &Replay, canvas: &mut Canvas<'_>) {
    let page = geometry::centred(canvas.body().inner(Margin::new(2, 0)), LARGEST[0], LARGEST[1]);
    let subject = wording::matchup(&replay.record);
    if geometry::holds(page, ROOMY) {
        canvas.title(&subject, "Review");
        return draw_whole(replay, page, canvas);
    }
    if canvas.title_of_page(&subject, replay.page, 2) == 0 {
        let rest = draw_verdicts(replay, page, canvas);
        draw_lists(replay, draw_scale(replay, rest, canvas), canvas);
    } else {
        let chart = draw_hidings(replay, below(page, 1), canvas);
        canvas.render(luck_plot(replay, canvas), chart);
    }
}

fn draw_whole(replay: &Replay, page: Rect, canvas: &mut Canvas<'_>) {
    let page = draw_verdicts(replay, page, canvas);
    let page = draw_scale(replay, page, canvas);
    let middle = draw_hidings(replay, page, canvas);
    let columns = [Constraint::Length(LIST_WIDTH), Constraint::Fill(1)];
    let [list, chart] = Layout::horizontal(columns).spacing(2).areas(middle);
    draw_lists(replay, list, canvas);
    canvas.render(luck_plot(replay, canvas), chart);
}

/// Each player's aim and costliest habit. Returns the rest of the page.
fn draw_verdicts(replay: &Replay, page: Rect, canvas: &mut Canvas<'_>) -> Rect {
    let Replay { record, review, .. } = replay;
    let players = record.players();
    let mut rest = below(page, u16::from(players.len() == 1));
    for side in players {
        let verdict = match review.aim(side) {
            Some(aim) => summary::aim(record, side, aim),
            None => wording::ending(record).unwrap_or_default(),
        };
        rest = canvas.paragraph(canvas.strong(verdict, Role::Accent), rest);
        rest = canvas.paragraph(summary::habit(review, side).unwrap_or_default(), rest);
    }
    below(rest, 1)
}

/// Where the aim stands, for a game that can be compared. Returns the rest of the page.
fn draw_scale(replay: &Replay, page: Rect, canvas: &mut Canvas<'_>) -> Rect {
    let (record, side) = (&replay.record, replay.record.side());
    if !coach::fits_scale(record.rules()) || record.players().len() > 1 {
        return page;
    }
    if let Some(aim) = replay.review.aim(side) {
        let who = wording::who(record, side);
        let scale = AimScale { theme: canvas.theme, who, aim: aim.worth() };
        canvas.render(scale, Rect { height: AimScale::HEIGHT, ..page });
    }
    below(page, AimScale::HEIGHT + 1)
}

/// How well each player hid, at the foot of the page. Returns the rest of it.
fn draw_hidings(replay: &Replay, page: Rect, canvas: &mut Canvas<'_>) -> Rect {
    let Replay { record, review, .. } = replay;
    let hidings =
        record.players().into_iter().filter_map(|side| summary::hiding(record, review, side));
    let hidings: Vec<Line<'_>> = hidings.map(Line::from).collect();
    let rows = [Constraint::Fill(1), Constraint::Length(text::total_height(&hidings, page.width))];
    let [rest, foot] = Layout::vertical(rows).spacing(1).areas(page);
    canvas.wrap(hidings, foot);
    rest
}

/// The shots to try again, and under them the aims if there is room.
fn draw_lists(replay: &Replay, area: Rect, canvas: &mut Canvas<'_>) {
    super::draw_retries(replay, area, canvas);
    let under = below(area, LIST_HEIGHT + 1);
    if under.height > 1 {
        draw_aims(replay, under, canvas);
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
