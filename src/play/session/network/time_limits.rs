//! How long the other machine is waited for.

use std::time::Duration;

use super::Network;
use super::breach::Breach;
use super::link::{LinkStatus, Outage};
use crate::play::record::TheirFleet;
use crate::play::session::live_game::LiveGame;
use crate::play::session::message::{Alarm, Request};
use crate::play::session::stage::{Stage, Wait};

/// Long enough to notice a dropped link and connect again.
const REVEAL_WAIT: Duration = Duration::from_secs(20);

#[derive(Debug, Default)]
pub(super) struct Timer {
    alarms_set: u64,
    is_running: bool,
}

impl Network {
    /// Starts the wait for a reveal when it is due. Hanging up must not save a cheat, so a lost
    /// link is no excuse, unless the other side cannot know that the game is over.
    pub(in crate::play::session) fn time(&mut self, stage: Stage, live: &mut LiveGame) {
        let we_resigned = live.game().resigner() == Some(live.record.side());
        let may_not_know = match self.status() {
            LinkStatus::InStep => false,
            status => we_resigned || status == LinkStatus::Down(Outage::Opening),
        };
        if stage != Stage::Waiting(Wait::Reveal) {
            self.timer.is_running = false;
        } else if !self.timer.is_running && !may_not_know {
            self.timer = Timer { alarms_set: self.timer.alarms_set + 1, is_running: true };
            let alarm = Alarm(self.timer.alarms_set);
            live.request(Request::SetAlarm { alarm, after: REVEAL_WAIT });
        }
    }

    /// The link stays open, because an honest player who was only cut off will still reveal.
    pub(super) fn time_out(&mut self, alarm: Alarm, live: &mut LiveGame) {
        if self.timer.is_running
            && alarm == Alarm(self.timer.alarms_set)
            && let TheirFleet::Committed(commitment) = live.remote().their_fleet
        {
            live.remote_mut().their_fleet = TheirFleet::Overdue(commitment);
            live.forfeit(Breach::NoReveal.to_string());
        }
    }
}
