//! Who has which address.

use std::fmt::{Result, Write};

use crate::network::cluster::Cluster;
use crate::network::names::one_line;

pub fn hosts(cluster: &Cluster, out: &mut String) -> Result {
    writeln!(out, "# Written by fnn. Add these lines to /etc/hosts on every node.")?;
    for (index, (node, host)) in cluster.plan.nodes.iter().zip(&cluster.hosts).enumerate() {
        write!(out, "{} {host}", cluster.addresses.identity(index))?;
        if *host != node.name {
            write!(out, " # {}", node.name)?;
        }
        writeln!(out)?;
    }
    Ok(())
}

pub fn addresses(cluster: &Cluster, tags: &[String], out: &mut String) -> Result {
    writeln!(out, "# Written by fnn. The subnet of each switch and the address of each NIC.")?;
    let mut cables = vec![Vec::new(); cluster.plan.switches.len()];
    cluster.cables.iter().flatten().for_each(|&cable| cables[cable.switch].push(cable));
    for (index, (switch, cables)) in cluster.plan.switches.iter().zip(&mut cables).enumerate() {
        let (subnet, name) = (cluster.addresses.subnets[index], one_line(&switch.name));
        writeln!(out, "\n{subnet:<18} switch {name}, known to schedulers as {}", tags[index])?;
        cables.sort_by_key(|cable| cable.port);
        for cable in cables {
            let address = cluster.addresses.of_cable(cable).addr();
            writeln!(out, "{address:<18} {}", cluster.describe(cable))?;
        }
    }
    Ok(())
}
