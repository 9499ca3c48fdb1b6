use std::collections::BTreeMap;

use fnn::plan::{
    Colour, Draft, DraftCable, Lengths, Look, Nic, Node, Plan, Port, PortUse, Position, Switch,
};
use fnn::settings::{Route, Settings};
use itertools::Itertools;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{fixture, nak};

fn settings(toml: &str) -> Settings {
    toml::from_str(toml).unwrap()
}

/// Some switches have no cable, and some nodes a NIC to spare.
fn random_case(seed: u64) -> (Draft, Settings) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (nodes, switches) = (random.random_range(1..90), random.random_range(1..20));
    let mut draft = Draft::default();
    for node in 0..nodes {
        let nics = (0..4).map(Nic::numbered).collect();
        draft.nodes.push(Node { name: format!("n{node}"), nics, ..Node::default() });
        let own = (0..4).map(|_| random.random_range(0..switches)).unique();
        draft.cables.extend(own.map(|switch| DraftCable { node, switch, ..DraftCable::default() }));
    }
    for switch in 0..switches {
        let cables = draft.cables.iter().filter(|cable| cable.switch == switch).count();
        let mut ports = (0..cables + 2).map(Port::numbered).collect_vec();
        ports[0].usage = PortUse::Uplink;
        draft.switches.push(Switch { name: format!("s{switch}"), ports, ..Switch::default() });
    }
    let mut settings = Settings::default();
    let racks = &mut settings.racks;
    (racks.height, racks.node_units) = (random.random_range(4..30), random.random_range(1..5));
    (racks.switch_units, racks.nodes_abreast) =
        (random.random_range(1..4), random.random_range(1..3));
    racks.per_row = Some(random.random_range(1..8));
    racks.route = [Route::Overhead, Route::Underfloor, Route::Direct][seed as usize % 3];
    (draft, settings)
}

fn assert_buildable(plan: &Plan, settings: &Settings) {
    let racks = &settings.racks;
    let nodes = plan.nodes.iter().map(|node| (&node.position, racks.node_units, 1));
    let switches =
        plan.switches.iter().map(|one| (&one.position, racks.switch_units, racks.nodes_abreast));
    let mut load: BTreeMap<(&str, u32), u32> = BTreeMap::new();
    for (position, units, width) in nodes.chain(switches) {
        let Position { rack, unit } = position.as_ref().unwrap();
        assert!(*unit >= 1 && unit + units - 1 <= racks.height);
        (*unit..unit + units).for_each(|unit| *load.entry((rack, unit)).or_default() += width);
    }
    assert!(load.values().all(|&width| width <= racks.nodes_abreast));
    assert!(plan.cables.iter().map(|cable| &cable.id).all_unique());
    assert!(plan.cables.iter().map(|cable| (cable.node, cable.nic)).all_unique());
    assert!(plan.cables.iter().map(|cable| (cable.switch, cable.port)).is_sorted_by(|a, b| a < b));
    assert!(plan.cables.iter().all(|cable| plan.switch_end(cable).1.usage == PortUse::Node));
}

#[test]
fn a_plan_is_buildable_repeats_and_keeps_the_wiring() {
    for (draft, settings) in (0..60).map(random_case) {
        let plan = draft.clone().complete(&settings).unwrap();
        assert_buildable(&plan, &settings);
        assert_eq!(plan.wiring(), draft.wiring());
        assert_eq!(plan, draft.complete(&settings).unwrap());
        assert_eq!(plan, Draft::from(plan.clone()).complete(&settings).unwrap());
    }
}

#[test]
fn placing_is_never_worse_than_switches_in_the_middle() {
    for (draft, mut settings) in (0..60).map(random_case) {
        // With larger devices the middle may not fit in the same racks.
        (settings.racks.node_units, settings.racks.switch_units) = (1, 1);
        let plan = draft.complete(&settings).unwrap();
        let lengths = Lengths::of(&plan, &settings).unwrap();
        let (own, central) = (lengths.bulk, lengths.with_central_switches(&plan));
        assert!(
            own.metres <= central.metres && own.thickest <= central.thickest,
            "{own:?} {central:?}"
        );
    }
}

