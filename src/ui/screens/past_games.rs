//! The list of past games.

use std::time::Duration;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use crate::app::keys::Action;
use crate::app::menus::history::PastGames;
use crate::coach::stats::{GameResult, GameSummary, Rival};
use crate::session::solo::Attempt;
use crate::session::wording;
use crate::store::KeptGame;
use crate::ui::Target;
use crate::ui::layout::{self, below};
use crate::ui::surface::Surface;
use crate::ui::theme::Role;
use crate::ui::widgets::form;

const NO_GAMES: &str = "No games yet. The games that you play are listed here.";
const LIST_WIDTH: u16 = 80;
const TALLEST_LIST: u16 = 34;
/// The columns for a game's result, its aim score and its age, each with the space after it.
const COLUMN_WIDTHS: [u16; 3] = [20, 8, 14];

pub(crate) fn draw(state: &PastGames, surface: &mut Surface<'_>) {
    let games = &state.games;
    if games.is_empty() {
        return surface.empty_page("Past games", state.read_error.as_deref().unwrap_or(NO_GAMES));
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
