//! The guest's end of a link: calling the host, and calling again when the connection drops.

use std::io::{self, ErrorKind};
use std::net::TcpStream;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::channel::{self, CallError, TIMEOUT};
use super::{SharedLink, WELCOME};
use crate::network::{Address, Code, LinkEvent};
use crate::system::lookup;
use CallError::{Broken, Busy, OtherVersion, TryLater, Unreachable, WrongCode};

const REDIAL_PAUSE: Duration = Duration::from_millis(500);
/// Whoever answers a call gets one guess at the code. So a guest repeats a failed handshake no
/// faster than a host would answer guesses.
const PAUSE_AFTER_HANDSHAKE: Duration = Duration::from_secs(1);
/// What a guest who keeps calling is told when the host refuses a code that was once right.
const STILL_CALLING: &str = "the host has another game open; still calling";

/// Calls the host again and again, until the link is closed or a new guest's call is refused.
pub(super) fn keep_calling(address: &Address, code: Code, is_resumed: bool, link: &SharedLink) {
    let (mut last_cause, first_call) = (None, Instant::now());
    while !link.state().is_closed {
        let Err(error) = call(address, code, link) else {
            last_cause = None;
            thread::sleep(REDIAL_PAUSE);
            continue;
        };
        let cause = explain(&error, address);
        // Bytes that were altered on the way look like these errors, so a new guest tries twice.
        let may_be_damage = matches!(error, Broken | WrongCode);
        // A host who is busy straight after our own call failed may still be holding that call,
        // until it times out.
        let may_be_busy_with_us =
            matches!(error, Busy) && last_cause.is_some() && first_call.elapsed() < 3 * TIMEOUT;
        // A guest who has once got through never gives up, since anyone can forge a refusal.
        if is_resumed || link.state().connections > 0 || may_be_busy_with_us {
            // The player is told of each cause once, and not of the usual signs of an absent host.
            match error {
                _ if last_cause.as_ref() == Some(&cause) => {}
                WrongCode => link.report(LinkEvent::Notice(STILL_CALLING.into())),
                OtherVersion(_) | TryLater => link.report(LinkEvent::Notice(cause.clone())),
                Unreachable(_) | Broken | Busy => {}
            }
            thread::sleep(if may_be_damage { PAUSE_AFTER_HANDSHAKE } else { REDIAL_PAUSE });
        } else if last_cause.is_some() || !may_be_damage {
            return link.report(LinkEvent::Failed(cause));
        }
        last_cause = Some(cause);
    }
}

/// Makes one call. If it gets through, this returns only when the connection has ended.
fn call(address: &Address, code: Code, link: &SharedLink) -> Result<(), CallError> {
    let channel = Arc::new(channel::call(connect(address).map_err(Unreachable)?, code)?);
    let mut lines = channel.lines();
    if lines.next().ok_or(Broken)?.as_deref() != Ok(WELCOME) {
        return Err(Busy);
    }
    if let Some(connection) = link.attach(&channel) {
        link.serve(connection, &channel, lines);
    }
    Ok(())
}

/// Tries each of the host name's addresses in turn.
fn connect(Address { host, port }: &Address) -> io::Result<TcpStream> {
    let mut outcome = Err(ErrorKind::HostUnreachable.into());
    for address in lookup::addresses(host, *port)? {
        outcome = outcome.or_else(|_| TcpStream::connect_timeout(&address, TIMEOUT));
    }
    outcome
}

fn explain(error: &CallError, address: &Address) -> String {
    match error {
        Unreachable(error) if error.kind() == ErrorKind::ConnectionRefused => format!(
            "{address} refused the connection; check the address, and that the host is waiting"
        ),
        Unreachable(error) => {
            format!("cannot reach {address}: {error}; check the address and the host's firewall")
        }
        Broken => format!("no game answers at {address}; check the address and port"),
        WrongCode => "wrong join code; check it against the host's screen".into(),
        TryLater => "the host is being sent too many wrong codes; try again in a moment".into(),
        Busy => "the host already has a guest; ask for a new game".into(),
        OtherVersion(_) => {
            "the host has another release; both players need to upgrade to the latest".into()
        }
    }
}
