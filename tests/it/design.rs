//! `fnn design`, as a user runs it.

use std::process::Stdio;
use std::time::Duration;

use crate::common::{Scratch, project};

const NAK: &str = "--nodes 64 --nics 4 --ports 24 --switches 11";

#[test]
fn a_design_verifies_from_its_folder_and_from_its_table() {
    let scratch = Scratch::new();
    let run =
        scratch.expect(0, &format!("design {NAK} --no-tune --emit wiring,cables,diagram -o a"));
    assert_eq!(run.says("2,016 of 2,016").err, "", "a pipe gets no progress");
    for file in ["a", "a/wiring.txt --nics 4 --ports 24", "a/cables.csv --nics 4 --ports 24"] {
        assert_eq!(
            scratch.expect(0, &format!("verify {file} --json")).json()["covered_pairs"],
            2016
        );
    }
}

#[test]
fn every_example_config_is_covered() {
    let scratch = Scratch::new();
    for (name, pairs) in
        [("nak", 2016), ("klat2", 2145), ("kasy0", 1536), ("hak", 4560), ("cluster-25gbe", 5050)]
    {
        let config = project(&format!("configs/{name}.toml"));
        scratch.expect(0, &format!("design '{}' --no-tune --emit wiring", config.display()));
        assert_eq!(
            scratch.expect(0, &format!("verify out/{name} --json")).json()["covered_pairs"],
            pairs
        );
    }
}

#[test]
fn a_seed_gives_the_same_design_on_any_number_of_threads() {
    let scratch = Scratch::new();
    for request in [
        "--nodes 45 --nics 5 --ports 12 --prefer ring",
        "--nodes 128 --nics 3 --ports 16 --require hypercube --require shuffle",
    ] {
        let designs = [(7, 1), (7, 2), (7, 5), (8, 2)].map(|(seed, threads)| {
            scratch.expect(0, &format!("design {request} --effort 0.03 --seed {seed} --threads {threads} --emit cables -o a --force"));
            scratch.read("a/cables.csv")
        });
        assert!(designs[0] == designs[1] && designs[0] == designs[2] && designs[0] != designs[3]);
    }
}

#[test]
fn an_impossible_request_gets_its_proof_and_the_ways_on() {
    let scratch = Scratch::new();
    let request = "design --nodes 200 --nics 4 --ports 24 -o a --emit wiring";
    let run = scratch.expect(1, request);
    run.says("at most 92 links")
        .says("--nodes 78")
        .says("--nics 10")
        .says("--ports 62")
        .says("--fractional");
    assert!(!scratch.path("a").exists());
    scratch.expect(1, &format!("{request} --fractional --effort 0.01")).says("NOT COVERED");
    assert!(scratch.expect(1, "verify a --json").json()["covered_pairs"].as_u64().unwrap() > 8000);
}

#[test]
fn a_search_that_falls_short_writes_its_best_and_claims_no_proof() {
    let scratch = Scratch::new();
    let run = scratch.expect(
        1,
        "design --nodes 42 --nics 7 --ports 7 --switches 43 --effort 0.002 --emit wiring -o a",
    );
    assert!(
        !run.says("NOT COVERED").out.contains("impossible")
            && scratch.path("a/wiring.txt").exists()
    );
}

#[test]
fn a_design_is_replaced_only_with_force_and_leaves_no_stale_output() {
    let scratch = Scratch::new();
    scratch.expect(0, &format!("design {NAK} --no-tune --emit wiring,cables -o a"));
    scratch.write("a/notes.txt", "mine");
    let before = scratch.read("a/design.json");
    scratch.expect(2, &format!("design {NAK} --time 1000 -o a")).says("--force");
    assert_eq!(scratch.read("a/design.json"), before);
    scratch.expect(0, &format!("design {NAK} --no-tune --seed 2 --emit wiring -o a --force"));
    assert!(!scratch.path("a/cables.csv").exists() && scratch.read("a/notes.txt") == "mine");

    scratch.write("b/cables.csv", "mine");
    scratch.expect(2, &format!("design {NAK} --no-tune -o b")).says("cables.csv");
    scratch.expect(0, &format!("design {NAK} --no-tune -o b --emit wiring --force"));
    assert_eq!(scratch.read("b/cables.csv"), "mine");
}

#[test]
fn values_out_of_range_are_refused() {
    let scratch = Scratch::new();
    for flag in [
        "--nodes",
        "--nics",
        "--ports",
        "--switches",
        "--threads",
        "--time",
        "--gbps",
        "--ranks-per-node",
        "--effort",
    ] {
        for value in ["0", "-1", "99999999999", "NaN"] {
            let others = ["--nodes 8", "--nics 2", "--ports 8"]
                .map(|other| if other.starts_with(flag) { "" } else { other });
            scratch
                .expect(2, &format!("design {} {flag} {value}", others.join(" ")))
                .says(&flag[2..6]);
        }
    }
    scratch.expect(2, "design --nodes 8").says("--nics and --ports are missing");
    scratch.expect(2, "design --nodes 8 --nics 2 --ports 8 --uplinks 8").says("no room");
    assert!(!scratch.path("out").exists());
}

