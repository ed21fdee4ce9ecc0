//! What a client may ask for: to log in, and one channel with a terminal and the game on it.
//!
//! russh refuses every other kind of channel, forwarding and the agent unless told otherwise. It
//! leaves a subsystem and X11 unanswered, so those are refused here.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender, TrySendError};

use anyhow::{Error, Result, bail};
use russh::keys::{Algorithm, HashAlg, PublicKey};
use russh::server::{
    self, Auth, ChannelOpenHandle, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey,
};
use russh::{Channel, ChannelId, ChannelWriteHalf, Pty};
use tokio::sync::{oneshot, watch};
use tokio::time::Instant;

use super::folders::Identity;
use super::keys::Admitted;
use super::visitor::{Incoming, Window};
use super::{Server, limits};
use crate::game::text;

/// Logging in under this name skips the client's keys.
const GUEST_USER: &str = "guest";
const VARIABLES: [&str; 5] = ["COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE"];

/// All that a client has said by the time that it asks for the game.
pub(super) struct Request {
    pub(super) identity: Identity,
    pub(super) command: String,
    pub(super) window: Option<Window>,
    pub(super) variables: HashMap<&'static str, String>,
    pub(super) input: Receiver<Incoming>,
    pub(super) last_input: watch::Receiver<Instant>,
    pub(super) channel: ChannelWriteHalf<Msg>,
}

pub(super) struct Handler {
    server: Arc<Server>,
    identity: Identity,
    stage: Stage,
    /// Dropping it ends the game's input.
    input: Option<SyncSender<Incoming>>,
    last_input: watch::Sender<Instant>,
}

enum Stage {
    NoChannel(oneshot::Sender<Request>),
    Preparing(oneshot::Sender<Request>, Box<Request>),
    Playing,
}

impl Handler {
    /// The receiver gets the request once it is complete.
    pub(super) fn new(server: Arc<Server>) -> (Self, oneshot::Receiver<Request>) {
        let (sender, request) = oneshot::channel();
        let (stage, last_input) = (Stage::NoChannel(sender), watch::Sender::new(Instant::now()));
        (Self { server, identity: Identity::Guest, stage, input: None, last_input }, request)
    }

    fn judge_guest(&self) -> Auth {
        if matches!(self.server.admitted, Admitted::Anybody) {
            Auth::Accept
        } else {
            Auth::reject()
        }
    }

    fn judge_key(&self, key: &PublicKey, algorithm: &Algorithm) -> Auth {
        let uses_sha1 = *algorithm == Algorithm::Rsa { hash: None };
        if !uses_sha1 && self.server.admitted.includes(key) { Auth::Accept } else { Auth::reject() }
    }

    fn start(&mut self, command: &[u8], channel: ChannelId, session: &mut Session) -> Result<()> {
        match std::mem::replace(&mut self.stage, Stage::Playing) {
            Stage::Preparing(sender, request) => {
                self.last_input.send_replace(Instant::now());
                let command = String::from_utf8_lossy(command).into_owned();
                // Sending fails only if the connection is being closed.
                let _ = sender.send(Request { command, ..*request });
                Ok(session.channel_success(channel)?)
            }
            Stage::NoChannel(_) | Stage::Playing => Ok(session.channel_failure(channel)?),
        }
    }

    fn pass_on(&self, incoming: Incoming) -> Result<()> {
        match self.input.as_ref().map(|input| input.try_send(incoming)) {
            Some(Err(TrySendError::Full(_))) => bail!("sent more than the game could read"),
            _ => Ok(()),
        }
    }
}

impl server::Handler for Handler {
    type Error = Error;

    /// A client tries this before its keys, so to accept it would make everyone a guest.
    async fn auth_none(&mut self, user: &str) -> Result<Auth> {
        Ok(if user == GUEST_USER { self.judge_guest() } else { Auth::reject() })
    }

