//! The server: it admits people over SSH, and hands each to the game as a [`Visitor`] with a
//! [`RemoteTerminal`].
//!
//! A connection passes through these files in order:
//!
//! 1. `listener` accepts it, and `places` counts it against the `limits`.
//! 2. `connection` runs russh on it, reading through a `throttle`.
//! 3. `handler` logs the client in, by the `keys`, and takes its request for a game.
//! 4. `visitor` opens one of the `folders`, and the game starts on a thread of its own.
//! 5. The game shows the full `screen` or plain `lines` on the `terminal`, whose keys `events`
//!    decodes. The `switchboard` links it to another visitor's game.
//! 6. `presence` tells the game when to stop.
//!
//! Games run on their own threads and never on tokio's workers, so a slow game or a slow disk
//! cannot hold up another visitor's traffic.

mod connection;
mod events;
mod folders;
mod handler;
mod keys;
mod limits;
mod lines;
mod listener;
mod log;
mod places;
mod presence;
pub(crate) mod screen;
mod switchboard;
mod terminal;
mod throttle;
mod visitor;

pub(crate) use listener::{Options, serve};
pub(crate) use terminal::{Exit, RemoteTerminal};
pub(crate) use visitor::Visitor;

#[cfg(test)]
mod tests;
