//! Where two players meet.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::str::FromStr;

use crate::game::{notation, text};

pub(crate) const DEFAULT_PORT: u16 = 7447;

/// Reads a port as typed. Nothing at all is the usual one.
pub(crate) fn parse_port(typed: &str) -> Result<u16, String> {
    match text::fold(typed).as_str() {
        "" => Ok(DEFAULT_PORT),
        port => port.parse().map_err(|_| format!("a port is a number up to {}", u16::MAX)),
    }
}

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
    /// Where the host listens, or where the guest calls.
    pub(crate) address: Address,
    /// A new host has none until the operating system draws one.
    pub(crate) code: Option<Code>,
}

impl Invitation {
    pub(crate) fn host(bind: Option<IpAddr>, port: u16) -> Self {
        let address = SocketAddr::new(bind.unwrap_or(Ipv4Addr::UNSPECIFIED.into()), port).into();
        Self { seat: Seat::Host, address, code: None }
    }

    pub(crate) fn guest(address: Address, code: Code) -> Self {
        Self { seat: Seat::Guest, address, code: Some(code) }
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
        write!(f, "{} {}", self.seat, self.address)?;
        self.code.map_or(Ok(()), |code| write!(f, " {code}"))
    }
}

impl FromStr for Invitation {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        let line = text::clean(line);
        let (seat, rest) = text::first_word(&line);
        let seat = notation::choice(&[Seat::Host, Seat::Guest], seat);
        Ok(Self { seat: seat.ok_or("expected host or guest")?, ..Self::from_command(rest)? })
    }
}

/// A machine's name or IP address, and a port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Address {
    pub(crate) host: String,
    pub(crate) port: u16,
}

impl Address {
    /// The longest name that DNS allows.
    const MAX_HOST_CHARS: usize = 253;
}

impl From<SocketAddr> for Address {
    fn from(socket: SocketAddr) -> Self {
        Self { host: socket.ip().to_string(), port: socket.port() }
    }
}

impl FromStr for Address {
    type Err = String;

    fn from_str(input: &str) -> Result<Self, Self::Err> {
        let folded = text::fold(input);
        if let Ok(ip) = folded.trim_matches(['[', ']']).parse::<IpAddr>() {
            return Ok(SocketAddr::new(ip, DEFAULT_PORT).into());
        }
        if let Ok(socket) = folded.parse::<SocketAddr>() {
            return Ok(socket.into());
        }
        let (host, port) = match folded.split_once(':') {
            Some((host, port)) => (host, port.parse().ok()),
            None => (folded.as_str(), Some(DEFAULT_PORT)),
        };
        let is_name = (1..=Self::MAX_HOST_CHARS).contains(&host.len())
            && host.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '.' | '-' | '_'));
        let address = port.filter(|_| is_name).map(|port| Self { host: host.into(), port });
        address.ok_or_else(|| format!("an address looks like 192.168.1.20:{DEFAULT_PORT}"))
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port } = self;
        if host.contains(':') { write!(f, "[{host}]:{port}") } else { write!(f, "{host}:{port}") }
    }
}

/// Nine digits that admit a guest. Digits can be read out in any language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Code(u64);

impl Code {
    pub(crate) fn new(random: u64) -> Self {
        Self(random % 1_000_000_000)
    }
}

impl FromStr for Code {
    type Err = String;

    fn from_str(input: &str) -> Result<Self, Self::Err> {
        let digits = text::fold(input).replace([' ', '-'], "");
        let is_code = digits.len() == 9 && digits.bytes().all(|byte| byte.is_ascii_digit());
        let code = digits.parse().ok().filter(|_| is_code).map(Self);
        code.ok_or_else(|| "a join code is nine digits, like 482-913-057".into())
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let group = |unit: u64| self.0 / unit % 1000;
        write!(f, "{:03}-{:03}-{:03}", group(1_000_000), group(1000), group(1))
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
}
