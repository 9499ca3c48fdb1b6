//! The kernel settings that the routes rely on. All that can be are set on the FNN's NICs alone.

use std::fmt::{Result, Write};

use super::heading;
use crate::network::host::Host;

/// Under net/ipv4. Flows are spread by their ports, and avoid a neighbour that has stopped answering.
pub const MULTIPATH: [&str; 2] = ["fib_multipath_hash_policy", "fib_multipath_use_neigh"];

/// The kernel starts to drop neighbours at this many, unless told otherwise.
const DEFAULT_NEIGHBOURS: usize = 512;

/// Under net/ipv4/conf/NIC. A NIC answers ARP only for its own address and asks with it, takes
/// packets whose answer may leave by another NIC, and is passed over while it has no carrier.
pub fn of_nic(host: &Host) -> [(&'static str, u8); 5] {
    [
        ("arp_ignore", 1),
        ("arp_announce", 2),
        ("rp_filter", 2),
        ("ignore_routes_with_linkdown", 1),
        ("forwarding", host.forwards.into()),
    ]
}

/// Under net/ipv4/neigh/default: room for every gateway, if the kernel's defaults lack it.
pub fn neighbour_table(host: &Host) -> Vec<(&'static str, usize)> {
    let gateways: usize = host.neighbours.iter().map(|neighbour| neighbour.gateways.len()).sum();
    if gateways <= DEFAULT_NEIGHBOURS / 2 {
        return Vec::new();
    }
    let room = (gateways + DEFAULT_NEIGHBOURS).next_power_of_two();
    vec![("gc_thresh3", 4 * room), ("gc_thresh2", 2 * room)]
}

pub fn config(host: &Host, out: &mut String) -> Result {
    heading(host, "Copy it to /etc/sysctl.d.", out)?;
    MULTIPATH.iter().try_for_each(|key| writeln!(out, "net/ipv4/{key} = 1"))?;
    for (key, value) in neighbour_table(host) {
        writeln!(out, "net/ipv4/neigh/default/{key} = {value}")?;
    }
    for (_, link, _) in host.live_links().filter(|(_, link, _)| link.nic.mac.is_none()) {
        for (key, value) in of_nic(host) {
            writeln!(out, "net/ipv4/conf/{}/{key} = {value}", link.nic.name)?;
        }
    }
    Ok(())
}

/// sysctl.d and networkd's multipath routes know a NIC only by name. So udev gives one that is
/// known by MAC address its settings, and a further name.
pub fn udev_rules(host: &Host, out: &mut String) -> Result {
    heading(host, "Copy it to /etc/udev/rules.d.", out)?;
    for (index, link, _) in host.live_links() {
        let Some(mac) = &link.nic.mac else { continue };
        write!(out, r#"ACTION=="add", SUBSYSTEM=="net", ATTR{{address}}=="{mac}""#)?;
        for (key, value) in of_nic(host) {
            write!(out, r#", SYSCTL{{net/ipv4/conf/%k/{key}}}="{value}""#)?;
        }
        let name = host.device(index);
        writeln!(out, r#", RUN+="/sbin/ip link property add dev $name altname {name}""#)?;
    }
    Ok(())
}
