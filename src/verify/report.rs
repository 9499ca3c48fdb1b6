//! The result of a check, as text and as JSON.

use std::fmt;

use serde::Serialize;

use super::{Comparison, Faults, Finding, Status};
use crate::import::Imported;
use crate::model::Wiring;
use crate::network::Hops;
use crate::plan::Switch;
use crate::score::{Scores, gbps_across};
use crate::words::{count, number};

#[derive(Debug, Clone, Serialize)]
pub struct Report {
    /// Whether every requirement holds, and the wiring matches its plan if it has one.
    pub ok: bool,
    pub read_as: String,
    pub notes: Vec<String>,
    #[serde(flatten)]
    pub scores: Scores,
    /// The name of the switch in `scores.switch_failure`.
    pub worst_switch: String,
    pub hops: Hops,
    pub link_gbps: Option<f64>,
    pub bisection_gbps: Option<Rates>,
    #[serde(flatten)]
    pub faults: Faults,
    /// Likely slips in the table, which are not faults in themselves.
    pub doubts: Vec<Finding>,
    #[serde(flatten)]
    pub comparison: Option<Comparison>,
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
    pub(super) fn new(
        imported: &Imported,
        wiring: &Wiring,
        scores: Scores,
        worst: Option<&Switch>,
        faults: Faults,
        doubts: Vec<Finding>,
    ) -> Self {
        let bisection = &scores.bisection;
        let rates = imported.draft.gbps.map(|speed| {
            // Rounded to bits a second, so that 75 links of 0.1 Gb/s give 15 and no more.
            let rate = |links: f64| (gbps_across(links, speed) * 1e9).round() / 1e9;
            Rates {
                nic_limit: rate(bisection.nic_limit_links),
                mean: rate(bisection.mean_links),
                worst: rate(bisection.worst_links as f64),
                lower_bound: rate(bisection.lower_bound as f64),
            }
        });
        Self {
            ok: faults.total() == 0,
            read_as: imported.reading.clone(),
            notes: imported.notes.clone(),
            worst_switch: worst.map(|switch| switch.name.clone()).unwrap_or_default(),
            link_gbps: imported.draft.gbps,
            bisection_gbps: rates,
            hops: Hops::of(wiring, &scores.links_per_pair),
            scores,
            faults,
            doubts,
            comparison: None,
        }
    }

    pub(super) fn with_comparison(mut self, comparison: Comparison, notes: Vec<String>) -> Self {
        self.ok &= comparison.status == Status::Matches && self.scores.is_covered();
        self.notes.extend(notes);
        Self { comparison: Some(comparison), ..self }
    }

    fn verdict(&self) -> String {
        let faults = count(self.faults.total(), "fault");
        let Some(comparison) = &self.comparison else {
            return if self.ok {
                "OK: all requirements hold".into()
            } else {
                format!("FAILED: {faults}")
            };
        };
        let wrong = count(comparison.wrong_cable_count, "cable");
        let verdict = match comparison.status {
            Status::Matches if self.ok => return "OK: the wiring matches the plan".into(),
            Status::Matches if self.faults.total() > 0 => {
                format!("FAILED: the wiring matches the plan, but has {faults}")
            }
            Status::Matches => "FAILED: the wiring matches the plan".into(),
            Status::Differs if comparison.plan_uncovered_pairs == 0 => {
                format!(
                    "DIFFERS: the wiring differs from the plan in {wrong}, but still meets every requirement"
                )
            }
            Status::Differs => {
                format!("DIFFERS: the wiring differs from the plan in {wrong}, and loses no pair")
            }
            Status::Broken if comparison.lost_pair_count == 0 => {
                format!(
                    "BROKEN: the wiring differs from the plan in {wrong}, and exceeds the hardware"
                )
            }
            Status::Broken => {
                let lost = count(comparison.lost_pair_count, "required pair");
                format!("BROKEN: the wiring differs from the plan in {wrong}, and loses {lost}")
            }
            Status::Unknown => {
                let silent = count(comparison.unknown_cable_count, "NIC");
                let rest = match comparison.wrong_cable_count {
                    0 => "the rest is as planned".into(),
                    _ => format!("the rest differs in {wrong}"),
                };
                format!("UNKNOWN: {silent} reported nothing, and {rest}")
            }
        };
        match comparison.plan_uncovered_pairs {
            0 => verdict,
            pairs => format!(
                "{verdict}; the plan itself leaves {} uncovered",
                count(pairs, "required pair")
            ),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = vec![("read as", self.read_as.clone())];
        rows.extend(self.notes.iter().map(|note| ("note", note.clone())));
        rows.extend(self.scores.summary(self.link_gbps, &|_| self.worst_switch.clone()));
        if self.hops.reach.forwarded_pairs + self.hops.reach.unreachable_pairs > 0 {
            rows.push(("hops", self.hops.summary()));
        }
        rows.iter().try_for_each(|(title, text)| writeln!(out, "{title:<22}{text}"))?;
        for (&kind, &total) in &self.faults.counts {
            let listed = self.faults.listed.iter().filter(|fault| fault.kind == kind);
            list(out, kind.title(), total, listed.map(|fault| &fault.finding))?;
        }
        list(out, "worth a look", self.doubts.len() as u64, &self.doubts)?;
        if let Some(found) = &self.comparison {
            let lost = found.lost_pairs.iter().map(|[a, b]| format!("{a} and {b}"));
            list(out, "required pairs lost", found.lost_pair_count, lost)?;
            list(
                out,
                "NICs that reported nothing",
                found.unknown_cable_count as u64,
                &found.unknown_cables,
            )?;
            list(out, "cables to correct", found.wrong_cable_count as u64, &found.wrong_cables)?;
        }
        write!(out, "\n{}", self.verdict())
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
