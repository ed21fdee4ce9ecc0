//! What a client may ask for: to log in, and one channel with a terminal and the game on it.
//!
//! russh refuses every other kind of channel, forwarding and the agent unless told otherwise. It
//! leaves a subsystem and X11 unanswered, so those are refused here.

use std::borrow::Cow;
use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender, TrySendError};

use anyhow::{Error, Result, bail};
use russh::keys::{Algorithm, HashAlg, PublicKey};
use russh::server::{
    self, Auth, ChannelOpenHandle, Handle, Msg, PublicKeyOffer, Response, Session,
    VerifiedPublicKey,
};
use russh::{Channel, ChannelId, ChannelWriteHalf, MethodKind, Pty};
use tokio::sync::{oneshot, watch};

use super::folders::{Identity, SHA1_ADVICE};
use super::keys::Admitted;
use super::limits::{self, IdleClock};
use super::listener::Shared;
use super::terminal::{Incoming, Window};
use crate::game::text;
use crate::session::record::Name;
use crate::session::wording;

/// Logging in under this name skips the client's keys.
const GUEST_USER: &str = "guest";
const VARIABLES: [&str; 6] = ["COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE", "TZ"];

/// All that a client has said by the time that it asks for the game.
pub(super) struct GameRequest {
    pub(super) peer: SocketAddr,
    pub(super) identity: Identity,
    /// The SSH user name.
    pub(super) user: Option<Name>,
    pub(super) command: String,
    pub(super) window: Option<Window>,
    pub(super) variables: HashMap<&'static str, String>,
    pub(super) input: Receiver<Incoming>,
    pub(super) idle_clock: IdleClock,
    pub(super) channel: ChannelWriteHalf<Msg>,
    pub(super) session: Handle,
}

pub(super) struct Handler {
    server: Arc<Shared>,
    peer: SocketAddr,
    identity: Identity,
    user: Option<Name>,
    keys_refused: usize,
    /// Why the client has not been let in, for as long as that is so.
    refusal: watch::Sender<Option<String>>,
    step: LoginStep,
    /// Dropping it ends the game's input.
    input: Option<SyncSender<Incoming>>,
    idle_clock: IdleClock,
}

enum LoginStep {
    NoChannel(oneshot::Sender<GameRequest>),
    Preparing(oneshot::Sender<GameRequest>, Box<GameRequest>),
    Playing,
}

impl Handler {
    /// The receiver gets the request once it is complete.
    pub(super) fn new(
        server: Arc<Shared>,
        peer: SocketAddr,
    ) -> (Self, oneshot::Receiver<GameRequest>) {
        let (sender, request) = oneshot::channel();
        let handler = Self {
            server,
            peer,
            identity: Identity::Guest,
            user: None,
            keys_refused: 0,
            refusal: watch::Sender::new(None),
            step: LoginStep::NoChannel(sender),
            input: None,
            idle_clock: IdleClock::new(),
        };
        (handler, request)
    }

    pub(super) fn refusal(&self) -> watch::Receiver<Option<String>> {
        self.refusal.subscribe()
    }

    fn refuse(&self, cause: String, methods_left: Option<&[MethodKind]>) -> Auth {
        self.refusal.send_replace(Some(cause));
        Auth::Reject { proceed_with_methods: methods_left.map(Into::into), partial_success: false }
    }

    fn admits_guests(&self) -> bool {
        matches!(self.server.admitted, Admitted::Anybody)
    }

    fn judge_key(&mut self, key: &PublicKey, algorithm: &Algorithm) -> Auth {
        let fingerprint = key.fingerprint(HashAlg::Sha256);
        if !self.server.admitted.includes(key) {
            self.keys_refused += 1;
            let tried = wording::count(self.keys_refused, "key");
            let limit = if self.keys_refused < limits::KEYS_TRIED { "" } else { ", the limit" };
            self.refuse(format!("{fingerprint} is not listed ({tried} tried{limit})"), None)
        } else if *algorithm == (Algorithm::Rsa { hash: None }) {
            // The second method is the only one that can show the client a reason.
            self.identity = Identity::Sha1Only;
            let methods = [MethodKind::PublicKey, MethodKind::KeyboardInteractive];
            self.refuse(format!("{fingerprint} signs with SHA-1"), Some(&methods))
        } else {
            Auth::Accept
        }
    }

