//! The result of a check, as text and as JSON.

use std::fmt;

use serde::Serialize;

use super::{Faults, Finding};
use crate::import::Imported;
use crate::network::Hops;
use crate::plan::Draft;
use crate::score::{Scores, gbps_across};
use crate::words::{count, number};

#[derive(Debug, Clone, Serialize)]
pub struct Report {
    /// Whether every requirement holds.
    pub ok: bool,
    pub read_as: String,
    pub notes: Vec<String>,
    #[serde(flatten)]
    pub scores: Scores,
    pub hops: Hops,
    /// The name of the switch in `scores.switch_failure`.
    pub worst_switch: String,
    pub link_gbps: Option<f64>,
    pub bisection_gbps: Option<Rates>,
    #[serde(flatten)]
    pub faults: Faults,
    /// Likely slips in the table, which are not faults in themselves.
    pub doubts: Vec<Finding>,
}

/// The bisection in Gb/s, counting both directions.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Rates {
    pub nic_limit: f64,
    pub mean: f64,
    pub worst: f64,
    pub lower_bound: f64,
}

impl Report {
    /// `scored` is the draft whose nodes and switches `scores` counts.
    pub(super) fn new(
        imported: &Imported,
        scored: &Draft,
        scores: Scores,
        hops: Hops,
        faults: Faults,
        doubts: Vec<Finding>,
    ) -> Self {
        let bisection = &scores.bisection;
        let rates = scored.gbps.map(|speed| {
            // Rounded to bits a second, so that 75 links of 0.1 Gb/s give 15 and no more.
            let rate = |links: f64| (gbps_across(links, speed) * 1e9).round() / 1e9;
            Rates {
                nic_limit: rate(bisection.nic_limit_links),
                mean: rate(bisection.mean_links),
                worst: rate(bisection.worst_links as f64),
                lower_bound: rate(bisection.lower_bound as f64),
            }
        });
        let worst = scored.switches.get(scores.switch_failure.switch);
        Self {
            ok: faults.total() == 0,
            read_as: imported.reading.clone(),
            notes: imported.notes.clone(),
            worst_switch: worst.map(|switch| switch.name.clone()).unwrap_or_default(),
            link_gbps: scored.gbps,
            bisection_gbps: rates,
            scores,
            hops,
            faults,
            doubts,
        }
    }

    fn verdict(&self) -> String {
        match self.faults.total() {
            0 => "all requirements hold".into(),
            faults => count(faults, "fault"),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = vec![("read as", self.read_as.clone())];
        rows.extend(self.notes.iter().map(|note| ("note", note.clone())));
        rows.extend(self.scores.summary(self.link_gbps, &|_| self.worst_switch.clone()));
        rows.push(("hops, all pairs", self.hops.summary()));
        rows.iter().try_for_each(|(title, text)| writeln!(out, "{title:<22}{text}"))?;
        for (&kind, &total) in &self.faults.counts {
            let listed = self.faults.listed.iter().filter(|fault| fault.kind == kind);
            list(out, kind.title(), total, listed.map(|fault| &fault.finding))?;
        }
        list(out, "worth a look", self.doubts.len() as u64, &self.doubts)?;
        write!(out, "\n{}: {}", if self.ok { "OK" } else { "FAILED" }, self.verdict())
    }
}

/// A titled list, which says how many of `total` it leaves out.
fn list(
    out: &mut fmt::Formatter<'_>,
    title: &str,
    total: u64,
    items: impl IntoIterator<Item = impl fmt::Display>,
) -> fmt::Result {
    if total == 0 {
        return Ok(());
    }
    writeln!(out, "\n{title}: {}", number(total))?;
    let mut more = total;
    for item in items {
        writeln!(out, "  {item}")?;
        more -= 1;
    }
    if more > 0 { writeln!(out, "  ... and {} more", number(more)) } else { Ok(()) }
}
