//! The server: it admits people over SSH, and hands each to the game as a [`Visitor`].
//!
//! ```text
//! listener ─► places ─► connection ─► throttle ─► russh ─► handler ─► screen, lines
//!             how many                how fast             who, and what for
//! ```
//!
//! tokio runs the connections and nothing else, so no game or disk can hold up another's traffic.

mod connection;
mod events;
mod folders;
mod frame_rate;
mod handler;
mod keys;
mod limits;
mod lines;
mod listener;
mod log;
mod places;
pub(crate) mod screen;
mod switchboard;
mod terminal;
mod throttle;
mod visitor;

pub(crate) use connection::Exit;
pub(crate) use limits::Limits;
pub(crate) use listener::{Options, serve};
pub(crate) use terminal::RemoteTerminal;
pub(crate) use visitor::Visitor;

#[cfg(test)]
mod tests;
