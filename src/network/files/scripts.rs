//! A node's shell scripts. Each is a few functions from the `shell` folder, then calls to them.
//!
//! Host and NIC names are checked to be plain words. Other names appear only in comments, in
//! single quotes, or in quoted here-documents.

use std::fmt::{Result, Write};

use itertools::Itertools;

use super::{heading, sysctl};
use crate::network::IDENTITY_DEVICE;
use crate::network::host::{Host, Link};

/// Marks the routes as ours. No routing daemon in the kernel's list has this number.
const PROTOCOL: &str = "199";

fn opening(host: &Host, purpose: &str, functions: &str, out: &mut String) -> Result {
    writeln!(out, "#!/bin/sh")?;
    heading(host, purpose, out)?;
    writeln!(out, "{}\n{functions}", include_str!("shell/common.sh"))
}

fn variables(host: &Host, out: &mut String) -> Result {
    let addresses = &host.cluster.addresses;
    writeln!(out, "identity_device={IDENTITY_DEVICE}")?;
    writeln!(out, "node_block={}\nswitch_block={}", addresses.node_block, addresses.switch_block)
}

/// The word that finds a NIC: its MAC address, or else its name.
fn key<'a>(link: &Link<'a>) -> &'a str {
    link.nic.mac.as_ref().unwrap_or(&link.nic.name)
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

pub fn up(host: &Host, out: &mut String) -> Result {
    opening(host, "Run it as root; twice is safe.", include_str!("shell/up.sh"), out)?;
    variables(host, out)?;
    let mut nics = String::new();
    for (number, link) in (1..).zip(&host.links) {
        let function = if link.address.is_some() { "claim_nic" } else { "find_nic" };
        writeln!(out, "# {}", host.cluster.describe(link.cable))?;
        writeln!(out, "nic{number}=$({function} {})", key(link))?;
        write!(nics, " \"$nic{number}\"")?;
    }
    writeln!(out, "refuse_overlap{nics}\n")?;
    sysctl::MULTIPATH.iter().try_for_each(|key| writeln!(out, "sysctl -qw net/ipv4/{key}=1"))?;
    for (key, value) in sysctl::neighbour_table(host) {
        writeln!(out, "raise net/ipv4/neigh/default/{key} {value}")?;
    }
    writeln!(out, "identity_up {}/32", host.identity)?;
    let settings = sysctl::of_nic(host).map(|(key, value)| format!("{key}={value}")).join(" ");
    for (number, link) in (1..).zip(&host.links) {
        let Some(address) = link.address else {
            writeln!(
                out,
                "[ -z \"$nic{number}\" ] || drop_addresses \"$nic{number}\" \"$switch_block\" none"
            )?;
            continue;
        };
        if let Some(mtu) = host.cluster.settings.mtu {
            writeln!(out, "ip link set dev \"$nic{number}\" mtu {mtu}")?;
        }
        writeln!(out, "nic_up \"$nic{number}\" {address} {settings}")?;
    }
    routes(host, out)
}

fn routes(host: &Host, out: &mut String) -> Result {
    let device = |(number, link): (usize, &Link)| match link.nic.mac {
        Some(_) => format!("$nic{number}"),
        None => link.nic.name.clone(),
    };
    let devices = (1..).zip(&host.links).map(device).collect_vec();
    // Routes to identities are replaced in place. Those to NICs may no longer be wanted.
    writeln!(out, "\ndrop_routes root \"$switch_block\" proto {PROTOCOL}\nip -batch - <<ROUTES")?;
    for route in &host.routes {
        out.extend(["route replace ", &route.to, "/32 proto ", PROTOCOL]);
        host.source(route).inspect(|source| out.extend([" src ", source]));
        let gateways = host.gateways(route);
        let via = if gateways.len() > 1 { " nexthop via " } else { " via " };
        gateways
            .iter()
            .for_each(|way| out.extend([via, &way.address, " dev ", &devices[way.link]]));
        out.push('\n');
    }
    for to in &host.unreachable {
        writeln!(out, "route replace unreachable {to}/32 proto {PROTOCOL}")?;
    }
    writeln!(out, "ROUTES")
}

pub fn down(host: &Host, out: &mut String) -> Result {
    opening(host, "It undoes up.sh; twice is safe.", include_str!("shell/down.sh"), out)?;
    variables(host, out)?;
    for block in ["$node_block", "$switch_block"] {
        writeln!(out, "drop_routes root \"{block}\" proto {PROTOCOL}")?;
    }
    let settings = sysctl::of_nic(host).map(|(key, _)| key).join(" ");
    for link in &host.links {
        let address = host.cluster.addresses.of_cable(link.cable);
        writeln!(out, "nic_down {} {address} {settings}", key(link))?;
    }
    writeln!(out, "identity_down")
}

pub fn self_test(host: &Host, out: &mut String) -> Result {
    let cluster = host.cluster;
    let purpose = "Run it once all nodes are up; it exits 1 on a fault.";
    opening(host, purpose, include_str!("shell/selftest.sh"), out)?;
    // Full-size packets find a switch that does not pass the MTU. 28 bytes are headers.
    let size = cluster.settings.mtu.map_or(56, |mtu| mtu - 28);
    writeln!(out, "payload={size}")?;
    for (index, link, address) in host.live_links() {
        let cable = quoted(&cluster.describe(link.cable));
        writeln!(out, "\ntest_link {} {address} {cable} <<'PEERS'", key(link))?;
        for next in &host.neighbours {
            for gateway in next.gateways.iter().filter(|gateway| gateway.link == index) {
                let theirs = cluster.cable(next.node, link.cable.switch as u32);
                out.extend([&gateway.address, " ", &cluster.describe(theirs), "\n"]);
            }
        }
        writeln!(out, "PEERS")?;
    }
    writeln!(out, "\ntest_routes {} <<'PEERS'", host.identity)?;
    for route in host.routes.iter().filter(|route| route.is_to_identity) {
        out.extend([&route.to, " ", &cluster.hosts[route.peer]]);
        let next = host.neighbours[route.via].node as usize;
        if next != route.peer {
            out.extend([" through ", &cluster.hosts[next]]);
        }
        out.push('\n');
    }
    writeln!(out, "PEERS\nfinish")
}
