//! The full-screen front end: one channel in, one frame out.
//!
//! A `runtime` holds one app, performs its effects, and draws on whatever terminal it is given.
//! `local` gives it this process's own, and `headless` none. The server gives it a visitor's.

pub(crate) mod display;
pub(crate) mod environment;
mod headless;
pub(crate) mod key_events;
mod local;
mod mouse;
pub(crate) mod runtime;
#[cfg(unix)]
mod signals;
mod windows_keys;

pub use headless::Headless;
pub(crate) use local::run;

#[cfg(test)]
mod tests;
