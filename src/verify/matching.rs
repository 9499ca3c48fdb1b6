//! Which node and switch of the plan each one of the built wiring is.

use std::collections::BinaryHeap;

use itertools::Itertools;

use super::faults::Cabling;
use crate::import::Imported;
use crate::import::alias::{Hosts, bare_number, same_socket};
use crate::import::place::some_of;
use crate::model::names::split_number;
use crate::plan::{Draft, DraftCable, Node};
use crate::{Error, Result};

/// For each built device, its place in the plan.
pub(super) type Places = Vec<Option<usize>>;

/// Matches nodes by name, or by position if one side has only numbers.
pub(super) fn nodes(built: &Imported, plan: &Imported, notes: &mut Vec<String>) -> Result<Places> {
    let (ours, theirs) = (&built.draft.nodes, &plan.draft.nodes);
    let named = by_name(
        ours.iter().map(|node| node.name.as_str()),
        theirs.iter().map(|node| node.name.as_str()),
    );
    let matched = named.iter().flatten().count();
    let is_by_name = match (built.numbered_from, plan.numbered_from) {
        (Some(ours), Some(theirs)) => ours == theirs,
        (None, None) => matched > 0,
        _ => 2 * matched > ours.len(),
    };
    if is_by_name {
        return Ok(named);
    }
    let are_numbers = |nodes: &[Node]| commonest_stem(nodes) == Some("");
    let in_order = || (0..ours.len()).map(|at| (at < theirs.len()).then_some(at)).collect();
    let places: Option<Places> = match built.numbered_from {
        Some(_) => Some(in_order()),
        None if are_numbers(ours) => places_in_series(ours, theirs.len()),
        None if !are_numbers(theirs) => None,
        None if ours.len() == theirs.len() => Some(in_order()),
        None => places_in_series(ours, theirs.len()),
    };
    let places = places.ok_or_else(|| {
        let [ours, theirs] =
            [ours, theirs].map(|nodes| some_of(nodes.iter().map(|node| &node.name), 3));
        Error::new(format!("the wiring has the nodes {ours}, and the plan has {theirs}"))
            .hint("give the nodes the same names in both")
    })?;
    if let Some((first, planned)) =
        ours.iter().zip(&places).find_map(|(node, at)| Some((node, &theirs[(*at)?])))
    {
        notes.push(format!(
            "nodes are matched by position, so {} is the plan's {}",
            first.name, planned.name
        ));
    }
    Ok(places)
}

/// What comes before the number in nearly all names: `n`, or nothing for bare numbers.
fn commonest_stem(nodes: &[Node]) -> Option<&str> {
    let stems =
        nodes.iter().filter_map(|node| split_number(&node.name)).map(|part| part.0).counts();
    stems.into_iter().find(|&(_, names)| 4 * names >= 3 * nodes.len()).map(|(stem, _)| stem)
}

/// The positions of `n01, n02, n04` among `planned` nodes, where some are absent or mistyped.
fn places_in_series(nodes: &[Node], planned: usize) -> Option<Places> {
    let stem = commonest_stem(nodes)?;
    let numbers = nodes
        .iter()
        .map(|node| split_number(&node.name).filter(|part| part.0 == stem).map(|part| part.1));
    let numbers: Vec<Option<usize>> = numbers.collect();
    let (low, high) = numbers.iter().flatten().copied().minmax().into_option()?;
    let first = if high <= planned { low.min(1) } else { low };
    let mut is_free = vec![true; planned];
    let place = |number: Option<usize>| {
        number
            .map(|number| number - first)
            .filter(|&at| is_free.get_mut(at).is_some_and(std::mem::take))
    };
    Some(numbers.into_iter().map(place).collect())
}

/// An exact name is matched first, and no planned device twice.
fn by_name<'a>(
    built: impl Iterator<Item = &'a str>,
    planned: impl Iterator<Item = &'a str>,
) -> Places {
    let (built, planned) = (built.collect_vec(), planned.collect_vec());
    let hosts = Hosts::new(planned.iter().copied());
    let mut places: Places = built.iter().map(|name| hosts.find(name)).collect();
    let mut is_taken = vec![false; planned.len()];
    let is_inexact = |at: &usize| places[*at].is_none_or(|place| planned[place] != built[*at]);
    for at in (0..built.len()).sorted_by_key(is_inexact) {
        places[at] = places[at].filter(|&place| !std::mem::replace(&mut is_taken[place], true));
    }
    places
}

/// The two wirings, with the built nodes placed in the plan.
pub(super) struct Sides<'a> {
    pub built: &'a Cabling<'a>,
    pub plan: &'a Cabling<'a>,
    pub nodes: &'a Places,
    /// Whether the names of NICs can be compared.
    pub compares_nics: bool,
}

pub(super) fn nic_name<'a>(draft: &'a Draft, cable: &DraftCable) -> Option<&'a str> {
    cable.nic.map(|nic| draft.nodes[cable.node].nics[nic].name.as_str())
}

