//! How long the other machine is waited for. There is one wait at a time, so one alarm serves.

use std::time::Duration;

use super::breach::Breach;
use super::catch_up::History;
use super::link::{LinkStatus, Outage};
use super::{Network, Rematch};
use crate::session::live_game::LiveGame;
use crate::session::message::{Alarm, Request, SessionEvent};
use crate::session::network::protocol::Seat;
use crate::session::record::TheirFleet;
use crate::session::stage::{Stage, Wait};

/// A game is repeated in one go, so this is only for a slow link.
const REPEAT_WAIT: Duration = Duration::from_millis(300);
/// Long enough to notice a dropped link and connect again.
const REVEAL_WAIT: Duration = Duration::from_secs(20);
/// A machine answers sooner than this, unless something is wrong.
const ANSWER_WAIT: Duration = Duration::from_secs(3);
/// After this long, a player may have turned to something else.
const BELL_WAIT: Duration = Duration::from_secs(10);
const LONG_WAIT: Duration = Duration::from_secs(60);

/// How the wait for the other side is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Delay {
    #[default]
    Usual,
    /// The player has been thinking for a minute, which is allowed.
    Slow,
    /// There has been no link, or no answer, for some seconds.
    Silent,
    /// The same, for a minute.
    Gone,
}

#[derive(Debug, Default)]
pub(super) struct Timer {
    timed: Option<Timed>,
    alarms_set: u64,
    /// Whether an alarm has rung during this wait. A long one has two.
    has_rung: bool,
    pub(super) delay: Delay,
    /// Whether the player has been kept waiting since their last move.
    is_bell_due: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Timed {
    awaited: Awaited,
    /// How many there were when the wait began. A new one starts it again.
    shots: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Awaited {
    Repeat,
    Reveal,
    Machine,
    Player,
}

impl Timer {
    fn ring_if_due(&mut self, stage: Stage, live: &mut LiveGame) {
        let is_host = live.remote().invitation.seat == Seat::Host;
        match stage {
            Stage::Waiting(Wait::Meeting) if is_host => self.is_bell_due = true,
            Stage::Placing(_) | Stage::Aiming(_) | Stage::CatchingUp if self.is_bell_due => {
                self.is_bell_due = false;
                live.tell(SessionEvent::TurnCame);
            }
            _ => {}
        }
    }

    fn set(&mut self, after: Duration, live: &mut LiveGame) {
        self.alarms_set += 1;
        live.request(Request::SetAlarm { alarm: Alarm(self.alarms_set), after });
    }
}

impl Network {
    /// Starts timing the stage's wait, unless that is under way.
    pub(in crate::session) fn time(&mut self, stage: Stage, live: &mut LiveGame) {
        self.timer.ring_if_due(stage, live);
        let shots = live.game().shots().len();
        let timed = self.awaited(stage, live).map(|awaited| Timed { awaited, shots });
        if self.timer.timed == timed {
            return;
        }
        self.timer.timed = timed;
        self.timer.delay = Delay::Usual;
        self.timer.has_rung = false;
        let after = match timed.map(|timed| timed.awaited) {
            None => return,
            Some(Awaited::Repeat) => REPEAT_WAIT,
            Some(Awaited::Reveal) => REVEAL_WAIT,
            Some(Awaited::Machine) => ANSWER_WAIT,
            Some(Awaited::Player) => BELL_WAIT,
        };
        self.timer.set(after, live);
    }

    pub(super) fn time_out(&mut self, alarm: Alarm, live: &mut LiveGame) {
        let is_current = alarm == Alarm(self.timer.alarms_set);
        let Some(Timed { awaited, .. }) = self.timer.timed.filter(|_| is_current) else { return };
        let is_first = !std::mem::replace(&mut self.timer.has_rung, true);
        self.timer.is_bell_due |= matches!(awaited, Awaited::Machine | Awaited::Player);
        match awaited {
            Awaited::Repeat => self.history.stop_listening(),
            Awaited::Reveal => forfeit_until_revealed(live),
            Awaited::Machine if is_first => {
                self.timer.delay = Delay::Silent;
                self.timer.set(LONG_WAIT - ANSWER_WAIT, live);
            }
            Awaited::Machine => self.timer.delay = Delay::Gone,
            Awaited::Player if is_first => self.timer.set(LONG_WAIT - BELL_WAIT, live),
            Awaited::Player => self.timer.delay = Delay::Slow,
        }
    }

    fn awaited(&self, stage: Stage, live: &LiveGame) -> Option<Awaited> {
        let is_guest = live.remote().invitation.seat == Seat::Guest;
        match stage {
            _ if matches!(self.history, History::Listening { .. }) => Some(Awaited::Repeat),
            Stage::Waiting(Wait::Reveal) if self.is_reveal_due(live) => Some(Awaited::Reveal),
            Stage::Waiting(Wait::Reveal | Wait::Report | Wait::Link) => Some(Awaited::Machine),
            Stage::Waiting(Wait::Meeting) if is_guest => Some(Awaited::Machine),
            Stage::Waiting(Wait::Fleet | Wait::Shot) => Some(Awaited::Player),
            Stage::Over if self.rematch == Rematch::WeAsked => match self.status() {
                LinkStatus::InStep => Some(Awaited::Player),
                _ => Some(Awaited::Machine),
            },
            _ => None,
        }
    }

    /// Hanging up must not save a cheat, so a lost link is no excuse, unless the other side cannot
    /// know that the game is over.
    fn is_reveal_due(&self, live: &LiveGame) -> bool {
        let was_due = self.timer.timed.is_some_and(|timed| timed.awaited == Awaited::Reveal);
        match self.status() {
            _ if was_due => true,
            LinkStatus::InStep => true,
            LinkStatus::Down(Outage::Opening) => false,
            _ => live.game().resigner() != Some(live.record.side()),
        }
    }
}

/// The link stays open, because an honest player who was only cut off will still reveal.
fn forfeit_until_revealed(live: &mut LiveGame) {
    if let TheirFleet::Committed(commitment) = live.remote().their_fleet {
        live.remote_mut().their_fleet = TheirFleet::Overdue(commitment);
        live.forfeit(Breach::NoReveal.to_string());
    }
}
