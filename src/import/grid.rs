//! Tables with a row for each node or each switch.
//!
//! In a grid the titles name the devices of the other kind, and a mark, NIC or port stands where
//! there is a cable. In a wide table the cells name those devices, under titles that may name the
//! row's own NICs or ports.

use itertools::Itertools;

use super::alias::{bare_number, is_among, shape};
use super::columns::{Header, is_blank, is_interface_name};
use super::listing::{End, Listing};
use super::place::{on_line, quoted};
use super::roles::{orient_grid, role_in_words};
use super::sheet::{ROWS_ABOVE_HEADER, Row, Sheet, title};
use super::typed::Ranges;
use super::{ReadOptions, Role};
use crate::Result;

const YES: [&str; 13] = ["x", "1", "1.0", "y", "yes", "true", "*", "+", "✓", "✔", "●", "•", "×"];
const NO: [&str; 5] = ["0", "0.0", "n", "no", "false"];
/// Titles of columns that hold no cable.
#[rustfmt::skip]
const ASIDES: [&str; 16] = [
    "total", "sum", "count", "notes", "note", "comment", "comments", "remarks", "description", "id",
    "rack", "unit", "group", "location", "colour", "color",
];
const MEMBERS: [&str; 4] = ["nodes", "switches", "members", "hosts"];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// A grid of marks.
    Marks,
    /// A grid of NICs or ports.
    Sockets,
    Wide,
}

struct Table<'a> {
    /// The column of the rows' names.
    owner: usize,
    /// What the corner says that the rows are.
    role: Option<Role>,
    /// The other columns that count, with their titles.
    columns: Vec<(usize, &'a str)>,
    rows: Vec<Row<'a>>,
}

/// `None` if the sheet holds neither kind of table.
pub(super) fn read(sheet: &Sheet, options: &ReadOptions) -> Result<Option<Listing>> {
    let found = (0..sheet.len().min(ROWS_ABOVE_HEADER)).find_map(|at| {
        let sample = Table::under(sheet, at, 50)?;
        Some((at, sample.kind(sheet)?))
    });
    let Some((table, kind)) =
        found.and_then(|(at, kind)| Some((Table::under(sheet, at, usize::MAX)?, kind)))
    else {
        return Ok(None);
    };
    let mut listing = Listing::default();
    match kind {
        Kind::Wide => table.add_wide(&mut listing)?,
        _ => table.add_grid(kind, &mut listing)?,
    }
    let role = orient_grid(&mut listing, table.role, options);
    if kind == Kind::Sockets {
        settle_sockets(&mut listing);
    }
    let what = if kind == Kind::Wide { "a table" } else { "a grid" };
    listing.reading = format!(
        "{what} with a row for each {}",
        if role == Role::Node { "node" } else { "switch" }
    );
    Ok(Some(listing))
}

/// The NIC or port that a title such as `eth1` or `port 5` names, and whose it is.
fn socket_in(title: &str) -> Option<(Role, &str)> {
    let number = title.trim_start_matches(|letter: char| !letter.is_ascii_digit());
    match shape(title).replace([' ', '_', '-'], "").as_str() {
        "port#" | "p#" => Some((Role::Switch, number)),
        "nic#" | "card#" | "slot#" => Some((Role::Node, number)),
        _ => is_interface_name(title).then_some((Role::Node, title)),
    }
}

impl<'a> Table<'a> {
    /// Up to `most` rows, with the row `at` as their header.
    fn under(sheet: &'a Sheet, at: usize, most: usize) -> Option<Self> {
        let header = sheet.row(at);
        let rows = sheet.rows_from(at + 1).filter(|row| !row.is_remark() && !row.repeats(header));
        let rows: Vec<Row> = rows.take(most).collect();
        let titled =
            Header::of(header).ends().into_iter().find(|end| end.is_device && end.role.is_some());
        let owner = titled
            .map(|end| end.at)
            .filter(|_| !sheet.is_spaced)
            .or(rows.iter().map(Row::indent).min())?;
        // In spaced text an empty corner leaves no cell.
        let shift = usize::from(sheet.is_spaced && rows.first()?.len() == header.len() + 1);
        let corner = if shift == 1 { "" } else { header.cell(owner) };
        let ends = Header(vec![title(corner.split(['\\', '/']).next().unwrap_or_default())]).ends();
        let role = ends.first().filter(|end| end.is_device).and_then(|end| end.role);
        let width = rows.iter().map(Row::len).max()?.max(header.len() + shift);
        let columns = (shift..width)
            .filter(|&column| column != owner)
            .map(|column| (column, header.cell(column - shift)));
        let columns = columns.filter(|(_, name)| !is_among(&ASIDES, &title(name))).collect();
        let is_header = header.len() + shift > header.indent().min(owner) + 1
            && !header.is_comment()
            && !corner.contains(char::is_numeric);
        is_header.then_some(Self { owner, role, columns, rows })
    }

    /// The share of the filled cells that pass `test`.
    fn share(&self, test: impl Fn(&str) -> bool) -> f64 {
        let cells =
            self.rows.iter().flat_map(|row| self.columns.iter().map(|column| row.cell(column.0)));
        let (passed, all) = cells
            .filter(|cell| !is_blank(cell))
            .fold((0, 0), |(passed, all), cell| (passed + u32::from(test(cell)), all + 1));
        f64::from(passed) / f64::from(all.max(1))
    }

