//! What differs between the player's own machine and a server.

use std::fmt::Debug;

use jiff::ZonedDateTime;
use jiff::civil::{self, Date};

use crate::network::tcp::TcpLink;
use crate::network::{Call, Connection, Link, LinkReporter, Medium, OpenInvitation, Route};

/// A callback for each change of the open invitations. Returning false ends the calls.
pub(crate) type InvitationWatcher = Box<dyn Fn(Vec<OpenInvitation>) -> bool + Send + Sync>;

/// The computer that the game runs on. The default methods suit a player's own machine, and a
/// server overrides them.
pub(crate) trait Machine: Debug + Send + Sync {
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

    fn open_invitations(&self) -> Vec<OpenInvitation> {
        Vec::new()
    }

    fn watch_invitations(&self, _watcher: InvitationWatcher) {}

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

#[derive(Debug)]
pub(crate) struct OwnMachine;

/// A machine that reaches no other and whose date never changes, for tests and benchmarks.
#[derive(Debug)]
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
