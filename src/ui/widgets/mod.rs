//! The parts that several screens share.

pub(super) mod aim;
pub(super) mod fleet;
pub(super) mod form;
pub(super) mod graph;
pub(super) mod lesson;
pub(super) mod log;
