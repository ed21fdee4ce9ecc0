//! The server from its start to the signal that stops it: its options, the state that all its
//! connections share, and the loop that accepts them.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use russh::keys::ssh_key::Fingerprint;
use russh::keys::{HashAlg, PrivateKey, PublicKey};
use russh::server::Config;
use russh::{MethodKind, SshId};
use sha2::{Digest, Sha256};
use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time;

use super::folders::Folders;
use super::limits::{self, Limits};
use super::log::Log;
use super::places::{Places, SERVER_ID};
use super::switchboard::Switchboard;
use super::{Exit, RemoteTerminal, Visitor, connection, keys};
use crate::network::{Address, PlayerId, tcp};
use crate::system::{hide_server_folder, pool};

const DEFAULT_PORT: u16 = 2222;
/// When the server stops, the games have this long to save and to tell their players.
const SHUTDOWN_WAIT: Duration = Duration::from_millis(4500);
/// Once the games have ended, the log has this long to print its last lines.
const LOG_WAIT: Duration = Duration::from_millis(400);
/// Accepting fails when the process has no file left to open, and would fail again at once.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

// The flags of `battleship serve`. Each field's comment is its line in `--help`.
#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// Listen on this IP address only
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::UNSPECIFIED.into())]
    pub(super) bind: IpAddr,
    /// The port to listen on, or 0 for any free one
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT)]
    pub(super) port: u16,
    /// Admit only the keys in this authorized_keys file, and no guests
    #[arg(long, value_name = "FILE")]
    pub(super) keys: Option<PathBuf>,
    /// The name and port that players are told to use, if the server is behind a router
    #[arg(long, value_name = "HOST:PORT", value_parser = address_with_port)]
    pub(super) public: Option<Address>,
    #[command(flatten)]
    pub(super) limits: Limits,
}

/// Insists on a port, since an address without one would get the port of `battleship host`.
fn address_with_port(typed: &str) -> Result<Address, String> {
    let has_port = |address: &Address| typed.ends_with(&format!(":{}", address.port));
    typed.parse().ok().filter(has_port).ok_or(format!("it looks like example.org:{DEFAULT_PORT}"))
}

/// Runs what a visitor typed after the server's address, and returns when they are done.
type Play = fn(Arc<Visitor>, &str, RemoteTerminal) -> Exit;

pub(super) struct Server {
    pub(super) config: Arc<Config>,
    /// The only keys that are admitted. Without a list, anybody is.
    pub(super) members: Option<Vec<PublicKey>>,
    pub(super) limits: Limits,
    /// How visitors reach the server, if that is not the address that it sees them arrive at.
    pub(super) public: Option<Address>,
    pub(super) play: Play,
    pub(super) log: Log,
    pub(super) places: Places,
    pub(super) folders: Folders,
    pub(super) switchboard: Arc<Switchboard>,
    is_closing: watch::Sender<bool>,
}

impl Server {
    /// `folder` is for the host key and the visitors' games.
    pub(super) fn open(options: Options, folder: &Path, play: Play) -> Result<Self> {
        let members = options.keys.as_deref().map(keys::read_list).transpose()?;
        let folders = Folders::open(folder, options.limits.max_keys)?;
        Ok(Self {
            config: Arc::new(config(keys::host_key(&folder.join("host_key"))?, members.is_none())),
            members,
            limits: options.limits,
            public: options.public,
            play,
            log: Log::start(),
            places: Places::default(),
            folders,
            switchboard: Arc::default(),
            is_closing: watch::Sender::new(false),
        })
    }

    /// The number that stands for a key in other players' saves. The host's secret goes into it, or
    /// else a visitor could hash known keys until one matched, and so learn who their opponent is.
    pub(super) fn id_of(&self, key: Fingerprint) -> PlayerId {
        let secret = self.config.keys[0].to_bytes().expect("the host key was read from its bytes");
        let hash = Sha256::new().chain_update(&*secret).chain_update(key);
        PlayerId::Key(hash.finalize().iter().take(8).fold(0, |id, &byte| id << 8 | u64::from(byte)))
    }

