//! What to buy: FNNs and their rivals, priced from one list and scored by the same definitions.

mod advice;
mod basket;
mod capacity;
mod family;
mod flat;
mod frontier;
mod leaf_spine;
mod node_counts;
mod offer;
pub mod plot;
pub mod report;
mod rivals;
mod trial;

use itertools::Itertools;

pub use basket::{Basket, Line};
pub use capacity::{Capacity, capacities};
pub use frontier::Row;
pub use leaf_spine::LeafSpine;
pub use node_counts::node_counts;
pub use offer::{Bandwidth, Offer, Topology};

use crate::import::prices::PriceList;
use crate::model::Demand;
use crate::{Error, Result, limits};
use family::Family;

/// A price list to try the command with. Its prices are made up.
pub const EXAMPLE_PRICES: &str = include_str!("../../configs/prices-example.csv");

/// Hears what is being searched, from any thread.
pub type Progress<'a> = &'a (dyn Fn(String) + Sync);

/// What the network must do, and how hard to look for one.
#[derive(Debug, Clone, PartialEq)]
pub struct Survey {
    /// Patterns, as `fnn design --require` takes them. With none, all pairs are required.
    pub require: Vec<String>,
    pub ranks_per_node: Option<usize>,
    /// The most ports that a node may use.
    pub nics: usize,
    /// The most cards that a node can hold.
    pub slots: usize,
    pub seed: u64,
    /// Scales the work of each search.
    pub effort: f64,
    /// Also keep the options that others beat.
    pub keep_all: bool,
}

impl Default for Survey {
    fn default() -> Self {
        Self {
            require: Vec::new(),
            ranks_per_node: None,
            nics: 8,
            slots: limits::NICS,
            seed: 1,
            effort: 1.0,
            keep_all: false,
        }
    }
}

/// The options for one number of nodes.
#[derive(Debug, Clone)]
pub struct Comparison<'a> {
    pub nodes: usize,
    /// From the cheapest up.
    pub rows: Vec<Row<'a>>,
    /// What to buy, and why a topology is missing, in sentences.
    pub advice: Vec<String>,
}

/// What each topology is designed for.
struct Task<'t, 'a> {
    survey: &'t Survey,
    demand: Demand,
    prices: &'a PriceList,
    families: &'t [Family<'a>],
}

/// Compares the networks that `prices` can build, for each number of nodes.
pub fn compare<'a>(
    node_counts: &[usize],
    survey: &Survey,
    prices: &'a PriceList,
    progress: Progress,
) -> Result<Vec<Comparison<'a>>> {
    survey.check()?;
    // A pattern that does not fit one of the counts is reported before any search.
    node_counts.iter().minmax().into_option().map_or(Ok(()), |(&least, &most)| {
        [least, most].into_iter().dedup().try_for_each(|nodes| survey.demand(nodes).map(drop))
    })?;
    let families = Family::all(prices);
    let mut comparisons: Vec<Comparison> = Vec::new();
    for &nodes in node_counts {
        let task = Task { survey, demand: survey.demand(nodes)?, families: &families, prices };
        let mut offers = flat::offers(&task, progress)?;
        offers.extend(rivals::offers(&task, &offers));
        let first = 1 + comparisons.iter().map(|earlier| earlier.rows.len()).sum::<usize>();
        let rows = frontier::rows(offers, first, survey.keep_all);
        comparisons.push(Comparison { nodes, advice: advice::of(&task, &rows), rows });
    }
    Ok(comparisons)
}

impl Survey {
    fn check(&self) -> Result<()> {
        let checks = [
            ("--slots", limits::check("slots", self.slots.max(1), limits::NICS)),
            ("--nics", limits::check("NICs", self.nics, limits::NICS)),
            ("--effort", limits::check_effort(self.effort)),
        ];
        Error::check(checks.into_iter().filter_map(|(flag, check)| Some(check.err()?.at(flag))))
    }
}

impl Task<'_, '_> {
    fn nodes(&self) -> usize {
        self.demand.nodes()
    }

    /// The most shared switches that any pair asks for.
    fn most_links(&self) -> usize {
        let listed = self.demand.listed().iter().map(|pair| pair.links);
        listed.fold(self.demand.everyone(), u8::max).into()
    }
}
