//! Calling a host, and calling again when the link drops.

use std::io::{self, ErrorKind};
use std::net::TcpStream;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use thiserror::Error;

use super::channel::{self, Channel, HandshakeError, SILENCE};
use super::{SharedLink, WELCOME};
use crate::network::{Address, Code, LinkEvent};
use crate::system::lookup;

const REDIAL_PAUSE: Duration = Duration::from_millis(500);
/// Whoever answers a call gets a guess at the code, so a failed handshake is repeated no faster
/// than a host answers guesses.
const PAUSE_AFTER_HANDSHAKE: Duration = Duration::from_secs(1);

/// Why a call did not get through.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
enum DialError {
    #[error("{0}")]
    Unreachable(String),
    #[error("no game answers at {0}; check the address and port")]
    NoGame(Address),
    #[error("wrong join code; check it against the host's screen")]
    WrongCode,
    #[error("the host has another release; both players need to upgrade to the latest")]
    OtherVersion,
    #[error("the host already has a guest; ask for a new game")]
    Busy,
    #[error("the host is being sent too many wrong codes; try again in a moment")]
    TryLater,
}

impl DialError {
    /// Whether bytes that were altered on the way would look like this. A new guest then tries
    /// once more.
    fn may_be_damage(&self) -> bool {
        matches!(self, Self::NoGame(_) | Self::WrongCode)
    }

    /// What a guest who goes on calling is told.
    fn notice(&self) -> Option<String> {
        match self {
            Self::WrongCode => Some("the host has another game open; still calling".into()),
            Self::OtherVersion | Self::TryLater => Some(self.to_string()),
            Self::Unreachable(_) | Self::NoGame(_) | Self::Busy => None,
        }
    }
}

pub(super) fn call(address: Address, code: Code, is_resumed: bool, link: Arc<SharedLink>) {
    thread::spawn(move || {
        let (mut last_error, first_call) = (None, Instant::now());
        while !link.is_closed() {
            let error = match dial(&address, code) {
                Ok(Channel { incoming, outgoing }) => {
                    let Ok(connection) = link.claim(outgoing) else { return };
                    link.serve(incoming, connection);
                    last_error = None;
                    thread::sleep(REDIAL_PAUSE);
                    continue;
                }
                Err(error) => error,
            };
            // Once it has got through, a guest keeps calling, since anyone can forge a refusal.
            let keeps_calling = is_resumed || link.has_ever_connected();
            // A busy host may still be holding our own broken call, until it notices the silence.
            let may_be_us = error == DialError::Busy
                && last_error.is_some()
                && first_call.elapsed() < 3 * SILENCE;
            if keeps_calling || may_be_us {
                let is_news = last_error.as_ref() != Some(&error);
                if let Some(notice) = error.notice().filter(|_| is_news) {
                    link.report(LinkEvent::Notice(notice));
                }
                thread::sleep(if error.may_be_damage() {
                    PAUSE_AFTER_HANDSHAKE
                } else {
                    REDIAL_PAUSE
                });
            } else if last_error.is_some() || !error.may_be_damage() {
                return link.report(LinkEvent::Failed(error.to_string()));
            }
            last_error = Some(error);
        }
    });
}

fn dial(address: &Address, code: Code) -> Result<Channel, DialError> {
    let stream = connect(address).map_err(|error| unreachable(address, &error))?;
    let mut channel = channel::call(stream, code).map_err(|error| match error {
        HandshakeError::Broken => DialError::NoGame(address.clone()),
        HandshakeError::WrongCode => DialError::WrongCode,
        HandshakeError::TryLater => DialError::TryLater,
        HandshakeError::OtherVersion(_) => DialError::OtherVersion,
    })?;
    match channel.incoming.read() {
        Some(Ok(word)) if word == WELCOME => Ok(channel),
        Some(_) => Err(DialError::Busy),
        None => Err(DialError::NoGame(address.clone())),
    }
}

/// Tries each of a name's addresses in turn.
fn connect(Address { host, port }: &Address) -> io::Result<TcpStream> {
    let mut outcome = Err(ErrorKind::HostUnreachable.into());
    for address in lookup::addresses(host, *port)? {
        outcome = outcome.or_else(|_| TcpStream::connect_timeout(&address, SILENCE));
    }
    outcome
}

fn unreachable(address: &Address, error: &io::Error) -> DialError {
    DialError::Unreachable(match error.kind() {
        ErrorKind::ConnectionRefused => format!(
            "{address} refused the connection; check the address, and that the host is waiting"
        ),
        _ => format!("cannot reach {address}: {error}; check the address and the host's firewall"),
    })
}
