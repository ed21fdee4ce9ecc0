//! Waiting for a guest. Each caller is heard on a thread of its own, so a stray one blocks nobody.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::net::{
    IpAddr, Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream, UdpSocket,
};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

use super::channel::Channel;
use super::handshake::{self, HandshakeError};
use super::shared_link::{BUSY, SharedLink, WELCOME};
use crate::network::{Address, Code, Directions, LinkEvent, Redial, Route};

/// Beyond this many callers not yet admitted, the oldest is cut off.
const MAX_CALLERS: usize = 32;
/// After a wrong code, no code is answered for this long, or a guesser would simply not wait.
const PENALTY: Duration = Duration::from_secs(1);
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// Dropping it, once the link is closed, frees the port.
pub(super) struct Acceptor {
    address: SocketAddr,
    thread: Option<JoinHandle<()>>,
}

struct Gatekeeper {
    address: SocketAddr,
    code: Mutex<Code>,
    /// Whether the code comes from a save, so that a guest's save holds it too.
    is_resumed: bool,
    link: Arc<SharedLink>,
    shut_until: Mutex<Instant>,
}

pub(super) fn listen(
    wanted: &Address,
    code: Option<Code>,
    redial: Redial,
    link: &Arc<SharedLink>,
) -> Result<Acceptor> {
    let Address { host, port } = wanted;
    let listener =
        TcpListener::bind((host.as_str(), *port)).map_err(|error| match error.kind() {
            // Only a resumed game has a guest who keeps calling.
            ErrorKind::AddrInUse if redial == Redial::Always => anyhow!(
                "port {port} is in use; close what is using it, or move with: battleship resume --port 0"
            ),
            ErrorKind::AddrInUse => {
                anyhow!("port {port} is in use; close what is using it, or choose another port")
            }
            _ => anyhow!("cannot listen on {wanted}: {error}; choose another address or port"),
        })?;
    let address = listener.local_addr().context("cannot listen")?;
    let gatekeeper = Gatekeeper {
        address,
        code: Mutex::new(code.map_or_else(Code::draw, Ok).context("cannot draw a join code")?),
        is_resumed: code.is_some(),
        link: Arc::clone(link),
        shut_until: Mutex::new(Instant::now()),
    };
    gatekeeper.announce();
    let thread = thread::spawn(move || accept(&listener, &Arc::new(gatekeeper)));
    Ok(Acceptor { address, thread: Some(thread) })
}

fn directions(bound: SocketAddr, code: Code) -> Directions {
    if !bound.ip().is_unspecified() {
        return Directions::to(bound, code);
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let addresses: Vec<_> =
        interfaces.iter().filter(|at| !at.is_link_local()).map(|at| at.ip()).collect();
    let local = SocketAddr::new(loopback(bound.ip()), bound.port());
    Directions::among(local, default_route(), &addresses, code)
}

/// Our address on the way to the internet. Connecting a UDP socket only picks a route and sends
/// nothing, and the far address is one set aside for examples.
pub(crate) fn default_route() -> Option<IpAddr> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect((Ipv4Addr::new(192, 0, 2, 1), 9)).ok()?;
    Some(socket.local_addr().ok()?.ip())
}

fn loopback(like: IpAddr) -> IpAddr {
    if like.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() }
}

fn accept(listener: &TcpListener, gatekeeper: &Arc<Gatekeeper>) {
    let mut callers: VecDeque<Weak<TcpStream>> = VecDeque::new();
    for stream in listener.incoming().take_while(|_| !gatekeeper.link.is_closed()) {
        let Ok(stream) = stream.map(Arc::new) else {
            thread::sleep(ACCEPT_PAUSE);
            continue;
        };
        callers.retain(|caller| caller.strong_count() > 0);
        if callers.len() == MAX_CALLERS
            && let Some(oldest) = callers.pop_front().and_then(|oldest| oldest.upgrade())
        {
            let _ = oldest.shutdown(Shutdown::Both);
        }
        callers.push_back(Arc::downgrade(&stream));
        let gatekeeper = Arc::clone(gatekeeper);
        // A caller who cannot be given a thread is hung up on.
        let _ = thread::Builder::new().spawn(move || gatekeeper.answer(stream));
    }
}

impl Gatekeeper {
    fn announce(&self) {
        let directions = directions(self.address, *locked(&self.code));
        let bound = Route::Tcp(self.address.into());
        self.link.report(LinkEvent::Listening { bound, directions });
    }

    fn answer(&self, caller: Arc<TcpStream>) {
        let Ok(stream) = caller.try_clone() else { return };
        let code = || *locked(&self.code);
        let outcome = handshake::answer(stream, code, |is_right| self.pause(is_right));
        drop(caller);
        match outcome {
            Ok(channel) => self.admit(channel),
            Err(HandshakeError::OtherVersion { exposed: Some(code) }) => self.note_exposed(code),
            Err(_) => {}
        }
    }

    fn pause(&self, is_right: bool) {
        let mut shut_until = locked(&self.shut_until);
        if !is_right {
            *shut_until = Instant::now() + PENALTY;
        }
        let wait = shut_until.saturating_duration_since(Instant::now());
        drop(shut_until);
        thread::sleep(wait);
    }

    fn admit(&self, Channel { incoming, outgoing }: Channel) {
        match self.link.claim(outgoing) {
            Ok(connection) => {
                self.link.send(connection, WELCOME);
                self.link.serve(incoming, connection);
            }
            Err(mut outgoing) => outgoing.write(BUSY),
        }
    }

    /// An older release has sent this code in the clear. If it is ours it is replaced, unless a
    /// guest needs it to come back with. Any other is ignored, or a stranger could spoil every
    /// invitation.
    fn note_exposed(&self, exposed: Code) {
        if !locked(&self.code).resembles(exposed) {
            return;
        }
        let mut notice =
            "your friend has an older release; both players need to upgrade".to_owned();
        if !self.is_resumed && !self.link.has_ever_connected() {
            match Code::draw() {
                Ok(code) => *locked(&self.code) = code,
                Err(error) => {
                    let cause = format!("cannot draw a join code: {error}");
                    return self.link.report(LinkEvent::Failed(cause));
                }
            }
            self.announce();
            notice += ". Send the new code";
        }
        self.link.report(LinkEvent::Notice(notice));
    }
}

fn locked<T>(value: &Mutex<T>) -> MutexGuard<'_, T> {
    value.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Drop for Acceptor {
    /// A thread blocked in `accept` wakes only for a caller, so this is one.
    fn drop(&mut self) {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(loopback(address.ip()));
        }
        if let (Ok(_), Some(thread)) =
            (TcpStream::connect_timeout(&address, ACCEPT_PAUSE), self.thread.take())
        {
            let _ = thread.join();
        }
    }
}
