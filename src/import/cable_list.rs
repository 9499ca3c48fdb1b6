//! Tables with a row for each cable, among them NetBox's import and export formats.

use itertools::Itertools;

use super::columns::{
    self, EndColumn, GROUP, Header, MAC, RACK, UNIT, check_name, filled, is_blank,
};
use super::links::{self, Link};
use super::listing::{Details, End, Listing};
use super::place::{line_list, on_line};
use super::sheet::{ROWS_ABOVE_HEADER, Row, Sheet};
use super::typed::Ranges;
use super::{ReadOptions, Role};
use crate::plan::PortUse;
use crate::{Error, Result};

const ID: &[&str] = &["cable", "cableid", "cablelabel", "cableno", "cablenumber", "label", "id"];
const COLOUR: &[&str] =
    &["colourname", "colorname", "colour", "color", "cablecolour", "cablecolor"];
const PROPER_EXPORT: &str = "export the cables with their device names; in NetBox, add the columns \
    Device A and Device B to the table, or choose Export, All Data";

/// The columns of a cable list. If `has_roles`, the first end is the node's.
struct Layout {
    devices: [usize; 2],
    sockets: [Option<usize>; 2],
    has_roles: bool,
    /// NetBox's export adds labels to names, and may put several ends in a cell.
    is_export: bool,
    id: Option<usize>,
    colour: Option<usize>,
    mac: Option<usize>,
    group: Option<usize>,
    usage: Option<usize>,
    /// The rack and unit of the node, then of the switch.
    places: [[Option<usize>; 2]; 2],
    /// Columns that tell a network cable from a power or console cable.
    kinds: Vec<usize>,
}

/// `None` if no row holds the titles of a cable list.
pub(super) fn read(sheet: &Sheet, options: &ReadOptions) -> Result<Option<Listing>> {
    let mut refusal = None;
    for (at, row) in sheet.rows_from(0).take(ROWS_ABOVE_HEADER).enumerate() {
        let mut header = Header::of(row);
        header.0.drain(..usize::from(sheet.is_spaced && row.cell(0) == "#"));
        let next = sheet.rows_from(at + 1).find(|row| !row.is_remark());
        if sheet.is_spaced && next.is_none_or(|next| next.len() != header.0.len()) {
            continue;
        }
        match Layout::of(&header).map_err(|error| error.at(row.line)) {
            Ok(Some(layout)) => return layout.read(sheet, at, options).map(Some),
            Ok(None) => {}
            Err(error) => refusal = refusal.or(Some(error)),
        }
    }
    refusal.map_or(Ok(None), Err)
}

/// The error for a sheet with titles that name one end of its cables and not the other.
pub(super) fn lacking_end(sheet: &Sheet) -> Option<Error> {
    let rows = sheet
        .rows_from(0)
        .take(ROWS_ABOVE_HEADER)
        .filter(|row| !sheet.is_spaced && row.len() > 2 && !row.is_comment());
    rows.take(5).find_map(|row| {
        let devices = Header::of(row).ends().into_iter().filter(|end| end.is_device);
        let role = devices.exactly_one().ok()?.role?;
        let (has, lacks) = if role == Role::Node { ("node", "switch") } else { ("switch", "node") };
        let error =
            on_line(row.line, format!("there is a column for the {has}, and none for the {lacks}"));
        Some(error.hint(format!("title it `{lacks}`")))
    })
}

impl Layout {
    fn of(header: &Header) -> Result<Option<Self>> {
        let (devices, sockets): (Vec<_>, Vec<_>) =
            header.ends().into_iter().partition(|end| end.is_device);
        let Some(ends) = two_ends(&devices, header)? else {
            let is_id = |title: &String| ["terminationaid", "sideaid"].contains(&title.as_str());
            // `Port 1` and `Port 2` are the titles of a table by switch.
            let is_lettered =
                |socket: &&EndColumn| !header.0[socket.at].ends_with(char::is_numeric);
            let has_side =
                |side| sockets.iter().filter(is_lettered).any(|socket| socket.side == Some(side));
            if header.0.iter().any(is_id) {
                return Err(Error::new("this export holds database ids, and no device names")
                    .hint(PROPER_EXPORT));
            } else if (0..2).all(has_side) {
                return Err(
                    Error::new("this export names interfaces, and no device").hint(PROPER_EXPORT)
                );
            }
            return Ok(None);
        };
        let kinds = ["type", "sideatype", "sidebtype", "terminationatype", "terminationbtype"];
        Ok(Some(Self {
            devices: ends.map(|end| end.at),
            sockets: sockets_of(ends, &sockets, header),
            has_roles: ends[0].role.is_some(),
            is_export: header.find(&["terminationa"]).is_some(),
            id: header.find(ID),
            colour: header.find(COLOUR),
            mac: header.find(MAC),
            group: header.find(GROUP),
            usage: header.find(&["use"]),
            places: [[RACK, UNIT], [&["switchrack"], &["switchunit"]]]
                .map(|end| end.map(|titles| header.find(titles))),
            kinds: kinds.iter().filter_map(|kind| header.find(&[kind])).collect(),
        }))
    }

