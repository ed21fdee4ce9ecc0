//! Where two players meet.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::str::FromStr;

use super::{Address, Code};
use crate::game::{notation, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    Host,
    Guest,
}

impl Seat {
    pub(crate) fn other(self) -> Self {
        match self {
            Self::Host => Self::Guest,
            Self::Guest => Self::Host,
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Host => "host",
            Self::Guest => "guest",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Invitation {
    pub(crate) seat: Seat,
    pub(crate) route: Route,
    /// A new host has none until the operating system draws one.
    pub(crate) code: Option<Code>,
}

/// What carries a game between two players who are apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Medium {
    Tcp,
    Server,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Route {
    /// Where the host listens, or where the guest calls.
    Tcp(Address),
    /// Both players are visitors to one server, and the code is all that they need.
    Server,
}

/// An invitation that a server shows to all its visitors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OpenInvitation {
    pub(crate) code: Code,
    /// Who is waiting, and under what rules.
    pub(crate) description: String,
}

impl Route {
    /// In a save. No address can be spelled like this.
    const SERVER: &str = "@server";
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tcp(address) => address.fmt(f),
            Self::Server => f.write_str(Self::SERVER),
        }
    }
}

impl Invitation {
    pub(crate) fn host(bind: Option<IpAddr>, port: u16) -> Self {
        let address = SocketAddr::new(bind.unwrap_or(Ipv4Addr::UNSPECIFIED.into()), port).into();
        Self { seat: Seat::Host, route: Route::Tcp(address), code: None }
    }

    pub(crate) fn guest(address: Address, code: Code) -> Self {
        Self { seat: Seat::Guest, route: Route::Tcp(address), code: Some(code) }
    }

    pub(crate) fn host_on_server() -> Self {
        Self { seat: Seat::Host, route: Route::Server, code: None }
    }

    pub(crate) fn guest_on_server(code: Code) -> Self {
        Self { seat: Seat::Guest, route: Route::Server, code: Some(code) }
    }

    /// Reads a code, alone or at the end of the `ssh` command that a host shows.
    pub(crate) fn from_server_command(line: &str) -> Result<Self, String> {
        let line = text::fold(line);
        let code = line.rsplit_once("join ").map_or(line.as_str(), |(_, code)| code);
        code.parse().map(Self::guest_on_server)
    }

    /// Reads `ADDRESS CODE`, with or without the command that a host shows before them.
    pub(crate) fn from_command(line: &str) -> Result<Self, String> {
        let line = text::fold(line);
        let mut words = line.split(' ').skip_while(|word| matches!(*word, "battleship" | "join"));
        let address = words.next().unwrap_or_default().parse()?;
        Ok(Self::guest(address, words.collect::<String>().parse()?))
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.seat, self.route)?;
        self.code.map_or(Ok(()), |code| write!(f, " {code}"))
    }
}

impl FromStr for Invitation {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        let line = text::clean(line);
        let (seat, rest) = text::first_word(&line);
        let seat = notation::choice(&[Seat::Host, Seat::Guest], seat);
        let seat = seat.ok_or("expected host or guest")?;
        let guest = match rest.strip_prefix(Route::SERVER) {
            Some(code) => Self::guest_on_server(code.parse()?),
            None => Self::from_command(rest)?,
        };
        Ok(Self { seat, ..guest })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invitation_is_read_as_people_pass_it_on() {
        for (typed, expected) in [
            ("battleship join 127.0.0.1:99 001-002-003", "guest 127.0.0.1:99 001-002-003"),
            ("LocalHost 001 002 003", "guest localhost:7447 001-002-003"),
            ("::1 001002003", "guest [::1]:7447 001-002-003"),
            ("join [::1]:5 001-002-003", "guest [::1]:5 001-002-003"),
        ] {
            let invitation = Invitation::from_command(typed).unwrap();
            assert_eq!(invitation.to_string(), expected);
            assert_eq!(expected.parse(), Ok(invitation));
        }
        for typed in
            ["", "localhost", "localhost:99999 001002003", "localhost 12345", "a/b 001002003"]
        {
            assert!(Invitation::from_command(typed).is_err(), "{typed:?}");
        }
    }

    #[test]
    fn on_a_server_the_code_is_enough() {
        for typed in ["001 002 003", "join 001002003", "ssh -t -p 2222 join.test join 001-002-003"]
        {
            let invitation = Invitation::from_server_command(typed).unwrap();
            assert_eq!(invitation.to_string(), "guest @server 001-002-003");
            assert_eq!(invitation.to_string().parse(), Ok(invitation));
        }
        assert!(Invitation::from_server_command("127.0.0.1:7447 001-002-003").is_err());
    }
}
