use std::path::Path;
use std::process::Command;

use serde_json::Value;

use super::TITLES;
use crate::common::Scratch;

const PARTS: &str =
    "switch,small,12,10,300\nswitch,=big <&>,32,10,4000\nnic,card,2,10,40\ncable,cord,,10,2.5";

fn with_prices(rows: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("prices.csv", format!("{TITLES}{rows}"));
    scratch
}

/// Runs a quoted command in a shell, and returns what `verify` says of its design.
fn rebuilt(scratch: &Scratch, command: &Value) -> Value {
    let folder = Path::new(env!("CARGO_BIN_EXE_fnn")).parent().unwrap();
    let script =
        format!("{} --threads 1 --emit wiring -o again --force", command.as_str().unwrap());
    let mut shell = Command::new("/bin/sh");
    let output =
        shell.args(["-c", &script]).env("PATH", folder).current_dir(scratch.path("")).output();
    assert!(output.as_ref().unwrap().status.success(), "{script}: {output:?}");
    scratch.expect(0, "verify again --json").json()
}

/// Checks each option that has a command, and returns those.
fn reproduced(scratch: &Scratch, flags: &str) -> Vec<Value> {
    let found = scratch
        .expect(0, &format!("explore --prices prices.csv --json --effort 0.2 {flags}"))
        .json();
    let mut options = found["options"].as_array().unwrap().clone();
    options.retain(|option| option["command"].is_string());
    for option in &options {
        let again = rebuilt(scratch, &option["command"]);
        for key in ["/nodes", "/switches", "/cables", "/bisection/worst_links", "/bisection/exact"]
        {
            assert_eq!(option.pointer(key), again.pointer(key), "{key} of {option}");
        }
        let proved = 2.0
            * option["link_gbps"].as_f64().unwrap()
            * again["bisection"]["lower_bound"].as_f64().unwrap();
        assert_eq!(option["bisection"]["lower_bound_gbps"], proved);
        assert_eq!(option["indirect_pairs"], again["links_per_pair"][0]);
        assert_eq!(option["failures_survived"] == 0, again["switch_failure"]["pairs_lost"] != 0);
    }
    assert!(options.iter().any(|option| option["topology"] == "fnn"));
    options
}

#[test]
fn each_command_gives_the_wiring_and_the_bill_of_its_row() {
    let scratch = with_prices(PARTS);
    for option in reproduced(&scratch, "--nodes 21 --nics 4 --all --seed 5") {
        let figure = |key: &str| option[key].as_f64().unwrap();
        let parts = option["parts"].as_array().unwrap();
        let sum = |key: &str, kind: &str| -> f64 {
            let of_kind = parts.iter().filter(|part| part["kind"].as_str().unwrap().contains(kind));
            of_kind.map(|part| part[key].as_f64().unwrap()).sum()
        };
        assert_eq!(
            [sum("count", "switch"), sum("count", "cable"), sum("cost", "")],
            ["switches", "cables", "cost"].map(figure)
        );
        assert!(2.0 * sum("count", "nic") >= figure("cables"));
    }
}

#[test]
fn commands_carry_patterns_and_leftover_switches() {
    let scratch = with_prices("switch,old,6,1,,3\nswitch,new,8,1,50\nnic,n,1,1,1\ncable,c,,1,1");
    scratch.write("my pairs.csv", "0,9\n3,14\n");
    let options =
        reproduced(&scratch, "--nodes 16 --nics 2 --require ring --require 'file:my pairs.csv'");
    assert!(
        options.iter().any(|option| option["command"].as_str().unwrap().contains("switch_group"))
    );
}

#[test]
fn a_bisection_that_is_not_proved_is_shown_as_a_range() {
    let scratch = with_prices("switch,s,8,1,50\nnic,n,1,1,1\ncable,c,,1,1");
    let flags = "--nodes 300 --nics 2 --require ring";
    let options = reproduced(&scratch, flags);
    let range = options
        .iter()
        .map(|option| &option["bisection"])
        .find(|bisection| bisection["exact"] == false)
        .unwrap();
    let [low, high] = ["lower_bound_gbps", "worst_gbps"].map(|key| range[key].as_f64().unwrap());
    scratch
        .expect(0, &format!("explore --prices prices.csv --effort 0.2 {flags}"))
        .says(&format!(" {low} to {high} "));
}

