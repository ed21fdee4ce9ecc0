//! Calling a host, and calling again when the link drops.

use std::io::{self, ErrorKind};
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use thiserror::Error;

use super::GREETING;
use super::shared_link::{SILENCE, SharedLink, Socket};
use crate::game::{notation, text};
use crate::session::network::protocol::{Address, Code, LinkEvent, LinkVersion, Redial};

const REDIAL_PAUSE: Duration = Duration::from_millis(500);

/// Why a call did not get through.
#[derive(Debug, Error)]
enum ConnectError {
    #[error("{0}")]
    Unreachable(String),
    #[error("the host already has a guest; ask for a new game")]
    Busy,
    /// No later call would get through either.
    #[error("{0}")]
    Refused(String),
    /// The host's rules need another version, which we speak too.
    #[error(
        "the host speaks link version {0}, but would not go on in it; both install the same release"
    )]
    Version(LinkVersion),
}

/// Once it has got through, a guest always keeps calling.
pub(super) fn call(
    address: Address,
    code: Option<Code>,
    mut version: LinkVersion,
    mut redial: Redial,
    link: Arc<SharedLink>,
) {
    thread::spawn(move || {
        while !link.is_closed() {
            match dial_in_any_version(&address, code, &mut version) {
                Ok(socket) => {
                    let Some(connection) = link.claim(&socket) else { return };
                    link.serve(socket, connection);
                    redial = Redial::Always;
                }
                Err(
                    ConnectError::Unreachable(_) | ConnectError::Busy | ConnectError::Version(_),
                ) if redial == Redial::Always => {}
                Err(error) => return link.report(LinkEvent::Failed(error.to_string())),
            }
            thread::sleep(REDIAL_PAUSE);
        }
    });
}

/// A new guest cannot know the rules, and so which version they need, until the host says.
fn dial_in_any_version(
    address: &Address,
    code: Option<Code>,
    version: &mut LinkVersion,
) -> Result<Socket, ConnectError> {
    let outcome = dial(address, code, *version);
    let Err(ConnectError::Version(needed)) = outcome else { return outcome };
    *version = needed;
    match dial(address, code, needed) {
        Err(ConnectError::Unreachable(_)) => Err(ConnectError::Version(needed)),
        outcome => outcome,
    }
}

fn dial(
    address: &Address,
    code: Option<Code>,
    version: LinkVersion,
) -> Result<Socket, ConnectError> {
    let unreachable = |error: io::Error| {
        ConnectError::Unreachable(match error.kind() {
            ErrorKind::ConnectionRefused => {
                format!(
                    "{address} refused the connection; check the address, and that the host is waiting"
                )
            }
            _ => format!(
                "cannot reach {address}: {error}; check the address and the host's firewall"
            ),
        })
    };
    let mut socket = connect(address).and_then(Socket::new).map_err(unreachable)?;
    let code = code.map(|code| code.to_string()).unwrap_or_default();
    socket.write(&format!("{GREETING} {version} {code}")).map_err(unreachable)?;

    let reply = text::clean(&socket.read().and_then(Result::ok).unwrap_or_default());
    let no_game = || {
        ConnectError::Unreachable(format!(
            "no game answers at {address}; check the address and port"
        ))
    };
    let (theirs, word) =
        text::first_word(reply.strip_prefix(GREETING).ok_or_else(no_game)?.trim_start());
    match (notation::choice(&LinkVersion::ALL, theirs), word) {
        (None, _) => Err(ConnectError::Refused(format!(
            "the host speaks link version {}, which this release does not; both install the same release",
            text::excerpt(theirs)
        ))),
        (Some(theirs), _) if theirs != version => Err(ConnectError::Version(theirs)),
        (_, "welcome") => Ok(socket),
        (_, "busy") => Err(ConnectError::Busy),
        (_, "wrong-code") => {
            Err(ConnectError::Refused("wrong join code; check it against the host's screen".into()))
        }
        _ => Err(no_game()),
    }
}

/// Tries each of a name's addresses in turn.
fn connect(Address { host, port }: &Address) -> io::Result<TcpStream> {
    let mut outcome = Err(ErrorKind::HostUnreachable.into());
    for address in (host.as_str(), *port).to_socket_addrs()? {
        outcome = outcome.or_else(|_| TcpStream::connect_timeout(&address, SILENCE));
    }
    outcome
}
