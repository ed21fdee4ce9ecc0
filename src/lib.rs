//! Battleship for the terminal.
//!
//! The library offers the rules ([`game`]), suggested fleets ([`layout`]), the computer opponents
//! ([`bot`]) and exact chances ([`odds`]). [`run`] is the whole program, and [`Headless`] is its
//! full screen without a terminal.
//!
//! `docs/architecture.md` follows a key press through the modules.

/* The layers, top first. `tests/it/layers.rs` reads these groups and checks that imports only ever
point down. */

// Entry: arguments and exit status.
mod cli;

// Front ends, which know nothing of each other.
mod arena;
mod plain;
mod tui;

// I/O: files, sockets, processes and threads.
mod contestant;
mod entropy;
mod launch;
mod lines;
mod net;
mod services;
mod settings;
mod store;

// View: ratatui, and the app's state read-only.
mod geometry;
mod theme;
mod ui;

// State: messages in, effects out.
mod app;
mod keys;

// Logic: the core, and a random generator passed in.
pub mod bot;
mod dice;
pub mod layout;
pub mod odds;
mod peer;
mod preferences;
mod protocol;
mod record;
mod review;
mod session;
mod stats;
mod text_board;
mod words;

// Core: nothing at all.
pub mod game;

#[cfg(test)]
mod testing;

pub use cli::run;
pub use tui::Headless;
