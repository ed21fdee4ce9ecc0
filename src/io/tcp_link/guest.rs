//! Calling a host, and calling again when the link drops.

use std::io::{self, ErrorKind};
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::wire::{SILENCE, Socket, Wire};
use super::{GREETING, VERSION};
use crate::game::text;
use crate::play::link_protocol::{Address, Invitation, LinkEvent, Patience};

const REDIAL: Duration = Duration::from_millis(500);

/// Why a call did not get through.
enum ConnectError {
    /// The next one might.
    ForNow(String),
    ForGood(String),
}

/// Once it has got through, a guest always keeps calling.
pub(super) fn call(invitation: Invitation, mut patience: Patience, wire: Arc<Wire>) {
    thread::spawn(move || {
        while !wire.is_closed() {
            match knock(&invitation) {
                Ok(socket) => {
                    let Some(connection) = wire.claim(&socket) else { return };
                    wire.serve(socket, connection);
                    patience = Patience::KeepCalling;
                }
                Err(ConnectError::ForNow(_)) if patience == Patience::KeepCalling => {}
                Err(ConnectError::ForNow(reason) | ConnectError::ForGood(reason)) => {
                    return wire.report(LinkEvent::Failed(reason));
                }
            }
            thread::sleep(REDIAL);
        }
    });
}

fn knock(Invitation { address, code, .. }: &Invitation) -> Result<Socket, ConnectError> {
    let unreachable = |error: io::Error| {
        ConnectError::ForNow(match error.kind() {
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
        Some((VERSION, "wrong-code")) => {
            Err(ConnectError::ForGood("wrong join code; check it against the host's screen".into()))
        }
        Some((VERSION, "busy")) => {
            Err(ConnectError::ForNow("the host already has a guest; ask for a new game".into()))
        }
        Some((version, _)) if version != VERSION => Err(ConnectError::ForGood(format!(
            "the host speaks link version {} and this is {VERSION}; both install the same release",
            text::excerpt(version)
        ))),
        _ => Err(ConnectError::ForNow(format!(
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
