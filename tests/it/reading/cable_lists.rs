use fnn::import::{self, ReadOptions};

use crate::common::Scratch;
use crate::tables::*;

const IMPORT: &str =
    "side_a_device,side_a_type,side_a_name,side_b_device,side_b_type,side_b_name,label";
const EXPORT: &str =
    "ID,Label,Termination A,Termination B,Status,Type,Device A,Device B,Rack A,Color,Comments";

#[track_caller]
fn assert_has_naks_cables(content: impl AsRef<[u8]>) -> import::Imported {
    let imported = assert_is_nak(content);
    assert!(cables_of(&imported.draft) == sorted(nak_cables()), "read as {}", imported.reading);
    imported
}

#[test]
fn cable_lists_take_any_order_separator_and_usual_titles() {
    for (header, row) in [
        ("node,nic,switch,port", "NODE,NIC,SWITCH,PORT"),
        ("Port;Switch;Cable #;Interface;Host Name", "PORT;SWITCH;ID;NIC;NODE"),
        ("server\tport\tswitch\tport", "NODE\tNIC\tSWITCH\tPORT"),
        ("Switch,Switch Port,Device,Port,Notes", "SWITCH,PORT,NODE,NIC,\"long, with\nlines\""),
        ("Cabling, January\n\n,NODE,NIC,SWITCH,PORT,,", ", NODE , NIC ,SWITCH,PORT,,\n,,,"),
        ("| node | nic | switch | port |\n|---|---|:-:|---|", "| NODE | NIC | SWITCH | PORT |"),
        ("# node nic switch port", "NODE   NIC SWITCH  PORT"),
        ("node,nic,switch,port", "NODE,NIC,SWITCH,PORT.0"),
        ("From,To", "SWITCH:PORT,NODE:NIC"),
        ("Source Device,Source Port,Destination Device,Destination Port", "NODE,NIC,SWITCH,PORT"),
        ("Side A,Termination A,Side B,Termination B", "SWITCH,PORT,NODE,NIC"),
    ] {
        assert_has_naks_cables(listed(&nak_cables(), header, row));
    }
    assert_is_nak(listed(&nak_cables(), "", "NODE,SWITCH"));
    assert_is_nak(format!("```csv\n{}```", csv(&nak_cables())));
}

#[test]
fn a_workbook_is_read_from_the_sheet_that_holds_the_table() {
    let (cables, small) = (csv(&nak_cables()), "node,switch\nn1,sw1\n,sw2\nn2,sw1");
    let book = workbook(&[("Nodes", "node,rack,unit\nn00,A,1"), ("Cables", &cables)], None);
    assert!(assert_has_naks_cables(book).reading.contains("on the sheet `Cables`"));
    assert_eq!(read(workbook(&[("Merged", small)], Some("A2:A3"))).draft.cables.len(), 3);
    assert_is_nak(workbook(&[("Typed", &typed(&nak()).replace(' ', ","))], None));

    let book = workbook(&[("Old", "node,switch\nn1,sw1\nn2,sw1"), ("New", &cables)], None);
    assert!(read(&book).notes[0].contains("--worksheet"));
    let options = ReadOptions { worksheet: Some("new".into()), ..ReadOptions::default() };
    assert_eq!(import::parse(&book, "a.xlsx".as_ref(), &options).unwrap().draft.nodes.len(), 64);
}

#[test]
fn netbox_cables_are_read_with_either_end_first() {
    let cables = nak_cables();
    let (first, second) = cables.split_at(100);
    let import = listed(first, IMPORT, "NODE,dcim.interface,NIC,SWITCH,dcim.interface,PORT,ID")
        + &listed(second, "", "SWITCH,dcim.interface,PORT,NODE,dcim.interface,NIC,")
        + "n00,dcim.powerport,PSU1,pdu1,dcim.poweroutlet,1,\n";
    assert_has_naks_cables(import);
    let export = listed(
        first,
        EXPORT,
        "1,ID,NIC (data),PORT,Connected,CAT6a,NODE (A-17),SWITCH,R1,#f44336,",
    ) + &listed(
        second,
        "",
        "2,,PORT,NIC,Connected,CAT6a,SWITCH,NODE,R1,#f44336,\"two\nlines\"",
    ) + "3,,24,1,Connected,CAT6a,yellow,core1,,,\n4,,24,2,Connected,CAT6a,white,core1,,,\n"
        + "5,,24,24,Connected,CAT6a,grey,orange,,,\n6,,PSU1,Feed 1,Connected,Power,n00,,,,\n";
    let imported = assert_has_naks_cables(export);
    assert!(imported.notes.iter().any(|note| note.contains("join two switches")));
    assert_eq!(imported.draft.switches[0].colour.as_ref().unwrap().0, "red");
}

#[test]
fn ends_with_no_telling_names_are_told_apart_by_their_cables() {
    let mut cables = nak_cables();
    for cable in &mut cables {
        cable.node = cable.node.replace('n', "x");
        cable.switch =
            format!("y{}", COLOURS.iter().position(|colour| **colour == cable.switch).unwrap());
    }
    let text = listed(&cables, "Device A,Port A,Device B,Port B", "SWITCH,PORT,NODE,NIC")
        + "y3,24,y4,24\n";
    assert_is_nak(text);

    let scratch = Scratch::new();
    scratch.write("ring.csv", "from,to\na1,b1\na2,b1\na2,b2\na3,b2\na3,b3\na1,b3\n");
    scratch.expect(0, "verify ring.csv").says("the other way round").says("the switches b1");
    scratch.expect(0, "verify ring.csv --switches-are a[1-3]").says("the switches a1");
}

