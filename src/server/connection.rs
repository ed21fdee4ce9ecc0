//! One connection, from its socket to its line in the log: the login, the visitor's game on a thread
//! of its own, and the ways that it can end.

use std::net::SocketAddr;
use std::panic::{self, AssertUnwindSafe};
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

use anyhow::{Error, Result, anyhow, bail};
use russh::server::{Handle, Msg};
use russh::{ChannelWriteHalf, Disconnect};
use socket2::{SockRef, TcpKeepalive};
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::task;
use tokio::time::{self, Instant};

use super::handler::{GameRequest, Handler};
use super::limits::{self, Limits, Silence};
use super::listener::Shared;
use super::places::Place;
use super::terminal::{Output, RemoteTerminal};
use super::throttle::Throttled;
use super::visitor::{Stop, Visitor};
use crate::game::text;
use crate::services::Machine;

/// With the system's usual nine probes, a client that has vanished is noticed in about a minute.
const PROBE_AFTER: Duration = Duration::from_secs(20);
const PROBE_EVERY: Duration = Duration::from_secs(5);
/// How long a client has to hang up, once it has been told to.
const HANG_UP_WAIT: Duration = Duration::from_millis(500);

/// The future that speaks SSH until either side hangs up. Dropping it closes the socket.
type Traffic<'a> = Pin<&'a mut (dyn Future<Output = Result<()>> + Send)>;

pub(super) async fn serve(server: Arc<Shared>, socket: TcpStream, peer: SocketAddr, play: Play) {
    let (began, mut caption) = (Instant::now(), String::from("-"));
    let ending = match server.places.take(peer.ip()) {
        Ok(place) => admit_and_play(&server, socket, place, play, &mut caption).await,
        Err(full) => {
            full.tell(socket).await;
            Err(anyhow!("refused: {full}"))
        }
    };
    let ending = ending.map_or_else(|cause| describe(&cause), |stop| stop.to_string());
    server.log.note(format!("{peer} {caption} {}s {ending}", began.elapsed().as_secs()));
}

/// Sets `caption` to who came and for what, once that is known.
async fn admit_and_play(
    server: &Arc<Shared>,
    socket: TcpStream,
    place: Place,
    play: Play,
    caption: &mut String,
) -> Result<Stop> {
    let (called, peer) = (socket.local_addr()?, socket.peer_addr()?);
    let (handler, request) = Handler::new(Arc::clone(server), peer);
    let refusal = handler.refusal();
    let mut traffic = pin!(carry_traffic(server, socket, handler));
    let request = tokio::select! {
        ended = &mut traffic => match refusal.borrow().as_ref() {
            Some(refusal) => bail!("refused: {refusal}"),
            None => return ended.map(|()| Stop::Disconnected),
        },
        request = log_in(server, request) => request?,
    };
    *caption = format!("{} {:?}", request.identity, text::excerpt(&request.command));
    let user = request.user.as_ref().map_or("guest".into(), ToString::to_string);
    server.log.note(format!("{peer} {caption} arrived as {user:?}"));

    // A visitor's folder is opened as they are made, and tidied as they are dropped.
    let shared = Arc::clone(server);
    let admit = move || (Arc::new(Visitor::new(shared, &request, place, called)), request);
    let (visitor, request) = task::spawn_blocking(admit).await?;
    let session = request.session.clone();
    let game = GameThread::start(play, &visitor, request, &server.limits);
    let ending = play_to_the_end(server, game, session, traffic).await;
    task::spawn_blocking(move || drop(visitor)).await?;
    ending
}

async fn carry_traffic(server: &Shared, socket: TcpStream, handler: Handler) -> Result<()> {
    socket.set_nodelay(true)?;
    let probes = TcpKeepalive::new().with_time(PROBE_AFTER).with_interval(PROBE_EVERY);
    SockRef::from(&socket).set_tcp_keepalive(&probes)?;
    // No probe is sent while a frame is unacknowledged, which would otherwise go on for 15 minutes.
    #[cfg(target_os = "linux")]
    SockRef::from(&socket).set_tcp_user_timeout(Some(Duration::from_secs(60)))?;

    let (reader, writer) = socket.into_split();
    let stream = tokio::io::join(Throttled::new(reader), writer);
    let (_, session) =
        russh::server::start_stream(Arc::clone(&server.config), stream, handler).await?;
    session.await
}

