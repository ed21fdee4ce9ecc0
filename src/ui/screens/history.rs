//! The list of past games.

use std::time::Duration;

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use crate::app::keys::Action;
use crate::app::menus::history::PastGames;
use crate::session::record::Saved;
use crate::session::wording;
use crate::ui::Target;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::{self, below, row, split};
use crate::ui::theme::Role;
use crate::ui::widgets::form;

const WIDTH: u16 = 78;
const TALLEST: u16 = 34;
pub(super) const READING: &str = "Reading the saved games...";
pub(super) const UNREADABLE: &str = "The saved games could not be read.";
const NO_GAMES: &str = "No games yet. The games that you play are listed here.";

/// In place of a page.
pub(super) fn message(message: &str, canvas: &mut Canvas<'_>) {
    let area = geometry::centred(canvas.body().inner(Margin::new(1, 0)), WIDTH, 2);
    canvas.wrap(Line::from(canvas.span(message, Role::Dim)).centered(), area);
}

pub(crate) fn games(state: &PastGames, canvas: &mut Canvas<'_>) {
    canvas.title("Past games", "");
    let Some(games) = &state.games else { return message(READING, canvas) };
    if games.is_empty() {
        return message(if state.had_trouble { UNREADABLE } else { NO_GAMES }, canvas);
    }
    let area = geometry::centred(below(canvas.body(), 1), WIDTH, TALLEST);
    // In a narrow window, a game's result goes under its name.
    let height = if area.width < WIDTH { 2 } else { 1 };
    let per_page = usize::from(area.height / height);
    let games = games.iter().enumerate().skip(state.at / per_page * per_page).take(per_page);
    for ((index, saved), top) in games.zip((0..).step_by(height.into())) {
        let entry = Rect { height, ..below(area, top) };
        let room = form::cursor(index == state.at, entry, canvas);
        let [game, rest] = if height == 1 { split(room, 38) } else { [row(room, 0), row(room, 1)] };
        let [outcome, when] = split(rest, 22);
        let (result, role) = result(saved);
        let matchup = wording::matchup(&saved.record);
        canvas.write(matchup, Role::Text, Rect { width: game.width - 1, ..game });
        canvas.write(result, role, Rect { width: outcome.width - 1, ..outcome });
        canvas.write(ago(saved.age), Role::Dim, when);
        canvas.hotspots.add(entry, Target::Row(index, Some(Action::Confirm)));
    }
}

fn result(Saved { record, .. }: &Saved) -> (String, Role) {
    let shots = wording::count(record.score(record.side()).shots, "shot");
    match (record.winner(), record.you()) {
        _ if record.is_unsettled() => ("Unsettled".into(), Role::Accent),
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
