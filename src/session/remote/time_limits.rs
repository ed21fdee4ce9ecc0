//! How long the other machine is waited for. There is one wait at a time, so one alarm serves.

use std::time::Duration;

use crate::network::Seat;
use crate::session::message::Alarm;
use crate::session::{LiveGame, Request, SessionEvent, Stage, Wait};

/// A game is repeated in one go, so this is only for a slow link.
const REPEAT_WAIT: Duration = Duration::from_millis(300);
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
    /// There has been no link, or no answer, for a minute.
    Gone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Awaited {
    /// The rest of a game that the other side is repeating.
    Repeat,
    Machine,
    Player,
}

#[derive(Debug, Default)]
pub(super) struct Timer {
    /// What is awaited, and how many shots there were when the wait began. A new shot restarts it.
    timed: Option<(Awaited, usize)>,
    alarms_set: u64,
    /// Whether an alarm has rung during this wait. A long wait has two alarms.
    has_rung: bool,
    pub(super) delay: Delay,
    /// Whether the player has been kept waiting since their last move.
    is_bell_due: bool,
}

impl Timer {
    pub(super) fn ring_bell_if_due(&mut self, stage: Stage, live: &mut LiveGame) {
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

    /// Starts timing a wait, unless that is under way.
    pub(super) fn time(&mut self, awaited: Option<Awaited>, live: &mut LiveGame) {
        let timed = awaited.map(|awaited| (awaited, live.game().shots().len()));
        if self.timed == timed {
            return;
        }
        (self.timed, self.delay, self.has_rung) = (timed, Delay::Usual, false);
        match awaited {
            None => {}
            Some(Awaited::Repeat) => self.set(REPEAT_WAIT, live),
            Some(Awaited::Machine) => self.set(ANSWER_WAIT, live),
            Some(Awaited::Player) => self.set(BELL_WAIT, live),
        }
    }

    /// Says what the alarm was set for, unless it has been replaced.
    pub(super) fn time_out(&mut self, alarm: Alarm, live: &mut LiveGame) -> Option<Awaited> {
        let (awaited, _) = self.timed.filter(|_| alarm == Alarm(self.alarms_set))?;
        let is_first = !std::mem::replace(&mut self.has_rung, true);
        self.is_bell_due |= awaited != Awaited::Repeat;
        match awaited {
            Awaited::Repeat => {}
            Awaited::Machine if is_first => {
                self.delay = Delay::Silent;
                self.set(LONG_WAIT - ANSWER_WAIT, live);
            }
            Awaited::Machine => self.delay = Delay::Gone,
            Awaited::Player if is_first => self.set(LONG_WAIT - BELL_WAIT, live),
            Awaited::Player => self.delay = Delay::Slow,
        }
        Some(awaited)
    }

    fn set(&mut self, after: Duration, live: &mut LiveGame) {
        self.alarms_set += 1;
        live.request(Request::SetAlarm { alarm: Alarm(self.alarms_set), after });
    }
}
