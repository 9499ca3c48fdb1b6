//! Chooses which FNNs to search for.
//!
//! A wiring does not depend on speeds or prices, so each is found once and then priced in every
//! family of parts that has switches of its sizes.

use std::collections::BTreeMap;

use itertools::Itertools;
use rayon::prelude::*;

use super::family::Family;
use super::offer::Offer;
use super::series::{Series, Supply};
use super::{Progress, Survey, Task};
use crate::Result;
use crate::model::{Demand, Pattern};

pub fn offers<'a>(task: &Task<'_, 'a>, progress: Progress) -> Result<Vec<Offer<'a>>> {
    let hardened = hardened(task)?;
    let levels = [(&task.survey.require, &task.demand)].into_iter();
    let levels = levels.chain(hardened.iter().map(|(require, demand)| (require, demand)));
    let supplies = supplies(task);
    let series =
        supplies.iter().cartesian_product(levels).map(|((supply, families), (require, demand))| {
            Series { task, supply, families, require, demand, progress }
        });
    let offers = series.collect_vec().into_par_iter().with_max_len(1).map(|series| series.offers());
    Ok(offers.collect::<Result<Vec<_>>>()?.concat())
}

/// Each size of switch alone, and after the owned switches if some of those have another size.
fn supplies<'t, 'a>(task: &Task<'t, 'a>) -> BTreeMap<Supply, Vec<&'t Family<'a>>> {
    let mut supplies: BTreeMap<Supply, Vec<_>> = BTreeMap::new();
    for family in task.families {
        let owned = family.switches.iter().filter(|part| part.owned > 0 && part.ports.count > 1);
        let owned = owned.map(|part| (part.ports.count, part.owned)).sorted().rev().collect_vec();
        // Switches that hold all the nodes make one of the rivals.
        for ports in family.sizes().filter(|ports| (2..task.nodes()).contains(ports)) {
            let is_mixed = owned.iter().any(|&(size, _)| size != ports);
            for first in [Vec::new()].into_iter().chain(is_mixed.then(|| owned.clone())) {
                supplies.entry(Supply { first, ports }).or_default().push(family);
            }
        }
    }
    supplies
}

/// The patterns with two shared switches for each pair, unless they already ask for that.
fn hardened(task: &Task) -> Result<Option<(Vec<String>, Demand)>> {
    let patterns = task.survey.patterns(task.nodes())?;
    let texts = patterns.iter().map(Pattern::to_string).pad_using(1, |_| "all".into());
    let doubled =
        |text: String| match text.rsplit_once('@').map(|(body, tail)| (body, tail.parse::<u8>())) {
            Some((body, Ok(links))) => format!("{body}@{}", links.max(2)),
            _ => format!("{text}@2"),
        };
    let survey = Survey { require: texts.map(doubled).collect(), ..task.survey.clone() };
    let demand = survey.demand(task.nodes())?;
    Ok((demand != task.demand).then_some((survey.require, demand)))
}
