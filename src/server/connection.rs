//! One connection, from its socket to its line in the log.

use std::io;
use std::net::SocketAddr;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Error, Result, anyhow, bail};
use russh::Disconnect;
use russh::server::Handle;
use socket2::{SockRef, TcpKeepalive};
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::task;
use tokio::time::{self, Instant};

use super::game_thread::{GameThread, Play};
use super::handler::{GameRequest, Handler};
use super::places::Place;
use super::shared::Shared;
use super::throttle::Throttled;
use super::visitor::{Stop, Visitor};
use crate::game::text;

/// With the system's usual nine probes, a client that has vanished is noticed in about a minute.
const PROBE_AFTER: Duration = Duration::from_secs(20);
const PROBE_EVERY: Duration = Duration::from_secs(5);
/// How long a client has to hang up, once it has been told to.
const HANG_UP_WAIT: Duration = Duration::from_millis(500);

/// It speaks SSH until either side hangs up. Dropping it closes the socket.
type Traffic<'a> = Pin<&'a mut (dyn Future<Output = Result<()>> + Send)>;

pub(super) async fn attend(server: Arc<Shared>, socket: TcpStream, peer: SocketAddr, play: Play) {
    let (began, mut caption) = (Instant::now(), String::from("-"));
    let ending = match server.places.take(peer.ip()) {
        Ok(place) => converse(&server, socket, place, play, &mut caption).await,
        Err(full) => {
            full.tell(socket).await;
            Err(anyhow!("refused: {full}"))
        }
    };
    let ending = ending.map_or_else(|cause| describe(&cause), |stop| stop.to_string());
    server.log.note(format!("{peer} {caption} {}s {ending}", began.elapsed().as_secs()));
}

/// Sets `caption` to who came and for what, once that is known.
async fn converse(
    server: &Arc<Shared>,
    socket: TcpStream,
    place: Place,
    play: Play,
    caption: &mut String,
) -> Result<Stop> {
    let called = socket.local_addr()?;
    let (handler, request) = Handler::new(Arc::clone(server), socket.peer_addr()?);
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

    // A visitor's folder is opened as they are made, and tidied as they are dropped.
    let shared = Arc::clone(server);
    let admit = move || (Arc::new(Visitor::new(shared, &request, place, called)), request);
    let (visitor, request) = task::spawn_blocking(admit).await?;
    let session = request.session.clone();
    let game = GameThread::start(play, &visitor, request, &server.limits);
    let ending = see_through(server, game, session, traffic).await;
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

async fn see_through(
    server: &Shared,
    mut game: GameThread,
    session: Handle,
    mut traffic: Traffic<'_>,
) -> Result<Stop> {
    tokio::select! {
        // A client hangs up as soon as it hears of the end, which is then no disconnection.
        biased;
        stop = game.watch(server) => Ok(see_off(server, stop, session, traffic).await),
        ended = &mut traffic => {
            let stop = game.end(Stop::Disconnected).await;
            ended.map(|()| stop)
        }
    }
}

/// A client hangs up once its reader has taken all the output, which under a pager can take long.
/// One that is merely cut off then drops the rest and reports success, so it is told of an error.
async fn see_off(server: &Shared, stop: Stop, session: Handle, mut traffic: Traffic<'_>) -> Stop {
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
