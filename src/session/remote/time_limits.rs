//! How long the other side is waited for, and claiming a game that it has abandoned.
//!
//! There is only one wait at a time, so one alarm serves. A wait has up to two alarms in a row: a
//! short one that depends on what is awaited, and another that rings a minute after the wait began.

use std::time::Duration;

use super::{History, LinkStatus, Network, Rematch};
use crate::network::ServerNote;
use crate::session::message::Alarm;
use crate::session::record::Remote;
use crate::session::{LiveGame, Request, Session, SessionEvent, Stage, Wait};

const LONG_WAIT: Duration = Duration::from_secs(60);

/// How the wait for the other side is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Delay {
    #[default]
    Usual,
    /// The other player has been thinking for a minute, which is allowed.
    Slow,
    /// There has been no link, or no answer, for some seconds.
    Silent,
    /// There has been no link, or no answer, for a minute.
    Gone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Awaited {
    /// The rest of a game that the other side is repeating.
    Repeat,
    /// A connection, or an answer that the other machine gives without asking its player.
    Machine,
    /// A move that the other player has to think about.
    Player,
}

impl Awaited {
    /// The time until the first alarm.
    fn short_wait(self) -> Duration {
        match self {
            // A game is repeated in one go, so this only allows for a slow link.
            Self::Repeat => Duration::from_millis(300),
            // A machine answers sooner than this, unless something is wrong.
            Self::Machine => Duration::from_secs(3),
            // After this long our player may have turned to something else, and needs the bell.
            Self::Player => Duration::from_secs(10),
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Timer {
    /// What is awaited, and how many shots there were when the wait began. A new shot restarts it.
    wait: Option<(Awaited, usize)>,
    /// How many alarms have rung during this wait.
    alarms_rung: u8,
    /// How many alarms have ever been set, which is also the number of the latest.
    alarms_set: u64,
    /// Whether the player has been kept waiting since their last move.
    is_bell_due: bool,
}

impl Session {
    /// Whether the other machine has been gone long enough for the game to be claimed.
    pub(crate) fn can_claim(&self) -> bool {
        // Someone who is connected with another game open has abandoned nothing.
        let is_gone =
            |it: &Network| it.delay() == Delay::Gone && it.status != LinkStatus::DifferentGame;
        let is_open = self.game().turn().is_some() && self.record().claimed_by().is_none();
        is_open && self.network().is_some_and(is_gone)
    }

    /// Whether a server saw the other player leave in the middle of this battle.
    pub(crate) fn has_opponent_left(&self) -> bool {
        let saw_leave = |it: &Network| it.has_server_seen_both && it.connection.is_none();
        self.game().turn().is_some() && self.network().is_some_and(saw_leave)
    }

    /// Whether a claim would win the game. That takes a server, to say which of the two left.
    pub(crate) fn can_claim_win(&self) -> bool {
        self.can_claim() && self.has_opponent_left()
    }

    /// Claims the game as abandoned. Unless that wins it, the game is then unsettled until the
    /// other side is heard from.
    pub(crate) fn claim(&mut self) {
        if self.can_claim_win() {
            self.against(|network: &mut Network, live| {
                live.request(Request::TellServer(ServerNote::Claim(live.remote().number)));
                live.remote_mut().invitation.code = None;
                live.forfeit(Remote::LEFT.into());
                network.hang_up(live);
            });
        } else if self.can_claim() {
            self.live.remote_mut().claimed_by = Some(self.player());
            self.live.save();
            self.follow_up();
        }
    }
}

impl Network {
    pub(crate) fn delay(&self) -> Delay {
        match (self.timer.wait, self.timer.alarms_rung) {
            (Some((Awaited::Machine, _)), 1) => Delay::Silent,
            (Some((Awaited::Machine, _)), 2..) => Delay::Gone,
            (Some((Awaited::Player, _)), 2..) => Delay::Slow,
            _ => Delay::Usual,
        }
    }

    /// Rings when the player's turn comes after a long wait, or after waiting for a guest.
    pub(super) fn ring_bell_if_due(&mut self, stage: Stage, live: &mut LiveGame) {
        self.timer.is_bell_due |= stage == Stage::Waiting(Wait::Meeting) && live.remote().is_host();
        let is_our_move = matches!(stage, Stage::Placing(_) | Stage::Aiming(_) | Stage::CatchingUp);
        if is_our_move && std::mem::take(&mut self.timer.is_bell_due) {
            live.tell(SessionEvent::TurnCame);
        }
    }

    /// Starts timing whatever this stage waits for, unless that wait is already being timed.
    pub(super) fn time_the_wait(&mut self, stage: Stage, live: &mut LiveGame) {
        let wait = self.awaited(stage, live).map(|awaited| (awaited, live.game().shots().len()));
        if self.timer.wait != wait {
            (self.timer.wait, self.timer.alarms_rung) = (wait, 0);
            if let Some((awaited, _)) = wait {
                self.set_alarm(awaited.short_wait(), live);
            }
        }
    }

    /// Counts an alarm, and sets the second if this was the first. A repeated game needs only one
    /// alarm, after which the other side is taken to have said everything.
    pub(super) fn on_alarm(&mut self, alarm: Alarm, live: &mut LiveGame) {
        let is_latest = alarm == Alarm(self.timer.alarms_set);
        let Some((awaited, _)) = self.timer.wait.filter(|_| is_latest) else { return };
        self.timer.alarms_rung += 1;
        if awaited == Awaited::Repeat {
            self.history = History::Resumed;
        } else if self.timer.alarms_rung == 1 {
            self.timer.is_bell_due = true;
            self.set_alarm(LONG_WAIT - awaited.short_wait(), live);
        }
    }

    /// What this stage needs from the other side, if anything.
    fn awaited(&self, stage: Stage, live: &LiveGame) -> Option<Awaited> {
        let wants_rematch = self.rematch == Rematch::WeAsked;
        Some(match stage {
            _ if self.history == History::Listening => Awaited::Repeat,
            Stage::Waiting(Wait::Reveal | Wait::Report | Wait::Link) => Awaited::Machine,
            Stage::Waiting(Wait::Meeting) if !live.remote().is_host() => Awaited::Machine,
            Stage::Waiting(Wait::Fleet | Wait::Shot) => Awaited::Player,
            Stage::Over if live.record.awaits_receipt() => Awaited::Machine,
            Stage::Over if wants_rematch && self.status == LinkStatus::InStep => Awaited::Player,
            Stage::Over if wants_rematch => Awaited::Machine,
            _ => return None,
        })
    }

    fn set_alarm(&mut self, after: Duration, live: &mut LiveGame) {
        self.timer.alarms_set += 1;
        live.request(Request::SetAlarm { alarm: Alarm(self.timer.alarms_set), after });
    }
}
