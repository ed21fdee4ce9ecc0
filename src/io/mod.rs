//! Files, sockets, processes and threads. No layer below this one touches any.

pub(crate) mod assist_file;
mod autosave;
pub(crate) mod bot_runner;
pub(crate) mod entropy;
mod link;
pub(crate) mod machine;
pub(crate) mod reviewer;
pub(crate) mod session_io;
pub(crate) mod settings_file;
pub(crate) mod store;
pub(crate) mod switchboard;
pub(crate) mod tcp_link;
pub(crate) mod text_input;
pub(crate) mod visit;
pub(crate) mod worker;

/// A path as it is safe to show in a message.
pub(crate) fn shown(path: &std::path::Path) -> String {
    crate::game::text::clean(&path.to_string_lossy())
}
