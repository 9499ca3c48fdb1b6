use std::collections::BTreeSet;
use std::fs;

use fnn::cell::unescape;
use fnn::plan::Design;
use itertools::Itertools;

use super::{FIXTURE, table};
use crate::common::Scratch;

/// Each cable's id, node, NIC, switch and port.
type Cables = BTreeSet<[String; 5]>;

const ENDS: [&str; 5] = ["cable", "node", "nic", "switch", "port"];

fn kit_of_fixture() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("kit/design.json", FIXTURE);
    scratch.expect(0, "export kit");
    scratch
}

/// NAK with names, so that no output adds a word to them.
fn kit_of_nak() -> Scratch {
    let scratch = Scratch::new();
    let wiring = super::nak().wiring();
    let rows = wiring.members().iter().enumerate();
    let mut rows = rows.map(|(switch, nodes)| format!("sw{switch}: n{}", nodes.iter().join(" n")));
    scratch.write("named.txt", rows.join("\n"));
    scratch.expect(0, "export named.txt -o kit");
    scratch
}

fn planned(scratch: &Scratch) -> Cables {
    let plan = Design::from_json(&scratch.read("kit/design.json")).unwrap().plan;
    let cables = plan.cables.iter().map(|cable| {
        let ((node, nic), (switch, port)) = (plan.node_end(cable), plan.switch_end(cable));
        [&cable.id, &node.name, &nic.name, &switch.name, &port.name].map(String::clone)
    });
    cables.collect()
}

fn from_markup(text: &str) -> String {
    text.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"").replace("&amp;", "&")
}

#[test]
fn every_output_has_the_same_cables() {
    for scratch in [kit_of_nak(), kit_of_fixture()] {
        let planned = planned(&scratch);
        let same = |name: &str, cables: Vec<[String; 5]>| {
            assert_eq!(
                cables.into_iter().sorted().collect_vec(),
                Vec::from_iter(planned.clone()),
                "{name}"
            );
        };
        for name in ["kit/cables.csv", "kit/by-switch.csv", "kit/by-node.csv"] {
            let rows = table(&scratch, name).into_iter().filter(|row| !row["cable"].is_empty());
            same(name, rows.map(|row| ENDS.map(|key| unescape(&row[key]).into())).collect());
        }
        let keys = ["label", "side_a_device", "side_a_name", "side_b_device", "side_b_name"];
        let rows = table(&scratch, "kit/netbox/cables.csv").into_iter();
        same("NetBox", rows.map(|row| keys.map(|key| row[key].trim().into())).collect());

        let report = scratch.read("kit/report.html");
        let rows = report.lines().filter(|line| line.starts_with("<label")).map(|line| {
            let value =
                |key| line.split_once(&format!("data-{key}=\"")).unwrap().1.split('"').next();
            ENDS.map(|key| from_markup(value(key).unwrap()))
        });
        same("report", rows.collect());

        let quoted = |name: &str| format!("\"{}\"", name.replace('"', "\\\""));
        let edges = planned.iter().map(|cable| cable.each_ref().map(|name| quoted(name)));
        let edges =
            edges.map(|[_, node, nic, switch, port]| format!("  {node}:{nic} -- {switch}:{port}"));
        let dot = scratch.read("kit/topology.dot");
        assert!(dot.lines().filter(|line| line.contains("--")).sorted().eq(edges.sorted()));

        let labels =
            table(&scratch, "kit/labels.csv").into_iter().filter(|row| row["kind"] == "cable");
        let labels = labels.map(|row| {
            ["cable", "line1", "line2"].map(|key| row[key].trim().replace("node 0", "0"))
        });
        let expected = planned.iter().flat_map(|[id, node, nic, switch, port]| {
            let (a, b) = (format!("{node} {nic}"), format!("{switch} port {port}"));
            [[id.clone(), a.clone(), format!("to {b}")], [id.clone(), b, format!("to {a}")]]
        });
        assert_eq!(labels.sorted().collect_vec(), expected.sorted().collect_vec());

        let checklist = scratch.read("kit/checklist.txt");
        let ids =
            checklist.lines().filter_map(|line| line.strip_prefix("  [ ] ")?.split(' ').next());
        assert!(ids.sorted().eq(planned.iter().map(|cable| &cable[0])));
    }
}

#[test]
fn awkward_names_stay_text() {
    let scratch = kit_of_fixture();
    let cables = scratch.read("kit/cables.csv");
    assert!(
        ["'007,", "'=1+1,", "'1/2,", "'@sw<i>,", "nœud-é"].iter().all(|cell| cables.contains(cell))
    );
    for name in
        ["cables", "by-node", "by-switch", "shopping", "labels", "netbox/cables", "netbox/devices"]
    {
        let rows = table(&scratch, &format!("kit/{name}.csv"));
        assert!(
            rows.iter().flat_map(|row| row.values()).all(|cell| !cell.starts_with(['=', '@'])),
            "{name}"
        );
    }
    let pictures = ["diagram", "grid", "pairs", "racks", "faceplates", "labels-svg/page-01"];
    for name in pictures.map(|name| format!("{name}.svg")).into_iter().chain(["report.html".into()])
    {
        let text = scratch.read(&format!("kit/{name}"));
        assert!(
            text.contains("&lt;b&gt;&amp;") && !text.contains("<b>&\"") && !text.contains("<i>"),
            "{name}"
        );
        assert!(text.contains("a-node-with-a-name-of-forty-characters-x"), "{name}");
    }
}

