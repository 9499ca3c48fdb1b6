//! Pairs the cables of a new wiring with those that are already there.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::order::{Step, in_workable_order};
use super::{Instruction, MoveList, Run};
use crate::model::names::split_number;
use crate::plan::{Draft, DraftCable, Plan};

/// The node and switch of a new cable.
type Ends = (usize, usize);

/// What becomes of each cable, before the new ones have their NICs and ports.
#[derive(Debug, Clone)]
pub struct Changes<'a> {
    old: &'a Draft,
    /// For each old switch, the new one of the same name.
    switches: Vec<Option<usize>>,
    /// An old cable, a new one, or both.
    changed: Vec<(Option<&'a DraftCable>, Option<Ends>)>,
    kept: usize,
}

/// Gives each cable of `new` what it can keep of a cable of `old`. Nodes, switches, NICs and ports
/// are matched by name, and `new` has at most one cable between a node and a switch.
///
/// A cable between the same node and switch keeps its id, NIC and port. A node's other old cables
/// go to its other switches with their ids and NICs, so that only their switch ends move.
pub fn carry_over<'a>(old: &'a Draft, new: &mut Draft) -> Changes<'a> {
    let nodes = counterparts(&old.nodes, &new.nodes, |node| &node.name);
    let switches = counterparts(&old.switches, &new.switches, |switch| &switch.name);
    let mut changes = Changes { old, switches, changed: Vec::new(), kept: 0 };
    let mut olds = vec![Vec::new(); new.nodes.len()];
    for cable in &old.cables {
        match nodes[cable.node] {
            Some(node) => olds[node].push(cable),
            None => changes.changed.push((Some(cable), None)),
        }
    }
    let mut news = vec![Vec::new(); new.nodes.len()];
    new.cables.iter().enumerate().for_each(|(index, cable)| news[cable.node].push(index));
    let mut heir = Heir { old, new, ports: FxHashSet::default(), ids: FxHashSet::default() };
    for (olds, news) in olds.into_iter().zip(news) {
        changes.pair_up(olds, news, &mut heir);
    }
    name_added_cables(old, new);
    changes
}

fn counterparts<T>(old: &[T], new: &[T], name: fn(&T) -> &String) -> Vec<Option<usize>> {
    let new: FxHashMap<&String, usize> = new.iter().map(name).zip(0..).collect();
    old.iter().map(|old| new.get(name(old)).copied()).collect()
}

/// The new draft, and what has been handed to it. A faulty old draft may state a thing twice.
struct Heir<'a, 'n> {
    old: &'a Draft,
    new: &'n mut Draft,
    ports: FxHashSet<(usize, usize)>,
    ids: FxHashSet<&'a str>,
}

impl<'a> Heir<'a, '_> {
    /// The port of `cable` on the new `switch`, if it is still there, alive and free.
    fn port(&self, cable: &DraftCable, switch: usize) -> Option<usize> {
        let (index, ports) = (cable.port?, &self.new.switches[switch].ports);
        let name = &self.old.switches[cable.switch].ports[index].name;
        let same_place = ports.get(index).filter(|port| port.name == *name).map(|_| index);
        let port = same_place.or_else(|| ports.iter().position(|port| port.name == *name))?;
        (ports[port].usage.is_for_nodes() && !self.ports.contains(&(switch, port))).then_some(port)
    }

    /// The NIC of `cable` on the new `node`, if it is still there.
    fn nic(&self, cable: &DraftCable, node: usize) -> Option<usize> {
        let name = &self.old.nodes[cable.node].nics[cable.nic?].name;
        self.new.nodes[node].nics.iter().position(|nic| nic.name == *name)
    }

    /// Hands the id and NIC of `cable` to the new cable at `index`. Returns whether the node end stays.
    fn inherit(&mut self, cable: &'a DraftCable, index: usize, taken: &mut Vec<usize>) -> bool {
        let nic = self.nic(cable, self.new.cables[index].node).filter(|nic| !taken.contains(nic));
        taken.extend(nic);
        let heir = &mut self.new.cables[index];
        heir.id = cable.id.as_deref().filter(|id| self.ids.insert(id)).map(str::to_owned);
        heir.nic = nic;
        nic.is_some() == cable.nic.is_some()
    }
}

