//! Where a machine can be called.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use crate::game::text;

pub(crate) const DEFAULT_PORT: u16 = 7447;

/// Reads a port as typed. Nothing at all is the usual one.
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
