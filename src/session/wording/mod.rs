//! The sentences that the screen and plain mode share.

mod game;
mod grammar;
mod remote;
mod rules;

pub(crate) use game::*;
pub(crate) use grammar::*;
pub(crate) use rules::*;

pub(crate) use super::solo::wording::*;
pub(crate) use remote::*;
