//! What a front end runs on: the player's own machine, or a server that they are visiting.

#[allow(clippy::module_inception, reason = "each type is in the file of its name")]
mod machine;
pub(crate) mod session_io;
pub(crate) mod startup;
pub(crate) mod worker;

#[cfg(feature = "ssh")]
pub(crate) use machine::InvitationWatcher;
pub(crate) use machine::{Machine, Offline, OwnMachine};
pub(crate) use startup::{Start, Startup};
