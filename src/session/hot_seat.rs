//! Two players at one keyboard. Only placing is secret, so it is handed over only once.

use super::live_game::LiveGame;
use super::record::{Opponent, Record};
use super::stage::Stage;
use crate::game::{Game, Side};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct HotSeat {
    /// Whether the second player has taken the keyboard, to place their fleet.
    is_handed_over: bool,
}

impl HotSeat {
    /// The players swap, so that the other fires first.
    pub(super) fn rematch(live: &mut LiveGame) -> Self {
        let (names, earlier_wins) = (live.record.names.swapped(), live.record.wins().swapped());
        let next = Record::new(live.record.rules(), names, Opponent::HotSeat);
        live.begin(Record { earlier_wins, ..next });
        Self::default()
    }

    pub(super) fn player(self, game: &Game) -> Side {
        game.turn().unwrap_or(if self.is_handed_over { Side::Second } else { Side::First })
    }

    pub(super) fn stage(self, by_the_game: Stage) -> Stage {
        match by_the_game {
            Stage::Placing(Side::Second) if !self.is_handed_over => Stage::Handover(Side::Second),
            _ => by_the_game,
        }
    }

    pub(super) fn take_seat(&mut self) {
        self.is_handed_over = true;
    }
}
