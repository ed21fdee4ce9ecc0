//! The full-screen front end: one channel in, one frame out.
//!
//! A `runtime` holds one app, performs its `effects`, and draws on whatever terminal it is given.
//! `local` gives it this process's own, `remote` a visitor's, and `headless` none.

mod backend;
mod effects;
mod environment;
mod headless;
mod input;
mod key_events;
mod keyboard;
mod local;
mod output;
#[cfg(feature = "ssh")]
mod remote;
mod runtime;

pub use headless::Headless;
pub(crate) use local::run;
#[cfg(feature = "ssh")]
pub(crate) use remote::run as run_remote;

#[cfg(test)]
mod tests;
