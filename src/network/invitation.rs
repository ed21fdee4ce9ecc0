//! How two players find each other: the address, the join code and each player's seat, as people
//! type them and as a save holds them.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::str::FromStr;
use std::{fmt, io};

use crate::game::{notation, text};
use crate::system::entropy;

pub(crate) const DEFAULT_PORT: u16 = 7447;
/// The longest name that DNS allows.
const MAX_HOST_CHARS: usize = 253;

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

/// The join code that admits a guest. It is nine digits, which can be read out in any language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Code(u64);

impl Code {
    /// A new code, from the operating system's random numbers.
    pub(crate) fn draw() -> io::Result<Self> {
        entropy::bytes().map(u64::from_le_bytes).map(Self::new)
    }

    pub(crate) fn new(number: u64) -> Self {
        Self(number % 1_000_000_000)
    }

    /// Whether the two codes differ in at most two digits, as if one were the other mistyped.
    pub(crate) fn resembles(self, other: Self) -> bool {
        let (ours, theirs) = (self.to_string(), other.to_string());
        ours.bytes().zip(theirs.bytes()).filter(|(ours, theirs)| ours != theirs).count() <= 2
    }
}

impl FromStr for Code {
    type Err = String;

    fn from_str(input: &str) -> Result<Self, Self::Err> {
        // Other words may have been copied after the code.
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

/// A player's role in a network game: the host invites, and the guest joins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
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

/// Everything that one player needs to open the link, at first or when resuming.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Invitation {
    pub(crate) seat: Seat,
    pub(crate) route: Route,
    /// A new host has no code until one is drawn. A game whose result is settled has none either.
    pub(crate) code: Option<Code>,
}

/// What carries a game between two players who are apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Medium {
    Tcp,
    Server,
}

/// The way to the other player. It is displayed as a save spells it.
#[derive(Clone, Debug, PartialEq, Eq, strum::Display)]
pub(crate) enum Route {
    /// Where the host listens, or where the guest calls.
    #[strum(to_string = "{0}")]
    Tcp(Address),
    /// Both players are visitors to one server, and the code is all that they need.
    #[strum(to_string = "@server")]
    Server,
}

/// What a host tells a friend, to bring them into the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Directions {
    /// The command that the friend runs.
    pub(crate) command: String,
    /// From where the address can be called, and what else to try, a sentence each.
    pub(crate) notes: Vec<String>,
    pub(crate) code: Code,
}

#[cfg(feature = "ssh")]
impl Directions {
    /// For a host who is a visitor to the server at this address.
    pub(crate) fn over_ssh(server: &Address, code: Code, listed_as: Option<&str>) -> Self {
        let note = match listed_as {
            Some(name) => format!("The lobby also shows it to everyone, as \"{name}\"."),
            None => "For a friend who is already on this server, the code is enough.".into(),
        };
        let command = format!("ssh -t -p {} {} join {code}", server.port, server.host);
        Self { command, notes: vec![note], code }
    }
}

/// Somebody who is waiting in a server's lobby.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OpenInvitation {
    pub(crate) code: Code,
    /// Who is waiting, and under what rules.
    pub(crate) description: String,
    /// If a friend is waiting to go on with an unfinished game, the seat in that game of the player
    /// who is looking at the lobby.
    pub(crate) own_seat: Option<Seat>,
}

/// Who an opponent on a server is, whatever they call themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum PlayerId {
    /// A hash of their SSH key and the server's own secret, so that it does not give the key away.
    #[strum(to_string = "{0}")]
    Key(u64),
    /// A visitor for whom the server keeps nothing, and whom it cannot recognise later. Such a
    /// visitor may have either [`Seat`].
    Guest,
    /// The player's own key, in another window.
    Yourself,
}

impl FromStr for PlayerId {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let named = notation::choice(&[Self::Guest, Self::Yourself], word);
        named.or(word.parse().ok().map(Self::Key)).ok_or("expected a number, guest or yourself")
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
        let is_server = route == Route::Server.to_string();
        let route = if is_server { Route::Server } else { Route::Tcp(route.parse()?) };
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
        let on_server =
            "│ $ ssh -t host join 482-913-057. │".parse().map(Invitation::guest_on_server);
        assert_eq!(on_server.unwrap().code, expected.unwrap().code);
    }

    #[test]
    fn on_a_server_the_code_is_enough() {
        for typed in ["001 002 003", "join 001002003", "ssh -t -p 2222 join.test join 001-002-003"]
        {
            let invitation = typed.parse().map(Invitation::guest_on_server).unwrap();
            assert_eq!(invitation.to_string(), "guest @server 001-002-003");
            assert_eq!(invitation.to_string().parse(), Ok(invitation));
        }
        assert!("127.0.0.1:7447 001-002-003".parse().map(Invitation::guest_on_server).is_err());
    }
}
