//! The ways in. They know nothing of each other.

#[cfg(feature = "ssh")]
mod allowance;
pub(crate) mod arena;
pub(crate) mod plain;
#[cfg(feature = "ssh")]
pub(crate) mod ssh;
pub(crate) mod startup;
pub(crate) mod tui;
#[cfg(feature = "ssh")]
pub(crate) mod visitor;
