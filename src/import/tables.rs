//! Chooses the reader for a wiring table, by its content.

use itertools::Itertools;

use super::listing::Listing;
use super::sheet::{self, Sheet};
use super::{FORMATS, ReadOptions, cable_list, checklist, dot, grid, place, typed};
use crate::{Error, Result, limits};

pub(super) fn read_text(text: &str, options: &ReadOptions) -> Result<Listing> {
    sheet::check_lines(text, 2 * limits::CABLES)?;
    if dot::is_graph(text) {
        return dot::read(text, options);
    } else if checklist::is_checklist(text) {
        return checklist::read(text);
    } else if let Some(blocks) = typed::unnested(text) {
        return typed::read(&blocks, options);
    }
    // The top of a long file shows whether it has a header, at a fraction of the cost.
    let top = &text[..text.floor_char_boundary(1 << 20)];
    let may_have_header = || {
        top.len() == text.len()
            || !matches!(Sheet::of_text(top).and_then(|top| read_sheet(&top, options)), Ok(None))
    };
    if !typed::is_labelled(text)
        && may_have_header()
        && let Some(listing) = read_sheet(&Sheet::of_text(text)?, options)?
    {
        return Ok(listing);
    }
    typed::read(text, options)
}

/// Reads a table with a header, if the sheet holds one.
fn read_sheet(sheet: &Sheet, options: &ReadOptions) -> Result<Option<Listing>> {
    let listing = match cable_list::read(sheet, options)? {
        None => grid::read(sheet, options)?,
        found => found,
    };
    let Some(mut listing) = listing else {
        return cable_list::lacking_end(sheet).map_or(Ok(None), Err);
    };
    for row in sheet.rows_from(0).take(sheet::ROWS_ABOVE_HEADER).filter(|row| row.is_comment()) {
        listing.read_comment(&row.cells().join(" "), row.line)?;
    }
    Ok(Some(listing))
}

/// Reads the first sheet with a header, or else the rows of the largest as if they were typed.
pub(super) fn read_workbook(sheets: &[Sheet], options: &ReadOptions) -> Result<Listing> {
    let titled =
        sheets.iter().filter_map(|sheet| Some((sheet, read_sheet(sheet, options).transpose()?)));
    // A list of nodes may come before the cables.
    let titled = titled.find_or_first(|(sheet, listing)| {
        listing.is_ok() || cable_list::lacking_end(sheet).is_none()
    });
    let (sheet, listing) = titled
        .or_else(|| {
            let sheet = sheets.iter().rev().max_by_key(|sheet| sheet.len())?;
            Some((sheet, typed::read(&sheet.as_text(), options)))
        })
        .ok_or_else(|| Error::new("the workbook has no sheet to read").hint(FORMATS))?;
    let (mut listing, name) = (listing?, sheet.name.as_deref().unwrap_or_default());
    listing.reading += &format!(", on the sheet `{name}`");
    let others = sheets.iter().filter(|other| other.len() > 1 && other.name != sheet.name);
    let others = place::some_of(others.filter_map(|other| other.name.as_deref()), 5);
    if !others.is_empty() {
        listing
            .notes
            .push(format!("other sheets are passed over: {others}; `--worksheet NAME` reads one"));
    }
    Ok(listing)
}
