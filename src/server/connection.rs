//! One connection, from its socket to its line in the log: the login, the visitor's game on a
//! thread of its own, and the ways that it can end.

use std::net::SocketAddr;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

use anyhow::{Error, Result, anyhow, bail};
use russh::Disconnect;
use russh::server::Handle;
use socket2::{SockRef, TcpKeepalive};
use tokio::net::TcpStream;
use tokio::sync::{oneshot, watch};
use tokio::task;
use tokio::time::{self, Instant};

use super::handler::{GameRequest, Handler};
use super::limits::{self, Limits};
use super::listener::Server;
use super::places::{self, Place};
use super::presence::Stop;
use super::terminal::{Exit, Output, RemoteTerminal};
use super::throttle::Throttled;
use super::visitor::Visitor;
use crate::game::text;
use crate::services::Machine;

/// With the system's usual nine probes, a client that has vanished is noticed in about a minute.
const PROBE_AFTER: Duration = Duration::from_secs(20);
const PROBE_EVERY: Duration = Duration::from_secs(5);
/// How long a game that is told to stop has to save and give the terminal back.
const STOP_WAIT: Duration = Duration::from_secs(3);
/// How long a client has to hang up, once it has been told to.
const HANG_UP_WAIT: Duration = Duration::from_millis(500);

/// Serves one client, and logs how its connection ended.
pub(super) async fn serve(server: Arc<Server>, socket: TcpStream, peer: SocketAddr) {
    let (began, mut caption) = (Instant::now(), String::from("-"));
    let ending = match server.places.take(peer.ip(), &server.limits) {
        Ok(place) => admit_and_play(&server, socket, place, &mut caption).await,
        Err(reason) => {
            places::refuse(socket, reason).await;
            Err(anyhow!("refused: {reason}"))
        }
    };
    let ending = ending.map_or_else(|cause| describe(&cause), |stop| stop.to_string());
    server.log.note(format!("{peer} {caption} {}s {ending}", began.elapsed().as_secs()));
}

/// Logs the client in, and runs its game to the end. Once it is known who came and with what
/// command, that is put in `caption` for the log.
async fn admit_and_play(
    server: &Arc<Server>,
    socket: TcpStream,
    place: Place,
    caption: &mut String,
) -> Result<Stop> {
    let (local, peer) = (socket.local_addr()?, socket.peer_addr()?);
    let (handler, request) = Handler::new(Arc::clone(server));
    let refusal = handler.refusal.subscribe();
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

    // Making a visitor opens their folder, and dropping them tidies it, so both may wait for a
    // disk.
    let shared = Arc::clone(server);
    let admit = move || (Visitor::new(shared, &request, place, peer, local), request);
    let (visitor, request) = task::spawn_blocking(admit).await?;
    let game = GameThread::start(server, Arc::new(visitor), request.command, request.terminal);
    let ending = tokio::select! {
        // A client hangs up as soon as it hears that its game has ended. The game is polled first,
        // so that this is not logged as a lost connection.
        biased;
        stop = game.supervise(server) => Ok(hang_up(server, stop, request.session, traffic).await),
        ended = &mut traffic => {
            let stop = game.end(Stop::Disconnected).await;
            ended.map(|()| stop)
        }
    };
    task::spawn_blocking(move || drop(game)).await?;
    ending
}

/// Speaks SSH until either side hangs up. Dropping the future closes the socket.
async fn carry_traffic(server: &Server, socket: TcpStream, handler: Handler) -> Result<()> {
    socket.set_nodelay(true)?;
    let probes = TcpKeepalive::new().with_time(PROBE_AFTER).with_interval(PROBE_EVERY);
    SockRef::from(&socket).set_tcp_keepalive(&probes)?;
    // No probe is sent while a frame is unacknowledged. Without this limit, the system would resend
    // that frame to a vanished client for 15 minutes.
    #[cfg(target_os = "linux")]
    SockRef::from(&socket).set_tcp_user_timeout(Some(Duration::from_secs(60)))?;

    let (reader, writer) = socket.into_split();
    let stream = tokio::io::join(Throttled::new(reader), writer);
    let (_, session) =
        russh::server::start_stream(Arc::clone(&server.config), stream, handler).await?;
    session.await
}

/// Waits for the client to log in and ask for its game, within the limits on logins.
async fn log_in(server: &Server, request: oneshot::Receiver<GameRequest>) -> Result<GameRequest> {
    let pushed_out = server.places.begin_login(&server.limits);
    tokio::select! {
        Ok(request) = request => Ok(request),
        _ = pushed_out => bail!("cut off: too many others are logging in"),
        () = time::sleep(server.limits.login_time) => bail!("cut off: no login in time"),
        () = server.closing() => bail!(Stop::Shutdown),
    }
}

