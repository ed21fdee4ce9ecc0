//! Battleship for the terminal.
//!
//! The library offers the rules ([`game`]), suggested fleets ([`layout`]), the computer opponents
//! ([`bot`]) and exact chances ([`odds`]). [`run`] is the whole program, and [`Headless`] is its
//! full screen without a terminal.
//!
//! Each folder of `src` is a layer. `docs/architecture.md` gives their order, and follows a key
//! press through them.

#![cfg_attr(
    not(feature = "ssh"),
    allow(dead_code, reason = "some of it only the server uses, and that build is checked too")
)]

mod app;
pub mod bot;
mod cli;
mod front;
pub mod game;
mod io;
pub mod layout;
pub mod odds;
mod play;
mod rng;
#[cfg(test)]
mod testing;
mod ui;

pub use cli::run;
pub use front::tui::Headless;
