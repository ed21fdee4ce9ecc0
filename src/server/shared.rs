//! What all connections share.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use russh::keys::PrivateKey;
use russh::server::Config;
use russh::{MethodKind, SshId};
use tokio::sync::watch;

use super::folders::Folders;
use super::keys::{self, Admitted};
use super::limits::{self, Limits};
use super::log::Log;
use super::places::{Places, SERVER_ID};
use super::switchboard::Switchboard;
use crate::network::Address;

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
        // russh's own limit counts any traffic as activity. `idle` counts only the player's.
        inactivity_timeout: None,
        window_size: 64 * 1024,
        maximum_packet_size: limits::LARGEST_PACKET,
        ..Config::default()
    }
}
