//! Counting connections against their limits.

use std::collections::VecDeque;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use thiserror::Error;
use tokio::sync::oneshot;

use super::Limits;

pub(super) struct Places {
    limits: Limits,
    taken: Mutex<Taken>,
}

#[derive(Default)]
struct Taken {
    /// One for each connection.
    origins: Vec<IpAddr>,
    /// One for each that is logging in, oldest first. Dropping it cuts that one off.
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
