//! `--from` and `--parents`.

use fnn::import::{self, ReadOptions};
use itertools::Itertools;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::common::{Scratch, project};

fn nak() -> Vec<Vec<u32>> {
    let imported = import::read(&project("designs/nak-2010.txt"), &ReadOptions::default()).unwrap();
    imported.draft.wiring().members().to_vec()
}

fn table(members: &[Vec<u32>]) -> String {
    members
        .iter()
        .enumerate()
        .map(|(switch, nodes)| format!("{switch}: {}\n", nodes.iter().join(" ")))
        .collect()
}

/// The cables of `old` that the wiring in the folder lacks.
fn moved(scratch: &Scratch, old: &[Vec<u32>], folder: &str) -> usize {
    let new = import::read(&scratch.path(folder), &ReadOptions::default()).unwrap().draft.wiring();
    (0..)
        .zip(old)
        .map(|(switch, nodes)| nodes.iter().filter(|&&node| !new.has(node, switch)).count())
        .sum()
}

#[test]
fn three_exchanges_in_nak_are_repaired_in_six_moves_at_most() {
    let (scratch, mut rng) = (Scratch::new(), Xoshiro256PlusPlus::seed_from_u64(6));
    let mut proved = 0;
    for _ in 0..6 {
        let (mut members, mut exchanges) = (nak(), 0);
        while exchanges < 3 {
            let [s, t] = [(); 2].map(|()| rng.random_range(0..11));
            let [a, b] = [s, t].map(|switch| *members[switch].choose(&mut rng).unwrap());
            if !members[t].contains(&a) && !members[s].contains(&b) {
                members[s] =
                    members[s].iter().map(|&node| if node == a { b } else { node }).collect();
                members[t] =
                    members[t].iter().map(|&node| if node == b { a } else { node }).collect();
                exchanges += 1;
            }
        }
        scratch.write("broken.txt", table(&members));
        let run =
            scratch.expect(0, "design --from broken.txt --effort 0.2 --emit wiring -o a --force");
        let moves = moved(&scratch, &members, "a");
        assert!(moves <= 6, "{moves}");
        run.says(&format!("{moves} cables moved"));
        proved += usize::from(run.out.contains("; proved least"));
    }
    assert!(proved >= 3, "{proved}");
}

#[test]
fn nak_grows_back_without_a_move() {
    let scratch = Scratch::new();
    for gone in [[60, 61, 62, 63], [0, 9, 33, 46]] {
        let mut members = nak();
        members.iter_mut().for_each(|nodes| nodes.retain(|node| !gone.contains(node)));
        scratch.write("less.txt", table(&members));
        let run = scratch.expect(
            0,
            "design --from less.txt --nodes 64 --ports 24 --effort 0.2 --emit wiring -o a --force",
        );
        run.says("2,016 of 2,016").says("0 cables moved").says("; proved least");
        assert_eq!(moved(&scratch, &members, "a"), 0);
    }
}

#[test]
fn kept_cables_keep_their_rows_as_hardware_and_patterns_change() {
    let scratch = Scratch::new();
    scratch.expect(0, "design --nodes 20 --nics 3 --ports 12 --switches 6 --uplinks 1 --effort 0.05 --emit cables -o old");
    let rows = |folder: &str| {
        scratch
            .read(&format!("{folder}/cables.csv"))
            .lines()
            .skip(1)
            .map(|row| row.split(',').take(6).join(","))
            .collect_vec()
    };
    for (change, says) in [
        ("", "0 cables moved, 60 kept; proved least"),
        ("--nics 4 --switches 8", "0 cables moved"),
        ("--nodes 22", "22 nodes"),
        ("--nodes 18", "6 removed"),
        ("--require all --require ring@2 --nics 4 --switches 8", "190 of 190"),
        ("--dead sw2 --switches 6", "6 switches"),
        ("--dead sw2:1", "190 of 190"),
    ] {
        let run = scratch.expect(
            0,
            &format!("design --from old {change} --effort 0.05 --emit cables -o new --force"),
        );
        let kept = rows("old").into_iter().filter(|row| rows("new").contains(row)).count();
        run.says(says).says(&format!(" {kept} kept"));
        scratch.expect(0, "verify new");
        let is_on = |end: &str| rows("new").iter().any(|row| row.contains(end));
        assert!(!change.contains("sw2 ") || !is_on(",sw2,"));
        assert!(!change.contains("sw2:1") || !is_on(",sw2,1,"));
    }
    scratch.expect(2, "design --from old --dead sw9").says("no switch `sw9`");
    scratch.expect(1, "design --from old --nodes 40").says("impossible");
}

