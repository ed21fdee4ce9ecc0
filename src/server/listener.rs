//! The server from its start to the signal that stops it, and what all its connections share.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use russh::keys::ssh_key::Fingerprint;
use russh::keys::{HashAlg, PrivateKey};
use russh::server::Config;
use russh::{MethodKind, SshId};
use sha2::{Digest, Sha256};
use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time;

use super::connection::{self, Play};
use super::folders::Folders;
use super::keys::{self, Admitted};
use super::limits::{self, Limits};
use super::log::Log;
use super::places::{Places, SERVER_ID};
use super::switchboard::Switchboard;
use crate::network::{Address, PlayerId, tcp};
use crate::system::{hide_server_folder, pool};

pub(crate) struct Options {
    /// How visitors reach the server, if that is not the address that it sees them arrive at.
    pub(crate) public: Option<Address>,
    /// For the host key and the visitors' games.
    pub(crate) folder: PathBuf,
    /// An `authorized_keys` file. Without one, anybody is admitted.
    pub(crate) keys: Option<PathBuf>,
    pub(crate) limits: Limits,
}

pub(super) struct Shared {
    pub(super) config: Arc<Config>,
    pub(super) admitted: Admitted,
    pub(super) limits: Limits,
    pub(super) log: Log,
    pub(super) places: Arc<Places>,
    pub(super) folders: Folders,
    pub(super) switchboard: Arc<Switchboard>,
    pub(super) public: Option<Address>,
    is_closing: watch::Sender<bool>,
}

impl Shared {
    pub(super) fn open(Options { public, folder, keys, limits }: Options) -> Result<Self> {
        let admitted = keys.as_deref().map_or(Ok(Admitted::Anybody), Admitted::read)?;
        let log = Log::start();
        let folders = Folders::open(&folder, limits.keys)?;
        Ok(Self {
            config: Arc::new(config(keys::host_key(&folder.join("host_key"))?, &admitted)),
            admitted,
            limits,
            log,
            places: Arc::new(Places::new(limits)),
            folders,
            switchboard: Arc::default(),
            public,
            is_closing: watch::Sender::new(false),
        })
    }

    /// Names a key in other players' saves. Without the host's secret, a visitor could hash known
    /// keys until one matched.
    pub(super) fn id_of(&self, key: Fingerprint) -> PlayerId {
        let secret = self.config.keys[0].to_bytes().expect("the host key was read from its bytes");
        let hash = Sha256::new().chain_update(&*secret).chain_update(key);
        PlayerId::Key(hash.finalize().iter().take(8).fold(0, |id, &byte| id << 8 | u64::from(byte)))
    }

    pub(super) fn close(&self) {
        self.is_closing.send_replace(true);
    }

    /// Returns once the server has been told to end.
    pub(super) async fn closing(&self) {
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
        server_id: SshId::Standard(SERVER_ID.into()),
        keys: vec![host_key],
        methods: methods.into(),
        // There is no secret to guess, so a refusal need not be slow.
        auth_rejection_time: Duration::ZERO,
        // A client's first try is with no key at all.
        max_auth_attempts: limits::KEYS_TRIED + 1,
        // russh's own limit counts any traffic as activity. `IdleClock` counts only the player's.
        inactivity_timeout: None,
        window_size: 64 * 1024,
        maximum_packet_size: limits::LARGEST_PACKET,
        ..Config::default()
    }
}

/// How long the players' games have to save and say goodbye.
const SHUTDOWN_WAIT: Duration = Duration::from_millis(4500);
const LOG_WAIT: Duration = Duration::from_millis(400);
/// Accepting fails when the process has no file left to open, and would fail again at once.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// Serves until the process is told to end.
pub(crate) fn serve(address: SocketAddr, mut options: Options, play: Play) -> Result<()> {
    pool::start_at_low_priority();
    let shortage = options.limits.fit_open_files();
    let runtime = tokio::runtime::Runtime::new().context("cannot start the server")?;
    let outcome = runtime.block_on(async {
        let told_to_end = ending_signal().context("cannot watch for signals")?;
        let folder = options.folder.clone();
        let server = Shared::open(options)?;
        hide_server_folder(folder);
        let listener = TcpListener::bind(address).await.with_context(|| {
            format!("cannot listen on {address}; choose another address or port")
        })?;
        announce(&server, listener.local_addr()?);
        shortage.into_iter().for_each(|shortage| server.log.note(shortage));
        listen(Arc::new(server), listener, play, told_to_end).await;
        Ok(())
    });
    runtime.shutdown_background();
    outcome
}

fn announce(server: &Shared, mut bound: SocketAddr) {
    if bound.ip().is_unspecified() {
        bound.set_ip(tcp::default_route().unwrap_or(IpAddr::V4(Ipv4Addr::LOCALHOST)));
    }
    let Address { host, port } = server.public.clone().unwrap_or(bound.into());
    let fingerprint = server.config.keys[0].fingerprint(HashAlg::Sha256);
    server.log.write(format!("Host key {fingerprint}\nTo play:\nssh -p {port} {host}"));
}

pub(super) async fn listen(
    server: Arc<Shared>,
    listener: TcpListener,
    play: Play,
    told_to_end: impl Future<Output = ()>,
) {
    let (mut connections, mut was_failing) = (JoinSet::new(), false);
    tokio::pin!(told_to_end);
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            Some(_) = connections.join_next() => continue,
            () = &mut told_to_end => break,
        };
        let is_news = !std::mem::replace(&mut was_failing, accepted.is_err());
        match accepted {
            Ok((socket, peer)) => {
                connections.spawn(connection::serve(Arc::clone(&server), socket, peer, play));
            }
            Err(error) => {
                if is_news {
                    server.log.note(format!("cannot accept connections: {error}"));
                }
                time::sleep(ACCEPT_PAUSE).await;
            }
        }
    }
    drop(listener);
    server.close();
    let all_gone = async { while connections.join_next().await.is_some() {} };
    let _ = time::timeout(SHUTDOWN_WAIT, all_gone).await;
    let _ = time::timeout(LOG_WAIT, server.log.flush()).await;
}

#[cfg(unix)]
fn ending_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    let mut hangup = (!is_under_nohup()).then(|| signal(SignalKind::hangup())).transpose()?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
            Some(()) = async { hangup.as_mut()?.recv().await } => {}
        }
    })
}

/// Whether SIGHUP is being ignored. Asking the system takes unsafe code, but a child inherits it.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    let child = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).output();
    child.is_ok_and(|child| child.status.success())
}

#[cfg(windows)]
fn ending_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_c, ctrl_close};
    let (mut interrupt, mut close) = (ctrl_c()?, ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = close.recv() => {}
        }
    })
}
