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
mod series;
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
use crate::words::number;
use crate::{Error, Result, limits};
use family::Family;

/// A price list to try the command with. Its prices are made up.
pub const EXAMPLE_PRICES: &str = include_str!("../../configs/prices-example.csv");

/// The most ports in a node, unless the survey says.
const MOST_NICS: usize = 8;

/// Hears what is being searched, from any thread.
pub type Progress<'a> = &'a (dyn Fn(String) + Sync);

/// What the network must do, and how hard to look for one.
#[derive(Debug, Clone, PartialEq)]
pub struct Survey {
    /// Patterns, as `fnn design --require` takes them. With none, all pairs are required.
    pub require: Vec<String>,
    pub ranks_per_node: Option<usize>,
    /// The most ports that a node may use. If it is given, every count up to it is tried.
    pub nics: Option<usize>,
    /// The most cards that a node can hold.
    pub slots: Option<usize>,
    /// The most that an option may cost.
    pub budget: Option<f64>,
    /// The least bisection that an option must be proved to have.
    pub min_gbps: Option<f64>,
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
            nics: None,
            slots: None,
            budget: None,
            min_gbps: None,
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
        let first = 1 + comparisons.iter().map(|earlier| earlier.rows.len()).sum::<usize>();
        comparisons.push(task.compare(first, progress)?);
    }
    Ok(comparisons)
}

impl Survey {
    fn check(&self) -> Result<()> {
        let amount = |value: Option<f64>| match value {
            Some(value) if !(0.0..=limits::AMOUNT).contains(&value) => {
                Err(Error::new(format!("{value:?} is out of range"))
                    .hint(format!("give a number from 0 to {}", number(limits::AMOUNT as u64))))
            }
            _ => Ok(()),
        };
        let checks = [
            ("--slots", limits::check("slots", self.slots().max(1), limits::NICS)),
            ("--nics", limits::check("NICs", self.nics.unwrap_or(1), limits::NICS)),
            ("--budget", amount(self.budget)),
            ("--min-gbps", amount(self.min_gbps)),
            ("--effort", limits::check_effort(self.effort)),
        ];
        Error::check(checks.into_iter().filter_map(|(flag, check)| Some(check.err()?.at(flag))))
    }

    fn slots(&self) -> usize {
        self.slots.unwrap_or(limits::NICS)
    }

    fn most_nics(&self) -> usize {
        self.nics.unwrap_or(self.slots.unwrap_or(0).max(MOST_NICS))
    }

    fn is_wide_enough(&self, offer: &Offer) -> bool {
        self.min_gbps.is_none_or(|least| offer.bisection.gbps()[0] >= least)
    }

    fn admits(&self, offer: &Offer) -> bool {
        self.is_wide_enough(offer)
            && self.budget.is_none_or(|most| offer.cost() as f64 / 100.0 <= most)
    }
}

impl<'a> Task<'_, 'a> {
    /// Numbers its rows from `first`.
    fn compare(&self, first: usize, progress: Progress) -> Result<Comparison<'a>> {
        let mut offers = flat::offers(self, progress)?;
        offers.extend(rivals::offers(self, &offers));
        let buildable = offers.iter().map(|offer| offer.topology).unique().collect_vec();
        offers.retain(|offer| self.survey.admits(offer));
        let rows = frontier::rows(offers, first, self.survey.keep_all);
        Ok(Comparison { nodes: self.nodes(), advice: advice::of(self, &rows, &buildable), rows })
    }

    /// The most ports that a node can have in any of `families`.
    fn most_nics<'f>(&self, families: impl IntoIterator<Item = &'f Family<'f>>) -> usize {
        let fitted = families.into_iter().map(|family| family.most_nics(self.survey.slots()));
        fitted.max().unwrap_or(0).min(self.survey.most_nics())
    }

    fn nodes(&self) -> usize {
        self.demand.nodes()
    }

    /// The most shared switches that any pair asks for.
    fn most_links(&self) -> usize {
        let listed = self.demand.listed().iter().map(|pair| pair.links);
        listed.fold(self.demand.everyone(), u8::max).into()
    }
}
