//! The player's aim over time, results, commonest lessons and hiding places.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Bar, BarChart};

use super::history::{READING, message};
use crate::app::menus::history::Statistics;
use crate::game::{Chart, Rules, Size};
use crate::play::coach::SCALE;
use crate::play::stats::{AimHistory, PlacementCounts, RECENT, Stats, means};
use crate::play::wording;
use crate::ui::board::Board;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::{self, BoardPlace, LARGEST_SCALE, below, row};
use crate::ui::theme::Role;
use crate::ui::widgets::plot::{Plot, Series, Stroke};

const LARGEST: [u16; 2] = [132, 36];
/// The table of results needs this, and the map takes what it can of the rest.
const LEFT_WIDTH: u16 = 51;
const LEAST_RIGHT_WIDTH: u16 = 25;
const LEAST_TOP_HEIGHT: u16 = 13;
const LEAST_BOTTOM_HEIGHT: u16 = 5;
/// With more games than this, a dot is the mean of several.
const MOST_DOTS: usize = 200;

pub(in crate::ui) fn draw(state: &Statistics, canvas: &mut Canvas<'_>) {
    let ungraded = state.stats.as_ref().map_or(0, |stats| stats.aim_history.ungraded());
    let note = format!("Measuring {}...", wording::count(ungraded, "game"));
    canvas.title("Statistics", if ungraded > 0 { &note } else { "" });
    let Some(stats) = &state.stats else { return message(READING, canvas) };
    if stats.is_empty() {
        return message("Finish a game, and your results will be here.", canvas);
    }
    let page = geometry::centred(canvas.body().inner(Margin::new(1, 0)), LARGEST[0], LARGEST[1]);
    let [totals, streaks] = stats.totals();
    let heading = vec![canvas.strong(totals, Role::Accent), " ".into(), streaks.into()];
    canvas.render(Line::from(heading), row(page, 0));

    let page = below(page, 2);
    let map = stats.placements().and_then(|placements| {
        Some((placements, map_scale(canvas.letters.size(placements.size), page)?))
    });
    let extent = map
        .map(|(placements, scale)| BoardPlace::extent(canvas.letters.size(placements.size), scale))
        .unwrap_or_default();
    let top_height = extent.height.max(LEAST_TOP_HEIGHT).max(page.height * 3 / 5);
    let rows = Layout::vertical([Constraint::Length(top_height), Constraint::Fill(1)]).spacing(1);
    let right = Constraint::Length(extent.width.max(LEAST_RIGHT_WIDTH));
    let columns = Layout::horizontal([Constraint::Fill(1), right]).spacing(2);
    let [[aim, hiding], [results, lessons]] = rows.areas(page).map(|area| columns.areas(area));

    draw_aim(&stats.aim_history, aim, canvas);
    draw_results(stats, state.scroll, results, canvas);
    draw_lessons(&stats.aim_history, lessons, canvas);
    match map {
        Some((placements, scale)) => {
            let area = Rect { width: extent.width, height: extent.height, ..hiding };
            draw_placements(placements, BoardPlace { area, scale }, canvas);
        }
        None if stats.placements().is_some() => {
            canvas.wrap(
                canvas.span("A larger window shows where you put your ships.", Role::Dim),
                hiding,
            );
        }
        None => {}
    }
}

/// The largest squares that leave room for the rest of the page.
fn map_scale(size: Size, page: Rect) -> Option<u16> {
    let (width, height) = (page.width - LEFT_WIDTH - 2, page.height - LEAST_BOTTOM_HEIGHT);
    let room = Rect { width, height, ..page };
    (1..=LARGEST_SCALE).rev().find(|&scale| geometry::holds(room, BoardPlace::extent(size, scale)))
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

    let title = Line::from(vec![
        canvas.strong(format!("Aim {recent:.1} shots"), Role::Text),
        canvas.span(format!("  {}; fewer is better", history.recent_games()), Role::Dim),
    ]);
    let (theme, least_range) = (canvas.theme, [40.0, 60.0]);
    canvas
        .render(Plot { theme, title, noun: "game", across, least_range, step: 5.0, series }, area);
}

fn draw_results(stats: &Stats, scroll: usize, area: Rect, canvas: &mut Canvas<'_>) {
    let mut lines = stats.table();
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

fn draw_placements(placements: &PlacementCounts, place: BoardPlace, canvas: &mut Canvas<'_>) {
    let Ok(rules) = Rules::new(placements.size, Rules::mini().ships().to_vec()) else { return };
    let (blank, share) = (Chart::new(&rules), |square| placements.share(square));
    Board { heat: Some(&share), ..Board::new("Where you hide", &blank) }.draw(place, canvas);
}
