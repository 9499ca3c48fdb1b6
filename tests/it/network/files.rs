use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use crate::common::Scratch;

/// a and b share two switches, and c reaches b only through a.
const CHAIN: &str = "node,nic,switch,port
a,eth1,red,1\nb,eth1,red,2\na,eth2,green,1\nb,eth2,green,2\na,eth3,blue,1\nc,eth1,blue,2\n";

fn exported(table: &str, flags: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("table.txt", table);
    scratch.expect(1, &format!("export table.txt --emit network -o . {flags}"));
    scratch
}

fn lines_with(text: &str, word: &str) -> Vec<String> {
    text.lines().filter(|line| line.contains(word)).map(|line| line.trim().to_owned()).collect()
}

#[test]
fn routes_use_every_shared_switch_and_forward_the_rest() {
    let scratch = exported(CHAIN, "");
    assert_eq!(
        lines_with(&scratch.read("network/b/up.sh"), "route replace 10.188"),
        [1, 3].map(|peer| format!(
            "route replace 10.188.0.{peer}/32 proto 199 src 10.188.0.2 \
             nexthop via 10.192.0.1 dev eth1 nexthop via 10.192.1.1 dev eth2"
        ))
    );
    let forwards = |node| scratch.read(&format!("network/{node}/up.sh")).contains("forwarding=1");
    assert_eq!(["a", "b", "c"].map(forwards), [true, false, false]);
    let report = scratch.expect(1, "verify table.txt");
    report.says("1: 2, 2: 1; forwarding on 1 node");
}

#[test]
fn a_dead_switch_leaves_its_only_node_unreachable() {
    let scratch = exported(CHAIN, "");
    let run = scratch.expect(1, "export table.txt --emit network -o . --without blue,red");
    run.says("2 pairs unreachable");
    let script = scratch.read("network/a/up.sh");
    assert!(script.contains("route replace unreachable 10.188.0.3/32"));
    assert!(script.contains("src 10.188.0.1 via 10.192.1.2 dev eth2\n"));
    assert_eq!(lines_with(&scratch.read("network/lsb.hosts"), "("), ["green (a b)"]);
    scratch.expect(2, "export table.txt --emit network --without bleu").says("`blue`");
}

#[test]
fn numbers_become_host_names_and_stay_folder_names() {
    let scratch = Scratch::new();
    scratch.expect(0, "export nak.txt --emit network -o .").says("`n0`");
    assert!(scratch.read("network/hosts").contains("\n10.188.0.18 n17 # 17\n"));
    assert_eq!(scratch.read("network/mpi.hostfile").lines().nth(17), Some("n17"));
    assert!(scratch.read("network/slurm.conf").contains("NodeName=n0 Features=sw0,sw7,sw9,sw10\n"));
    let pbs = scratch.read("network/pbs.qmgr");
    assert!(pbs.contains("set node n0 resources_available.fnn_switch = \"sw0,sw7,sw9,sw10\"\n"));

    scratch.expect(0, "export nak.txt --emit network --node 17 --node n[2-3] -o some");
    let folders = std::fs::read_dir(scratch.path("some/network")).unwrap().map(Result::unwrap);
    let folders = folders.filter(|entry| entry.path().is_dir()).map(|entry| entry.file_name());
    assert_eq!(folders.sorted().collect_vec(), ["17", "2", "3"]);
    assert_eq!(scratch.read("some/network/17/up.sh"), scratch.read("network/17/up.sh"));
}

#[test]
fn netplan_routes_take_the_same_switch_both_ways() {
    let scratch = Scratch::new();
    scratch.expect(0, "export nak.txt --emit network -o .");
    let mut switches: BTreeMap<(usize, usize), Vec<usize>> = BTreeMap::new();
    for node in 0..64 {
        for line in lines_with(&scratch.read(&format!("network/{node}/60-fnn.yaml")), "to: ") {
            let numbers = line.split(|c: char| !c.is_ascii_digit());
            let numbers = numbers.filter_map(|text| text.parse::<usize>().ok()).collect_vec();
            let (peer, switch) = (numbers[3] - 1, numbers[7]);
            switches.entry((node.min(peer), node.max(peer))).or_default().push(switch);
        }
    }
    assert_eq!(switches.len(), 2016);
    assert!(switches.values().all(|ends| ends.len() == 2 && ends[0] == ends[1]));
}

#[test]
fn a_tight_range_packs_subnets_of_mixed_sizes() {
    let table = "small: a b\nlarge: a b c d e f g\nother: g h\n";
    let scratch = exported(table, "--switch-range 172.20.0.0/27 --node-range 172.20.0.32/28");
    let plan = scratch.read("network/addresses.txt");
    let first_words = |word| {
        let lines = lines_with(&plan, word);
        lines.iter().map(|line| line.split(' ').next().unwrap().to_owned()).collect_vec()
    };
    assert_eq!(first_words("known to"), ["172.20.0.16/30", "172.20.0.0/28", "172.20.0.20/30"]);
    assert_eq!(first_words("cable ").into_iter().collect::<BTreeSet<_>>().len(), 11);
    assert!(scratch.read("network/openmpi5.env").contains("if_include=172.20.0.0/27\n"));
}

#[test]
fn bad_ranges_are_refused_with_the_way_out() {
    let scratch = Scratch::new();
    for (flags, complaint) in [
        ("--node-range 10.1.0.0/26", "give a /25 or larger"),
        ("--switch-range 10.1.0.0/24", "give a /23 or larger"),
        ("--node-range 10.200.0.0/16", "overlaps the switch range"),
        ("--switch-range 10.0.0.0/8", "overlaps the switch range"),
        ("--node-range 10.1.0.1/16", "did you mean 10.1.0.0/16?"),
        ("--node-range 127.1.0.0/16", "loopback"),
        ("--switch-range 0.0.0.0/0", "reserved"),
        ("--node-range 10.1.0.0", "--node-range"),
        ("--mtu 0", "out of range"),
        ("--node n[1-9999999999]", "more than"),
        ("--node ''", "there is no node"),
    ] {
        scratch.expect(2, &format!("export nak.txt --emit network -o . {flags}")).says(complaint);
        assert!(!scratch.path("network").exists());
    }
}

#[test]
fn names_that_no_host_or_interface_can_have_are_refused() {
    let scratch = Scratch::new();
    for (node, nic, complaint) in [
        ("$(reboot)", "eth1", "cannot be a host name"),
        ("../up", "eth1", "cannot be a host name"),
        ("-rf", "eth1", "cannot be a host name"),
        ("nœud", "eth1", "cannot be a host name"),
        ("hosts", "eth1", "is reserved"),
        ("007", "eth1", "the same host name"),
        ("b", "eth1;id", "cannot be a Linux interface name"),
        ("b", "lo", "cannot be a Linux interface name"),
    ] {
        scratch.write("table.csv", format!("node,nic,switch\nn007,eth1,red\n{node},{nic},red\n"));
        scratch.expect(2, "export table.csv --emit network -o .").says(complaint);
    }
}

#[test]
fn a_large_design_is_written_only_for_chosen_nodes() {
    let scratch = Scratch::new();
    let rows = (0..50).map(|row| format!("r{row}: n[{}-{}]\n", row * 50, row * 50 + 50));
    scratch.write("table.txt", rows.collect::<String>());
    scratch.expect(2, "export table.txt --emit network -o .").says("--node");
    scratch.expect(1, "export table.txt --emit network -o . --node n50");
    assert_eq!(lines_with(&scratch.read("network/n50/up.sh"), "replace 10.188.").len(), 2500);
}
