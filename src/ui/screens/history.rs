//! The two screens about earlier games: the list of past games, and the statistics.

use std::time::Duration;

use jiff::civil::Date;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Text};

use crate::app::keys::Action;
use crate::app::menus::history::{PastGames, Statistics};
use crate::coach::PEOPLE;
use crate::coach::mean;
use crate::coach::stats::{AimHistory, Course, GameResult, GameSummary, Rival, Stats};
use crate::coach::stats::{answers, details};
use crate::session::solo::Attempt;
use crate::session::wording;
use crate::store::KeptGame;
use crate::ui::layout::{self, below};
use crate::ui::surface::Surface;
use crate::ui::theme::Role;
use crate::ui::widgets::form;
use crate::ui::widgets::graph::Graph;
use crate::ui::{Target, text};

const NO_GAMES: &str = "No games yet. The games that you play are listed here.";
const LIST_WIDTH: u16 = 80;
const TALLEST_LIST: u16 = 34;
/// The columns for a game's result, its aim score and its age, each with the space after it.
const COLUMN_WIDTHS: [u16; 3] = [20, 8, 14];

const NO_RESULTS: &str = "Finish a game, and your results will be here.";
const WIDEST_PAGE: u16 = 90;
const TALLEST_PAGE: u16 = 32;
/// With less room than these two, the chart has a page of its own.
const LOWEST_CHART: u16 = 9;
const NARROWEST_CHART: u16 = 60;
const TALLEST_CHART: u16 = 16;
/// The chart's worst bar may reach at least this many shots beyond the next worst before it is cut.
const ODD_GAME: f64 = 10.0;
/// The first page has this many rows of results against opponents. The details have them all.
const RIVAL_ROWS: usize = 2;
const RIVAL_GAP: usize = 3;

/// A screen that has only a message, because there is nothing to list.
fn draw_empty(title: &str, message: &str, surface: &mut Surface<'_>) {
    surface.title(title, "");
    let message = Line::from(surface.span(message, Role::Dim));
    surface.wrap(message.centered(), surface.page(LIST_WIDTH, 4));
}

pub(crate) fn past_games(state: &PastGames, surface: &mut Surface<'_>) {
    let games = &state.games;
    if games.is_empty() {
        return draw_empty("Past games", state.read_error.as_deref().unwrap_or(NO_GAMES), surface);
    }
    surface.title("Past games", &format!("{} of {}", state.cursor + 1, games.len()));
    let area = layout::centred(below(surface.body, 1), LIST_WIDTH, TALLEST_LIST);
    // In a narrow window, a game's result goes under its name.
    let height = if area.width < LIST_WIDTH { 2 } else { 1 };
    let per_page = usize::from(area.height / height);
    let entries = Layout::vertical(vec![Length(height); per_page]).split(area);
    let shown = games.iter().enumerate().skip(state.cursor / per_page * per_page);
    for ((index, game), &entry) in shown.zip(entries.iter()) {
        draw_game(game, form::cursor(index == state.cursor, entry, surface), surface);
        surface.hotspots.add(entry, Target::Row(index, Some(Action::Confirm)));
    }
}

fn draw_game(game: &KeptGame, area: Rect, surface: &mut Surface<'_>) {
    let columns = Length(COLUMN_WIDTHS.iter().sum());
    let [name, rest] = match area.height {
        1 => Layout::horizontal([Fill(1), columns]).spacing(1).areas(area),
        _ => Layout::vertical([Length(1); 2]).areas(area),
    };
    let [outcome, aim, when] = Layout::horizontal(COLUMN_WIDTHS).areas(rest);
    let (result, role) = result(&game.summary);
    surface.write(matchup(&game.summary), Role::Text, name);
    surface.write(result, role, Rect { width: outcome.width - 1, ..outcome });
    if let Some(grade) = game.summary.grading.grade() {
        surface.write(format!("Aim {:.0}", grade.aim), Role::Text, aim);
    }
    surface.write(ago(game.age()), Role::Dim, when);
}

fn matchup(GameSummary { rival, rules, player, .. }: &GameSummary) -> String {
    match rival {
        Rival::Solo(attempt) => wording::attempt_title(attempt),
        Rival::Paper => format!("{rules}, on paper"),
        _ if rival.faced_the_player() => format!("{rules}, against {}", rival.label()),
        _ => format!("{rules}, {player} against {}", rival.name()),
    }
}

fn result(game: &GameSummary) -> (String, Role) {
    let shots = wording::count(game.score.shots, "shot");
    match (game.result, &game.rival) {
        (GameResult::Playing { turn }, _) => (format!("Continue at turn {turn}"), Role::Accent),
        (GameResult::Unsettled, _) => ("Unsettled".into(), Role::Accent),
        (GameResult::Won, Rival::HotSeat(_) | Rival::Target) => {
            (format!("{} won", game.player), Role::Text)
        }
        (GameResult::Lost, Rival::HotSeat(second)) => (format!("{second} won"), Role::Text),
        (GameResult::Won, &Rival::Solo(Attempt { par: Some(par), .. })) => {
            let role = if game.score.shots <= par { Role::Good } else { Role::Text };
            (format!("{shots}, par {par}"), role)
        }
        (GameResult::Won, _) => (format!("Won in {shots}"), Role::Good),
        (GameResult::Lost, Rival::Solo(_)) => ("Gave up".into(), Role::Bad),
        (GameResult::Lost, Rival::Paper) => (format!("Ended, {shots}"), Role::Text),
        (GameResult::Lost, _) => (format!("Lost after {shots}"), Role::Bad),
    }
}

fn ago(age: Duration) -> String {
    let units = [("year", 365 * 86_400), ("day", 86_400), ("hour", 3600), ("minute", 60)];
    let unit = units.into_iter().find(|&(_, seconds)| age.as_secs() >= seconds);
    unit.map_or("just now".into(), |(name, seconds)| {
        format!("{} ago", wording::count((age.as_secs() / seconds) as usize, name))
    })
}

/// The first page answers a player's three questions. The chart is on that page if it fits, and
/// otherwise on the next. The details are on the last.
pub(crate) fn statistics(state: &Statistics, surface: &mut Surface<'_>) {
    let stats = &state.stats;
    if stats.is_empty() {
        return draw_empty(
            "Statistics",
            state.read_error.as_deref().unwrap_or(NO_RESULTS),
            surface,
        );
    }
    let page = surface.page(WIDEST_PAGE, TALLEST_PAGE);
    let parts = three_answers(stats, state.today, page.width, surface);
    let heights = parts.each_ref().map(|part| text::total_height(&part.lines, page.width));
    let spare = page.height.saturating_sub(heights.iter().sum());

    let has_chart = stats.aim_history.aims().len() > 1;
    let is_chart_inline = has_chart && spare >= LOWEST_CHART + 2 && page.width >= NARROWEST_CHART;
    let has_details = !details::sections(stats, 0).is_empty();
    let chart_pages = usize::from(has_chart && !is_chart_inline);
    let title = match stats.aim_history.ungraded() {
        0 => "Statistics".into(),
        games => format!("Statistics. Measuring {}...", wording::count(games, "game")),
    };
    match surface.title_of_page(&title, state.page, 1 + chart_pages + usize::from(has_details)) {
        0 => {
            let gap = Length(u16::from(spare >= 2));
            // The margins above and below come before a taller chart.
            let chart = spare.saturating_sub(4).clamp(LOWEST_CHART, TALLEST_CHART);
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
    // The worst bar is cut to a little beyond the next worst, so one odd game cannot flatten the
    // rest.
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
