//! The player's aim over time, results, commonest lessons and hiding places.

use ratatui::layout::{self, Constraint, Layout, Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Bar, BarChart};

use super::history::{READING, UNREADABLE, message};
use crate::app::menus::history::Statistics;
use crate::coach::SCALE;
use crate::coach::stats::{AimHistory, PlacementCounts, RECENT, Stats, means};
use crate::game::{Chart, Rules};
use crate::session::wording;
use crate::ui::board::Board;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::{self, BoardPlace, LARGEST_SCALE, below, row};
use crate::ui::text;
use crate::ui::theme::Role;
use crate::ui::widgets::plot::{Plot, Series, Stroke};

const NO_RESULTS: &str = "Finish a game, and your results will be here.";
const NO_ROOM: &str = "A larger window shows where you put your ships.";
const LARGEST: [u16; 2] = [132, 36];
/// With less than this, there is a page for each part.
const ROOMY: layout::Size = layout::Size::new(78, 20);
/// The table of results needs this, and the map takes what it can of the rest.
const LEFT_WIDTH: u16 = 51;
const LEAST_RIGHT_WIDTH: u16 = 25;
const LEAST_TOP_HEIGHT: u16 = 13;
const LEAST_BOTTOM_HEIGHT: u16 = 5;
/// With more games than this, a dot is the mean of several.
const MOST_DOTS: usize = 200;

pub(in crate::ui) fn draw(state: &Statistics, canvas: &mut Canvas<'_>) {
    let page = geometry::centred(canvas.body().inner(Margin::new(1, 0)), LARGEST[0], LARGEST[1]);
    let stats = state.stats.as_ref();
    let Some(stats) = stats.filter(|stats| !stats.is_empty()) else {
        canvas.title("Statistics", "");
        let cause = if state.had_trouble { UNREADABLE } else { NO_RESULTS };
        return message(if stats.is_some() { cause } else { READING }, canvas);
    };
    if geometry::holds(page, ROOMY) {
        draw_whole(stats, state.scroll, page, canvas);
    } else {
        draw_one_part(stats, state, below(page, 1), canvas);
    }
}

fn draw_one_part(stats: &Stats, state: &Statistics, page: Rect, canvas: &mut Canvas<'_>) {
    let (history, placements) = (&stats.aim_history, stats.placements());
    match canvas.title_of_page("Statistics", state.page, 2 + usize::from(placements.is_some())) {
        0 => {
            let rest = draw_totals(stats, page, canvas);
            let lessons_height = 1 + history.recent_lessons().len().clamp(1, 3) as u16;
            let rows = [Constraint::Fill(1), Constraint::Length(lessons_height)];
            let [results, lessons] = Layout::vertical(rows).spacing(1).areas(rest);
            draw_results(stats, state.scroll, results, canvas);
            draw_lessons(history, lessons, canvas);
        }
        1 => draw_aim(history, page, canvas),
        _ => {
            let map = placements.and_then(|placements| map_place(placements, page, canvas));
            let map = map.map(|map| {
                let area = geometry::centred(page, map.area.width, map.area.height);
                BoardPlace { area, ..map }
            });
            draw_placements(stats, map, page, canvas);
        }
    }
}

/// Returns the rest of the page.
fn draw_totals(stats: &Stats, page: Rect, canvas: &mut Canvas<'_>) -> Rect {
    let [totals, streaks] = stats.totals();
    let totals = canvas.strong(totals, Role::Accent);
    let rest = if totals.width() + streaks.len() < page.width.into() {
        canvas.paragraph(vec![totals, " ".into(), streaks.into()], page)
    } else {
        let rest = canvas.paragraph(totals, page);
        canvas.paragraph(streaks, rest)
    };
    below(rest, 1)
}

fn draw_whole(stats: &Stats, scroll: usize, page: Rect, canvas: &mut Canvas<'_>) {
    let ungraded = stats.aim_history.ungraded();
    let note = format!("Measuring {}...", wording::count(ungraded, "game"));
    canvas.title("Statistics", if ungraded > 0 { &note } else { "" });
    let page = draw_totals(stats, page, canvas);
    let (width, height) = (page.width - LEFT_WIDTH - 2, page.height - LEAST_BOTTOM_HEIGHT);
    let room = Rect { width, height, ..page };
    let map = stats.placements().and_then(|placements| map_place(placements, room, canvas));
    let extent = map.map(|map| map.area.as_size()).unwrap_or_default();
    let top_height = extent.height.max(LEAST_TOP_HEIGHT).max(page.height * 3 / 5);
    let rows = Layout::vertical([Constraint::Length(top_height), Constraint::Fill(1)]).spacing(1);
    let right = Constraint::Length(extent.width.max(LEAST_RIGHT_WIDTH));
    let columns = Layout::horizontal([Constraint::Fill(1), right]).spacing(2);
    let [[aim, hiding], [results, lessons]] = rows.areas(page).map(|area| columns.areas(area));

    draw_aim(&stats.aim_history, aim, canvas);
    draw_results(stats, scroll, results, canvas);
    draw_lessons(&stats.aim_history, lessons, canvas);
    let map =
        map.map(|map| BoardPlace { area: Rect { x: hiding.x, y: hiding.y, ..map.area }, ..map });
    draw_placements(stats, map, hiding, canvas);
}

