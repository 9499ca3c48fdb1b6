//! JSON and CSV.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::parts;
use crate::cell;
use crate::explore::offer::gbps;
use crate::explore::{Capacity, Comparison, Line, Row};
use crate::import::prices::{Cents, PriceList};

fn units(cents: Cents) -> f64 {
    cents as f64 / 100.0
}

fn rows<'c, 'a>(comparisons: &'c [Comparison<'a>]) -> impl Iterator<Item = (usize, &'c Row<'a>)> {
    comparisons.iter().flat_map(|one| one.rows.iter().map(|row| (one.nodes, row)))
}

pub fn comparisons_json(comparisons: &[Comparison], prices: &PriceList) -> Value {
    let advice = comparisons.iter().map(|one| json!({ "nodes": one.nodes, "text": one.advice }));
    json!({
        "currency": Some(&prices.currency).filter(|sign| !sign.is_empty()),
        "example_prices": prices.is_example,
        "options": rows(comparisons).map(option).collect::<Value>(),
        "advice": advice.collect::<Value>(),
    })
}

fn option((nodes, Row { number, offer, beaten_by }): (usize, &Row)) -> Value {
    let [proved, found] = offer.bisection.gbps();
    json!({
        "row": number,
        "nodes": nodes,
        "topology": offer.topology.key(),
        "cost": units(offer.cost()),
        "link_gbps": offer.link_gbps(),
        "nics": offer.nics,
        "slots": offer.basket.slots,
        "switches": offer.switches,
        "cables": offer.cables,
        "bisection": {
            "worst_gbps": found,
            "worst_links": offer.bisection.links,
            "lower_bound_gbps": proved,
            "exact": offer.bisection.is_exact(),
        },
        "hops": offer.hops,
        "failures_survived": offer.failures_survived,
        "indirect_pairs": offer.indirect_pairs,
        "beaten_by": beaten_by,
        "parts": offer.basket.lines.iter().map(part).collect::<Value>(),
        "leaf_spine": offer.leaf_spine.map(|rail| json!({
            "rails": offer.nics,
            "leaves": rail.leaves,
            "spines": rail.spines,
            "bundle": rail.bundle,
            "uplink_gbps": gbps(rail.uplink_speed),
        })),
        "command": offer.command,
    })
}

fn part(line: &Line) -> Value {
    json!({
        "kind": line.part.kind.name(),
        "name": line.part.name,
        "count": line.count,
        "to_buy": line.to_buy(),
        "price": line.part.price.map(units),
        "cost": units(line.cost()),
    })
}

pub fn capacities_json(capacities: &[Capacity]) -> Value {
    json!({ "options": [], "capacities": capacities })
}

pub fn comparisons_csv(
    comparisons: &[Comparison],
    prices: &PriceList,
    out: &mut dyn Write,
) -> io::Result<()> {
    let titles = "row,topology,beaten_by,parts,command,prices,currency,nodes,cost,link_gbps,nics,slots,\
        switches,cables,bisection_lower_bound_gbps,bisection_worst_gbps,hops,failures_survived";
    let mut csv = cell::Writer::new(out, &titles.split(',').collect::<Vec<_>>())?;
    for (nodes, Row { number, offer, beaten_by }) in rows(comparisons) {
        let texts = [
            number.to_string(),
            offer.topology.key(),
            beaten_by.map_or(String::new(), |row| row.to_string()),
            parts(offer),
            offer.command.clone().unwrap_or_default(),
            if prices.is_example { "example" } else { "listed" }.to_owned(),
            prices.currency.clone(),
        ];
        let numbers = [
            &[nodes as f64, units(offer.cost()), offer.link_gbps()][..],
            &[offer.nics, offer.basket.slots, offer.switches, offer.cables].map(|n| n as f64),
            &offer.bisection.gbps(),
            &[offer.hops as f64, offer.failures_survived as f64],
        ];
        csv.row_with_numbers(texts, &numbers.concat())?;
    }
    csv.finish()
}

pub fn capacities_csv(capacities: &[Capacity], out: &mut dyn Write) -> io::Result<()> {
    let mut csv =
        cell::Writer::new(out, &["command", "nics", "ports", "nodes", "bound", "switches"])?;
    for Capacity { nics, ports, nodes, switches, bound, command } in capacities {
        csv.row_with_numbers([command], &[nics, ports, nodes, bound, switches].map(|&n| n as f64))?;
    }
    csv.finish()
}
