//! The files that make stock Linux, MPI and schedulers use an FNN.
//!
//! Each switch is a subnet. Each node has one identity address, on a device of its own, and a
//! route to every other node's identity over the switches that they share.

mod addresses;
mod cluster;
mod files;
mod host;
mod names;
mod options;
pub mod routing;

use itertools::Itertools;
use rayon::prelude::*;

pub use options::Options;
pub use routing::Hops;

use crate::files::Stage;
use crate::plan::{Design, Node};
use crate::score::LinkCounts;
use crate::settings::Network;
use crate::words::count;
use crate::{Error, Note, Result};
use addresses::Addresses;
use cluster::Cluster;
use host::Host;
use routing::{Paths, Reach, Spread};

/// The folder that holds all network files.
pub const FOLDER: &str = "network";
/// The interface that holds a node's identity address.
const IDENTITY_DEVICE: &str = "fnn0";
/// How many routes' worth of files are held in memory at once.
const ROUTES_AT_ONCE: usize = 1 << 17;

/// Refuses the ranges and names that [`write()`] would, as far as they are known without a wiring.
/// `ports` has the port count of each switch that is sure to be there.
pub fn check(nodes: &[Node], ports: &[usize], settings: &Network, options: &Options) -> Result<()> {
    Addresses::new(settings, nodes.len(), ports)?;
    let chosen = options.chosen(nodes, &names::hosts(nodes)?)?;
    let chosen = chosen.into_iter().map(|node| &nodes[node]);
    Error::check(chosen.filter_map(|node| names::check_nics(node, node.nics.iter()).err()))
}

/// Stages the network folder, and returns notes for the user.
pub fn write(design: &Design, options: &Options, stage: &mut Stage) -> Result<Vec<Note>> {
    let cluster = Cluster::new(design, options)?;
    let wiring = &cluster.wiring;
    let reach = Reach::of(wiring, &LinkCounts::of(&wiring.twins()).histogram);
    let (paths, spread) = rayon::join(|| Paths::new(wiring, &reach), || Spread::new(wiring));
    files::shared(&cluster).iter().try_for_each(|file| file.stage(stage))?;
    for nodes in cluster.chosen.chunks(ROUTES_AT_ONCE.div_ceil(wiring.nodes().max(1))) {
        let of_node = |&node: &usize| files::of_host(&Host::new(&cluster, &paths, &spread, node));
        let rendered: Vec<_> = nodes.par_iter().flat_map_iter(of_node).collect();
        rendered.iter().try_for_each(|file| file.stage(stage))?;
    }
    Ok(notes(&cluster, &reach))
}

fn notes(cluster: &Cluster, reach: &Reach) -> Vec<Note> {
    let mut notes = Vec::new();
    let mut names = cluster.plan.nodes.iter().map(|node| &node.name).zip(&cluster.hosts);
    if let Some((name, host)) = names.find(|(name, host)| name != host) {
        notes.push(Note::Remark(format!(
            "a number cannot be a host name, so network/hosts calls node {name} `{host}`, \
             and others likewise"
        )));
    }
    if reach.forwarded_pairs > 0 {
        let pairs = count(reach.forwarded_pairs, "pair");
        notes.push(Note::Remark(format!("the routes forward {pairs} through other nodes")));
    }
    if reach.unreachable_pairs > 0 {
        let pairs = count(reach.unreachable_pairs, "pair");
        notes.push(Note::Warning(format!(
            "the routes leave {pairs} unreachable, for want of any path"
        )));
    }
    let unused = cluster.plan.cables.len() - cluster.cables.iter().map(Vec::len).sum::<usize>();
    if unused > 0 {
        let cables = count(unused, "cable");
        notes.push(Note::Warning(format!(
            "a node has one address on a switch, which leaves {cables} unused"
        )));
    }
    if !cluster.dead.is_empty() {
        let dead =
            cluster.dead.iter().map(|&switch| &cluster.plan.switches[switch].name).join(", ");
        notes.push(Note::Remark(format!(
            "the routes avoid switch {dead}; apply them on every node"
        )));
    }
    notes
}
