//! `fnn verify`, alone and against a plan.

use itertools::Itertools;
use rand::prelude::*;
use rand::rngs::SmallRng;
use serde_json::{Value, json};

use crate::common::Scratch;
use crate::tables::*;

fn wrong(report: &Value, field: &str) -> Vec<String> {
    report["wrong_cables"]
        .as_array()
        .unwrap()
        .iter()
        .map(|cable| cable[field].as_str().unwrap().to_owned())
        .collect()
}

/// Compares NAK's cable list, after `change`, with the original.
#[track_caller]
fn compared(status: i32, change: impl FnOnce(&mut Vec<Cable>)) -> Value {
    let (scratch, mut cables) = (Scratch::new(), nak_cables());
    scratch.write("plan.csv", csv(&cables));
    change(&mut cables);
    scratch.write("built.csv", csv(&cables));
    scratch.expect(status, "verify built.csv --against plan.csv --json").json()
}

#[test]
fn naks_table_gives_its_published_figures() {
    let scratch = Scratch::new();
    let command = "verify nak.txt --ports 24 --prefer hypercube --prefer ring";
    let run = scratch.expect(0, command);
    run.says("2,016 of 2,016")
        .says("1: 1,493, 2: 325, 3: 83, 4: 115; mean 1.415")
        .says("147 of 224");
    run.says("25.6 Gb/s").says("110.9 links, 22.2 Gb/s").says("75 links, 15.0 Gb/s");
    run.says("167 required pairs lost with switch 8");
    let report = scratch.expect(0, &format!("{command} --json --gbps 25")).json();
    let fields = [
        "nodes",
        "switches",
        "cables",
        "required_pairs",
        "covered_pairs",
        "preferred_pairs",
        "preferred_met",
    ];
    assert_eq!(fields.map(|field| &report[field]), [64, 11, 256, 2016, 2016, 224, 147]);
    assert_eq!(
        (&report["bisection"]["exact"], &report["bisection_gbps"]["worst"]),
        (&json!(true), &json!(3750.0))
    );
}

#[test]
fn all_faults_are_reported_in_one_run_with_their_lines() {
    let (scratch, mut table) = (Scratch::new(), nak());
    table.iter_mut().for_each(|nodes| nodes.retain(|&node| node != 63));
    table[0].push(2);
    table[5].push(7);
    table[9].push(70);
    scratch.write("bad.txt", typed(&table));
    let run = scratch
        .expect(1, "verify bad.txt --nodes 64 --nics 4 --ports 24 --require ring --require all");
    assert!(run.out.contains("taken as names"), "64 numbers for 64 nodes");
    table[9].push(71);
    scratch.write("bad.txt", typed(&table));
    let run = scratch.expect(1, "verify bad.txt --nodes 64 --nics 4 --ports 24");
    run.says("node 63 is on no switch").says("node 70 is past the last, 63 (line 10)");
    run.says("switch 0 has 25 cables for 24 ports (line 1)")
        .says("node 2 has 5 cables for 4 NICs (lines 1, 2, 8-10)");
    run.says("node 7 is on switch 5 twice (line 6)")
        .says("0 and 63 share no switch (lines 1, 8, 10, 11)");
}

#[test]
fn long_lists_of_faults_are_cut_and_their_counts_are_exact() {
    let scratch = Scratch::new();
    scratch
        .expect(1, "verify nak.txt --require all@2")
        .says("uncovered pairs: 1,493")
        .says("... and 1,473 more");
    let report = scratch.expect(1, "verify nak.txt --require all@2 --json --show 150").json();
    assert_eq!(report["faults"].as_array().unwrap().iter().unique().count(), 150);
    assert_eq!([&report["fault_counts"]["uncovered_pair"], &report["more_faults"]], [1493, 1343]);
}

#[test]
fn a_named_node_that_is_missing_keeps_its_place_in_the_patterns() {
    let (scratch, mut cables) = (Scratch::new(), nak_cables());
    cables.retain(|cable| cable.node != "n17");
    cables[1].port = "1".into();
    scratch.write("less.csv", csv(&cables));
    let run = scratch.expect(1, "verify less.csv --nodes 64 --require ring");
    run.says("node n17 is on no switch")
        .says("62 of 64")
        .says("switch red port 1 has 2 cables (lines 2, 3)");
}

#[test]
fn a_stored_design_is_held_to_its_own_patterns() {
    let scratch = Scratch::new();
    scratch.write("ring.txt", "sw0: 0 1\nsw1: 1 2\nsw2: 2 3\nsw3: 3 0\n");
    scratch.expect(0, "export ring.txt --require ring --emit wiring -o ring");
    scratch.expect(0, "verify ring").says("4 of 4");
    scratch.expect(1, "verify ring/design.json --require all").says("4 of 6");
    scratch.expect(0, "verify ring/wiring.txt --against ring");
    scratch
        .expect(1, "verify ring.txt --against ring.txt")
        .says("the plan itself leaves 2 required pairs");
}

#[test]
fn flags_out_of_range_are_refused() {
    let scratch = Scratch::new();
    for flag in [
        "--nodes 0",
        "--nodes 99999999",
        "--nics -1",
        "--ports 0",
        "--gbps NaN",
        "--gbps -1",
        "--gbps inf",
        "--ranks-per-node 0",
        "--show 0",
    ] {
        scratch.expect(2, &format!("verify nak.txt {flag}")).says(flag.split(' ').next().unwrap());
    }
    scratch
        .expect(2, "verify nak.txt --require torus:99999x99999 --require rnig")
        .says("too large")
        .says("`ring`");
}

