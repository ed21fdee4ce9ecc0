//! The pieces of state that screens are built from.

pub(crate) mod crosshair;
pub(super) mod enter_guard;
pub(crate) mod flash;
pub(crate) mod form;
pub(super) mod pacing;
pub(super) mod typed_squares;
