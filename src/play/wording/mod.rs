//! The sentences that the screen and plain mode share.

mod daily;
mod game;
mod grammar;
mod network;
mod rules;

pub(crate) use daily::*;
pub(crate) use game::*;
pub(crate) use grammar::*;
pub(crate) use network::*;
pub(crate) use rules::*;
