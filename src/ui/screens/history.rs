//! The list of past games, and the statistics.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::app::keys::Action;
use crate::app::menus::history::{PastGames, Statistics};
use crate::game::{Chart, Rules};
use crate::play::record::Saved;
use crate::play::stats::{Berths, Stats};
use crate::play::wording;
use crate::ui::Target;
use crate::ui::board::Board;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::{self, BoardPlace, LARGEST_SCALE, below, row, split};
use crate::ui::theme::Role;
use crate::ui::widgets::form;
use crate::ui::widgets::trend::{Point, Trend};

const WIDTH: u16 = 78;
const TALLEST: u16 = 34;
const FIGURES_WIDTH: u16 = 53;
const TREND_HEIGHT: u16 = 3;
const READING: &str = "Reading the saved games...";

fn page(canvas: &Canvas<'_>) -> Rect {
    geometry::centred(below(canvas.body(), 1), WIDTH, TALLEST)
}

/// In place of a page.
fn message(message: &str, canvas: &mut Canvas<'_>) {
    let line = geometry::centred(canvas.body(), WIDTH, 1);
    canvas.render(Line::from(canvas.span(message, Role::Dim)).centered(), line);
}

pub(in crate::ui) fn games(state: &PastGames, canvas: &mut Canvas<'_>) {
    canvas.title("Past games", "");
    let Some(games) = &state.games else { return message(READING, canvas) };
    if games.is_empty() {
        return message("No games yet. Every game you play is kept here.", canvas);
    }
    let area = page(canvas);
    let rows = usize::from(area.height - 1);
    let games = games.iter().enumerate().skip(state.at / rows * rows);
    for ((index, saved), line) in games.take(rows).zip(area.rows()) {
        let [game, rest] = split(form::cursor(index == state.at, line, canvas), 38);
        let [outcome, when] = split(rest, 22);
        let (result, role) = result(saved);
        canvas.write(
            wording::matchup(&saved.record),
            Role::Text,
            Rect { width: game.width - 1, ..game },
        );
        canvas.write(result, role, Rect { width: outcome.width - 1, ..outcome });
        canvas.write(ago(saved.age), Role::Dim, when);
        canvas.hotspots.add(line, Target::Row(index, Some(Action::Confirm)));
    }
}

fn result(Saved { record, .. }: &Saved) -> (String, Role) {
    let shots = wording::count(record.score(record.side()).shots, "shot");
    match (record.game.winner().filter(|_| record.is_finished()), record.you()) {
        (None, _) => (format!("Continue at turn {}", record.game.round()), Role::Accent),
        (Some(winner), None) => (format!("{} won", record.names[winner]), Role::Text),
        (Some(winner), Some(you)) if winner == you => (format!("Won in {shots}"), Role::Good),
        (Some(_), Some(_)) => (format!("Lost after {shots}"), Role::Bad),
    }
}

fn ago(age: Duration) -> String {
    let units = [("year", 365 * 86_400), ("day", 86_400), ("hour", 3600), ("minute", 60)];
    let unit = units.into_iter().find(|&(_, seconds)| age.as_secs() >= seconds);
    unit.map_or("just now".into(), |(name, seconds)| {
        format!("{} ago", wording::count((age.as_secs() / seconds) as usize, name))
    })
}

pub(in crate::ui) fn statistics(state: &Statistics, canvas: &mut Canvas<'_>) {
    canvas.title("Statistics", "");
    let Some(stats) = &state.stats else { return message(READING, canvas) };
    if stats.results.is_empty() {
        return message("Finish a game, and your results will be here.", canvas);
    }
    let [figures, beside] = split(page(canvas), FIGURES_WIDTH);
    let [totals, streaks] = stats.totals();
    canvas.render(canvas.strong(totals, Role::Accent), row(figures, 0));
    canvas.write(streaks, Role::Text, row(figures, 1));
    draw_trend(stats, Rect { width: figures.width - 2, ..below(figures, 3) }, canvas);

    let table = below(figures, 5 + TREND_HEIGHT);
    let mut lines = stats.table();
    canvas.write(lines.remove(0), Role::Dim, row(table, 0));
    let room = usize::from(table.height - 2);
    let first = if lines.len() > room { state.scroll } else { 0 };
    for (line, area) in lines.iter().skip(first).take(room).zip(below(table, 1).rows()) {
        canvas.write(line, Role::Text, area);
    }
    if first + room < lines.len() {
        canvas.write("↓ more", Role::Dim, row(table, table.height - 1));
    }
    if let Some(berths) = stats.berths() {
        draw_berths(berths, beside, canvas);
    }
}

fn draw_trend(stats: &Stats, area: Rect, canvas: &mut Canvas<'_>) {
    let rates = stats.trend(area.width.into());
    if rates.is_empty() {
        return canvas.write(
            "PastGames without hints will chart your accuracy here.",
            Role::Dim,
            area,
        );
    }
    let best = rates.iter().copied().fold(0.0, f64::max);
    let heading = format!("Accuracy (hits per shot) over time, up to {}", wording::percent(best));
    canvas.write(heading, Role::Dim, row(area, 0));
    let points =
        rates.iter().map(|rate| Point { height: rate / best.max(f64::EPSILON), role: Role::Good });
    let chart = Rect { height: TREND_HEIGHT, ..below(area, 1) };
    canvas.render(Trend { theme: canvas.theme, points: points.collect() }, chart);
}

fn draw_berths(berths: &Berths, area: Rect, canvas: &mut Canvas<'_>) {
    let blank =
        Rules::new(berths.size, Rules::mini().ships().to_vec()).map(|rules| Chart::new(&rules));
    // The map may spill into the margin, and leaves room for its caption.
    let room = Rect { width: canvas.window().right() - area.x, height: area.height - 3, ..area };
    let extent = |scale| BoardPlace::extent(berths.size, scale);
    let scale = (1..=LARGEST_SCALE).rev().find(|&scale| geometry::holds(room, extent(scale)));
    let (Ok(chart), Some(scale)) = (blank, scale) else {
        return canvas.wrap("A larger window shows where you put your ships.", area);
    };
    let (share, extent) = (|square| berths.share(square), extent(scale));
    let place =
        BoardPlace { area: Rect { width: extent.width, height: extent.height, ..area }, scale };
    Board { heat: Some(&share), ..Board::new("Your habits", &chart) }.draw(place, canvas);
    let about = format!(
        "Where your ships lay in {}: the higher, the more often.",
        wording::count(berths.fleets, "game")
    );
    canvas.wrap(canvas.span(about, Role::Dim), split(below(area, extent.height), 3)[1]);
}