    /// Returns once the server has been told to end.
    pub(super) async fn closing(&self) {
        let _ = self.is_closing.subscribe().wait_for(|&is_closing| is_closing).await;
    }
}

fn config(host_key: PrivateKey, admits_guests: bool) -> Config {
    // A client tries its keys first. If it has none, keyboard-interactive lets it in as a guest,
    // without a question.
    let methods = [MethodKind::PublicKey, MethodKind::KeyboardInteractive];
    Config {
        server_id: SshId::Standard(SERVER_ID.into()),
        keys: vec![host_key],
        methods: if admits_guests { &methods } else { &methods[..1] }.into(),
        // There is no secret to guess, so a refusal need not be slow.
        auth_rejection_time: Duration::ZERO,
        // A client's first try is with no key at all.
        max_auth_attempts: limits::KEYS_TRIED + 1,
        // russh's own limit counts any traffic as activity. `Presence` counts only the player's.
        inactivity_timeout: None,
        window_size: 64 * 1024,
        maximum_packet_size: limits::LARGEST_PACKET,
        ..Config::default()
    }
}

/// Serves until the process is told to end.
pub(crate) fn serve(mut options: Options, folder: PathBuf, play: Play) -> Result<()> {
    pool::start_at_low_priority();
    let address = SocketAddr::new(options.bind, options.port);
    let shortage = options.limits.fit_open_files();
    let runtime = tokio::runtime::Runtime::new().context("cannot start the server")?;
    let outcome = runtime.block_on(async {
        let told_to_end = ending_signal().context("cannot watch for signals")?;
        let server = Server::open(options, &folder, play)?;
        hide_server_folder(folder);
        let listener = TcpListener::bind(address).await.with_context(|| {
            format!("cannot listen on {address}; choose another address or port")
        })?;
        announce(&server, listener.local_addr()?);
        shortage.into_iter().for_each(|shortage| server.log.note(shortage));
        listen(Arc::new(server), listener, told_to_end).await;
        Ok(())
    });
    runtime.shutdown_timeout(LOG_WAIT);
    outcome
}

/// Prints the host key's fingerprint, and the line that players run.
fn announce(server: &Server, mut bound: SocketAddr) {
    if bound.ip().is_unspecified() {
        bound.set_ip(tcp::default_route().unwrap_or(IpAddr::V4(Ipv4Addr::LOCALHOST)));
    }
    let Address { host, port } = server.public.clone().unwrap_or(bound.into());
    let fingerprint = server.config.keys[0].fingerprint(HashAlg::Sha256);
    server.log.write(format!("Host key {fingerprint}\nTo play:\nssh -p {port} {host}"));
}

/// Accepts connections until `told_to_end` completes, and then waits a while for them to close.
pub(super) async fn listen(
    server: Arc<Server>,
    listener: TcpListener,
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
        // A run of failures is logged only at its start.
        let is_first_failure = !std::mem::replace(&mut was_failing, accepted.is_err());
        match accepted {
            Ok((socket, peer)) => {
                connections.spawn(connection::serve(Arc::clone(&server), socket, peer));
            }
            Err(error) => {
                if is_first_failure {
                    server.log.note(format!("cannot accept connections: {error}"));
                }
                time::sleep(ACCEPT_PAUSE).await;
            }
        }
    }
    drop(listener);
    server.is_closing.send_replace(true);
    let all_gone = async { while connections.join_next().await.is_some() {} };
    let _ = time::timeout(SHUTDOWN_WAIT, all_gone).await;
}

/// A future that completes when a signal tells the process to end.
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

/// Whether SIGHUP is being ignored. Asking the system would take unsafe code. A child inherits the
/// setting, so this starts a shell that sends itself the signal, and sees whether it survives.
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
