use fnn::import::parse_inventory;
use itertools::Itertools;

use crate::tables::workbook;

#[track_caller]
fn described(content: impl AsRef<[u8]>) -> String {
    let nodes = parse_inventory(content.as_ref()).unwrap();
    let nics = |node: &fnn::plan::Node| {
        node.nics
            .iter()
            .map(|nic| format!("{}={}", nic.name, nic.mac.as_ref().map_or("", |mac| &mac[15..])))
            .join(" ")
    };
    nodes.iter().map(|node| format!("{} {}", node.name, nics(node))).join("; ")
}

#[test]
fn a_row_for_each_nic_and_a_row_for_each_node_give_the_same_nodes() {
    let expected = "n2 eth1=2a eth2=2b; n10 eth1=1a";
    let by_nic = "node,nic,mac\nn10,eth1,02:00:00:00:00:1A\nn2,eth1,02-00-00-00-00-2a\nn2,eth2,0200.0000.002b";
    for text in [
        by_nic,
        "Nodes\n\nMAC 1;Host;NIC 1;NIC 2;MAC 2\n02000000001a;n10;eth1;;\n02000000002a;n2;eth1;eth2;02000000002b",
        "name\teth1 MAC\teth2 MAC\nn2\t02000000002a\t02000000002b\nn10\t02000000001a",
        "node,mac1,mac2\nn2,02000000002a,02000000002b\nn10,02000000001a,-",
        "node,nic,mac,nic,mac\nn2,eth1,02000000002a,eth2,02000000002b\nn10,eth1,02000000001a",
    ] {
        assert_eq!(described(text), expected, "{text}");
    }
    assert_eq!(described(workbook(&[("Nodes", by_nic)], None)), expected);
    assert_eq!(described("node,nics\nn[1-2],ib0 ib1"), "n1 ib0= ib1=; n2 ib0= ib1=");
}

#[test]
fn groups_and_positions_may_be_given_on_any_row_of_a_node() {
    let nodes =
        parse_inventory(b"node,nic,group,rack,unit\nn1,eth1,,,\nn1,eth2,storage,A,7").unwrap();
    assert_eq!(
        (nodes[0].group.as_deref(), nodes[0].position.as_ref().unwrap().unit),
        (Some("storage"), 7)
    );
}

#[test]
fn every_bad_row_of_an_inventory_is_reported() {
    let text = "node,nic,mac,group\nn1,eth1,020000000001,a\nn1,eth1,,\nn2,eth1,020000000001,\nn3,eth1,0200,\nn1,eth2,,b\n,eth1,,";
    let problems = parse_inventory(text.as_bytes()).unwrap_err().problems;
    assert_eq!(problems.iter().flat_map(|problem| &problem.place).join(" "), "3 4 5 6 7");
    assert!(parse_inventory(b"a,b\n1,2").unwrap_err().to_string().contains("`node` column"));
}
