//! The checklist.txt of a wiring kit, ticked or not.

use super::listing::{Details, End, Listing};
use super::place::on_line;
use crate::Result;

pub(super) fn is_checklist(text: &str) -> bool {
    text.trim_start().starts_with("Cabling checklist for ")
}

pub(super) fn read(text: &str) -> Result<Listing> {
    let mut listing = Listing { reading: "a cabling checklist".into(), ..Listing::default() };
    let mut heading = None;
    for (row, line) in text.lines().map(str::trim).zip(1..) {
        let Some((_, row)) = row.strip_prefix('[').and_then(|row| row.split_once(']')) else {
            heading = switch_and_colour(row).or(heading);
            continue;
        };
        let Some(((device, colour), (id, socket, node))) = heading.zip(cable(row)) else {
            let error = on_line(line, "cannot read this cable");
            listing.errors.add(
                error.hint("keep each row as in `[ ] C0001  port 1  to n01 eth1  at R1-01`"),
            )?;
            continue;
        };
        let details =
            Details { id: Some(id.into()), colour: Some(colour.into()), ..Details::default() };
        listing.add(node, End { device, socket }, line)?.details = Some(details.into());
    }
    Ok(listing)
}

/// From `sw1 at R1-20, blue, 24 cables`.
fn switch_and_colour(heading: &str) -> Option<(&str, &str)> {
    let (rest, _) = heading.trim_end_matches('s').strip_suffix(" cable")?.rsplit_once(", ")?;
    let (rest, colour) = rest.rsplit_once(", ")?;
    Some((untitled("switch ", rest.rsplit_once(" at ")?.0), colour))
}

/// The id, port and node end in `C0001  port 1  to n01 eth1  at R1-01  1 m`.
fn cable(row: &str) -> Option<(&str, &str, End<'_>)> {
    let (id, rest) = row.split_once("  port ")?;
    let (port, rest) = rest.split_once("  to ")?;
    let (node, socket) = rest.rsplit_once("  at ")?.0.trim().rsplit_once(' ')?;
    let device = untitled("node ", node.strip_suffix(" NIC").unwrap_or(node));
    Some((id.trim(), port.trim(), End { device, socket }))
}

/// The kit puts a title before a name that is only a number.
fn untitled<'a>(title: &str, name: &'a str) -> &'a str {
    name.strip_prefix(title)
        .filter(|rest| rest.bytes().all(|byte| byte.is_ascii_digit()))
        .unwrap_or(name)
}
