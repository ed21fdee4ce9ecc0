//! A file for each screen, or for a few that are alike.

mod battle;
pub(super) mod chat;
mod game_over;
pub(super) mod game_screen;
pub(super) mod help;
pub(super) mod history;
pub(super) mod menu;
pub(super) mod paper;
mod placement;
pub(super) mod replay;
pub(super) mod setup;
pub(super) mod statistics;
pub(super) mod too_small;

use super::canvas::Canvas;
use crate::game::Rules;
use crate::ui::geometry::Table;

/// Room for a game under these rules.
fn table(rules: &Rules, canvas: &Canvas<'_>) -> Table {
    Table::fit(canvas.window(), canvas.letters.size(rules.size()))
}
