//! The host's end of a link: listening, saying where a friend can call, and admitting that friend.
//! Each caller gets a thread of its own, so a stray one blocks nobody.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::net::{
    IpAddr, Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream, UdpSocket,
};
use std::sync::{Arc, Mutex, Weak};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

use super::channel::{self, CallError};
use super::{SharedLink, WELCOME};
use crate::network::{Address, Code, Directions, LinkEvent, Route};
use crate::system::lock;

/// The most callers that may be in the handshake at once. A new one then cuts off the oldest.
const MAX_CALLERS: usize = 32;
/// Each wrong code delays every answer by this long. If right codes were answered at once, a
/// guesser could tell from the delay alone that a code was wrong, and need not wait.
const PENALTY: Duration = Duration::from_secs(1);
/// A caller who would have to wait longer is turned away, since a guest gives up after five
/// seconds.
const LONGEST_QUEUE: Duration = Duration::from_secs(3);
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);
/// The most further addresses that the directions list. Nobody would try more.
const MAX_OTHER_ADDRESSES: usize = 4;

/// The thread that accepts callers. Dropping this, once the link is closed, frees the port.
pub(super) struct Acceptor {
    address: SocketAddr,
    thread: Option<JoinHandle<()>>,
}

/// Checks the code of each caller, and limits how fast codes can be guessed.
struct Gatekeeper {
    code: Code,
    link: Arc<SharedLink>,
    /// When the penalties for all the wrong codes so far run out.
    penalties_end: Mutex<Instant>,
}

/// Opens the port, draws a join code if there is none yet, and reports the directions for a guest.
pub(super) fn listen(
    wanted @ Address { host, port }: &Address,
    code: Option<Code>,
    is_resumed: bool,
    link: Arc<SharedLink>,
) -> Result<Acceptor> {
    let remedy =
        if is_resumed { "move with: battleship resume --port 0" } else { "choose another port" };
    let listener =
        TcpListener::bind((host.as_str(), *port)).map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => {
                anyhow!("port {port} is in use; close what is using it, or {remedy}")
            }
            _ => anyhow!("cannot listen on {wanted}: {error}; choose another address or port"),
        })?;
    let address = listener.local_addr().context("cannot listen")?;
    let code = code.map_or_else(Code::draw, Ok).context("cannot draw a join code")?;
    #[expect(deprecated, reason = "only setting this option is too late after binding")]
    let takes_ipv4 = address.is_ipv4() || listener.only_v6().is_ok_and(|only_v6| !only_v6);
    let others = if address.ip().is_unspecified() { own_addresses() } else { Vec::new() };
    let directions = directions(from_this_machine(address), takes_ipv4, &others, code);
    link.report(LinkEvent::Listening { bound: Route::Tcp(address.into()), directions });
    let gatekeeper = Gatekeeper { code, link, penalties_end: Mutex::new(Instant::now()) };
    let thread = thread::spawn(move || accept(&listener, &Arc::new(gatekeeper)));
    Ok(Acceptor { address, thread: Some(thread) })
}

/// Directs a friend to the first of `addresses` that the socket takes calls on, or to `fallback` if
/// there is none. An IPv6 socket may or may not take IPv4 calls.
fn directions(
    fallback: SocketAddr,
    takes_ipv4: bool,
    addresses: &[IpAddr],
    code: Code,
) -> Directions {
    let mut usable = Vec::new();
    for &ip in addresses {
        let takes_calls = if ip.is_ipv4() { takes_ipv4 } else { fallback.is_ipv6() };
        if takes_calls && !ip.is_loopback() && !usable.contains(&ip) {
            usable.push(ip);
        }
    }
    let mut usable = usable.into_iter();
    let address = usable.next().map_or(fallback, |ip| SocketAddr::new(ip, fallback.port()));
    let others = Vec::from_iter(usable.take(MAX_OTHER_ADDRESSES).map(|ip| ip.to_string()));
    let also = (!others.is_empty()).then(|| format!("This machine is also {}.", others.join(", ")));
    let notes = reach(address.ip()).map(String::from).into_iter().chain(also).collect();
    Directions { command: format!("battleship join {address} {code}"), notes, code }
}

/// A warning for an address that cannot be called from everywhere.
fn reach(address: IpAddr) -> Option<&'static str> {
    let is_private = match address {
        IpAddr::V4(ip) => ip.is_private() || ip.is_link_local(),
        IpAddr::V6(ip) => ip.is_unique_local(),
    };
    if address.is_loopback() {
        Some("That address works on this machine only, or through a tunnel.")
    } else {
        is_private.then_some("That address works on this network only.")
    }
}

/// This machine's addresses. The default route's comes first, since the others often belong to
/// virtual machines.
fn own_addresses() -> Vec<IpAddr> {
    let interfaces = reachable(if_addrs::get_if_addrs().unwrap_or_default());
    default_route().into_iter().chain(interfaces).collect()
}