#[test]
fn the_table_json_csv_and_plot_agree_on_any_number_of_threads() {
    let scratch = with_prices(PARTS);
    let flags = "explore --prices prices.csv --nodes 14-18:4 --nics 2 --effort 0.2";
    let json = scratch.expect(0, &format!("{flags} --json --threads 1")).json();
    let table = scratch.expect(0, &format!("{flags} --threads 3 --csv a.csv --svg a.svg"));
    table.says("14 nodes\nrow").says("18 nodes\nrow");
    let (csv, svg) = (scratch.read("a.csv"), scratch.read("a.svg"));
    let records = csv::Reader::from_reader(csv.as_bytes()).into_deserialize();
    for (option, record) in itertools::zip_eq(json["options"].as_array().unwrap(), records) {
        let record: std::collections::HashMap<String, String> = record.unwrap();
        assert_eq!(option["topology"], record["topology"]);
        assert_eq!(option["cost"], record["cost"].parse::<f64>().unwrap());
        table.says(option["command"].as_str().unwrap_or(""));
        assert!(svg.split(['<', '>']).any(|text| text.trim() == record["row"]));
    }
}

#[test]
fn a_budget_and_a_least_bisection_bound_the_options() {
    let scratch = with_prices(PARTS);
    let flags = "explore --prices prices.csv --nodes 18 --nics 2 --effort 0.2";
    let found = scratch.expect(0, &format!("{flags} --budget 5000 --min-gbps 180 --json")).json();
    for option in found["options"].as_array().unwrap() {
        assert!(
            option["cost"].as_f64() <= Some(5000.0)
                && option["bisection"]["lower_bound_gbps"].as_f64() >= Some(180.0)
        );
    }
    scratch.expect(1, &format!("{flags} --budget 10")).says("none meets --budget");
}

#[test]
fn too_many_nodes_for_the_parts_get_the_proof() {
    let run = with_prices(PARTS).expect(1, "explore --prices prices.csv --nodes 5000");
    run.says("No network for 5,000 nodes").says("but needs 4,999");
}

#[test]
fn example_prices_are_marked_in_every_output() {
    let scratch = Scratch::new();
    let flags = "explore --nodes 8 --example-prices";
    scratch.expect(0, &format!("{flags} --csv a.csv --svg a.svg")).says("example prices");
    assert!(
        scratch.read("a.svg").contains("example prices")
            && scratch.read("a.csv").contains(",example,")
    );
    assert_eq!(scratch.expect(0, &format!("{flags} --json")).json()["example_prices"], true);
}

#[test]
fn without_prices_each_cell_is_a_wiring_that_its_command_finds() {
    let scratch = Scratch::new();
    let found = scratch.expect(0, "explore --nics 3 --ports 8,12 --json").json();
    let cells = found["capacities"].as_array().unwrap();
    assert_eq!(cells.iter().map(|cell| &cell["bound"]).collect::<Vec<_>>(), [12, 18, 18, 28]);
    for cell in cells {
        assert_eq!(rebuilt(&scratch, &cell["command"])["nodes"], cell["nodes"]);
    }
    scratch
        .expect(0, "explore --nics 3 --ports 8,12 --nodes 14")
        .says("for 14 nodes  3 NICs  2 NICs");
}

#[test]
fn bad_flags_are_refused_and_the_price_list_is_kept() {
    let scratch = with_prices(PARTS);
    for (flags, message) in [
        ("--nics 0", "--nics"),
        ("--slots 65", "--slots"),
        ("--effort NaN", "--effort"),
        ("--budget -1", "--budget"),
        ("--min-gbps inf", "--min-gbps"),
        ("--require torus:9x9", "it spans 81 nodes"),
        ("--csv ./prices.csv", "would replace the price list"),
    ] {
        scratch.expect(2, &format!("explore --nodes 16 --prices prices.csv {flags}")).says(message);
    }
    scratch.expect(2, "explore --prices prices.csv").says("--nodes");
    scratch.expect(2, "explore --require ring").says("--prices");
    scratch.expect(2, "explore --ports 0").says("--ports");
    scratch.expect(2, "design --nodes 8 --nics 2 --ports 6 --effort 0").says("--effort");
    assert!(scratch.read("prices.csv").ends_with(PARTS));
}
