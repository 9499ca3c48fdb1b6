//! The engine, through the library.

use std::path::Path;

use fnn::model::Pattern;
use fnn::search::{Figure, Options, Reached};
use fnn::{Brief, Config, Designed, Outcome};
use itertools::Itertools;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

fn brief(config: &str) -> Brief {
    Brief::new(&Config::parse(config, Path::new("test.toml")).unwrap()).unwrap()
}

fn run(brief: &Brief, tune: bool, work: f64) -> Option<Designed> {
    match fnn::design(brief, &Options { tune, work, ..brief.options() }, &()).unwrap() {
        Outcome::Designed(designed) => Some(*designed),
        Outcome::Refused(_) => None,
    }
}

/// A design without tuning, which must cover its pairs.
pub fn quick_design(config: &str) -> Designed {
    let designed = run(&brief(config), false, 0.02).expect(config);
    assert!(designed.scores.is_covered(), "{config}");
    designed
}

#[test]
fn each_figure_that_is_left_out_is_solved_for() {
    let optimal = |value| Reached { value, bound: value };
    for (config, figure, value, switches) in [
        ("nics = 4\nports = 24", Figure::Nodes, 78, 13),
        ("nics = 10\nports = 10", Figure::Nodes, 91, 91),
        ("nodes = 100\nports = 24", Figure::Nics, 5, 21),
        ("nodes = 56\nnics = 3", Figure::Ports, 24, 7),
        ("nodes = 56\nnics = 3\nuplinks = 2", Figure::Ports, 26, 7),
    ] {
        assert_eq!(
            quick_design(config).solved,
            [(figure, optimal(value)), (Figure::Switches, optimal(switches))]
        );
    }
    assert_eq!(
        quick_design("nodes = 64\nnics = 4\nports = 24").solved,
        [(Figure::Switches, optimal(10))]
    );
}

#[test]
fn constructions_reach_what_local_search_does_not() {
    // A plane of order 7, an affine plane of order 8, a transversal design, and two planes side by side.
    for config in [
        "nodes = 57\nnics = 8\nports = 8\nswitches = 57",
        "nodes = 192\nnics = 9\nports = 24\nswitches = 72",
        "nodes = 55\nnics = 15\nports = 5\nswitches = 170",
        "nodes = 93\nnics = 12\nports = 18\nswitches = 62\nrequire = 'all@2'",
    ] {
        assert!(run(&brief(config), false, 0.05).unwrap().scores.is_covered(), "{config}");
    }
}

#[test]
fn a_difference_cover_stands_in_for_the_missing_plane_of_order_six() {
    assert!(
        run(&brief("nodes = 39\nnics = 7\nports = 7\nswitches = 39"), false, 1.0)
            .unwrap()
            .scores
            .is_covered()
    );
}

#[test]
fn a_scrambled_pair_list_is_covered_like_its_pattern() {
    let mut brief =
        brief("nodes = 1024\nnics = 3\nports = 16\nswitches = 192\nrequire = 'hypercube'");
    let mut order = (0..1024).collect_vec();
    order.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(4));
    let pairs =
        (0..1024).cartesian_product(0..10).map(|(a, bit)| (order[a], order[a ^ 1 << bit], 0.0));
    brief.request.require = vec!["file:x".parse::<Pattern>().unwrap().with_flows(pairs.collect())];
    let scores = run(&brief, false, 0.1).unwrap().scores;
    assert_eq!((scores.required_pairs, scores.covered_pairs), (5120, 5120));
}

#[test]
fn the_lines_of_a_grid_are_packed_whole() {
    let config = "nics = 3\nports = 24\nswitches = 150\nrequire = 'lines:10x10x10'";
    assert!(run(&brief(config), false, 0.001).unwrap().scores.is_covered());
}

