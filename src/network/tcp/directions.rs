//! Finding the address that a host should give to a friend.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};

use crate::network::{Code, Directions};

/// Besides the first address, the directions list at most this many. Nobody would try more.
const MAX_OTHER_ADDRESSES: usize = 4;

/// Directs a friend to the first of `addresses` that the socket takes calls on, or to `fallback` if
/// there is none. An IPv6 socket may or may not take IPv4 calls.
pub(super) fn directions(
    fallback: SocketAddr,
    takes_ipv4: bool,
    addresses: &[IpAddr],
    code: Code,
) -> Directions {
    let mut usable = Vec::new();
    for &ip in addresses {
        let takes_calls = if ip.is_ipv4() { takes_ipv4 } else { fallback.is_ipv6() };
        if takes_calls && !ip.is_loopback() && !usable.contains(&ip) {
            usable.push(ip);
        }
    }
    let mut usable = usable.into_iter();
    let address = usable.next().map_or(fallback, |ip| SocketAddr::new(ip, fallback.port()));
    let others = Vec::from_iter(usable.take(MAX_OTHER_ADDRESSES).map(|ip| ip.to_string()));
    let also = (!others.is_empty()).then(|| format!("This machine is also {}.", others.join(", ")));
    let notes = warning(address.ip()).map(String::from).into_iter().chain(also).collect();
    Directions { command: format!("battleship join {address} {code}"), notes, code }
}

/// A warning for an address that cannot be called from everywhere.
fn warning(address: IpAddr) -> Option<&'static str> {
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

/// This machine's addresses. The default route's comes first, since the others often belong to
/// virtual machines.
pub(super) fn own_addresses() -> Vec<IpAddr> {
    let interfaces = reachable(if_addrs::get_if_addrs().unwrap_or_default());
    default_route().into_iter().chain(interfaces).collect()
}

/// The addresses of the interfaces that are up, other than link-local ones.
fn reachable(interfaces: Vec<if_addrs::Interface>) -> impl Iterator<Item = IpAddr> {
    interfaces.into_iter().filter(|at| at.is_oper_up() && !at.is_link_local()).map(|at| at.ip())
}

/// The address from which this machine would reach the internet. Connecting a UDP socket only picks
/// a route and sends nothing, and 192.0.2.1 is reserved for examples.
pub(crate) fn default_route() -> Option<IpAddr> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect((Ipv4Addr::new(192, 0, 2, 1), 9)).ok()?;
    Some(socket.local_addr().ok()?.ip())
}

#[cfg(test)]
mod tests {
    use if_addrs::{IfAddr, IfOperStatus, Ifv4Addr, Interface};

    use super::*;

    #[test]
    fn an_interface_that_is_down_is_not_offered() {
        let interface = |last, oper_status| Interface {
            name: "eth".into(),
            addr: IfAddr::V4(Ifv4Addr {
                ip: Ipv4Addr::new(10, 0, 0, last),
                netmask: Ipv4Addr::new(255, 0, 0, 0),
                prefixlen: 8,
                broadcast: None,
            }),
            index: None,
            oper_status,
            #[cfg(windows)]
            adapter_name: String::new(),
        };
        let offered =
            reachable(vec![interface(1, IfOperStatus::Down), interface(2, IfOperStatus::Up)]);
        assert_eq!(Vec::from_iter(offered), [Ipv4Addr::new(10, 0, 0, 2)]);
    }

    fn told(default_route: Option<&str>, interfaces: &[&str]) -> String {
        let ip = |text: &str| text.parse().unwrap();
        let interfaces: Vec<_> = default_route.iter().chain(interfaces).copied().map(ip).collect();
        let local = "127.0.0.1:7447".parse().unwrap();
        let directions = directions(local, true, &interfaces, Code::new(1));
        [vec![directions.command], directions.notes].concat().join("\n")
    }

    #[test]
    fn the_default_route_beats_a_virtual_machines_network() {
        assert_eq!(
            told(Some("10.0.0.7"), &["127.0.0.1", "192.168.56.1", "10.0.0.7", "fd00::7"]),
            "battleship join 10.0.0.7:7447 000-000-001\n\
             That address works on this network only.\n\
             This machine is also 192.168.56.1."
        );
    }

    #[test]
    fn a_socket_that_takes_only_ipv6_offers_no_ipv4_address() {
        let addresses = ["10.0.0.7", "fd00::7"].map(|ip| ip.parse().unwrap());
        let offered = directions("[::1]:7447".parse().unwrap(), false, &addresses, Code::new(1));
        assert_eq!(offered.command, "battleship join [fd00::7]:7447 000-000-001");
        assert_eq!(offered.notes, ["That address works on this network only."]);
    }

    #[test]
    fn the_reach_of_the_address_is_told() {
        assert_eq!(told(Some("203.0.113.9"), &[]), "battleship join 203.0.113.9:7447 000-000-001");
        assert!(told(None, &["127.0.0.1"]).contains("on this machine only"));
    }
}
