//! The ways in. They know nothing of each other.

pub(crate) mod arena;
pub(crate) mod plain;
pub(crate) mod startup;
pub(crate) mod tui;
