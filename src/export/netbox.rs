//! Files for other programs: NetBox's CSV importer, and PTM's topology.dot.

use std::collections::BTreeSet;
use std::io::{self, Write};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::kit::Kit;
use super::tables::{empty_port, rack_and_unit};
use crate::Result;
use crate::cell::Writer;
use crate::files::Stage;
use crate::plan::{Plan, PortUse, Position};
use crate::settings::Medium;

const MAKER: &str = "Generic";
const NODE_ROLE: &str = "FNN node";
const SWITCH_ROLE: &str = "FNN switch";
/// NetBox's limit for the name of a device or an interface.
const NAME_CHARS: usize = 64;

/// Both formats have one list of devices, so switches get a prefix if a node shares a name.
fn switch_prefix(plan: &Plan) -> String {
    let nodes: FxHashSet<String> = plan.nodes.iter().map(|node| node.name.to_lowercase()).collect();
    let mut prefix = String::new();
    while plan
        .switches
        .iter()
        .any(|one| nodes.contains(&(prefix.clone() + &one.name.to_lowercase())))
    {
        prefix += "sw";
    }
    prefix
}

fn switch_names(plan: &Plan) -> Vec<String> {
    let prefix = switch_prefix(plan);
    plan.switches.iter().map(|switch| format!("{prefix}{}", switch.name)).collect()
}

/// Warns of names that NetBox will refuse.
pub fn warnings(plan: &Plan) -> Vec<String> {
    let switches = switch_names(plan);
    let devices = plan.nodes.iter().map(|node| &node.name).chain(&switches);
    let nics = plan.nodes.iter().flat_map(|node| &node.nics).map(|nic| &nic.name);
    let ports = plan.switches.iter().flat_map(|switch| &switch.ports).map(|port| &port.name);
    let long =
        devices.clone().chain(nics).chain(ports).find(|name| name.chars().count() > NAME_CHARS);
    let long = long.map(|name| format!("`{name}` is longer than {NAME_CHARS} characters"));
    let twin = devices.duplicates_by(|name| name.to_lowercase()).next();
    let twin = twin.map(|name| format!("`{name}` differs from another name only in letter case"));
    long.into_iter()
        .chain(twin)
        .map(|fault| format!("NetBox will refuse a name: {fault}"))
        .collect()
}

/// Stages the tables that NetBox imports, in the order that it must import them.
pub fn write(kit: &Kit, stage: &mut Stage) -> Result<()> {
    let (racks, room) = (&kit.settings.racks, &kit.lengths.room);
    let site: String = kit.title().trim().chars().take(NAME_CHARS).collect();
    let switches = switch_names(kit.plan);
    let mut table = |name: &str, header: &str, rows: &dyn Fn(&mut Writer) -> io::Result<()>| {
        stage.write(format!("netbox/{name}.csv"), |out| {
            let mut table = Writer::for_import(out, &header.split(',').collect_vec())?;
            rows(&mut table)?;
            table.finish()
        })
    };
    table("sites", "name,slug,status", &|table| table.row([&site, &slug(&site), "planned"]))?;
    table("manufacturers", "name,slug", &|table| table.row([MAKER, &slug(MAKER)]))?;
    table("device-roles", "name,slug,color", &|table| {
        table.row([NODE_ROLE, &slug(NODE_ROLE), "2196f3"])?;
        table.row([SWITCH_ROLE, &slug(SWITCH_ROLE), "4caf50"])
    })?;
    table("device-types", "manufacturer,model,slug,u_height", &|table| {
        table.row([MAKER, NODE_ROLE, &slug(NODE_ROLE), &racks.node_units.to_string()])?;
        table.row([MAKER, SWITCH_ROLE, &slug(SWITCH_ROLE), &racks.switch_units.to_string()])
    })?;
    table("racks", "site,name,status,width,u_height", &|table| {
        let height = room.height.to_string();
        room.racks.iter().try_for_each(|rack| table.row([&site, rack, "planned", "19", &height]))
    })?;
    let header = "name,role,manufacturer,device_type,site,status,rack,position,face";
    table("devices", header, &|table| devices(kit, &site, &switches, table))?;
    table("interfaces", "device,name,type,description", &|table| {
        interfaces(kit, &switches, table)
    })?;
    let header = "side_a_device,side_a_type,side_a_name,side_b_device,side_b_type,side_b_name,\
                  type,status,label,color,length,length_unit";
    table("cables", header, &|table| cables(kit, &switches, table)).map(drop)
}

fn slug(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric());
    let slug = words.filter(|word| !word.is_empty()).join("-").to_lowercase();
    if slug.is_empty() { "fnn".into() } else { slug }
}

