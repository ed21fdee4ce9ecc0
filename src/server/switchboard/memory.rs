//! What the switchboard remembers after a visitor has gone: their last lines, and their wrong
//! codes.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use crate::network::{Code, Seat};

/// Beyond this many pieces of mail, the oldest is forgotten. Its game is then settled only when
/// both players resume it.
const MOST_KEPT: usize = 1000;

/// The lines that players have left for opponents who were away, oldest first. They let both come
/// to the same result for a game, even if the two are never connected together again.
#[derive(Default)]
pub(super) struct Mailbox(VecDeque<Mail>);

/// Lines that are addressed to one seat of the game with this code.
struct Mail {
    code: Code,
    to: Seat,
    lines: Vec<String>,
}

impl Mailbox {
    /// Keeps these lines, in place of any earlier ones for the same seat.
    pub(super) fn keep(&mut self, code: Code, to: Seat, lines: Vec<String>) {
        self.0.retain(|mail| (mail.code, mail.to) != (code, to));
        if self.0.len() == MOST_KEPT {
            self.0.pop_front();
        }
        self.0.push_back(Mail { code, to, lines });
    }

    pub(super) fn find(&self, code: Code, to: Seat) -> Option<&[String]> {
        self.0.iter().find(|mail| (mail.code, mail.to) == (code, to)).map(|mail| &mail.lines[..])
    }

    pub(super) fn forget(&mut self, code: Code) {
        self.0.retain(|mail| mail.code != code);
    }
}

/// An address may try this many wrong codes in any [`PERIOD`].
pub(super) const MOST_PER_ADDRESS: usize = 10;
const PERIOD: Duration = Duration::from_secs(10 * 60);
/// Beyond this many wrong codes from all addresses together, the oldest is forgotten early.
const MOST_REMEMBERED: usize = 10_000;

/// The wrong codes of the last [`PERIOD`], oldest first. They are counted by address, since a new
/// connection or key costs nothing.
#[derive(Default)]
pub(super) struct WrongCodes(VecDeque<WrongCode>);

struct WrongCode {
    origin: IpAddr,
    expires: Instant,
}

impl WrongCodes {
    pub(super) fn count(&mut self, origin: IpAddr, now: Instant) {
        if self.0.len() == MOST_REMEMBERED {
            self.0.pop_front();
        }
        self.0.push_back(WrongCode { origin, expires: now + PERIOD });
    }

    /// How long this address must wait before it tries another code, if at all.
    pub(super) fn wait_for(&mut self, origin: IpAddr, now: Instant) -> Option<Duration> {
        self.0.retain(|wrong| wrong.expires > now);
        let mut newest_first = self.0.iter().rev().filter(|wrong| wrong.origin == origin);
        newest_first.nth(MOST_PER_ADDRESS - 1).map(|wrong| wrong.expires - now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_waits_until_its_oldest_wrong_code_is_forgotten() {
        let (guesser, other) = (IpAddr::from([127, 0, 0, 1]), IpAddr::from([127, 0, 0, 2]));
        let (start, mut codes) = (Instant::now(), WrongCodes::default());
        let at = |seconds: usize| start + Duration::from_secs(seconds as u64);
        for second in 0..MOST_PER_ADDRESS {
            assert_eq!(codes.wait_for(guesser, at(second)), None);
            codes.count(guesser, at(second));
        }
        assert_eq!(codes.wait_for(guesser, at(100)), Some(Duration::from_secs(500)));
        assert_eq!(codes.wait_for(other, at(100)), None);
        assert_eq!(codes.wait_for(guesser, at(600)), None);
    }
}