#[test]
fn nak_saves_a_quarter_of_its_cable_and_a_third_of_its_bundle() {
    let plan = nak().complete(&Settings::default()).unwrap();
    let lengths = Lengths::of(&plan, &Settings::default()).unwrap();
    let central = lengths.with_central_switches(&plan);
    assert!(lengths.bulk.metres < 0.75 * central.metres);
    assert!(3 * lengths.bulk.thickest < 2 * central.thickest);
}

#[test]
fn what_a_draft_states_is_kept_and_the_rest_fits_round_it() {
    for (draft, settings) in (0..40).map(random_case) {
        let old = draft.complete(&settings).unwrap();
        let mut draft = Draft::from(old.clone());
        draft.nodes.iter_mut().step_by(3).for_each(|node| node.position = None);
        draft
            .switches
            .iter_mut()
            .step_by(2)
            .for_each(|one| (one.position, one.colour) = (None, None));
        draft
            .cables
            .iter_mut()
            .step_by(4)
            .for_each(|one| (one.id, one.nic, one.port) = (None, None, None));
        let new = draft.clone().complete(&settings).unwrap();
        assert_buildable(&new, &settings);
        for (stated, node) in draft.nodes.iter().zip(&new.nodes) {
            assert!(stated.position.is_none() || stated == node);
        }
        for (stated, switch) in draft.switches.iter().zip(&new.switches) {
            assert!(stated.position.is_none() || stated == switch);
        }
        let mut kept =
            old.cables.iter().zip(&draft.cables).filter(|(_, stated)| stated.id.is_some());
        assert!(kept.all(|(cable, _)| new.cables.contains(cable)));
        assert!(new.switches.iter().map(|switch| &switch.colour.as_ref().unwrap().0).all_unique());
    }
}

#[test]
fn routes_and_bundles_match_a_count_by_hand() {
    let design = fixture();
    let lengths = Lengths::of(&design.plan, &design.settings).unwrap();
    let (unit, width) = (0.0445, 0.4826);
    // From the first of five ports at unit 7 to the left side, down to unit 2, and to the middle.
    let within = width / 10.0 + 5.0 * unit + width / 2.0;
    // From the fourth port to the right side, over the top of the next rack, and down to unit 2.
    let between = 0.3 * width + (6.0 + 11.0) * unit + 0.6 + (0.8 - width) + width / 2.0;
    assert!(
        (lengths.routes[0] - within).abs() < 1e-3 && (lengths.routes[3] - between).abs() < 1e-3
    );
    // 1.7 ft and 6.8 ft, each with a foot of slack.
    assert_eq!([lengths.stock[0], lengths.stock[3]], [3.0, 10.0]);
    // C0004, C0007, C0008, C0010 and C0011 all go down the left of A2, just below its switch.
    assert_eq!(lengths.bulk.thickest, 5);
}

#[test]
fn the_config_fixes_positions_and_order() {
    let settings = settings(
        "[racks]\nnames = 'west,east'\nkeep_order = true\n\
         nodes = { '[0-3]' = 'east:10' }\nswitches = { '5' = 'west:42' }",
    );
    let plan = nak().complete(&settings).unwrap();
    assert_buildable(&plan, &settings);
    let at = |position: &Option<Position>| {
        position.clone().map(|at| (at.rack == "east", at.unit)).unwrap()
    };
    assert_eq!(at(&plan.nodes[3].position), (true, 13));
    assert_eq!(at(&plan.switches[5].position), (false, 42));
    assert!(plan.nodes[4..].iter().map(|node| at(&node.position)).is_sorted());
}

