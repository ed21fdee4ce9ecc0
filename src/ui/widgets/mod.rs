//! The parts that several screens share.

pub(super) mod aim_scale;
pub(super) mod fleet;
pub(super) mod form;
pub(super) mod key_bar;
pub(super) mod lesson;
pub(super) mod log;
pub(super) mod plot;
