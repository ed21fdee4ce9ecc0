//! The list of past games.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::app::keys::Action;
use crate::app::menus::history::PastGames;
use crate::play::record::Saved;
use crate::play::wording;
use crate::ui::Target;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::{self, below, split};
use crate::ui::theme::Role;
use crate::ui::widgets::form;

const WIDTH: u16 = 78;
const TALLEST: u16 = 34;
pub(super) const READING: &str = "Reading the saved games...";

fn page(canvas: &Canvas<'_>) -> Rect {
    geometry::centred(below(canvas.body(), 1), WIDTH, TALLEST)
}

/// In place of a page.
pub(super) fn message(message: &str, canvas: &mut Canvas<'_>) {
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
