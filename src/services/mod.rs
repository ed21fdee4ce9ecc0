//! What the full screen and plain mode both need from outside.
//!
//! Each is given a [`Startup`], which includes the [`Machine`] that it runs on: the player's own
//! computer or a server. Each then has [`Workers`] that save, compute and send for it.

pub(crate) mod queue;
mod workers;

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Weak};

use jiff::ZonedDateTime;
use jiff::civil::{self, Date};

pub(crate) use workers::Workers;

use crate::network::tcp::TcpLink;
use crate::network::{Call, Connection, Link, LinkReporter, Medium, OpenInvitation, Route};
use crate::session::Plan;
use crate::session::preferences::Preferences;
use crate::session::record::{Name, Record};
use crate::store::{Standings, Store};

/// Everything that a front end is started with.
pub(crate) struct Startup {
    pub(crate) start: Start,
    /// The saved preferences, with this run's flags applied.
    pub(crate) preferences: Preferences,
    pub(crate) store: Store,
    pub(crate) machine: Arc<dyn Machine>,
    /// Decides the suggested fleets, and the seeds of the bots in later games.
    pub(crate) seed: u64,
    /// Whether plain mode keeps to ASCII. The locale does not decide this, because in a script it
    /// is often just `C`.
    pub(crate) ascii: bool,
    /// Something to tell the player at the start.
    pub(crate) notice: Option<String>,
}

/// What a front end shows first.
#[derive(Debug)]
pub(crate) enum Start {
    Menu,
    Play(Plan),
    Replay(Record),
}

impl Startup {
    /// A startup that opens the main menu, with no notice.
    pub(crate) fn new(
        store: Store,
        machine: Arc<dyn Machine>,
        preferences: Preferences,
        seed: u64,
    ) -> Self {
        Self { start: Start::Menu, preferences, store, machine, seed, ascii: false, notice: None }
    }
}

/// A callback for each change of a server's lobby.
pub(crate) type InvitationWatcher = Box<dyn Fn(Vec<OpenInvitation>) + Send + Sync>;

/// The computer that the game runs on. The default methods suit a player's own machine, and a
/// server overrides them.
pub(crate) trait Machine: Send + Sync {
    /// Starts a link to the other player. The link's events are passed to `report`.
    fn open_link(&self, call: Call, report: LinkReporter) -> Result<Box<dyn Link>, String>;

    /// How a player on this machine reaches a friend who is elsewhere.
    fn medium(&self) -> Medium {
        Medium::Tcp
    }

    /// The date where the player is.
    fn today(&self) -> Date {
        ZonedDateTime::now().date()
    }

    /// The command line that the player would type to run the game with these arguments.
    fn command_line(&self, words: &str) -> String {
        format!("battleship {words}")
    }

    /// Whether the player's games will be there when they come back.
    fn keeps_games(&self) -> bool {
        true
    }

    /// Logs a fault, such as a full disk, for the server's owner. The player is told separately.
    fn note_fault(&self, _cause: &str) {}

    /// Notes whether the game is waiting for a friend, so that a server does not count the player
    /// as idle.
    fn note_waiting(&self, _is_waiting: bool) {}

    /// The invitations in a server's lobby that this player may accept.
    fn lobby(&self) -> Vec<OpenInvitation> {
        Vec::new()
    }

    /// Calls the watcher now and at each change of the lobby, in place of any earlier watcher.
    fn watch_lobby(&self, _watcher: InvitationWatcher) {}

    /// A name to offer a player who has none. It is the SSH user name, which may be private, so it
    /// is used only if the player accepts it.
    fn offered_name(&self) -> Option<Name> {
        None
    }

    /// Whether this is a server for members only, who see one another's standings.
    fn is_club(&self) -> bool {
        false
    }

    /// The wins and losses of all the members of a club.
    fn standings(&self) -> anyhow::Result<Standings> {
        anyhow::bail!("only a server has standings")
    }

    /// Whether the player has disconnected, so that work for them can be skipped.
    fn has_player_left(&self) -> bool {
        false
    }

    /// Calls `wake` when the player disconnects.
    fn on_leaving(&self, _wake: Box<dyn FnOnce() + Send>) {}

    /// Notes that a worker has panicked, so a result that the front end waits for may never come.
    fn note_panic(&self) {}

    /// Whether the machine can draw animations without delaying any player's keys.
    fn has_time_for_effects(&self) -> bool {
        true
    }
}

/// The player's own computer, which reaches friends over TCP.
pub(crate) struct OwnMachine;

/// A machine that reaches no other and whose date never changes, for tests and benchmarks.
pub(crate) struct Offline;

impl Machine for OwnMachine {
    fn open_link(&self, call: Call, report: LinkReporter) -> Result<Box<dyn Link>, String> {
        match call.invitation.route.clone() {
            Route::Tcp(address) => Ok(Box::new(TcpLink::open(address, call, report))),
            Route::Server => Err("that game is on a server; carry it on there".into()),
        }
    }
}

impl Machine for Offline {
    fn open_link(&self, _: Call, _: LinkReporter) -> Result<Box<dyn Link>, String> {
        Ok(Box::new(Self))
    }

    fn today(&self) -> Date {
        civil::date(2026, 3, 1)
    }
}

/// A link that never connects.
impl Link for Offline {
    fn send(&self, _: Connection, _: &[String]) {}
}

/// Makes a write past the limit of `ulimit -f` fail like any other, instead of killing the process.
pub(crate) fn survive_file_size_limit() {
    // Any handler will do, and registering fails only for signals that cannot be caught.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// Runs a task for one player, so that a panic in it ends nobody else's game. The machine is held
/// weakly, because waiting tasks must not keep a visitor's place on a server.
fn run_catching_panics(machine: &Weak<dyn Machine>, task: impl FnOnce()) {
    if panic::catch_unwind(AssertUnwindSafe(task)).is_err()
        && let Some(machine) = machine.upgrade()
    {
        machine.note_panic();
    }
}
