//! Tables for a terminal.

use itertools::Itertools;

use super::{EXAMPLE_WARNING, money, parts, rate};
use crate::explore::offer::gbps;
use crate::explore::{Capacity, Comparison, LeafSpine, Row};
use crate::import::prices::PriceList;
use crate::words::{count, number};

const TITLES: [&str; 11] = [
    "row",
    "network",
    "links",
    "cards",
    "switches",
    "cost",
    "per node",
    "bisection",
    "hops",
    "survives",
    "beaten by",
];
const KEY: &str = "\
links: the most cables at a node, and their Gb/s. switches: count x ports; leaves + spines.
bisection: Gb/s across the worst split, both ways. A range runs from a proved bound to a split found.
hops: switches between a required pair. survives: switch failures, whichever they are.";

pub fn comparisons(comparisons: &[Comparison], prices: &PriceList) -> String {
    let mut sections = Vec::new();
    sections.extend(prices.is_example.then(|| EXAMPLE_WARNING.to_owned()));
    let rows = || comparisons.iter().flat_map(|comparison| &comparison.rows);
    // The longest part goes first, so that the tables and the advice stay on the screen.
    if rows().next().is_some() {
        sections.push(format!("What each row takes\n{}", rows().map(details).join("\n")));
        sections.push(KEY.into());
    }
    for Comparison { nodes, rows, advice } in comparisons {
        let cells = rows.iter().map(|row| cells(row, *nodes, &prices.currency));
        sections.push(match rows.is_empty() {
            true => format!("No network for {} was found with these parts.", count(*nodes, "node")),
            false => {
                let titles = TITLES.map(String::from).to_vec();
                let table = aligned(&[titles].into_iter().chain(cells).collect_vec(), &[1, 2, 4]);
                let prices = if prices.is_example { ", at example prices" } else { "" };
                format!("{}{prices}\n{table}", count(*nodes, "node"))
            }
        });
        sections.extend((!advice.is_empty()).then(|| advice.join("\n")));
    }
    sections.join("\n\n")
}

fn cells(Row { number: row, offer, beaten_by }: &Row, nodes: usize, currency: &str) -> Vec<String> {
    let per_node = (offer.cost() as f64 / nodes as f64 / 100.0).round() as u64 * 100;
    vec![
        row.to_string(),
        offer.topology.name(),
        format!("{} x {}", offer.nics, offer.link_gbps()),
        offer.basket.slots.to_string(),
        offer.layout.clone(),
        money(offer.cost(), currency),
        money(per_node, currency),
        offer.bisection.gbps().map(rate).iter().dedup().join(" to "),
        offer.hops.to_string(),
        offer.failures_survived.to_string(),
        beaten_by.map_or(String::new(), |row| row.to_string()),
    ]
}

fn details(Row { number, offer, .. }: &Row) -> String {
    let wiring = offer.command.clone().unwrap_or_else(|| match offer.leaf_spine {
        Some(LeafSpine { leaves, spines, bundle, uplink_speed, .. }) => format!(
            "{} of {leaves} leaves and {}, with {bundle} x {} Gb/s from each leaf to each spine",
            count(offer.nics, "rail"),
            count(spines, "spine"),
            gbps(uplink_speed),
        ),
        None => format!("{} bonded from each node to the switch", count(offer.nics, "link")),
    });
    format!("{number:>3}  {}\n     {wiring}", parts(offer))
}

/// The table of most nodes, and the fewest NICs that it shows for each of `wanted` node counts.
pub fn capacities(capacities: &[Capacity], wanted: &[usize]) -> String {
    let Some(last) = capacities.last() else {
        return "No two nodes can be wired with these NICs and ports.".into();
    };
    let sizes = capacities.iter().map(|cell| cell.ports).sorted().dedup().collect_vec();
    let line = |title: String, cell: &dyn Fn(usize) -> Option<String>| {
        let cells = sizes.iter().map(|&ports| cell(ports).unwrap_or("-".into()));
        [title].into_iter().chain(cells).collect_vec()
    };
    let column = |ports: usize| capacities.iter().filter(move |cell| cell.ports == ports);
    let mut table = vec![line("ports".into(), &|ports| Some(number(ports)))];
    for nics in capacities.iter().map(|cell| cell.nics).dedup() {
        table.push(line(count(nics, "NIC"), &|ports| {
            let cell = column(ports).find(|cell| cell.nics == nics)?;
            Some([cell.nodes, cell.bound].map(number).iter().dedup().join(" to "))
        }));
    }
    for &nodes in wanted {
        table.push(line(format!("for {}", count(nodes, "node")), &|ports| {
            Some(count(column(ports).find(|cell| cell.nodes >= nodes)?.nics, "NIC"))
        }));
    }
    format!(
        "The most nodes of an FNN that joins all pairs\n{}\n\n\
         One figure is proved the most. A range runs from a wiring found to a proved bound. A dash: none found.\n\
         Each wiring comes from a command like this one, and more --effort may find a larger one:\n  {}\n\
         To compare costs, add --nodes and --prices FILE, or --example-prices.",
        aligned(&table, &[0]),
        last.command
    )
}

/// Pads cells into columns, flush right but for those in `flush_left`.
fn aligned(table: &[Vec<String>], flush_left: &[usize]) -> String {
    let width = |column: usize| table.iter().map(|row| row[column].chars().count()).max();
    let widths = (0..table[0].len()).filter_map(width).collect_vec();
    let padded =
        |(column, (cell, &width)): (usize, (&String, &usize))| match flush_left.contains(&column) {
            true => format!("{cell:<width$}"),
            false => format!("{cell:>width$}"),
        };
    let line = |row: &Vec<String>| row.iter().zip(&widths).enumerate().map(padded).join("  ");
    table.iter().map(|row| line(row).trim_end().to_owned()).join("\n")
}
