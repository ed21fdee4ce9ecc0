//! The answers to a player's three questions, on one page. The details are on the next.

use jiff::civil::Date;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::{Line, Text};
use unicode_width::UnicodeWidthStr;

use super::past_games::message;
use crate::app::menus::history::Statistics;
use crate::coach::PEOPLE;
use crate::coach::stats::{AimHistory, Course, Stats, answers, details, mean};
use crate::session::wording;
use crate::ui::geometry;
use crate::ui::surface::Surface;
use crate::ui::text;
use crate::ui::theme::Role;
use crate::ui::widgets::graph::Graph;

const NO_RESULTS: &str = "Finish a game, and your results will be here.";
const WIDEST: u16 = 90;
const TALLEST: u16 = 32;
/// With less room than this, the chart has a page of its own.
const LOWEST_CHART: u16 = 9;
const TALLEST_CHART: u16 = 16;
const CHART_WIDTH: u16 = 60;
/// How far the chart follows one game beyond all the others, at least.
const ODD_GAME: f64 = 10.0;
/// Any other opponents are in the details.
const RIVAL_ROWS: usize = 2;
const RIVAL_GAP: &str = "   ";

pub(in crate::ui) fn draw(state: &Statistics, surface: &mut Surface<'_>) {
    let stats = &state.stats;
    if stats.is_empty() {
        surface.title("Statistics", "");
        return message(state.trouble.as_deref().unwrap_or(NO_RESULTS), surface);
    }
    let page = geometry::centred(surface.body().inner(Margin::new(1, 0)), WIDEST, TALLEST);
    let parts = [
        better(stats, surface),
        work_on(stats, surface),
        standing(stats, state.today, page.width, surface),
    ];
    let heights = parts.each_ref().map(|lines| text::total_height(lines, page.width));
    let spare = page.height.saturating_sub(heights.iter().sum());

    let has_chart = stats.aim_history.aims().len() > 1;
    let is_chart_inline = has_chart && spare >= LOWEST_CHART + 2 && page.width >= CHART_WIDTH;
    let has_details = !details::sections(stats, 0).is_empty();
    let chart_pages = usize::from(has_chart && !is_chart_inline);
    let ungraded = stats.aim_history.ungraded();
    let title = match ungraded {
        0 => "Statistics".into(),
        games => format!("Statistics. Measuring {}...", wording::count(games, "game")),
    };
    let turned_to = match 1 + chart_pages + usize::from(has_details) {
        1 => {
            surface.title(&title, "");
            0
        }
        pages => surface.title_of_page(&title, state.page, pages),
    };
    match turned_to {
        0 => {
            let gap = Length(u16::from(spare >= 2));
            // The margins above and below come before a taller chart.
            let chart = spare.saturating_sub(4).clamp(LOWEST_CHART, TALLEST_CHART);
            let chart = if is_chart_inline { chart } else { 0 };
            let top = Max(u16::from(spare > chart + 2));
            let [first, second, third] = heights.map(Length);
            let rows = [top, first, Length(chart), gap, second, gap, third, Fill(1)];
            let [_, first, chart, _, second, _, third, _] = Layout::vertical(rows).areas(page);
            parts
                .into_iter()
                .zip([first, second, third])
                .for_each(|(lines, area)| surface.wrap(lines, area));
            if is_chart_inline {
                draw_chart(&stats.aim_history, chart, surface);
            }
        }
        1 if chart_pages == 1 => draw_chart(&stats.aim_history, geometry::below(page, 1), surface),
        _ => draw_details(stats, state.scroll, geometry::below(page, 1), surface),
    }
}

/// A question, its answer in this colour, and what there is to add.
fn part(
    question: &str,
    answer: Vec<String>,
    role: Role,
    surface: &Surface<'_>,
) -> Vec<Line<'static>> {
    let roles = [role].into_iter().chain(std::iter::repeat(Role::Dim));
    let answer = answer.into_iter().zip(roles).map(|(words, role)| surface.span(words, role));
    [surface.strong(question, Role::Accent)].into_iter().chain(answer).map(Line::from).collect()
}

