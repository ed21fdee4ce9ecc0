//! What one visitor, or all together, may take. `docs/reference/server.md` lists the limits.

use std::time::Duration;

use clap::builder::{RangedU64ValueParser, TypedValueParser};

use crate::session::wording;

/// The most that the operator can set any limit to.
const LARGEST_LIMIT: u64 = 1_000_000;

// The limits that the operator can set. Each field's comment is its line in `--help`.
#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub(super) struct Limits {
    /// The most connections in all
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = count())]
    pub(super) max_connections: usize,
    /// The most connections from one address
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = count())]
    pub(super) max_per_address: usize,
    /// The most connections that are still logging in; beyond that, the oldest is cut off
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = count())]
    pub(super) max_logins: usize,
    /// How long a client may take to log in
    #[arg(long = "login-seconds", value_name = "N", default_value = "60", value_parser = seconds())]
    pub(super) login_time: Duration,
    /// How long a player may go without typing
    #[arg(long = "idle-seconds", value_name = "N", default_value = "1800", value_parser = seconds())]
    pub(super) idle_time: Duration,
    /// How long a player may go without typing while waiting for a friend
    #[arg(long = "wait-seconds", value_name = "N", default_value = "7200", value_parser = seconds())]
    pub(super) wait_time: Duration,
    /// The most games that are kept for one key; further ones are played unsaved
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = count())]
    pub(super) max_games: usize,
    /// The most keys whose games are kept; further ones play as guests
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = count())]
    pub(super) max_keys: usize,
    /// How long a client may hold up a game by leaving output unread. This limit has no flag.
    #[arg(skip = Duration::from_secs(15))]
    pub(super) stall_time: Duration,
}

fn count() -> RangedU64ValueParser<usize> {
    (1..=LARGEST_LIMIT).into()
}

fn seconds() -> impl TypedValueParser<Value = Duration> {
    count().map(|seconds| Duration::from_secs(seconds as u64))
}

/// In a larger window, the game is drawn at the top left and the rest stays empty.
pub(super) const MOST_COLUMNS: u16 = 240;
pub(super) const MOST_ROWS: u16 = 72;

/// A client may offer this many keys.
pub(super) const KEYS_TRIED: usize = 64;

/// The rate of all that a client sends, not only keys. A moving mouse sends about 5,000 bytes a
/// second.
pub(super) const BYTES_PER_SECOND: u32 = 8 * 1024;
pub(super) const BURST_BYTES: u32 = 32 * 1024;
/// A packet is passed on only once it is whole. At [`BYTES_PER_SECOND`], a larger packet would
/// leave the game without input for seconds in the middle of a long paste.
pub(super) const LARGEST_PACKET: u32 = 2 * 1024;
/// A client that asks for smaller packets would make the server send hundreds for every frame.
pub(super) const SMALLEST_PACKET: usize = 256;

/// Input waits for the game in pieces, and a client that gets too far ahead of it is cut off.
pub(super) const PIECE_BYTES: usize = 256;
pub(super) const UNREAD_PIECES: usize = 512;

/// The value of an environment variable is cut to this length.
pub(super) const VARIABLE_CHARS: usize = 64;

impl Limits {
    /// Raises the process's limit on open files to suit `max_connections`. If the system does not
    /// allow that, this lowers `max_connections` and returns a warning for the log.
    #[cfg(unix)]
    pub(super) fn fit_open_files(&mut self) -> Option<String> {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

        /// A connection has a socket, and while it saves also the lock, the new file and its
        /// folder.
        const FILES_EACH: u64 = 4;
        /// The files that are set aside for the server itself, for reading saves, and for
        /// connections that are being refused.
        const SPARE_FILES: u64 = 64;

        let needed = SPARE_FILES + FILES_EACH * self.max_connections as u64;
        let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
        if current? < needed {
            let current = Some(maximum.map_or(needed, |maximum| maximum.min(needed)));
            let _ = setrlimit(Resource::Nofile, Rlimit { current, maximum });
        }
        let files = getrlimit(Resource::Nofile).current.filter(|&files| files < needed)?;
        self.max_connections = (files.saturating_sub(SPARE_FILES) / FILES_EACH).max(1) as usize;
        let admitted = wording::count(self.max_connections, "connection");
        Some(format!("admitting only {admitted}: ulimit -n allows {files} files, not {needed}"))
    }

    #[cfg(not(unix))]
    pub(super) fn fit_open_files(&mut self) -> Option<String> {
        None
    }
}

/// A limit on time, in the largest unit that measures it whole.
pub(super) fn in_words(time: Duration) -> String {
    match time.as_secs() as usize {
        seconds if seconds % 3600 == 0 => wording::count(seconds / 3600, "hour"),
        seconds if seconds % 60 == 0 => wording::count(seconds / 60, "minute"),
        seconds => wording::count(seconds, "second"),
    }
}
