use itertools::Itertools;

use crate::tables::*;

/// A row for each node and a column for each switch.
fn grid(corner: &str, gap: &str, empty: &str, mark: fn(&Cable) -> String) -> Vec<Vec<String>> {
    let cables = nak_cables();
    let header = [corner].into_iter().chain(COLOURS).map(String::from).collect_vec();
    let rows = (0..64).map(|node| {
        let node = format!("n{node:02}");
        let cell =
            |colour| cables.iter().find(|cable| cable.node == node && cable.switch == colour);
        let cells = COLOURS.map(|colour| cell(colour).map_or(empty.into(), mark) + gap);
        [node.clone()].into_iter().chain(cells).collect()
    });
    [header].into_iter().chain(rows).collect()
}

fn text(rows: &[Vec<String>], separator: &str) -> String {
    rows.iter().map(|row| row.join(separator)).join("\n")
}

fn turned(rows: &[Vec<String>]) -> Vec<Vec<String>> {
    (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column].clone()).collect()).collect()
}

#[test]
fn grids_of_marks_are_read_either_way_round() {
    assert_is_nak(text(&grid("node", "", "", |_| "x".into()), ","));
    assert_is_nak(text(&grid("", " ", "0", |_| "1".into()), ";"));
    assert_is_nak(text(&grid("", "", ".", |_| "X".into()), " "));
    assert_is_nak(text(&turned(&grid("switch", "", "", |_| "✓".into())), "\t"));
    assert_is_nak(text(&turned(&grid("", "", "no", |_| "yes".into())), ","));
    let mut shuffled = grid("node", "", "", |_| "x".into());
    for (row, remark) in shuffled.iter_mut().zip(["Remarks"].into_iter().chain(["checked"; 64])) {
        row.rotate_left(3);
        row.push(remark.into());
    }
    assert_is_nak(text(&shuffled, ","));
    assert_eq!(read(",0,1,2\n0,1,0,1\n1,1,1,0\n2,0,1,1\n3,1,1,1").draft.nodes.len(), 4);
    let bare =
        (0..64).map(|node| nak().iter().map(|nodes| u8::from(nodes.contains(&node))).join(" "));
    assert_is_nak({ bare }.join("\n"));
}

#[test]
fn a_grid_may_hold_nics_or_ports() {
    let nics = assert_is_nak(text(&grid("node", "", "", |cable| cable.nic.clone()), ","));
    let ports = assert_is_nak(text(&turned(&grid("", "", "", |cable| cable.port.clone())), ","));
    let both = cables_of(&nics.draft).into_iter().zip(cables_of(&ports.draft));
    assert_eq!(
        both.map(|(nic, port)| Cable { port: port.port, ..nic }).collect_vec(),
        sorted(nak_cables())
    );
}

#[test]
fn a_stray_mark_in_a_grid_is_reported() {
    let mut rows = grid("node", "", "", |_| "x".into());
    rows[9][3] = "c".into();
    assert!(refusal(text(&rows, ",")).contains("table:10: `c` is not a mark"));
}

#[test]
fn wide_tables_name_their_nics_or_ports_in_the_titles() {
    let by_node = nak_cables().into_iter().into_group_map_by(|cable| cable.node.clone());
    let rows = by_node.iter().map(|(node, own)| {
        format!(
            "{node},R1,{}",
            own.iter().map(|cable| format!("{}:{}", cable.switch, cable.port)).join(",")
        )
    });
    let imported = assert_is_nak(format!("node,rack,eth1,eth2,eth3,eth4\n{}", { rows }.join("\n")));
    assert_eq!(cables_of(&imported.draft), sorted(nak_cables()));

    let rows = |gap| {
        nak()
            .iter()
            .enumerate()
            .map(|(at, nodes)| format!("{at},{}", nodes.iter().join(gap)))
            .join("\n")
    };
    let ports = (1..=24).map(|port| format!("Port {port}")).join(",");
    assert!(assert_is_nak(format!("Switch,{ports}\n{}", rows(","))).draft.cables[0].port.is_some());
    assert_is_nak(format!("switch,nodes\n{}", rows(" ")));
    let rows = (0..64).map(|node| format!("{node},{}", switches_of(&nak(), node).iter().join(",")));
    assert_is_nak(format!("node,switch 1,switch 2,switch 3,switch 4\n{}", { rows }.join("\n")));
}
