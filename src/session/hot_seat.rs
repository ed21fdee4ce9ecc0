//! A hot seat: two players at one keyboard. The keyboard is handed over only for placing the
//! fleets, since nothing else on the screen is secret.

use super::preferences::Preferences;
use super::record::{Opponent, Record};
use super::{LiveGame, Session, SessionEvent, Stage, Versus};
use crate::game::{Game, Side};

#[derive(Debug)]
pub(super) struct HotSeat {
    /// The player who last took the keyboard to place a fleet. It is `None` as a rematch begins,
    /// since both players are then watching.
    seated: Option<Side>,
}

impl HotSeat {
    pub(super) const FIRST_SEATED: Self = Self { seated: Some(Side::First) };
}

impl Session {
    /// Ends a [`Stage::Handover`]: the other player now has the keyboard.
    pub(crate) fn take_seat(&mut self) {
        if let Stage::Handover(side) = self.stage() {
            self.against(|hot_seat: &mut HotSeat, _| hot_seat.seated = Some(side));
        }
    }
}

impl Versus for HotSeat {
    fn player(&self, record: &Record) -> Side {
        record.game.turn().or(self.seated).unwrap_or(Side::First)
    }

    fn stage(&self, by_the_record: Stage, _: &LiveGame) -> Stage {
        match by_the_record {
            Stage::Placing(side) if self.seated != Some(side) => Stage::Handover(side),
            stage => stage,
        }
    }

    fn on_first_hint(&mut self, live: &mut LiveGame) {
        live.tell(SessionEvent::TookHint(self.player(&live.record)));
    }

    /// The players swap sides, so that the other one fires first.
    fn rematch(&mut self, _: u64, _: &Preferences, live: &mut LiveGame) {
        let (names, earlier_wins) = (live.record.names.swapped(), live.record.wins().swapped());
        let next = Record::new(Game::new(live.record.rules()), names, Opponent::HotSeat);
        live.begin(Record { earlier_wins, ..next });
        self.seated = None;
    }
}
