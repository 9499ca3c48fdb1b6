//! Which devices of a table are the switches.

use super::alias::{Hosts, bare_number, is_among};
use super::listing::Listing;
use super::{ReadOptions, Role};
use crate::limits;
use crate::words::count;

const SWITCH_WORDS: [&str; 8] =
    ["sw", "switch", "switches", "leaf", "spine", "tor", "core", "uplink"];
const NODE_WORDS: [&str; 11] =
    ["n", "node", "nodes", "host", "hosts", "cn", "compute", "server", "pc", "head", "login"];
const COLOURS: [&str; 12] = [
    "blue", "yellow", "red", "white", "green", "orange", "purple", "grey", "gray", "pink", "black",
    "brown",
];

/// Tells devices apart by their names.
pub(super) struct Namesakes<'a> {
    nodes: Hosts<'a>,
    switches: Hosts<'a>,
}

impl<'a> Namesakes<'a> {
    pub fn new(options: &'a ReadOptions) -> Self {
        let hosts = |names: &'a [String]| {
            Hosts::new(names.iter().map(String::as_str).filter(|name| bare_number(name).is_none()))
        };
        let expected = &options.expected;
        Self { nodes: hosts(&expected.node_names), switches: hosts(&expected.switch_names) }
    }

    /// The role of a device that the caller knows.
    pub fn known(&self, name: &str) -> Option<Role> {
        match (self.nodes.find(name), self.switches.find(name)) {
            (Some(_), None) => Some(Role::Node),
            (None, Some(_)) => Some(Role::Switch),
            _ => None,
        }
    }

    pub fn role(&self, name: &str) -> Option<Role> {
        self.known(name).or_else(|| role_in_words(name))
    }

    /// From 1 if all `names` are those of switches to -1 if all are those of nodes.
    pub fn leaning<'n>(&self, names: impl Iterator<Item = &'n str>) -> f64 {
        let (mut sum, mut all) = (0, 0);
        for name in names.take(1_000) {
            all += 1;
            sum += self.role(name).map_or(0, |role| if role == Role::Switch { 1 } else { -1 });
        }
        f64::from(sum) / f64::from(all.max(1))
    }
}

/// The role that the first telling word of a name suggests.
pub(super) fn role_in_words(name: &str) -> Option<Role> {
    name.split(|c: char| !c.is_alphabetic()).find_map(|word| {
        let among = |known| is_among(known, word);
        let switch = (among(&SWITCH_WORDS) || among(&COLOURS)).then_some(Role::Switch);
        switch.or_else(|| among(&NODE_WORDS).then_some(Role::Node))
    })
}

/// Settles what the rows are in a listing that was filled as if they were switches, and turns it
/// round if they are nodes. `titled` is what the table's own titles say.
pub(super) fn orient(listing: &mut Listing, titled: Option<Role>, options: &ReadOptions) -> Role {
    // An FNN has several times more nodes than switches, but for very small switches.
    orient_with(listing, titled, options, 2)
}

/// [`orient`] for a grid, whose rows are nodes by custom.
pub(super) fn orient_grid(
    listing: &mut Listing,
    titled: Option<Role>,
    options: &ReadOptions,
) -> Role {
    orient_with(listing, titled, options, 1)
}

/// With nothing else to go by, the rows are nodes if they are `ratio` times as many as their members.
fn orient_with(
    listing: &mut Listing,
    titled: Option<Role>,
    options: &ReadOptions,
    ratio: usize,
) -> Role {
    let (rows, members) = (listing.switches.len(), listing.nodes.len());
    let stated = options.rows_are.or(titled).or_else(|| evident_role(listing, options));
    let role = stated.unwrap_or(if rows >= ratio * members { Role::Node } else { Role::Switch });
    if stated.is_none() && members < 2 * rows {
        let (other, nodes, switches) = match role {
            Role::Switch => ("nodes", rows, members),
            Role::Node => ("switches", members, rows),
        };
        listing.notes.push(format!(
            "the rows could also be {other}, which gives {} on {}; `--rows-are {other}` reads them so",
            count(nodes, "node"),
            count(switches, "switch")
        ));
    }
    if role == Role::Node {
        listing.transpose();
    }
    role
}

fn evident_role(listing: &Listing, options: &ReadOptions) -> Option<Role> {
    let namesakes = Namesakes::new(options);
    let leaning =
        namesakes.leaning(listing.switches.names()) - namesakes.leaning(listing.nodes.names());
    if leaning.abs() > 0.5 {
        return Some(if leaning > 0.0 { Role::Switch } else { Role::Node });
    }
    let (rows, members) = (listing.switches.len(), listing.nodes.len());
    match listing.stated_nodes.or(options.expected.nodes) {
        Some(nodes) if nodes == members && (nodes != rows || listing.stated_nodes.is_some()) => {
            Some(Role::Switch)
        }
        Some(nodes) if nodes == rows && nodes != members => Some(Role::Node),
        _ if listing.stated_nodes.is_some_and(|nodes| members < nodes && nodes < rows) => {
            Some(Role::Switch)
        }
        _ => (listing.cables.len() > rows * limits::NICS).then_some(Role::Switch),
    }
}
