//! The limits on a visitor who types nothing.

use tokio::sync::watch;
use tokio::time::{self, Instant};

use super::limits::Limits;

/// Its copies are one clock.
#[derive(Clone)]
pub(super) struct IdleClock(watch::Sender<Quiet>);

#[derive(Clone, Copy)]
struct Quiet {
    since: Instant,
    why: Silence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Silence {
    Idle,
    WaitingForFriend,
}

impl IdleClock {
    pub(super) fn new() -> Self {
        Self(watch::Sender::new(Quiet { since: Instant::now(), why: Silence::Idle }))
    }

    /// This wakes nobody, since it only puts the limit further off.
    pub(super) fn restart(&self) {
        self.0.send_if_modified(|quiet| {
            quiet.since = Instant::now();
            false
        });
    }

    /// A change restarts the clock, so that a long wait leaves the whole time for the next move.
    pub(super) fn explain(&self, why: Silence) {
        if self.0.borrow().why != why {
            self.0.send_replace(Quiet { since: Instant::now(), why });
        }
    }

    /// Returns once a silence has lasted as long as its kind may.
    pub(super) async fn runs_out(&self, limits: &Limits) -> Silence {
        let mut quiet = self.0.subscribe();
        loop {
            let Quiet { since, why } = *quiet.borrow_and_update();
            let limit = match why {
                Silence::Idle => limits.idle_time,
                Silence::WaitingForFriend => limits.wait_time,
            };
            let Some(left) = limit.checked_sub(since.elapsed()) else { return why };
            let _ = time::timeout(left, quiet.changed()).await;
        }
    }
}
