//! Battleship for the terminal.

pub mod bot;
mod dice;
pub mod game;
pub mod layout;
#[cfg(test)]
mod testing;
