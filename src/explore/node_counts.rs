//! The node counts to compare: `128`, `64,96,128`, `64-128` or `64-128:16`.

use itertools::Itertools;

use crate::words::number;
use crate::{Error, Result, limits};

/// A range without a step is cut into this many parts, or fewer.
const PARTS: usize = 4;

/// The counts that `text` names, ascending. A range includes both its ends.
pub fn node_counts(text: &str) -> Result<Vec<usize>> {
    let mut counts = Vec::new();
    for item in text.split(',') {
        let (range, step) = item.split_once(':').map_or((item, None), |(a, b)| (a, Some(b)));
        let ends = ["..=", "..", "-"].into_iter().find_map(|mark| range.split_once(mark));
        let (first, last) = ends.unwrap_or((range, range));
        let (first, last) = (figure(first, 2, item)?, figure(last, 2, item)?);
        if first > last {
            return Err(
                Error::new(format!("`{item}` runs backwards")).hint("put the smaller count first")
            );
        }
        let even = (last - first).div_ceil(PARTS).max(1);
        let step = step.map_or(Ok(even), |step| figure(step, 1, item))?;
        counts.extend((first..last).step_by(step).take(limits::NODE_COUNTS).chain([last]));
    }
    let counts = counts.into_iter().sorted().dedup().collect_vec();
    if counts.len() > limits::NODE_COUNTS {
        return Err(Error::new(format!(
            "at most {} node counts can be compared",
            limits::NODE_COUNTS
        ))
        .hint("take a longer step"));
    }
    Ok(counts)
}

/// A leading zero gives away a mark between thousands, as in `4,096`.
fn figure(text: &str, least: usize, item: &str) -> Result<usize> {
    let value = text.trim().parse().ok().filter(|_| !text.starts_with('0'));
    value.filter(|value| (least..=limits::NODES).contains(value)).ok_or_else(|| {
        Error::new(format!("`{item}` is not a node count or a range of them")).hint(format!(
            "give counts from 2 to {}, as in `4096`, `64,96`, `64-128` or `64-128:16`",
            number(limits::NODES)
        ))
    })
}
