//! Two players at one keyboard. Neither is asked for a move until the other has handed it over.

use super::live_game::LiveGame;
use super::message::SessionEvent;
use super::record::{Opponent, Record};
use super::stage::Stage;
use crate::game::Side;

/// Who has the keyboard.
#[derive(Clone, Copy, Debug)]
pub(super) enum HotSeat {
    /// The game has only just been opened.
    Unattended,
    Seated(Side),
    Passing {
        to: Side,
    },
}

impl HotSeat {
    /// The players swap, so that the other fires first.
    pub(super) fn rematch(live: &mut LiveGame) -> Self {
        let (names, earlier_wins) = (live.record.names.swapped(), live.record.wins().swapped());
        let next = Record::new(live.record.rules(), names, Opponent::HotSeat);
        live.begin(Record { earlier_wins, ..next });
        Self::Unattended
    }

    pub(super) fn player(self) -> Side {
        match self {
            Self::Unattended => Side::First,
            Self::Seated(side) => side,
            Self::Passing { to } => to.other(),
        }
    }

    pub(super) fn stage(self, by_the_game: Stage) -> Stage {
        match (by_the_game, self) {
            // No fleet is placed yet, so the first player needs no handover.
            (Stage::Placing(Side::First), _) => by_the_game,
            (Stage::Placing(side) | Stage::Aiming(side), Self::Seated(seated))
                if side == seated =>
            {
                by_the_game
            }
            (Stage::Placing(side) | Stage::Aiming(side), _) => Stage::Handover(side),
            _ => by_the_game,
        }
    }

    pub(super) fn follow(&mut self, stage: Stage, live: &mut LiveGame) {
        if let Stage::Handover(to) = stage
            && !matches!(self, Self::Passing { .. })
        {
            let changes_hands = self.player() != to;
            live.tell(SessionEvent::Handover { to, changes_hands });
            *self = Self::Passing { to };
        }
    }

    pub(super) fn take_seat(&mut self) {
        if let Self::Passing { to } = *self {
            *self = Self::Seated(to);
        }
    }
}