/// A login lasts until the client asks for the game.
async fn log_in(server: &Shared, request: oneshot::Receiver<GameRequest>) -> Result<GameRequest> {
    tokio::select! {
        Ok(request) = request => Ok(request),
        _ = server.places.begin_login() => bail!("cut off: too many others are logging in"),
        () = time::sleep(server.limits.login_time) => bail!("cut off: no login in time"),
        () = server.closing() => bail!(Stop::Shutdown),
    }
}

async fn play_to_the_end(
    server: &Shared,
    mut game: GameThread,
    session: Handle,
    mut traffic: Traffic<'_>,
) -> Result<Stop> {
    tokio::select! {
        // A client hangs up as soon as it hears of the end, which is then no disconnection.
        biased;
        stop = game.watch(server) => Ok(disconnect(server, stop, session, traffic).await),
        ended = &mut traffic => {
            let stop = game.end(Stop::Disconnected).await;
            ended.map(|()| stop)
        }
    }
}

/// A client hangs up once its reader has taken all the output, which under a pager can take long.
/// One that is merely cut off then drops the rest and reports success, so it is told of an error.
async fn disconnect(
    server: &Shared,
    stop: Stop,
    session: Handle,
    mut traffic: Traffic<'_>,
) -> Stop {
    let patience = async {
        if stop == Stop::Finished {
            let _ = time::timeout(server.limits.idle_time, server.closing()).await;
        }
        time::sleep(HANG_UP_WAIT).await;
    };
    tokio::select! {
        _ = &mut traffic => return stop,
        () = patience => {}
    }
    let reason = "the output was not read in time".into();
    let disconnect = session.disconnect(Disconnect::ByApplication, reason, String::new());
    let _ = time::timeout(HANG_UP_WAIT, async { tokio::join!(disconnect, traffic) }).await;
    if stop == Stop::Finished { Stop::Stalled } else { stop }
}

/// Most clients just close the socket, which is no error worth the name.
fn describe(error: &Error) -> String {
    let kind = match error.downcast_ref() {
        Some(russh::Error::IO(error)) => Some(error.kind()),
        _ => None,
    };
    match kind {
        Some(io::ErrorKind::UnexpectedEof | io::ErrorKind::ConnectionReset) => {
            Stop::Disconnected.to_string()
        }
        _ => format!("{error:#}"),
    }
}

const STANDARD_ERROR: u32 = 1;
/// How long a game that is told to stop has to save and give the terminal back.
const STOP_WAIT: Duration = Duration::from_secs(3);

/// Runs what a visitor typed after the server's address, and returns when they are done.
pub(super) type Play = fn(Arc<Visitor>, &str, RemoteTerminal) -> Exit;

/// How a visitor's command ended.
#[derive(Clone, Debug, Default)]
pub(crate) struct Exit {
    pub(crate) status: u8,
    /// A line for their standard error.
    pub(crate) complaint: Option<String>,
}

struct GameThread {
    visitor: Arc<Visitor>,
    channel: Arc<ChannelWriteHalf<Msg>>,
    running: Option<oneshot::Receiver<Exit>>,
    /// `None` while the game runs, or if it panicked.
    exit: Option<Exit>,
    line_end: &'static str,
}

impl GameThread {
    fn start(
        play: Play,
        visitor: &Arc<Visitor>,
        GameRequest { command, window, variables, input, channel, .. }: GameRequest,
        limits: &Limits,
    ) -> Self {
        let channel = Arc::new(channel);
        let [output, errors] = [None, Some(STANDARD_ERROR)]
            .map(|stream| output(Arc::clone(&channel), stream, visitor, limits.stall_time));
        let terminal = RemoteTerminal { window, variables, input, output, errors };
        let (line_end, (sender, running)) = (terminal.line_end(), oneshot::channel());
        let player = Arc::clone(visitor);
        let game = move || {
            let game = AssertUnwindSafe(|| play(Arc::clone(&player), &command, terminal));
            match panic::catch_unwind(game) {
                Ok(exit) => drop(sender.send(exit)),
                Err(_) => player.stop(Stop::Panic),
            }
        };
        let exit = thread::Builder::new().spawn(game).err().map(|error| {
            visitor.note_fault(&format!("cannot start a thread: {error}"));
            Exit::failure("The server is too busy to start a game. Try again later.".into())
        });
        let running = exit.is_none().then_some(running);
        Self { visitor: Arc::clone(visitor), channel, running, exit, line_end }
    }

