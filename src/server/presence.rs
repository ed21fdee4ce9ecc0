//! Whether a visitor is still there: how long they have typed nothing, and why their game has been
//! told to stop. The connection's task and the game's threads share this.

use std::sync::{Mutex, OnceLock};

use thiserror::Error;
use tokio::sync::watch;
use tokio::time::{self, Instant};

use super::limits::Limits;
use crate::system::lock;

/// Why a visitor's game ends, with the words for it in the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub(super) enum Stop {
    #[error("finished")]
    Finished,
    #[error("disconnected")]
    Disconnected,
    #[error("cut off: idle")]
    Idle,
    #[error("cut off: waited too long")]
    WaitedTooLong,
    #[error("cut off: stopped reading")]
    Stalled,
    #[error("the server stopped")]
    Shutdown,
    #[error("the game panicked")]
    Panic,
    #[error("cannot start a thread")]
    NoThread,
}

pub(super) struct Presence {
    /// The first cause that was given for stopping the game.
    pub(super) stopped: OnceLock<Stop>,
    /// Wakes the front end, so that it saves and returns.
    wake: Mutex<Option<Box<dyn FnOnce() + Send>>>,
    idle_since: Mutex<Instant>,
    /// Whether the game is waiting for a friend, which allows a longer silence.
    is_waiting: watch::Sender<bool>,
}

impl Presence {
    pub(super) fn new() -> Self {
        let (stopped, wake, is_waiting) = Default::default();
        Self { stopped, wake, idle_since: Mutex::new(Instant::now()), is_waiting }
    }

    /// Tells the game to stop. Only the first cause counts, and that is the one returned.
    pub(super) fn stop(&self, cause: Stop) -> Stop {
        let first = *self.stopped.get_or_init(|| cause);
        lock(&self.wake).take().into_iter().for_each(|wake| wake());
        first
    }

    /// Calls `wake` when the game is told to stop, or at once if it has been told already.
    pub(super) fn on_stop(&self, wake: Box<dyn FnOnce() + Send>) {
        *lock(&self.wake) = Some(wake);
        if let Some(&cause) = self.stopped.get() {
            self.stop(cause);
        }
    }

    pub(super) fn restart_idle_time(&self) {
        *lock(&self.idle_since) = Instant::now();
    }

    /// A change restarts the idle time, so that a long wait for a friend leaves the visitor the
    /// whole time for their next move.
    pub(super) fn note_waiting(&self, is_waiting: bool) {
        if *self.is_waiting.borrow() != is_waiting {
            self.restart_idle_time();
            self.is_waiting.send_replace(is_waiting);
        }
    }

    /// Returns once the visitor has typed nothing for as long as the limits allow. A key only puts
    /// that moment further off, so keys need not wake this task.
    pub(super) async fn idle_time_runs_out(&self, limits: &Limits) -> Stop {
        let mut is_waiting = self.is_waiting.subscribe();
        loop {
            let (limit, stop) = match *is_waiting.borrow_and_update() {
                true => (limits.wait_time, Stop::WaitedTooLong),
                false => (limits.idle_time, Stop::Idle),
            };
            let idle_time = lock(&self.idle_since).elapsed();
            let Some(left) = limit.checked_sub(idle_time) else { return stop };
            let _ = time::timeout(left, is_waiting.changed()).await;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn only_the_first_cause_counts_and_a_game_that_starts_late_is_still_woken() {
        let (presence, (wake, woken)) = (Presence::new(), mpsc::channel());
        assert_eq!(presence.stop(Stop::Shutdown), Stop::Shutdown);
        presence.on_stop(Box::new(move || wake.send(()).unwrap()));
        assert_eq!(woken.try_recv(), Ok(()));
        assert_eq!(presence.stop(Stop::Disconnected), Stop::Shutdown);
    }
}
