//! A file for each screen, or for a few that are alike. `game_screen` hands each phase of a game on
//! to `placement`, `battle`, `paper` or `game_over`.

mod battle;
pub(super) mod chat;
pub(super) mod drills;
mod game_over;
pub(super) mod game_screen;
pub(super) mod help;
pub(super) mod menus;
mod paper;
pub(super) mod past_games;
mod placement;
pub(super) mod replay;
pub(super) mod statistics;
