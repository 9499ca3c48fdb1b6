//! Rows without labels or titles: blocks, unless their columns show them to be something else.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::line::{Line, has_digit, words};
use super::{Ranges, add_labelled};
use crate::import::alias::shape;
use crate::import::listing::{End, Listing};
use crate::import::roles::{orient, orient_grid, role_in_words};
use crate::import::{FORMATS, ReadOptions, Role};
use crate::{Error, Result};

/// `above` is the line before the first row.
pub(super) fn add(
    rows: &[Line],
    above: &str,
    ranges: Ranges,
    listing: &mut Listing,
    options: &ReadOptions,
) -> Result<()> {
    let width = words(rows[0].body).count();
    let is_even = rows.iter().all(|row| words(row.body).count() == width);
    if is_even
        && width > 2
        && rows.iter().flat_map(|row| words(row.body)).all(|word| word == "0" || word == "1")
    {
        return add_matrix(rows, listing, options);
    }
    let owned = with_owners(rows, is_even && width == 2);
    let has_columns = match &owned {
        Some(_) if width == 2 => false,
        Some(rows) if !rows.iter().map(|row| row.label).all_unique() => true,
        _ => is_header(above, &rows[0]),
    };
    if has_columns {
        let hint = "name the columns in a first row, as in `node,nic,switch,port`";
        return Err(Error::new("its columns have no titles that fnn knows").hint(hint));
    } else if !is_one_kind(owned.as_deref().unwrap_or(rows)) {
        return Err(Error::new("no wiring table was found in it").hint(FORMATS));
    }
    let Some(rows) = owned else { return add_blocks(rows, ranges, listing, options) };
    add_labelled(&rows, ranges, listing)?;
    listing.reading = match orient(listing, None, options) {
        Role::Switch => "rows of a switch and then its nodes".into(),
        Role::Node => "rows of a node and then its switches".into(),
    };
    Ok(())
}

/// Whether `above` has a word over each cell of `row`.
fn is_header(above: &str, row: &Line) -> bool {
    let is_title = |cell: &str| {
        cell.trim_matches([' ', '"']).starts_with(char::is_alphabetic) && !has_digit(cell)
    };
    [',', ';', '\t'].into_iter().any(|gap| {
        let gaps = above.matches(gap).count();
        gaps > 0 && gaps == row.body.matches(gap).count() && above.split(gap).all(is_title)
    })
}

/// The rows with their first words as labels, if those are names of another kind than the rest.
fn with_owners<'a>(rows: &[Line<'a>], are_pairs: bool) -> Option<Vec<Line<'a>>> {
    let split = |row: &Line<'a>| {
        let label = words(row.body).next()?;
        let body = row.body.split_once(label)?.1;
        words(body).next().map(|_| Line { number: row.number, label: Some(label), body })
    };
    let rows: Vec<Line> = rows.iter().map(split).collect::<Option<_>>()?;
    let shapes: FxHashSet<String> = rows.iter().filter_map(|row| row.label.map(shape)).collect();
    let is_apart =
        rows.iter().flat_map(|row| words(row.body)).all(|word| !shapes.contains(&shape(word)));
    let has_series = rows.iter().all(|row| has_digit(row.body)) || 2 * shapes.len() <= rows.len();
    (is_apart && (are_pairs || has_series)).then_some(rows)
}

/// Whether the words could all be nodes: plain names, mostly with a number or mostly without.
fn is_one_kind(rows: &[Line]) -> bool {
    let sample = || rows.iter().flat_map(|row| words(row.body)).take(10_000);
    let (all, numbered) = (sample().count(), sample().filter(|word| has_digit(word)).count());
    let odd = sample().filter(|word| word.contains(['<', '=', '"', '(', ':'])).count();
    4 * odd < all && (3 * numbered >= 2 * all || 5 * numbered < all)
}

fn add_blocks(
    rows: &[Line],
    ranges: Ranges,
    listing: &mut Listing,
    options: &ReadOptions,
) -> Result<()> {
    for (index, row) in rows.iter().enumerate() {
        let (members, name) = (ranges.names(row.body), index.to_string());
        for member in listing.errors.keep(row.number, members)?.unwrap_or_default() {
            listing.add(End::from(&*member), End::from(name.as_str()), row.number)?;
        }
    }
    // Covering designs often have more blocks than points, so the counts say little here.
    let is_in_doubt =
        options.rows_are.is_none() && listing.switches.len() >= 2 * listing.nodes.len();
    let are_switches = listing.nodes.names().all(|name| role_in_words(name) == Some(Role::Switch));
    listing.reading = match orient(
        listing,
        Some(if are_switches { Role::Node } else { Role::Switch }),
        options,
    ) {
        Role::Switch => "a list of blocks, one switch's nodes on each line".into(),
        Role::Node => "a list of one node's switches on each line".into(),
    };
    if is_in_doubt && !are_switches {
        listing.notes.push(
            "each line could also be one node's switches; `--rows-are nodes` reads them so".into(),
        );
    }
    Ok(())
}

fn add_matrix(rows: &[Line], listing: &mut Listing, options: &ReadOptions) -> Result<()> {
    for (index, row) in rows.iter().enumerate() {
        let name = index.to_string();
        listing.switch(&name, row.number)?;
        for (column, mark) in words(row.body).enumerate() {
            let member = column.to_string();
            listing.node(&member, row.number)?;
            if mark == "1" {
                listing.add(End::from(member.as_str()), End::from(name.as_str()), row.number)?;
            }
        }
    }
    listing.reading = match orient_grid(listing, None, options) {
        Role::Switch => "a grid of 0 and 1 with a row for each switch".into(),
        Role::Node => "a grid of 0 and 1 with a row for each node".into(),
    };
    Ok(())
}
