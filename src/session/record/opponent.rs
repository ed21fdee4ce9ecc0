//! Who a game is against, and what has to be saved about each kind.

use std::path::PathBuf;

use crate::bot::Dossier;
use crate::game::{Side, Square};
use crate::network::{Commitment, Invitation, Salt, Seat};
use crate::outside_bot::BotSpec;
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
    /// A friend at the table, whose answers the player marks. Their own shots are not kept.
    Paper(PaperOdds),
}

/// Whether a game on paper shows the odds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum PaperOdds {
    /// The player has yet to say.
    #[default]
    Unasked,
    Hidden,
    Shown,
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
    /// What the other machine has promised about its fleet.
    pub(crate) commitment: Option<Commitment>,
    /// Our shots that have not been answered yet: one, or a volley.
    pub(crate) aimed: Vec<Square>,
    /// Who has claimed the game as abandoned. That lapses when the two meet again.
    pub(crate) claimed_by: Option<Side>,
    /// Whether we have checked their fleet, but they have yet to say that they have checked ours.
    pub(crate) awaits_receipt: bool,
}

impl Remote {
    pub(crate) fn new(invitation: Invitation, number: u32) -> Self {
        Self {
            invitation,
            number,
            salt: None,
            commitment: None,
            aimed: Vec::new(),
            claimed_by: None,
            awaits_receipt: false,
        }
    }

    /// Whether there is a match to come back to: our fleet is committed, or this is a rematch.
    pub(crate) fn is_under_way(&self) -> bool {
        self.salt.is_some() || self.number > 1
    }

    /// Whether the other seat is still anybody's, because nobody has placed a fleet from it.
    pub(crate) fn is_open_to_newcomers(&self) -> bool {
        self.number == 1 && self.commitment.is_none()
    }

    pub(crate) fn side(&self) -> Side {
        let host_first = self.number % 2 == 1;
        if host_first == (self.invitation.seat == Seat::Host) { Side::First } else { Side::Second }
    }
}
