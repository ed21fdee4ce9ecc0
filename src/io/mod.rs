//! Plumbing that knows nothing of the game.

pub(crate) mod entropy;
pub(crate) mod pool;
pub(crate) mod progress;
pub(crate) mod text_input;

/// A path as it is safe to show in a message.
pub(crate) fn shown(path: &std::path::Path) -> String {
    crate::game::text::clean(&path.to_string_lossy())
}
