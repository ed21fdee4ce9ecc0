//! Turning a connection away, with a reason that its client shows, for less than a key exchange costs.

use std::time::Duration;

use tokio::io::{self, AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::Semaphore;
use tokio::time;

pub(super) const SERVER_ID: &str = "SSH-2.0-battleship";

/// Closing a socket with unread bytes in it can discard the last ones sent, so a refused client
/// gets this long to hang up first.
const LINGER: Duration = Duration::from_secs(1);
const LINGER_BYTES: u64 = 8 * 1024;
/// Beyond this many at once, connections are just closed.
static LINGERING: Semaphore = Semaphore::const_new(32);

pub(super) async fn send(mut socket: TcpStream, reason: &str) {
    let Ok(_permit) = LINGERING.try_acquire() else { return };
    let goodbye = async {
        socket.write_all(&[SERVER_ID.as_bytes(), b"\r\n", &disconnect(reason)].concat()).await?;
        io::copy(&mut socket.take(LINGER_BYTES), &mut io::sink()).await
    };
    let _ = time::timeout(LINGER, goodbye).await;
}

/// A packet in the clear, as in sections 6 and 11.1 of RFC 4253.
fn disconnect(reason: &str) -> Vec<u8> {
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
