//! Price lists: the switches, NICs and cables that can be bought or are at hand.

use std::path::Path;

use itertools::Itertools;

use super::columns::{Header, is_blank};
use super::figures::{self, Notation};
use super::listing::too_many;
use super::place::{Errors, in_file, on_line, quoted};
use super::sheet::{self, ROWS_ABOVE_HEADER, Row, Sheet, title};
use super::workbook::is_spoiled;
use crate::words::suggestion;
use crate::{Error, Result, files, limits};

/// Money, in hundredths of the list's currency.
pub type Cents = u64;
/// A speed in Mb/s.
pub type Mbps = u64;

const COLUMNS: &str = "kind,name,ports,gbps,price";

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct PriceList {
    pub parts: Vec<Part>,
    /// The sign or code that the prices carry, if any.
    pub currency: String,
    /// Whether a line above the titles calls them example prices.
    pub is_example: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Switch,
    /// A card, which takes a slot.
    Nic,
    /// Ports that each node already has.
    Onboard,
    Cable,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Part {
    pub kind: Kind,
    pub name: String,
    pub ports: Ports,
    /// A switch's extra ports for links to other switches.
    pub uplinks: Option<Ports>,
    /// `None` if no more can be bought.
    pub price: Option<Cents>,
    pub owned: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Ports {
    pub count: usize,
    pub speed: Mbps,
    /// Such as `rj45`. An empty one fits any other.
    pub connector: String,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Switch => "switch",
            Self::Nic => "nic",
            Self::Onboard => "onboard",
            Self::Cable => "cable",
        }
    }

    fn parse(cell: &str) -> Result<Self> {
        Ok(match title(cell).as_str() {
            "switch" | "switches" => Self::Switch,
            "nic" | "nics" | "card" | "adapter" => Self::Nic,
            "onboard" | "lom" => Self::Onboard,
            "cable" | "cables" => Self::Cable,
            _ => {
                return Err(Error::new(format!("{} is not a kind of part", quoted(cell)))
                    .hint(suggestion(cell, &["switch", "nic", "cable", "onboard"])));
            }
        })
    }
}

impl Ports {
    pub fn fits(&self, connector: &str) -> bool {
        self.connector.is_empty() || connector.is_empty() || self.connector == connector
    }
}

impl PriceList {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&files::read_bytes(path)?).map_err(|error| in_file(error, path))
    }

    /// Reads a table with the columns `kind,name,ports,gbps,price`. docs/explore.md has the rest.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        if bytes.len() > limits::PRICE_LIST_BYTES {
            return Err(too_many(limits::PRICE_LIST_BYTES, "bytes"));
        }
        let sheets = sheet::sheets(bytes, None)?;
        let layouts = sheets.iter().flat_map(|sheet| {
            let rows = sheet.rows_from(0).take(ROWS_ABOVE_HEADER).enumerate();
            rows.map(move |(at, row)| (sheet, at, Layout::of(row)))
        });
        let nearest = layouts.min_by_key(|(.., layout)| layout.missing().len());
        let (sheet, at, layout) =
            nearest.filter(|found| found.2.missing().len() < 4).ok_or_else(|| {
                Error::new("no row names the columns")
                    .hint(format!("start the table with `{COLUMNS}`"))
            })?;
        if !layout.missing().is_empty() {
            let message = format!("there is no column `{}`", layout.missing().join("` or `"));
            return Err(on_line(sheet.row(at).line, message)
                .hint(format!("a price list has the columns `{COLUMNS}`")));
        }
        let list = layout.read(sheet, at)?;
        list.check().map(|()| list)
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Part> + Clone {
        self.parts.iter().filter(move |part| part.kind == kind)
    }

    fn check(&self) -> Result<()> {
        let has = |kind: Kind| self.of_kind(kind).next().is_some();
        let needed = [
            (has(Kind::Switch), "switch", "switch,48-port,48,10,900"),
            (has(Kind::Nic) || has(Kind::Onboard), "NIC", "nic,dual-port,2,10,80"),
            (has(Kind::Cable), "cable", "cable,patch,,10,5"),
        ];
        Error::check(needed.into_iter().filter(|need| !need.0).map(|(_, noun, row)| {
            Error::new(format!("the list has no {noun}"))
                .hint(format!("add a row such as `{row}`; a price may be 0"))
        }))
    }
}

struct Layout {
    kind: Option<usize>,
    name: Option<usize>,
    ports: PortColumns,
    uplinks: PortColumns,
    price: Option<usize>,
    owned: Option<usize>,
    width: usize,
}

struct PortColumns {
    count: Option<usize>,
    speed: Option<usize>,
    /// Whether the title of the speed says Mb/s.
    is_in_mbps: bool,
    connector: Option<usize>,
}

