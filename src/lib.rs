//! Battleship for the terminal.

mod arena;
pub mod bot;
mod cli;
mod contestant;
mod dice;
mod entropy;
pub mod game;
pub mod layout;
mod lines;
pub mod odds;
mod protocol;
#[cfg(test)]
mod testing;

pub use cli::run;
