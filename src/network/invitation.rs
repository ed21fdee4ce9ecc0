//! Where two players meet: an address, a join code and a seat each.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::str::FromStr;
use std::{fmt, io};

use crate::game::{notation, text};
use crate::system::entropy;

pub(crate) const DEFAULT_PORT: u16 = 7447;
/// The longest name that DNS allows.
const MAX_HOST_CHARS: usize = 253;
/// How a save spells [`Route::Server`]. No address can be spelled like this.
const SERVER_ROUTE: &str = "@server";

/// Reads a port as typed. An empty text means the default port.
pub(crate) fn parse_port(typed: &str) -> Result<u16, String> {
    match text::fold(typed).as_str() {
        "" => Ok(DEFAULT_PORT),
        port => port.parse().map_err(|_| format!("a port is a number up to {}", u16::MAX)),
    }
}

/// A machine's name or IP address, and a port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Address {
    pub(crate) host: String,
    pub(crate) port: u16,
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
        let is_name = (1..=MAX_HOST_CHARS).contains(&host.len())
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Code(u64);

impl Code {
    pub(crate) fn draw() -> io::Result<Self> {
        entropy::bytes().map(u64::from_le_bytes).map(Self::new)
    }

    pub(crate) fn new(number: u64) -> Self {
        Self(number % 1_000_000_000)
    }

    /// Whether the other is this code, but for a slip or two in typing it.
    pub(crate) fn resembles(self, other: Self) -> bool {
        let (ours, theirs) = (self.to_string(), other.to_string());
        ours.bytes().zip(theirs.bytes()).filter(|(ours, theirs)| ours != theirs).count() <= 2
    }
}

impl FromStr for Code {
    type Err = String;

    fn from_str(input: &str) -> Result<Self, Self::Err> {
        // Other words may have been copied after it.
        let pasted = text::pasted_after("join", input);
        let words = pasted.split(' ').take_while(|word| !word.starts_with(char::is_alphabetic));
        let digits = String::from_iter(words).trim_end_matches(['.', ',']).replace('-', "");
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Invitation {
    pub(crate) seat: Seat,
    pub(crate) route: Route,
    /// A new host has none until one is drawn, and a game that is settled has none any more.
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

/// Somebody who is waiting in a server's lobby.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OpenInvitation {
    pub(crate) code: Code,
    /// Who is waiting, and under what rules.
    pub(crate) description: String,
    /// The reader's own seat, if this is a friend who waits in their unfinished game.
    pub(crate) own_seat: Option<Seat>,
}

/// Who an opponent on a server is, whatever they call themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum PlayerId {
    /// A hash of their key and the server's own secret, so it tells nothing of the key.
    #[strum(to_string = "{0}")]
    Key(u64),
    /// Somebody for whom the server keeps nothing, and so cannot know again.
    Guest,
    /// The player's own key, in another window.
    Yourself,
}

impl FromStr for PlayerId {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let named = || notation::choice(&[Self::Guest, Self::Yourself], word);
        word.parse()
            .ok()
            .map(Self::Key)
            .or_else(named)
            .ok_or("expected a number, guest or yourself")
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tcp(address) => address.fmt(f),
            Self::Server => f.write_str(SERVER_ROUTE),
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
        line.parse().map(Self::guest_on_server)
    }

    /// Reads `ADDRESS CODE`, with or without the command that a host shows before them.
    pub(crate) fn from_command(line: &str) -> Result<Self, String> {
        let line = text::pasted_after("join", line);
        let (address, code) = text::first_word(&line);
        Ok(Self::guest(address.parse()?, code.parse()?))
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
        let (route, code) = text::first_word(rest);
        let route = if route == SERVER_ROUTE { Route::Server } else { Route::Tcp(route.parse()?) };
        let code = (!code.is_empty()).then(|| code.parse()).transpose()?;
        Ok(Self { seat, route, code })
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
    fn what_a_paste_brings_along_is_left_out() {
        let expected = Invitation::from_command("10.0.0.7:7447 482-913-057");
        for pasted in [
            "`battleship join 10.0.0.7:7447 482-913-057`",
            "$ battleship join 10.0.0.7:7447 482-913-057",
            "│ battleship join 10.0.0.7:7447 482-913-057 │\n│ That address works on 1 machine │",
            "Run `./battleship join 10.0.0.7:7447 482-913-057`.",
            "“10.0.0.7:7447 482-913-057.”",
            "│   battleship join 10.0.0.7:7447 482-913-057   │",
            "| battleship join 10.0.0.7:7447 |\n| 482-913-057 |",
        ] {
            assert_eq!(Invitation::from_command(pasted), expected, "{pasted}");
        }
        let on_server = Invitation::from_server_command("│ $ ssh -t host join 482-913-057. │");
        assert_eq!(on_server.unwrap().code, expected.unwrap().code);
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