    /// Waits for the game to end, or ends it, and then closes the channel.
    async fn watch(&mut self, server: &Shared) -> Stop {
        let idle_clock = self.visitor.idle_clock.clone();
        let cause = tokio::select! {
            () = self.returns() => Stop::Finished,
            silence = idle_clock.runs_out(&server.limits) => Stop::Silent(silence),
            () = server.closing() => Stop::Shutdown,
        };
        let stop = self.end(cause).await;
        let exit = self.last_words(stop, &server.limits);
        if stop == Stop::Stalled {
            return stop;
        }
        time::timeout(server.limits.stall_time, self.close(exit))
            .await
            .map_or(Stop::Stalled, |_| stop)
    }

    /// Stops the game, waits for it to save, and returns the first cause that there was.
    async fn end(&mut self, cause: Stop) -> Stop {
        self.visitor.stop(cause);
        let _ = time::timeout(STOP_WAIT, self.returns()).await;
        self.visitor.stopped().unwrap_or(cause)
    }

    async fn returns(&mut self) {
        if let Some(running) = &mut self.running {
            self.exit = running.await.ok();
            self.running = None;
        }
    }

    /// A visitor who did not choose to leave is told why, and what has become of their games.
    fn last_words(&self, stop: Stop, limits: &Limits) -> Exit {
        let cause = match stop {
            Stop::Finished | Stop::Disconnected | Stop::Stalled => {
                return self.exit.clone().unwrap_or_default();
            }
            Stop::Silent(Silence::Idle) => {
                format!("Nothing was typed for {}.", limits::in_words(limits.idle_time))
            }
            Stop::Silent(Silence::WaitingForFriend) => {
                let limit = limits::in_words(limits.wait_time);
                format!("You have waited {limit} for the other player, which is the limit.")
            }
            Stop::Shutdown => "The server is shutting down.".into(),
            Stop::Panic => "The game has crashed. Sorry.".into(),
        };
        Exit::failure(match &self.exit {
            _ if !self.visitor.keeps_games() => cause,
            Some(Exit { complaint: Some(fault), .. }) => format!("{cause}{}{fault}", self.line_end),
            Some(_) if !self.visitor.has_met_a_fault() => format!("{cause} Your games are saved."),
            Some(_) | None => format!("{cause} Your last move may not be saved."),
        })
    }

    async fn close(&self, Exit { status, complaint }: Exit) -> Result<(), russh::Error> {
        if let Some(complaint) = complaint {
            let line = format!("{complaint}{}", self.line_end);
            self.channel.extended_data_bytes(STANDARD_ERROR, line).await?;
        }
        self.channel.exit_status(status.into()).await?;
        self.channel.eof().await?;
        self.channel.close().await
    }
}

/// A panic in russh ends a connection's task without a word, and its game must not outlive it.
impl Drop for GameThread {
    fn drop(&mut self) {
        self.visitor.stop(Stop::Disconnected);
    }
}

impl Exit {
    fn failure(complaint: String) -> Self {
        Self { status: 1, complaint: Some(complaint) }
    }
}

/// A write waits for the client, on the game's own thread, and nothing piles up.
fn output(
    channel: Arc<ChannelWriteHalf<Msg>>,
    stream: Option<u32>,
    visitor: &Arc<Visitor>,
    stall_time: Duration,
) -> Output {
    let (runtime, visitor) = (tokio::runtime::Handle::current(), Arc::downgrade(visitor));
    Output::new(move |bytes| {
        let is_heard = |visitor: &Arc<Visitor>| {
            !matches!(visitor.stopped(), Some(Stop::Stalled | Stop::Disconnected))
        };
        let visitor = visitor.upgrade().filter(is_heard).ok_or(io::ErrorKind::BrokenPipe)?;
        let send = async {
            match stream {
                None => channel.data_bytes(bytes.to_vec()).await,
                Some(stream) => channel.extended_data_bytes(stream, bytes.to_vec()).await,
            }
        };
        let cause = match runtime.block_on(async { time::timeout(stall_time, send).await }) {
            Ok(Ok(())) => return Ok(()),
            Ok(Err(_)) => Stop::Disconnected,
            Err(_) => Stop::Stalled,
        };
        visitor.stop(cause);
        Err(io::ErrorKind::BrokenPipe.into())
    })
}
