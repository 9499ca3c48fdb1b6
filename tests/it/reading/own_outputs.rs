use itertools::Itertools;

use crate::common::Scratch;
use crate::tables::*;

const TABLES: [&str; 6] = [
    "cables.csv",
    "by-node.csv",
    "by-switch.csv",
    "checklist.txt",
    "netbox/cables.csv",
    "topology.dot",
];
const EMIT: &str = "--emit wiring,cables,tables,checklist,netbox,dot,shopping";

#[test]
fn every_table_of_a_kit_matches_its_design() {
    let scratch = Scratch::new();
    scratch.write("named.csv", csv(&nak_cables()));
    for source in ["nak.txt", "named.csv"] {
        scratch.expect(0, &format!("export {source} {EMIT} -o kit --force"));
        for table in TABLES.iter().chain(&["wiring.txt", "design.json"]) {
            scratch.expect(0, &format!("verify kit/{table} --against kit"));
            scratch.expect(0, &format!("verify kit --against kit/{table}"));
        }
    }
    for other in ["shopping.csv", "netbox/devices.csv", "netbox/interfaces.csv"] {
        scratch.expect(2, &format!("verify kit/{other}"));
    }
}

#[test]
fn awkward_names_read_back_unchanged_from_every_table() {
    let scratch = Scratch::new();
    let names = [
        "007",
        "=1+1",
        "<b>&\"",
        "nœud-é",
        "1e3",
        "no",
        "a\\b",
        "rack one",
        "total",
        &"x".repeat(40),
    ];
    let rows = names
        .iter()
        .zip(1..)
        .map(|(name, port)| format!("\"-sw\",1/{port},\"{}\",eth1", name.replace('"', "\"\"")));
    scratch.write("odd.csv", format!("switch,port,node,nic\n{}", { rows }.join("\n")));
    let stated = cables_of(&read(scratch.read("odd.csv")).draft);
    assert_eq!(
        stated.iter().map(|cable| &cable.node).collect_vec(),
        names.iter().sorted().collect_vec()
    );
    scratch.expect(0, &format!("export odd.csv {EMIT} -o kit"));
    for table in TABLES {
        assert_eq!(
            cables_of(&read(scratch.read(&format!("kit/{table}"))).draft),
            stated,
            "{table}"
        );
    }
}

#[test]
fn a_cable_list_gives_back_the_ids_colours_and_positions_of_its_plan() {
    let scratch = Scratch::new();
    scratch.expect(0, "export nak.txt --emit cables -o first");
    scratch.expect(0, "export first/cables.csv --emit cables -o second");
    assert_eq!(scratch.read("first/cables.csv"), scratch.read("second/cables.csv"));
}
