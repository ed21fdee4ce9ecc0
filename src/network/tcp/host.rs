//! The host's end of a link: listening, and admitting the friend who knows the join code. Each
//! caller gets a thread of its own, so a stray one blocks nobody.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, Weak};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

use super::channel::{self, CallError};
use super::directions::{directions, own_addresses};
use super::{SharedLink, WELCOME};
use crate::network::{Address, Code, LinkEvent, Route};
use crate::system::lock;

/// The most callers that may be in the handshake at once. A new one then cuts off the oldest.
const MAX_CALLERS: usize = 32;
/// Each wrong code delays every answer by this long. If right codes were answered at once, a
/// guesser could tell from the delay alone that a code was wrong, and need not wait.
const PENALTY: Duration = Duration::from_secs(1);
/// A caller who would have to wait longer is turned away, since a guest gives up after five
/// seconds.
const LONGEST_QUEUE: Duration = Duration::from_secs(3);
/// The pause after `accept` fails, and the time allowed for the call that wakes its thread.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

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

/// The address at which this machine can call its own socket. For a socket that is bound to all
/// addresses, that is the loopback address.
fn from_this_machine(bound: SocketAddr) -> SocketAddr {
    match bound.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => (Ipv4Addr::LOCALHOST, bound.port()).into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => (Ipv6Addr::LOCALHOST, bound.port()).into(),
        _ => bound,
    }
}

/// Gives each caller a thread, until the link is closed.
fn accept(listener: &TcpListener, gatekeeper: &Arc<Gatekeeper>) {
    // The callers who are still in the handshake, oldest first.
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