fn better(stats: &Stats, surface: &Surface<'_>) -> Vec<Line<'static>> {
    let is_better = stats.aim_history.trend().is_some_and(|trend| trend.course == Course::Better);
    let role = if is_better { Role::Good } else { Role::Text };
    part(answers::GETTING_BETTER, answers::getting_better(stats), role, surface)
}

fn work_on(stats: &Stats, surface: &Surface<'_>) -> Vec<Line<'static>> {
    let mut answer = answers::work_on(stats);
    if let Some(cure) = answer.get_mut(1) {
        cure.push_str(" Enter drills it.");
    }
    part(answers::WORK_ON, answer, Role::Text, surface)
}

/// The wins and losses against each opponent, and then the results against par.
fn standing(stats: &Stats, today: Date, width: u16, surface: &Surface<'_>) -> Vec<Line<'static>> {
    let mut rows: Vec<Line<'static>> = Vec::new();
    for (rival, results) in stats.by_rival() {
        let record =
            format!("{} {}-{}", answers::starred(stats, rival), results.wins, results.losses);
        match rows.last_mut() {
            Some(row) if row.width() + RIVAL_GAP.len() + record.width() <= width.into() => {
                row.push_span(format!("{RIVAL_GAP}{record}"));
            }
            _ => rows.push(record.into()),
        }
    }
    let mut lines = part(answers::STANDING, Vec::new(), Role::Text, surface);
    lines[0].extend((!rows.is_empty()).then(|| surface.span("  Won-lost", Role::Dim)));
    lines.extend(rows.into_iter().take(RIVAL_ROWS));
    lines.extend(answers::against_par(stats, today).into_iter().map(Line::from));
    lines.extend(details::hot_seats(stats).lines.into_iter().take(1).map(Line::from));
    if lines.len() == 1 || stats.unsettled + stats.on_paper > 0 {
        lines.push(details::totals(stats).into());
    }
    lines
}

/// A bar for each game, or for several if there are many. A better aim stands higher.
fn draw_chart(history: &AimHistory, area: Rect, surface: &mut Surface<'_>) {
    let (aims, people) = (history.aims(), PEOPLE.round());
    let each = aims.len().div_ceil(usize::from(area.width / 2));
    let mut values: Vec<f64> = aims.chunks(each).map(|aims| people - mean(aims)).collect();
    // The worst bar is cut to a little beyond the next worst, so one odd game cannot flatten the rest.
    let mut sorted = values.clone();
    sorted.sort_by(f64::total_cmp);
    let cut = (sorted[1].min(0.0) / ODD_GAME).floor() * ODD_GAME - ODD_GAME;
    values.iter_mut().for_each(|value| *value = value.max(cut));
    let or_more = |value: f64| if value <= cut && sorted[0] < cut { "+" } else { "" };
    let graph = Graph {
        title: format!("Aim score, against most people's {people}"),
        values,
        scale: &|value| format!("{:.0}{}", people - value, or_more(value)),
        ends: ["game 1".into(), aims.len().to_string()],
        marks: Vec::new(),
        cursor: None,
    };
    graph.draw(area, surface);
}

fn draw_details(stats: &Stats, scroll: usize, area: Rect, surface: &mut Surface<'_>) {
    let mut lines: Vec<Line<'_>> = Vec::new();
    for section in details::sections(stats, area.width.into()) {
        lines.push(surface.strong(section.heading, Role::Accent).into());
        lines.extend(section.lines.into_iter().map(Line::from).chain([Line::default()]));
    }
    lines.pop();
    let height = usize::from(area.height);
    surface.hotspots.first_line = scroll.min(lines.len().saturating_sub(height));
    let mut shown = lines.split_off(surface.hotspots.first_line);
    if shown.len() > height {
        shown[height - 1] = surface.span("↓ more", Role::Dim).into();
    }
    surface.render(Text::from(shown), area);
}
