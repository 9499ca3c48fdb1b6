//! Configs: groups, names, inventories and mistakes.

use fnn::plan::{Design, Plan, PortUse};
use itertools::Itertools;

use crate::common::{Scratch, project};

fn plan(scratch: &Scratch, config: &str, flags: &str) -> Plan {
    scratch.write("in/c.toml", config);
    scratch.expect(0, &format!("design in/c.toml {flags} --no-tune --emit wiring -o a --force"));
    Design::from_json(&scratch.read("a/design.json")).unwrap().plan
}

fn nodes(plan: &Plan) -> String {
    plan.nodes
        .iter()
        .map(|node| format!("{}:{}", node.name, node.nics.iter().map(|nic| &nic.name).join("+")))
        .join(" ")
}

#[test]
fn groups_and_switch_sizes_are_mixed() {
    let config = "nodes = 5\nnics = 2\nports = 4\nuplinks = 1\nswitches = 3\nrequire = 'to:disk'\n\
        [names]\nnodes = 'n{9}'\nswitches = 'leaf[1-9]'\nports = 'swp{0}'\n\
        [[group]]\nname = 'disk'\ncount = 1\nnic_names = 'ib[0-2]'\n\
        [[switch_group]]\nnames = 'core'\nports = 3\nuplinks = 0";
    let plan = plan(&Scratch::new(), config, "");
    assert_eq!(
        nodes(&plan),
        "disk0:ib0+ib1+ib2 n9:eth1+eth2 n10:eth1+eth2 n11:eth1+eth2 n12:eth1+eth2"
    );
    let sizes = plan
        .switches
        .iter()
        .map(|switch| (&*switch.name, switch.ports.len(), switch.usable_ports()))
        .collect_vec();
    assert_eq!(sizes[..2], [("core", 3, 3), ("leaf1", 4, 3)]);
    assert_eq!(
        (&*plan.switches[1].ports[3].name, plan.switches[1].ports[3].usage),
        ("swp3", PortUse::Uplink)
    );
}

#[test]
fn an_inventory_and_a_pair_list_are_found_beside_the_config() {
    let scratch = Scratch::new();
    scratch.write(
        "in/nodes.csv",
        "node,nic,mac\nn10,p1,02:00:00:00:00:0A\nn10,p2,\nn2,em1,\nn3,em1,\n",
    );
    scratch.write("in/pairs.csv", "0,2\n1,2\n");
    let plan = plan(&scratch, "inventory = 'nodes.csv'\nports = 2\nrequire = 'file:pairs.csv'", "");
    assert_eq!(nodes(&plan), "n2:em1 n3:em1 n10:p1+p2");
    assert_eq!(plan.nodes[2].nics[0].mac.as_deref(), Some("02:00:00:00:00:0a"));
    std::fs::remove_file(scratch.path("in/pairs.csv")).unwrap();
    assert_eq!(scratch.expect(0, "verify a --json").json()["required_pairs"], 2);
}

#[test]
fn flags_override_the_config_and_a_grid_sets_the_node_count() {
    let scratch = Scratch::new();
    assert_eq!(
        plan(
            &scratch,
            "nodes = 500\nnics = 2\nports = 8\nrequire = 'all@2'",
            "--nodes 20 --require ring"
        )
        .nodes
        .len(),
        20
    );
    assert_eq!(plan(&scratch, "nics = 2\nports = 8\nrequire = 'torus:6x4'", "").nodes.len(), 24);
}

#[test]
fn mistakes_are_named_with_their_place_and_the_way_out() {
    let scratch = Scratch::new();
    let hardware = "nics = 2\nports = 8\n";
    for (rest, place, way_out) in [
        ("nodez = 4", "c.toml:3", "did you mean `nodes`"),
        ("Nodes = 4", "c.toml:3", "did you mean `nodes`"),
        ("[racks]\nhieght = 4", "c.toml:4", "did you mean `height`"),
        ("[racks]\nswitches = 4", "c.toml:4", "above the first"),
        ("[names]\nseed = 4", "c.toml:4", "above the first"),
        ("nodes = -4", "c.toml:3", "whole number"),
        ("nodes = 4\nrequire = ring", "c.toml:4", "require = \"ring\""),
        ("[names]\nnodes = 'n[1-9999999999]'", "names.nodes", "131,072"),
        ("nodes = 4\n[names]\nnodes = 'a,b'", "nodes", "2 are listed"),
        ("nodes = 4\n[names]\nnics = 'eth0'", "names.nics", "counter"),
        ("[names]\nnodes = 'a,b,a'", "named a", "its own name"),
        ("[[group]]\nname = 'x'", "group `x`", "`count`"),
        ("require = 'ring'", "no limit", "--nodes"),
    ] {
        scratch.write("c.toml", format!("{hardware}{rest}"));
        scratch.expect(2, "design c.toml").says(place).says(way_out);
    }
}

#[test]
fn the_config_of_format_one_still_gives_its_cluster() {
    let scratch = Scratch::new();
    let plan = plan(
        &scratch,
        &std::fs::read_to_string(project("tests/fixtures/config-v1.toml")).unwrap(),
        "",
    );
    assert_eq!((plan.name.as_str(), plan.gbps, plan.nodes.len()), ("fixture", Some(25.0), 14));
    assert!(nodes(&plan).ends_with("n12:p1+p2+p3 store1:ib0+ib1+ib2+ib3 store2:ib0+ib1+ib2+ib3"));
    let core = &plan.switches[0];
    assert_eq!((core.name.as_str(), core.ports.len(), core.usable_ports()), ("core", 12, 9));
}
