//! The move list, checked by carrying it out.

use std::collections::BTreeMap;

use fnn::change::{self, Action, MoveList, Run};
use fnn::files::Stage;
use fnn::plan::{Design, Draft, DraftCable, Nic, Node, Plan, PortUse};
use fnn::settings::Settings;
use itertools::Itertools;
use rand::prelude::*;
use rand::rngs::SmallRng;

use crate::common::Scratch;
use crate::tables::*;

fn planned_nak() -> Draft {
    let cables =
        listed(&nak_cables(), "node,nic,switch,port,colour", "NODE,NIC,SWITCH,PORT,SWITCH");
    read(cables).into_design().unwrap().plan.into()
}

/// The hardware of `old`, with bare cables as in `table`.
fn rewired(old: &Draft, table: &Table) -> Draft {
    let ends = table
        .iter()
        .enumerate()
        .flat_map(|(switch, nodes)| nodes.iter().map(move |&node| (node, switch)));
    Draft {
        cables: ends
            .map(|(node, switch)| DraftCable { node, switch, ..DraftCable::default() })
            .collect(),
        ..old.clone()
    }
}

fn changed(old: &Draft, mut new: Draft) -> (Plan, MoveList) {
    let changes = change::carry_over(old, &mut new);
    let plan = new.complete(&Settings::default()).unwrap();
    let moves = changes.moves(&plan);
    assert_can_be_carried_out(old, &plan, &moves);
    (plan, moves)
}

/// Takes the steps one by one. None may find its port, NIC or switch full, and they end at the plan.
fn assert_can_be_carried_out(old: &Draft, plan: &Plan, moves: &MoveList) {
    let mut room = old
        .cables
        .iter()
        .map(|cable| (old.nodes[cable.node].name.clone(), Run::of(old, cable)))
        .collect_vec();
    let ports: BTreeMap<_, _> =
        plan.switches.iter().map(|switch| (&switch.name, switch.usable_ports())).collect();
    for step in &moves.steps {
        if let Some(from) = step.from.as_ref().filter(|_| step.action != Action::Plug) {
            room.remove(
                room.iter().position(|(node, run)| *node == step.node && run == from).unwrap(),
            );
        }
        if let Some(to) = step.to.as_ref().filter(|_| step.action != Action::Unplug) {
            let on_switch = room.iter().filter(|(_, run)| run.switch == to.switch).collect_vec();
            match to.port {
                Some(_) => assert!(on_switch.iter().all(|(_, run)| run.port != to.port), "{step}"),
                None => assert!(on_switch.len() < ports[&to.switch], "{step}"),
            }
            assert!(
                to.nic.is_none()
                    || room.iter().all(|(node, run)| *node != step.node || run.nic != to.nic),
                "{step}"
            );
            room.push((step.node.clone(), to.clone()));
        }
    }
    let room = room.into_iter().sorted_by_key(|(node, run)| (node.clone(), run.switch.clone()));
    for ((node, run), planned) in room.zip_eq(cables_of(&plan.clone().into())) {
        assert_eq!((node, run.switch), (planned.node, planned.switch));
        assert!(
            run.nic.is_none_or(|nic| nic == planned.nic)
                && run.port.is_none_or(|port| port == planned.port)
        );
    }
}

#[test]
fn two_exchanged_cables_keep_their_ids_and_nics_and_one_is_unplugged_first() {
    let (old, mut table) = (planned_nak(), nak());
    exchange(&mut table, (0, 0), (1, 2));
    let (plan, moves) = changed(&old, rewired(&old, &table));
    let expected = [
        "unplug n02 eth1 from blue port 1 (cable C0025)",
        "move n00 eth1 from red port 1 to blue port 1 (cable C0001)",
        "plug n02 eth1 into red port 1 (cable C0025)",
    ];
    assert_eq!(moves.steps.iter().map(ToString::to_string).collect_vec(), expected);
    assert_eq!(moves.summary(), "2 cables moved, 254 kept");

    let scratch = Scratch::new();
    let design = Design { plan, request: Default::default(), settings: Settings::default() };
    let mut stage = Stage::new(&scratch.path("out")).unwrap();
    moves.write(&design, &mut stage).unwrap();
    assert_eq!(stage.entries(), change::ENTRIES.iter().sorted().copied().collect_vec());
    stage.commit().unwrap();
    assert!(scratch.read("out/moves.txt").contains("1. unplug n02 eth1"));
    assert!(
        scratch.read("out/moves.csv").contains("2,move,C0001,n00,eth1,red,red,1,eth1,blue,blue,1")
    );
    assert_eq!(
        moves.relabel.iter().map(|&at| &design.plan.cables[at].id).collect_vec(),
        ["C0025", "C0001"]
    );
}