    fn read(&self, sheet: &Sheet, at: usize, options: &ReadOptions) -> Result<Listing> {
        let (header, mut listing) = (sheet.row(at), Listing::default());
        let (mut links, mut passed) = (Vec::new(), Vec::new());
        let width = header.len() - usize::from(sheet.is_spaced && header.cell(0) == "#");
        for row in sheet.rows_from(at + 1).filter(|row| !row.repeats(header)) {
            let ends = [0, 1].map(|side| self.end(row, side));
            let is_whole = ends
                .iter()
                .all(|end| !end.device.is_empty() && end.socket.contains(char::is_alphanumeric));
            if row.is_comment() || (!is_whole && row.is_remark()) || self.is_other_wire(row) {
                let names_both = ends.iter().all(|end| end.device.contains(char::is_alphanumeric));
                passed.extend(names_both.then_some(row.line));
            } else if row.len() > width || (sheet.is_spaced && row.len() < width) {
                let message =
                    format!("this row has {} cells, and the titles are {width}", row.len());
                listing.errors.add(
                    on_line(row.line, message).hint("check its separators, or title each column"),
                )?;
            } else if ends.iter().any(|end| end.device.is_empty()) {
                passed.extend((!self.add_loose_end(row, ends, &mut listing)?).then_some(row.line));
            } else if let Some(details) = listing.errors.keep(row.line, self.details(row))? {
                if self.has_roles {
                    add_cables(ends, details, row.line, &mut listing)?;
                } else {
                    links.extend(self.links(ends, details, row.line));
                }
            }
        }
        let titles =
            |side: usize| [Some(self.devices[side]), self.sockets[side]].into_iter().flatten();
        let titles =
            |side| titles(side).map(|at| header.cell(at + header.len() - width)).join(", ");
        listing.reading = format!("a cable list from ({}) to ({})", titles(0), titles(1));
        if !passed.is_empty() {
            listing
                .notes
                .push(format!("there is no network cable with two ends on {}", line_list(&passed)));
        }
        if !self.has_roles {
            if links.is_empty() && !passed.is_empty() {
                return Err(Error::new("no row names two devices").hint(PROPER_EXPORT));
            }
            links::add(links, &mut listing, options)?;
        }
        Ok(listing)
    }

    fn end<'a>(&self, row: Row<'a>, side: usize) -> End<'a> {
        let [device, socket] =
            [row.cell(self.devices[side]), row.get(self.sockets[side])].map(|cell| match cell {
                _ if is_blank(cell) => "",
                _ if self.is_export && !cell.contains(',') => without_label(cell),
                _ => cell,
            });
        // Without a column for it, a port may follow its device, as in `sw1:5`.
        let joined = device
            .split_once(':')
            .filter(|(_, rest)| self.sockets[side].is_none() && !rest.contains(':'));
        joined.map_or(End { device, socket }, |(device, socket)| End {
            device: device.trim(),
            socket: socket.trim(),
        })
    }

    fn is_other_wire(&self, row: Row) -> bool {
        self.kinds.iter().map(|&at| row.cell(at).to_lowercase()).any(|kind| {
            ["power", "console", "circuit", "usb"].iter().any(|word| kind.contains(word))
        })
    }

    /// Takes a row with one end or none as a free port or NIC. Returns whether it made use of it.
    fn add_loose_end(
        &self,
        row: Row,
        [node, switch]: [End; 2],
        listing: &mut Listing,
    ) -> Result<bool> {
        let is_absent = |end: End| end.device.is_empty() && end.socket.is_empty();
        let usage = row.get(self.usage).to_lowercase();
        let is_idle = is_blank(row.get(self.id)) || !usage.is_empty();
        if self.is_export || (is_absent(node) && is_absent(switch)) {
            return Ok(false);
        } else if self.has_roles
            && is_idle
            && is_absent(node)
            && !switch.device.is_empty()
            && self.sockets[0].or(self.usage).is_some()
            && let Some(port) = listing.socket(switch.socket, row.line)?
        {
            let uses = [("uplink", PortUse::Uplink), ("dead", PortUse::Dead)];
            let usage =
                uses.iter().find(|known| known.0 == usage).map_or(PortUse::Node, |known| known.1);
            let switch = listing.switch(switch.device, row.line)?;
            listing.idle_ports.push((switch, port, usage));
            return Ok(self.usage.is_some());
        } else if self.has_roles
            && is_idle
            && is_absent(switch)
            && !node.device.is_empty()
            && let Some(nic) = listing.socket(node.socket, row.line)?
        {
            let node = listing.node(node.device, row.line)?;
            listing.idle_nics.push((node, nic));
            return Ok(false);
        }
        let lacking = if !self.has_roles {
            "device at one end"
        } else if node.device.is_empty() {
            "node"
        } else {
            "switch"
        };
        let error = on_line(row.line, format!("this cable has no {lacking}"));
        listing.errors.add(error.hint("fill in the cell, or remove the row")).map(|()| true)
    }

    fn details(&self, row: Row) -> Result<Option<Box<Details>>> {
        let name = |column| {
            filled(row.get(column)).map(|name| check_name(&name).map(|()| name)).transpose()
        };
        let mut details =
            Details { id: name(self.id)?, colour: name(self.colour)?, ..Details::default() };
        if self.has_roles {
            let [node, switch] =
                self.places.map(|[rack, unit]| columns::position(row.get(rack), row.get(unit)));
            (details.node_position, details.switch_position) = (node?, switch?);
            (details.mac, details.group) = (columns::mac(row.get(self.mac))?, name(self.group)?);
        }
        Ok((details != Details::default()).then(|| details.into()))
    }

    /// One link, or one for each leg of a breakout cable, whose ports the export lists in no order.
    fn links<'a>(
        &self,
        ends: [End<'a>; 2],
        details: Option<Box<Details>>,
        line: usize,
    ) -> Vec<Link<'a>> {
        if !self.is_export
            || !ends.iter().any(|end| end.device.contains(',') || end.socket.contains(','))
        {
            return vec![Link { ends, details, line }];
        }
        let [near, far] = ends
            .map(|end| end.device.split(',').map(without_label).unique().take(16).collect_vec());
        let legs = itertools::iproduct!(near, far.iter().copied());
        legs.map(|(a, b)| Link { ends: [a.into(), b.into()], details: None, line }).collect()
    }
}

