//! What both front ends are started with, and the threads that save, think and send for them.

mod machine;
pub(crate) mod queue;
mod workers;

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Weak};

#[cfg(feature = "ssh")]
pub(crate) use machine::InvitationWatcher;
pub(crate) use machine::{Machine, Offline, OwnMachine};
pub(crate) use workers::Workers;

use crate::session::Plan;
use crate::session::preferences::Preferences;
use crate::session::record::Record;
use crate::store::Home;

#[derive(Debug)]
pub(crate) struct Startup {
    pub(crate) start: Start,
    /// The saved preferences, with this run's flags applied.
    pub(crate) preferences: Preferences,
    pub(crate) home: Home,
    pub(crate) machine: Arc<dyn Machine>,
    /// Decides the suggested fleets, and the seeds of the bots in later games.
    pub(crate) seed: u64,
    /// Whether plain mode keeps to ASCII. The locale has no say: a pipe's is often just `C`.
    pub(crate) ascii: bool,
    /// Something to tell the player at the start.
    pub(crate) notice: Option<String>,
}

/// What to open a front end on.
#[derive(Debug)]
pub(crate) enum Start {
    Menu,
    Play(Plan),
    Replay(Record),
}

impl Startup {
    /// Starts on the menu.
    pub(crate) fn new(
        home: Home,
        machine: Arc<dyn Machine>,
        preferences: Preferences,
        seed: u64,
    ) -> Self {
        Self { start: Start::Menu, preferences, home, machine, seed, ascii: false, notice: None }
    }
}

/// Makes a write past the limit of `ulimit -f` fail like any other, instead of killing the process.
pub(crate) fn survive_file_size_limit() {
    // Any handler will do, and registering fails only for signals that cannot be caught.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// Runs a task for one player, so that a panic in it ends nobody else's game. The machine is held
/// weakly, because waiting tasks must not keep a visitor's place on a server.
fn run_catching_panics(machine: &Weak<dyn Machine>, task: impl FnOnce()) {
    if panic::catch_unwind(AssertUnwindSafe(task)).is_err()
        && let Some(machine) = machine.upgrade()
    {
        machine.note_panic();
    }
}
