//! What a client may ask for: to log in, and one channel with a terminal and the game on it.
//!
//! russh refuses every other kind of channel, forwarding and the agent unless told otherwise. It
//! leaves a subsystem and X11 unanswered, so those are refused here.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::{self, SyncSender, TrySendError};

use anyhow::{Error, Result, bail};
use ratatui::layout::Size;
use russh::keys::{Algorithm, HashAlg, PublicKey};
use russh::server::{
    self, Auth, ChannelOpenHandle, Handle, Msg, PublicKeyOffer, Response, Session,
    VerifiedPublicKey,
};
use russh::{Channel, ChannelId, MethodKind, Pty};
use tokio::runtime;
use tokio::sync::{oneshot, watch};

use super::folders::{Identity, SHA1_ADVICE};
use super::limits;
use super::listener::Server;
use super::presence::Presence;
use super::terminal::{Incoming, Output, RemoteTerminal};
use crate::game::text;
use crate::session::record::Name;
use crate::session::wording;

/// A client that logs in under this name is a guest, and is not asked for its keys.
const GUEST_USER: &str = "guest";
/// The environment variables that a client may set.
const VARIABLES: [&str; 6] = ["COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE", "TZ"];

/// All that a client has said by the time that it asks for the game.
pub(super) struct GameRequest {
    pub(super) identity: Identity,
    /// The SSH user name.
    pub(super) user: Option<Name>,
    pub(super) command: String,
    pub(super) terminal: RemoteTerminal,
    pub(super) session: Handle,
}

/// Answers one client's requests, as russh passes them on.
pub(super) struct Handler {
    server: Arc<Server>,
    identity: Identity,
    user: Option<Name>,
    keys_refused: usize,
    /// Why the client has not been let in, until it is. This is logged if the client gives up.
    pub(super) refusal: watch::Sender<Option<String>>,
    /// Takes the request to the connection. It is `None` once the client has asked for its game.
    request_sender: Option<oneshot::Sender<GameRequest>>,
    /// The request so far, from when the client opens its channel until it asks for its game.
    request: Option<GameRequest>,
    /// Dropping this sender ends the game's input.
    input: Option<SyncSender<Incoming>>,
    presence: Arc<Presence>,
}

impl Handler {
    /// The receiver gets the request once it is complete.
    pub(super) fn new(server: Arc<Server>) -> (Self, oneshot::Receiver<GameRequest>) {
        let (sender, request) = oneshot::channel();
        let handler = Self {
            server,
            identity: Identity::Guest,
            user: None,
            keys_refused: 0,
            refusal: watch::Sender::new(None),
            request_sender: Some(sender),
            request: None,
            input: None,
            presence: Arc::new(Presence::new()),
        };
        (handler, request)
    }

    fn refuse(&self, cause: String, methods_left: Option<&[MethodKind]>) -> Auth {
        self.refusal.send_replace(Some(cause));
        Auth::Reject { proceed_with_methods: methods_left.map(Into::into), partial_success: false }
    }

    fn judge_key(&mut self, key: &PublicKey, algorithm: &Algorithm) -> Auth {
        let fingerprint = key.fingerprint(HashAlg::Sha256);
        let is_this_key = |listed: &PublicKey| listed.key_data() == key.key_data();
        if self.server.members.as_ref().is_some_and(|members| !members.iter().any(is_this_key)) {
            self.keys_refused += 1;
            let tried = wording::count(self.keys_refused, "key");
            let limit = if self.keys_refused < limits::KEYS_TRIED { "" } else { ", the limit" };
            self.refuse(format!("{fingerprint} is not listed ({tried} tried{limit})"), None)
        } else if *algorithm == (Algorithm::Rsa { hash: None }) {
            // Keyboard-interactive is offered next, since no other method can show the client a
            // reason.
            self.identity = Identity::Sha1Only;
            let methods = [MethodKind::PublicKey, MethodKind::KeyboardInteractive];
            self.refuse(format!("{fingerprint} signs with SHA-1"), Some(&methods))
        } else {
            Auth::Accept
        }
    }

