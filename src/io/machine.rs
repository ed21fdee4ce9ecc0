//! Whose machine a front end runs on, which decides what it may do there.

use std::sync::Arc;

use super::visit::Visit;
use crate::play::link_protocol::Medium;

#[derive(Clone)]
pub(crate) enum Machine {
    /// The player's own.
    Own,
    /// The same, but it reaches no other.
    Offline,
    /// A server, shared with other visitors. It reaches only them.
    Server(Arc<Visit>),
}

impl Machine {
    pub(crate) fn visit(&self) -> Option<&Arc<Visit>> {
        if let Self::Server(visit) = self { Some(visit) } else { None }
    }

    /// Whether the visitor has left, so that there is nobody to work anything out for.
    pub(crate) fn is_deserted(&self) -> bool {
        self.visit().is_some_and(|visit| visit.stopped().is_some())
    }

    /// How its player meets a friend who is elsewhere.
    pub(crate) fn medium(&self) -> Medium {
        self.visit().map_or(Medium::Tcp, |_| Medium::Server)
    }

    /// On a server, lets this thread and those that it starts have only the time that no frame
    /// needs. Only Linux gives each thread a priority of its own.
    pub(crate) fn give_way(&self) {
        #[cfg(target_os = "linux")]
        if self.visit().is_some() {
            const LOWEST_PRIORITY: i32 = 19;
            let thread = rustix::thread::gettid();
            // Lowering a priority needs no privilege, and the work gets done either way.
            let _ = rustix::process::setpriority_process(Some(thread), LOWEST_PRIORITY);
        }
    }
}

impl std::fmt::Debug for Machine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Own => "Own",
            Self::Offline => "Offline",
            Self::Server(_) => "Server",
        })
    }
}