/// `eth1` for NetBox's `eth1 (uplink)`.
fn without_label(name: &str) -> &str {
    name.split_once(" (").filter(|_| name.ends_with(')')).map_or(name, |(name, _)| name).trim()
}

/// One cable, or one for each node of a host range.
fn add_cables(
    [node, switch]: [End; 2],
    details: Option<Box<Details>>,
    line: usize,
    listing: &mut Listing,
) -> Result<()> {
    let is_range = node.device.contains('[') && switch.socket.is_empty();
    if !is_range {
        listing.add(node, switch, line)?.details = details;
        return Ok(());
    }
    for name in listing.errors.keep(line, Ranges::BRACKETED.names(node.device))?.unwrap_or_default()
    {
        listing.add(End { device: &name, ..node }, switch, line)?;
    }
    Ok(())
}

/// The node's column and the switch's, or else those of sides A and B.
fn two_ends(devices: &[EndColumn], header: &Header) -> Result<Option<[EndColumn; 2]>> {
    // `switch name` says more than `switch id`.
    let first = |wanted: &dyn Fn(&EndColumn) -> bool| {
        let is_index =
            |at: usize| ["id", "no", "number"].iter().any(|end| header.0[at].ends_with(end));
        devices.iter().copied().filter(wanted).min_by_key(|end| is_index(end.at))
    };
    let [node, switch] =
        [Role::Node, Role::Switch].map(|role| first(&|end| end.role == Some(role)));
    let [a, b] = [0, 1].map(|side| first(&|end| end.side == Some(side)));
    let plain = first(&|end| end.role.is_none() && end.side.is_none());
    let either = |end: EndColumn| EndColumn { role: None, ..end };
    let ends = match (node, switch) {
        (Some(node), Some(switch)) => Some([node, switch]),
        _ if b.is_some() => {
            a.or(plain).or(node).or(switch).zip(b).map(|(a, b)| [either(a), either(b)])
        }
        (None, Some(switch)) => {
            plain.map(|node| [EndColumn { role: Some(Role::Node), ..node }, switch])
        }
        _ => None,
    };
    let ends = ends.filter(|[a, b]| a.at != b.at);
    let is_twice =
        |end: &&EndColumn| header.0.iter().filter(|title| **title == header.0[end.at]).count() > 1;
    match ends.iter().flatten().find(is_twice) {
        Some(end) => Err(Error::new(format!("two columns are titled `{}`", header.0[end.at]))
            .hint("give each row one cable")),
        None => Ok(ends),
    }
}

/// The columns of the NIC or port at each end.
fn sockets_of(ends: [EndColumn; 2], sockets: &[EndColumn], header: &Header) -> [Option<usize>; 2] {
    let mut found = ends.map(|end| {
        let by_role =
            sockets.iter().find(|socket| socket.role.is_some() && socket.role == end.role);
        by_role
            .or_else(|| {
                sockets.iter().find(|socket| socket.side.is_some() && socket.side == end.side)
            })
            .map(|socket| socket.at)
    });
    let plain = sockets.iter().filter(|socket| socket.role.is_none() && socket.side.is_none());
    let plain: Vec<usize> = plain.map(|socket| socket.at).collect();
    for (index, &at) in plain.iter().enumerate() {
        let is_repeated =
            plain.iter().filter(|&&other| header.0[other] == header.0[at]).count() > 1;
        let side = match found {
            // As in `node, port, switch, port`.
            _ if is_repeated => usize::from((index == 0) != (ends[0].at < ends[1].at)),
            [Some(_), None] => 1,
            [None, Some(_)] => 0,
            _ => usize::from(ends[0].role.is_some() && !header.is_interface(at)),
        };
        found[side].get_or_insert(at);
    }
    found
}