    async fn auth_publickey_offered(&mut self, _: &str, offer: PublicKeyOffer<'_>) -> Result<Auth> {
        Ok(self.judge_key(offer.public_key, offer.algorithm))
    }

    async fn auth_publickey(&mut self, _: &str, key: VerifiedPublicKey<'_>) -> Result<Auth> {
        let verdict = self.judge_key(key.public_key, key.algorithm);
        if verdict == Auth::Accept {
            self.identity = Identity::Key(key.public_key.fingerprint(HashAlg::Sha256));
        }
        Ok(verdict)
    }

    async fn auth_keyboard_interactive(
        &mut self,
        _user: &str,
        _submethods: &str,
        _: Option<Response<'_>>,
    ) -> Result<Auth> {
        Ok(self.judge_guest())
    }

    /// Dropping `reply` refuses the channel.
    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<()> {
        if channel.writable_packet_size().await < limits::SMALLEST_PACKET {
            return Ok(());
        }
        match std::mem::replace(&mut self.stage, Stage::Playing) {
            Stage::NoChannel(sender) => {
                let (input_sender, input) = mpsc::sync_channel(limits::UNREAD_PIECES);
                let request = Request {
                    identity: self.identity,
                    command: String::new(),
                    window: None,
                    variables: HashMap::new(),
                    input,
                    last_input: self.last_input.subscribe(),
                    channel: channel.split().1,
                };
                self.input = Some(input_sender);
                self.stage = Stage::Preparing(sender, Box::new(request));
                reply.accept().await;
            }
            has_channel => self.stage = has_channel,
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _pixel_width: u32,
        _pixel_height: u32,
        _modes: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<()> {
        let Stage::Preparing(_, request) = &mut self.stage else {
            return Ok(session.channel_failure(channel)?);
        };
        request.window = Some(limits::window(columns, rows));
        request.variables.insert("TERM", text::clean_to(term, limits::VARIABLE_CHARS));
        Ok(session.channel_success(channel)?)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<()> {
        let allowed = VARIABLES.into_iter().find(|&allowed| allowed == name);
        let (Stage::Preparing(_, request), Some(name)) = (&mut self.stage, allowed) else {
            return Ok(session.channel_failure(channel)?);
        };
        request.variables.insert(name, text::clean_to(value, limits::VARIABLE_CHARS));
        Ok(session.channel_success(channel)?)
    }

    /// The game is the only shell there is.
    async fn shell_request(&mut self, channel: ChannelId, session: &mut Session) -> Result<()> {
        self.start(b"", channel, session)
    }

    async fn exec_request(
        &mut self,
        channel: ChannelId,
        command: &[u8],
        session: &mut Session,
    ) -> Result<()> {
        self.start(command, channel, session)
    }

    async fn data(&mut self, _: ChannelId, data: &[u8], _: &mut Session) -> Result<()> {
        self.last_input.send_replace(Instant::now());
        data.chunks(limits::PIECE_BYTES)
            .try_for_each(|piece| self.pass_on(Incoming::Bytes(piece.into())))
    }

    async fn window_change_request(
        &mut self,
        _: ChannelId,
        columns: u32,
        rows: u32,
        _pixel_width: u32,
        _pixel_height: u32,
        _: &mut Session,
    ) -> Result<()> {
        self.pass_on(Incoming::Resize(limits::window(columns, rows)))
    }

    async fn channel_eof(&mut self, _: ChannelId, _: &mut Session) -> Result<()> {
        self.input = None;
        Ok(())
    }

    async fn channel_close(&mut self, _: ChannelId, _: &mut Session) -> Result<()> {
        self.input = None;
        Ok(())
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _name: &str,
        session: &mut Session,
    ) -> Result<()> {
        Ok(session.channel_failure(channel)?)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _single_connection: bool,
        _protocol: &str,
        _cookie: &str,
        _screen: u32,
        session: &mut Session,
    ) -> Result<()> {
        Ok(session.channel_failure(channel)?)
    }
}
