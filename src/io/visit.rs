//! One player's stay on a server, shared by all the threads that work for them.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::switchboard::Caller;

pub(crate) struct Visit {
    pub(crate) caller: Caller,
    state: Mutex<State>,
    /// The visitor's place among the server's connections. It is not given to another until the
    /// last of their threads has ended.
    _place: Box<dyn Send + Sync>,
}

enum State {
    Going { wake: Option<Box<dyn FnOnce() + Send>> },
    Stopped(Stop),
}

/// Why a visit ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Finished,
    Disconnected,
    Idle,
    /// The client has stopped reading.
    Stalled,
    Shutdown,
    Panic,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Finished => "finished",
            Self::Disconnected => "disconnected",
            Self::Idle => "cut off: idle",
            Self::Stalled => "cut off: stopped reading",
            Self::Shutdown => "the server stopped",
            Self::Panic => "the game panicked",
        })
    }
}

impl Visit {
    pub(crate) fn new(caller: Caller, place: impl Send + Sync + 'static) -> Self {
        Self { caller, state: Mutex::new(State::Going { wake: None }), _place: Box::new(place) }
    }

    /// Tells the front end to save and return. Only the first cause counts.
    pub(crate) fn stop(&self, cause: Stop) {
        let mut state = self.state();
        if let State::Going { wake } = &mut *state {
            wake.take().into_iter().for_each(|wake| wake());
            *state = State::Stopped(cause);
        }
    }

    pub(crate) fn stopped(&self) -> Option<Stop> {
        if let State::Stopped(cause) = *self.state() { Some(cause) } else { None }
    }

    /// How the front end hears of [`Self::stop`], even one that has already been called.
    pub(crate) fn on_stop(&self, wake: impl FnOnce() + Send + 'static) {
        match &mut *self.state() {
            State::Going { wake: slot } => *slot = Some(Box::new(wake)),
            State::Stopped(_) => wake(),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