#[test]
fn a_faulty_draft_is_an_error() {
    type Edit = fn(&mut Draft);
    let edits: [(Edit, &str); 5] = [
        (|draft| draft.cables[1].node = draft.cables[0].node, "twice"),
        (|draft| draft.cables[..2].iter_mut().for_each(|one| one.port = Some(0)), "two cables"),
        (|draft| draft.switches[0].ports.truncate(3), "24 cables but 3 usable ports"),
        (|draft| draft.nodes[0].nics.clear(), "4 cables but 0 NICs"),
        (|draft| draft.cables[0].switch = 99, "does not exist"),
    ];
    for (edit, says) in edits {
        let mut draft = nak();
        edit(&mut draft);
        let error = draft.complete(&Settings::default()).unwrap_err().to_string();
        assert!(error.contains(says), "{error}");
    }
}

#[test]
fn colours_that_look_alike_are_kept_off_the_same_node() {
    let cabling = Settings::default().cabling;
    let look = |name: &str| Look::of(&Colour(name.into()), &cabling);
    assert!(look("red").likeness(look("green")) > 0.3, "alike without red or green cones");
    assert_eq!(look("blue").likeness(look("yellow")), 0.0);

    let plan = nak().complete(&Settings::default()).unwrap();
    let names =
        plan.switches.iter().map(|switch| &*switch.colour.as_ref().unwrap().0).collect_vec();
    assert!(names.iter().all_unique());
    assert_eq!(names.iter().filter(|name| name.contains('/')).count(), 1);
    let wiring = plan.wiring();
    let confusion = |names: &[&str]| -> f32 {
        let meetings = wiring.memberships().iter().flat_map(|own| own.iter().tuple_combinations());
        meetings
            .map(|(&a, &b)| look(names[a as usize]).likeness(look(names[b as usize])).powi(2))
            .sum()
    };
    let chosen = confusion(&names);
    for (a, b) in (0..names.len()).tuple_combinations() {
        let mut traded = names.clone();
        traded.swap(a, b);
        assert!(chosen <= confusion(&traded) + 0.1);
    }
}

#[test]
fn few_colours_are_repeated_evenly() {
    let settings = settings("[cabling]\ncolours = ['red', 'blue', 'white']\nstripes = false");
    let plan = nak().complete(&settings).unwrap();
    let uses = plan.switches.into_iter().map(|switch| switch.colour.unwrap().0).counts();
    assert_eq!(uses.len(), 3);
    assert!(uses.values().all(|&used| used >= 3));
}

#[test]
fn bad_settings_are_refused_by_their_key() {
    for (toml, says) in [
        ("racks.height = 0", "racks.height"),
        ("racks.count = 99999999999", "racks.count"),
        ("racks.spacing = nan", "racks.spacing"),
        ("racks.node_units = 43", "racks.node_units"),
        ("racks.names = 'r[1-9999999999]'", "racks.names"),
        ("racks.nodes = { 'n[1-9]' = 'A:40' }", "above the top"),
        ("racks.nodes = { a = 'A:1', b = 'A:1' }", "both stand at A:1"),
        ("racks.nodes = { a = 'A' }", "RACK:UNIT"),
        ("cabling.slack = -1", "cabling.slack"),
        ("cabling.lengths = [inf]", "cabling.lengths"),
        ("cabling.colours = ['blu']", "write `blue`"),
        ("cabling.colours = []", "cabling.colours"),
        ("labels.sheet = '5160'", "avery-5160"),
        ("labels.sheet = '1x1mm'", "from 15 to 1000 mm"),
        ("labels.scale = 0", "labels.scale"),
    ] {
        let error = settings(toml).check().unwrap_err().to_string();
        assert!(error.contains(says), "{toml}: {error}");
    }
    let error = settings("racks.count = 1").racks.check_room(64, 11).unwrap_err();
    assert!(error.to_string().contains("at least 2 racks"));
}
