use itertools::Itertools;
use rand::SeedableRng;

use super::*;
use crate::search::samples::random_problem;

fn current<const DENSE: bool>(walk: &mut Walk<DENSE, Homing>) -> Wiring {
    walk.board.seating.remember();
    walk.board.seating.remembered()
}

/// Each pair that needs links, by its number on the board.
fn needs<const DENSE: bool>(board: &Board<DENSE>) -> Vec<(usize, u32, u32, i32)> {
    let graph = &board.seating.instance.required;
    let pairs = (0..board.slack.len()).map(|pair| (pair, board.ends(pair as u32)));
    let links = |a: u32, b: u32| {
        graph
            .edges
            .iter()
            .find(|edge| (edge.a, edge.b) == (a, b))
            .map_or(graph.everyone, |edge| edge.links)
    };
    pairs
        .filter(|&(_, (a, b))| a < b && (b as usize) < graph.nodes())
        .map(|(pair, (a, b))| (pair, a, b, links(a, b).into()))
        .collect()
}

fn check_against_a_recount<const DENSE: bool>(is_universal: bool) {
    let (mut rng, mut moves) = (Rng::seed_from_u64(1), 0);
    for _ in 0..25 {
        let (instance, start) = random_problem(is_universal, &mut rng);
        let (genes, worth) = (Genes::random(&mut rng), rng.random_range(0..3));
        let mut walk = Walk::<DENSE, _>::new(&instance, &start, Homing(&start, worth), &genes);
        let needs = needs(&walk.board);
        let cost = |wiring: &Wiring, weights: &[Cost]| -> Cost {
            let short = needs.iter().map(|&(pair, a, b, links)| {
                weights[pair] * (links - wiring.shared(a, b).count() as i32).max(0)
            });
            short.sum::<Cost>() + worth * crate::search::rewire::moves(&start, wiring) as Cost
        };
        for _ in 0..150 {
            let Some(&pair) = rand::seq::IndexedRandom::choose(&walk.board.short[..], &mut rng)
            else {
                break;
            };
            let before = cost(&current(&mut walk), &walk.board.weight);
            if let Some(chosen) = walk.pricer.best_move(&walk.board, &walk.bias, pair, &mut rng) {
                walk.make(chosen);
                assert_eq!(
                    cost(&current(&mut walk), &walk.board.weight) - before,
                    chosen.change,
                    "{chosen:?}"
                );
                moves += 1;
            } else if !walk.open_switch(pair, &mut rng) {
                walk.raise(pair);
                walk.make_room(pair, &mut rng);
            }
        }
        let (wiring, board) = (current(&mut walk), &walk.board);
        assert_eq!(instance.fit(&wiring, &mut rng), wiring);
        let mut loss = vec![0; board.loss.len()];
        for &(pair, a, b, links) in &needs {
            let slack = wiring.shared(a, b).count() as i32 - links;
            assert_eq!(
                (i32::from(board.slack[pair]), board.short.contains(&(pair as u32))),
                (slack, slack < 0)
            );
            for (switch, node) in
                wiring.shared(a, b).cartesian_product([a, b]).filter(|_| slack <= 0)
            {
                loss[board.seating.seat(node, switch).unwrap()] += board.weight[pair];
            }
        }
        let seats = (0..instance.switches() as u32).flat_map(|switch| board.seating.span(switch));
        seats.for_each(|seat| assert_eq!(board.loss[seat], loss[seat]));
    }
    assert!(moves > 300, "only {moves} moves were checked");
}

#[test]
fn prices_and_losses_of_all_pairs_agree_with_a_recount() {
    check_against_a_recount::<true>(true);
}

#[test]
fn prices_and_losses_of_listed_pairs_agree_with_a_recount() {
    check_against_a_recount::<true>(false);
    check_against_a_recount::<false>(false);
}
