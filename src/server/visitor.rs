//! One person on the server: the state that all the threads working for them share.

use std::fmt;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, ensure};
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::folders::{Folder, Identity, SHA1_ADVICE};
use super::frame_rate;
use super::handler::GameRequest;
use super::keys::Admitted;
use super::limits::{self, IdleClock, Silence};
use super::listener::Shared;
use super::places::Place;
use super::switchboard::VisitorInfo;
use crate::network::{Call, Link, LinkReporter, Medium, OpenInvitation, PlayerId, Route};
use crate::services::{InvitationWatcher, Machine};
use crate::session::record::Name;
use crate::session::wording::count;
use crate::store::{Standings, Store};

pub(crate) struct Visitor {
    server: Arc<Shared>,
    info: VisitorInfo,
    /// How the log names them.
    caption: String,
    identity: Identity,
    /// The SSH user name.
    user: Option<Name>,
    /// The switchboard holds this weakly, so it forgets a visitor who has gone.
    lobby_watcher: Mutex<Option<Arc<InvitationWatcher>>>,
    folder: Folder,
    /// The time zone that the client sent, or its name if it is unknown here.
    time_zone: Result<TimeZone, String>,
    pub(super) idle_clock: IdleClock,
    state: Mutex<State>,
    last_fault: Mutex<String>,
    /// The connection counts towards the limits until the visitor's last thread has ended.
    _place: Place,
}

enum State {
    Here { wake: Option<Box<dyn FnOnce() + Send>> },
    Stopped(Stop),
}

/// Why a visitor's game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    Finished,
    Disconnected,
    Silent(Silence),
    /// The client has stopped reading.
    Stalled,
    Shutdown,
    Panic,
}

impl Visitor {
    /// Opens the visitor's folder, so it may block. `called` is the address that they connected to.
    pub(super) fn new(
        server: Arc<Shared>,
        request: &GameRequest,
        place: Place,
        called: SocketAddr,
    ) -> Self {
        let folder = server.folders.take(request.identity);
        if let (Identity::Key(key), false) = (request.identity, folder.is_kept) {
            server.log.note(format!("cannot keep the games of {key}: --max-keys is reached"));
        }
        let called = SocketAddr::new(called.ip().to_canonical(), called.port());
        let info = VisitorInfo {
            folder: folder.path.clone(),
            id: match request.identity {
                Identity::Key(key) if folder.is_kept => server.id_of(key),
                _ => PlayerId::Guest,
            },
            origin: place.origin,
            server: server.public.clone().unwrap_or(called.into()),
            longest_wait: limits::in_words(server.limits.wait_time),
        };
        Self {
            server,
            info,
            caption: format!("{} {}", request.peer, request.identity),
            identity: request.identity,
            user: request.user.clone(),
            lobby_watcher: Mutex::default(),
            folder,
            time_zone: request.variables.get("TZ").map_or(Ok(TimeZone::system()), |it| zone(it)),
            idle_clock: request.idle_clock.clone(),
            state: Mutex::new(State::Here { wake: None }),
            last_fault: Mutex::default(),
            _place: place,
        }
    }

    pub(crate) fn store(&self) -> Store {
        Store { server_limit: Some(self.server.limits.games), ..Store::at(&self.folder.path) }
    }

    /// The SSH user name is public only among the members of a server with a list of keys.
    pub(crate) fn default_name(&self) -> Option<Name> {
        self.user.clone().filter(|_| self.is_club())
    }

    /// What the server keeps for this visitor.
    pub(crate) fn terms(&self) -> String {
        match self.identity {
            Identity::Key(_) if self.folder.is_kept => {
                format!(
                    "This server keeps up to {} for your key.",
                    count(self.server.limits.games, "game")
                )
            }
            Identity::Key(_) => {
                "This server has no room for another key, so nothing is kept.".into()
            }
            Identity::Guest => {
                "You are a guest: nothing is kept. Connect with an SSH key to keep games.".into()
            }
            Identity::Sha1Only => format!("You are a guest: nothing is kept. {SHA1_ADVICE}"),
        }
    }

    /// What the visitor must be told as a game starts.
    pub(crate) fn notices(&self) -> Vec<String> {
        let mut notices = Vec::from_iter((!self.folder.is_kept).then(|| self.terms()));
        notices.extend(self.time_zone.as_ref().err().map(|name| {
            format!("The time zone {name} is unknown here, so the daily goes by the server's.")
        }));
        notices
    }

