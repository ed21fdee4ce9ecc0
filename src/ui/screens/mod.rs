//! A file for each screen, or for a few that are alike.

mod battle;
pub(super) mod chat;
pub(super) mod drills;
mod game_over;
pub(super) mod game_screen;
pub(super) mod help;
pub(super) mod menu;
pub(super) mod paper;
pub(super) mod past_games;
mod placement;
pub(super) mod replay;
pub(super) mod setup;
pub(super) mod statistics;
