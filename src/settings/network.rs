use std::net::Ipv4Addr;

use ipnet::Ipv4Net;
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// From the least that every IPv4 host accepts to the most that Linux allows.
const MTUS: std::ops::RangeInclusive<u32> = 576..=65_535;

/// Ranges that cannot hold the address of an ordinary host.
const RESERVED: [(Ipv4Net, &str); 4] = [
    (range(0, 0, 8), "reserved"),
    (range(127, 0, 8), "loopback"),
    (range(169, 254, 16), "link-local"),
    (range(224, 0, 3), "multicast or reserved"),
];

const fn range(first: u8, second: u8, prefix: u8) -> Ipv4Net {
    Ipv4Net::new_assert(Ipv4Addr::new(first, second, 0, 0), prefix)
}

/// The config's `[network]` section.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Network {
    /// Holds one identity address for each node.
    pub node_range: Ipv4Net,
    /// Holds one subnet for each switch.
    pub switch_range: Ipv4Net,
    /// Left out, the NICs keep the MTU that they have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mtu: Option<u32>,
}

impl Default for Network {
    /// Ranges fill from their start, and these start well away from the ends of 10.0.0.0/8,
    /// where management and container networks tend to be.
    fn default() -> Self {
        Self { node_range: range(10, 188, 14), switch_range: range(10, 192, 10), mtu: None }
    }
}

impl Network {
    pub fn check(&self) -> Result<()> {
        let (nodes, switches) = (self.node_range, self.switch_range);
        let mut errors = Vec::new();
        errors.extend(range_fault(nodes).map(|error| error.at("network.node_range")));
        errors.extend(range_fault(switches).map(|error| error.at("network.switch_range")));
        if errors.is_empty() && overlap(nodes, switches) {
            let message = format!("the node range {nodes} overlaps the switch range {switches}");
            let hint = "choose a `node_range` and a `switch_range` with no address in common";
            errors.push(Error::new(message).at("network").hint(hint));
        }
        if let Some(mtu) = self.mtu.filter(|mtu| !MTUS.contains(mtu)) {
            let hint = format!("give {} to {} bytes, such as 9000", MTUS.start(), MTUS.end());
            errors.push(Error::new(format!("{mtu} is out of range")).at("network.mtu").hint(hint));
        }
        Error::check(errors)
    }
}

fn range_fault(range: Ipv4Net) -> Option<Error> {
    if range != range.trunc() {
        let error = Error::new(format!("{range} is not the start of a range"));
        return Some(error.hint(format!("did you mean {}?", range.trunc())));
    }
    let (reserved, kind) = RESERVED.iter().find(|(reserved, _)| overlap(range, *reserved))?;
    let error = Error::new(format!("{range} overlaps {reserved}, which is {kind}"));
    Some(error.hint("use a free part of 10.0.0.0/8, 172.16.0.0/12 or 192.168.0.0/16"))
}

fn overlap(a: Ipv4Net, b: Ipv4Net) -> bool {
    a.contains(&b) || b.contains(&a)
}
