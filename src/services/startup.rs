//! What a front end is started with.

use std::sync::Arc;

use super::Machine;
use crate::session::Plan;
use crate::session::preferences::Preferences;
use crate::session::record::Record;
use crate::store::Home;

#[derive(Debug)]
pub(crate) struct Startup {
    pub(crate) start: Start,
    /// As kept, with this run's flags on top.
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
    #[cfg(unix)]
    {
        // Any handler will do, and registering fails only for signals that cannot be caught.
        let was_reached = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
        let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, was_reached);
    }
}
