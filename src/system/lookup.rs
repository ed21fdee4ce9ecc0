//! Looks up the addresses of a host name.

use std::io;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::process::Command;

/// The addresses of a host. A build with musl knows only DNS and `/etc/hosts`, so for a name such
/// as `laptop.local` it also asks the system's own resolver.
pub(crate) fn addresses(host: &str, port: u16) -> io::Result<Vec<SocketAddr>> {
    match (host, port).to_socket_addrs() {
        Err(error) if cfg!(target_env = "musl") => ask_getent(host, port).ok_or(error),
        found => found.map(Vec::from_iter),
    }
}

/// `getent` prints a line for each address and kind of socket, with the address first.
fn ask_getent(host: &str, port: u16) -> Option<Vec<SocketAddr>> {
    let answer = Command::new("getent").args(["ahosts", "--", host]).output().ok()?;
    let lines = String::from_utf8_lossy(&answer.stdout);
    let ips = lines.lines().filter_map(|line| line.split_whitespace().next()?.parse().ok());
    let mut found = Vec::from_iter(ips.map(|ip: IpAddr| SocketAddr::new(ip, port)));
    found.dedup();
    (!found.is_empty()).then_some(found)
}

#[cfg(test)]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod tests {
    use super::*;

    #[test]
    fn getent_finds_each_address_once() {
        let found = ask_getent("localhost", 7447).unwrap();
        let loopback = SocketAddr::from(([127, 0, 0, 1], 7447));
        assert_eq!(found.iter().filter(|&&address| address == loopback).count(), 1, "{found:?}");
    }
}
