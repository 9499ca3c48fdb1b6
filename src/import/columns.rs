//! The usual titles of columns, in cable lists and inventories.

use super::Role;
use super::alias::{is_among, mac_address};
use super::place::quoted;
use super::sheet::{Row, title, whole_number};
use super::workbook::is_spoiled;
use crate::model::names;
use crate::plan::Position;
use crate::settings::jackets;
use crate::{Error, Result, limits};

#[rustfmt::skip]
pub(super) const NODE: &[&str] = &[
    "node", "nodename", "host", "hostname", "server", "servername", "computenode", "machine",
    "computer", "nodenumber", "nodeno", "nodeid",
];
#[rustfmt::skip]
pub(super) const NIC: &[&str] = &[
    "nic", "nicname", "nodenic", "hostnic", "nodeinterface", "hostinterface", "serverinterface",
    "nodeport", "hostport", "serverport", "nicport", "adapter", "card", "nicnumber",
];
pub(super) const INTERFACE: &[&str] = &["interface", "interfacename", "iface", "ifname", "intf"];
pub(super) const MAC: &[&str] =
    &["mac", "macaddress", "macaddr", "nicmac", "hwaddr", "hardwareaddress"];
pub(super) const GROUP: &[&str] = &["group", "nodegroup"];
pub(super) const RACK: &[&str] = &["noderack", "rack", "rackname", "cabinet"];
pub(super) const UNIT: &[&str] = &["nodeunit", "unit", "rackunit", "u", "ru", "position"];
const SWITCH: &[&str] =
    &["switch", "switchname", "sw", "leaf", "tor", "switchnumber", "switchno", "switchid"];
const SWITCH_PORT: &[&str] =
    &["switchport", "swport", "switchinterface", "leafport", "switchportname"];
const PORT: &[&str] = &["port", "portname", "portnumber", "portno", "portid", "termination"];
const DEVICE: &[&str] = &["device", "devicename", "system", "systemname", "sysname", "equipment"];
const SIDES: [&[&str]; 2] = [
    &["a", "from", "source", "src", "local", "near", "1"],
    &[
        "b",
        "z",
        "to",
        "destination",
        "dest",
        "dst",
        "remote",
        "far",
        "target",
        "peer",
        "neighbor",
        "neighbour",
        "2",
    ],
];

/// The titles of a row, as [`title`] gives them.
pub(super) struct Header(pub Vec<String>);

/// A column for one end of a cable: its device, or its NIC or port.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct EndColumn {
    pub at: usize,
    pub is_device: bool,
    /// What the title says that the device is.
    pub role: Option<Role>,
    /// 0 for `A` or `from`, and 1 for `B` or `to`.
    pub side: Option<usize>,
}

impl Header {
    pub fn of(row: Row) -> Self {
        Self(row.cells().map(title).collect())
    }

    /// The column with the earliest of `titles` that any column has.
    pub fn find(&self, titles: &[&str]) -> Option<usize> {
        titles.iter().find_map(|wanted| self.0.iter().position(|title| title == wanted))
    }

    pub fn ends(&self) -> Vec<EndColumn> {
        self.0.iter().enumerate().filter_map(|(at, title)| end_column(at, title)).collect()
    }

    /// Whether a column's title is `interface` or the like, and not `port`.
    pub fn is_interface(&self, at: usize) -> bool {
        INTERFACE.contains(&self.0[at].as_str())
    }
}

