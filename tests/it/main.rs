//! The game as a player meets it. One test program keeps the time spent linking low.

#![allow(clippy::unwrap_used, reason = "a helper's panic fails the test, as it should")]

mod arena;
#[cfg(unix)]
mod bots;
mod challenge;
mod cli;
mod coach;
mod daily;
mod frames;
mod layers;
mod layout;
mod network;
mod odds;
mod paper;
mod plain;
mod protocol;
mod running;
mod saves;
#[cfg(all(unix, feature = "ssh"))]
mod ssh;
mod support;
#[cfg(unix)]
mod terminal;
