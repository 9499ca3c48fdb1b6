//! The wiring as text and CSV.

use std::io::{self, Write};

use itertools::Itertools;

use super::kit::{Kit, RULE, place};
use crate::cell::Writer;
use crate::plan::{Plan, PortUse, Position};
use crate::words::count;

pub fn wiring(plan: &Plan, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "# Each row is a switch and the nodes cabled to it, all numbered from 0.")?;
    writeln!(out, "# nodes: {}", plan.nodes.len())?;
    if let Some(gbps) = plan.gbps {
        writeln!(out, "# link speed: {gbps} Gb/s")?;
    }
    for (switch, nodes) in plan.wiring().members().iter().enumerate() {
        let gap = if nodes.is_empty() { "" } else { " " };
        writeln!(out, "{switch}:{gap}{}", nodes.iter().format(" "))?;
    }
    Ok(())
}

/// One row for each cable, in wiring order.
pub fn cables(kit: &Kit, out: &mut dyn Write) -> io::Result<()> {
    let length = format!("length_{}", kit.settings.cabling.units.symbol());
    let ends = ["cable", "node", "nic", "switch", "port", "colour"];
    let places = ["node_rack", "node_unit", "switch_rack", "switch_unit", &length];
    let mut table = Writer::new(out, &[&ends[..], &places].concat())?;
    for (index, cable) in kit.wiring_order().into_iter().flat_map(|one| kit.cables_of(one)) {
        let ((node, nic), (switch, port)) = (kit.plan.node_end(cable), kit.plan.switch_end(cable));
        let ends = [&cable.id, &node.name, &nic.name, &switch.name, &port.name].map(String::as_str);
        let (near, far) = (rack_and_unit(&node.position), rack_and_unit(&switch.position));
        let rest = [kit.colour(cable.switch), near.0, &near.1, far.0, &far.1];
        table.row_with_numbers(ends.iter().chain(&rest), &[kit.lengths.stock[index]])?;
    }
    table.finish()
}

pub fn rack_and_unit(position: &Option<Position>) -> (&str, String) {
    position.as_ref().map_or(("", String::new()), |at| (&at.rack, at.unit.to_string()))
}

/// One row for each port, with or without a cable.
pub fn by_switch(kit: &Kit, out: &mut dyn Write) -> io::Result<()> {
    let mut table = Writer::new(out, &["switch", "port", "node", "nic", "cable", "colour", "use"])?;
    for (index, switch) in kit.plan.switches.iter().enumerate() {
        for (port, cable) in switch.ports.iter().zip(&kit.on_switch[index]) {
            let cable = cable.map(|cable| &kit.plan.cables[cable]);
            let [node, nic, id] = cable.map_or([""; 3], |cable| {
                let (node, nic) = kit.plan.node_end(cable);
                [&node.name, &nic.name, &cable.id]
            });
            let usage = if cable.is_some() { "node" } else { empty_port(port.usage) };
            table.row([&switch.name, &port.name, node, nic, id, kit.colour(index), usage])?;
        }
    }
    table.finish()
}

/// What to call a port that has no cable.
pub fn empty_port(usage: PortUse) -> &'static str {
    match usage {
        PortUse::Node => "free",
        PortUse::Uplink => "uplink",
        PortUse::Dead => "dead",
    }
}

/// One row for each NIC, with or without a cable.
pub fn by_node(kit: &Kit, out: &mut dyn Write) -> io::Result<()> {
    let mut table = Writer::new(out, &["node", "nic", "switch", "port", "cable", "colour", "mac"])?;
    for (node, cables) in kit.plan.nodes.iter().zip(&kit.on_node) {
        for (nic, cable) in node.nics.iter().zip(cables) {
            let [switch, port, id, colour] = cable.map_or([""; 4], |cable| {
                let cable = &kit.plan.cables[cable];
                let (switch, port) = kit.plan.switch_end(cable);
                [&switch.name, &port.name, &cable.id, kit.colour(cable.switch)]
            });
            let mac = nic.mac.as_deref().unwrap_or("");
            table.row([&node.name, &nic.name, switch, port, id, colour, mac])?;
        }
    }
    table.finish()
}

/// The cables to buy, then the tape for their stripes.
pub fn shopping(kit: &Kit, out: &mut dyn Write) -> io::Result<()> {
    let cabling = &kit.settings.cabling;
    let length = format!("length_{}", cabling.units.symbol());
    let mut table = Writer::new(out, &["item", "colour", &length, "needed", "spares", "buy"])?;
    let item = format!("{} cable", cabling.medium(kit.plan.gbps).name());
    for line in kit.lengths.purchases(kit.plan, cabling) {
        let [needed, spares] = [line.needed as f64, line.spares as f64];
        let numbers = [line.length, needed, spares, needed + spares];
        table.row_with_numbers([&item, &line.jacket], &numbers)?;
    }
    for (colour, bands) in tape_bands(kit) {
        let bands = bands as f64;
        table.row_with_numbers(["band of tape", colour, ""], &[bands, 0.0, bands])?;
    }
    table.finish()
}

/// How many bands of each colour it takes to put the stripes on both ends of their cables.
pub fn tape_bands<'a>(kit: &Kit<'a>) -> Vec<(&'a str, usize)> {
    let plan = kit.plan;
    let stripes =
        plan.cables.iter().filter_map(|one| plan.switches[one.switch].colour.as_ref()?.stripe());
    stripes.counts().into_iter().map(|(colour, cables)| (colour, 2 * cables)).sorted().collect()
}

/// The cable list to print and tick off, one colour at a time.
pub fn checklist(kit: &Kit, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "Cabling checklist for {} ({})\n\n{RULE}", kit.title(), kit.size())?;
    writeln!(out, "Finish one switch before you start the next. R1-12 means rack R1, unit 12.")?;
    writeln!(out, "A colour such as blue/white is a blue jacket with white tape at each end.")?;
    kit.warnings().iter().try_for_each(|warning| writeln!(out, "Warning: {warning}."))?;
    for switch in kit.wiring_order() {
        let rows = kit.cables_of(switch).map(|(index, cable)| {
            let port = format!("port {}", kit.plan.switch_end(cable).1.name);
            let at = place(&kit.plan.nodes[cable.node].position);
            [cable.id.clone(), port, kit.node_end(cable), at, kit.length(index)]
        });
        let rows = rows.collect_vec();
        let (title, at) = (kit.switch_title(switch), place(&kit.plan.switches[switch].position));
        let cables = count(rows.len(), "cable");
        writeln!(out, "\n{title} at {at}, {}, {cables}", kit.colour(switch))?;
        kit.reserved_ports(switch)
            .iter()
            .try_for_each(|line| writeln!(out, "  {line} (no node)"))?;
        let [a, b, c, d, e] = std::array::from_fn(|column| {
            rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
        });
        for [id, port, node, at, length] in &rows {
            writeln!(out, "  [ ] {id:a$}  {port:b$}  to {node:c$}  at {at:d$}  {length:>e$}")?;
        }
    }
    Ok(())
}
