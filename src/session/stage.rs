//! What a session is waiting for.

use super::record::Record;
use super::solo::Challenge;
use crate::game::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// A fleet from the player at the keyboard.
    Placing(Side),
    /// A shot from the player at the keyboard.
    Aiming(Side),
    /// This side's player, to take the keyboard and place their fleet. Nothing secret may be shown until then.
    Handover(Side),
    /// The player's word on whether to trust the moves that a resumed save lacks.
    CatchingUp,
    /// The player's word on whether to run the command that a save names.
    Approving,
    /// Something that does not come from the keyboard.
    Waiting(Wait),
    /// Nothing more: the fleet for a friend is placed, and this is its code.
    ChallengeMade(Challenge),
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wait {
    /// The other machine, for the first time.
    Meeting,
    /// A suggested fleet, for a player who skips placement.
    Layout,
    /// The disk, to take the last shots.
    Save,
    /// The opponent's fleet.
    Fleet,
    /// The opponent's shot.
    Shot,
    /// The other machine's answer to our shot.
    Report,
    /// The other machine, to come back.
    Link,
    /// The other machine's fleet, to check its reports by.
    Reveal,
}

impl Stage {
    /// The stage as far as the record alone can tell.
    pub(super) fn of(record: &Record) -> Self {
        let game = &record.game;
        if let Some(challenge) = record.challenge_made() {
            return Self::ChallengeMade(challenge);
        }
        if record.is_finished() {
            return Self::Over;
        }
        if game.ending().is_some() {
            return Self::Waiting(Wait::Reveal);
        }
        let is_here = |side: Side| record.you().is_none_or(|you| you == side);
        let unplaced = Side::BOTH.into_iter().find(|&side| is_here(side) && !game.is_placed(side));
        match (unplaced, game.turn()) {
            (Some(side), _) => Self::Placing(side),
            (None, None) => Self::Waiting(Wait::Fleet),
            (None, Some(side)) if is_here(side) => Self::Aiming(side),
            (None, Some(_)) => Self::Waiting(Wait::Shot),
        }
    }
}
