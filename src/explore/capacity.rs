//! The most nodes that can all share switches, for each number of NICs and ports.

use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

use super::series::USUAL_NICS;
use super::trial::Trial;
use super::{Progress, Survey};
use crate::search::Figure;
use crate::words::count;
use crate::{Error, Result, limits};

/// A search that finds no wiring at all is repeated with more work.
const PATIENCE: [f64; 3] = [1.0, 5.0, 25.0];

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Capacity {
    pub nics: usize,
    pub ports: usize,
    /// Those of the largest wiring that was found.
    pub nodes: usize,
    pub switches: usize,
    /// No wiring has more nodes than this.
    pub bound: usize,
    pub command: String,
}

/// One entry for each NIC count from 2 and each of `ports`, where two or more nodes can be wired.
pub fn capacities(survey: &Survey, ports: &[usize], progress: Progress) -> Result<Vec<Capacity>> {
    survey.check()?;
    let checks = ports.iter().map(|&ports| limits::check("ports", ports, limits::PORTS));
    Error::check(checks.filter_map(Result::err)).map_err(|error| error.at("--ports"))?;
    if let Some(sparse) = survey.patterns(2)?.iter().find(|pattern| !pattern.is_universal()) {
        return Err(Error::new(format!(
            "the table of most nodes is for all pairs, not `{sparse}`"
        ))
        .at("--require")
        .hint("give --nodes and --prices to explore a pattern"));
    }
    let most = survey.nics.unwrap_or(USUAL_NICS);
    let nics = most.min(2)..=most;
    let cells = nics.cartesian_product(ports.iter().copied().sorted().dedup()).collect_vec();
    let found = cells.into_par_iter().with_max_len(1).map(|(nics, ports)| {
        progress(format!("the most nodes with {} on {ports}-port switches", count(nics, "NIC")));
        capacity(survey, nics, ports)
    });
    let mut cells: Vec<Capacity> = found.filter_map(Result::transpose).collect::<Result<_>>()?;
    // A wiring on less hardware serves too.
    for at in 0..cells.len() {
        let Capacity { nics, ports, bound, .. } = cells[at];
        let lesser = cells[..=at].iter().filter(|cell| cell.ports <= ports);
        if let Some(best) = lesser.max_by_key(|cell| cell.nodes) {
            cells[at] = Capacity { nics, ports, bound, ..best.clone() };
        }
    }
    Ok(cells)
}

fn capacity(survey: &Survey, nics: usize, ports: usize) -> Result<Option<Capacity>> {
    let mut attempts = PATIENCE.iter().map(|&patience| attempt(survey, nics, ports, patience));
    attempts.find_map(Result::transpose).transpose()
}

fn attempt(survey: &Survey, nics: usize, ports: usize, patience: f64) -> Result<Option<Capacity>> {
    let trial = Trial::most_nodes(survey, nics, ports, patience);
    Ok(trial.run()?.and_then(|(solution, _)| {
        let (_, reached) = solution.solved.iter().find(|solved| solved.0 == Figure::Nodes)?;
        (reached.value > 1).then(|| Capacity {
            nics,
            ports,
            nodes: reached.value,
            switches: solution.wiring.used_switches(),
            bound: reached.bound,
            command: trial.command(None),
        })
    }))
}
