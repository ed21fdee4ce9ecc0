//! The real binary, run as a user runs it. One test program keeps the time spent linking low.

#![allow(clippy::unwrap_used, reason = "a helper's panic fails the test, as it should")]

mod arena;
#[cfg(unix)]
mod bots;
mod cli;
mod layout;
mod odds;
mod protocol;
mod support;
