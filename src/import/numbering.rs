//! Tables whose nodes are bare numbers, where a number that is left out is a missing node.

use super::ReadOptions;
use super::alias::bare_number;
use super::listing::Listing;
use crate::{Result, limits};

/// Adds the nodes that the numbering implies, and returns the first number. Returns `None` if the
/// nodes have names, or numbers so scattered that they can only be names.
pub(super) fn fill_gaps(listing: &mut Listing, options: &ReadOptions) -> Result<Option<usize>> {
    let numbers: Option<Vec<usize>> = listing.nodes.names().map(bare_number).collect();
    let Some(mut numbers) = numbers.filter(|numbers| !numbers.is_empty()) else { return Ok(None) };
    numbers.sort_unstable();
    let (low, high) = (numbers[0], numbers[numbers.len() - 1]);
    let stated = options.expected.nodes.or(listing.stated_nodes);
    let chosen = options.numbered_from.map(|first| first as usize);
    let first = chosen.unwrap_or_else(|| match stated {
        Some(nodes) => usize::from(low > 0 && numbers.binary_search(&nodes).is_ok()),
        None => usize::from(low == 1),
    });
    if low < first {
        let message = format!("there is a node {low}, so the numbers cannot start at {first}");
        return Err(crate::Error::new(message).hint("correct `--numbered-from`"));
    }
    let nodes = stated.unwrap_or(high + 1 - first);
    let within = numbers.partition_point(|&number| number < first + nodes);
    let are_names = match stated {
        Some(_) => within < numbers.len() && (numbers.len() == nodes || 2 * within < numbers.len()),
        None => 2 * within < nodes,
    };
    if are_names && chosen.is_none() {
        listing.notes.push(format!(
            "the node numbers, {low} to {high}, are taken as names, so none counts as missing; \
             `--numbered-from N` counts them instead"
        ));
        return Ok(None);
    }
    limits::check("nodes", nodes, limits::NODES)?;
    let is_settled = low == 0 || chosen.is_some() || (stated.is_some() && first == 1);
    if !is_settled {
        let other = 1 - first;
        let consequence = if first == 1 { "if node 0 is missing" } else { "if there is no node 0" };
        listing.notes.push(format!(
            "the numbers are taken to start at {first}; {consequence}, give `--numbered-from {other}`"
        ));
    }
    for number in first..first + nodes {
        listing.node(&number.to_string(), 0)?;
    }
    Ok(Some(first))
}
