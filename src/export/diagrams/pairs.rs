//! A map of how many switches each pair of nodes shares.

use itertools::Itertools;

use super::Figure;
use super::charts::{Class, HeatMap, SHADES, blocks};
use crate::export::Kit;
use crate::model::Wiring;
use crate::score::uncovered;
use crate::words::{count, number};

/// Up to this many nodes, each pair has a cell of its own.
const EACH_PAIR: usize = 200;
const BLOCKS: usize = 128;

pub fn map(kit: &Kit) -> Figure {
    let (nodes, wiring) = (&kit.plan.nodes, kit.plan.wiring());
    let most = if nodes.len() <= EACH_PAIR { EACH_PAIR } else { BLOCKS };
    let (size, names) = blocks(nodes.iter().map(|node| &node.name), most);
    let means = mean_links(&wiring, size);
    if size == 1 {
        let caption = "Each cell gives the switches that two nodes share, which are their links.";
        return Figure::new(each_pair(kit, &wiring, names, &means).draw(), caption);
    }
    let caption = format!(
        "Each row and column stands for {size} nodes, from the one named. A cell gives the mean \
         number of switches that their pairs share."
    );
    Figure::new(HeatMap::of_values(names.clone(), names, &means, "mean links").draw(), caption)
}

/// The mean shared switches over the pairs of each two blocks of `size` nodes, row by row.
fn mean_links(wiring: &Wiring, size: usize) -> Vec<f64> {
    let blocks = wiring.nodes().div_ceil(size);
    // Ordered pairs, of which a block with itself has no node twice.
    let pairs = |a: usize, b: usize, same: bool| (a * (b - usize::from(same))) as f64;
    let mut links = vec![0.0; blocks * blocks];
    for members in wiring.members() {
        let present =
            members.iter().map(|&node| node as usize / size).dedup_with_count().collect_vec();
        for (&(in_a, a), &(in_b, b)) in itertools::iproduct!(&present, &present) {
            links[a * blocks + b] += pairs(in_a, in_b, a == b);
        }
    }
    let nodes = |block: usize| size.min(wiring.nodes() - block * size);
    let cells = itertools::iproduct!(0..blocks, 0..blocks).zip(links);
    cells.map(|((a, b), links)| links / pairs(nodes(a), nodes(b), a == b).max(1.0)).collect()
}

fn each_pair(kit: &Kit, wiring: &Wiring, names: Vec<String>, links: &[f64]) -> HeatMap {
    let nodes = names.len();
    let mut cells = links.iter().map(|&links| links as usize).collect_vec();
    (0..nodes).for_each(|node| cells[node * nodes + node] = usize::MAX);
    let tallies = cells.iter().copied().filter(|&links| links != usize::MAX).counts();
    let most = tallies.keys().copied().max().unwrap_or(0);
    let class = |links: usize| {
        let pairs = tallies.get(&links).map_or(0, |cells| cells / 2);
        // In a large map, marks on the commonest kind would hide the pattern of the rest.
        let is_marked = nodes <= 32 || 4 * pairs < nodes * (nodes - 1);
        Class {
            shade: SHADES[(links * 5).div_ceil(most.max(5))],
            mark: if is_marked { links.to_string() } else { String::new() },
            meaning: format!("{}: {}", count(links, "link"), count(pairs, "pair")),
        }
    };
    let mut classes = (0..=most).map(class).collect_vec();
    let mut short = 0;
    for (a, b) in kit.design.needs().iter().flat_map(|needs| uncovered(wiring, &needs.required)) {
        let (a, b) = (a as usize, b as usize);
        (cells[a * nodes + b], cells[b * nodes + a], short) = (most + 1, most + 1, short + 1);
    }
    let meaning = format!("required, but too few links: {}", number(short));
    classes.push(Class { shade: [0x8c, 0x0d, 0x12], mark: "×".into(), meaning });
    HeatMap { rows: names.clone(), columns: names, cells, classes }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn block_means_equal_a_count_pair_by_pair() {
        let members = (2..7).map(|step| (0..11).filter(|node| node * node % step < 2).collect());
        let wiring = Wiring::new(11, members.collect());
        for size in [1, 3, 4] {
            let blocks = 11usize.div_ceil(size);
            for (cell, mean) in mean_links(&wiring, size).into_iter().enumerate() {
                let block = |at: usize| (0..11u32).filter(move |&node| node as usize / size == at);
                let pairs = itertools::iproduct!(block(cell / blocks), block(cell % blocks));
                let links = pairs.filter(|(a, b)| a != b).map(|(a, b)| wiring.shared(a, b).count());
                let links = links.collect_vec();
                assert_eq!(mean, links.iter().sum::<usize>() as f64 / links.len().max(1) as f64);
            }
        }
    }
}