#[test]
fn any_two_exchanged_cables_are_named_and_no_others() {
    let (scratch, mut rng) = (Scratch::new(), SmallRng::seed_from_u64(5));
    scratch.expect(0, "export nak.txt --emit wiring -o plan");
    for round in 0..12 {
        let mut table = nak();
        let [s, t] = (0..11).collect_vec().sample_array(&mut rng).unwrap();
        let mut only_on = |own: usize, other: usize| {
            *table[own].iter().filter(|node| !table[other].contains(node)).choose(&mut rng).unwrap()
        };
        let (a, b) = (only_on(s, t), only_on(t, s));
        exchange(&mut table, (s, a), (t, b));
        let shares = |(&x, &y): (&usize, &usize)| {
            table.iter().any(|nodes| nodes.contains(&x) && nodes.contains(&y))
        };
        let lost =
            (0..64).collect_vec().iter().tuple_combinations().filter(|&pair| !shares(pair)).count();
        // Neither the order of the rows nor the first number says anything about the wiring.
        if round % 2 == 1 {
            table.shuffle(&mut rng);
            table.iter_mut().flatten().for_each(|node| *node += 1);
        }
        scratch.write("built.txt", typed(&table));
        let plan = if round % 3 == 0 { "plan" } else { "nak.txt" };
        let report = scratch.expect(1, &format!("verify built.txt --against {plan} --json")).json();
        assert_eq!(wrong(&report, "node"), [a.min(b), a.max(b)].map(|node| node.to_string()));
        assert_eq!(report["lost_pair_count"], lost);
    }
}

#[test]
fn each_difference_is_one_instruction() {
    let report = compared(1, |cables| {
        let (red, blue) = (cables[0].clone(), cables[24].clone());
        cables[0] = Cable { switch: blue.switch.clone(), port: blue.port.clone(), ..red.clone() };
        cables[24] = Cable { switch: red.switch, port: red.port, ..blue };
        cables[2].nic = "eth7".into();
        cables[3].port = "30".into();
        cables.remove(4);
        cables.push(Cable {
            node: "n63".into(),
            nic: "eth5".into(),
            switch: "white".into(),
            port: "24".into(),
        });
    });
    let expected = [
        "move n00 eth1 from blue port 1 to red port 1",
        "move n02 eth1 from red port 1 to blue port 1",
        "move the cable of red port 3 from n08 eth7 to eth1",
        "move n09 eth1 from red port 30 to red port 4",
        "add a cable from n11 eth1 to red port 5",
        "remove the cable from n63 eth5 to white port 24",
    ];
    assert_eq!(wrong(&report, "instruction"), expected);
    assert_eq!(wrong(&report, "kind"), ["wrong", "wrong", "wrong", "wrong", "missing", "extra"]);
    assert_eq!((&report["status"], &report["lost_pairs"][0][0]), (&json!("broken"), &json!("n00")));
}

#[test]
fn a_wiring_that_differs_but_works_is_not_broken_and_does_not_pass() {
    assert_eq!(compared(0, |cables| cables.reverse())["status"], "matches");
    let report = compared(1, |cables| (cables[0].port, cables[1].port) = ("2".into(), "1".into()));
    assert_eq!(
        (&report["status"], wrong(&report, "node")),
        (&json!("differs"), vec!["n00".into(), "n01".into()])
    );
}

#[test]
fn switches_go_by_their_names_if_the_plan_has_them_and_else_by_their_nodes() {
    let renamed = |name: fn(&str) -> String| {
        move |cables: &mut Vec<Cable>| {
            cables.iter_mut().for_each(|cable| cable.switch = name(&cable.switch))
        }
    };
    compared(0, renamed(|colour| format!("{}.example.org", colour.to_uppercase())));
    compared(0, renamed(|colour| format!("leaf-{}", colour.chars().rev().collect::<String>())));
    let swapped = renamed(|colour| match colour {
        "red" => "blue".into(),
        "blue" => "red".into(),
        other => other.into(),
    });
    assert_eq!(compared(1, swapped)["status"], "differs");
    assert_eq!(
        wrong(&compared(1, |cables| cables[0].switch = "rde".into()), "instruction"),
        ["move n00 eth1 from rde port 1 to red port 1"]
    );
}

#[test]
fn an_abbreviated_port_matches_and_a_shorter_number_does_not() {
    let scratch = Scratch::new();
    let table = |port| format!("node,nic,switch,port\nn1,eth1,sw1,{port}\nn2,eth1,sw1,Te1/50\n");
    scratch.write("plan.csv", table("TenGigabitEthernet1/49"));
    scratch.write("built.csv", table("Te1/49"));
    scratch.expect(0, "verify built.csv --against plan.csv");
    scratch.write("built.csv", table("Te1/4"));
    scratch
        .expect(1, "verify built.csv --against plan.csv")
        .says("from sw1 port Te1/4 to sw1 port TenGigabitEthernet1/49");
}

#[test]
fn numbers_and_names_match_by_position_even_with_a_node_absent() {
    let (scratch, mut cables) = (Scratch::new(), nak_cables());
    scratch.write("named.csv", csv(&cables));
    scratch.expect(0, "verify nak.txt --against named.csv").says("by position");
    scratch.expect(0, "verify named.csv --against nak.txt");
    scratch.write("slip.txt", typed(&nak()).replace("\n1: 2 ", "\n1: 2x "));
    let report = scratch.expect(1, "verify slip.txt --against named.csv --json").json();
    assert_eq!(wrong(&report, "node"), ["n02", "2x"]);
    cables.retain(|cable| cable.node != "n17");
    scratch.write("less.csv", csv(&cables));
    assert_eq!(
        wrong(&scratch.expect(1, "verify less.csv --against nak.txt --json").json(), "kind"),
        ["missing"; 4]
    );
    scratch.write("other.csv", csv(&cables).replace("\nn", "\nhost"));
    scratch.expect(2, "verify other.csv --against named.csv").says("the same names");
}
