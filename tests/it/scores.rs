//! Each score against a count that follows its definition.

use fnn::model::{Demand, Needs, Pair, Wiring};
use fnn::score::{Effort, Scores, bisection};
use itertools::Itertools;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

fn random_wiring(rng: &mut Xoshiro256PlusPlus, nodes: u32, switches: usize) -> Wiring {
    let density = rng.random_range(0.05..0.9);
    let members = (0..switches).map(|_| (0..nodes).filter(|_| rng.random_bool(density)).collect());
    Wiring::new(nodes as usize, members.collect())
}

fn shared(wiring: &Wiring, a: u32, b: u32) -> Vec<usize> {
    wiring.members().iter().positions(|nodes| nodes.contains(&a) && nodes.contains(&b)).collect()
}

fn every_split(wiring: &Wiring) -> Vec<u64> {
    let across = |half: Vec<u32>| {
        let carried = |nodes: &Vec<u32>| {
            let inside = nodes.iter().filter(|node| half.contains(node)).count();
            inside.min(nodes.len() - inside) as u64
        };
        wiring.members().iter().map(carried).sum()
    };
    (0..wiring.nodes() as u32).combinations(wiring.nodes() / 2).map(across).collect()
}

#[test]
fn bisection_agrees_with_trying_every_split() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for round in 0..300 {
        let (nodes, switches) = (
            rng.random_range(1..12),
            rng.random_range(1..if round % 10 == 0 { 80 } else { 12 + round % 7 * 2 }),
        );
        let wiring = random_wiring(&mut rng, nodes, switches);
        let needs = Needs::new(&[], &[], wiring.nodes(), &Default::default()).unwrap();
        let effort =
            if round % 3 == 0 { Effort { work: 2_000, deadline: None } } else { Effort::FULL };
        let found = Scores::of(&wiring, &needs, effort).bisection;
        let splits = every_split(&wiring);
        let worst = *splits.iter().min().unwrap();
        assert!(found.lower_bound <= worst && worst <= found.worst_links, "{wiring:?}");
        assert!(found.exact || switches > 24 || round % 3 == 0, "{wiring:?}");
        assert_eq!(found.exact, found.lower_bound == found.worst_links);
        assert_eq!(found.half.len(), wiring.nodes() / 2);
        assert_eq!(bisection::links_across(&wiring, &found.half), found.worst_links);
        let mean = splits.iter().sum::<u64>() as f64 / splits.len() as f64;
        assert!((found.mean_links - mean).abs() < 1e-9, "{wiring:?}");
    }
}

#[test]
fn pair_scores_agree_with_a_count_over_all_pairs() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for _ in 0..300 {
        let (nodes, switches) = (rng.random_range(2..30), rng.random_range(1..7));
        let wiring = random_wiring(&mut rng, nodes, switches);
        let everyone = rng.random_range(0..3);
        let pairs = (0..nodes).tuple_combinations();
        let pairs = pairs
            .map(|(a, b)| Pair { a, b, links: rng.random_range(0..4), traffic: 0.0 })
            .collect_vec();
        let listed = pairs.iter().copied().filter(|pair| pair.links > 0).collect();
        let required = Demand::new(nodes as usize, everyone, listed);
        let needs = Needs { preferred: required.clone(), required };
        let scores = Scores::of(&wiring, &needs, Effort::QUICK);

        let (mut histogram, mut lost) = (vec![0; switches + 1], vec![0; switches]);
        let (mut asked, mut short) = (0, Vec::new());
        for pair in pairs {
            let (both, links) = (shared(&wiring, pair.a, pair.b), pair.links.max(everyone));
            histogram[both.len()] += 1;
            asked += u64::from(links > 0);
            short.extend((both.len() < links.into()).then_some((pair.a, pair.b)));
            if links > 0 && both.len() == 1 {
                lost[both[0]] += 1;
            }
        }
        histogram.truncate(histogram.iter().rposition(|&pairs| pairs > 0).unwrap() + 1);
        assert_eq!(scores.links_per_pair, histogram);
        assert_eq!(
            (scores.required_pairs, scores.covered_pairs),
            (asked, asked - short.len() as u64)
        );
        assert_eq!(scores.preferred_met, scores.covered_pairs);
        assert_eq!(scores.uncovered, short[..short.len().min(100)]);
        assert_eq!(scores.switch_failure.pairs_lost, *lost.iter().max().unwrap());
        assert_eq!(scores.switch_failure.pairs_lost, lost[scores.switch_failure.switch]);
    }
}
