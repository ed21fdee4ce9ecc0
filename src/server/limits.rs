//! What one visitor, or all together, may take, and the clock that times a visitor's silence.
//! `docs/reference/server.md` lists the limits.

use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{self, Instant};

use crate::session::wording;

/// The limits that the operator can set.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub(crate) connections: usize,
    pub(crate) per_address: usize,
    /// Connections that have not yet started a game.
    pub(crate) logins: usize,
    pub(crate) login_time: Duration,
    pub(crate) idle_time: Duration,
    /// The idle time allowed while the game waits for a friend.
    pub(crate) wait_time: Duration,
    /// How long a client may hold up a game by leaving output unread.
    pub(crate) stall_time: Duration,
    /// The games that are kept for one key.
    pub(crate) games: usize,
    pub(crate) keys: usize,
}

/// A larger window is drawn in at its top left.
pub(super) const MOST_COLUMNS: u16 = 240;
pub(super) const MOST_ROWS: u16 = 72;

/// A client may offer this many keys.
pub(super) const KEYS_TRIED: usize = 64;

/// The rate of all that a client sends, not only keys. A moving mouse takes about 5,000 a second.
pub(super) const BYTES_PER_SECOND: u32 = 8 * 1024;
pub(super) const BURST_BYTES: u32 = 32 * 1024;
/// At that rate, a larger packet from a client would put seconds of silence into a long paste.
pub(super) const LARGEST_PACKET: u32 = 2 * 1024;
/// A client that asks for smaller packets would make every frame cost hundreds.
pub(super) const SMALLEST_PACKET: usize = 256;

/// Input waits for the game in pieces, and a client that gets too far ahead of it is cut off.
pub(super) const PIECE_BYTES: usize = 256;
pub(super) const UNREAD_PIECES: usize = 512;

pub(super) const VARIABLE_CHARS: usize = 64;

impl Limits {
    /// Raises the process's limit on open files, or else admits fewer connections and says so.
    #[cfg(unix)]
    pub(super) fn fit_open_files(&mut self) -> Option<String> {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

        /// A socket, and for a save the lock, the new file and its folder.
        const EACH: u64 = 4;
        /// For the server's own, the pool's, and the connections that are being refused.
        const SPARE: u64 = 64;

        let needed = SPARE + EACH * self.connections as u64;
        let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
        if current? < needed {
            let current = Some(maximum.map_or(needed, |maximum| maximum.min(needed)));
            let _ = setrlimit(Resource::Nofile, Rlimit { current, maximum });
        }
        let files = getrlimit(Resource::Nofile).current.filter(|&files| files < needed)?;
        self.connections = (files.saturating_sub(SPARE) / EACH).max(1) as usize;
        let admitted = wording::count(self.connections, "connection");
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

/// Times how long a visitor has typed nothing. Its clones share one clock.
#[derive(Clone)]
pub(super) struct IdleClock(watch::Sender<Quiet>);

#[derive(Clone, Copy)]
struct Quiet {
    since: Instant,
    why: Silence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Silence {
    Idle,
    WaitingForFriend,
}

impl IdleClock {
    pub(super) fn new() -> Self {
        Self(watch::Sender::new(Quiet { since: Instant::now(), why: Silence::Idle }))
    }

    /// A restart only puts the limit further off, so the waiting task need not wake.
    pub(super) fn restart(&self) {
        self.0.send_if_modified(|quiet| {
            quiet.since = Instant::now();
            false
        });
    }

    /// A change restarts the clock, so that a long wait leaves the whole time for the next move.
    pub(super) fn explain(&self, why: Silence) {
        if self.0.borrow().why != why {
            self.0.send_replace(Quiet { since: Instant::now(), why });
        }
    }

    /// Returns once a silence has lasted as long as its kind may.
    pub(super) async fn runs_out(&self, limits: &Limits) -> Silence {
        let mut quiet = self.0.subscribe();
        loop {
            let Quiet { since, why } = *quiet.borrow_and_update();
            let limit = match why {
                Silence::Idle => limits.idle_time,
                Silence::WaitingForFriend => limits.wait_time,
            };
            let Some(left) = limit.checked_sub(since.elapsed()) else { return why };
            let _ = time::timeout(left, quiet.changed()).await;
        }
    }
}
