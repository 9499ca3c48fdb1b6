//! Each node's switches as a scheduler takes them, so that a job can ask for one switch's nodes.

use std::fmt::{Result, Write};

use itertools::Itertools;

use crate::network::cluster::Cluster;

const PBS_RESOURCE: &str = "fnn_switch";

/// Each host, with the tags of its working switches parted by commas.
fn tags_by_host<'a>(
    cluster: &'a Cluster,
    tags: &'a [String],
) -> impl Iterator<Item = (&'a String, String)> {
    let join = |switches: &Vec<u32>| switches.iter().map(|&s| &tags[s as usize]).join(",");
    cluster.hosts.iter().zip(cluster.wiring.memberships().iter().map(join))
}

pub fn slurm(cluster: &Cluster, tags: &[String], out: &mut String) -> Result {
    writeln!(out, "# Written by fnn. Include this in slurm.conf after a NodeName=DEFAULT line,")?;
    writeln!(out, "# or add the features to the NodeName lines that are there.")?;
    tags_by_host(cluster, tags).try_for_each(|(host, tags)| {
        let key = if tags.is_empty() { "" } else { " Features=" };
        writeln!(out, "NodeName={host}{key}{tags}")
    })
}

pub fn pbs(cluster: &Cluster, tags: &[String], out: &mut String) -> Result {
    writeln!(out, "# Written by fnn. Run `qmgr < pbs.qmgr`, and add {PBS_RESOURCE} to the")?;
    writeln!(out, "# `resources:` line of sched_config.")?;
    writeln!(out, "create resource {PBS_RESOURCE} type=string_array,flag=h")?;
    tags_by_host(cluster, tags).try_for_each(|(host, tags)| match tags.as_str() {
        "" => writeln!(out, "unset node {host} resources_available.{PBS_RESOURCE}"),
        _ => writeln!(out, "set node {host} resources_available.{PBS_RESOURCE} = \"{tags}\""),
    })
}

pub fn lsf(cluster: &Cluster, tags: &[String], out: &mut String) -> Result {
    writeln!(out, "# Written by fnn. Add these groups to lsb.hosts, and run `badmin reconfig`.")?;
    writeln!(out, "Begin HostGroup\nGROUP_NAME GROUP_MEMBER")?;
    for (tag, members) in tags.iter().zip(cluster.wiring.members()) {
        if !members.is_empty() {
            let hosts = members.iter().map(|&node| &cluster.hosts[node as usize]);
            writeln!(out, "{tag} ({})", hosts.format(" "))?;
        }
    }
    writeln!(out, "End HostGroup")
}