/// Waits for the client to hang up after its game, or else disconnects it.
///
/// A client hangs up once its reader has taken all the output, which under a pager can take long.
/// If the socket were merely closed, `ssh` would drop the rest of the output and still report
/// success, so the client is told of an error.
async fn hang_up(
    server: &Server,
    stop: Stop,
    session: Handle,
    mut traffic: Pin<&mut impl Future>,
) -> Stop {
    let grace_period = async {
        if stop == Stop::Finished {
            let _ = time::timeout(server.limits.idle_time, server.closing()).await;
        }
        time::sleep(HANG_UP_WAIT).await;
    };
    tokio::select! {
        _ = &mut traffic => return stop,
        () = grace_period => {}
    }
    let reason = "the output was not read in time".into();
    let disconnect = session.disconnect(Disconnect::ByApplication, reason, String::new());
    let _ = time::timeout(HANG_UP_WAIT, async { tokio::join!(disconnect, traffic) }).await;
    if stop == Stop::Finished { Stop::Stalled } else { stop }
}

/// An error in the words of the log. Most clients leave by just closing the socket, which russh
/// reports as an error.
fn describe(error: &Error) -> String {
    let closed = [io::ErrorKind::UnexpectedEof, io::ErrorKind::ConnectionReset];
    match error.downcast_ref() {
        Some(russh::Error::IO(error)) if closed.contains(&error.kind()) => {
            Stop::Disconnected.to_string()
        }
        _ => format!("{error:#}"),
    }
}

/// A visitor's game, as their connection sees it.
struct GameThread {
    visitor: Arc<Visitor>,
    errors: Output,
    /// The game's thread sends this when the game returns. A panic drops the sender instead.
    exit: watch::Receiver<Option<Exit>>,
}

impl GameThread {
    fn start(
        server: &Server,
        visitor: Arc<Visitor>,
        command: String,
        terminal: RemoteTerminal,
    ) -> Self {
        let (errors, (sender, exit)) = (terminal.standard_error(), watch::channel(None));
        let (play, player) = (server.play, Arc::clone(&visitor));
        let game = move || sender.send(Some(play(player, &command, terminal)));
        if thread::Builder::new().spawn(game).is_err() {
            visitor.presence.stop(Stop::NoThread);
        }
        Self { visitor, errors, exit }
    }

    /// Waits for the game to end, or ends it, and then closes the channel.
    async fn supervise(&self, server: &Server) -> Stop {
        let cause = tokio::select! {
            stop = self.thread_ends() => stop,
            stop = self.visitor.presence.idle_time_runs_out(&server.limits) => stop,
            () = server.closing() => Stop::Shutdown,
        };
        let stop = self.end(cause).await;
        let close = self.errors.close(self.exit_for(stop, &server.limits));
        let has_stalled =
            stop == Stop::Stalled || time::timeout(server.limits.stall_time, close).await.is_err();
        if has_stalled { Stop::Stalled } else { stop }
    }

    /// Stops the game and waits for it to save. Returns the first cause for stopping that was
    /// given.
    async fn end(&self, cause: Stop) -> Stop {
        let first_cause = self.visitor.presence.stop(cause);
        let _ = time::timeout(STOP_WAIT, self.thread_ends()).await;
        first_cause
    }

    /// Waits for the game's thread to end, and returns whether it finished or panicked.
    async fn thread_ends(&self) -> Stop {
        self.exit.clone().wait_for(Option::is_some).await.map_or(Stop::Panic, |_| Stop::Finished)
    }

    /// A visitor who did not choose to leave is told why, and what has become of their games.
    fn exit_for(&self, stop: Stop, limits: &Limits) -> Exit {
        let exit = self.exit.borrow().clone();
        let cause = match stop {
            Stop::Finished | Stop::Disconnected | Stop::Stalled => return exit.unwrap_or_default(),
            Stop::Idle => format!("Nothing was typed for {}.", limits::in_words(limits.idle_time)),
            Stop::WaitedTooLong => {
                let limit = limits::in_words(limits.wait_time);
                format!("You have waited {limit} for the other player, which is the limit.")
            }
            Stop::Shutdown => "The server is shutting down.".into(),
            Stop::Panic => "The game has crashed. Sorry.".into(),
            Stop::NoThread => "The server is too busy to start a game. Try again later.".into(),
        };
        let complaint = match exit {
            _ if !self.visitor.keeps_games() || stop == Stop::NoThread => cause,
            Some(Exit { complaint: Some(fault), .. }) => format!("{cause}\n{fault}"),
            Some(_) if !self.visitor.has_met_a_fault() => format!("{cause} Your games are saved."),
            Some(_) | None => format!("{cause} Your last move may not be saved."),
        };
        Exit { status: 1, complaint: Some(complaint) }
    }
}

/// A panic in russh would end the connection's task without stopping the game, which must not go on
/// without it.
impl Drop for GameThread {
    fn drop(&mut self) {
        self.visitor.presence.stop(Stop::Disconnected);
    }
}
