//! From neighbours to cables.
//!
//! A managed switch announces itself and its port. Others pass LLDP through, so that each NIC hears
//! the other nodes on the switch instead. NICs that hear each other form a segment, and each
//! segment is one switch, with no name and no port numbers.

use itertools::Itertools;
use petgraph::unionfind::UnionFind;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Dumps;
use super::dump::Heard;
use crate::Result;
use crate::import::alias::{Hosts, shape};
use crate::import::listing::{End, Listing};
use crate::import::place::some_of;
use crate::import::roles::Namesakes;
use crate::import::{ReadOptions, Role};
use crate::words::count;

/// One NIC, with its neighbours sorted into switches and nodes.
struct Listener<'a> {
    end: End<'a>,
    switches: Vec<&'a Heard>,
    /// Each under the name of its own dump, if it has one. A node that sent no name has none.
    peers: Vec<(&'a str, &'a Heard)>,
}

/// Tells one port of one neighbour from all others.
fn origin(heard: &Heard) -> [&str; 4] {
    [&heard.chassis, &heard.name, &heard.port_id, &heard.port_descr].map(String::as_str)
}

pub(super) fn add(dumps: &Dumps, listing: &mut Listing, options: &ReadOptions) -> Result<()> {
    let listeners = listeners(dumps, options);
    let names = SwitchNames::of(&listeners);
    let (mut unclear, mut unnamed) = (Vec::new(), 0);
    for segment in segments(&listeners) {
        let mut owners = Vec::new();
        for listener in &segment {
            match listener.own_switches(&names)[..] {
                [] => owners.push(None),
                [heard] => owners.push(Some(heard)),
                _ => {
                    unclear.push(format!("{} {}", listener.end.device, listener.end.socket));
                    owners.push(None);
                }
            }
        }
        let has_peers = segment.iter().any(|listener| !listener.peers.is_empty());
        let shared = owners.iter().flatten().next().map(|heard| names.name(heard)).or_else(|| {
            unnamed += usize::from(has_peers);
            has_peers.then(|| format!("unnamed{unnamed}"))
        });
        let Some(shared) = shared else { continue };
        for (listener, owner) in segment.iter().zip(owners) {
            let name = owner.map_or_else(|| shared.clone(), |heard| names.name(heard));
            let socket = owner.map_or("", |heard| heard.port(listener.end.device));
            listing.add(listener.end, End { device: &name, socket }, 0)?;
        }
        // A node may be heard without having a dump, or without hearing.
        let mut present: FxHashSet<&str> =
            segment.iter().map(|listener| listener.end.device).collect();
        for &(device, heard) in segment.iter().flat_map(|listener| &listener.peers) {
            if !device.is_empty() && present.insert(device) {
                listing.add(End { device, socket: heard.port("") }, shared.as_str().into(), 0)?;
            }
        }
    }
    if unnamed > 0 {
        listing.reading += &format!(
            ", with {} known only from nodes that hear each other",
            count(unnamed, "switch")
        );
    }
    if !unclear.is_empty() {
        let nics = some_of(unclear, 5);
        listing.notes.push(format!(
            "a NIC that hears two switches could be on either: {nics}; dump again in two minutes"
        ));
    }
    Ok(())
}

fn listeners<'a>(dumps: &'a Dumps, options: &ReadOptions) -> Vec<Listener<'a>> {
    let dumped: Vec<&str> = dumps.keys().map(String::as_str).collect();
    let (hosts, namesakes) = (Hosts::new(dumped.iter().copied()), Namesakes::new(options));
    let series = |name: &str| shape(name.split('.').next().unwrap_or(name));
    let node_series: FxHashSet<String> = dumped.iter().map(|name| series(name)).collect();
    let nics = || {
        dumps
            .iter()
            .flat_map(|(node, all)| all.chunk_by(|a, b| a.nic == b.nic).map(move |all| (node, all)))
    };
    // A switch port has one NIC on it, so a port that several hear is beyond their switch.
    let audience =
        nics().filter(|(_, all)| all.len() > 1).flat_map(|(_, all)| all).map(origin).counts();
    let listener = |(node, all): (&'a String, &'a [Heard])| {
        let mut listener = Listener {
            end: End { device: node, socket: &all[0].nic },
            switches: Vec::new(),
            peers: Vec::new(),
        };
        for heard in all.iter().filter(|heard| !heard.name.is_empty() || !heard.chassis.is_empty())
        {
            let is_afar =
                audience.get(&origin(heard)).is_some_and(|&nics| nics > 1) && all.len() > 1;
            let is_like_nodes = !heard.is_bridge && node_series.contains(&series(&heard.name));
            match (hosts.find(&heard.name), namesakes.known(&heard.name)) {
                (Some(dump), _) => listener.peers.push((dumped[dump], heard)),
                (_, Some(Role::Switch)) => listener.switches.push(heard),
                (_, Some(Role::Node)) => listener.peers.push((&heard.name, heard)),
                _ if is_like_nodes => listener.peers.push((&heard.name, heard)),
                _ if is_afar && heard.port("").is_empty() && heard.is_bridge => {
                    listener.switches.push(heard)
                }
                _ if is_afar => {
                    listener.peers.push((if heard.is_bridge { "" } else { &heard.name }, heard))
                }
                _ => listener.switches.push(heard),
            }
        }
        listener
    };
    nics().map(listener).collect()
}

