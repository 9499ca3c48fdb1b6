//! An earlier design or table, as the source of whatever a request leaves out.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Config;
use crate::import::Imported;
use crate::model::Wiring;
use crate::plan::{Draft, Node, Request, Switch};
use crate::settings::Settings;
use crate::words::count;
use crate::{Error, Result};

#[derive(Debug, Clone)]
pub struct Earlier {
    pub draft: Draft,
    pub request: Request,
    pub settings: Settings,
    /// Whether it is cabled, and so to be changed as little as possible.
    pub is_home: bool,
    /// Whether it states all NICs and ports, and not just those in use.
    pub is_exact: bool,
    /// The NICs of its standard node and the ports of its standard switch.
    pub nics: usize,
    pub ports: usize,
    is_numbered: bool,
}

impl Earlier {
    pub fn new(imported: Imported, is_home: bool) -> Self {
        let Imported {
            mut draft,
            request,
            settings,
            states_port_counts: is_exact,
            numbered_from,
            ..
        } = imported;
        if !is_home {
            let nodes = request.has_positions.then(|| draft.nodes.clone());
            draft.forget_choices();
            draft.nodes = nodes.unwrap_or(draft.nodes);
        }
        // A table shows only what is in use, so its largest node and switch stand for all.
        let standard = |sizes: Vec<usize>| {
            let tally = sizes.into_iter().counts().into_iter();
            tally
                .max_by_key(|&(size, times)| (if is_exact { times } else { 0 }, size))
                .map_or(1, |(size, _)| size.max(1))
        };
        let nics = standard(draft.nodes.iter().map(|node| node.nics.len()).collect());
        let ports = standard(draft.switches.iter().map(|switch| switch.ports.len()).collect());
        let (nics, ports) = (request.nics.unwrap_or(nics), request.ports.unwrap_or(ports));
        Self {
            draft,
            request,
            settings,
            is_home,
            is_exact,
            nics,
            ports,
            is_numbered: numbered_from.is_some(),
        }
    }

    /// Gives nodes that are bare numbers the names of `nodes`, if no name is common to both.
    pub fn match_names(&mut self, nodes: &[Node]) -> Result<()> {
        let names = places(nodes, |node| &node.name);
        if self.draft.nodes.iter().any(|old| names.contains_key(&old.name)) {
            return Ok(());
        }
        if !self.is_numbered {
            return Err(Error::new("none of its nodes is among those asked for")
                .at("--from")
                .hint("name the nodes as it does, or leave their names out"));
        }
        self.draft
            .nodes
            .iter_mut()
            .zip(nodes)
            .for_each(|(old, new)| old.name.clone_from(&new.name));
        Ok(())
    }

    /// The old cables that could stay on these nodes and switches, and how many others must move.
    /// The second wiring has those too: on another port, or on a new switch in place of a lost one.
    pub fn home(&self, nodes: &[Node], switches: &[Switch]) -> (Wiring, usize, Wiring) {
        let (node_places, switch_places) =
            (places(nodes, |node| &node.name), places(switches, |switch| &switch.name));
        let old_switches = places(&self.draft.switches, |switch| &switch.name);
        let mut new_switches =
            switches.iter().positions(|switch| !old_switches.contains_key(&switch.name));
        let same = self.draft.switches.iter().map(|old| switch_places.get(&old.name).copied());
        let heirs: Vec<_> = same.map(|same| (same, same.or_else(|| new_switches.next()))).collect();
        let (mut cables, mut staying, mut patched) = (0, Vec::new(), Vec::new());
        for cable in &self.draft.cables {
            let Some(&node) = node_places.get(&self.draft.nodes[cable.node].name) else { continue };
            let (same, heir) = heirs[cable.switch];
            let has_port = |&switch: &usize| {
                let port = cable.port.map(|port| switches[switch].ports.get(port));
                port.is_none_or(|port| port.is_some_and(|port| port.usage.is_for_nodes()))
            };
            cables += 1;
            staying.extend(same.filter(has_port).map(|switch| (node, switch)));
            patched.extend(heir.map(|switch| (node, switch)));
        }
        let [home, patched] =
            [staying, patched].map(|ends| Wiring::from_cables(nodes.len(), switches.len(), ends));
        let forced = cables - home.cables();
        (home, forced, patched)
    }

    /// What had to be assumed of the hardware, because a table shows only what is in use.
    pub fn assumptions(&self, config: &Config) -> impl Iterator<Item = String> {
        let figures = [
            (
                config.nics.is_none() && config.inventory.is_none(),
                "node",
                count(self.nics, "NIC"),
                "--nics",
            ),
            (
                config.ports.is_none() && config.switch_groups.is_empty(),
                "switch",
                count(self.ports, "port"),
                "--ports",
            ),
        ];
        figures.into_iter().filter(|figure| figure.0 && !self.is_exact).map(|(_, device, parts, flag)| {
            format!("each {device} is taken to have {parts}, as the fullest in the table has; if they have more, {flag} may save moves")
        })
    }
}

fn places<T>(items: &[T], name: fn(&T) -> &String) -> FxHashMap<&String, usize> {
    items.iter().map(name).zip(0..).collect()
}
