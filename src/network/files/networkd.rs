//! A node's systemd-networkd files.
//!
//! networkd is told to ignore carrier, so that the kernel steers round an unplugged cable and back.
//! A multipath route is lost while any of its NICs is missing or set down. So each of them has a
//! plain route with a higher metric to fall back on, and a copy of the multipath route to restore.

use std::fmt::{Result, Write};

use super::{File, heading};
use crate::network::IDENTITY_DEVICE;
use crate::network::host::{Host, Route};

const PURPOSE: &str = "Copy it to /etc/systemd/network.";
const FALLBACK_METRIC: usize = 100;
/// A route over more NICs than this is stated once, since copies grow as the square.
const MOST_COPIES: usize = 8;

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
    writeln!(out, "Address={}/32", host.identity)?;
    let mut unreachable = host.unreachable.iter();
    unreachable.try_for_each(|to| writeln!(out, "\n[Route]\nDestination={to}/32\nType=unreachable"))
}

fn interface(mtu: Option<u32>, out: &mut String) -> Result {
    writeln!(out, "\n[Link]\nRequiredForOnline=no")?;
    mtu.map_or(Ok(()), |mtu| writeln!(out, "MTUBytes={mtu}"))?;
    writeln!(
        out,
        "\n[Network]\nLinkLocalAddressing=no\nIPv6AcceptRA=no\nConfigureWithoutCarrier=yes"
    )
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
    let devices: Vec<String> = (0..host.links.len()).map(|link| host.device(link)).collect();
    for route in &host.routes {
        let gateways = host.gateways(route);
        let Some(own) = gateways.iter().find(|gateway| gateway.link == index) else { continue };
        destination(host, route, out);
        out.extend(["Gateway=", &own.address, "\n"]);
        if gateways.len() > 1 {
            let is_single = host.neighbours[route.via].single().link == index;
            writeln!(out, "Metric={}", FALLBACK_METRIC + if is_single { 0 } else { index + 1 })?;
            if is_single || gateways.len() <= MOST_COPIES {
                multipath(host, route, &devices, out);
            }
        }
    }
    Ok(())
}

fn destination(host: &Host, route: &Route, out: &mut String) {
    out.extend(["\n[Route]\nDestination=", &route.to, "/32\n"]);
    host.source(route).inspect(|source| out.extend(["PreferredSource=", source, "\n"]));
}

fn multipath(host: &Host, route: &Route, devices: &[String], out: &mut String) {
    destination(host, route, out);
    for gateway in host.gateways(route) {
        out.extend(["MultiPathRoute=", &gateway.address, "@", &devices[gateway.link], " 1\n"]);
    }
}