#[test]
fn a_partial_cover_takes_the_heavy_traffic() {
    let mut brief = brief("nodes = 12\nnics = 1\nports = 4\nfractional = true");
    let flows =
        (0..12).tuple_combinations().map(|(a, b)| (a, b, if a % 3 == b % 3 { 100.0 } else { 1.0 }));
    brief.request.require = vec!["file:x".parse::<Pattern>().unwrap().with_flows(flows.collect())];
    let scores = run(&brief, true, 0.2).unwrap().scores;
    assert_eq!((scores.covered_pairs, scores.traffic_share), (18, Some(1800.0 / 1848.0)));
}

#[test]
fn preferred_pairs_cost_at_most_a_tenth_of_the_bisection() {
    let hardware = "nodes = 32\nnics = 4\nports = 16\nswitches = 8\n";
    let plain = run(&brief(hardware), true, 0.1).unwrap().scores;
    let preferring =
        run(&brief(&format!("{hardware}prefer = 'hypercube ring'")), true, 0.3).unwrap().scores;
    assert_eq!(preferring.preferred_met, preferring.preferred_pairs);
    assert!(10 * preferring.bisection.worst_links >= 9 * plain.bisection.worst_links);
}

#[test]
fn random_requests_give_wirings_that_fit_their_hardware() {
    let (mut rng, mut covered) = (Xoshiro256PlusPlus::seed_from_u64(5), 0);
    let rounds = std::env::var("FNN_RANDOM_REQUESTS").map_or(120, |rounds| rounds.parse().unwrap());
    let patterns = [
        "all",
        "all@2",
        "ring",
        "ring@2",
        "hypercube",
        "shuffle",
        "bruck",
        "to:head",
        "binomial-tree",
        "all ring@3",
        "head/all",
    ];
    for seed in 0..rounds {
        let (nodes, nics, ports) =
            (rng.random_range(1..40), rng.random_range(1..7), rng.random_range(1..20));
        let (heads, head_nics, large) =
            (rng.random_range(1..4), rng.random_range(1..9), rng.random_range(1..30));
        let [require, prefer] = [(); 2].map(|()| patterns.choose(&mut rng).unwrap());
        let mut figures = vec![
            format!("nics = {nics}"),
            format!("ports = {ports}"),
            format!("switches = {}", rng.random_range(2..20)),
        ];
        figures.remove(rng.random_range(0..3));
        let mut config = format!(
            "seed = {seed}\nnodes = {}\n{}\nfractional = {}\n",
            nodes + heads,
            figures.join("\n"),
            rng.random::<bool>()
        );
        config += &format!(
            "require = '{require}'\nprefer = '{prefer}'\n[[group]]\nname = 'head'\ncount = {heads}\nnics = {head_nics}\n"
        );
        if config.contains("ports") && rng.random() {
            config += &format!("[[switch_group]]\ncount = 2\nports = {large}\n");
        }
        let brief = brief(&config);
        let Some(Designed { design, scores, solved, .. }) = run(&brief, rng.random(), 0.005) else {
            continue;
        };
        covered += usize::from(scores.is_covered());
        for (node, own) in design.plan.nodes.iter().zip(design.plan.wiring().memberships()) {
            assert!(
                own.len()
                    <= if node.group.is_some() {
                        head_nics
                    } else {
                        brief.request.nics.unwrap_or(64)
                    },
                "{config}"
            );
        }
        for (index, members) in design.plan.wiring().members().iter().enumerate() {
            let is_large = index < 2 && config.contains("switch_group");
            assert!(
                members.len() <= if is_large { large } else { brief.request.ports.unwrap_or(4096) },
                "{config}"
            );
        }
        assert!(scores.switches <= brief.request.switches.unwrap_or(usize::MAX), "{config}");
        assert!(solved.iter().all(|(_, reached)| reached.value >= reached.bound), "{config}");
        if let Some((_, reached)) = solved.iter().find(|(figure, _)| *figure == Figure::Switches) {
            assert_eq!(reached.value, design.plan.switches.len(), "{config}");
        }
    }
    assert!(covered > rounds / 3, "{covered}");
}
