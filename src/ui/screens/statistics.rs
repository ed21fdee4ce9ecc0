//! The statistics: whether the player is getting better, a chart of their aim, and the details.

use jiff::civil::Date;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Text};

use crate::app::menus::history::Statistics;
use crate::coach::stats::{AimHistory, Course, Stats, answers, details};
use crate::coach::{PEOPLE, mean};
use crate::session::wording;
use crate::ui::layout::below;
use crate::ui::surface::Surface;
use crate::ui::text;
use crate::ui::theme::Role;
use crate::ui::widgets::graph::Graph;

const NO_RESULTS: &str = "Finish a game, and your results will be here.";
const WIDEST_PAGE: u16 = 90;
const TALLEST_PAGE: u16 = 32;
/// If the first page has fewer rows or columns than this to spare, the chart gets a page of its
/// own.
const SHORTEST_CHART: u16 = 9;
const NARROWEST_CHART: u16 = 60;
const TALLEST_CHART: u16 = 16;
/// The chart's worst bar is cut off between one and two times this many shots beyond the next
/// worst.
const CUT_STEP: f64 = 10.0;
/// The first page has this many rows of results against opponents. The details have them all.
const RIVAL_ROWS: usize = 2;
const RIVAL_GAP: usize = 3;

/// The first page has the [`three_answers`]. The chart is on that page if it fits, and
/// otherwise on the next. The details are on the last.
pub(crate) fn draw(state: &Statistics, surface: &mut Surface<'_>) {
    let stats = &state.stats;
    if stats.is_empty() {
        return surface.empty_page("Statistics", state.read_error.as_deref().unwrap_or(NO_RESULTS));
    }
    let page = surface.page(WIDEST_PAGE, TALLEST_PAGE);
    let parts = three_answers(stats, state.today, page.width, surface);
    let heights = parts.each_ref().map(|part| text::total_height(&part.lines, page.width));
    let spare = page.height.saturating_sub(heights.iter().sum());

    let has_chart = stats.aim_history.aims().len() > 1;
    let is_chart_inline = has_chart && spare >= SHORTEST_CHART + 2 && page.width >= NARROWEST_CHART;
    let has_details = !details::sections(stats, 0).is_empty();
    let chart_pages = usize::from(has_chart && !is_chart_inline);
    let title = match stats.aim_history.ungraded() {
        0 => "Statistics".into(),
        games => format!("Statistics. Measuring {}...", wording::count(games, "game")),
    };
    match surface.title_of_page(&title, state.page, 1 + chart_pages + usize::from(has_details)) {
        0 => {
            let gap = Length(u16::from(spare >= 2));
            // Four rows are kept for margins and gaps before the chart grows any taller.
            let chart = spare.saturating_sub(4).clamp(SHORTEST_CHART, TALLEST_CHART);
            let chart = if is_chart_inline { chart } else { 0 };
            let top = Max(u16::from(spare > chart + 2));
            let [first, second, third] = heights.map(Length);
            let rows = [top, first, Length(chart), gap, second, gap, third, Fill(1)];
            let [_, first, chart, _, second, _, third, _] = Layout::vertical(rows).areas(page);
            for (part, area) in parts.into_iter().zip([first, second, third]) {
                surface.wrap(part, area);
            }
            if is_chart_inline {
                draw_chart(&stats.aim_history, chart, surface);
            }
        }
        1 if chart_pages == 1 => draw_chart(&stats.aim_history, below(page, 1), surface),
        _ => draw_details(stats, state.scroll, below(page, 1), surface),
    }
}

/// Whether the player is getting better, what they should work on, and how they stand.
fn three_answers(
    stats: &Stats,
    today: Date,
    width: u16,
    surface: &Surface<'_>,
) -> [Text<'static>; 3] {
    // The first line of an answer is in this role's colour, and any further lines are dim.
    let part = |question: &str, answer: Vec<String>, role: Role| {
        let roles = [role].into_iter().chain(std::iter::repeat(Role::Dim));
        let answer = answer.into_iter().zip(roles).map(|(words, role)| surface.span(words, role));
        Text::from_iter([surface.strong(question, Role::Accent)].into_iter().chain(answer))
    };
    let is_better = stats.aim_history.trend().is_some_and(|trend| trend.course == Course::Better);
    let role = if is_better { Role::Good } else { Role::Text };
    let progress = part(answers::GETTING_BETTER, answers::getting_better(stats), role);
    let mut weakness = answers::work_on(stats);
    if let Some(cure) = weakness.get_mut(1) {
        cure.push_str(" Enter drills it.");
    }
    [progress, part(answers::WORK_ON, weakness, Role::Text), standing(stats, today, width, surface)]
}

/// The wins and losses against each opponent, and then the results against par.
fn standing(stats: &Stats, today: Date, width: u16, surface: &Surface<'_>) -> Text<'static> {
    let records = stats.by_rival().into_iter().map(|(rival, results)| {
        format!("{} {}-{}", answers::starred(stats, rival), results.wins, results.losses).into()
    });
    let rows = text::flow(records, RIVAL_GAP, width).lines;
    let mut text = Text::from(surface.strong(answers::STANDING, Role::Accent));
    text.lines[0].extend((!rows.is_empty()).then(|| surface.span("  Won-lost", Role::Dim)));
    text.extend(rows.into_iter().take(RIVAL_ROWS));
    text.extend(answers::against_par(stats, today));
    text.extend(details::hot_seats(stats).lines.into_iter().take(1));
    if text.height() == 1 || stats.unsettled + stats.on_paper > 0 {
        text.push_line(details::totals(stats));
    }
    text
}

/// A bar for each game, or for several if there are many. A better aim stands higher.
fn draw_chart(history: &AimHistory, area: Rect, surface: &mut Surface<'_>) {
    let (aims, people) = (history.aims(), PEOPLE.round());
    let games_per_bar = aims.len().div_ceil(usize::from(area.width / 2));
    let mut values: Vec<f64> = aims.chunks(games_per_bar).map(|aims| people - mean(aims)).collect();
    // The worst bar is cut to a little beyond the next worst, so that one very bad game cannot
    // flatten the other bars.
    let mut sorted = values.clone();
    sorted.sort_by(f64::total_cmp);
    let cut = (sorted[1].min(0.0) / CUT_STEP).floor() * CUT_STEP - CUT_STEP;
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

/// Draws the details from the line `scroll`, or from as far down as they can scroll.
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
