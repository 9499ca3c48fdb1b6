use itertools::Itertools;

use crate::common::Scratch;
use crate::tables::*;

fn rows(row: impl Fn(usize, &[usize]) -> String) -> String {
    nak().iter().enumerate().map(|(switch, nodes)| row(switch, nodes)).join("\n")
}

fn named(nodes: &[usize], gap: &str) -> String {
    nodes.iter().map(|node| format!("n{node}")).join(gap)
}

#[test]
fn switch_tables_read_alike_however_they_are_typed() {
    for text in [
        typed(&nak()),
        typed(&nak()).replace('\n', "\r\n"),
        typed(&nak()).replace('\n', "\r"),
        format!("<pre>{}</pre>", typed(&nak()).replace('\n', "<br>\n")),
        format!("\u{feff}{}", typed(&nak()).replace(' ', "\t")),
        rows(|switch, nodes| {
            format!("Switch {}: {}", switch + 1, nodes.iter().map(|node| node + 1).join(", "))
        }),
        rows(|switch, nodes| format!("switch #{switch} : {} # checked", nodes.iter().join(" "))),
        rows(|switch, nodes| format!("{}: {}", COLOURS[switch], named(nodes, " "))),
        rows(|switch, nodes| format!("sw{switch}: n[{}]", nodes.iter().join(","))),
        rows(|switch, nodes| format!("sw{switch}: [{}]", named(nodes, ", "))),
        rows(|switch, nodes| format!("{switch} | {}", nodes.iter().join(" "))),
        rows(|switch, nodes| format!("sw{switch},{}", named(nodes, ","))),
        rows(|switch, nodes| format!("{} {}", COLOURS[switch], named(nodes, " "))),
        rows(|_, nodes| nodes.iter().map(|node| node + 1).join(" ")),
        rows(|_, nodes| format!("{{{}}},", nodes.iter().join(","))),
        rows(|_, nodes| named(nodes, ";")),
    ] {
        assert_is_nak(text);
    }
}

#[test]
fn node_tables_are_told_from_switch_tables() {
    let table = |heading: &str, row: &dyn Fn(usize, Vec<usize>) -> String| {
        format!(
            "{heading}\n{}",
            (0..64).map(|node| row(node, switches_of(&nak(), node))).join("\n")
        )
    };
    let bare = |node, own: Vec<usize>| format!("{node}: {}", own.iter().join(" "));
    assert!(assert_is_nak(table("", &bare)).notes[0].contains("--rows-are switches"));
    for text in [
        table("node: switches", &bare),
        table("", &|node, own| format!("node {node}: {}", own.iter().join(" "))),
        table("", &|node, own| format!("k{node}: {}", own.iter().map(|&at| COLOURS[at]).join(" "))),
    ] {
        let imported = assert_is_nak(text);
        assert!(imported.reading.contains("node: switches") && imported.notes.is_empty());
    }
}

#[test]
fn a_table_is_found_in_a_pasted_mail() {
    let table = typed(&nak()).lines().map(|row| format!("> {row}")).join("\n");
    let mail = format!(
        "From: admin@example.org\nDate: 12 Jan 2010 12:30\nSubject: wiring for 64 nodes\n\n\
         Here is the table, with 11 switches:\nRacks: 2\n\n    1 2 3 4 5 6 7 8\n{table}\n\n\
         Note: 3 and 4 keep a port free.\n12:30 is fine for the meeting.\n2010: built by us\nSee http://example.org/7\n"
    );
    assert_eq!(
        assert_is_nak(mail).notes,
        ["other text is passed over on lines 1-3, 5, 6, 8, 21-24"]
    );
    assert_is_nak(format!(
        "C(64,24,2) <= 11\nThe blocks are:\n{}\n",
        rows(|_, nodes| nodes.iter().join(" "))
    ));
}

#[test]
fn ranges_expand_unless_they_are_names() {
    let names = |text| read(text).draft.nodes.into_iter().map(|node| node.name).join(" ");
    assert_eq!(names("0: 0-2\n1: 2-3 0"), "0 1 2 3");
    assert_eq!(names("sw1: n08-n10\nsw2: n08 n11"), "n08 n09 n10 n11");
    assert_eq!(names("sw1: 1-1 1-2\nsw2: 1-2 2-1"), "1-1 1-2 2-1");
    assert_eq!(names("n[08-10]: sw1\nhead: sw1 sw2"), "head n08 n09 n10");
}

