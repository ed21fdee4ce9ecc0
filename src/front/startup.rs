//! What a front end is started with.

use crate::io::store::Home;
use crate::play::preferences::Preferences;
use crate::play::session::Start;

#[derive(Debug)]
pub(crate) struct Startup {
    pub(crate) start: Start,
    /// As kept, with this run's flags on top.
    pub(crate) preferences: Preferences,
    pub(crate) home: Home,
    /// Decides the suggested fleets, and the seeds of the bots in later games.
    pub(crate) seed: u64,
    pub(crate) ascii: bool,
    /// Something to tell the player at the start.
    pub(crate) notice: Option<String>,
}

impl Startup {
    /// Starts on the menu.
    pub(crate) fn new(home: Home, preferences: Preferences, seed: u64) -> Self {
        Self { start: Start::Menu, preferences, home, seed, ascii: false, notice: None }
    }
}
