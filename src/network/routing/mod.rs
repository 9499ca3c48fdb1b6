//! Which way each pair of nodes talks. This sees only the wiring, and no names or addresses.
//!
//! Every choice is a function of the wiring alone, in whole numbers, so nodes that work out their
//! own routes on different machines agree.

mod hops;
mod paths;
mod spread;
mod tolls;

pub use hops::{Hops, Reach};
pub use paths::{Path, Paths};
pub use spread::Spread;

use crate::model::Wiring;

/// How many pairs of nodes meet on a switch, counting a pair once for each switch it shares.
fn meetings(wiring: &Wiring) -> usize {
    wiring.members().iter().map(|nodes| nodes.len() * nodes.len().saturating_sub(1) / 2).sum()
}

/// Roughly the steps that finding one node's paths takes.
fn work_per_source(wiring: &Wiring) -> usize {
    meetings(wiring) / 2 + 4 * wiring.cables() + wiring.nodes()
}

/// The finaliser of SplitMix64. A library's hash could change between versions, and this must not.
fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
