//! What lasts from one game to the next.

use std::sync::Arc;

use super::boards::Boards;
use super::console::Console;
use crate::rng::SeededRng;
use crate::services::Machine;
use crate::session::preferences::Preferences;
use crate::store::Store;

pub(super) struct Plain {
    pub(super) console: Console,
    pub(super) machine: Arc<dyn Machine>,
    pub(super) preferences: Preferences,
    pub(super) store: Store,
    pub(super) rng: SeededRng,
    pub(super) boards: Boards,
}
