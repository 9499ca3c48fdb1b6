//! Traffic as it is read: ranks and names become nodes, and weights are checked.

use std::cell::OnceCell;

use rayon::slice::ParallelSliceMut;

use crate::import::alias::{Hosts, bare_number};
use crate::import::listing::too_many;
use crate::import::place::{Errors, quoted};
use crate::import::sheet::whole_number;
use crate::model::Flow;
use crate::words::{count, nearest};
use crate::{Error, Result, limits};

pub(super) struct Flows<'a> {
    /// Empty if the node count is not yet known.
    names: Vec<&'a str>,
    hosts: OnceCell<Hosts<'a>>,
    ranks_per_node: u64,
    flows: Vec<Flow>,
    pub errors: Errors,
    /// Whether the file comes from where a point marks thousands.
    pub has_semicolons: bool,
}

pub(super) fn too_many_pairs() -> Error {
    too_many(limits::LISTED_PAIRS, "pairs")
}

impl<'a> Flows<'a> {
    pub fn new(names: Vec<&'a str>, ranks_per_node: usize) -> Result<Self> {
        limits::check("ranks per node", ranks_per_node, limits::RANKS_PER_NODE)?;
        let (hosts, errors) = (OnceCell::new(), Errors::default());
        Ok(Self {
            names,
            hosts,
            ranks_per_node: ranks_per_node as u64,
            flows: Vec::new(),
            errors,
            has_semicolons: false,
        })
    }

    /// How many ranks there are, if that is known.
    pub fn ranks(&self) -> Option<u64> {
        (!self.names.is_empty()).then(|| self.names.len() as u64 * self.ranks_per_node)
    }

    pub fn named(&self, name: &str) -> Option<u32> {
        let hosts = self.hosts.get_or_init(|| Hosts::new(self.names.iter().copied()));
        hosts.find(name).map(|node| node as u32)
    }

    /// Whether a cell is a number or the name of a node.
    pub fn is_end(&self, cell: &str) -> bool {
        cell.parse::<f64>().is_ok() || self.named(cell).is_some()
    }

    /// The node that a cell stands for. A plain number is a rank, whatever the nodes are called.
    pub fn node(&self, cell: &str) -> Result<u32> {
        let rank = cell.parse().ok();
        match rank {
            Some(rank) if cell.len() == 1 || !cell.starts_with('0') => self.node_of_rank(rank),
            _ => match (self.named(cell), rank.or_else(|| whole_number(cell))) {
                (Some(node), _) => Ok(node),
                (None, Some(rank)) => self.node_of_rank(rank),
                (None, None) => Err(self.unknown(cell)),
            },
        }
    }

    fn unknown(&self, cell: &str) -> Error {
        let guess = nearest(cell, self.names.iter().copied().take(5_000))
            .filter(|name| bare_number(name).is_none());
        let hint = match guess {
            Some(name) => format!("did you mean `{name}`?"),
            None if self.names.is_empty() => {
                "write numbers from 0, or give the node count and names".into()
            }
            None => format!("write a number from 0, or a name such as `{}`", self.names[0]),
        };
        let cell = if cell.is_empty() { "an empty cell".into() } else { quoted(cell) };
        Error::new(format!("{cell} is not a node")).hint(hint)
    }

    pub fn node_of_rank(&self, rank: u64) -> Result<u32> {
        let node = if self.ranks_per_node == 1 { rank } else { rank / self.ranks_per_node };
        let nodes = if self.names.is_empty() { limits::NODES } else { self.names.len() };
        if node < nodes as u64 {
            return Ok(node as u32);
        }
        let each = match self.ranks_per_node {
            1 => String::new(),
            ranks => format!(" of {ranks} ranks"),
        };
        Err(Error::new(format!("rank {rank} is past the last of {}{each}", count(nodes, "node")))
            .hint("count from 0, and give `--ranks-per-node` if a node runs several ranks"))
    }

    /// The traffic in a cell; `None` for none.
    pub fn weight(&self, cell: &str) -> Result<Option<f64>> {
        if self.has_semicolons {
            refuse_if_grouped(cell, '.')?;
        }
        match cell.parse().or_else(|_| with_separators(cell))? {
            0.0 => Ok(None),
            weight if weight > 0.0 && weight <= limits::TRAFFIC => Ok(Some(weight)),
            _ => Err(Error::new(format!("the weight {} is out of range", quoted(cell)))
                .hint(format!("give a weight from 0 to {:e}", limits::TRAFFIC))),
        }
    }

    /// Adds the flow that `line` states, or keeps its error. A weight of `None` is no traffic.
    pub fn add(&mut self, line: usize, flow: Result<(u32, u32, Option<f64>)>) -> Result<()> {
        match flow {
            Ok((a, b, Some(weight))) if a != b => self.flows.push((a, b, weight)),
            Ok(_) => {}
            Err(error) => self.errors.add(error.at(line))?,
        }
        if self.flows.len() > limits::LISTED_PAIRS { Err(too_many_pairs()) } else { Ok(()) }
    }

    /// The flows, with the two directions and the ranks of each node summed.
    pub fn finish(mut self) -> Result<Vec<Flow>> {
        self.errors.check()?;
        let mut flows = self.flows;
        if flows.is_empty() {
            let hint = "list pairs as `a,b` lines; traffic within one node does not count";
            return Err(Error::new("it holds no traffic between two nodes").hint(hint));
        }
        flows
            .iter_mut()
            .for_each(|flow| (flow.0, flow.1) = (flow.0.min(flow.1), flow.0.max(flow.1)));
        flows.par_sort_by_key(|&(a, b, _)| u64::from(a) << 32 | u64::from(b));
        flows.dedup_by(|later, kept| {
            let same = (later.0, later.1) == (kept.0, kept.1);
            kept.2 += if same { later.2 } else { 0.0 };
            same
        });
        Ok(flows)
    }
}

/// Refuses `1,234` or `1.234`, where `mark` could set off either thousands or decimals.
fn refuse_if_grouped(cell: &str, mark: char) -> Result<()> {
    let is_grouped = |(whole, rest): (&str, &str)| {
        matches!(bare_number(whole), Some(1..1_000))
            && rest.len() == 3
            && rest.bytes().all(|byte| byte.is_ascii_digit())
    };
    if !cell.split_once(mark).is_some_and(is_grouped) {
        return Ok(());
    }
    Err(Error::new(format!("the `{mark}` in {} could mark thousands or decimals", quoted(cell)))
        .hint("write weights without thousands marks, or give decimals a fourth digit"))
}

/// `1,5`, `1 234` or `1,234,567.8`.
fn with_separators(cell: &str) -> Result<f64> {
    refuse_if_grouped(cell, ',')?;
    let text: String =
        cell.chars().filter(|&c| !c.is_whitespace() && c != '\'' && c != '_').collect();
    let last = text.rfind([',', '.']).map(|at| text.split_at(at));
    let plain = match last {
        Some((whole, rest)) if whole.contains(&rest[..1]) => text.replace(&rest[..1], ""),
        Some((whole, rest)) => format!("{}.{}", whole.replace([',', '.'], ""), &rest[1..]),
        None => text,
    };
    let cell = if cell.is_empty() { "an empty cell".into() } else { quoted(cell) };
    plain.parse().map_err(|_| {
        Error::new(format!("{cell} is not a weight")).hint("write a number, without a unit")
    })
}
