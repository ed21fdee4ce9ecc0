//! Counting connections against their limits, and turning away those that are too many.

use std::collections::VecDeque;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::io::{self, AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::{Semaphore, oneshot};
use tokio::time;

use super::limits::Limits;
use crate::system::lock;

/// The line that the server opens every connection with.
pub(super) const SERVER_ID: &str = "SSH-2.0-battleship";

/// Closing a socket with unread bytes in it can discard the last ones sent, so a refused client
/// gets this long to hang up first.
const LINGER: Duration = Duration::from_secs(1);
/// The most that is read from a refused client meanwhile.
const LINGER_BYTES: u64 = 8 * 1024;
/// While this many clients are being refused, any further one is closed without a reason.
static LINGERING: Semaphore = Semaphore::const_new(32);

const TOO_MANY_FROM_ADDRESS: &str =
    "there are too many connections from your address; close one, or try again later";

#[derive(Default)]
pub(super) struct Places {
    /// A clone of every place that has been given out. When a place has no other clone left, its
    /// connection has ended and the place is free again.
    taken: Mutex<Vec<Place>>,
    /// A sender for each connection that is logging in, oldest first. Dropping the sender cuts that
    /// connection off.
    logins: Mutex<VecDeque<oneshot::Sender<()>>>,
}

/// One of the server's limited places for connections. It stays taken until every clone that was
/// handed out is dropped. The address is the connection's [`origin`].
pub(super) type Place = Arc<IpAddr>;

impl Places {
    /// A place for a new connection, or the reason to give the client if there is none.
    pub(super) fn take(&self, peer: IpAddr, limits: &Limits) -> Result<Place, &'static str> {
        let (place, mut taken) = (Arc::new(origin(peer)), lock(&self.taken));
        taken.retain(|other| Arc::strong_count(other) > 1);
        if taken.len() >= limits.max_connections {
            return Err("the server is full; try again later");
        }
        if taken.iter().filter(|&other| *other == place).count() >= limits.max_per_address {
            return Err(TOO_MANY_FROM_ADDRESS);
        }
        taken.push(Arc::clone(&place));
        Ok(place)
    }

    /// Counts a login until the returned future is dropped. The future completes if too many newer
    /// logins begin, so connections that never log in cannot keep out one that will.
    pub(super) fn begin_login(&self, limits: &Limits) -> impl Future + use<> {
        let ((sender, pushed_out), mut logins) = (oneshot::channel(), lock(&self.logins));
        logins.retain(|login| !login.is_closed());
        if logins.len() >= limits.max_logins {
            logins.pop_front();
        }
        logins.push_back(sender);
        pushed_out
    }
}

/// Tells a client why it is refused. The reason goes out before any key exchange, which would cost
/// a full server too much work.
pub(super) async fn refuse(mut socket: TcpStream, reason: &str) {
    let Ok(_permit) = LINGERING.try_acquire() else { return };
    let refusal = [SERVER_ID.as_bytes(), b"\r\n", &disconnect_packet(reason)].concat();
    let goodbye = async {
        socket.write_all(&refusal).await?;
        io::copy(&mut socket.take(LINGER_BYTES), &mut io::sink()).await
    };
    let _ = time::timeout(LINGER, goodbye).await;
}

/// An unencrypted SSH packet that disconnects, as in sections 6 and 11.1 of RFC 4253.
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

/// The address that a connection is counted against. A home has a whole /64 of IPv6 addresses, so
/// those count as one.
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