fn reachable(interfaces: Vec<if_addrs::Interface>) -> impl Iterator<Item = IpAddr> {
    interfaces.into_iter().filter(|at| at.is_oper_up() && !at.is_link_local()).map(|at| at.ip())
}

/// The address from which this machine would reach the internet. Connecting a UDP socket only picks
/// a route and sends nothing, and 192.0.2.1 is reserved for examples.
pub(crate) fn default_route() -> Option<IpAddr> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect((Ipv4Addr::new(192, 0, 2, 1), 9)).ok()?;
    Some(socket.local_addr().ok()?.ip())
}

/// The address at which this machine can call its own socket. For a socket that is bound to all
/// addresses, that is the loopback address.
fn from_this_machine(bound: SocketAddr) -> SocketAddr {
    match bound.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => (Ipv4Addr::LOCALHOST, bound.port()).into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => (Ipv6Addr::LOCALHOST, bound.port()).into(),
        _ => bound,
    }
}

fn accept(listener: &TcpListener, gatekeeper: &Arc<Gatekeeper>) {
    let mut callers: VecDeque<Weak<TcpStream>> = VecDeque::new();
    for stream in listener.incoming().take_while(|_| !gatekeeper.link.state().is_closed) {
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
    /// Does the handshake with a caller, and serves the connection if the caller is admitted. The
    /// accepting thread can cut the caller off only for as long as `caller` is held here.
    fn answer(&self, caller: Arc<TcpStream>) {
        let Ok(stream) = caller.try_clone() else { return };
        let outcome = channel::answer(stream, self.code, |is_right| self.throttle(is_right));
        drop(caller);
        match outcome.map(Arc::new) {
            Ok(channel) => {
                let Some(connection) = self.link.attach(&channel) else {
                    return channel.write("busy");
                };
                self.link.send(connection, WELCOME);
                self.link.serve(connection, &channel, channel.lines());
            }
            // An older release has sent our code unencrypted, so an eavesdropper may have it, and
            // the host stops waiting. Such a call is throttled like a wrong guess, or a stranger
            // could try codes at full speed until one stopped the game.
            Err(CallError::OtherVersion(Some(sent)))
                if self.throttle(false) && sent.resembles(self.code) =>
            {
                let cause = "your friend's older release sent the code unencrypted; \
                    both players need to upgrade, and start again";
                self.link.report(LinkEvent::Failed(cause.into()));
            }
            Err(_) => {}
        }
    }

    /// Sleeps until the penalties so far have run out, with this caller's own if the code was
    /// wrong. All callers share one queue, so calling many times at once gains no guesses. Returns
    /// false, without sleeping, if the queue is too long to join.
    fn throttle(&self, is_right: bool) -> bool {
        let mut penalties_end = lock(&self.penalties_end);
        let now = Instant::now();
        let queue = penalties_end.saturating_duration_since(now);
        if queue > LONGEST_QUEUE {
            return false;
        }
        let wait = if is_right { queue } else { queue + PENALTY };
        *penalties_end = now + wait;
        drop(penalties_end);
        thread::sleep(wait);
        true
    }
}

impl Drop for Acceptor {
    /// A thread blocked in `accept` wakes only for a caller, so this calls the port.
    fn drop(&mut self) {
        let call = TcpStream::connect_timeout(&from_this_machine(self.address), ACCEPT_PAUSE);
        if let (Ok(_), Some(thread)) = (call, self.thread.take()) {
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

    fn told(default_route: Option<&str>, interfaces: &[&str]) -> String {
        let ip = |text: &str| text.parse().unwrap();
        let interfaces: Vec<_> = default_route.iter().chain(interfaces).copied().map(ip).collect();
        let local = "127.0.0.1:7447".parse().unwrap();
        let directions = directions(local, true, &interfaces, Code::new(1));
        [vec![directions.command], directions.notes].concat().join("\n")
    }

    #[test]
    fn the_default_route_beats_a_virtual_machines_network() {
        assert_eq!(
            told(Some("10.0.0.7"), &["127.0.0.1", "192.168.56.1", "10.0.0.7", "fd00::7"]),
            "battleship join 10.0.0.7:7447 000-000-001\n\
             That address works on this network only.\n\
             This machine is also 192.168.56.1."
        );
    }

    #[test]
    fn a_socket_that_takes_only_ipv6_offers_no_ipv4_address() {
        let addresses = ["10.0.0.7", "fd00::7"].map(|ip| ip.parse().unwrap());
        let offered = directions("[::1]:7447".parse().unwrap(), false, &addresses, Code::new(1));
        assert_eq!(offered.command, "battleship join [fd00::7]:7447 000-000-001");
        assert_eq!(offered.notes, ["That address works on this network only."]);
    }

    #[test]
    fn the_reach_of_the_address_is_told() {
        assert_eq!(told(Some("203.0.113.9"), &[]), "battleship join 203.0.113.9:7447 000-000-001");
        assert!(told(None, &["127.0.0.1"]).contains("on this machine only"));
    }
}
