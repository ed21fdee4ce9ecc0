//! What lasts from one game to the next.

use std::path::PathBuf;

use super::boards::Boards;
use super::console::Console;
use crate::io::assist_file::AssistFile;
use crate::io::machine::Machine;
use crate::io::store::Store;
use crate::play::preferences::Preferences;
use crate::rng::SeededRng;

pub(super) struct Plain {
    pub(super) console: Console,
    pub(super) machine: Machine,
    pub(super) preferences: Preferences,
    pub(super) settings_file: Option<PathBuf>,
    pub(super) assist_file: AssistFile,
    pub(super) store: Store,
    pub(super) rng: SeededRng,
    pub(super) boards: Boards,
}
