//! What one visitor, or all together, may take. `docs/server.md` lists these.

use std::time::Duration;

use super::visitor::Window;

/// Those that one server may set differently from another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub(crate) connections: usize,
    pub(crate) per_address: usize,
    /// Connections that have not yet started a game.
    pub(crate) logins: usize,
    pub(crate) login_time: Duration,
    pub(crate) idle_time: Duration,
    /// How long a client may leave output unread.
    pub(crate) stall_time: Duration,
    pub(crate) saves_per_key: usize,
    pub(crate) keys: usize,
}

/// A larger window is drawn in at its top left.
const LARGEST_WINDOW: Window = Window { columns: 240, rows: 72 };

/// Of all that a client sends, not only keys. A moving mouse takes about 5,000 a second.
pub(super) const BYTES_PER_SECOND: u32 = 8 * 1024;
pub(super) const BURST_BYTES: u32 = 32 * 1024;

/// Input waits for the game in pieces, and a client that gets too far ahead of it is cut off.
pub(super) const PIECE_BYTES: usize = 256;
pub(super) const UNREAD_PIECES: usize = 512;

pub(super) const VARIABLE_CHARS: usize = 64;

/// A client that asks for smaller packets would make every frame cost hundreds.
pub(super) const SMALLEST_PACKET: usize = 256;

pub(super) fn window(columns: u32, rows: u32) -> Window {
    let at_most = |side: u32, most: u16| u16::try_from(side).map_or(most, |side| side.min(most));
    Window {
        columns: at_most(columns, LARGEST_WINDOW.columns),
        rows: at_most(rows, LARGEST_WINDOW.rows),
    }
}
