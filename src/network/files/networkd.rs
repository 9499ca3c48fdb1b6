//! A node's systemd-networkd files.
//!
//! networkd drops a NIC's routes when it loses carrier, and a multipath route belongs to one NIC.
//! So each NIC also gets a plain route with a higher metric, to fall back on.

use std::fmt::{Result, Write};

use itertools::Itertools;

use super::{File, heading};
use crate::network::IDENTITY_DEVICE;
use crate::network::host::{Gateway, Host, Neighbour, Route};

const PURPOSE: &str = "Copy it to /etc/systemd/network.";
const FALLBACK_METRIC: usize = 100;

/// The names sort before those of netplan and most hand-written files, since the first match wins.
pub fn files(host: &Host) -> Vec<File> {
    let mut files = vec![
        File::new(format!("networkd/05-{IDENTITY_DEVICE}.netdev"), |out| {
            heading(host, PURPOSE, out)?;
            writeln!(out, "[NetDev]\nName={IDENTITY_DEVICE}\nKind=bridge")
        }),
        File::new(format!("networkd/05-{IDENTITY_DEVICE}.network"), |out| identity(host, out)),
    ];
    files.extend((0..host.links.len()).map(|index| {
        File::new(format!("networkd/05-fnn-nic{}.network", index + 1), |out| nic(host, index, out))
    }));
    files
}

fn identity(host: &Host, out: &mut String) -> Result {
    heading(host, PURPOSE, out)?;
    writeln!(out, "[Match]\nName={IDENTITY_DEVICE}")?;
    interface(None, out)?;
    writeln!(out, "ConfigureWithoutCarrier=yes\nAddress={}/32", host.identity)?;
    let mut unreachable = host.unreachable.iter();
    unreachable.try_for_each(|to| writeln!(out, "\n[Route]\nDestination={to}/32\nType=unreachable"))
}

fn interface(mtu: Option<u32>, out: &mut String) -> Result {
    writeln!(out, "\n[Link]\nRequiredForOnline=no")?;
    mtu.map_or(Ok(()), |mtu| writeln!(out, "MTUBytes={mtu}"))?;
    writeln!(out, "\n[Network]\nLinkLocalAddressing=no\nIPv6AcceptRA=no")
}

fn nic(host: &Host, index: usize, out: &mut String) -> Result {
    let link = &host.links[index];
    heading(host, PURPOSE, out)?;
    writeln!(out, "# {}", host.cluster.describe(link.cable))?;
    match &link.nic.mac {
        // The type rules out a VLAN or bond that has borrowed the address.
        Some(mac) => writeln!(out, "[Match]\nMACAddress={mac}\nType=ether")?,
        None => writeln!(out, "[Match]\nName={}", link.nic.name)?,
    }
    interface(host.cluster.settings.mtu, out)?;
    let Some(address) = link.address else { return Ok(()) };
    writeln!(out, "Address={address}")?;
    for neighbour in host.neighbours.iter().filter(|next| needs_group(host, &next.gateways)) {
        next_hops(host, neighbour, index, out)?;
    }
    for route in &host.routes {
        let gateways = host.gateways(route);
        let Some(own) = gateways.iter().find(|gateway| gateway.link == index) else { continue };
        destination(host, route, out);
        out.extend(["Gateway=", &own.text, "\n"]);
        if gateways.len() > 1 {
            let is_single = host.neighbours[route.via].single().link == index;
            writeln!(out, "Metric={}", FALLBACK_METRIC + if is_single { 0 } else { index + 1 })?;
            if is_single {
                multipath(host, route, out)?;
            }
        }
    }
    Ok(())
}

fn destination(host: &Host, route: &Route, out: &mut String) {
    out.extend(["\n[Route]\nDestination=", &route.to, "/32\n"]);
    host.source(route).inspect(|source| out.extend(["PreferredSource=", source, "\n"]));
}

fn multipath(host: &Host, route: &Route, out: &mut String) -> Result {
    let next = &host.neighbours[route.via];
    destination(host, route, out);
    if needs_group(host, &next.gateways) {
        return writeln!(out, "NextHop={}", group_id(host, next));
    }
    for gateway in &next.gateways {
        let name = &host.links[gateway.link].nic.name;
        out.extend(["MultiPathRoute=", &gateway.text, "@", name, " 1\n"]);
    }
    Ok(())
}

/// `MultiPathRoute=` names NICs, so those that are known by MAC address need a next-hop group.
fn needs_group(host: &Host, gateways: &[Gateway]) -> bool {
    gateways.len() > 1 && gateways.iter().any(|way| host.links[way.link].nic.mac.is_some())
}

/// Next hops and their groups share one set of ids, and addresses make unique ones.
fn group_id(host: &Host, neighbour: &Neighbour) -> u32 {
    host.cluster.addresses.identity(neighbour.node as usize).to_bits()
}

fn next_hops(host: &Host, neighbour: &Neighbour, link: usize, out: &mut String) -> Result {
    for own in neighbour.gateways.iter().filter(|gateway| gateway.link == link) {
        writeln!(out, "\n[NextHop]\nId={}\nGateway={}", own.address.to_bits(), own.text)?;
    }
    if neighbour.single().link == link {
        let ids = neighbour.gateways.iter().map(|gateway| gateway.address.to_bits());
        writeln!(out, "\n[NextHop]\nId={}\nGroup={}", group_id(host, neighbour), ids.format(" "))?;
    }
    Ok(())
}
