//! The address plan: an identity for each node, and a subnet for each switch.

use std::cmp::Reverse;
use std::net::Ipv4Addr;

use ipnet::Ipv4Net;
use itertools::Itertools;

use crate::plan::Cable;
use crate::settings::Network;
use crate::words::{count, number};
use crate::{Error, Result};

/// With a /24 for each switch, an address ends in the numbers of its switch and port.
const READABLE_SUBNET: u64 = 256;

#[derive(Debug, Clone)]
pub struct Addresses {
    /// The start of the node range, as far as it is used.
    pub node_block: Ipv4Net,
    /// The start of the switch range, as far as it is used.
    pub switch_block: Ipv4Net,
    pub subnets: Vec<Ipv4Net>,
}

impl Addresses {
    /// `ports` has the port count of each switch.
    pub fn new(settings: &Network, nodes: usize, ports: &[usize]) -> Result<Self> {
        let sizes = |least: u64| ports.iter().map(move |&ports| size_for(ports).max(least));
        let range = settings.switch_range;
        let least =
            if sizes(READABLE_SUBNET).sum::<u64>() <= size(range) { READABLE_SUBNET } else { 0 };
        let node_block = block(settings.node_range, size_for(nodes), &count(nodes, "node"), "node");
        let switch_block =
            block(range, sizes(least).sum(), &count(ports.len(), "switch"), "switch");
        Error::check([&node_block, &switch_block].into_iter().filter_map(|b| b.clone().err()))?;

        // With the largest first, each subnet is aligned and none leaves a gap.
        let mut subnets = vec![range; ports.len()];
        let mut used = 0;
        for (switch, size) in sizes(least).enumerate().sorted_by_key(|&(_, size)| Reverse(size)) {
            subnets[switch] = subnet(nth(range, used), size);
            used += size as usize;
        }
        Ok(Self { node_block: node_block?, switch_block: switch_block?, subnets })
    }

    /// The one address by which all other nodes know `node`.
    pub fn identity(&self, node: usize) -> Ipv4Addr {
        nth(self.node_block, node + 1)
    }

    /// The address of the NIC at the end of `cable`, with the prefix of its subnet.
    pub fn of_cable(&self, cable: &Cable) -> Ipv4Net {
        let subnet = self.subnets[cable.switch];
        Ipv4Net::new_assert(nth(subnet, cable.port + 1), subnet.prefix_len())
    }
}

/// The size of the smallest subnet for `hosts`, whose first and last addresses stay unused.
fn size_for(hosts: usize) -> u64 {
    (hosts as u64 + 2).next_power_of_two()
}

fn size(range: Ipv4Net) -> u64 {
    1 << (32 - range.prefix_len())
}

fn nth(range: Ipv4Net, offset: usize) -> Ipv4Addr {
    Ipv4Addr::from_bits(range.network().to_bits() + offset as u32)
}

fn prefix_for(size: u64) -> u8 {
    32_u32.saturating_sub(size.next_power_of_two().ilog2()) as u8
}

fn subnet(start: Ipv4Addr, size: u64) -> Ipv4Net {
    Ipv4Net::new_assert(start, prefix_for(size))
}

/// The first part of `range` that has `needed` addresses.
fn block(range: Ipv4Net, needed: u64, users: &str, kind: &str) -> Result<Ipv4Net> {
    if needed <= size(range) {
        return Ok(subnet(range.network(), needed));
    }
    let (has, prefix) = (count(size(range), "address"), prefix_for(needed));
    let message =
        format!("{range} is too small for {users}: it has {has}, of {} needed", number(needed));
    Err(Error::new(message).at(format!("network.{kind}_range")).hint(format!(
        "give a /{prefix} or larger, as `{kind}_range` under `[network]` or with `--{kind}-range`"
    )))
}
