//! Who a game is against, and what has to be saved about each kind.

use std::path::PathBuf;

use crate::bot::Dossier;
use crate::game::{Side, Square};
use crate::session::network::protocol::{Commitment, Invitation, Salt, Seat};
use crate::session::outside_bot::protocol::BotSpec;
use crate::session::solo::Attempt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Opponent {
    Computer(Computer),
    /// A second person at the same keyboard.
    HotSeat,
    Remote(Remote),
    /// The daily's fleet or a challenge's, which does not fire back.
    Solo(Attempt),
    /// A friend who will be sent the player's fleet as a code. Nothing is played or saved here.
    Challenged,
    /// A fleet that a lone bot fires at in the arena.
    Target,
}

/// All that a bot's shots depend on, so that it resumes as it would have gone on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Computer {
    pub(crate) bot: BotSpec,
    /// Where a program was started. Anywhere else, its command could mean another program.
    pub(crate) folder: Option<PathBuf>,
    pub(crate) seed: u64,
    pub(crate) dossier: Dossier,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Remote {
    pub(crate) invitation: Invitation,
    /// Counts the games on one invitation from 1. The host fires first in the odd ones.
    pub(crate) number: u32,
    /// Ours, once our fleet is committed to.
    pub(crate) salt: Option<Salt>,
    pub(crate) their_fleet: TheirFleet,
    /// Our shots that have not been answered yet: one, or a volley.
    pub(crate) aimed: Vec<Square>,
}

/// What the other machine has promised about its fleet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TheirFleet {
    Uncommitted,
    Committed(Commitment),
    /// It was not revealed in time. That is a forfeit, which a late reveal undoes.
    Overdue(Commitment),
}

impl TheirFleet {
    pub(crate) fn commitment(self) -> Option<Commitment> {
        match self {
            Self::Uncommitted => None,
            Self::Committed(commitment) | Self::Overdue(commitment) => Some(commitment),
        }
    }
}

impl Remote {
    pub(crate) fn new(invitation: Invitation, number: u32) -> Self {
        let their_fleet = TheirFleet::Uncommitted;
        Self { invitation, number, salt: None, their_fleet, aimed: Vec::new() }
    }

    /// Whether the other seat is still anybody's, because nobody has placed a fleet from it.
    pub(crate) fn is_open_to_newcomers(&self) -> bool {
        self.number == 1 && self.their_fleet == TheirFleet::Uncommitted
    }

    pub(crate) fn side(&self) -> Side {
        let host_first = self.number % 2 == 1;
        if host_first == (self.invitation.seat == Seat::Host) { Side::First } else { Side::Second }
    }
}
