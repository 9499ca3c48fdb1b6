//! From a listing to a draft: one spelling for each device, nodes in order, NICs and ports.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::alias::{Hosts, main_spellings};
use super::columns::colour_name;
use super::listing::{Entry, Listing, Names, too_many};
use super::place::some_of;
use super::{Imported, ReadOptions, numbering};
use crate::model::names::split_number;
use crate::model::names::{self, natural_order};
use crate::plan::{Colour, Draft, DraftCable, Nic, Node, Port, Request, Switch};
use crate::settings::jackets;
use crate::words::{count, number};
use crate::{Error, Result, limits};

pub(super) fn assemble(mut listing: Listing, options: &ReadOptions) -> Result<Imported> {
    listing.check()?;
    for names in [&mut listing.nodes, &mut listing.switches, &mut listing.sockets] {
        names.drop_decimal_points();
    }
    leave_out(&mut listing, &options.ignore)?;
    // Nodes that heard nothing are a finding, but a dump of no node is not.
    let has_silent_nodes = listing.discovered && listing.nodes.names().next().is_some();
    if listing.cables.is_empty() && !has_silent_nodes {
        return Err(Error::new("it lists no cable").hint("check that it is the right file"));
    }
    let numbered_from = numbering::fill_gaps(&mut listing, options)?;
    let mut draft = Draft { gbps: listing.gbps, ..Draft::default() };
    let (nodes, node_of) = devices(&listing.nodes, true, &mut listing.notes);
    let in_series =
        listing.switches.names().all(|name| name.contains(|c: char| c.is_ascii_digit()));
    let (switches, switch_of) = devices(&listing.switches, in_series, &mut listing.notes);
    draft.nodes = nodes.into_iter().map(|name| Node { name, ..Node::default() }).collect();
    draft.switches =
        switches.into_iter().map(|name| Switch { name, ..Switch::default() }).collect();
    let cable = |entry: &Entry| DraftCable {
        node: node_of[entry.node as usize],
        switch: switch_of[entry.switch as usize],
        line: Some(entry.line as usize).filter(|&line| line > 0),
        ..DraftCable::default()
    };
    draft.cables = listing.cables.iter().map(cable).collect();
    add_nics(&mut draft, &listing, &node_of)?;
    add_ports(&mut draft, &listing, &switch_of)?;
    add_details(&mut draft, listing.cables);
    if let Some(first) = numbered_from {
        listing.reading += &format!(", with nodes numbered from {first}");
    }
    Ok(Imported {
        draft,
        request: Request { nodes: listing.stated_nodes, ..Request::default() },
        reading: listing.reading,
        notes: listing.notes,
        numbered_from,
        states_port_counts: !listing.idle_ports.is_empty(),
        discovered: listing.discovered,
        ..Imported::default()
    })
}

/// Drops the cables of the devices and NICs that `--ignore` names, and those devices.
fn leave_out(listing: &mut Listing, lists: &[String]) -> Result<()> {
    if lists.is_empty() {
        return Ok(());
    }
    let ignored = names::expand(&lists.join(",")).map_err(|error| error.at("--ignore"))?;
    let ignored = Hosts::new(ignored.iter().map(String::as_str));
    let sift = |names: &mut Names| -> Vec<Option<u32>> {
        let all = std::mem::take(names);
        all.names()
            .map(|name| ignored.find(name).is_none().then(|| names.number(name) as u32))
            .collect()
    };
    let (nodes, switches) = (sift(&mut listing.nodes), sift(&mut listing.switches));
    let before = listing.cables.len();
    listing.cables.retain_mut(|cable| {
        let ends = nodes[cable.node as usize].zip(switches[cable.switch as usize]);
        let nic = cable.nic.and_then(|nic| ignored.find(&listing.sockets.list[nic as usize]));
        ends.inspect(|&ends| (cable.node, cable.switch) = ends).is_some() && nic.is_none()
    });
    let ports = std::mem::take(&mut listing.idle_ports).into_iter();
    listing.idle_ports =
        ports.filter_map(|(at, port, usage)| Some((switches[at]? as usize, port, usage))).collect();
    let nics = std::mem::take(&mut listing.idle_nics).into_iter();
    let nics = nics.filter(|&(_, nic)| ignored.find(&listing.sockets.list[nic]).is_none());
    listing.idle_nics = nics.filter_map(|(at, nic)| Some((nodes[at]? as usize, nic))).collect();
    let dropped = count(before - listing.cables.len(), "cable");
    listing.notes.push(format!("`--ignore` leaves out {dropped}"));
    Ok(())
}

