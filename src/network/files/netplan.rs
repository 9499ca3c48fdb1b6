//! A node's netplan file. netplan has no multipath, so each route takes one of the shared switches.

use std::fmt::{Result, Write};

use super::heading;
use crate::network::IDENTITY_DEVICE;
use crate::network::host::Host;

pub fn config(host: &Host, out: &mut String) -> Result {
    heading(host, "Copy it to /etc/netplan.", out)?;
    // A renderer at the top would also apply to the interfaces of other files.
    writeln!(out, "network:\n  version: 2\n  bridges:\n    {IDENTITY_DEVICE}:")?;
    interface(&format!("{}/32", host.identity), out)?;
    writeln!(out, "      interfaces: []\n      parameters: {{stp: false}}")?;
    let unreachable = host.unreachable.iter();
    routes(unreachable, out, |to, out| write!(out, "to: {to}/32, type: unreachable"))?;

    let mut heading = Some("  ethernets:\n");
    for (index, link, address) in host.live_links() {
        out.extend(heading.take());
        writeln!(out, "    # {}", host.cluster.describe(link.cable))?;
        writeln!(out, "    \"{}\":", host.device(index))?;
        if let Some(mac) = &link.nic.mac {
            writeln!(out, "      match: {{macaddress: \"{mac}\"}}")?;
        }
        interface(&address.to_string(), out)?;
        if let Some(mtu) = host.cluster.settings.mtu {
            writeln!(out, "      mtu: {mtu}")?;
        }
        let singles = host.routes.iter().map(|route| (route, host.neighbours[route.via].single()));
        routes(singles.filter(|(_, way)| way.link == index), out, |(route, way), out| {
            out.extend(["to: ", &route.to, "/32, via: ", &way.address]);
            host.source(route).inspect(|source| out.extend([", from: ", source]));
            Ok(())
        })?;
    }
    Ok(())
}

fn interface(address: &str, out: &mut String) -> Result {
    writeln!(out, "      renderer: networkd\n      addresses: [{address}]")?;
    writeln!(out, "      link-local: []\n      accept-ra: false\n      optional: true")
}

fn routes<T>(
    items: impl Iterator<Item = T>,
    out: &mut String,
    fields: impl Fn(T, &mut String) -> Result,
) -> Result {
    let mut heading = Some("      routes:\n");
    for item in items {
        out.extend(heading.take());
        out.push_str("      - {");
        fields(item, out)?;
        out.push_str("}\n");
    }
    Ok(())
}