#[test]
fn a_numbered_table_takes_the_names_of_a_config() {
    let scratch = Scratch::new();
    scratch.write("named.toml", "[names]\nnodes = 'cn[01-64]'");
    scratch
        .expect(0, "design named.toml --from nak.txt --no-tune --emit cables -o a")
        .says("0 cables moved, 256 kept");
    assert!(scratch.read("a/cables.csv").contains(",cn64,"));
}

#[test]
fn a_child_is_no_worse_than_its_best_parent() {
    let scratch = Scratch::new();
    scratch.write(
        "job.toml",
        "nodes = 48\nnics = 4\nports = 20\nprefer = 'hypercube ring'\n[names]\nnodes = 'c{1}'",
    );
    scratch
        .expect(0, "design job.toml --parents a --emit wiring --no-tune -o a")
        .says("holds no design yet");
    scratch.expect(0, "design job.toml --seed 2 --effort 0.05 --emit wiring -o b");
    let rank = |folder: &str| {
        let report = scratch.expect(0, &format!("verify {folder} --json")).json();
        let figure = |value: &serde_json::Value| value.as_i64().unwrap();
        (
            -figure(&report["switches"]),
            figure(&report["preferred_met"]),
            figure(&report["bisection"]["worst_links"]),
        )
    };
    let best = rank("a").max(rank("b"));
    for (flags, folder) in [("--effort 0.001", "c"), ("--no-tune", "d"), ("--time 0.01", "a")] {
        scratch
            .expect(0, &format!("design --parents a b {flags} --seed 3 --emit cables -o {folder}"));
        assert!(rank(folder) >= best, "{flags}");
        assert!(scratch.read(&format!("{folder}/cables.csv")).contains(",c48,"));
    }
    scratch.expect(2, "design --parents a --nodes 50").says("one has 48 nodes");
    scratch.expect(2, "design --parents nowhere").says("none of the parents");
}

#[test]
fn a_parent_whose_node_count_was_solved_for_breeds() {
    let scratch = Scratch::new();
    scratch.expect(0, "design --nics 2 --ports 8 --no-tune --emit wiring -o a");
    scratch.expect(0, "design --parents a --no-tune --emit wiring -o b").says("66 of 66");
}

#[test]
fn a_switch_may_be_called_dead_twice() {
    let scratch = Scratch::new();
    scratch.expect(0, "design --nodes 6 --nics 2 --ports 4 --no-tune --emit wiring -o a");
    let dead = "--dead sw1 --dead SW1 --dead sw1:2 --switches 3";
    scratch.expect(0, &format!("design --from a {dead} --no-tune --emit wiring -o b"));
}

#[test]
fn a_new_switch_takes_the_cables_of_a_dead_one() {
    let scratch = Scratch::new();
    scratch.expect(0, "design --nodes 1024 --nics 4 --ports 512 --no-tune --emit wiring -o old");
    let run = scratch
        .expect(0, "design --from old --dead sw0 --switches 6 --no-tune --emit wiring -o new");
    run.says("512 cables moved").says("; proved least");
}

#[test]
fn hardware_that_a_table_does_not_show_is_named() {
    let (scratch, mut members) = (Scratch::new(), nak());
    members.iter_mut().for_each(|nodes| nodes.retain(|node| ![3, 17, 40, 55].contains(node)));
    scratch.write("less.txt", table(&members));
    let run = scratch.expect(1, "design --from less.txt --nodes 66");
    run.says("is read as").says("taken to have 23 ports").says("  --ports 24");
}