#[test]
fn a_new_node_is_an_addition_and_takes_no_removed_cables_id() {
    let old = planned_nak();
    let mut new = rewired(&old, &nak());
    new.nodes[63] =
        Node { name: "n64".into(), nics: (0..4).map(Nic::numbered).collect(), ..Node::default() };
    let (plan, moves) = changed(&old, new);
    assert_eq!(moves.summary(), "0 cables moved, 4 added, 4 removed, 252 kept");
    assert_eq!(
        moves.relabel.iter().map(|&at| &plan.cables[at].id).sorted().collect_vec(),
        ["C0257", "C0258", "C0259", "C0260"]
    );
}

#[test]
fn a_cable_in_a_dead_port_moves_along_its_switch() {
    let old = planned_nak();
    let mut new = rewired(&old, &nak());
    new.switches[3].ports[0].usage = PortUse::Dead;
    new.switches[3].ports.push(fnn::plan::Port::numbered(23));
    let (_, moves) = changed(&old, new);
    assert_eq!((moves.moved, moves.replugged, moves.kept), (0, 1, 255));
    assert!(moves.steps[0].to_string().contains("port 1 to yellow port 24"));
}

#[test]
fn the_steps_from_any_faulty_wiring_can_be_carried_out_and_are_as_few_as_can_be() {
    let mut rng = SmallRng::seed_from_u64(11);
    for round in 0..60 {
        let (mut old, hardware) = (planned_nak(), planned_nak());
        for _ in 0..rng.random_range(1..40) {
            let [a, b] = [0; 2].map(|_| rng.random_range(0..old.cables.len()));
            let (first, second) = (old.cables[a].clone(), old.cables[b].clone());
            match rng.random_range(0..8) {
                0 => drop(old.cables.remove(a)),
                1 if round % 2 == 1 => {
                    old.cables.push(DraftCable { switch: second.switch, ..first })
                }
                _ => {
                    (old.cables[a].switch, old.cables[a].port) = (second.switch, second.port);
                    (old.cables[b].switch, old.cables[b].port) = (first.switch, first.port);
                }
            }
        }
        if round % 2 == 1 {
            old.cables
                .iter_mut()
                .for_each(|cable| (cable.id, cable.nic, cable.port) = (None, None, None));
        }
        if round % 5 == 0 {
            old.switches[4].name = "gone".into();
        }
        let (plan, moves) = changed(&old, rewired(&hardware, &nak()));
        let stays = |cable: &&DraftCable| {
            old.switches[cable.switch].name != "gone" && nak()[cable.switch].contains(&cable.node)
        };
        let kept =
            old.cables.iter().filter(stays).unique_by(|cable| (cable.node, cable.switch)).count();
        assert_eq!((moves.kept, moves.moved + moves.removed), (kept, old.cables.len() - kept));
        assert_eq!(moves.kept + moves.relabel.len(), plan.cables.len());
    }
}

#[test]
fn nak_with_three_exchanges_is_repaired_without_its_plan_in_at_most_six_moves() {
    let (scratch, mut table) = (Scratch::new(), nak());
    for (a, b) in [((0, 0), (1, 2)), ((4, 7), (8, 56)), ((6, 9), (9, 32))] {
        exchange(&mut table, a, b);
    }
    scratch.write("faulty.txt", typed(&table));
    scratch.expect(1, "verify faulty.txt");
    scratch.expect(0, "design --from faulty.txt --no-tune --emit wiring -o mended");
    scratch.expect(0, "verify mended/wiring.txt --nodes 64 --nics 4 --ports 24");
    let moves = scratch.expect(1, "verify faulty.txt --against mended --json").json();
    assert!(moves["wrong_cable_count"].as_u64().unwrap() <= 6);
}

#[test]
fn nak_with_four_nodes_removed_grows_back_with_no_move() {
    let (scratch, mut table) = (Scratch::new(), nak());
    table.iter_mut().for_each(|nodes| nodes.retain(|node| ![5, 17, 40, 63].contains(node)));
    scratch.write("less.txt", typed(&table));
    scratch.expect(0, "design --from less.txt --nodes 64 --no-tune --emit wiring -o grown");
    assert!(scratch.read("grown/moves.txt").starts_with("0 cables moved, 16 added, 240 kept"));
}
