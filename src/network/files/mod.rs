//! The text of each file in the network folder.

mod directory;
mod mpi;
mod netplan;
mod networkd;
mod schedulers;
mod scripts;
mod sysctl;

use std::fmt::{self, Write};
use std::path::{Path, PathBuf};

use super::FOLDER;
use super::cluster::Cluster;
use super::host::Host;
use super::names::{one_line, switch_tags};
use crate::files::Stage;
use crate::{Error, Result};

/// The files that lie beside the nodes' folders, so no node can have one of these names.
pub const SHARED_FILES: [&str; 8] = [
    "hosts",
    "addresses.txt",
    "mpi.hostfile",
    "openmpi4.env",
    "openmpi5.env",
    "slurm.conf",
    "pbs.qmgr",
    "lsb.hosts",
];

pub struct File {
    /// Within the network folder.
    path: PathBuf,
    text: String,
}

impl File {
    fn new(path: impl Into<PathBuf>, fill: impl FnOnce(&mut String) -> fmt::Result) -> Self {
        let mut text = String::new();
        fill(&mut text).expect("writing to a string cannot fail");
        Self { path: path.into(), text }
    }

    pub fn stage(&self, stage: &mut Stage) -> Result<()> {
        let path = Path::new(FOLDER).join(&self.path);
        let staged = stage.write(&path, |out| out.write_all(self.text.as_bytes()))?;
        set_mode(&staged).map_err(|cause| Error::io("write", &path, cause))
    }
}

/// Scripts can be run by whoever can read them, and netplan wants its files private.
#[cfg(unix)]
fn set_mode(path: &Path) -> std::io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let mode = match path.extension().and_then(|extension| extension.to_str()) {
        Some("sh") => path.metadata()?.permissions().mode(),
        Some("yaml") => return std::fs::set_permissions(path, PermissionsExt::from_mode(0o600)),
        _ => return Ok(()),
    };
    std::fs::set_permissions(path, PermissionsExt::from_mode(mode | (mode & 0o444) >> 2))
}

#[cfg(not(unix))]
fn set_mode(_: &Path) -> std::io::Result<()> {
    Ok(())
}

/// The files that are the same on every node.
pub fn shared(cluster: &Cluster) -> [File; 8] {
    let tags = switch_tags(cluster.plan, &cluster.hosts);
    let [hosts, addresses, hostfile, openmpi4, openmpi5, slurm, pbs, lsf] = SHARED_FILES;
    [
        File::new(hosts, |out| directory::hosts(cluster, out)),
        File::new(addresses, |out| directory::addresses(cluster, &tags, out)),
        File::new(hostfile, |out| mpi::hostfile(cluster, out)),
        File::new(openmpi4, |out| mpi::version_4(cluster, out)),
        File::new(openmpi5, |out| mpi::version_5(cluster, out)),
        File::new(slurm, |out| schedulers::slurm(cluster, &tags, out)),
        File::new(pbs, |out| schedulers::pbs(cluster, &tags, out)),
        File::new(lsf, |out| schedulers::lsf(cluster, &tags, out)),
    ]
}

/// The files in one node's folder.
pub fn of_host(host: &Host) -> Vec<File> {
    let mut files = vec![
        File::new("up.sh", |out| scripts::up(host, out)),
        File::new("down.sh", |out| scripts::down(host, out)),
        File::new("selftest.sh", |out| scripts::self_test(host, out)),
        File::new("60-fnn.yaml", |out| netplan::config(host, out)),
        File::new("60-fnn.conf", |out| sysctl::config(host, out)),
    ];
    if host.links.iter().any(|link| link.nic.mac.is_some()) {
        files.push(File::new("60-fnn.rules", |out| sysctl::udev_rules(host, out)));
    }
    files.extend(networkd::files(host));
    let folder = Path::new(&host.cluster.plan.nodes[host.node].name);
    files.iter_mut().for_each(|file| file.path = folder.join(&file.path));
    files
}

/// The comment that opens a host's file.
fn heading(host: &Host, purpose: &str, out: &mut String) -> fmt::Result {
    let plan = host.cluster.plan;
    writeln!(out, "# Written by fnn for node {}. {purpose}", plan.nodes[host.node].name)?;
    host.cluster.dead.iter().try_for_each(|&switch| {
        writeln!(out, "# The routes avoid switch {}.", one_line(&plan.switches[switch].name))
    })
}
