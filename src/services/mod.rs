//! What a front end runs on: the player's own machine, or a server that they are visiting.

mod machine;
pub(crate) mod queue;
pub(crate) mod startup;
mod workers;

#[cfg(feature = "ssh")]
pub(crate) use machine::InvitationWatcher;
pub(crate) use machine::{Machine, Offline, OwnMachine};
pub(crate) use startup::{Start, Startup};
pub(crate) use workers::Workers;
