//! Evens out the forwarding load.
//!
//! Random hop costs spread paths evenly over each pair's choices, but some nodes are a choice for
//! many more pairs than others. So, for some rounds, send one unit between all pairs and raise each
//! node's toll in step with what it forwarded per NIC. A large design takes a different share of
//! the sources in each round. One too large to use every source once keeps its tolls at zero.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::paths::COST_BITS;
use super::{Paths, scramble, work_per_source};

const ROUNDS: usize = 24;
const WORK_PER_ROUND: usize = 6_000_000;
/// What a node with a typical load adds to its toll in the first round. Larger steps overshoot.
const FIRST_STEP: u64 = 1 << (COST_BITS - 2);
/// Loads past this many times the typical one count no further, which bounds the tolls.
const STEEPEST: u128 = 3;

pub(super) fn balance(paths: &mut Paths) {
    let wiring = paths.wiring;
    let shares = (wiring.nodes() * work_per_source(wiring)).div_ceil(WORK_PER_ROUND);
    if shares > ROUNDS {
        return;
    }
    for round in 0..ROUNDS / shares * shares {
        let loads = (0..wiring.nodes() as u32)
            .into_par_iter()
            .filter(|&source| scramble(source.into()) % shares as u64 == (round % shares) as u64)
            .map(|source| forwarded_for(paths, source))
            .reduce_with(|a, b| a.iter().zip(b).map(|(a, b)| a + b).collect());
        let per_nic: Vec<u128> = (loads.into_iter().flatten().zip(wiring.memberships()))
            .map(|(load, switches)| (u128::from(load) << 8) / switches.len().max(1) as u128)
            .collect();
        // Weighted by load, so that nodes with nothing to forward do not drag it down.
        let squares: u128 = per_nic.iter().map(|load| load * load).sum();
        let Some(typical) = squares.checked_div(per_nic.iter().sum()) else { continue };
        let step = u128::from(FIRST_STEP) * 4 / (4 + (round / shares) as u128) / shares as u128;
        for (toll, load) in paths.tolls.iter_mut().zip(per_nic) {
            *toll += (step * load.min(STEEPEST * typical) / typical) as u64;
        }
    }
}

/// How many of the paths from `source` pass through each node.
fn forwarded_for(paths: &Paths, source: u32) -> Vec<u64> {
    let found = paths.starting_at(source);
    let mut loads = vec![0; found.len()];
    let reached = found.iter().enumerate().filter_map(|(node, path)| Some((node, path.as_ref()?)));
    let mut far: Vec<_> = reached.filter(|(_, path)| path.hops > 1).collect();
    far.sort_unstable_by_key(|(_, path)| Reverse(path.hops));
    for (node, path) in far {
        loads[path.previous as usize] += loads[node] + 1;
    }
    loads
}
