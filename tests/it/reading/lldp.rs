use itertools::Itertools;
use serde_json::{Value, json};

use crate::common::Scratch;
use crate::tables::*;

#[derive(Clone)]
struct Neighbour {
    nic: String,
    name: Option<String>,
    chassis: String,
    port: (&'static str, String),
    descr: String,
    is_bridge: bool,
}

const FORMS: [&str; 3] = ["json", "json0", "keyvalue"];

fn mac(of: &str) -> String {
    let number =
        of.bytes().fold(0_u32, |sum, byte| sum.wrapping_mul(131).wrapping_add(byte.into()));
    format!("02:00:{}", number.to_be_bytes().iter().map(|byte| format!("{byte:02x}")).join(":"))
}

fn switch(cable: &Cable) -> Neighbour {
    let (nic, port) = (cable.nic.clone(), format!("swp{}", cable.port));
    let name = Some(format!("{}.example.org", cable.switch));
    Neighbour {
        nic,
        name,
        chassis: mac(&cable.switch),
        port: ("ifname", port.clone()),
        descr: port,
        is_bridge: true,
    }
}

/// The other nodes on a cable's switch, as lldpd announces them by default.
fn peers(cable: &Cable, cables: &[Cable]) -> Vec<Neighbour> {
    let others =
        cables.iter().filter(|other| other.switch == cable.switch && other.node != cable.node);
    let peer = |other: &Cable| Neighbour {
        nic: cable.nic.clone(),
        name: Some(format!("{}.example.org", other.node)),
        chassis: mac(&other.node),
        port: ("mac", mac(&format!("{}{}", other.node, other.nic))),
        descr: other.nic.clone(),
        is_bridge: false,
    };
    others.map(peer).collect()
}

fn dump(form: &str, heard: &[Neighbour]) -> String {
    let each = |element: fn(&Neighbour) -> Value| heard.iter().map(element).collect_vec();
    let value = match form {
        "json" => match &each(as_json)[..] {
            [] => json!({"lldp": {}}),
            [only] => json!({"lldp": {"interface": only}}),
            all => json!({"lldp": {"interface": all}}),
        },
        "json0" if heard.is_empty() => json!({"lldp": [{}]}),
        "json0" => json!({"lldp": [{"interface": each(as_json0)}]}),
        _ => return heard.iter().map(as_key_values).collect(),
    };
    serde_json::to_string_pretty(&value).unwrap()
}

fn as_json(heard: &Neighbour) -> Value {
    let chassis = json!({"id": {"type": "mac", "value": heard.chassis}, "capability": {"type": "Bridge", "enabled": heard.is_bridge}});
    let chassis = heard.name.as_ref().map_or(chassis.clone(), |name| json!({name: chassis}));
    let port = json!({"id": {"type": heard.port.0, "value": heard.port.1}, "descr": heard.descr});
    json!({&heard.nic: {"via": "LLDP", "chassis": chassis, "port": port}})
}

fn as_json0(heard: &Neighbour) -> Value {
    let mut chassis = json!({"id": [{"type": "mac", "value": heard.chassis}], "capability": [{"type": "Bridge", "enabled": heard.is_bridge}]});
    heard.name.iter().for_each(|name| chassis["name"] = json!([{"value": name}]));
    let port = json!({"id": [{"type": heard.port.0, "value": heard.port.1}], "descr": [{"value": heard.descr}]});
    json!({"name": heard.nic, "via": "LLDP", "chassis": [chassis], "port": [port]})
}

fn as_key_values(heard: &Neighbour) -> String {
    let lines = [
        Some("via=LLDP".to_owned()),
        Some(format!("chassis.mac={}", heard.chassis)),
        heard.name.as_ref().map(|name| format!("chassis.name={name}")),
        Some(format!("chassis.Bridge.enabled={}", if heard.is_bridge { "on" } else { "off" })),
        Some(format!("port.{}={}", heard.port.0, heard.port.1)),
        Some(format!("port.descr={}", heard.descr)),
    ];
    lines.iter().flatten().map(|line| format!("lldp.{}.{line}\n", heard.nic)).collect()
}

/// NAK's plan as `plan.csv`, and in `lldp` what each of `cables` hears, in all three forms by turns.
fn cluster(cables: &[Cable], hears: impl Fn(&Cable) -> Vec<Neighbour>) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("plan.csv", csv(&nak_cables()));
    for (node, form) in (0..64).map(|node| format!("n{node:02}")).zip(FORMS.iter().cycle()) {
        let heard = cables.iter().filter(|cable| cable.node == node).flat_map(&hears).collect_vec();
        scratch.write(&format!("lldp/lldp-{node}.{form}"), dump(form, &heard));
    }
    scratch
}

#[track_caller]
fn against(scratch: &Scratch, status: i32) -> Value {
    scratch.expect(status, "verify lldp --against plan.csv --json").json()
}

#[test]
fn dumps_in_any_form_match_the_plan() {
    let scratch = cluster(&nak_cables(), |cable| vec![switch(cable)]);
    scratch.write("lldp/README", "Collected on Monday.");
    for file in ["lldp/lldp-n00.json", "lldp/lldp-n02.keyvalue"] {
        scratch.write(file, format!("Authorised users only.\n\n{}", scratch.read(file)));
    }
    assert_eq!(against(&scratch, 0)["status"], "matches");
    scratch.expect(0, "verify lldp").says("LLDP dumps of 64 nodes").says("75 links").says("README");
}

