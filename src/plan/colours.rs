//! Gives each switch a colour, keeping those that look alike off the same node.
//!
//! The cost is the likeness of each two colours that meet on a node, summed over the nodes. Each
//! switch in turn takes the cheapest of the least used colours. While every switch can have its
//! own colour, pairs of switches then trade colours until no trade helps.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::vision::{Look, Seen};
use super::{Colour, Switch};
use crate::model::Wiring;
use crate::settings::Cabling;

/// Past this many colours nobody tells them apart, so they repeat.
const MOST_COLOURS: usize = 100;

pub(super) fn choose(switches: &mut [Switch], wiring: &Wiring, cabling: &Cabling) {
    let free: Vec<usize> = switches.iter().positions(|switch| switch.colour.is_none()).collect();
    if free.is_empty() {
        return;
    }
    let stated = switches.iter().flat_map(|switch| &switch.colour);
    let stated: Vec<String> = stated.map(|colour| colour.0.to_lowercase()).unique().collect();
    let is_new = |colour: &Colour| !stated.contains(&colour.0.to_lowercase());
    let mut colours = palette(cabling, switches.len());
    if colours.iter().filter(|colour| is_new(colour)).count() >= free.len() {
        colours = colours.into_iter().filter(is_new).take(free.len()).collect();
    }
    let choices = colours.len();
    let others = stated.iter().map(|name| Colour(name.clone())).take(MOST_COLOURS);
    colours = colours.into_iter().chain(others).unique_by(|one| one.0.to_lowercase()).collect();

    let numbers: FxHashMap<String, usize> =
        colours.iter().map(|colour| colour.0.to_lowercase()).zip(0..).collect();
    let number = |switch: &Switch| numbers.get(&switch.colour.as_ref()?.0.to_lowercase()).copied();
    let seen: Vec<Seen> = colours.iter().map(|colour| Look::of(colour, cabling).into()).collect();
    let row = |a: &Seen| seen.iter().map(|b| (a.likeness(b).powi(2) * 1e3) as i64).collect();
    let mut painting = Painting {
        wiring,
        likeness: seen.iter().map(row).collect(),
        colour_of: switches.iter().map(number).collect(),
    };
    painting.paint(&free, choices);
    if free.len() <= choices {
        painting.trade(&free);
    }
    for switch in free {
        switches[switch].colour = painting.colour_of[switch].map(|number| colours[number].clone());
    }
}

/// At least `wanted` colours if there are so many: the jackets, then each with a stripe.
fn palette(cabling: &Cabling, wanted: usize) -> Vec<Colour> {
    let mut colours: Vec<Colour> = cabling.colour_names().map(|name| Colour(name.into())).collect();
    if cabling.stripes && wanted > colours.len() {
        let plain = colours.iter().filter(|colour| colour.stripe().is_none());
        let plain: Vec<(&str, Seen)> =
            plain.map(|colour| (colour.jacket(), Look::of(colour, cabling).into())).collect();
        // White and black tape is easiest to find, and a stripe must show on its jacket.
        let stripes = plain.iter().sorted_by_key(|(name, _)| !["white", "black"].contains(name));
        let striped: Vec<Colour> = itertools::iproduct!(stripes, &plain)
            .filter(|(stripe, jacket)| stripe.1.likeness(&jacket.1) < 0.3)
            .map(|(stripe, jacket)| Colour(format!("{}/{}", jacket.0, stripe.0)))
            .filter(|colour| crate::model::names::check(&colour.0).is_ok())
            .collect();
        colours.extend(striped);
    }
    colours.into_iter().unique_by(|colour| colour.0.to_lowercase()).take(MOST_COLOURS).collect()
}

struct Painting<'a> {
    wiring: &'a Wiring,
    likeness: Vec<Vec<i64>>,
    colour_of: Vec<Option<usize>>,
}

impl Painting<'_> {
    /// How often each colour meets `switch` on a node.
    fn meetings(&self, switch: usize) -> Vec<i64> {
        let mut meetings = vec![0; self.likeness.len()];
        for &node in &self.wiring.members()[switch] {
            for &other in &self.wiring.memberships()[node as usize] {
                if let Some(colour) = self.colour_of[other as usize] {
                    meetings[colour] += i64::from(other as usize != switch);
                }
            }
        }
        meetings
    }

    fn paint(&mut self, free: &[usize], choices: usize) {
        let mut uses = vec![0; self.likeness.len()];
        self.colour_of.iter().flatten().for_each(|&colour| uses[colour] += 1);
        for &switch in free {
            let met = self.meetings(switch);
            let met: Vec<(usize, i64)> = met.into_iter().enumerate().filter(|m| m.1 > 0).collect();
            let cost = |colour: usize| -> i64 {
                met.iter().map(|&(other, times)| times * self.likeness[colour][other]).sum()
            };
            // Once colours repeat, one may run a little ahead of the rest if that keeps them apart.
            let least = uses[..choices].iter().copied().min().unwrap_or(0);
            let open = (0..choices).filter(|&colour| uses[colour] <= least + least.min(1));
            let best = open.min_by_key(|&colour| (cost(colour), uses[colour])).unwrap_or(0);
            uses[best] += 1;
            self.colour_of[switch] = Some(best);
        }
    }

    /// Each switch's meetings are kept by colour, so a trade swaps two entries of each.
    fn trade(&mut self, free: &[usize]) {
        let mut met: Vec<Vec<i64>> = free.iter().map(|&switch| self.meetings(switch)).collect();
        for _ in 0..20 {
            let mut improved = false;
            for (a, b) in (0..free.len()).tuple_combinations() {
                let (Some(x), Some(y)) = (self.colour_of[free[a]], self.colour_of[free[b]]) else {
                    continue;
                };
                let others = (0..self.likeness.len()).filter(|&other| other != x && other != y);
                let change = |other: usize| {
                    (met[a][other] - met[b][other])
                        * (self.likeness[y][other] - self.likeness[x][other])
                };
                if others.map(change).sum::<i64>() < 0 {
                    self.colour_of.swap(free[a], free[b]);
                    met.iter_mut().for_each(|row| row.swap(x, y));
                    improved = true;
                }
            }
            if !improved {
                break;
            }
        }
    }
}
