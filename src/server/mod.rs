//! The server: it admits people over SSH, and hands each to the game as a [`Visitor`].
//!
//! ```text
//! socket ─► places ─► throttle ─► russh ─► handler ─► stay: the game, on a thread of its own
//!           how many   how fast             who, and what they may ask for
//! ```
//!
//! tokio runs the connections and nothing else, so no game can hold up another's traffic.

mod allowance;
mod connection;
mod folders;
mod handler;
mod keys;
mod limits;
mod lines;
mod log;
mod places;
mod refusal;
pub(crate) mod screen;
mod stay;
mod switchboard;
mod throttle;
pub(crate) mod visit;
pub(crate) mod visitor;

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use russh::keys::{HashAlg, PrivateKey};
use russh::server::Config;
use russh::{MethodKind, SshId};
use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time;

pub(crate) use limits::Limits;

use crate::server::switchboard::Switchboard;
use crate::server::visitor::{Exit, Visitor};
use crate::session::network::protocol::Address;
use crate::session::network::tcp;
use folders::Folders;
use keys::Admitted;
use log::Log;
use places::Places;

/// How long the players' games have to save and say goodbye.
const SHUTDOWN_WAIT: Duration = Duration::from_secs(5);
/// Accepting fails when the process has no file left to open, and would fail again at once.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

pub(crate) struct Options {
    pub(crate) address: SocketAddr,
    /// How visitors reach the server, if that is not the address that it sees them arrive at.
    pub(crate) public: Option<Address>,
    /// For the host key and the visitors' games.
    pub(crate) folder: PathBuf,
    /// An `authorized_keys` file. Without one, anybody is admitted.
    pub(crate) keys: Option<PathBuf>,
    pub(crate) limits: Limits,
    /// Plays with one visitor, and returns when they are done.
    pub(crate) play: fn(Visitor) -> Exit,
}

/// What all connections share.
struct Server {
    config: Arc<Config>,
    admitted: Admitted,
    limits: Limits,
    log: Log,
    places: Arc<Places>,
    folders: Folders,
    switchboard: Arc<Switchboard>,
    public: Option<Address>,
    play: fn(Visitor) -> Exit,
    is_closing: watch::Sender<bool>,
}

/// Serves until the process is told to end.
pub(crate) fn serve(options: Options) -> Result<()> {
    let runtime = tokio::runtime::Runtime::new().context("cannot start the server")?;
    let outcome = runtime.block_on(async {
        let told_to_end = ending_signal().context("cannot watch for signals")?;
        let address = options.address;
        let server = Server::open(options)?;
        let listener = TcpListener::bind(address).await.with_context(|| {
            format!("cannot listen on {address}; choose another address or port")
        })?;
        server.announce(listener.local_addr()?);
        Arc::new(server).run(listener, told_to_end).await;
        Ok(())
    });
    runtime.shutdown_background();
    outcome
}

impl Server {
    fn open(Options { public, folder, keys, limits, play, .. }: Options) -> Result<Self> {
        let admitted = keys.as_deref().map_or(Ok(Admitted::Anybody), Admitted::read)?;
        let folders = Folders::open(&folder, limits)?;
        Ok(Self {
            config: Arc::new(config(keys::host_key(&folder.join("host_key"))?, &admitted)),
            admitted,
            limits,
            log: Log::start(),
            places: Arc::new(Places::new(limits)),
            folders,
            switchboard: Arc::default(),
            public,
            play,
            is_closing: watch::Sender::new(false),
        })
    }

    fn announce(&self, mut bound: SocketAddr) {
        if bound.ip().is_unspecified() {
            bound.set_ip(tcp::default_route().unwrap_or(IpAddr::V4(Ipv4Addr::LOCALHOST)));
        }
        let Address { host, port } = self.public.clone().unwrap_or(bound.into());
        let fingerprint = self.config.keys[0].fingerprint(HashAlg::Sha256);
        self.log.write(format!("Host key {fingerprint}\nTo play:\nssh -p {port} {host}"));
    }

    async fn run(self: Arc<Self>, listener: TcpListener, told_to_end: impl Future<Output = ()>) {
        let mut connections = JoinSet::new();
        tokio::pin!(told_to_end);
        loop {
            tokio::select! {
                accepted = listener.accept() => match accepted {
                    Ok((socket, peer)) => {
                        connections.spawn(connection::attend(Arc::clone(&self), socket, peer));
                    }
                    Err(_) => time::sleep(ACCEPT_PAUSE).await,
                },
                Some(_) = connections.join_next() => {}
                () = &mut told_to_end => break,
            }
        }
        drop(listener);
        self.is_closing.send_replace(true);
        let all_gone = async {
            while connections.join_next().await.is_some() {}
            self.log.flush().await;
        };
        let _ = time::timeout(SHUTDOWN_WAIT, all_gone).await;
    }

    async fn closing(&self) {
        let _ = self.is_closing.subscribe().wait_for(|&is_closing| is_closing).await;
    }
}

fn config(host_key: PrivateKey, admitted: &Admitted) -> Config {
    let methods = match admitted {
        // A client tries its keys first. The other method then lets it in without a question.
        Admitted::Anybody => &[MethodKind::PublicKey, MethodKind::KeyboardInteractive][..],
        Admitted::Only(_) => &[MethodKind::PublicKey],
    };
    Config {
        server_id: SshId::Standard(refusal::SERVER_ID.into()),
        keys: vec![host_key],
        methods: methods.into(),
        // There is no secret to guess, so a refusal need not be slow.
        auth_rejection_time: Duration::ZERO,
        // russh's own limit counts any traffic as activity. `stay` counts only the player's.
        inactivity_timeout: None,
        window_size: 64 * 1024,
        ..Config::default()
    }
}

#[cfg(unix)]
fn ending_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn ending_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}

#[cfg(test)]
mod tests;