    fn start(&mut self, command: &[u8], channel: ChannelId, session: &mut Session) -> Result<()> {
        match std::mem::replace(&mut self.step, LoginStep::Playing) {
            LoginStep::Preparing(sender, request) => {
                self.idle_clock.restart();
                let command = String::from_utf8_lossy(command).into_owned();
                // Sending fails only if the connection is being closed.
                let _ = sender.send(GameRequest { command, ..*request });
                Ok(session.channel_success(channel)?)
            }
            LoginStep::NoChannel(_) | LoginStep::Playing => Ok(session.channel_failure(channel)?),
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
        Ok(match self.admits_guests() {
            true if user == GUEST_USER => Auth::Accept,
            true => Auth::reject(),
            false => self.refuse("it offered no key".into(), None),
        })
    }

    async fn auth_publickey_offered(&mut self, _: &str, offer: PublicKeyOffer<'_>) -> Result<Auth> {
        Ok(self.judge_key(offer.public_key, offer.algorithm))
    }

    async fn auth_publickey(&mut self, user: &str, key: VerifiedPublicKey<'_>) -> Result<Auth> {
        self.user = Name::new(user);
        let verdict = self.judge_key(key.public_key, key.algorithm);
        if verdict == Auth::Accept {
            self.identity = Identity::Key(key.public_key.fingerprint(HashAlg::Sha256));
        }
        Ok(verdict)
    }

    async fn auth_keyboard_interactive(
        &mut self,
        user: &str,
        _submethods: &str,
        response: Option<Response<'_>>,
    ) -> Result<Auth> {
        self.user = Name::new(user);
        Ok(match (self.admits_guests(), self.identity, response) {
            (true, ..) => Auth::Accept,
            (false, Identity::Sha1Only, None) => Auth::Partial {
                name: "".into(),
                instructions: SHA1_ADVICE.into(),
                prompts: Cow::Borrowed(&[]),
            },
            (false, ..) => Auth::Reject {
                proceed_with_methods: Some(self.server.config.methods.clone()),
                partial_success: false,
            },
        })
    }

    async fn auth_succeeded(&mut self, _: &mut Session) -> Result<()> {
        self.refusal.send_replace(None);
        Ok(())
    }

    /// Dropping `reply` refuses the channel.
    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        session: &mut Session,
    ) -> Result<()> {
        if channel.writable_packet_size().await < limits::SMALLEST_PACKET {
            return Ok(());
        }
        match std::mem::replace(&mut self.step, LoginStep::Playing) {
            LoginStep::NoChannel(sender) => {
                let (input_sender, input) = mpsc::sync_channel(limits::UNREAD_PIECES);
                let request = GameRequest {
                    peer: self.peer,
                    identity: self.identity,
                    user: self.user.take(),
                    command: String::new(),
                    window: None,
                    variables: HashMap::new(),
                    input,
                    idle_clock: self.idle_clock.clone(),
                    channel: channel.split().1,
                    session: session.handle(),
                };
                self.input = Some(input_sender);
                self.step = LoginStep::Preparing(sender, Box::new(request));
                reply.accept().await;
            }
            has_channel => self.step = has_channel,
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
        let LoginStep::Preparing(_, request) = &mut self.step else {
            return Ok(session.channel_failure(channel)?);
        };
        request.window = Some(Window::within_limits(columns, rows));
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
        let (LoginStep::Preparing(_, request), Some(name)) = (&mut self.step, allowed) else {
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
        self.idle_clock.restart();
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
        self.pass_on(Incoming::Resize(Window::within_limits(columns, rows)))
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
