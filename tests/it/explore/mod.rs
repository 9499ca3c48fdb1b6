//! `fnn explore`. No test depends on which wiring a search finds.

mod buying;
mod command;
mod prices;
mod rivals;

use fnn::explore::{Comparison, Offer, Survey, Topology, compare};
use fnn::import::prices::PriceList;

const TITLES: &str = "kind,name,ports,gbps,price,owned,connector,uplinks,uplink_gbps\n";

fn list(rows: &str) -> PriceList {
    PriceList::parse(format!("{TITLES}{rows}").as_bytes()).unwrap()
}

/// Quick searches, with the beaten options kept.
fn survey(nics: usize) -> Survey {
    Survey { nics: Some(nics), effort: 0.2, keep_all: true, ..Survey::default() }
}

fn explore<'a>(nodes: usize, survey: &Survey, prices: &'a PriceList) -> Comparison<'a> {
    compare(&[nodes], survey, prices, &|_| ()).unwrap().remove(0)
}

fn offers<'c, 'a>(found: &'c Comparison<'a>, topology: Topology) -> Vec<&'c Offer<'a>> {
    found.rows.iter().map(|row| &row.offer).filter(|offer| offer.topology == topology).collect()
}
