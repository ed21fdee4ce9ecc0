//! The screens around a game: menus, forms and pages to read.

pub(crate) mod friends;
pub(crate) mod help;
pub(crate) mod house_rules;
pub(crate) mod main_menu;
pub(crate) mod open_games;
pub(crate) mod past_games;
pub(crate) mod pause;
pub(crate) mod settings;
pub(crate) mod statistics;