    /// Completes the request with its command, and sends it to the connection.
    fn start(&mut self, command: &[u8], channel: ChannelId, session: &mut Session) -> Result<()> {
        let Some((sender, request)) = self.request_sender.take().zip(self.request.take()) else {
            return Ok(session.channel_failure(channel)?);
        };
        self.presence.restart_idle_time();
        // Sending fails only if the connection is being closed.
        let _ = sender
            .send(GameRequest { command: String::from_utf8_lossy(command).into(), ..request });
        Ok(session.channel_success(channel)?)
    }

    /// Gives input to the game. The error cuts off a client that is too far ahead of its game.
    fn pass_on(&self, incoming: Incoming) -> Result<()> {
        match self.input.as_ref().map(|input| input.try_send(incoming)) {
            Some(Err(TrySendError::Full(_))) => bail!("sent more than the game could read"),
            _ => Ok(()),
        }
    }
}

/// As much of the client's window as the game is drawn in.
fn window_within_limits(columns: u32, rows: u32) -> Size {
    let at_most = |side: u32, most: u16| side.min(most.into()) as u16;
    Size::new(at_most(columns, limits::MOST_COLUMNS), at_most(rows, limits::MOST_ROWS))
}

impl server::Handler for Handler {
    type Error = Error;

    /// A client tries this before its keys, so to accept it always would make everyone a guest.
    async fn auth_none(&mut self, user: &str) -> Result<Auth> {
        Ok(match self.server.members {
            Some(_) => self.refuse("it offered no key".into(), None),
            None if user == GUEST_USER => Auth::Accept,
            None => Auth::reject(),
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

    /// An open server admits a guest this way. A server for members uses it only to show the advice
    /// on SHA-1, as the instructions of a form with no questions.
    async fn auth_keyboard_interactive(
        &mut self,
        user: &str,
        _submethods: &str,
        response: Option<Response<'_>>,
    ) -> Result<Auth> {
        self.user = Name::new(user);
        Ok(match (&self.server.members, self.identity, response) {
            (None, ..) => Auth::Accept,
            (Some(_), Identity::Sha1Only, None) => Auth::Partial {
                name: "".into(),
                instructions: SHA1_ADVICE.into(),
                prompts: Cow::Borrowed(&[]),
            },
            (Some(_), ..) => Auth::Reject {
                proceed_with_methods: Some(self.server.config.methods.clone()),
                partial_success: false,
            },
        })
    }

    async fn auth_succeeded(&mut self, _: &mut Session) -> Result<()> {
        self.refusal.send_replace(None);
        Ok(())
    }

    /// Accepts the client's first channel. Returning without an answer refuses a channel.
    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        session: &mut Session,
    ) -> Result<()> {
        let is_first = self.request_sender.is_some() && self.request.is_none();
        if !is_first || channel.writable_packet_size().await < limits::SMALLEST_PACKET {
            return Ok(());
        }
        let (input_sender, input) = mpsc::sync_channel(limits::UNREAD_PIECES);
        let output = Output {
            channel: Arc::new(channel.split().1),
            presence: Arc::clone(&self.presence),
            runtime: runtime::Handle::current(),
            stall_time: self.server.limits.stall_time,
            line_end: b"\n",
            is_standard_error: false,
        };
        self.input = Some(input_sender);
        self.request = Some(GameRequest {
            identity: self.identity,
            user: self.user.take(),
            command: String::new(),
            terminal: RemoteTerminal { window: None, variables: HashMap::new(), input, output },
            session: session.handle(),
        });
        reply.accept().await;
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
        let Some(GameRequest { terminal, .. }) = &mut self.request else {
            return Ok(session.channel_failure(channel)?);
        };
        terminal.window = Some(window_within_limits(columns, rows));
        terminal.output.line_end = b"\r\n";
        terminal.variables.insert("TERM", text::clean_to(term, limits::VARIABLE_CHARS));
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
        let (Some(request), Some(name)) = (&mut self.request, allowed) else {
            return Ok(session.channel_failure(channel)?);
        };
        request.terminal.variables.insert(name, text::clean_to(value, limits::VARIABLE_CHARS));
        Ok(session.channel_success(channel)?)
    }

    /// A client that gives no command asks for a shell, and gets the game's menu.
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
        self.presence.restart_idle_time();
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
        self.pass_on(Incoming::Resize(window_within_limits(columns, rows)))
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
