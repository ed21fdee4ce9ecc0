//! Calling a host, and calling again when the link drops.

use std::io::{self, ErrorKind};
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::shared_link::{SILENCE, SharedLink, Socket};
use super::{GREETING, VERSION};
use crate::game::text;
use crate::play::link_protocol::{Address, Invitation, LinkEvent, Redial};

const REDIAL_PAUSE: Duration = Duration::from_millis(500);

/// Why a call did not get through.
enum ConnectError {
    /// The next one might.
    Temporary(String),
    Permanent(String),
}

/// Once it has got through, a guest always keeps calling.
pub(super) fn call(invitation: Invitation, mut redial: Redial, link: Arc<SharedLink>) {
    thread::spawn(move || {
        while !link.is_closed() {
            match dial(&invitation) {
                Ok(socket) => {
                    let Some(connection) = link.claim(&socket) else { return };
                    link.serve(socket, connection);
                    redial = Redial::Always;
                }
                Err(ConnectError::Temporary(_)) if redial == Redial::Always => {}
                Err(ConnectError::Temporary(reason) | ConnectError::Permanent(reason)) => {
                    return link.report(LinkEvent::Failed(reason));
                }
            }
            thread::sleep(REDIAL_PAUSE);
        }
    });
}

fn dial(Invitation { address, code, .. }: &Invitation) -> Result<Socket, ConnectError> {
    let unreachable = |error: io::Error| {
        ConnectError::Temporary(match error.kind() {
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
    socket.write(&format!("{GREETING} {VERSION} {code}")).map_err(unreachable)?;

    let reply = text::clean(&socket.read().and_then(Result::ok).unwrap_or_default());
    match reply.strip_prefix(GREETING).map(|rest| text::first_word(rest.trim_start())) {
        Some((VERSION, "welcome")) => Ok(socket),
        Some((VERSION, "wrong-code")) => Err(ConnectError::Permanent(
            "wrong join code; check it against the host's screen".into(),
        )),
        Some((VERSION, "busy")) => {
            Err(ConnectError::Temporary("the host already has a guest; ask for a new game".into()))
        }
        Some((version, _)) if version != VERSION => Err(ConnectError::Permanent(format!(
            "the host speaks link version {} and this is {VERSION}; both install the same release",
            text::excerpt(version)
        ))),
        _ => Err(ConnectError::Temporary(format!(
            "no game answers at {address}; check the address and port"
        ))),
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