    fn kind(&self, sheet: &Sheet) -> Option<Kind> {
        let titles =
            || self.columns.iter().map(|column| column.1).filter(|title| !title.is_empty());
        let lists_members = titles().any(|name| is_among(&MEMBERS, &title(name)));
        let holds_nics = self.share(is_interface_name) > 0.4;
        if self.role.is_some()
            && (lists_members || titles().any(|title| socket_in(title).is_some()))
        {
            let is_inventory =
                holds_nics || self.share(|cell| cell.matches(':').count() == 5) > 0.4;
            return (!is_inventory).then_some(Kind::Wide);
        }
        let is_aligned = !sheet.is_spaced || self.rows.iter().map(Row::len).all_equal();
        if titles().count() < 2 || !is_aligned {
            return None;
        } else if self.share(|cell| is_among(&YES, cell) || is_among(&NO, cell)) > 0.8 {
            return Some(Kind::Marks);
        }
        let has_gap = |row: &&Row| {
            self.columns.iter().any(|column| column.0 < row.len() && is_blank(row.cell(column.0)))
        };
        let has_gaps = 3 * self.rows.iter().filter(has_gap).count() >= self.rows.len();
        let names_members =
            self.share(|cell| role_in_words(cell).is_some() && !is_interface_name(cell)) > 0.5;
        let is_series =
            titles().map(shape).all_equal_value().is_ok_and(|shape| shape.contains('#'));
        let are_devices = is_series || titles().all(|title| role_in_words(title).is_some());
        if are_devices && !names_members && (has_gaps || holds_nics) {
            return Some(Kind::Sockets);
        }
        (self.role.is_some() && is_series).then_some(Kind::Wide)
    }

    /// Enters the row's own device, as if it were a switch.
    fn add_owner(&self, row: Row<'a>, listing: &mut Listing) -> Result<Option<&'a str>> {
        let name = row.cell(self.owner);
        if name.is_empty() {
            let error = on_line(row.line, "this row has no name in its first column");
            return listing.errors.add(error.hint("name its node or switch")).map(|()| None);
        }
        listing.switch(name, row.line).map(|_| Some(name))
    }

    fn add_grid(&self, kind: Kind, listing: &mut Listing) -> Result<()> {
        let line = self.rows[0].line - 1;
        for name in self.columns.iter().map(|column| column.1).filter(|name| !name.is_empty()) {
            let before = listing.nodes.len();
            if listing.node(name, line)? < before {
                let error = on_line(line, format!("two columns are titled {}", quoted(name)));
                listing.errors.add(error.hint("give each device one column"))?;
            }
        }
        for &row in &self.rows {
            let before = listing.switches.len();
            let Some(owner) = self.add_owner(row, listing)? else { continue };
            if listing.switches.len() == before {
                let error = on_line(row.line, format!("{} already has a row", quoted(owner)));
                listing.errors.add(error.hint("correct the name, or join the two rows"))?;
            }
            for &(column, member) in self.columns.iter().take_while(|column| column.0 < row.len()) {
                let cell = row.cell(column);
                if is_blank(cell) || (kind == Kind::Marks && is_among(&NO, cell)) {
                    continue;
                } else if member.is_empty() || (kind == Kind::Marks && !is_among(&YES, cell)) {
                    let error =
                        on_line(row.line, format!("{} is not a mark under a title", quoted(cell)));
                    listing.errors.add(
                        error.hint("mark a cable with `x` or `1`, and leave other cells empty"),
                    )?;
                } else {
                    let socket = if kind == Kind::Sockets { cell } else { "" };
                    listing.add(member.into(), End { device: owner, socket }, row.line)?;
                }
            }
        }
        Ok(())
    }

    fn add_wide(&self, listing: &mut Listing) -> Result<()> {
        let counts = |name: &str| {
            name.is_empty() || is_among(&MEMBERS, &title(name)) || name.contains(char::is_numeric)
        };
        let own_socket = |title: &'a str| match socket_in(title) {
            Some((_, socket)) if self.role == Some(Role::Node) && bare_number(socket).is_some() => {
                ""
            }
            Some((_, socket)) => socket,
            None => {
                bare_number(title).filter(|_| self.role == Some(Role::Switch)).map_or("", |_| title)
            }
        };
        let columns = self.columns.iter().filter(|column| counts(column.1));
        let columns: Vec<(usize, &str)> =
            columns.map(|&(column, title)| (column, own_socket(title))).collect();
        for &row in &self.rows {
            let Some(device) = self.add_owner(row, listing)? else { continue };
            for &(column, socket) in columns.iter().take_while(|column| column.0 < row.len()) {
                let (cell, owner) = (row.cell(column), End { device, socket });
                if let Some((device, socket)) =
                    cell.split_once(" port ").or_else(|| cell.split_once(':'))
                {
                    listing.add(
                        End { device: device.trim(), socket: socket.trim() },
                        owner,
                        row.line,
                    )?;
                } else if !socket.is_empty() && !is_blank(cell) {
                    listing.add(cell.into(), owner, row.line)?;
                } else if !is_blank(cell) {
                    for name in listing
                        .errors
                        .keep(row.line, Ranges::BRACKETED.names(cell))?
                        .unwrap_or_default()
                    {
                        listing.add(End::from(&*name), owner, row.line)?;
                    }
                }
            }
        }
        Ok(())
    }
}

/// The cells of a grid are ports if none repeats on a switch, and are NICs otherwise.
fn settle_sockets(listing: &mut Listing) {
    let socket = |cable: &super::listing::Entry| cable.nic.or(cable.port);
    let distinct =
        listing.cables.iter().map(|cable| (cable.switch, socket(cable))).unique().count();
    let are_nics =
        listing.sockets.names().all(is_interface_name) || 10 * distinct < 9 * listing.cables.len();
    for cable in &mut listing.cables {
        (cable.nic, cable.port) =
            if are_nics { (socket(cable), None) } else { (None, socket(cable)) };
    }
}
