//! The full-screen front end, which connects an app to a terminal.
//!
//! A `runtime` holds one app. It passes the terminal's events to the app, performs the app's
//! effects, and draws its frames. `local` runs one in this process's own terminal, and `headless`
//! runs one without a terminal. The server runs one for each visitor.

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