impl Sides<'_> {
    /// Whether two cables are on the same NIC; `None` if that is not known.
    pub fn same_nic(&self, built: &DraftCable, planned: &DraftCable) -> Option<bool> {
        let names = nic_name(self.built.draft, built).zip(nic_name(self.plan.draft, planned));
        names.filter(|_| self.compares_nics).map(|(built, planned)| same_socket(built, planned))
    }

    /// Whether the plan gives a built cable's node a NIC of that name.
    pub fn is_on_planned_nic(&self, cable: &DraftCable) -> bool {
        let names = self.nodes[cable.node].zip(nic_name(self.built.draft, cable));
        names.is_some_and(|(node, name)| {
            self.plan.draft.nodes[node].nics.iter().any(|nic| same_socket(name, &nic.name))
        })
    }

    pub fn switches_by_name(&self) -> Places {
        let [built, planned] = [self.built, self.plan]
            .map(|side| side.draft.switches.iter().map(|switch| switch.name.as_str()));
        by_name(built, planned)
    }

    /// Matches switches by name and then by their members. Where the names are only row numbers, or
    /// differ between the two sides, they give way to a matching that explains more cables.
    pub fn switches(&self, is_outside: &[bool], is_partial: bool) -> Places {
        let named = self.switches_by_name();
        let are_numbers = |side: &Cabling| {
            side.draft.switches.iter().all(|switch| bare_number(&switch.name).is_some())
        };
        let found = named.iter().flatten().count();
        let differ = found < named.len() && found < self.plan.of_switch.len();
        let is_weak = are_numbers(self.built) || are_numbers(self.plan) || differ;
        let by_names = self.by_members(named.clone(), is_outside);
        if !is_weak || is_partial || found == 0 {
            return by_names;
        }
        let explained = self.explained(&by_names);
        if explained == self.built.draft.cables.len() {
            return by_names;
        }
        let by_members = self.by_members(vec![None; named.len()], is_outside);
        if self.explained(&by_members) > explained { by_members } else { by_names }
    }

    fn planned_cables(&self, cable: &DraftCable) -> &[&DraftCable] {
        self.nodes[cable.node].map_or(&[], |node| &self.plan.of_node[node])
    }

    /// How many built cables are on the switch that the plan has them on.
    fn explained(&self, switches: &Places) -> usize {
        let is_planned = |cable: &&DraftCable| {
            self.planned_cables(cable)
                .iter()
                .any(|planned| Some(planned.switch) == switches[cable.switch])
        };
        self.built.draft.cables.iter().filter(is_planned).count()
    }

    /// Fills the open `places`, with the two switches whose members are most alike first.
    fn by_members(&self, mut places: Places, is_outside: &[bool]) -> Places {
        let mut is_taken = vec![false; self.plan.of_switch.len()];
        places.iter().flatten().for_each(|&place| is_taken[place] = true);
        // Only nodes that the built wiring shows can vouch for a switch.
        let mut sizes = vec![0; is_taken.len()];
        for cables in &self.built.of_node {
            cables
                .first()
                .into_iter()
                .flat_map(|cable| self.planned_cables(cable))
                .for_each(|planned| sizes[planned.switch] += 1);
        }
        let mut shared = vec![(0, 0); is_taken.len()];
        let open = places.iter().positions(Option::is_none).filter(|&switch| !is_outside[switch]);
        let mut queue: BinaryHeap<_> = open
            .filter_map(|switch| self.most_alike(switch, &is_taken, &sizes, &mut shared))
            .collect();
        while let Some((_, switch, place)) = queue.pop() {
            if std::mem::replace(&mut is_taken[place], true) {
                queue.extend(self.most_alike(switch, &is_taken, &sizes, &mut shared));
            } else {
                places[switch] = Some(place);
            }
        }
        places
    }

    /// The free planned switch most like a built one, ranked by the share of members in common,
    /// then by NICs in common, then by lying at the same place. `shared` is scratch space.
    fn most_alike(
        &self,
        switch: usize,
        is_taken: &[bool],
        sizes: &[usize],
        shared: &mut [(usize, usize)],
    ) -> Option<(impl Ord + use<>, usize, usize)> {
        let (cables, mut met) = (&self.built.of_switch[switch], Vec::new());
        for cable in cables {
            for planned in
                self.planned_cables(cable).iter().filter(|planned| !is_taken[planned.switch])
            {
                let (members, nics) = &mut shared[planned.switch];
                met.extend((*members == 0).then_some(planned.switch));
                *members += 1;
                *nics += usize::from(self.same_nic(cable, planned) == Some(true));
            }
        }
        let ranked = met.into_iter().filter_map(|place| {
            let (members, nics) = std::mem::take(&mut shared[place]);
            let likeness = (members << 20) / (cables.len() + sizes[place]);
            // A switch with one cable is a mistyped name, unless the wiring shows little else.
            let is_alike =
                2 * members >= cables.len().min(sizes[place]) && (members > 1 || sizes[place] <= 2);
            is_alike.then_some(((likeness, nics, place == switch), switch, place))
        });
        ranked.max()
    }
}
