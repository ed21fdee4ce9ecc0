//! Limits on rates, so that a client that floods the server is read no faster than a player types.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, ReadBuf};
use tokio::time::{self, Instant, Sleep};

use super::limits::{BURST_BYTES, BYTES_PER_SECOND};

/// A limit on a rate, which lets a burst through. It works as a token bucket does.
pub(super) struct RateLimit {
    per_second: u32,
    burst: u32,
    /// The time by which the steady rate would have allowed all that has been spent so far.
    earned_by: Instant,
}

impl RateLimit {
    pub(super) fn new(per_second: u32, burst: u32) -> Self {
        Self { per_second, burst, earned_by: Instant::now() }
    }

    /// Returns how long to wait before spending any more.
    pub(super) fn spend(&mut self, amount: u32) -> Duration {
        let now = Instant::now();
        self.earned_by = self.earned_by.max(now) + self.time_for(amount);
        (self.earned_by - now).saturating_sub(self.time_for(self.burst))
    }

    fn time_for(&self, amount: u32) -> Duration {
        Duration::from_secs(amount.into()) / self.per_second
    }
}

/// Reads a socket at a limited rate. russh reads through it, so it also slows a flood of resizes,
/// key exchanges or refused requests.
pub(super) struct Throttled<Reader> {
    reader: Reader,
    rate: RateLimit,
    pause: Option<Pin<Box<Sleep>>>,
}

impl<Reader> Throttled<Reader> {
    pub(super) fn new(reader: Reader) -> Self {
        Self { reader, rate: RateLimit::new(BYTES_PER_SECOND, BURST_BYTES), pause: None }
    }
}

impl<Reader: AsyncRead + Unpin> AsyncRead for Throttled<Reader> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        if let Some(pause) = &mut self.pause {
            ready!(pause.as_mut().poll(context));
        }
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.reader).poll_read(context, buffer))?;
        let wait = self.rate.spend((buffer.filled().len() - before) as u32);
        self.pause = (!wait.is_zero()).then(|| Box::pin(time::sleep(wait)));
        Poll::Ready(Ok(()))
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::AsyncReadExt;

    use super::*;

    /// The clock is a pretend one, which moves only when everything sleeps.
    #[tokio::test(start_paused = true)]
    async fn a_burst_is_read_at_once_and_a_flood_at_the_allowed_rate() {
        let (mut flood, start) = (Throttled::new(tokio::io::repeat(0)), Instant::now());
        let mut read = async |bytes: u32| {
            for _ in 0..bytes / 1024 {
                flood.read_exact(&mut [0; 1024]).await.unwrap();
            }
            start.elapsed().as_secs_f64().round()
        };
        assert_eq!(read(BURST_BYTES).await, 0.0);
        assert_eq!(read(60 * BYTES_PER_SECOND).await, 60.0);
    }
}
