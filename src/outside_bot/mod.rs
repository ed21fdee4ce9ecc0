//! Bots that are programs of their own: what a referee and a bot say to each other, as
//! `docs/reference/bots.md` describes it, and running a bot's `process`.
//!
//! The referee sends [`Order`]s, and the bot gives an [`Answer`] to two of them. The built-in bots
//! hear the same orders through an [`Engine`], so they know nothing that a program could not.

mod answer;
mod briefing;
mod engine;
mod messages;
mod order_reader;
pub(crate) mod process;
mod spec;

use thiserror::Error;

pub(crate) use answer::Answer;
pub(crate) use briefing::Briefing;
pub(crate) use engine::Engine;
pub(crate) use messages::{GREETING, Order, is_greeting, name_in, ready};
pub(crate) use order_reader::OrderReader;
pub(crate) use spec::BotSpec;

use crate::game::{ImpossibleReport, NotationError, PlacementError, RulesError, Square};
use crate::layout::LayoutError;

/// The longest line that either end accepts. A fleet of twenty ships takes 160 bytes.
pub(crate) const MAX_LINE_BYTES: usize = 1024;

/// Why a line makes no sense, or an order cannot be obeyed.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum ProtocolError {
    #[error("no game has begun")]
    NoGame,
    #[error("ships are listed straight after the game line")]
    StrayShip,
    #[error("a game is over with \"won\" or \"lost\"")]
    NoVerdict,
    #[error("expected \"ready\" and a name")]
    NotReady,
    #[error("{0} is in the volley twice")]
    Repeated(Square),
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    Notation(#[from] NotationError),
    #[error(transparent)]
    Placement(#[from] PlacementError),
    #[error(transparent)]
    Impossible(#[from] ImpossibleReport),
    #[error(transparent)]
    Layout(#[from] LayoutError),
}

#[cfg(test)]
mod tests;
