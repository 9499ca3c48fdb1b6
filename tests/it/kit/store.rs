use fnn::export::{self, ExportOptions};
use fnn::files::Stage;
use fnn::plan::{Design, PortUse};
use fnn::score::{Effort, Scores};
use serde_json::{Value, json};

use super::{FIXTURE, fixture};
use crate::common::Scratch;

fn refusal(from: &str, to: &str) -> String {
    assert!(FIXTURE.contains(from));
    Design::from_json(&FIXTURE.replacen(from, to, 1)).unwrap_err().to_string()
}

#[test]
fn a_version_1_design_opens_with_all_that_it_states() {
    let Design { plan, request, settings } = fixture();
    assert_eq!((plan.nodes.len(), plan.switches.len(), plan.cables.len()), (6, 3, 12));
    assert_eq!((plan.gbps, request.seed, request.prefer.len()), (Some(2.5), Some(7), 2));
    assert_eq!(plan.nodes[0].nics[0].mac.as_deref(), Some("02:00:00:00:00:01"));
    assert_eq!(plan.nodes[0].group.as_deref(), Some("head"));
    assert_eq!(plan.switches[0].ports[4].usage, PortUse::Uplink);
    assert_eq!(plan.switches[1].ports[1].usage, PortUse::Dead);
    let cable = &plan.cables[4];
    assert_eq!(
        (&*cable.id, cable.node, cable.nic, cable.switch, cable.port),
        ("C0005", 0, 2, 1, 0)
    );
    assert_eq!((settings.racks.node_units, &*settings.labels.sheet), (2, "own"));
}

#[test]
fn a_design_reads_back_unchanged_with_one_cable_to_a_line() {
    let mut json = Vec::new();
    fixture().write_json(&mut json).unwrap();
    let json = String::from_utf8(json).unwrap();
    assert_eq!(Design::from_json(&json).unwrap(), fixture());
    let lists = |text: &str| text.split_once("\n\"nodes\"").unwrap().1.to_owned();
    assert_eq!(lists(&json), lists(FIXTURE));
}

#[test]
fn a_newer_version_is_refused_whatever_else_it_holds() {
    assert!(refusal("\"version\": 1", "\"version\": 2").contains("upgrade fnn"));
    assert!(refusal("\"version\": 1", "\"version\": 2, \"novel\": []").contains("upgrade fnn"));
    assert!(Design::from_json("{\"a\": 1}").unwrap_err().to_string().contains("not a design"));
}

#[test]
fn a_faulty_edit_is_named() {
    for (from, to, says) in [
        ("\"node\":\"n5\"", "\"node\":\"n6\"", "cable C0007: there is no node \"n6\""),
        ("\"port\":\"1/2\"", "\"port\":\"1/1\"", "port 1/1 of switch sw-a has two cables"),
        ("\"port\":\"1/2\"", "\"port\":\"1/5\"", "kept for an uplink"),
        ("\"nic\":\"eno3\"", "\"nic\":\"eno1\"", "NIC eno1 of node 007 has two cables"),
        ("\"id\":\"C0002\"", "\"id\":\"C0001\"", "more than one cable is named"),
        ("\"unit\":3", "\"unit\":4000000000", "out of range"),
        ("\"uplinks\"", "\"uplink\"", "unknown field `uplink`"),
        ("02:00:00:00:00:01", "$(reboot)", "not a MAC address"),
    ] {
        assert!(refusal(from, to).contains(says), "{}", refusal(from, to));
    }
}

/// The JSON pointer of every value within `value`.
fn pointers(value: &Value, at: String, found: &mut Vec<String>) {
    match value {
        Value::Object(map) => {
            map.iter().for_each(|(key, one)| pointers(one, format!("{at}/{key}"), found))
        }
        // Later items are like the first.
        Value::Array(list) => {
            list.iter().take(1).for_each(|one| pointers(one, format!("{at}/0"), found))
        }
        _ => {}
    }
    found.push(at);
}

#[test]
fn any_one_odd_value_is_refused_or_gives_a_kit() {
    let (sound, mut places) = (serde_json::from_str(FIXTURE).unwrap(), Vec::new());
    pointers(&sound, String::new(), &mut places);
    let odd = [
        json!(null),
        json!(0),
        json!(-1),
        json!(100),
        json!(u32::MAX),
        json!(1e300),
        json!(""),
        json!([]),
    ];
    let (scratch, mut kits) = (Scratch::new(), 0);
    for (place, value) in itertools::iproduct!(&places, odd) {
        let mut edited: Value = sound.clone();
        *edited.pointer_mut(place).unwrap() = value;
        let Ok(design) = Design::from_json(&edited.to_string()) else { continue };
        let Ok(needs) = design.needs() else { continue };
        let scores = Scores::of(&design.plan.wiring(), &needs, Effort::QUICK);
        let mut stage = Stage::new(&scratch.path("out")).unwrap();
        export::write(&design, &scores, &ExportOptions::default(), &mut stage).expect(place);
        kits += 1;
    }
    assert!((20..places.len() * 2).contains(&kits), "{kits} of {}", places.len());
}