#[test]
fn an_export_without_device_names_is_refused_with_how_to_export() {
    for (text, cause) in [
        (
            "ID,Label,Termination A,Termination B,Status,Type\n1,C1,eth1,swp1,Connected,CAT6",
            "no device",
        ),
        (
            "termination_a_type,termination_a_id,termination_b_type,termination_b_id\ndcim.interface,4,dcim.interface,9",
            "database ids",
        ),
    ] {
        let error = refusal(text);
        assert!(error.contains(cause) && error.contains("Device A and Device B"), "{error}");
    }
    assert!(refusal("Rechner,Verteiler\n0,1\n1,1\n2,1").contains("no titles"));
    assert!(
        refusal("node,nic1,mac1\nn1,eth1,02:00:00:00:00:01\nn2,eth1,02:00:00:00:00:02")
            .contains("none for the switch")
    );
}

#[test]
fn two_typos_in_200_rows_are_both_reported_with_their_lines() {
    let scratch = Scratch::new();
    let cables: Vec<Cable> =
        nak_cables().into_iter().filter(|cable| *cable.node < *"n50").collect();
    assert_eq!(cables.len(), 200);
    let with = |slip: fn(&mut [Cable])| {
        let mut cables = cables.clone();
        slip(&mut cables);
        scratch.write("cables.csv", csv(&cables));
    };
    with(|cables| (cables[55].node, cables[140].switch) = ("nl9".into(), "purpel".into()));
    let run = scratch.expect(1, "verify cables.csv");
    run.says("node nl9 has 1 cable where most have 4")
        .says("(line 57)")
        .says("is it purple? (line 142)");
    with(|cables| (cables[55].node, cables[140].switch) = (String::new(), String::new()));
    let run = scratch.expect(2, "verify cables.csv");
    run.says("cables.csv:57: this cable has no node")
        .says("cables.csv:142: this cable has no switch");
    with(|cables| (cables[55].node, cables[140].switch) = (String::new(), "purpel".into()));
    scratch
        .expect(2, "verify cables.csv")
        .says("cables.csv:57")
        .says("cables.csv:142: `purpel` occurs nowhere else");

    let ring = (0..200).map(|at| (at..at + 2 + at % 2).map(|node| node % 200).collect()).collect();
    scratch.write(
        "ring.txt",
        typed(&ring).replace("\n30: 30", "\n30: 3O").replace("\n150: 150", "\n150: l50"),
    );
    scratch
        .expect(1, "verify ring.txt --require ring")
        .says("others (line 31)")
        .says("others (line 151)");
}

#[test]
fn line_numbers_count_blank_lines_and_lines_within_cells() {
    let text = "node,switch,notes\r\n\r\nn1,sw1,\"a\r\nb\"\r\n\r\n\r\nn2,,x\r\nn3,sw1,x,y\r\n";
    let error = refusal(text);
    assert!(
        error.contains("table:7: this cable has no switch")
            && error.contains("table:8: this row has 4"),
        "{error}"
    );
    assert!(
        refusal("node,switch,notes\nn1,sw1,\"open\nn2,sw1,\n")
            .contains("table:2: a quotation mark")
    );
}

#[test]
fn one_device_may_be_spelt_with_and_without_its_domain() {
    let switches =
        |text| read(text).draft.switches.into_iter().map(|switch| switch.name).collect::<Vec<_>>();
    assert_eq!(switches("node,switch\nn1,sw1.example.org\nn2,sw1\nn3,SW1"), ["sw1"]);
    assert_eq!(switches("node,switch\nn1,sw.1\nn2,sw.2\nn3,sw").len(), 3);
}

#[test]
fn ptm_graphs_are_read_with_comments_attributes_and_bare_ports() {
    let header =
        "/* planned */ graph G {\n hostnametype=\"hostname\"\n LLDP=\"match_type=ifname\" // all";
    for row in [r#""NODE":"NIC" -- "SWITCH":"PORT""#, r#"SWITCH:PORT--NODE:NIC [BFD="a=1,b=2"];"#] {
        assert_has_naks_cables(listed(&nak_cables(), header, row) + "}");
    }
    let error = refusal("graph G {\n n1:eth1 -- sw1:1\n n2:eth1 - sw1:2\n n3:eth1 -- ;\n");
    assert!(
        ["table:3", "table:4", "does not end"].iter().all(|part| error.contains(part)),
        "{error}"
    );
}

#[test]
fn stated_ports_positions_and_addresses_reach_the_plan() {
    let text = "node,nic,mac,rack,unit,switch,port\nn1,ib0,02-00-5E-00-00-01,A,U3,sw1,swp4\nn2,ib0,,A,4,sw1,swp2\n";
    let plan = read(text).into_design().unwrap().plan;
    let (node, nic) = plan.node_end(&plan.cables[1]);
    assert_eq!(
        (node.position.as_ref().unwrap().unit, nic.mac.as_deref()),
        (3, Some("02:00:5e:00:00:01"))
    );
    assert_eq!((plan.cables[1].port, plan.switches[0].ports.len()), (3, 4));
}
