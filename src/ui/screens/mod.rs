//! A file for each screen, or for a few that are alike.

pub(super) mod assist;
mod battle;
pub(super) mod chat;
mod game_over;
pub(super) mod game_screen;
pub(super) mod help;
pub(super) mod history;
pub(super) mod menu;
mod placement;
pub(super) mod replay;
pub(super) mod setup;
pub(super) mod statistics;
pub(super) mod too_small;

use ratatui::layout::{Rect, Size};

use super::canvas::Canvas;
use crate::app::{App, Layer, Screen};
use crate::game::Rules;
use crate::ui::geometry::{SMALLEST_WINDOW, Table};

/// The rules of the game on the screen, if there is one.
fn rules_in_view(app: &App) -> Option<&Rules> {
    let replayed = app.layers().iter().find_map(|layer| match layer {
        Layer::Replay(replay) => Some(replay.record.rules()),
        _ => None,
    });
    replayed.or(match app.screen() {
        Screen::Game(screen) => Some(screen.session.game().rules()),
        Screen::Assist(assist) => Some(assist.position.chart().rules()),
        _ => None,
    })
}

pub(super) fn window_needed(app: &App) -> Size {
    let picture = rules_in_view(app).map(|rules| app.preferences().letters.size(rules.size()));
    let needed = picture.and_then(|size| Table::fit(Rect::ZERO, size).err());
    needed.unwrap_or(SMALLEST_WINDOW)
}

/// Room for a game. If there is none, the screen says so instead.
fn game_table(rules: &Rules, canvas: &mut Canvas<'_>) -> Option<Table> {
    let fitted = Table::fit_game(canvas.window(), canvas.letters.size(rules.size()));
    fitted.map_err(|needed| too_small::draw(needed, canvas)).ok()
}

/// Room for two equal boards. If there is none, the screen says so instead.
fn table(rules: &Rules, canvas: &mut Canvas<'_>) -> Option<Table> {
    Table::fit(canvas.window(), canvas.letters.size(rules.size()))
        .map_err(|needed| too_small::draw(needed, canvas))
        .ok()
}