/// The distinct devices, and for each spelling its place among them.
fn devices(names: &Names, sorted: bool, notes: &mut Vec<String>) -> (Vec<String>, Vec<usize>) {
    let (list, main) = (&names.list, main_spellings(&names.list));
    let (mut kept, merged): (Vec<usize>, Vec<usize>) =
        (0..list.len()).partition(|&index| main[index] == index);
    if !merged.is_empty() {
        let pairs = merged.iter().map(|&index| format!("{} as {}", list[index], list[main[index]]));
        notes.push(format!("two spellings are read as one name: {}", some_of(pairs, 3)));
    }
    if sorted {
        kept.sort_by(|&a, &b| natural_order(&list[a], &list[b]));
    }
    let mut place = vec![0; list.len()];
    kept.iter().enumerate().for_each(|(at, &index)| place[index] = at);
    let distinct = kept.iter().map(|&index| list[index].clone()).collect();
    (distinct, main.iter().map(|&index| place[index]).collect())
}

/// The NICs or ports that a table states on one device, and how many cables state none.
#[derive(Clone, Default)]
struct Sockets<'a> {
    named: Vec<&'a str>,
    unnamed: usize,
}

impl<'a> Sockets<'a> {
    fn note(&mut self, socket: Option<u32>, names: &'a Names) {
        match socket {
            Some(socket) => self.named.push(&names.list[socket as usize]),
            None => self.unnamed += 1,
        }
    }

    fn check(&self, device: &str, limit: usize) -> Result<()> {
        let cables = self.named.len() + self.unnamed;
        if cables <= limit {
            return Ok(());
        }
        let (cables, limit) = (number(cables), number(limit));
        Err(Error::new(format!("{device} has {cables} cables, and fnn takes at most {limit}"))
            .hint("if nodes were taken for switches, give `--rows-are` or `--switches-are`"))
    }

    /// The stated names, with default ones for the other cables, in natural order.
    fn names(&self, default: impl Fn(usize) -> String) -> Vec<String> {
        let mut taken = FxHashSet::default();
        let stated = self.named.iter().filter(|name| taken.insert(name.to_ascii_lowercase()));
        let mut names: Vec<String> = stated.map(|&name| name.to_owned()).collect();
        names.extend((0..).map(default).filter(|name| !taken.contains(name)).take(self.unnamed));
        if !self.named.is_empty() {
            names.sort_by(|a, b| natural_order(a, b));
        }
        names
    }
}

fn add_nics(draft: &mut Draft, listing: &Listing, node_of: &[usize]) -> Result<()> {
    let mut sockets = vec![Sockets::default(); draft.nodes.len()];
    for (cable, entry) in draft.cables.iter().zip(&listing.cables) {
        sockets[cable.node].note(entry.nic, &listing.sockets);
    }
    for &(node, nic) in &listing.idle_nics {
        sockets[node_of[node]].note(Some(nic as u32), &listing.sockets);
    }
    for (node, mut sockets) in draft.nodes.iter_mut().zip(sockets) {
        sockets.check(&format!("node {}", node.name), limits::NICS)?;
        sockets.unnamed = sockets.unnamed.max(usize::from(sockets.named.is_empty()));
        node.nics =
            sockets.names(|index| Nic::numbered(index).name).into_iter().map(Nic::named).collect();
    }
    for (cable, entry) in draft.cables.iter_mut().zip(&listing.cables) {
        cable.nic = entry.nic.and_then(|nic| {
            let name = &listing.sockets.list[nic as usize];
            draft.nodes[cable.node].nics.iter().position(|nic| nic.name.eq_ignore_ascii_case(name))
        });
    }
    Ok(())
}