/// The largest map that fits in this room, if any does.
fn map_place(placements: &PlacementCounts, room: Rect, canvas: &Canvas<'_>) -> Option<BoardPlace> {
    let size = canvas.letters.size(placements.size);
    let place = |scale| BoardPlace { area: BoardPlace::extent(size, scale).into(), scale };
    (1..=LARGEST_SCALE).rev().map(place).find(|map| geometry::holds(room, map.area.as_size()))
}

fn draw_aim(history: &AimHistory, area: Rect, canvas: &mut Canvas<'_>) {
    let Some(recent) = history.recent_aim() else {
        canvas.render(canvas.strong("Aim", Role::Text), row(area, 0));
        let wanted = "Finish a classic game without hints, and your aim will be charted here.";
        let text = if history.ungraded() > 0 { "Measuring..." } else { wanted };
        return canvas.wrap(canvas.span(text, Role::Dim), below(area, 1));
    };
    let aims = history.aims();
    let first = history.ungraded() as f64 + 1.0;
    let across = [first, first + (aims.len() as f64 - 1.0).max(1.0)];
    let dots = means(&aims, MOST_DOTS);
    let along =
        |index: usize| first + (across[1] - first) * index as f64 / (dots.len().max(2) - 1) as f64;
    let running_mean = |index: usize| {
        let latest = &dots[(index + 1).saturating_sub(RECENT)..=index];
        (along(index), latest.iter().sum::<f64>() / latest.len() as f64)
    };

    let marks = SCALE.iter().filter(|mark| ["Admiral", "People"].contains(&mark.name));
    let mut series: Vec<Series> = (marks.zip([Role::Good, Role::Dim]))
        .map(|(mark, role)| {
            Series::level(format!("{} {}", mark.name, mark.shots), role, mark.shots, across)
        })
        .collect();
    let points = dots.iter().enumerate().map(|(index, &aim)| (along(index), aim)).collect();
    series.push(Series { name: "Game".into(), role: Role::Text, stroke: Stroke::Dots, points });
    let points = (0..dots.len()).map(running_mean).collect();
    series.push(Series { name: "Trend".into(), role: Role::Accent, stroke: Stroke::Thick, points });

    let heading = canvas.strong(format!("Aim {recent:.1} shots"), Role::Text);
    let remark = canvas.span(format!("  {}; fewer is better", history.recent_games()), Role::Dim);
    let room = area.width.saturating_sub(heading.width() as u16);
    let title = Line::from(vec![heading, text::abridged(remark, room)]);
    let (theme, least_range) = (canvas.theme, [40.0, 60.0]);
    canvas
        .render(Plot { theme, title, noun: "game", across, least_range, step: 5.0, series }, area);
}

fn draw_results(stats: &Stats, scroll: usize, area: Rect, canvas: &mut Canvas<'_>) {
    let mut lines = stats.table_within(area.width.into());
    canvas.render(canvas.strong(lines.remove(0), Role::Text), row(area, 0));
    let rows = usize::from(area.height.saturating_sub(1));
    let (first, room) =
        if lines.len() > rows { (scroll, rows.saturating_sub(1)) } else { (0, rows) };
    for (line, area) in lines.iter().skip(first).take(room).zip(below(area, 1).rows()) {
        canvas.write(line, Role::Text, area);
    }
    if first + room < lines.len() {
        canvas.write("↓ more", Role::Dim, row(area, area.height.saturating_sub(1)));
    }
}

fn draw_lessons(history: &AimHistory, area: Rect, canvas: &mut Canvas<'_>) {
    if history.recent_aim().is_none() {
        return;
    }
    let games = canvas.span(format!("  {}", history.recent_games()), Role::Dim);
    canvas.render(Line::from(vec![canvas.strong("Lessons", Role::Text), games]), row(area, 0));
    let (lessons, area) = (history.recent_lessons(), below(area, 1));
    if lessons.is_empty() {
        return canvas.write("No real mistakes.", Role::Good, area);
    }
    let bars = lessons.iter().take(area.height.into()).map(|&(mistake, times)| {
        Bar::with_label(format!("{:<12}{times:>4}", mistake.title()), times as u64).text_value("")
    });
    let chart = BarChart::horizontal(bars.collect::<Vec<_>>()).bar_gap(0);
    let bar_set = ratatui::symbols::bar::Set { full: "━", ..ratatui::symbols::bar::NINE_LEVELS };
    canvas.render(chart.bar_set(bar_set).bar_style(canvas.theme.fg(Role::Bad)), area);
}

/// The map in its place, or without one a word in this area.
fn draw_placements(stats: &Stats, place: Option<BoardPlace>, area: Rect, canvas: &mut Canvas<'_>) {
    let Some(placements) = stats.placements() else { return };
    let Some(place) = place else { return canvas.wrap(canvas.span(NO_ROOM, Role::Dim), area) };
    let Ok(rules) = Rules::new(placements.size, Rules::mini().ships().to_vec()) else { return };
    let (blank, share) = (Chart::new(&rules), |square| placements.share(square));
    Board { heat: Some(&share), ..Board::new("Where you hide", &blank) }.draw(place, canvas);
}
