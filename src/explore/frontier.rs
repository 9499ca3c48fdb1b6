//! Sorts out the options that no other beats.

use std::cmp::Reverse;

use itertools::Itertools;

use super::offer::Offer;

#[derive(Debug, Clone)]
pub struct Row<'a> {
    pub number: usize,
    pub offer: Offer<'a>,
    /// The cheapest row that is proved at least as good in every way.
    pub beaten_by: Option<usize>,
}

/// An order in which no offer matches an earlier one, unless they tie.
fn sorted(offers: Vec<Offer>) -> impl Iterator<Item = Offer> {
    offers.into_iter().sorted_by_cached_key(|offer| {
        let merit = (offer.bisection.proved, offer.bisection.found, offer.failures_survived);
        (offer.cost(), Reverse(merit), offer.hops, offer.topology, offer.switches)
    })
}

pub fn unbeaten(offers: Vec<Offer>) -> Vec<Offer> {
    let mut kept: Vec<Offer> = Vec::new();
    for offer in sorted(offers) {
        if !kept.iter().any(|better| better.matches(&offer)) {
            kept.push(offer);
        }
    }
    kept
}

/// The unbeaten offers and the cheapest of each topology at each speed, numbered from `first`.
pub fn rows(offers: Vec<Offer>, first: usize, keep_all: bool) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    for offer in sorted(offers) {
        let beaten_by = rows.iter().find(|row| row.offer.matches(&offer)).map(|row| row.number);
        let mut kin = rows
            .iter()
            .map(|row| &row.offer)
            .filter(|other| (other.topology, other.speed) == (offer.topology, offer.speed));
        let is_kept = match keep_all {
            true => !kin.any(|other| other.matches(&offer) && offer.matches(other)),
            false => beaten_by.is_none() || kin.next().is_none(),
        };
        if is_kept {
            rows.push(Row { number: first + rows.len(), offer, beaten_by });
        }
    }
    rows
}