/// NetBox allows one device in a unit, so any others there get only the rack.
fn devices(kit: &Kit, site: &str, switches: &[String], table: &mut Writer) -> io::Result<()> {
    let (plan, racks) = (kit.plan, &kit.settings.racks);
    let nodes =
        plan.nodes.iter().map(|one| (&one.name, &one.position, NODE_ROLE, racks.node_units));
    let switches = switches.iter().zip(&plan.switches);
    let switches =
        switches.map(|(name, one)| (name, &one.position, SWITCH_ROLE, racks.switch_units));
    let mut taken = BTreeSet::new();
    for (name, position, role, units) in nodes.chain(switches) {
        let cells = |at: &Position| {
            let rack = kit.lengths.room.rack_of(at);
            (at.unit..at.unit + units).map(move |unit| (rack, unit))
        };
        let alone = position.as_ref().filter(|at| cells(at).all(|cell| !taken.contains(&cell)));
        taken.extend(alone.into_iter().flat_map(cells));
        let (rack, unit) = rack_and_unit(position);
        let [unit, face] = if alone.is_some() { [&unit, "front"] } else { [""; 2] };
        table.row([name, role, MAKER, role, site, "planned", rack, unit, face])?;
    }
    Ok(())
}

fn interfaces(kit: &Kit, switches: &[String], table: &mut Writer) -> io::Result<()> {
    let kind = interface_type(kit.settings.cabling.medium(kit.plan.gbps), kit.plan.gbps);
    for node in &kit.plan.nodes {
        node.nics.iter().try_for_each(|nic| table.row([&node.name, &nic.name, kind, ""]))?;
    }
    for (name, switch) in switches.iter().zip(&kit.plan.switches) {
        for port in &switch.ports {
            let note = if port.usage == PortUse::Node { "" } else { empty_port(port.usage) };
            table.row([name, &port.name, kind, note])?;
        }
    }
    Ok(())
}

fn interface_type(medium: Medium, gbps: Option<f64>) -> &'static str {
    match (medium.is_twisted_pair(), gbps.unwrap_or(0.0)) {
        (true, 0.1) => "100base-tx",
        (true, 1.0) => "1000base-t",
        (true, 2.5) => "2.5gbase-t",
        (true, 5.0) => "5gbase-t",
        (true, 10.0) => "10gbase-t",
        (false, 10.0) => "10gbase-x-sfpp",
        (false, 25.0) => "25gbase-x-sfp28",
        (false, 40.0) => "40gbase-x-qsfpp",
        (false, 100.0) => "100gbase-x-qsfp28",
        (false, 200.0) => "200gbase-x-qsfp56",
        (false, 400.0) => "400gbase-x-qsfpdd",
        _ => "other",
    }
}

fn cables(kit: &Kit, switches: &[String], table: &mut Writer) -> io::Result<()> {
    let (plan, cabling) = (kit.plan, &kit.settings.cabling);
    let kind = match cabling.medium(plan.gbps) {
        Medium::Cat5e => "cat5e",
        Medium::Cat6 => "cat6",
        Medium::Cat6a => "cat6a",
        Medium::Cat8 => "cat8",
        Medium::Dac => "dac-passive",
        Medium::Aoc => "aoc",
        Medium::Mmf => "mmf",
        Medium::Smf => "smf",
    };
    for (cable, length) in plan.cables.iter().zip(&kit.lengths.stock) {
        let ((node, nic), (_, port)) = (plan.node_end(cable), plan.switch_end(cable));
        let [red, green, blue] = kit.looks[cable.switch].jacket;
        let colour = format!("{red:02x}{green:02x}{blue:02x}");
        let length = ((length * 100.0).round() / 100.0).to_string();
        let near = [&node.name, "dcim.interface", &nic.name];
        let far = [&switches[cable.switch], "dcim.interface", &port.name];
        let rest = [kind, "planned", &cable.id, &colour, &length, cabling.units.symbol()];
        table.row(near.iter().chain(&far).chain(&rest))?;
    }
    Ok(())
}

/// One edge for each cable, with the node first.
pub fn topology(plan: &Plan, out: &mut dyn Write) -> io::Result<()> {
    let quoted = |name: &str| name.replace('\\', "\\\\").replace('"', "\\\"");
    let switches = switch_names(plan);
    writeln!(out, "graph G {{")?;
    for cable in &plan.cables {
        let ((node, nic), (_, port)) = (plan.node_end(cable), plan.switch_end(cable));
        let [node, nic, switch, port] =
            [&node.name, &nic.name, &switches[cable.switch], &port.name].map(|name| quoted(name));
        writeln!(out, "  \"{node}\":\"{nic}\" -- \"{switch}\":\"{port}\"")?;
    }
    writeln!(out, "}}")
}
