//! The nodes of a request, from an inventory, names, groups or an earlier design.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::config::{Config, Group};
use super::earlier::Earlier;
use crate::model::names;
use crate::plan::{Nic, Node};
use crate::words::{count, number};
use crate::{Error, Result, import, limits};

/// The nodes that are known by name, and how to name more.
#[derive(Debug, Clone, Default)]
pub struct Roster {
    /// In natural order. Their NIC lists may still be too short or too long.
    pub nodes: Vec<Node>,
    /// For each, a NIC count that overrides the request's figure.
    pub own_nics: Vec<Option<u32>>,
    /// Whether the config or flags say which nodes there are.
    pub is_stated: bool,
    counter: Option<String>,
    nic_names: Option<String>,
}

impl Roster {
    pub fn new(config: &Config, earlier: Option<&Earlier>) -> Result<Self> {
        let (counter, list) = match &config.names.nodes {
            Some(source) if names::counter(source).is_some() => (Some(source.clone()), None),
            source => (None, source.as_deref()),
        };
        let named = |names: Vec<String>| {
            names.into_iter().map(|name| Node { name, ..Node::default() }).collect()
        };
        let nodes: Vec<Node> = match (&config.inventory, list) {
            (Some(path), _) => import::inventory(path)?,
            (None, Some(list)) => {
                named(names::expand(list).map_err(|error| error.at("names.nodes"))?)
            }
            (None, None) => Vec::new(),
        };
        let own = |node: &Node| {
            Some(node.nics.len().min(config.nics.unwrap_or(usize::MAX)) as u32)
                .filter(|&nics| nics > 0)
        };
        let is_listed = !nodes.is_empty();
        let mut roster = Self {
            own_nics: nodes.iter().map(own).collect(),
            nodes,
            is_stated: is_listed || !config.groups.is_empty() || config.nodes.is_some(),
            counter,
            nic_names: config.names.nics.clone(),
        };
        for group in &config.groups {
            roster.add_group(group).map_err(|error| error.at(format!("group `{}`", group.name)))?;
        }
        if let Some(earlier) = earlier {
            let is_whole = is_listed
                || (!config.groups.is_empty()
                    && config.nodes.is_none_or(|nodes| nodes <= roster.nodes.len()));
            roster.inherit(earlier, is_whole, config.nodes);
        }
        if let Some(wanted) = config.nodes {
            if wanted < roster.nodes.len()
                && (config.inventory.is_some() || !config.groups.is_empty())
                || wanted > roster.nodes.len() && is_listed
            {
                return Err(Error::new(format!(
                    "{} are asked for, but {} are listed",
                    count(wanted, "node"),
                    number(roster.nodes.len())
                ))
                .at("nodes")
                .hint("leave the node count out, or correct the inventory, names or groups"));
            }
            roster = roster.resized(wanted)?;
        }
        limits::check("nodes", roster.nodes.len().max(1), limits::NODES)?;
        roster.sorted()
    }

    /// Puts the group's nodes in it, and adds those that are not there yet.
    fn add_group(&mut self, group: &Group) -> Result<()> {
        names::check(&group.name)?;
        let is_member = |node: &&Node| node.group.as_ref() == Some(&group.name);
        let members = match (names::stated(group.names.as_deref(), group.count)?, group.count) {
            (Some(names), _) => names,
            (None, Some(count)) => names::numbered(&group.name, count),
            _ => self.nodes.iter().filter(is_member).map(|node| node.name.clone()).collect(),
        };
        if members.is_empty() {
            return Err(
                Error::new("it has no nodes").hint("give it `count`, or `names` as a host list")
            );
        }
        limits::check("nodes", self.nodes.len().max(members.len()), limits::NODES)?;
        let nic_names = names::stated(group.nic_names.as_deref(), group.nics)?;
        if nic_names.is_none() && group.nic_names.is_some() {
            return Err(Error::new("`nic_names` is a counter").hint("give `nics` too"));
        }
        let nic_names = nic_names.unwrap_or_default();
        limits::check("NICs", nic_names.len().max(1), limits::NICS)?;
        let places = self.places();
        for name in members {
            let place = places
                .get(&name)
                .copied()
                .unwrap_or_else(|| self.push(Node { name, ..Node::default() }, None));
            let node = &mut self.nodes[place];
            if let Some(other) =
                node.group.replace(group.name.clone()).filter(|other| *other != group.name)
            {
                return Err(Error::new(format!("{} is in group `{other}` too", node.name))
                    .hint("a node can be in one group"));
            }
            if node.nics.is_empty() {
                node.nics = nic_names.iter().map(Nic::named).collect();
            }
            let listed = Some(node.nics.len()).filter(|&nics| nics > 0);
            let nics = group.nics.into_iter().chain(listed).min();
            self.own_nics[place] = nics.map(|nics| nics as u32).or(self.own_nics[place]);
        }
        Ok(())
    }