#[test]
fn netbox_files_refer_only_to_what_earlier_ones_define() {
    let scratch = Scratch::new();
    scratch.expect(0, "export nak.txt --emit netbox -o kit");
    let columns = |name: &str, keys: &[&str]| -> Vec<String> {
        let rows = table(&scratch, &format!("kit/netbox/{name}.csv"));
        rows.iter().map(|row| keys.iter().map(|&key| &row[key]).join("|")).collect()
    };
    let within = |used: Vec<String>, defined: Vec<String>| {
        assert!(defined.iter().all_unique() && used.iter().all(|key| defined.contains(key)));
    };
    within(columns("devices", &["site"]), columns("sites", &["name"]));
    within(columns("devices", &["role"]), columns("device-roles", &["name"]));
    within(columns("devices", &["device_type"]), columns("device-types", &["model"]));
    within(columns("devices", &["rack"]), columns("racks", &["name"]));
    // NAK has both a node 0 and a switch 0.
    within(columns("interfaces", &["device"]), columns("devices", &["name"]));
    for side in [["side_a_device", "side_a_name"], ["side_b_device", "side_b_name"]] {
        within(columns("cables", &side), columns("interfaces", &["device", "name"]));
    }
    assert!(columns("devices", &["rack", "position"]).iter().all_unique());
}

#[test]
fn the_shopping_list_covers_the_cable_list_with_spares() {
    let scratch = kit_of_nak();
    let cables = table(&scratch, "kit/cables.csv");
    let key =
        |colour: &str, length: &str| format!("{} {length}", colour.split('/').next().unwrap());
    let needed = cables.iter().map(|row| key(&row["colour"], &row["length_m"])).counts();
    let (lines, tape): (Vec<_>, Vec<_>) = table(&scratch, "kit/shopping.csv")
        .into_iter()
        .partition(|row| row["item"] == "Cat6 cable");
    let listed = lines
        .iter()
        .map(|row| (key(&row["colour"], &row["length_m"]), row["needed"].parse().unwrap()));
    assert_eq!(needed, listed.collect());
    assert_eq!(lines.iter().filter(|row| row["spares"] != "0").count(), 10);
    let striped = cables.iter().filter(|row| row["colour"].contains('/')).count();
    assert_eq!(tape[0]["buy"], (2 * striped).to_string());
}

#[test]
fn the_cable_list_takes_one_colour_at_a_time() {
    let scratch = Scratch::new();
    scratch.write("room.toml", "[cabling]\ncolours = ['red', 'blue']\nstripes = false");
    scratch.expect(0, "export nak.txt --config room.toml --emit cables -o kit");
    let rows = table(&scratch, "kit/cables.csv");
    assert_eq!(rows.iter().map(|row| &row["colour"]).dedup().count(), 2);
    assert_eq!(rows.iter().map(|row| &row["switch"]).dedup().count(), 11);
}

#[test]
fn the_checklist_gives_the_uplinks_and_the_rule() {
    let scratch = kit_of_fixture();
    for text in ["kit/checklist.txt", "kit/report.html"].map(|name| scratch.read(name)) {
        assert!(text.contains("Uplink port: 1/5") && text.contains("Never cable one FNN switch"));
    }
}

#[test]
fn a_cable_too_long_for_its_medium_is_reported() {
    let scratch = Scratch::new();
    let run = scratch.expect(0, "export nak.txt --gbps 100 --emit report -o kit");
    run.says("longer than the 3 m that passive DAC allows");
    assert!(scratch.read("kit/report.html").contains("longer than the 3 m"));
    assert!(!scratch.expect(0, "export nak.txt --emit cables -o slow").err.contains("warning"));
}

#[test]
fn a_large_design_gets_small_diagrams() {
    let scratch = Scratch::new();
    let row = |switch: usize| (0..16).map(|at| (switch * 8 + at) % 2400).join(" ");
    scratch
        .write("big.txt", (0..300).map(|switch| format!("sw{switch}: {}\n", row(switch))).join(""));
    scratch.expect(
        0,
        "export big.txt --require ring --emit diagram,grid,pairs,racks,faceplates -o kit",
    );
    for name in ["diagram", "grid", "pairs", "racks", "faceplates"] {
        assert!(fs::metadata(scratch.path(&format!("kit/{name}.svg"))).unwrap().len() < 200_000);
    }
}

#[test]
fn positions_that_clash_or_go_unused_are_reported() {
    let scratch = Scratch::new();
    scratch.write("kit/design.json", FIXTURE.replacen("\"unit\":1}", "\"unit\":2}", 1));
    scratch.expect(0, "export kit --emit cables").says("both stand at A1:3").says("that of `007`");
}

#[test]
fn every_table_of_cables_reads_back_as_the_plan() {
    for scratch in [kit_of_nak(), kit_of_fixture()] {
        for name in [
            "cables.csv",
            "by-node.csv",
            "by-switch.csv",
            "checklist.txt",
            "topology.dot",
            "netbox/cables.csv",
        ] {
            scratch.expect(0, &format!("verify kit/{name} --against kit"));
        }
        scratch.expect(0, "export kit/cables.csv --emit cables -o again");
        let stated = |name: &str| {
            let rows = table(&scratch, name).into_iter();
            let rows = rows.map(|row| {
                row.into_iter().filter(|(key, _)| !key.starts_with("length")).collect_vec()
            });
            rows.sorted().collect_vec()
        };
        assert_eq!(stated("again/cables.csv"), stated("kit/cables.csv"));
    }
}
