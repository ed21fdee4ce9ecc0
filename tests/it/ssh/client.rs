//! russh's client, for what OpenSSH's would never ask. The server's own tests and its benchmark
//! use this file too.

#![allow(dead_code, reason = "none of the three uses all of it")]

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use russh::client::{self, Handle, Msg};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg};
use tokio::time::timeout;

/// Far longer than anything takes. It only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct TrustsAnyHost;

impl client::Handler for TrustsAnyHost {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

pub(crate) struct Client {
    pub(crate) connection: Handle<TrustsAnyHost>,
    pub(crate) channel: Channel<Msg>,
    /// Both standard output and standard error.
    pub(crate) heard: String,
    pub(crate) status: Option<u32>,
}

pub(crate) fn key(number: u16) -> PrivateKey {
    let mut seed = [0; 32];
    seed[..2].copy_from_slice(&number.to_le_bytes());
    Ed25519Keypair::from_seed(&seed).into()
}

pub(crate) async fn connect(server: SocketAddr) -> Result<Handle<TrustsAnyHost>, russh::Error> {
    let config = client::Config { nodelay: true, ..client::Config::default() };
    client::connect(Arc::new(config), server, TrustsAnyHost).await
}

impl Client {
    /// Logs in with the key of this number, or as a guest, and opens a channel.
    pub(crate) async fn log_in(server: SocketAddr, key_number: Option<u16>) -> Self {
        Self::try_log_in(server, key_number).await.expect("the server admits anybody")
    }

    pub(crate) async fn try_log_in(
        server: SocketAddr,
        key_number: Option<u16>,
    ) -> Result<Self, russh::Error> {
        let mut connection = connect(server).await?;
        let outcome = match key_number {
            Some(number) => {
                let key = PrivateKeyWithHashAlg::new(Arc::new(key(number)), None);
                connection.authenticate_publickey("player", key).await
            }
            None => connection.authenticate_none("guest").await,
        };
        if !outcome?.success() {
            return Err(russh::Error::NotAuthenticated);
        }
        let channel = connection.channel_open_session().await?;
        Ok(Self { connection, channel, heard: String::new(), status: None })
    }

    pub(crate) async fn with_terminal(self, columns: u32, rows: u32) -> Self {
        let request = self.channel.request_pty(false, "xterm-256color", columns, rows, 0, 0, &[]);
        request.await.expect("the connection is open");
        self
    }

    pub(crate) async fn run(self, command: &str) -> Self {
        self.channel.exec(false, command).await.expect("the connection is open");
        self
    }

    pub(crate) async fn send(&self, keys: &str) {
        self.channel.data_bytes(keys.to_owned()).await.expect("the connection is open");
    }

    /// Takes the next message, if the channel is still open.
    pub(crate) async fn listen(&mut self) -> Option<ChannelMsg> {
        let message = timeout(PATIENCE, self.channel.wait()).await;
        let message = message.unwrap_or_else(|_| panic!("silence after\n{}", self.heard))?;
        match &message {
            ChannelMsg::Data { data } | ChannelMsg::ExtendedData { data, .. } => {
                self.heard.push_str(&String::from_utf8_lossy(data));
            }
            ChannelMsg::ExitStatus { exit_status } => self.status = Some(*exit_status),
            _ => {}
        }
        Some(message)
    }

    pub(crate) async fn expect(&mut self, words: &str) {
        while !self.heard.contains(words) {
            assert!(self.listen().await.is_some(), "never heard {words:?} in\n{}", self.heard);
        }
    }

    /// Waits until the channel closes, and returns all that was heard.
    pub(crate) async fn ends(&mut self) -> String {
        while self.listen().await.is_some() {}
        self.heard.clone()
    }
}