impl Layout {
    fn of(row: Row) -> Self {
        let header = Header::of(row);
        let ports = |count: &[&str], speed: &[&str], connector: &[&str]| {
            let speed = header.find(speed);
            PortColumns {
                count: header.find(count),
                speed,
                is_in_mbps: row.get(speed).to_lowercase().contains("mb"),
                connector: header.find(connector),
            }
        };
        Self {
            kind: header.find(&["kind", "type", "category"]),
            name: header.find(&["name", "model", "part", "item", "description"]),
            ports: ports(
                &["ports", "portcount"],
                &["gbps", "gbs", "gbits", "speed", "speedgbps", "mbps"],
                &["connector"],
            ),
            uplinks: ports(
                &["uplinks", "uplinkports"],
                &["uplinkgbps", "uplinkspeed"],
                &["uplinkconnector"],
            ),
            price: header.find(&["price", "unitprice", "priceeach", "cost", "unitcost"]),
            owned: header.find(&["owned", "onhand"]),
            width: row.len(),
        }
    }

    fn missing(&self) -> Vec<&'static str> {
        let columns = [self.kind, self.name, self.ports.count, self.ports.speed, self.price];
        COLUMNS.split(',').zip(columns).filter(|pair| pair.1.is_none()).map(|pair| pair.0).collect()
    }

    fn read(&self, sheet: &Sheet, header: usize) -> Result<PriceList> {
        let rows = sheet.rows_from(header + 1);
        let rows = rows.filter(|row| !row.is_remark() && !row.repeats(sheet.row(header)));
        if rows.clone().count() > limits::PARTS {
            return Err(too_many(limits::PARTS, "parts"));
        }
        let mut notation = Notation::of(rows.clone().map(|row| row.get(self.price)));
        let (mut parts, mut errors) = (Vec::new(), Errors::default());
        for row in rows {
            let part = self.part(row, &mut notation).and_then(|part| check_new(part, &parts));
            parts.extend(errors.keep(row.line, part)?);
        }
        errors.check()?;
        let mut above = sheet.rows_from(0).take(header).map(|row| row.cells().join(" "));
        let is_example = above.any(|text| text.to_lowercase().contains("example prices"));
        Ok(PriceList { parts, currency: notation.currency, is_example })
    }

    fn part(&self, row: Row, notation: &mut Notation) -> Result<Part> {
        if row.cell(self.width).starts_with(|letter: char| letter.is_ascii_digit()) {
            return Err(Error::new("this row has more cells than there are titles")
                .hint("put quotation marks around a name or price that holds a comma"));
        }
        if row.cells().any(is_spoiled) {
            return Err(Error::new("a cell holds a date or the error of a formula")
                .hint("type its value again"));
        }
        let kind = Kind::parse(row.get(self.kind))?;
        let name = row.get(self.name).split_whitespace().join(" ");
        if name.is_empty()
            || name.chars().count() > 2 * limits::NAME_CHARS
            || name.contains(char::is_control)
        {
            return Err(Error::new(format!("{} cannot be the name of a part", quoted(&name)))
                .hint(format!("use 1 to {} printable characters", 2 * limits::NAME_CHARS)));
        }
        let filled = |column: Option<usize>| Some(row.get(column)).filter(|cell| !is_blank(cell));
        let whole = |column, what| filled(column).map_or(Ok(0), |cell| figures::whole(cell, what));
        let has_uplinks = kind == Kind::Switch && whole(self.uplinks.count, "uplinks")? > 0;
        let part = Part {
            kind,
            name,
            ports: self.ports.read(row, kind)?,
            uplinks: has_uplinks.then(|| self.uplinks.read(row, kind)).transpose()?,
            price: filled(self.price).map(|cell| notation.money(cell)).transpose()?,
            owned: whole(self.owned, "parts owned")?,
        };
        match kind {
            Kind::Onboard if part.price.is_some_and(|price| price > 0) => {
                Err(Error::new("on-board ports have no price").hint("list them as a `nic`"))
            }
            Kind::Switch | Kind::Nic | Kind::Cable if part.price.is_none() && part.owned == 0 => {
                Err(Error::new(format!("{} has no price", quoted(&part.name)))
                    .hint("give one, or say in an `owned` column how many you have"))
            }
            _ => Ok(part),
        }
    }
}

/// A row that stands twice would double what is owned.
fn check_new(part: Part, earlier: &[Part]) -> Result<Part> {
    if (part.owned > 0 || part.kind == Kind::Onboard) && earlier.contains(&part) {
        return Err(Error::new(format!("{} is listed twice", quoted(&part.name)))
            .hint("keep one row, with the whole count"));
    }
    Ok(part)
}

impl PortColumns {
    fn read(&self, row: Row, kind: Kind) -> Result<Ports> {
        let (count, speed, connector) =
            (row.get(self.count), row.get(self.speed), row.get(self.connector));
        let is_cable = kind == Kind::Cable;
        let count = if is_cable && is_blank(count) { 1 } else { figures::whole(count, "ports")? };
        match kind {
            Kind::Switch => limits::check("ports", count, limits::PORTS)?,
            Kind::Nic | Kind::Onboard => limits::check("ports", count, limits::NICS)?,
            Kind::Cable if count > 2 => {
                return Err(Error::new("a cable joins two ports").hint(
                    "for a breakout cable, list the price of one leg, and count each leg as a port of the switch",
                ));
            }
            Kind::Cable => {}
        }
        let speed = if is_cable && is_blank(speed) {
            Mbps::MAX
        } else {
            figures::speed(speed, self.is_in_mbps)?
        };
        let connector = if is_blank(connector) { String::new() } else { title(connector) };
        Ok(Ports { count, speed, connector })
    }
}
