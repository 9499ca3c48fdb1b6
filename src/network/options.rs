//! The flags of `--emit network`.

use std::time::Duration;

use ipnet::Ipv4Net;

use crate::model::names::{expand, select};
use crate::plan::Node;
use crate::settings::Network;
use crate::words::{count, number};
use crate::{Error, Result, limits};

const HEADING: &str = "Network files";

#[derive(Debug, Clone, Default, clap::Args)]
#[group(id = "network")]
pub struct Options {
    /// Write host files only for these nodes: a name or a host list [default: all]
    #[arg(long, value_name = "NODE", help_heading = HEADING)]
    pub node: Vec<String>,
    /// Route round these dead switches: a name or a host list
    #[arg(long, value_name = "SWITCH", help_heading = HEADING)]
    pub without: Vec<String>,
    /// Range for the nodes' identity addresses [default: the design's, or 10.188.0.0/14]
    #[arg(long, value_name = "CIDR", help_heading = HEADING)]
    pub node_range: Option<Ipv4Net>,
    /// Range for the switches' subnets [default: the design's, or 10.192.0.0/10]
    #[arg(long, value_name = "CIDR", help_heading = HEADING)]
    pub switch_range: Option<Ipv4Net>,
    /// MTU to set on each NIC [default: the design's, or no change]
    #[arg(long, value_name = "BYTES", help_heading = HEADING)]
    pub mtu: Option<u32>,
}

impl Options {
    /// The `stored` settings, overridden by the flags.
    pub fn settings(&self, stored: &Network) -> Result<Network> {
        let settings = Network {
            node_range: self.node_range.unwrap_or(stored.node_range),
            switch_range: self.switch_range.unwrap_or(stored.switch_range),
            mtu: self.mtu.or(stored.mtu),
        };
        settings.check().map(|()| settings)
    }

    /// Roughly how long writing takes.
    pub fn expected_time(&self, nodes: usize) -> Duration {
        Duration::from_micros((self.hosts(nodes) * (500 + 2 * nodes) + 20 * nodes) as u64)
    }

    /// The nodes that get host files. `--node` may give a node's name or its host name.
    pub(super) fn chosen(&self, nodes: &[Node], hosts: &[String]) -> Result<Vec<usize>> {
        if self.node.is_empty() {
            return Ok((0..nodes.len()).collect());
        }
        let names = nodes.iter().map(|node| node.name.as_str()).zip(0..);
        let known = hosts.iter().map(String::as_str).zip(0..).chain(names);
        select(&self.node, known, "node").map_err(|error| error.at("--node"))
    }

    /// How many of `nodes` get host files, at most.
    fn hosts(&self, nodes: usize) -> usize {
        let listed = self.node.iter().map(|list| expand(list).map_or(1, |names| names.len()));
        if self.node.is_empty() { nodes } else { listed.sum::<usize>().min(nodes) }
    }

    /// Refuses flags that would be ignored, or more routes than the limit. This needs no wiring.
    pub fn check(&self, is_emitted: bool, nodes: usize) -> Result<()> {
        if !is_emitted && self.node.len() + self.without.len() > 0 {
            let error = Error::new("--node and --without apply only to the network files");
            return Err(error.hint("add `--emit network`"));
        }
        let most = limits::ROUTES / nodes.max(1);
        if !is_emitted || self.hosts(nodes) <= most {
            return Ok(());
        }
        let message = format!(
            "with a route for every peer, network files for {} of {} are too large",
            number(self.hosts(nodes)),
            count(nodes, "node")
        );
        Err(Error::new(message).at("--emit network").hint(format!(
            "choose up to {} with `--node NAME`; each node can write its own from design.json",
            number(most)
        )))
    }
}
