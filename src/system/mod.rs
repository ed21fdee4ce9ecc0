//! Thin wrappers around the operating system, which know nothing of the game.

pub(crate) mod entropy;
pub(crate) mod lookup;
pub(crate) mod pool;
pub(crate) mod progress;
pub(crate) mod text_input;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

/// The folder of the server that this process runs, if any. Each visitor's home is two levels down.
static SERVER_FOLDER: OnceLock<PathBuf> = OnceLock::new();

/// A path as it is safe to show in a message. A visitor sees only the part that is inside their
/// home.
pub(crate) fn shown(path: &Path) -> String {
    let inside = SERVER_FOLDER.get().and_then(|hidden| path.strip_prefix(hidden).ok());
    let path = inside.map_or_else(|| path.into(), |path| path.iter().skip(2).collect::<PathBuf>());
    crate::game::text::clean(&path.to_string_lossy())
}

/// Locks a mutex even if a thread panicked while holding it. On a server, one visitor's panic must
/// not spread to the others.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on, no message names this server's folder.
#[cfg(feature = "ssh")]
pub(crate) fn hide_server_folder(folder: PathBuf) {
    SERVER_FOLDER.get_or_init(|| folder);
}
