//! One network that can be built, with the four figures on which networks are compared.

use super::basket::Basket;
use super::leaf_spine::LeafSpine;
use crate::import::prices::{Cents, Mbps};
use crate::score::gbps_across;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Topology {
    Single,
    Bonded,
    Fnn,
    /// The nodes of a leaf have at most `ratio` times the bandwidth of its uplinks.
    LeafSpine {
        ratio: u64,
    },
}

#[derive(Debug, Clone)]
pub struct Offer<'a> {
    pub topology: Topology,
    /// The speed of the links to nodes.
    pub speed: Mbps,
    /// The most cables at one node.
    pub nics: usize,
    pub switches: usize,
    pub cables: usize,
    /// Its switches in a few words, such as `11 x 48`.
    pub layout: String,
    /// One of its `nics` planes, if it is a leaf-spine network.
    pub leaf_spine: Option<LeafSpine>,
    pub basket: Basket<'a>,
    pub bisection: Bandwidth,
    /// The most switches between two nodes of a required pair.
    pub hops: usize,
    /// How many switches may fail, whichever they are, and leave each required pair a path that
    /// passes through no other node.
    pub failures_survived: usize,
    /// Pairs that are not required and can only talk through other nodes, if at all.
    pub indirect_pairs: u64,
    /// The `fnn design` command that gives this wiring.
    pub command: Option<String>,
}

/// The worst bisection, in one direction. It lies between a proved bound and a cut that was found.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bandwidth {
    pub proved: Mbps,
    pub found: Mbps,
    /// The links of the cut that was found.
    pub links: u64,
}

impl Topology {
    pub const ALL: [Self; 5] = [
        Self::Fnn,
        Self::Single,
        Self::Bonded,
        Self::LeafSpine { ratio: 1 },
        Self::LeafSpine { ratio: 3 },
    ];

    /// For programs.
    pub fn key(self) -> String {
        match self {
            Self::Fnn => "fnn".into(),
            Self::Single => "single-switch".into(),
            Self::Bonded => "bonded".into(),
            Self::LeafSpine { ratio } => format!("leaf-spine-{ratio}:1"),
        }
    }

    /// For people.
    pub fn name(self) -> String {
        match self {
            Self::Fnn => "FNN".into(),
            Self::Single => "one switch".into(),
            Self::Bonded => "bonded switches".into(),
            Self::LeafSpine { ratio } => format!("leaf-spine {ratio}:1"),
        }
    }
}

impl Bandwidth {
    pub(super) fn exact(capacity: Mbps, links: u64) -> Self {
        Self { proved: capacity, found: capacity, links }
    }

    pub fn is_exact(&self) -> bool {
        self.proved == self.found
    }

    /// The two ends of the range in Gb/s, counting both directions.
    pub fn gbps(&self) -> [f64; 2] {
        [self.proved, self.found].map(|capacity| gbps_across(1.0, capacity as f64) / 1e3)
    }
}

impl Offer<'_> {
    pub fn cost(&self) -> Cents {
        self.basket.cost()
    }

    pub fn link_gbps(&self) -> f64 {
        gbps(self.speed)
    }

    /// Whether it is proved no worse than `other` on cost, bisection, hops and failures survived.
    pub fn matches(&self, other: &Self) -> bool {
        self.hops <= other.hops && self.matches_but_for_hops(other)
    }

    pub(super) fn matches_but_for_hops(&self, other: &Self) -> bool {
        // One wiring has one bisection, wherever in its range that lies.
        let is_same_wiring = self.command.is_some() && self.command == other.command;
        (self.bisection.proved >= other.bisection.found || is_same_wiring)
            && self.may_match_but_for_hops(other)
    }

    /// Whether its proved bisection reaches the range of `other`'s, with no more cost or frailty.
    pub(super) fn may_match_but_for_hops(&self, other: &Self) -> bool {
        self.failures_survived >= other.failures_survived
            && self.bisection.proved >= other.bisection.proved
            && self.cost() <= other.cost()
    }
}

pub(super) fn gbps(speed: Mbps) -> f64 {
    speed as f64 / 1e3
}
