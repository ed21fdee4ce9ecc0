//! The parts that several screens share.

pub(super) mod fleet;
pub(super) mod form;
pub(super) mod headline;
pub(super) mod key_bar;
pub(super) mod log;
pub(super) mod trend;