#[test]
fn a_port_id_that_is_a_mac_address_gives_way_to_the_description() {
    let mut cables = nak_cables();
    cables[0].port = "30".into();
    let with_descr = |descr: fn(&Cable) -> String| {
        cluster(&cables, |cable| {
            vec![Neighbour {
                port: ("mac", mac(&cable.switch)),
                descr: descr(cable),
                ..switch(cable)
            }]
        })
    };
    assert_eq!(
        against(&with_descr(|cable| format!("swp{}", cable.port)), 1)["wrong_cable_count"],
        1
    );
    against(&with_descr(|cable| format!("link to {}", cable.node)), 0);
    against(&with_descr(|cable| format!("{}-{}", cable.node, cable.nic)), 0);
}

#[test]
fn switches_with_no_name_or_all_the_same_are_matched_by_their_nodes() {
    for name in [None, Some("switch".to_owned())] {
        let scratch =
            cluster(&nak_cables(), |cable| vec![Neighbour { name: name.clone(), ..switch(cable) }]);
        assert_eq!(against(&scratch, 0)["switches"], 11);
    }
}

#[test]
fn a_nic_that_reports_nothing_is_unknown_and_not_wrong() {
    let is_silent = |cable: &Cable| {
        ["n00", "n01", "n02"].contains(&&*cable.node)
            || (cable.node == "n03" && cable.nic != "eth1")
    };
    let scratch =
        cluster(&nak_cables(), |cable| if is_silent(cable) { vec![] } else { vec![switch(cable)] });
    let report = against(&scratch, 1);
    assert_eq!(
        (&report["status"], &report["unknown_cable_count"]),
        (&json!("unknown"), &json!(15))
    );
    assert_eq!((&report["wrong_cables"], &report["lost_pair_count"]), (&json!([]), &json!(0)));
    scratch
        .expect(1, "verify lldp --against plan.csv")
        .says("check n03 eth2, which should be on green port 1");
}

#[test]
fn two_neighbours_on_a_nic_give_its_switch_only_if_one_is_a_switch() {
    let cables = nak_cables();
    let beside_a_node = cluster(&cables, |cable| {
        [switch(cable)].into_iter().chain(peers(cable, &cables).pop()).collect()
    });
    against(&beside_a_node, 0);
    let stale = switch(&Cable { switch: "blue".into(), port: "30".into(), ..cables[0].clone() });
    let two_switches = cluster(&cables, |cable| {
        [switch(cable)].into_iter().chain((*cable == cables[0]).then(|| stale.clone())).collect()
    });
    let report = against(&two_switches, 1);
    assert_eq!(
        (&report["status"], &report["unknown_cables"][0]["node"]),
        (&json!("unknown"), &json!("n00"))
    );
    assert!(report["notes"].to_string().contains("hears two switches"));
}

#[test]
fn switches_that_pass_lldp_through_are_found_from_nodes_that_hear_each_other() {
    let mut cables = nak_cables();
    let scratch = cluster(&cables, |cable| {
        if cable.switch == "red" { vec![switch(cable)] } else { peers(cable, &cables) }
    });
    std::fs::remove_file(scratch.path("lldp/lldp-n63.json")).unwrap();
    against(&scratch, 0);
    scratch.expect(0, "verify lldp").says("64 nodes, 11 switches, 256 cables");

    (cables[0].switch, cables[24].switch) = ("blue".into(), "red".into());
    let nameless_ports = |cable: &Cable| {
        peers(cable, &cables)
            .into_iter()
            .map(|peer| Neighbour { descr: String::new(), ..peer })
            .collect()
    };
    let report = against(&cluster(&cables, nameless_ports), 1);
    assert_eq!(
        report["wrong_cables"].as_array().unwrap().iter().map(|cable| &cable["node"]).collect_vec(),
        ["n00", "n02"]
    );
}

#[test]
fn the_management_network_is_kept_out_of_the_scores() {
    let mut cables = nak_cables();
    cables.extend((0..64).map(|at| Cable {
        node: format!("n{at:02}"),
        nic: "eth0".into(),
        switch: "mgmt".into(),
        port: format!("{at}"),
    }));
    let scratch = cluster(&cables, |cable| vec![switch(cable)]);
    assert_eq!(against(&scratch, 0)["cables"], 256);
    scratch.expect(0, "verify lldp").says("--ignore mgmt");
    for ignored in ["mgmt", "eth0"] {
        scratch
            .expect(0, &format!("verify lldp --ignore {ignored}"))
            .says("11 switches, 256 cables");
    }
}

#[test]
fn the_output_of_pdsh_is_read_as_one_file() {
    let scratch = cluster(&[], |_| vec![]);
    for form in FORMS {
        let by_node = nak_cables().into_iter().into_group_map_by(|cable| cable.node.clone());
        let lines = by_node.iter().flat_map(|(node, own)| {
            dump(form, &own.iter().map(switch).collect_vec())
                .lines()
                .map(|line| format!("{node}: {line}\n"))
                .collect_vec()
        });
        scratch.write("all.txt", String::from_iter(lines));
        scratch.expect(0, "verify all.txt --against plan.csv");
    }
}

#[test]
fn every_broken_dump_is_named() {
    let scratch = cluster(&nak_cables(), |cable| vec![switch(cable)]);
    scratch.write("lldp/lldp-n00.json", "{\"lldp\": {\n\"interface\": [");
    scratch.write("lldp/n64.txt", "-----\nLLDP neighbors:\n-----\n");
    scratch
        .expect(2, "verify lldp")
        .says("lldp-n00.json:2")
        .says("n64.txt: this is lldpctl's plain form");
    scratch.write("other/notes.txt", "hello");
    scratch.expect(2, "verify other").says("neither design.json nor lldpctl dumps");
}

#[test]
fn a_dump_that_names_no_node_is_refused() {
    let scratch = crate::common::Scratch::new();
    scratch.write("dump.txt", "pdsh@: \"lldp\":");
    scratch.expect(2, "verify dump.txt").says("no cable");
}