    /// Takes from the earlier design what is not given. If the roster `is_whole`, no node is added.
    fn inherit(&mut self, earlier: &Earlier, is_whole: bool, most: Option<usize>) {
        let places = self.places();
        for old in &earlier.draft.nodes {
            let own = Some(old.nics.len() as u32)
                .filter(|&nics| earlier.is_exact && nics as usize != earlier.nics);
            match places.get(&old.name) {
                Some(&place) => {
                    let node = &mut self.nodes[place];
                    if node.nics.is_empty() {
                        node.nics.clone_from(&old.nics);
                    }
                    node.group = node.group.take().or(old.group.clone());
                    node.position = node.position.take().or(old.position.clone());
                    self.own_nics[place] = self.own_nics[place].or(own);
                }
                None if is_whole || most.is_some_and(|most| self.nodes.len() >= most) => {}
                None => _ = self.push(old.clone(), own),
            }
        }
    }

    fn places(&self) -> FxHashMap<String, usize> {
        self.nodes.iter().map(|node| node.name.clone()).zip(0..).collect()
    }

    fn push(&mut self, node: Node, own_nics: Option<u32>) -> usize {
        self.nodes.push(node);
        self.own_nics.push(own_nics);
        self.nodes.len() - 1
    }

    /// With nodes added or the last ones dropped, and not sorted again.
    fn resized(mut self, wanted: usize) -> Result<Self> {
        // A parent whose node count is solved for again lends its names, but no NIC counts.
        self.own_nics.resize(self.nodes.len(), None);
        let plain = self.nodes.iter().rev().find(|node| node.group.is_none());
        let like = plain
            .map_or(Vec::new(), |node| node.nics.iter().map(|nic| Nic::named(&nic.name)).collect());
        let taken: Vec<&str> = self.nodes.iter().map(|node| node.name.as_str()).collect();
        let last = plain.map(|node| node.name.as_str());
        let more = names::more(
            &taken,
            wanted.saturating_sub(taken.len()),
            self.counter.as_deref(),
            last,
            "n",
        );
        for name in more.map_err(|error| error.at("names.nodes"))? {
            self.push(Node { name, nics: like.clone(), ..Node::default() }, None);
        }
        self.nodes.truncate(wanted);
        self.own_nics.truncate(wanted);
        Ok(self)
    }

    fn sorted(mut self) -> Result<Self> {
        let both = self.nodes.into_iter().zip(self.own_nics);
        (self.nodes, self.own_nics) =
            both.sorted_by(|a, b| names::natural_order(&a.0.name, &b.0.name)).unzip();
        self.nodes.iter().try_for_each(|node| names::check(&node.name))?;
        match self.nodes.iter().tuple_windows().find(|(a, b)| a.name == b.name) {
            Some((node, _)) => Err(Error::new(format!("two nodes are named {}", node.name))
                .hint("give each its own name")),
            None => Ok(self),
        }
    }

    /// The nodes, with these numbers of NICs.
    pub fn with_nics(&self, nics: &[u32]) -> Result<Vec<Node>> {
        let mut nodes = self.clone().resized(nics.len())?.sorted()?.nodes;
        for (node, &wanted) in nodes.iter_mut().zip(nics) {
            let taken: Vec<&str> = node.nics.iter().map(|nic| nic.name.as_str()).collect();
            let source = self.nic_names.as_deref().or(taken.is_empty().then_some("eth{1}"));
            let more = names::more(
                &taken,
                (wanted as usize).saturating_sub(taken.len()),
                source,
                taken.last().copied(),
                "eth",
            );
            node.nics
                .extend(more.map_err(|error| error.at("names.nics"))?.into_iter().map(Nic::named));
            node.nics.truncate(wanted as usize);
        }
        Ok(nodes)
    }
}
