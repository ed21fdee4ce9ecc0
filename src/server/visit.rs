//! One player's stay on a server, shared by all the threads that work for them.

use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::switchboard::Caller;
use crate::machine::{InvitationWatcher, Machine};
use crate::session::network::protocol::Link;
use crate::session::network::protocol::{Call, LinkReporter, Medium, OpenInvitation, Route};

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

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Machine for Visit {
    fn open_link(&self, call: Call, report: LinkReporter) -> Result<Box<dyn Link>, String> {
        if call.invitation.route != Route::Server {
            return Err("a server calls no other machine".into());
        }
        let link = self.caller.connect(call.invitation, call.redial, call.listing, report);
        Ok(Box::new(link.map_err(|error| error.to_string())?))
    }

    fn medium(&self) -> Medium {
        Medium::Server
    }

    fn open_invitations(&self) -> Vec<OpenInvitation> {
        self.caller.switchboard.open_invitations()
    }

    fn watch_invitations(&self, watcher: InvitationWatcher) {
        self.caller.switchboard.watch(watcher);
    }

    fn has_player_left(&self) -> bool {
        self.stopped().is_some()
    }

    fn on_leaving(&self, wake: Box<dyn FnOnce() + Send>) {
        match &mut *self.state() {
            State::Going { wake: slot } => *slot = Some(wake),
            State::Stopped(_) => wake(),
        }
    }

    fn work(&self, work: Box<dyn FnOnce() + '_>) {
        give_way();
        // Otherwise the front end would wait for ever for the work's result.
        if panic::catch_unwind(AssertUnwindSafe(work)).is_err() {
            self.stop(Stop::Panic);
        }
    }
}

impl fmt::Debug for Visit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Visit").finish_non_exhaustive()
    }
}

/// Lets this thread, and those that it starts, have only the time that no frame needs. Only Linux
/// gives each thread a priority of its own.
pub(crate) fn give_way() {
    #[cfg(target_os = "linux")]
    {
        const LOWEST_PRIORITY: i32 = 19;
        let thread = rustix::thread::gettid();
        // Lowering a priority needs no privilege, and the work gets done either way.
        let _ = rustix::process::setpriority_process(Some(thread), LOWEST_PRIORITY);
    }
}
