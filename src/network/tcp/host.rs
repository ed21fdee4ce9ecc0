//! Waiting for a guest. Each caller is heard on a thread of its own, so a stray one blocks nobody.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::net::{
    IpAddr, Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream, UdpSocket,
};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

use super::channel::{self, Channel, HandshakeError};
use super::{BUSY, SharedLink, WELCOME};
use crate::network::{Address, Code, Directions, LinkEvent, Route};

/// Beyond this many callers not yet admitted, the oldest is cut off.
const MAX_CALLERS: usize = 32;
/// Each wrong code holds up every answer for this long. If right codes were exempt, a guesser would
/// need no answer to know that a code was wrong.
const PENALTY: Duration = Duration::from_secs(1);
/// A caller whose turn is further off is turned away, since a guest waits only five seconds.
const LONGEST_QUEUE: Duration = Duration::from_secs(3);
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// Dropping it, once the link is closed, frees the port.
pub(super) struct Acceptor {
    address: SocketAddr,
    thread: Option<JoinHandle<()>>,
}

struct Gatekeeper {
    code: Code,
    link: Arc<SharedLink>,
    /// When the penalties for all wrong codes so far run out.
    next_turn: Mutex<Instant>,
}

pub(super) fn listen(
    wanted: &Address,
    code: Option<Code>,
    is_resumed: bool,
    link: &Arc<SharedLink>,
) -> Result<Acceptor> {
    let Address { host, port } = wanted;
    let listener =
        TcpListener::bind((host.as_str(), *port)).map_err(|error| match error.kind() {
            // Only a resumed game has a guest who keeps calling.
            ErrorKind::AddrInUse if is_resumed => anyhow!(
                "port {port} is in use; close what is using it, or move with: battleship resume --port 0"
            ),
            ErrorKind::AddrInUse => {
                anyhow!("port {port} is in use; close what is using it, or choose another port")
            }
            _ => anyhow!("cannot listen on {wanted}: {error}; choose another address or port"),
        })?;
    let address = listener.local_addr().context("cannot listen")?;
    let code = code.map_or_else(Code::draw, Ok).context("cannot draw a join code")?;
    let directions = directions(&listener, address, code);
    link.report(LinkEvent::Listening { bound: Route::Tcp(address.into()), directions });
    let (link, next_turn) = (Arc::clone(link), Mutex::new(Instant::now()));
    let gatekeeper = Gatekeeper { code, link, next_turn };
    let thread = thread::spawn(move || accept(&listener, &Arc::new(gatekeeper)));
    Ok(Acceptor { address, thread: Some(thread) })
}

fn directions(listener: &TcpListener, bound: SocketAddr, code: Code) -> Directions {
    if !bound.ip().is_unspecified() {
        return Directions::to(bound, code);
    }
    #[expect(deprecated, reason = "only setting this option is too late after binding")]
    let takes_ipv4 = bound.is_ipv4() || listener.only_v6().is_ok_and(|only_v6| !only_v6);
    let interfaces = reachable(if_addrs::get_if_addrs().unwrap_or_default());
    // The default route comes first, since the others often belong to virtual machines.
    let addresses = Vec::from_iter(default_route().into_iter().chain(interfaces));
    let local = SocketAddr::new(loopback(bound.ip()), bound.port());
    Directions::among(local, takes_ipv4, &addresses, code)
}

fn reachable(interfaces: Vec<if_addrs::Interface>) -> impl Iterator<Item = IpAddr> {
    interfaces.into_iter().filter(|at| at.is_oper_up() && !at.is_link_local()).map(|at| at.ip())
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
    fn answer(&self, caller: Arc<TcpStream>) {
        let Ok(stream) = caller.try_clone() else { return };
        let outcome = channel::answer(stream, self.code, |is_right| self.await_turn(is_right));
        drop(caller);
        match outcome {
            Ok(Channel { incoming, outgoing }) => match self.link.claim(outgoing) {
                Ok(connection) => {
                    self.link.send(connection, WELCOME);
                    self.link.serve(incoming, connection);
                }
                Err(mut outgoing) => outgoing.write(BUSY),
            },
            // An eavesdropper may now have the code. This call counts as a guess, or a stranger
            // could try codes quickly until the game stopped.
            Err(HandshakeError::OtherVersion(Some(sent)))
                if self.await_turn(false) && sent.resembles(self.code) =>
            {
                let cause = "your friend's older release sent the code unencrypted; \
                    both players need to upgrade, and start again";
                self.link.report(LinkEvent::Failed(cause.into()));
            }
            Err(_) => {}
        }
    }

    /// All callers share one queue, so calling many times at once gains no guesses. Returns false
    /// if the queue is too long to join.
    fn await_turn(&self, is_right: bool) -> bool {
        let mut next_turn = self.next_turn.lock().unwrap_or_else(PoisonError::into_inner);
        let now = Instant::now();
        let queue = next_turn.saturating_duration_since(now);
        if queue > LONGEST_QUEUE {
            return false;
        }
        let wait = if is_right { queue } else { queue + PENALTY };
        *next_turn = now + wait;
        drop(next_turn);
        thread::sleep(wait);
        true
    }
}

impl Drop for Acceptor {
    /// A thread blocked in `accept` wakes only for a caller, so this calls the port.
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

#[cfg(test)]
mod tests {
    use if_addrs::{IfAddr, IfOperStatus, Ifv4Addr, Interface};

    use super::*;

    #[test]
    fn an_interface_that_is_down_is_not_offered() {
        let interface = |last, oper_status| Interface {
            name: "eth".into(),
            addr: IfAddr::V4(Ifv4Addr {
                ip: Ipv4Addr::new(10, 0, 0, last),
                netmask: Ipv4Addr::new(255, 0, 0, 0),
                prefixlen: 8,
                broadcast: None,
            }),
            index: None,
            oper_status,
            #[cfg(windows)]
            adapter_name: String::new(),
        };
        let offered =
            reachable(vec![interface(1, IfOperStatus::Down), interface(2, IfOperStatus::Up)]);
        assert_eq!(Vec::from_iter(offered), [Ipv4Addr::new(10, 0, 0, 2)]);
    }
}
