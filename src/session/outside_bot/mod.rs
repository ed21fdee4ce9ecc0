//! Bots that are programs of their own: the `protocol` that they speak, and running their `process`.

pub(crate) mod process;
pub(crate) mod protocol;