fn end_column(at: usize, title: &str) -> Option<EndColumn> {
    let kind = |title: &str| {
        let kinds = [
            (NODE, true, Some(Role::Node)),
            (SWITCH, true, Some(Role::Switch)),
            (DEVICE, true, None),
            (NIC, false, Some(Role::Node)),
            (SWITCH_PORT, false, Some(Role::Switch)),
            (PORT, false, None),
            (INTERFACE, false, None),
        ];
        kinds.into_iter().find(|kind| kind.0.contains(&title)).map(|kind| (kind.1, kind.2))
    };
    if let Some((is_device, role)) = kind(title) {
        return Some(EndColumn { at, is_device, role, side: None });
    }
    if title.len() < 2 {
        return None;
    }
    let title =
        ["side", "end"].iter().fold(title.to_owned(), |title, word| title.replacen(word, "", 1));
    let marks = SIDES
        .iter()
        .enumerate()
        .flat_map(|(side, marks)| marks.iter().map(move |mark| (side, *mark)));
    marks.into_iter().find_map(|(side, mark)| {
        let rest = title.strip_prefix(mark).or_else(|| title.strip_suffix(mark))?;
        let (is_device, role) = match rest {
            "" => (true, None),
            "name" => (false, None),
            _ => kind(rest)?,
        };
        // `node 1` and `switch 2` head the members of a row, and `1` a column of a grid.
        let is_counted = mark.starts_with(char::is_numeric) && (role.is_some() || rest.is_empty());
        (!is_counted).then_some(EndColumn { at, is_device, role, side: Some(side) })
    })
}

/// Refuses a cell that cannot be a name.
pub(super) fn check_name(cell: &str) -> Result<()> {
    if is_spoiled(cell) {
        let error = Error::new("a cell holds a date or the error of a formula in place of a name");
        return Err(error.hint("format the column as text, and type the name again"));
    }
    names::check(cell)
}

/// Whether a cell says that there is nothing.
pub(super) fn is_blank(cell: &str) -> bool {
    is_among(&["", "-", "--", "–", "—", ".", "n/a", "null"], cell)
}

pub(super) fn filled(cell: &str) -> Option<String> {
    (!is_blank(cell)).then(|| cell.to_owned())
}

pub(super) fn mac(cell: &str) -> Result<Option<String>> {
    let error = || {
        Error::new(format!("{} is not a MAC address", quoted(cell)))
            .hint("write it as in `02:00:5e:10:00:01`")
    };
    filled(cell).map(|cell| mac_address(&cell).ok_or_else(error)).transpose()
}

/// A place in a rack, from cells such as `A01` and `12` or `U12`. It takes both.
pub(super) fn position(rack: &str, unit: &str) -> Result<Option<Position>> {
    if is_blank(rack) || is_blank(unit) {
        return Ok(None);
    }
    check_name(rack)?;
    let figure = unit.trim_matches(['u', 'U', ' ']);
    match whole_number(figure).and_then(|unit| unit.try_into().ok()) {
        Some(unit @ 1..=limits::RACK_UNITS) => Ok(Some(Position { rack: rack.to_owned(), unit })),
        _ => Err(Error::new(format!("{} is not a rack unit", quoted(unit)))
            .hint("count units from 1 at the bottom")),
    }
}

/// Whether a word looks like Linux's name for a NIC.
pub(super) fn is_interface_name(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    let stems = ["eth", "eno", "ens", "enp", "enx", "em", "ib", "hsn", "nic"];
    stems.iter().any(|stem| {
        word.strip_prefix(stem)
            .is_some_and(|rest| rest.starts_with(['p', 's']) || rest.starts_with(char::is_numeric))
    }) && word.contains(char::is_numeric)
}

/// Where NetBox's palette differs from the jackets that fnn draws.
#[rustfmt::skip]
const NETBOX_COLOURS: [(&str, u32); 7] = [
    ("red", 0xf44336), ("pink", 0xe91e63), ("purple", 0x9c27b0), ("blue", 0x2196f3),
    ("green", 0x4caf50), ("yellow", 0xffeb3b), ("orange", 0xff9800),
];

/// A colour in lower case. Labels print it, so hex digits give way to the nearest name.
pub(super) fn colour_name(cell: &str) -> String {
    let typed = cell.to_lowercase();
    let Some(rgb) = jackets::rgb(&typed).filter(|_| !typed.contains(|letter| letter > 'f')) else {
        return typed;
    };
    let distance = |named: u32| -> u32 {
        named.to_be_bytes()[1..]
            .iter()
            .zip(rgb)
            .map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2))
            .sum()
    };
    jackets::NAMED
        .iter()
        .chain(&NETBOX_COLOURS)
        .min_by_key(|named| distance(named.1))
        .map_or(typed, |named| named.0.into())
}
