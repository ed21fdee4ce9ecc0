//! The pieces of state that screens are built from.

pub(crate) mod crosshair;
pub(super) mod enter_guard;
pub(crate) mod field;
pub(crate) mod form;
pub(crate) mod pacing;
