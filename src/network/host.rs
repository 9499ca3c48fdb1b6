//! One node's links and routes, which each of its files states in its own syntax.

use std::net::Ipv4Addr;

use ipnet::Ipv4Net;

use super::cluster::Cluster;
use super::routing::{Path, Paths, Spread};
use crate::plan::{Cable, Nic};

/// Addresses are kept as text, since each is written many times.
pub struct Host<'a> {
    pub cluster: &'a Cluster<'a>,
    pub node: usize,
    pub identity: String,
    pub links: Vec<Link<'a>>,
    /// The nodes that share a switch with this one, ascending.
    pub neighbours: Vec<Neighbour>,
    pub routes: Vec<Route>,
    /// The identities that no path leads to.
    pub unreachable: Vec<Ipv4Addr>,
    pub forwards: bool,
}

pub struct Link<'a> {
    pub cable: &'a Cable,
    pub nic: &'a Nic,
    /// None if the switch is dead.
    pub address: Option<Ipv4Net>,
}

pub struct Neighbour {
    pub node: u32,
    /// One for each shared switch.
    pub gateways: Vec<Gateway>,
    /// The index of the gateway to use where only one can be.
    single: usize,
}

/// A neighbour's address on a shared switch.
pub struct Gateway {
    /// An index into the host's links.
    pub link: usize,
    pub address: String,
}

pub struct Route {
    pub to: String,
    /// The node that has that address.
    pub peer: usize,
    /// The next hop, as an index into the host's neighbours.
    pub via: usize,
    /// Otherwise it leads to one NIC of a node that shares no switch. Open MPI 5 connects from
    /// NIC to NIC, and only where it finds such a route.
    pub is_to_identity: bool,
}

impl Neighbour {
    pub fn single(&self) -> &Gateway {
        &self.gateways[self.single]
    }
}

impl<'a> Host<'a> {
    pub fn new(cluster: &'a Cluster, paths: &Paths, spread: &Spread, node: usize) -> Self {
        let addresses = &cluster.addresses;
        let links = cluster.cables[node].iter().map(|&cable| Link {
            cable,
            nic: cluster.plan.node_end(cable).1,
            address: cluster.is_live(cable).then(|| addresses.of_cable(cable)),
        });
        let mut host = Self {
            cluster,
            node,
            identity: addresses.identity(node).to_string(),
            links: links.collect(),
            neighbours: Vec::new(),
            routes: Vec::new(),
            unreachable: Vec::new(),
            forwards: paths.forwards(node as u32),
        };
        let paths = paths.starting_at(node as u32);
        let near = (0..).zip(&paths).filter(|(_, path)| path.is_some_and(|path| path.hops == 1));
        host.neighbours = near.map(|(peer, _)| host.neighbour(peer, spread)).collect();
        for (peer, path) in paths.iter().enumerate().filter(|&(peer, _)| peer != node) {
            match path {
                Some(path) => host.add_routes(peer, path, spread),
                None => host.unreachable.push(addresses.identity(peer)),
            }
        }
        host
    }

    fn neighbour(&self, peer: u32, spread: &Spread) -> Neighbour {
        let theirs = &self.cluster.cables[peer as usize];
        let gateways = self.live_links().filter_map(|(link, own, _)| {
            let cable = theirs.iter().find(|cable| cable.switch == own.cable.switch)?;
            let address = self.cluster.addresses.of_cable(cable).addr();
            Some(Gateway { link, address: address.to_string() })
        });
        let gateways: Vec<Gateway> = gateways.collect();
        let switch = spread.switch(self.node as u32, peer) as usize;
        let single = gateways.iter().position(|way| self.links[way.link].cable.switch == switch);
        Neighbour { node: peer, gateways, single: single.expect("both nodes are on the switch") }
    }

    fn add_routes(&mut self, peer: usize, path: &Path, spread: &Spread) {
        let addresses = &self.cluster.addresses;
        let via = self.neighbours.partition_point(|neighbour| neighbour.node < path.next);
        let mut add = |to: Ipv4Addr, is_to_identity: bool| {
            self.routes.push(Route { to: to.to_string(), peer, via, is_to_identity });
        };
        add(addresses.identity(peer), true);
        if path.hops > 1 {
            let last = self.cluster.cable(peer as u32, spread.switch(path.previous, peer as u32));
            add(addresses.of_cable(last).addr(), false);
        }
    }

    /// The links to working switches, each with its index and address.
    pub fn live_links(&self) -> impl Iterator<Item = (usize, &Link<'a>, Ipv4Net)> {
        self.links.iter().enumerate().filter_map(|(index, link)| Some((index, link, link.address?)))
    }

    /// The NIC's name in lasting files. One known by MAC address gets it as a further name.
    pub fn device(&self, link: usize) -> String {
        let nic = self.links[link].nic;
        nic.mac.as_ref().map_or_else(|| nic.name.clone(), |_| format!("fnn-nic{}", link + 1))
    }

    /// The gateways that `route` is spread over.
    pub fn gateways(&self, route: &Route) -> &[Gateway] {
        let next = &self.neighbours[route.via];
        if route.is_to_identity { &next.gateways } else { std::slice::from_ref(next.single()) }
    }

    /// The address to send from, where it is not that of the outgoing NIC.
    pub fn source(&self, route: &Route) -> Option<&str> {
        route.is_to_identity.then_some(&self.identity)
    }
}
