//! One connection, from its socket to its line in the log.

use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Error, Result, anyhow, bail};
use jiff::Timestamp;
use socket2::{SockRef, TcpKeepalive};
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::time::{self, Instant};

use super::handler::{Handler, Request};
use super::places::Place;
use super::stay::Stay;
use super::throttle::Throttled;
use super::visit::Stop;
use super::{Server, refusal};
use crate::game::text;

/// With the system's usual nine probes, a client that has vanished is noticed in about a minute.
const PROBE_AFTER: Duration = Duration::from_secs(20);
const PROBE_EVERY: Duration = Duration::from_secs(5);
/// How long a client has to hang up, once it has been told that the game is over.
const HANG_UP_WAIT: Duration = Duration::from_secs(2);

pub(super) async fn attend(server: Arc<Server>, socket: TcpStream, peer: SocketAddr) {
    let (began, mut caption) = (Instant::now(), String::from("-"));
    let ending = match server.places.take(peer.ip()) {
        Ok(place) => converse(&server, socket, place, &mut caption).await,
        Err(full) => {
            refusal::send(socket, &full.to_string()).await;
            Err(anyhow!("refused: {full}"))
        }
    };
    let ending = ending.map_or_else(|cause| describe(&cause), |stop| stop.to_string());
    let (now, seconds) = (Timestamp::now(), began.elapsed().as_secs());
    server.log.write(format!("{now:.0} {peer} {caption} {seconds}s {}", text::clean(&ending)));
}

/// Sets `caption` to who came and for what, once that is known.
async fn converse(
    server: &Arc<Server>,
    socket: TcpStream,
    place: Place,
    caption: &mut String,
) -> Result<Stop> {
    let local = socket.local_addr()?;
    let (handler, request) = Handler::new(Arc::clone(server));
    let mut traffic = pin!(carry_traffic(server, socket, handler));
    let request = tokio::select! {
        ended = &mut traffic => return ended.map(|()| Stop::Disconnected),
        request = log_in(server, request) => request?,
    };
    let command = text::excerpt(&request.command);
    *caption = format!("{} {command:?}", request.identity);

    let mut stay = Stay::begin(server, request, place, local)?;
    tokio::select! {
        // A client hangs up as soon as it hears of the end, which is then no disconnection.
        biased;
        stop = stay.watch(server) => {
            let _ = time::timeout(HANG_UP_WAIT, traffic).await;
            Ok(stop)
        }
        ended = &mut traffic => {
            let stop = stay.end(Stop::Disconnected).await;
            ended.map(|()| stop)
        }
    }
}

/// Speaks SSH until either side hangs up. Dropping it closes the socket.
async fn carry_traffic(server: &Server, socket: TcpStream, handler: Handler) -> Result<()> {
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
async fn log_in(server: &Server, request: oneshot::Receiver<Request>) -> Result<Request> {
    tokio::select! {
        Ok(request) = request => Ok(request),
        _ = server.places.begin_login() => bail!("cut off: too many others are logging in"),
        () = time::sleep(server.limits.login_time) => bail!("cut off: no login in time"),
        () = server.closing() => bail!(Stop::Shutdown),
    }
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
