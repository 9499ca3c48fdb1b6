//! Cables whose table does not say which end is the switch.
//!
//! Cables join nodes to switches, so the devices fall into two sides. Names, or else sizes, say
//! which side is the switches. Uplinks spoil the two sides, so each device goes to the side
//! opposite most of its neighbours, and cables within a side are set aside.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::alias::{Hosts, main_spellings};
use super::listing::{Details, End, Listing, Names, too_many};
use super::place::{line_list, some_of};
use super::roles::Namesakes;
use super::{ReadOptions, Role};
use crate::model::names;
use crate::{Result, limits};

pub(super) struct Link<'a> {
    pub ends: [End<'a>; 2],
    pub details: Option<Box<Details>>,
    pub line: usize,
}

pub(super) fn add(links: Vec<Link>, listing: &mut Listing, options: &ReadOptions) -> Result<()> {
    let mut devices = Names::default();
    let spelt: Vec<[usize; 2]> =
        links.iter().map(|link| link.ends.map(|end| devices.number(end.device))).collect();
    if devices.len() > limits::NODES + limits::SWITCHES {
        return Err(too_many(limits::NODES, "nodes or switches"));
    }
    let main = main_spellings(&devices.list);
    let edges: Vec<[usize; 2]> = spelt.iter().map(|ends| ends.map(|device| main[device])).collect();
    let roles = match &options.switches_are {
        Some(list) => stated_roles(&devices, list)?,
        None => Graph::new(&devices, &edges).roles(&Namesakes::new(options), &mut listing.notes),
    };
    let (mut aside, mut seen) = (Vec::new(), FxHashSet::default());
    for (link, [a, b]) in links.into_iter().zip(edges) {
        let [near, far] = link.ends;
        // Some tables list each cable from both ends.
        let has_sockets = !near.socket.is_empty() && !far.socket.is_empty();
        if has_sockets && seen.remove(&(b, far.socket, a, near.socket)) {
            continue;
        }
        seen.insert((a, near.socket, b, far.socket));
        match (roles[a], roles[b]) {
            (Role::Node, Role::Switch) => listing.add(near, far, link.line)?.details = link.details,
            (Role::Switch, Role::Node) => listing.add(far, near, link.line)?.details = link.details,
            _ => aside.push(link.line),
        }
    }
    listing.reading += &format!(", with the switches {}", some_of(listing.switches.names(), 3));
    if !aside.is_empty() {
        aside.dedup();
        listing.notes.push(format!(
            "cables that join two switches or two nodes are passed over ({}); \
             `--switches-are LIST` says which devices are switches",
            line_list(&aside)
        ));
    }
    Ok(())
}

fn stated_roles(devices: &Names, list: &str) -> Result<Vec<Role>> {
    let switches = names::expand(list).map_err(|error| error.at("--switches-are"))?;
    let switches = Hosts::new(switches.iter().map(String::as_str));
    Ok(devices
        .names()
        .map(|name| switches.find(name).map_or(Role::Node, |_| Role::Switch))
        .collect())
}

struct Graph<'a> {
    names: &'a [String],
    neighbours: Vec<Vec<usize>>,
    /// How many cables have each device as their second end.
    as_second: Vec<usize>,
}

impl<'a> Graph<'a> {
    fn new(devices: &'a Names, edges: &[[usize; 2]]) -> Self {
        let (mut neighbours, mut as_second) =
            (vec![Vec::new(); devices.len()], vec![0; devices.len()]);
        for &[a, b] in edges {
            neighbours[a].push(b);
            neighbours[b].push(a);
            as_second[b] += 1;
        }
        Self { names: &devices.list, neighbours, as_second }
    }

    fn roles(&self, namesakes: &Namesakes, notes: &mut Vec<String>) -> Vec<Role> {
        let mut roles = vec![None; self.names.len()];
        let mut is_guess = false;
        let by_size =
            (0..self.names.len()).sorted_by_key(|&device| Reverse(self.neighbours[device].len()));
        for start in by_size.filter(|&device| !self.neighbours[device].is_empty()) {
            if roles[start].is_none() {
                let island = self.split_island(start, &mut roles);
                is_guess |= !self.name_sides(&island, &mut roles, namesakes);
            }
        }
        if is_guess {
            let note =
                "nodes and switches could be the other way round; `--switches-are LIST` settles it";
            notes.push(note.into());
        }
        roles.into_iter().map(|role| role.unwrap_or(Role::Node)).collect()
    }

    /// Parts the devices that `start` reaches into two sides, and returns them.
    fn split_island(&self, start: usize, roles: &mut [Option<Role>]) -> Vec<usize> {
        let (mut island, mut next) = (vec![start], 0);
        let mut reached = FxHashSet::from_iter([start]);
        while let Some(&device) = island.get(next) {
            roles[device] = Some(self.opposite(device, roles).unwrap_or(Role::Switch));
            let fresh =
                self.neighbours[device].iter().copied().filter(|&other| reached.insert(other));
            // Small devices first: beside a switch they are nodes, while a large one may be an uplink's.
            island.extend(fresh.sorted_by_key(|&other| self.neighbours[other].len()));
            next += 1;
        }
        for &device in island.iter().cycle().take(3 * island.len()) {
            roles[device] = self.opposite(device, roles).or(roles[device]);
        }
        island
    }

    /// The role that most of a device's neighbours do not have.
    fn opposite(&self, device: usize, roles: &[Option<Role>]) -> Option<Role> {
        let votes = self.neighbours[device].iter().filter_map(|&other| roles[other]);
        let lead: isize = votes.map(|role| if role == Role::Node { 1 } else { -1 }).sum();
        (lead != 0).then_some(if lead > 0 { Role::Switch } else { Role::Node })
    }

    /// Exchanges the sides of an island if need be. Returns whether there was good reason to choose.
    fn name_sides(
        &self,
        island: &[usize],
        roles: &mut [Option<Role>],
        namesakes: &Namesakes,
    ) -> bool {
        let (switches, nodes): (Vec<usize>, Vec<usize>) =
            island.iter().partition(|&&at| roles[at] == Some(Role::Switch));
        let leaning =
            |side: &[usize]| namesakes.leaning(side.iter().map(|&at| self.names[at].as_str()));
        let seconds = |side: &[usize]| side.iter().map(|&at| self.as_second[at]).sum::<usize>();
        let lead = leaning(&switches) - leaning(&nodes);
        let is_named = lead.abs() > 0.5;
        let is_right = if is_named {
            lead > 0.0
        } else {
            (nodes.len(), seconds(&switches)) >= (switches.len(), seconds(&nodes))
        };
        let (switches, nodes) = if is_right { (switches, nodes) } else { (nodes, switches) };
        // A core switch has only uplinks, and so falls among the nodes.
        let trusts_names = leaning(&nodes) < 0.5;
        for &device in island {
            let (name, side) = (
                &self.names[device],
                roles[device].map(|role| if is_right { role } else { role.other() }),
            );
            let named = namesakes.role(name).filter(|&role| role == Role::Switch && trusts_names);
            roles[device] = namesakes.known(name).or(named).or(side);
        }
        is_named || nodes.len() >= 2 * switches.len()
    }
}
