//! Counting connections against their limits, and turning away those that are too many.

use std::collections::VecDeque;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use thiserror::Error;
use tokio::io::{self, AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::{Semaphore, oneshot};
use tokio::time;

use super::limits::Limits;

pub(super) const SERVER_ID: &str = "SSH-2.0-battleship";

/// Closing a socket with unread bytes in it can discard the last ones sent, so a refused client
/// gets this long to hang up first.
const LINGER: Duration = Duration::from_secs(1);
const LINGER_BYTES: u64 = 8 * 1024;
/// Beyond this many at once, connections are just closed.
static LINGERING: Semaphore = Semaphore::const_new(32);

pub(super) struct Places {
    limits: Limits,
    taken: Mutex<Taken>,
}

#[derive(Default)]
struct Taken {
    /// One for each connection.
    origins: Vec<IpAddr>,
    /// A sender for each connection that is logging in, oldest first. Dropping it cuts that off.
    logins: VecDeque<oneshot::Sender<()>>,
}

/// Dropping it makes room for another connection.
pub(super) struct Place {
    places: Arc<Places>,
    pub(super) origin: IpAddr,
}

#[derive(Debug, Error, PartialEq, Eq)]
pub(super) enum Full {
    #[error("the server is full; try again later")]
    Server,
    #[error("there are too many connections from your address; close one, or try again later")]
    Address,
}

impl Places {
    pub(super) fn new(limits: Limits) -> Self {
        Self { limits, taken: Mutex::default() }
    }

    pub(super) fn take(self: &Arc<Self>, peer: IpAddr) -> Result<Place, Full> {
        let (origin, origins) = (origin(peer), &mut self.taken().origins);
        if origins.len() >= self.limits.connections {
            return Err(Full::Server);
        }
        if origins.iter().filter(|&&other| other == origin).count() >= self.limits.per_address {
            return Err(Full::Address);
        }
        origins.push(origin);
        Ok(Place { places: Arc::clone(self), origin })
    }

    /// Counts a login until the result is dropped. That ends if too many newer ones begin, so
    /// connections that never log in cannot keep out one that will.
    pub(super) fn begin_login(&self) -> impl Future + use<> {
        let (sender, pushed_out) = oneshot::channel();
        let logins = &mut self.taken().logins;
        logins.retain(|login| !login.is_closed());
        if logins.len() >= self.limits.logins {
            logins.pop_front();
        }
        logins.push_back(sender);
        pushed_out
    }

    fn taken(&self) -> MutexGuard<'_, Taken> {
        self.taken.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let origins = &mut self.places.taken().origins;
        if let Some(index) = origins.iter().position(|&other| other == self.origin) {
            origins.swap_remove(index);
        }
    }
}

impl Full {
    /// Gives a reason that the client shows, for less than a key exchange costs.
    pub(super) async fn tell(&self, mut socket: TcpStream) {
        let Ok(_permit) = LINGERING.try_acquire() else { return };
        let packet = disconnect_packet(&self.to_string());
        let goodbye = async {
            socket.write_all(&[SERVER_ID.as_bytes(), b"\r\n", &packet].concat()).await?;
            io::copy(&mut socket.take(LINGER_BYTES), &mut io::sink()).await
        };
        let _ = time::timeout(LINGER, goodbye).await;
    }
}

/// A packet in the clear, as in sections 6 and 11.1 of RFC 4253.
fn disconnect_packet(reason: &str) -> Vec<u8> {
    const DISCONNECT: u8 = 1;
    const TOO_MANY_CONNECTIONS: u32 = 12;
    const BLOCK: usize = 8;

    let with_length = |bytes: &[u8]| [&(bytes.len() as u32).to_be_bytes(), bytes].concat();
    let (reason, language) = (with_length(reason.as_bytes()), with_length(b""));
    let payload =
        [&[DISCONNECT][..], &TOO_MANY_CONNECTIONS.to_be_bytes(), &reason, &language].concat();
    // With the five bytes that give the two lengths, the packet must fill whole blocks.
    let padding = 2 * BLOCK - (payload.len() + 5) % BLOCK;
    with_length(&[vec![padding as u8], payload, vec![0; padding]].concat())
}

/// What counts as one address. Every home has a whole /64 of IPv6.
fn origin(peer: IpAddr) -> IpAddr {
    match peer.to_canonical() {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ip => ip,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_spellings_and_the_neighbours_of_an_address_count_as_one() {
        let origin = |peer: &str| origin(peer.parse().unwrap());
        assert_eq!(origin("::ffff:127.0.0.1"), origin("127.0.0.1"));
        assert_eq!(origin("2001:db8:0:1::1"), origin("2001:db8:0:1:ffff::2"));
        assert_ne!(origin("2001:db8:0:1::1"), origin("2001:db8:0:2::1"));
    }
}