fn add_ports(draft: &mut Draft, listing: &Listing, switch_of: &[usize]) -> Result<()> {
    let mut sockets = vec![Sockets::default(); draft.switches.len()];
    for (cable, entry) in draft.cables.iter().zip(&listing.cables) {
        sockets[cable.switch].note(entry.port, &listing.sockets);
    }
    for &(switch, port, _) in &listing.idle_ports {
        sockets[switch_of[switch]].note(Some(port as u32), &listing.sockets);
    }
    let (mut places, mut total) = (FxHashMap::default(), 0);
    for (index, (switch, sockets)) in draft.switches.iter_mut().zip(sockets).enumerate() {
        sockets.check(&format!("switch {}", switch.name), limits::PORTS)?;
        let names = with_free_ports(sockets.names(|index| Port::numbered(index).name));
        total += names.len();
        if total > limits::CABLES {
            return Err(too_many(limits::CABLES, "ports"));
        }
        if !sockets.named.is_empty() {
            let keys = names.iter().map(|name| (index, name.to_ascii_lowercase()));
            places.extend(keys.zip(0..));
        }
        switch.ports = names.into_iter().map(Port::named).collect();
    }
    let place = |switch: usize, port: usize| {
        places.get(&(switch, listing.sockets.list[port].to_ascii_lowercase())).copied()
    };
    for &(switch, port, usage) in &listing.idle_ports {
        if let Some(port) = place(switch_of[switch], port) {
            draft.switches[switch_of[switch]].ports[port].usage = usage;
        }
    }
    for (cable, entry) in draft.cables.iter_mut().zip(&listing.cables) {
        cable.port = entry.port.and_then(|port| place(cable.switch, port as usize));
    }
    Ok(())
}

/// A switch with `swp3` and `swp5` also has `swp1`, `swp2` and `swp4`.
fn with_free_ports(names: Vec<String>) -> Vec<String> {
    let Some((stem, last)) = names.last().and_then(|name| split_number(name)) else { return names };
    // Numbers far past the cable count are more likely indices or lanes than ports.
    if last <= names.len() || last > (2 * names.len()).clamp(64, limits::PORTS - 1) {
        return names;
    }
    let first = usize::from(split_number(&names[0]) != Some((stem, 0)));
    let series: Vec<String> = (first..=last).map(|port| format!("{stem}{port}")).collect();
    let mut rest = series.iter();
    if names.iter().all(|name| rest.contains(name)) { series } else { names }
}

fn add_details(draft: &mut Draft, entries: Vec<Entry>) {
    let mut colours: Vec<Vec<String>> = vec![Vec::new(); draft.switches.len()];
    for (cable, entry) in draft.cables.iter_mut().zip(entries) {
        let Some(details) = entry.details else { continue };
        let (node, switch) = (&mut draft.nodes[cable.node], &mut draft.switches[cable.switch]);
        cable.id = details.id;
        node.group = node.group.take().or(details.group);
        node.position = node.position.take().or(details.node_position);
        switch.position = switch.position.take().or(details.switch_position);
        if let Some(nic) = cable.nic {
            node.nics[nic].mac = details.mac;
        }
        colours[cable.switch].extend(details.colour);
    }
    // A `cable` column that repeats itself holds the kind of cable, and no ids.
    let ids = || draft.cables.iter().filter_map(|cable| cable.id.as_ref());
    if 2 * ids().take(100).unique().count() <= ids().take(100).count() {
        draft.cables.iter_mut().for_each(|cable| cable.id = None);
    }
    // A moved cable keeps its jacket, so a switch has the colour of most of its cables, or else the
    // one that it is named after.
    for (switch, mut colours) in draft.switches.iter_mut().zip(colours) {
        colours.sort_unstable();
        let commonest = colours.chunk_by(|a, b| a == b).find(|run| 2 * run.len() > colours.len());
        let is_colour =
            |name: &&String| jackets::NAMED.iter().any(|named| named.0.eq_ignore_ascii_case(name));
        let colour = commonest.map(|run| &run[0]).or(Some(&switch.name).filter(is_colour));
        switch.colour = colour.map(|colour| Colour(colour_name(colour)));
    }
}
