//! The flags of `--emit network`.

use std::time::Duration;

use ipnet::Ipv4Net;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::model::names::expand;
use crate::settings::Network;
use crate::words::{count, nearest, number};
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

/// The indices that the `typed` names and host lists stand for, ascending. `kind` is a noun.
pub(crate) fn select<'a>(
    typed: &[String],
    known: impl Iterator<Item = (&'a str, usize)>,
    kind: &str,
) -> Result<Vec<usize>> {
    if typed.is_empty() {
        return Ok(Vec::new());
    }
    let known: FxHashMap<&str, usize> = known.collect();
    let find = |name: &str| {
        known.get(name).copied().ok_or_else(|| {
            let hint = match nearest(name, known.keys().copied().sorted_unstable()) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("give the {kind}'s name as the cable list has it"),
            };
            Error::new(format!("there is no {kind} `{name}`")).hint(hint)
        })
    };
    let mut chosen = Vec::new();
    for text in typed {
        let names = if known.contains_key(text.as_str()) { Vec::new() } else { expand(text)? };
        for name in if names.is_empty() { std::slice::from_ref(text) } else { &names } {
            chosen.push(find(name)?);
        }
    }
    Ok(chosen.into_iter().sorted_unstable().dedup().collect())
}
