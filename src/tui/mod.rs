//! The full-screen front end: one channel in, one frame out.
//!
//! A `runtime` holds one app, performs its effects, and draws on whatever terminal it is given.
//! `local` gives it this process's own, and `headless` none. The server gives it a visitor's.

pub(crate) mod backend;
pub(crate) mod environment;
mod headless;
pub(crate) mod key_events;
pub(crate) mod keyboard;
mod local;
mod mouse;
mod output;
pub(crate) mod runtime;

pub use headless::Headless;
pub(crate) use local::run;

#[cfg(test)]
mod tests;
