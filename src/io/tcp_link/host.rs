//! Waiting for a guest. Each caller is heard on a thread of its own, so a stray one blocks nobody.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

use super::shared_link::{SharedLink, Socket};
use super::{GREETING, VERSION};
use crate::game::text;
use crate::io::entropy;
use crate::play::link_protocol::{Address, Code, Invitation, LinkEvent};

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
    code: Code,
    link: Arc<SharedLink>,
    shut_until: Mutex<Instant>,
}

pub(super) fn listen(invitation: &Invitation, link: &Arc<SharedLink>) -> Result<Acceptor> {
    let Address { host, port } = &invitation.address;
    let listener =
        TcpListener::bind((host.as_str(), *port)).map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => {
                anyhow!("port {port} is in use; close what is using it, or choose another port")
            }
            _ => anyhow!(
                "cannot listen on {}: {error}; choose another address or port",
                invitation.address
            ),
        })?;
    let address = listener.local_addr().context("cannot listen")?;
    let drawn = entropy::bytes().context("cannot draw a join code")?;
    let code = invitation.code.unwrap_or(Code::new(u64::from_le_bytes(drawn)));
    let public = SocketAddr::new(public_ip(address.ip()), address.port()).into();
    link.report(LinkEvent::Listening { bound: address.into(), public, code });

    let gatekeeper =
        Gatekeeper { code, link: Arc::clone(link), shut_until: Mutex::new(Instant::now()) };
    let thread = thread::spawn(move || accept(&listener, &Arc::new(gatekeeper)));
    Ok(Acceptor { address, thread: Some(thread) })
}

/// An address that a friend on the same network can call, a home network's for choice.
fn public_ip(bound: IpAddr) -> IpAddr {
    if !bound.is_unspecified() {
        return bound;
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let usable = interfaces.iter().filter(|at| !at.is_loopback() && !at.is_link_local());
    let rank = |ip: &IpAddr| match ip {
        IpAddr::V4(ip) => {
            Some([192, 10].iter().position(|&net| net == ip.octets()[0]).unwrap_or(2))
        }
        IpAddr::V6(_) => bound.is_ipv6().then_some(3),
    };
    let ranked = usable.map(|at| at.ip()).filter(|ip| rank(ip).is_some());
    ranked.min_by_key(rank).unwrap_or(loopback(bound))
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
    fn answer(&self, caller: Arc<TcpStream>) -> Option<()> {
        let mut socket = Socket::new(caller.try_clone().ok()?).ok()?;
        let hello = text::clean(&socket.read()?.ok()?);
        let (version, code) = text::first_word(hello.strip_prefix(GREETING)?.trim_start());
        let reply = |word: &str| socket.write(&format!("{GREETING} {VERSION} {word}")).ok();
        if version != VERSION {
            return reply("wrong-version");
        }
        if !self.admits(code) {
            return reply("wrong-code");
        }
        drop(caller);
        let Some(connection) = self.link.claim(&socket) else { return reply("busy") };
        reply("welcome");
        self.link.serve(socket, connection);
        Some(())
    }

    fn admits(&self, code: &str) -> bool {
        let is_right = code.parse() == Ok(self.code);
        let mut shut_until = self.shut_until.lock().unwrap_or_else(PoisonError::into_inner);
        if !is_right {
            *shut_until = Instant::now() + PENALTY;
        }
        let wait = shut_until.saturating_duration_since(Instant::now());
        drop(shut_until);
        thread::sleep(wait);
        is_right
    }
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
