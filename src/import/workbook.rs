//! The sheets of an xlsx workbook, as text.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{DataRef, Reader, SheetVisible, Xlsx};
use itertools::Itertools;

use super::place::quoted;
use super::sheet::Sheet;
use crate::words::suggestion;
use crate::{Error, Result, limits};

/// Stands for a cell that a spreadsheet turned into a date, as it does with the port `1/1`.
const DATE: &str = "#DATE!";

/// Whether a cell holds a date or the error of a formula, where a name was typed.
pub(super) fn is_spoiled(cell: &str) -> bool {
    [DATE, "#N/A", "#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!"].contains(&cell)
}

/// The `wanted` sheet or all visible ones, or `None` if the bytes are no workbook.
pub(super) fn read(bytes: &[u8], wanted: Option<&str>) -> Result<Option<Vec<Sheet>>> {
    if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(unreadable("it is an older Excel file, or has a password"));
    } else if !bytes.starts_with(b"PK\x03\x04") {
        return Ok(None);
    }
    let archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    if archive.decompressed_size().is_some_and(|size| size > limits::FILE_BYTES.into()) {
        return Err(unreadable(format!(
            "it unpacks to more than {} MiB",
            limits::FILE_BYTES >> 20
        )));
    }
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let chosen = book.sheets_metadata().iter().filter(|sheet| match wanted {
        Some(wanted) => sheet.name.eq_ignore_ascii_case(wanted),
        None => {
            sheet.visible == SheetVisible::Visible && sheet.typ == calamine::SheetType::WorkSheet
        }
    });
    let chosen: Vec<String> = chosen.map(|sheet| sheet.name.clone()).collect();
    if let Some(wanted) = wanted.filter(|_| chosen.is_empty()) {
        let names = book.sheet_names();
        let hint = suggestion(wanted, &names.iter().map(String::as_str).collect::<Vec<_>>());
        return Err(Error::new(format!("there is no sheet {}", quoted(wanted))).hint(hint));
    }
    let mut room = limits::FILE_BYTES;
    let sheet = |name: String| {
        let cells = cells(&mut book, &name, &mut room)?;
        lay_out(name, &cells)
    };
    chosen.into_iter().map(sheet).collect::<Result<_>>().map(Some)
}

/// The filled cells by row and column. A cell merged down several rows is in each of them.
fn cells(
    book: &mut Xlsx<Cursor<&[u8]>>,
    name: &str,
    room: &mut u64,
) -> Result<BTreeMap<(u32, u32), String>> {
    let merged = book.merge_cells_by_sheet_name(name).map_err(unreadable)?;
    let (mut reader, mut cells) =
        (book.worksheet_cells_reader(name).map_err(unreadable)?, BTreeMap::new());
    // A shared string or a merged cell may stand for far more text than the file holds.
    let mut charge = |text: &str| {
        *room = room
            .checked_sub(64 + text.len() as u64)
            .ok_or_else(|| unreadable("it holds too much text"))?;
        Ok::<_, Error>(())
    };
    while let Some(cell) = reader.next_cell().map_err(unreadable)? {
        let text = match cell.get_value() {
            DataRef::Empty => continue,
            DataRef::Int(value) => value.to_string(),
            DataRef::Float(value) => value.to_string(),
            DataRef::Bool(value) => value.to_string(),
            DataRef::String(text) => text.clone(),
            DataRef::SharedString(text) => (*text).to_owned(),
            DataRef::Error(cause) => cause.to_string(),
            DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => DATE.into(),
        };
        charge(&text)?;
        cells.insert(cell.get_position(), text);
    }
    for region in merged {
        let ((top, column), bottom) = (region.start, region.end.0);
        let Some(text) = cells.get(&region.start).cloned() else { continue };
        for row in (top..=bottom).skip(1).take(limits::PORTS) {
            charge(&text)?;
            cells.insert((row, column), text.clone());
        }
    }
    Ok(cells)
}

fn lay_out(name: String, cells: &BTreeMap<(u32, u32), String>) -> Result<Sheet> {
    let mut sheet = Sheet::default();
    sheet.name = Some(name);
    let margin = cells.keys().map(|&(_, column)| column).min().unwrap_or(0);
    for (row, filled) in &cells.iter().chunk_by(|((row, _), _)| *row) {
        let mut next = margin;
        let padded = filled.flat_map(|(&(_, column), text)| {
            let gap = column - std::mem::replace(&mut next, column.saturating_add(1));
            std::iter::repeat_n("", gap as usize).chain([text.as_str()])
        });
        sheet.add_row(row as usize + 1, padded)?;
    }
    Ok(sheet)
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot read it as an xlsx workbook: {cause}"))
        .hint("save it as xlsx or CSV")
}
