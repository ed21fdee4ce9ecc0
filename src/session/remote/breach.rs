//! The ways to forfeit a game.

use thiserror::Error;

use crate::game::{PlacementError, Refusal, Report, RulesError, Square, text};
use crate::layout::LayoutError;
use crate::network::Message;

/// What the other machine did wrong, in words that follow its player's name.
#[derive(Debug, Error)]
pub(super) enum Breach {
    #[error("sent rubbish: \"{0}\"")]
    Rubbish(String),
    #[error("sent rubbish: {0}")]
    Garbled(String),
    #[error("sent \"{0}\" out of turn")]
    OutOfTurn(String),
    #[error("flooded the link")]
    Flood,
    #[error("sent no rules")]
    NoRules,
    #[error("sent rules that cannot be played: {0}")]
    Rules(#[from] RulesError),
    #[error("sent rules under which {0}")]
    Crowded(#[from] LayoutError),
    #[error("tried to swap the fleet for another")]
    SecondCommitment,
    #[error("fired at {0}, but {1}")]
    Shot(Square, Refusal),
    #[error("reported \"{0}\" for a shot that was not fired")]
    Unasked(Report),
    #[error("reported \"{0}\", but {1}")]
    Report(Report, Box<Refusal>),
    #[error("moved a ship: the fleet revealed is not the one promised")]
    MovedShip,
    #[error("played an illegal fleet: {0}")]
    IllegalFleet(#[from] PlacementError),
    #[error("lied: {0}")]
    Lie(Refusal),
}

impl Breach {
    pub(super) fn out_of_turn(message: &Message) -> Self {
        Self::OutOfTurn(text::excerpt(&message.to_string()))
    }
}
