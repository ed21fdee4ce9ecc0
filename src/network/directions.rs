//! What a host tells a friend, to bring them into the game.

use std::net::{IpAddr, SocketAddr};

use super::Code;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Directions {
    /// What the friend runs.
    pub(crate) command: String,
    /// How far the address reaches, and what else to try, a sentence each.
    pub(crate) notes: Vec<String>,
    pub(crate) code: Code,
}

impl Directions {
    /// The most further addresses to list. Nobody would try more.
    const MOST_OTHERS: usize = 4;

    /// For a host that listens on one address.
    pub(crate) fn to(address: SocketAddr, code: Code) -> Self {
        let notes = Vec::from_iter(reach(address.ip()).map(String::from));
        Self { command: format!("battleship join {address} {code}"), notes, code }
    }

    /// For a host that listens on all its `addresses`, the likeliest first. `local` is the loopback
    /// address, which serves if there is no other. An IPv6 socket may or may not take IPv4 calls.
    pub(crate) fn among(
        local: SocketAddr,
        takes_ipv4: bool,
        addresses: &[IpAddr],
        code: Code,
    ) -> Self {
        let mut usable = Vec::new();
        for &ip in addresses {
            let is_heard = if ip.is_ipv4() { takes_ipv4 } else { local.is_ipv6() };
            if is_heard && !ip.is_loopback() && !usable.contains(&ip) {
                usable.push(ip);
            }
        }
        let mut usable = usable.into_iter();
        let address = SocketAddr::new(usable.next().unwrap_or(local.ip()), local.port());
        let others: Vec<_> = usable.take(Self::MOST_OTHERS).map(|ip| ip.to_string()).collect();
        let mut directions = Self::to(address, code);
        if !others.is_empty() {
            directions.notes.push(format!("This machine is also {}.", others.join(", ")));
        }
        directions
    }

    /// For a host who is a visitor to the server at this address.
    #[cfg(feature = "ssh")]
    pub(crate) fn over_ssh(server: &super::Address, code: Code, listed_as: Option<&str>) -> Self {
        let note = match listed_as {
            Some(name) => format!("The lobby also shows it to everyone, as \"{name}\"."),
            None => "For a friend who is already on this server, the code is enough.".into(),
        };
        let command = format!("ssh -t -p {} {} join {code}", server.port, server.host);
        Self { command, notes: vec![note], code }
    }
}

fn reach(address: IpAddr) -> Option<&'static str> {
    let is_private = match address {
        IpAddr::V4(ip) => ip.is_private() || ip.is_link_local(),
        IpAddr::V6(ip) => ip.is_unique_local(),
    };
    if address.is_loopback() {
        Some("That address works on this machine only, or through a tunnel.")
    } else {
        is_private.then_some("That address works on this network only.")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn directions(default_route: Option<&str>, interfaces: &[&str]) -> String {
        let ip = |text: &str| text.parse().unwrap();
        let interfaces: Vec<_> = default_route.iter().chain(interfaces).copied().map(ip).collect();
        let local = "127.0.0.1:7447".parse().unwrap();
        let directions = Directions::among(local, true, &interfaces, Code::new(1));
        [vec![directions.command], directions.notes].concat().join("\n")
    }

    #[test]
    fn the_default_route_beats_a_virtual_machines_network() {
        assert_eq!(
            directions(Some("10.0.0.7"), &["127.0.0.1", "192.168.56.1", "10.0.0.7", "fd00::7"]),
            "battleship join 10.0.0.7:7447 000-000-001\n\
             That address works on this network only.\n\
             This machine is also 192.168.56.1."
        );
    }

    #[test]
    fn a_socket_that_takes_only_ipv6_offers_no_ipv4_address() {
        let addresses = ["10.0.0.7", "fd00::7"].map(|ip| ip.parse().unwrap());
        let offered =
            Directions::among("[::1]:7447".parse().unwrap(), false, &addresses, Code::new(1));
        assert_eq!(offered.command, "battleship join [fd00::7]:7447 000-000-001");
        assert_eq!(offered.notes, ["That address works on this network only."]);
    }

    #[test]
    fn the_reach_of_the_address_is_told() {
        assert_eq!(
            directions(Some("203.0.113.9"), &[]),
            "battleship join 203.0.113.9:7447 000-000-001"
        );
        assert!(directions(None, &["127.0.0.1"]).contains("on this machine only"));
    }
}
