//! One person on the server. To the game, a visitor is the [`Machine`] that it runs on: their
//! folder, their date, the lobby, and their link to other visitors.

use std::net::SocketAddr;
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Result, ensure};
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::folders::{Folder, Identity, SHA1_ADVICE};
use super::handler::GameRequest;
use super::listener::Server;
use super::places::Place;
use super::presence::{Presence, Stop};
use super::switchboard::Caller;
use super::{limits, screen};
use crate::network::{Call, Link, LinkReporter, Medium, OpenInvitation, PlayerId, Route};
use crate::services::{InvitationWatcher, Machine};
use crate::session::record::Name;
use crate::session::wording;
use crate::store::{Standings, Store};
use crate::system::lock;

pub(crate) struct Visitor {
    server: Arc<Server>,
    /// The visitor as the switchboard knows them. It holds their place, so the connection counts
    /// towards the limits until the visitor's last thread has ended.
    caller: Caller,
    peer: SocketAddr,
    identity: Identity,
    /// The SSH user name.
    user: Option<Name>,
    /// The switchboard holds this weakly, so it forgets a visitor who has gone.
    lobby_watcher: Mutex<Option<Arc<InvitationWatcher>>>,
    folder: Folder,
    /// The time zone that the client sent, or its name if it is unknown here.
    time_zone: Result<TimeZone, String>,
    pub(super) presence: Arc<Presence>,
    /// The last fault that was logged for this visitor. It is empty if there was none.
    last_fault: Mutex<String>,
}

impl Visitor {
    /// Opens the visitor's folder, so it may block. The visitor connected from the address `peer`
    /// to the server's address `local`.
    pub(super) fn new(
        server: Arc<Server>,
        GameRequest { identity, user, terminal, .. }: &GameRequest,
        place: Place,
        peer: SocketAddr,
        local: SocketAddr,
    ) -> Self {
        let folder = server.folders.take(*identity);
        let id = match *identity {
            Identity::Key(key) if folder.is_kept => server.id_of(key),
            Identity::Key(key) => {
                server.log.note(format!("cannot keep the games of {key}: --max-keys is reached"));
                PlayerId::Guest
            }
            Identity::Guest | Identity::Sha1Only => PlayerId::Guest,
        };
        let local = SocketAddr::new(local.ip().to_canonical(), local.port());
        let caller = Caller {
            folder: folder.path.clone(),
            id,
            place,
            server: server.public.clone().unwrap_or(local.into()),
            longest_wait: limits::in_words(server.limits.wait_time),
        };
        Self {
            server,
            caller,
            peer,
            identity: *identity,
            user: user.clone(),
            lobby_watcher: Mutex::default(),
            folder,
            time_zone: terminal.variables.get("TZ").map_or(Ok(TimeZone::system()), |it| zone(it)),
            presence: Arc::clone(&terminal.output.presence),
            last_fault: Mutex::default(),
        }
    }

    pub(crate) fn store(&self) -> Store {
        store_in(&self.folder.path, &self.server)
    }

    /// A sentence on what the server keeps for this visitor.
    pub(crate) fn what_is_kept(&self) -> String {
        let games = wording::count(self.server.limits.max_games, "game");
        match self.identity {
            _ if self.folder.is_kept => format!("This server keeps up to {games} for your key."),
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
        let mut notices = Vec::from_iter((!self.folder.is_kept).then(|| self.what_is_kept()));
        notices.extend(self.time_zone.as_ref().err().map(|name| {
            format!("The time zone {name} is unknown here, so the daily goes by the server's.")
        }));
        notices
    }

    pub(super) fn has_met_a_fault(&self) -> bool {
        !lock(&self.last_fault).is_empty()
    }
}

impl Machine for Visitor {
    fn open_link(&self, call: Call, report: LinkReporter) -> Result<Box<dyn Link>, String> {
        if call.invitation.route != Route::Server {
            return Err("a server calls no other machine".into());
        }
        let server = Arc::clone(&self.server);
        let record_loss = Box::new(move |folder: &Path, code, seat, number| {
            if let Err(cause) = store_in(folder, &server).forfeit(code, seat, number) {
                server.log.note(format!("cannot save a loss in {}: {cause:#}", folder.display()));
            }
        });
        let link = self.server.switchboard.connect(&self.caller, call, report, record_loss);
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
        format!("ssh -t -p {} {} {words}", self.caller.server.port, self.caller.server.host)
    }

    fn keeps_games(&self) -> bool {
        self.folder.is_kept
    }

    /// A fault that repeats, such as a full disk at every save, is logged once.
    fn note_fault(&self, cause: &str) {
        if std::mem::replace(&mut *lock(&self.last_fault), cause.into()) != cause {
            self.server.log.note(format!("{} {} {cause}", self.peer, self.identity));
        }
    }

    fn note_waiting(&self, is_waiting: bool) {
        self.presence.note_waiting(is_waiting);
    }

    fn lobby(&self) -> Vec<OpenInvitation> {
        self.server.switchboard.lobby(self.caller.id)
    }

    fn watch_lobby(&self, watcher: InvitationWatcher) {
        let watcher = Arc::new(watcher);
        self.server.switchboard.watch(self.caller.id, &watcher);
        *lock(&self.lobby_watcher) = Some(watcher);
    }

    fn offered_name(&self) -> Option<Name> {
        self.user.clone()
    }

    fn is_club(&self) -> bool {
        self.server.members.is_some()
    }

    fn standings(&self) -> Result<Standings> {
        let refusal = "this server is open to anyone, so only its operator sees standings";
        ensure!(self.is_club(), refusal);
        Standings::read(&self.server.folders.players, self.today())
    }

    fn has_player_left(&self) -> bool {
        self.presence.stopped.get().is_some()
    }

    fn on_leaving(&self, wake: Box<dyn FnOnce() + Send>) {
        self.presence.on_stop(wake);
    }

    fn note_panic(&self) {
        self.presence.stop(Stop::Panic);
    }

    fn has_time_for_effects(&self) -> bool {
        screen::has_time_for_effects()
    }
}

fn store_in(folder: &Path, server: &Server) -> Store {
    Store { server_limit: Some(server.limits.max_games), ..Store::at(folder) }
}

/// Reads a visitor's `TZ`, which may be a name or a POSIX rule. On their own machine it could also
/// be the path of a file, but no visitor may have the server open one.
fn zone(variable: &str) -> Result<TimeZone, String> {
    let name = variable.trim_start_matches(':');
    let name = name.rsplit("zoneinfo/").next().unwrap_or(name);
    if name.is_empty() {
        return Ok(TimeZone::UTC);
    }
    TimeZone::get(name).or_else(|_| TimeZone::posix(name)).map_err(|_| variable.into())
}
