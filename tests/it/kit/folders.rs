//! What `fnn export` does to the folder that it writes to.

use crate::common::Scratch;

#[test]
fn a_table_becomes_a_design_folder_that_takes_more_outputs() {
    let scratch = Scratch::new();
    scratch.expect(0, "export nak.txt --emit wiring");
    let design = scratch.read("out/nak/design.json");
    scratch.expect(0, "export nak.txt --emit dot");
    scratch.expect(0, "export out/nak --emit cables");
    scratch.expect(0, "export out/nak/design.json --emit shopping");
    assert_eq!(scratch.read("out/nak/design.json"), design);
    assert_eq!(std::fs::read_dir(scratch.path("out/nak")).unwrap().count(), 5);
    assert!(
        scratch
            .read("out/nak/wiring.txt")
            .contains("# nodes: 64\n# link speed: 0.1 Gb/s\n0: 0 1 8")
    );
}

#[test]
fn a_different_design_is_replaced_whole_and_only_by_force() {
    let scratch = Scratch::new();
    scratch.write("small.txt", "sw1: a b\nsw2: b c\nsw3: a c\n");
    scratch.expect(0, "export nak.txt --emit cables,dot -o kit");
    scratch.write("kit/notes.txt", "mine");
    let cables = scratch.read("kit/cables.csv");
    scratch.expect(2, "export small.txt --emit cables -o kit").says("--force");
    scratch.expect(2, "export kit --gbps 25").says("--force");
    assert_eq!(scratch.read("kit/cables.csv"), cables);
    scratch.expect(0, "export small.txt --emit cables -o kit --force");
    assert_eq!(scratch.read("kit/cables.csv").lines().count(), 7);
    assert!(!scratch.path("kit/topology.dot").exists());
    assert_eq!(scratch.read("kit/notes.txt"), "mine");
}

#[test]
fn neither_the_input_nor_a_stranger_is_replaced() {
    let scratch = Scratch::new();
    let table = scratch.read("nak.txt");
    scratch.write("here/wiring.txt", &table);
    scratch.expect(2, "export here/wiring.txt -o here/. --force").says("would replace the input");
    scratch.expect(2, "export nak.txt -o here").says("in the way");
    assert_eq!(scratch.read("here/wiring.txt"), table);
    assert_eq!(std::fs::read_dir(scratch.path("here")).unwrap().count(), 1);
    scratch.expect(0, "export nak.txt --emit cables -o kit");
    scratch.expect(2, "labels kit -o kit/cables.csv").says("part of a kit");
}

#[test]
fn replan_moves_a_design_into_other_racks() {
    let scratch = Scratch::new();
    scratch.expect(0, "export nak.txt --emit wiring -o old");
    scratch.write("room.toml", "[racks]\nnames = 'A[1-4]'\nnode_units = 2");
    scratch.expect(2, "export old --config room.toml -o new").says("--replan");
    scratch
        .expect(0, "export old --config room.toml --replan --emit wiring,cables -o new")
        .says("4, of 42 units each");
    assert_eq!(scratch.read("new/wiring.txt"), scratch.read("old/wiring.txt"));
    scratch.write("room.toml", "[racks]\ncount = 1");
    scratch.expect(2, "export nak.txt --config room.toml").says("do not fit in 1 rack");
}
