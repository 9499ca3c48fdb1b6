use std::collections::BTreeMap;

use rayon::slice::ParallelSliceMut;

use super::Pattern;
use super::shape::Shape;
use crate::words::{count, number, suggestion};
use crate::{Error, Result, limits};

/// The nodes of each named group, ascending.
pub type Groups = BTreeMap<String, Vec<u32>>;

/// Two nodes, `a < b`, that should share `links` switches.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pair {
    pub a: u32,
    pub b: u32,
    pub links: u8,
    /// Measured traffic, in the file's own unit; 0 if there is none.
    pub traffic: f32,
}

/// The union of some patterns. "All pairs" takes no memory.
#[derive(Debug, Clone, PartialEq)]
pub struct Demand {
    nodes: usize,
    everyone: u8,
    listed: Vec<Pair>,
}

/// The pairs that must share switches, and those that should share two or more.
#[derive(Debug, Clone, PartialEq)]
pub struct Needs {
    pub required: Demand,
    pub preferred: Demand,
}

impl Needs {
    /// With no required pattern, all pairs are required.
    pub fn new(
        require: &[Pattern],
        prefer: &[Pattern],
        nodes: usize,
        groups: &Groups,
    ) -> Result<Self> {
        let default = [Pattern::all()];
        let require = if require.is_empty() { &default } else { require };
        Ok(Self {
            required: Demand::of_patterns(require, 1, nodes, groups)?,
            preferred: Demand::of_patterns(prefer, 2, nodes, groups)?,
        })
    }
}

impl Demand {
    /// Every pair needs `everyone` links, and the `listed` ones what they say if that is more.
    pub fn new(nodes: usize, mut everyone: u8, mut listed: Vec<Pair>) -> Self {
        listed.par_sort_by_key(|pair| u64::from(pair.a) << 32 | u64::from(pair.b));
        listed.dedup_by(|later, kept| {
            let same = (later.a, later.b) == (kept.a, kept.b);
            if same {
                kept.links = kept.links.max(later.links);
                kept.traffic += later.traffic;
            }
            same
        });
        if listed.len() == nodes * nodes.saturating_sub(1) / 2 {
            everyone = everyone.max(listed.iter().map(|pair| pair.links).min().unwrap_or(0));
        }
        listed.retain_mut(|pair| {
            pair.links = pair.links.max(everyone);
            pair.links > everyone || pair.traffic > 0.0
        });
        listed.shrink_to_fit();
        Self { nodes, everyone, listed }
    }

    /// Every pair needs `links` shared switches.
    pub fn universal(nodes: usize, links: u8) -> Self {
        Self { nodes, everyone: links, listed: Vec::new() }
    }

    fn of_patterns(patterns: &[Pattern], least: u8, nodes: usize, groups: &Groups) -> Result<Self> {
        let every_node: Vec<u32> = (0..nodes as u32).collect();
        let (mut everyone, mut listed) = (0, Vec::new());
        for pattern in patterns {
            let links = pattern.links.max(least);
            if pattern.is_universal() {
                everyone = everyone.max(links);
                continue;
            }
            let ranks =
                pattern.group.as_ref().map_or(Ok(&every_node[..]), |name| group(groups, name));
            ranks
                .and_then(|ranks| list_pairs(pattern, ranks, links, groups, &mut listed))
                .map_err(|error| error.at(format!("pattern `{pattern}`")))?;
        }
        Ok(Self::new(nodes, everyone, listed))
    }

    pub fn nodes(&self) -> usize {
        self.nodes
    }

    /// The links that every pair needs; 0 for a sparse demand.
    pub fn everyone(&self) -> u8 {
        self.everyone
    }

    /// The pairs that need more than `everyone` or carry traffic, sorted.
    pub fn listed(&self) -> &[Pair] {
        &self.listed
    }

    /// Whether it is for all pairs, and treats them all alike.
    pub fn is_plain(&self) -> bool {
        self.everyone > 0 && self.listed.is_empty()
    }

    /// How many pairs need a link.
    pub fn len(&self) -> u64 {
        let nodes = self.nodes as u64;
        if self.everyone > 0 {
            nodes * nodes.saturating_sub(1) / 2
        } else {
            self.listed.len() as u64
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The links that two different nodes need.
    pub fn links(&self, a: u32, b: u32) -> u8 {
        let found =
            self.listed.binary_search_by_key(&(a.min(b), a.max(b)), |pair| (pair.a, pair.b));
        found.map_or(self.everyone, |index| self.listed[index].links)
    }

    /// Every pair that needs a link, sorted.
    pub fn pairs(&self) -> impl Iterator<Item = Pair> + '_ {
        let (nodes, links) = (if self.everyone > 0 { self.nodes as u32 } else { 0 }, self.everyone);
        let all = (0..nodes)
            .flat_map(move |a| (a + 1..nodes).map(move |b| Pair { a, b, links, traffic: 0.0 }));
        itertools::merge_join_by(self.listed.iter().copied(), all, |x, y| {
            (x.a, x.b).cmp(&(y.a, y.b))
        })
        .map(|either| either.into_left())
    }

    pub fn traffic(&self) -> f64 {
        self.listed.iter().map(|pair| f64::from(pair.traffic)).sum()
    }
}

fn group<'a>(groups: &'a Groups, name: &str) -> Result<&'a [u32]> {
    groups.get(name).map(Vec::as_slice).ok_or_else(|| {
        let known: Vec<&str> = groups.keys().map(String::as_str).collect();
        let hint = if known.is_empty() {
            "name groups in the config, with `[[group]]`".to_owned()
        } else {
            suggestion(name, &known)
        };
        Error::new(format!("there is no group `{name}`")).hint(hint)
    })
}

fn list_pairs(
    pattern: &Pattern,
    ranks: &[u32],
    links: u8,
    groups: &Groups,
    listed: &mut Vec<Pair>,
) -> Result<()> {
    if let Some(size) = pattern.size().filter(|&size| size > ranks.len()) {
        return Err(Error::new(format!(
            "it spans {}, but there are {}",
            count(size, "node"),
            number(ranks.len())
        ))
        .hint("correct the pattern or the node count; patterns count nodes from 0"));
    }
    let targets = match &pattern.shape {
        Shape::To(name) => group(groups, name)?,
        Shape::File(_) if pattern.flows.is_none() => {
            return Err(
                Error::new("its file has not been read").hint("load it with `import::patterns`")
            );
        }
        _ => &[],
    };
    let flows = pattern.flows.as_deref().unwrap_or(&[]);
    let most = pattern.shape.most_pairs(ranks.len()) + ranks.len() * targets.len() + flows.len();
    if listed.len() + most > limits::LISTED_PAIRS {
        return Err(Error::new(format!(
            "the patterns list more than {} pairs",
            number(limits::LISTED_PAIRS)
        ))
        .hint("use `all`, which needs no list, or a sparser pattern"));
    }
    let mut add = |a: u32, b: u32, traffic: f32| {
        if a != b {
            listed.push(Pair { a: a.min(b), b: a.max(b), links, traffic });
        }
    };
    pattern.shape.visit(ranks.len(), &mut |a, b| {
        if let (Some(&a), Some(&b)) = (ranks.get(a), ranks.get(b)) {
            add(a, b, 0.0);
        }
    });
    itertools::iproduct!(ranks, targets).for_each(|(&a, &b)| add(a, b, 0.0));
    for &(a, b, traffic) in flows {
        // The cap keeps sums of traffic finite.
        add(ranks[a as usize], ranks[b as usize], traffic.clamp(0.0, 1e30) as f32);
    }
    Ok(())
}
