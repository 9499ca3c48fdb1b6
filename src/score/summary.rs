//! The scores in words, the same on a terminal and in a report.

use itertools::Itertools;

use super::{Scores, gbps_across};
use crate::words::{count, number};

impl Scores {
    /// Rows of title and figure. Rates are left out if the link speed is unknown.
    pub fn summary(
        &self,
        link_gbps: Option<f64>,
        switch_name: &dyn Fn(usize) -> String,
    ) -> Vec<(&'static str, String)> {
        let rate = |links: f64, is_exact: bool| {
            let Some(gbps) = link_gbps.map(|speed| gbps_across(links, speed)) else {
                return String::new();
            };
            // A count of links is not rounded, since it may be a bound.
            let is_shown = |&places: &i32| (gbps * 10_f64.powi(places) + 1e-6).fract() < 2e-6;
            let places = if is_exact { (1..6).find(is_shown).unwrap_or(6) } else { 1 };
            format!(", {gbps:.0$} Gb/s", places as usize)
        };
        let whole = |links: u64| format!("{}{}", count(links, "link"), rate(links as f64, true));
        let share = |part: u64, all: u64| format!("{} of {}", number(part), number(all));
        let mut rows = vec![
            (
                "hardware",
                [(self.nodes, "node"), (self.switches, "switch"), (self.cables, "cable")]
                    .map(|(value, noun)| count(value, noun))
                    .join(", "),
            ),
            (
                "coverage",
                format!("{} required pairs", share(self.covered_pairs, self.required_pairs)),
            ),
        ];
        if let Some(share) = self.traffic_share {
            // Rounded down, so that 100% means all of it.
            rows.push((
                "traffic in one hop",
                format!("{:.2}%", (share * 1e4 + 1e-9).floor() / 1e2),
            ));
        }
        let histogram = self.links_per_pair.iter().enumerate().filter(|&(_, &pairs)| pairs > 0);
        let histogram =
            histogram.map(|(links, &pairs)| format!("{links}: {}", number(pairs))).join(", ");
        rows.push(("links per pair", format!("{histogram}; mean {:.3}", self.mean_links_per_pair)));
        if self.preferred_pairs > 0 {
            rows.push(("preferred pairs", share(self.preferred_met, self.preferred_pairs)));
        }
        let bisection = &self.bisection;
        let (limit, odd) =
            (bisection.nic_limit_links, if self.cables % 2 == 1 { ".5" } else { "" });
        rows.push((
            "bisection, NIC limit",
            format!("{}{odd} links{}", number(self.cables / 2), rate(limit, true)),
        ));
        rows.push((
            "bisection, mean",
            format!("{:.1} links{}", bisection.mean_links, rate(bisection.mean_links, false)),
        ));
        let (low, high) = (whole(bisection.lower_bound), whole(bisection.worst_links));
        let worst = if bisection.exact {
            format!("{high} (exact)")
        } else {
            format!("between {low} (proved) and {high} (a split that was found)")
        };
        rows.push(("bisection, worst", worst));
        let failure = match self.switch_failure.pairs_lost {
            0 => "no required pair lost with any one switch".to_owned(),
            lost => format!(
                "{} lost with switch {}",
                count(lost, "required pair"),
                switch_name(self.switch_failure.switch)
            ),
        };
        rows.push(("switch failure", failure));
        rows
    }
}