#[cfg(unix)]
#[test]
fn a_long_run_saves_as_it_goes_and_writes_its_best_when_terminated() {
    let scratch = Scratch::new();
    let mut command =
        scratch.command(&format!("design {NAK} --time 600 --threads 1 --emit wiring -o a"));
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while !scratch.path("a/design.json").exists() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(50));
    }
    scratch.expect(0, "verify a");
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -TERM {}", child.id())])
        .status()
        .unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(0));
    scratch.expect(0, "verify a/wiring.txt --ports 24");
}

/// A limit on file size fails writes as a full disk does.
#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_earlier_design_whole() {
    let scratch = Scratch::new();
    scratch.expect(0, &format!("design {NAK} --no-tune --emit wiring,cables -o a"));
    let files = || ["a/design.json", "a/wiring.txt", "a/cables.csv"].map(|name| scratch.read(name));
    let before = files();
    for (blocks, trap) in [(8, "trap '' XFSZ;"), (128, "trap '' XFSZ;"), (128, "")] {
        let script = format!(
            "{trap} ulimit -c 0; ulimit -f {blocks}; exec \"$0\" design {NAK} --no-tune --seed 2 -o a --force"
        );
        let mut shell = std::process::Command::new("sh");
        let output = shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_fnn")])
            .current_dir(scratch.path(""))
            .output()
            .unwrap();
        assert_eq!(output.status.code(), (!trap.is_empty()).then_some(2), "{output:?}");
        assert_eq!(files(), before);
    }
}

#[test]
fn no_input_in_the_output_folder_is_lost() {
    let scratch = Scratch::new();
    scratch.expect(0, &format!("design {NAK} --no-tune --emit wiring -o a"));
    scratch.write("a/network/job.toml", "nodes = 6\nnics = 2\nports = 4");
    scratch.write("a/by-node.csv", "node\nx\ny\nz\n");
    scratch.write("a/job.toml", "inventory = 'by-node.csv'\nnics = 2\nports = 4");
    scratch.write("a/cables.csv", "0 1\n1 2\n");
    let traffic = "--nodes 6 --nics 2 --ports 4 --require file:a/cables.csv";
    let wiring = scratch.read("a/wiring.txt");
    for input in [
        "--from a/wiring.txt",
        "--parents a/wiring.txt",
        "a/network/job.toml",
        "a/job.toml",
        traffic,
    ] {
        let run = scratch.expect(2, &format!("design {input} --no-tune -o a --force"));
        run.says("would replace the input");
    }
    assert_eq!(scratch.read("a/wiring.txt"), wiring);

    scratch.write("b/wiring.txt", "mine");
    scratch.expect(2, &format!("design {NAK} --no-tune --parents b -o b")).says("--force");
}

#[test]
fn what_the_network_files_refuse_is_found_before_the_search() {
    let scratch = Scratch::new();
    scratch.write("hosts.toml", "names.nodes = 'my node {1}'");
    scratch.write("nics.toml", "names.nics = 'slot {1}'");
    for (flags, says) in [
        ("--node-range 10.1.0.0/27", "too small for 64 nodes"),
        ("--switch-range 10.1.0.0/25", "too small for 8 switches"),
        ("--node nobody", "there is no node"),
        ("hosts.toml", "cannot be a host name"),
        ("nics.toml", "cannot be a Linux interface name"),
    ] {
        scratch
            .expect(2, &format!("design {NAK} {flags} --no-tune --emit network -o a"))
            .says(says);
        assert!(!scratch.path("a").exists(), "{flags}");
    }
}

#[test]
fn a_design_keeps_its_patterns_against_its_own_table() {
    let scratch = Scratch::new();
    scratch.expect(0, "design --nodes 64 --nics 2 --ports 8 --switches 16 --require hypercube --no-tune --emit wiring -o a");
    scratch.expect(0, "verify a --against a/wiring.txt");
    scratch.expect(0, "verify a/wiring.txt --against a");
}

#[test]
fn listed_switches_that_are_not_all_needed_are_not_called_fewest() {
    let scratch = Scratch::new();
    scratch
        .write("c.toml", "nodes = 6\nnics = 1\nports = 8\n[[switch_group]]\ncount = 4\nports = 8");
    assert!(!scratch.expect(0, "design c.toml --no-tune --emit wiring").out.contains("optimal"));
}

#[test]
fn the_designs_that_ship_hold_what_they_claim() {
    let scratch = Scratch::new();
    let verify = |path: &std::path::Path, flags: &str| {
        scratch.expect(0, &format!("verify '{}' {flags} --json", path.display())).json()
    };
    let nak = verify(&project("designs/nak-evolved"), "--nics 4 --ports 24");
    assert_eq!(
        [&nak["preferred_met"], &nak["bisection"]["worst_links"], &nak["switches"]],
        [198, 80, 11]
    );
    for file in std::fs::read_dir(project("designs/coverings")).unwrap() {
        let path = file.unwrap().path();
        let name: Vec<&str> = path.file_stem().unwrap().to_str().unwrap().split('-').collect();
        let report = verify(&path, &format!("--nodes {} --ports {}", name[0], name[1]));
        assert_eq!(report["switches"].to_string(), name[2]);
    }
}
