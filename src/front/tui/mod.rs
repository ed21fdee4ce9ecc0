//! The full-screen front end: one channel in, one frame out.
//!
//! A `runtime` holds one app, performs its `effects`, and draws on whatever terminal it is given.
//! `local` gives it this process's own, and `headless` gives it none.

mod effects;
mod headless;
mod input;
mod key_events;
mod local;
mod runtime;

pub use headless::Headless;
pub(crate) use local::run;

#[cfg(test)]
mod tests;
