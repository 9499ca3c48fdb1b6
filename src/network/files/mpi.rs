//! Open MPI's host file and settings.
//!
//! Version 4 pairs up interfaces without asking whether they reach each other, so it may see only
//! the identity device. Version 5 asks the kernel which interface leads to each address, which is
//! never the identity device, so it must see the NICs.

use std::fmt::{Result, Write};

use crate::network::IDENTITY_DEVICE;
use crate::network::cluster::Cluster;

pub fn hostfile(cluster: &Cluster, out: &mut String) -> Result {
    cluster.hosts.iter().try_for_each(|host| writeln!(out, "{host}"))
}

pub fn version_4(cluster: &Cluster, out: &mut String) -> Result {
    opening(4, "vader", out)?;
    writeln!(out, "export OMPI_MCA_btl_tcp_if_include={IDENTITY_DEVICE}")?;
    writeln!(out, "export OMPI_MCA_oob_tcp_if_include={IDENTITY_DEVICE}")?;
    keep_domains(cluster, "OMPI_MCA_orte", out)
}

pub fn version_5(cluster: &Cluster, out: &mut String) -> Result {
    opening(5, "sm", out)?;
    writeln!(out, "export OMPI_MCA_btl_tcp_if_include={}", cluster.addresses.switch_block)?;
    keep_domains(cluster, "PRTE_MCA_prte", out)
}

fn opening(version: u8, shared_memory: &str, out: &mut String) -> Result {
    writeln!(
        out,
        "# Written by fnn, for Open MPI {version} only. Source this file before mpirun."
    )?;
    writeln!(out, "export OMPI_MCA_pml=ob1")?;
    writeln!(out, "export OMPI_MCA_btl=self,{shared_memory},tcp")
}

/// Open MPI would cut each name at its first dot, and the hosts file has only whole names.
fn keep_domains(cluster: &Cluster, prefix: &str, out: &mut String) -> Result {
    if cluster.hosts.iter().any(|host| host.contains('.')) {
        writeln!(out, "export {prefix}_keep_fqdn_hostnames=1")?;
    }
    Ok(())
}