impl<'a> Changes<'a> {
    /// Settles the old and new cables of one node.
    fn pair_up(
        &mut self,
        mut olds: Vec<&'a DraftCable>,
        news: Vec<usize>,
        heir: &mut Heir<'a, '_>,
    ) {
        let (mut nics, mut unpaired) = (Vec::new(), Vec::new());
        for index in news {
            let DraftCable { node, switch, .. } = heir.new.cables[index];
            let same = olds.iter().positions(|cable| self.switches[cable.switch] == Some(switch));
            let losses = |&at: &usize| {
                (heir.port(olds[at], switch).is_none(), heir.nic(olds[at], node).is_none())
            };
            let Some(at) = same.min_by_key(losses) else {
                unpaired.push((index, (node, switch)));
                continue;
            };
            let cable = olds.remove(at);
            let port = heir.port(cable, switch);
            heir.new.cables[index].port = port;
            heir.ports.extend(port.map(|port| (switch, port)));
            if heir.inherit(cable, index, &mut nics) && port.is_some() == cable.port.is_some() {
                self.kept += 1;
            } else {
                self.changed.push((Some(cable), Some((node, switch))));
            }
        }
        if let Some(&(_, (node, _))) = unpaired.first() {
            olds.sort_by_key(|cable| heir.nic(cable, node).is_none());
        }
        for pair in olds.into_iter().zip_longest(unpaired) {
            let (cable, new) = pair.left_and_right();
            if let Some((cable, (index, _))) = cable.zip(new) {
                heir.inherit(cable, index, &mut nics);
            }
            self.changed.push((cable, new.map(|(_, ends)| ends)));
        }
    }

    /// The steps that lead to `plan`, which is the new draft after [`Draft::complete`].
    ///
    /// If the old wiring did not state its NICs or ports, the steps name none: those of the plan
    /// are then not the ones in the room.
    pub fn moves(&self, plan: &Plan) -> MoveList {
        let wanted: FxHashSet<Ends> = self.changed.iter().filter_map(|change| change.1).collect();
        let cables = plan.cables.iter().map(|cable| (cable.node, cable.switch)).zip(0..);
        let cables: FxHashMap<Ends, usize> =
            cables.filter(|(ends, _)| wanted.contains(ends)).collect();
        let knows_nics = self.old.cables.iter().any(|cable| cable.nic.is_some());
        let knows_ports = self.old.cables.iter().any(|cable| cable.port.is_some());
        let mut list = MoveList { kept: self.kept, ..MoveList::default() };
        let mut steps = Vec::new();
        for &(old, ends) in &self.changed {
            let index = ends.and_then(|ends| cables.get(&ends).copied());
            let new = index.map(|index| &plan.cables[index]);
            let leaves = old.and_then(|cable| self.switches[cable.switch]);
            let (node, tally) = match (old, new) {
                (Some(old), None) => (&self.old.nodes[old.node], &mut list.removed),
                (None, Some(new)) => (&plan.nodes[new.node], &mut list.added),
                (_, Some(new)) if leaves == Some(new.switch) => {
                    (&plan.nodes[new.node], &mut list.replugged)
                }
                (_, Some(new)) => (&plan.nodes[new.node], &mut list.moved),
                (None, None) => continue,
            };
            *tally += 1;
            let to = new.map(|cable| {
                let ((_, nic), (switch, port)) = (plan.node_end(cable), plan.switch_end(cable));
                Run::new(knows_nics.then_some(&nic.name), switch, knows_ports.then_some(&port.name))
            });
            let id = new.map(|cable| cable.id.as_str()).or_else(|| old?.id.as_deref());
            let instruction =
                Instruction::new(&node.name, id, old.map(|cable| Run::of(self.old, cable)), to);
            steps.push(Step { instruction, leaves, enters: new.map(|cable| cable.switch) });
            list.relabel.extend(index);
        }
        list.relabel.sort_unstable();
        list.steps = in_workable_order(steps, self.room(plan));
        list
    }

    /// The ports of each new switch that are free before the work starts; below 0 if it is overfull.
    fn room(&self, plan: &Plan) -> Vec<isize> {
        let mut room: Vec<isize> =
            plan.switches.iter().map(|switch| switch.usable_ports() as isize).collect();
        self.old
            .cables
            .iter()
            .filter_map(|cable| self.switches[cable.switch])
            .for_each(|switch| room[switch] -= 1);
        room
    }
}

/// Goes on from the highest old id, so that no new cable takes the id of one that was removed.
fn name_added_cables(old: &Draft, new: &mut Draft) {
    let ids = old.cables.iter().filter_map(|cable| cable.id.as_deref());
    let numbered = ids.filter_map(|id| Some((split_number(id)?, id.len())));
    let Some(((stem, last), length)) = numbered.max_by_key(|&((_, number), _)| number) else {
        return;
    };
    let width = length - stem.len();
    for (cable, number) in new.cables.iter_mut().filter(|cable| cable.id.is_none()).zip(last + 1..)
    {
        cable.id = Some(format!("{stem}{number:0width$}"));
    }
}