impl<'a> Listener<'a> {
    /// The switches that this NIC may be on. A bridge counts before another device, such as a
    /// management controller, and a named one before a nameless one.
    fn own_switches(&self, names: &SwitchNames) -> Vec<&'a Heard> {
        let best = self
            .switches
            .iter()
            .copied()
            .max_set_by_key(|heard| (heard.is_bridge, !heard.name.is_empty()));
        // One switch may speak both LLDP and CDP.
        best.into_iter().unique_by(|heard| names.name(heard).to_lowercase()).collect()
    }
}

/// The NICs, grouped by hearing each other or the same neighbour.
fn segments<'a, 'l>(listeners: &'l [Listener<'a>]) -> Vec<Vec<&'l Listener<'a>>> {
    let mut joined = UnionFind::new(listeners.len());
    let by_name: FxHashMap<(&str, &str), usize> = listeners
        .iter()
        .enumerate()
        .map(|(at, one)| ((one.end.device, one.end.socket), at))
        .collect();
    let (mut by_origin, mut by_couple) = (FxHashMap::default(), FxHashMap::default());
    for (at, listener) in listeners.iter().enumerate() {
        for &(peer, heard) in &listener.peers {
            // Without a port id, all the NICs of a node look the same.
            if !heard.port_id.is_empty() {
                joined.union(at, *by_origin.entry(origin(heard)).or_insert(at));
            }
            if let Some(&theirs) = by_name.get(&(peer, heard.port(""))) {
                joined.union(at, theirs);
            } else if listener.peers.len() == 1 {
                // Two nodes alone on a switch have no third to be heard by both.
                let couple = (peer.min(listener.end.device), peer.max(listener.end.device));
                joined.union(at, *by_couple.entry(couple).or_insert(at));
            }
        }
    }
    let groups = (0..listeners.len()).into_group_map_by(|&at| joined.find_mut(at));
    groups
        .into_values()
        .sorted()
        .map(|group| group.into_iter().map(|at| &listeners[at]).collect())
        .collect()
}

/// Names switches by what they announce, or else by their chassis ids.
struct SwitchNames<'a> {
    by_chassis: FxHashMap<&'a str, &'a str>,
    /// Names that several switches have, as they do when they leave the factory.
    shared: FxHashSet<&'a str>,
}

impl<'a> SwitchNames<'a> {
    fn of(listeners: &[Listener<'a>]) -> Self {
        let named = listeners
            .iter()
            .flat_map(|listener| &listener.switches)
            .filter(|heard| !heard.name.is_empty());
        let (mut by_chassis, mut shared, mut owners) =
            (FxHashMap::default(), FxHashSet::default(), FxHashMap::default());
        for &heard in named {
            by_chassis.insert(heard.chassis.as_str(), heard.name.as_str());
            // Two chassis that each have a port 1 are two switches, and not a stack.
            let owner = *owners.entry((&heard.name, heard.port(""))).or_insert(&heard.chassis);
            if *owner != heard.chassis && !heard.port("").is_empty() {
                shared.insert(heard.name.as_str());
            }
        }
        Self { by_chassis, shared }
    }

    fn name(&self, heard: &Heard) -> String {
        let name = match heard.name.as_str() {
            "" => self.by_chassis.get(heard.chassis.as_str()).copied().unwrap_or(&heard.chassis),
            name => name,
        };
        if self.shared.contains(name) {
            format!("{name} {}", heard.chassis)
        } else {
            name.to_owned()
        }
    }
}