#[test]
fn names_that_look_like_other_things_stay_as_typed() {
    let cables = "node,switch\n007,a\n010,a\nno,a\n1e3,a\n7,a\n";
    for content in
        [b"a: 007 010 no 1e3 7".into(), cables.into(), workbook(&[("cables", cables)], None)]
    {
        let names = read(content).draft.nodes.into_iter().map(|node| node.name).sorted().join(" ");
        assert_eq!(names, "007 010 1e3 7 no");
    }
    assert_eq!(read("0: 007 010").draft.nodes.len(), 2);
}

#[test]
fn a_row_without_a_label_and_a_repeated_label_are_both_reported() {
    let error = refusal(typed(&nak()).replace("\n3:", "\n3").replace("\n7:", "\n6:"));
    assert!(error.contains("table:4: this row has no label"), "{error}");
    assert!(error.contains("table:8: `6` already has a row, on line 7"), "{error}");
    assert!(refusal("0: 0 1 2\n   3 4\n1: 1 2").contains("table:2: this row has no label"));
}

#[test]
fn a_square_table_names_the_flag_that_settles_it() {
    let scratch = Scratch::new();
    scratch.write("square.txt", "0: 0 1 2\n1: 0 3\n2: 1 3\n3: 2 3\n");
    scratch.expect(0, "verify square.txt").says("--rows-are nodes");
    let run = scratch.expect(0, "verify square.txt --rows-are nodes");
    assert!(!run.says("node: switches").out.contains("--rows-are"));
}

#[test]
fn a_gap_in_the_numbers_is_a_missing_node() {
    let scratch = Scratch::new();
    let without = |gone: usize, first: usize| {
        let kept = |nodes: Vec<usize>| {
            nodes.into_iter().filter(|&node| node != gone).map(|node| node + first).collect()
        };
        scratch.write("less.txt", typed(&nak().into_iter().map(kept).collect()));
    };
    without(17, 0);
    scratch.expect(1, "verify less.txt").says("node 17 is on no switch");
    scratch.expect(0, "verify less.txt --nodes 63").says("taken as names");
    without(63, 0);
    scratch.expect(0, "verify less.txt");
    scratch.expect(1, "verify less.txt --nodes 64").says("node 63 is on no switch");
    without(0, 0);
    scratch.expect(0, "verify less.txt").says("--numbered-from 0");
    scratch.expect(1, "verify less.txt --numbered-from 0").says("node 0 is on no switch");
    scratch.expect(1, "verify less.txt --nodes 64").says("node 0 is on no switch");
    without(0, 1);
    scratch.expect(1, "verify less.txt --nodes 64").says("node 1 is on no switch");
    without(64, 101);
    scratch.expect(0, "verify less.txt").says("101 to 164");
}

#[test]
fn tables_past_the_limits_are_refused() {
    assert!(refusal("sw1: n[1-9999999999]").contains("more than"));
    assert!(refusal("sw[1-100000]: n[1-4000]").contains("more than"));
    assert!(refusal("a".repeat(5 << 20)).contains("table:1: there are more than"));
    assert!(refusal("# nodes: 999999999\n0: 0 1").contains("table:1"));
    assert!(refusal("# link speed: NaN\n0: 0 1").contains("table:1"));
    for text in
        ["", "Dear all,\nthe table is to follow.", "<svg x=\"1\" y=\"2\">\n<g x=\"3\" y=\"4\">"]
    {
        assert!(refusal(text).contains("no wiring table"), "{text}");
    }
}

#[test]
fn nested_lists_and_titled_members_give_the_same_wiring() {
    let scratch = crate::common::Scratch::new();
    for text in [
        "[[0, 1, 2, 3], [2, 3, 4, 5], [4, 5, 0, 1]]",
        "[\n [\n 0, 1,\n 2, 3],\n [2, 3, 4, 5], [4, 5, 0, 1]\n]",
        "switch 1: node 1, node 2, node 3, node 4\nswitch 2: node 3, node 4, node 5, node 6\nswitch 3: node 5, node 6, node 1, node 2",
    ] {
        scratch.write("t.txt", text);
        let report = scratch.expect(0, "verify t.txt --json").json();
        assert_eq!(
            [&report["nodes"], &report["switches"], &report["cables"]],
            [6, 3, 12],
            "{text}"
        );
    }
}