    /// The start of an `ssh` line that reaches this server.
    pub(crate) fn ssh_line(&self) -> String {
        format!("ssh -t -p {} {}", self.info.server.port, self.info.server.host)
    }

    /// Tells the front end to save and return. Only the first cause counts.
    pub(super) fn stop(&self, cause: Stop) {
        let mut state = lock(&self.state);
        if let State::Here { wake } = &mut *state {
            wake.take().into_iter().for_each(|wake| wake());
            *state = State::Stopped(cause);
        }
    }

    pub(super) fn has_met_a_fault(&self) -> bool {
        !lock(&self.last_fault).is_empty()
    }

    pub(super) fn stopped(&self) -> Option<Stop> {
        if let State::Stopped(cause) = *lock(&self.state) { Some(cause) } else { None }
    }
}

impl Machine for Visitor {
    fn open_link(&self, call: Call, report: LinkReporter) -> Result<Box<dyn Link>, String> {
        if call.invitation.route != Route::Server {
            return Err("a server calls no other machine".into());
        }
        let server = Arc::clone(&self.server);
        let record_loss = Box::new(move |folder: &Path, code, seat, number| {
            let store = Store { server_limit: Some(server.limits.games), ..Store::at(folder) };
            if let Err(cause) = store.forfeit(code, seat, number) {
                server.log.note(format!("cannot save a loss in {}: {cause:#}", folder.display()));
            }
        });
        let link = self.server.switchboard.connect(&self.info, call, report, record_loss);
        Ok(Box::new(link.map_err(|error| error.to_string())?))
    }

    fn medium(&self) -> Medium {
        Medium::Server
    }

    fn today(&self) -> Date {
        let zone = self.time_zone.clone().unwrap_or_else(|_| TimeZone::system());
        zone.to_datetime(Timestamp::now()).date()
    }

    fn command_line(&self, words: &str) -> String {
        format!("{} {words}", self.ssh_line())
    }

    fn keeps_games(&self) -> bool {
        self.folder.is_kept
    }

    /// A fault that lasts is logged once.
    fn note_fault(&self, cause: &str) {
        if std::mem::replace(&mut *lock(&self.last_fault), cause.into()) != cause {
            self.server.log.note(format!("{} {cause}", self.caption));
        }
    }

    fn note_waiting(&self, is_waiting: bool) {
        self.idle_clock.explain(if is_waiting { Silence::WaitingForFriend } else { Silence::Idle });
    }

    fn lobby(&self) -> Vec<OpenInvitation> {
        self.server.switchboard.lobby(self.info.id)
    }

    fn watch_lobby(&self, watcher: InvitationWatcher) {
        let watcher = Arc::new(watcher);
        self.server.switchboard.watch(self.info.id, &watcher);
        *lock(&self.lobby_watcher) = Some(watcher);
    }

    fn offered_name(&self) -> Option<Name> {
        self.user.clone()
    }

    fn is_club(&self) -> bool {
        matches!(self.server.admitted, Admitted::Only(_))
    }

    fn standings(&self) -> Result<Standings> {
        ensure!(
            self.is_club(),
            "this server is open to anyone, so only its operator sees standings"
        );
        Standings::read(&self.server.folders.players, self.today())
    }

    fn has_player_left(&self) -> bool {
        self.stopped().is_some()
    }

    fn on_leaving(&self, wake: Box<dyn FnOnce() + Send>) {
        match &mut *lock(&self.state) {
            State::Here { wake: slot } => *slot = Some(wake),
            State::Stopped(_) => wake(),
        }
    }

    fn note_panic(&self) {
        self.stop(Stop::Panic);
    }

    fn has_time_for_effects(&self) -> bool {
        frame_rate::has_time_for_effects()
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Finished => "finished",
            Self::Disconnected => "disconnected",
            Self::Silent(Silence::Idle) => "cut off: idle",
            Self::Silent(Silence::WaitingForFriend) => "cut off: waited too long",
            Self::Stalled => "cut off: stopped reading",
            Self::Shutdown => "the server stopped",
            Self::Panic => "the game panicked",
        })
    }
}

/// `TZ` may be a name or a POSIX rule. It is never opened as a file, as it could be locally.
fn zone(variable: &str) -> Result<TimeZone, String> {
    let name = variable.trim_start_matches(':');
    let name = name.rsplit("zoneinfo/").next().unwrap_or(name);
    if name.is_empty() {
        return Ok(TimeZone::UTC);
    }
    TimeZone::get(name).or_else(|_| TimeZone::posix(name)).map_err(|_| variable.into())
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
