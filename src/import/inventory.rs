//! The nodes that a user owns, with their real NIC names and MAC addresses.

use std::path::Path;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::alias::mac_address;
use super::columns::{
    self, GROUP, Header, INTERFACE, MAC, NIC, NODE, RACK, UNIT, check_name, filled, is_blank,
    is_interface_name,
};
use super::listing::too_many;
use super::place::{Errors, in_file, on_line};
use super::sheet::{self, ROWS_ABOVE_HEADER, Row, Sheet};
use super::typed::Ranges;
use crate::model::names::{self, natural_order};
use crate::plan::{Nic, Node};
use crate::{Error, Result, files, limits};

/// Reads a table with a row for each NIC (`node,nic,mac`) or for each node (`node,nic1,mac1,...`),
/// and optional `group`, `rack` and `unit` columns. The nodes come in natural order, and their NICs
/// in the table's. A node has no NICs if the table lists none for it.
pub fn inventory(path: &Path) -> Result<Vec<Node>> {
    parse_inventory(&files::read_bytes(path)?).map_err(|error| in_file(error, path))
}

/// [`inventory`], for the content of a file.
pub fn parse_inventory(bytes: &[u8]) -> Result<Vec<Node>> {
    let sheets = sheet::sheets(bytes, None)?;
    let found = sheets.iter().find_map(|sheet| {
        let mut rows = sheet.rows_from(0).take(ROWS_ABOVE_HEADER).enumerate();
        // A title such as "Nodes" or "Node list" may sit above the header.
        let layouts = rows.by_ref().filter_map(|(at, row)| Some((at, Layout::of(row)?)));
        let (at, layout) = layouts.min_by_key(|(_, layout)| layout.nics.is_empty())?;
        Some((sheet, at, layout))
    });
    let (sheet, at, layout) = found.ok_or_else(|| {
        Error::new("no row of titles names a `node` column")
            .hint("start the table with `node,nic,mac`, or with `node,nic1,mac1,nic2,mac2`")
    })?;
    layout.read(sheet, at)
}

struct Layout {
    node: usize,
    group: Option<usize>,
    rack: Option<usize>,
    unit: Option<usize>,
    nics: Vec<NicColumns>,
}

#[derive(Default)]
struct NicColumns {
    name: Option<usize>,
    mac: Option<usize>,
    /// The NIC that a title such as `eth1 MAC` names.
    titled: Option<String>,
}

/// The nodes so far, and the lines on which they and each MAC address first appear.
#[derive(Default)]
struct Stock {
    nodes: Vec<Node>,
    places: FxHashMap<String, usize>,
    macs: FxHashMap<String, usize>,
    nics: usize,
}

impl Layout {
    fn of(row: Row) -> Option<Self> {
        let header = Header::of(row);
        let node = header.find(NODE).or_else(|| header.find(&["name", "device"]))?;
        let mut nics: Vec<(String, NicColumns)> = Vec::new();
        for (at, title) in header.0.iter().enumerate().take(16 * limits::NICS) {
            let Some((key, is_mac, titled)) = nic_column(title, row.cell(at)) else { continue };
            let is_open = |(other, nic): &(String, NicColumns)| {
                *other == key && (if is_mac { nic.mac } else { nic.name }).is_none()
            };
            let index = nics.iter().position(is_open).unwrap_or_else(|| {
                nics.push((key, NicColumns { titled, ..NicColumns::default() }));
                nics.len() - 1
            });
            *(if is_mac { &mut nics[index].1.mac } else { &mut nics[index].1.name }) = Some(at);
        }
        nics.sort_by(|a, b| natural_order(&a.0, &b.0));
        let [group, rack, unit] = [GROUP, RACK, UNIT].map(|titles| header.find(titles));
        Some(Self { node, group, rack, unit, nics: nics.into_iter().map(|nic| nic.1).collect() })
    }

    fn read(&self, sheet: &Sheet, header: usize) -> Result<Vec<Node>> {
        let (mut stock, mut errors) = (Stock::default(), Errors::default());
        let rows = sheet
            .rows_from(header + 1)
            .filter(|row| !row.is_remark() && !row.repeats(sheet.row(header)));
        for row in rows {
            errors.keep(row.line, self.read_row(row, &mut stock))?;
            if stock.nodes.len() > limits::NODES || stock.nics > limits::CABLES {
                return Err(too_many(limits::NODES, "nodes, or too many NICs"));
            }
        }
        errors.check()?;
        if stock.nodes.is_empty() {
            return Err(on_line(sheet.row(header).line, "no node is listed under the titles"));
        }
        Ok(stock.nodes.into_iter().sorted_by(|a, b| natural_order(&a.name, &b.name)).collect())
    }

    fn read_row(&self, row: Row, stock: &mut Stock) -> Result<()> {
        let cell = row.cell(self.node);
        if is_blank(cell) {
            return Err(Error::new("this row names no node").hint("give each row its node's name"));
        }
        let (group, position) = (
            filled(row.get(self.group)),
            columns::position(row.get(self.rack), row.get(self.unit))?,
        );
        let nics = self
            .nics
            .iter()
            .map(|columns| columns.read(row))
            .flatten_ok()
            .collect::<Result<Vec<Nic>>>()?;
        for name in if cell.contains('[') { names::expand(cell)? } else { vec![cell.to_owned()] } {
            check_name(&name)?;
            let place = *stock.places.entry(name.to_lowercase()).or_insert(stock.nodes.len());
            if place == stock.nodes.len() {
                stock.nodes.push(Node { name, ..Node::default() });
            }
            let node = &mut stock.nodes[place];
            settle(&mut node.group, group.as_ref(), &node.name, "group")?;
            settle(&mut node.position, position.as_ref(), &node.name, "rack or unit")?;
            for nic in &nics {
                if let Some((mac, first)) = nic
                    .mac
                    .as_ref()
                    .and_then(|mac| Some((mac, stock.macs.insert(mac.clone(), row.line)?)))
                {
                    let message = format!("the MAC address {mac} is also on line {first}");
                    return Err(Error::new(message).hint("give each NIC its own address"));
                }
                add_nic(node, nic.clone())?;
                stock.nics += 1;
            }
        }
        Ok(())
    }
}

/// For a title such as `nic2`, `mac 2` or `eth1 MAC`: what pairs it with its partner, whether it
/// holds MAC addresses, and the NIC that it names.
fn nic_column(title: &str, typed: &str) -> Option<(String, bool, Option<String>)> {
    let (digits, word): (String, String) = title.chars().partition(char::is_ascii_digit);
    let word = word.as_str();
    if MAC.contains(&word) || ["nicmacaddress", "interfacemac"].contains(&word) {
        return Some((digits, true, None));
    } else if NIC.contains(&word)
        || INTERFACE.contains(&word)
        || ["nics", "interfaces"].contains(&word)
    {
        return Some((digits, false, None));
    }
    let name = typed.split([' ', '_']).find(|part| is_interface_name(part))?;
    let rest = title.replacen(&sheet::title(name), "", 1);
    (rest.is_empty() || MAC.contains(&rest.as_str()))
        .then(|| (name.to_lowercase(), true, Some(name.to_lowercase())))
}

impl NicColumns {
    /// The NICs of one row. One without a name has an empty name.
    fn read(&self, row: Row) -> Result<Vec<Nic>> {
        let (names, mac) = (row.get(self.name), columns::mac(row.get(self.mac))?);
        // A column `nic1` may hold the addresses themselves.
        if let Some(mac) =
            mac_address(names).filter(|_| self.mac.is_none() && names.contains([':', '-']))
        {
            return Ok(vec![Nic { mac: Some(mac), ..Nic::named("") }]);
        } else if is_blank(names) {
            let name = self.titled.as_deref().unwrap_or_default();
            return Ok(mac
                .map(|mac| Nic { mac: Some(mac), ..Nic::named(name) })
                .into_iter()
                .collect());
        } else if mac.is_some() {
            return check_name(names).map(|()| vec![Nic { mac, ..Nic::named(names) }]);
        }
        Ranges::BRACKETED
            .names(names)?
            .into_iter()
            .map(|name| check_name(&name).map(|()| Nic::named(name)))
            .collect()
    }
}

fn add_nic(node: &mut Node, mut nic: Nic) -> Result<()> {
    if nic.name.is_empty() {
        nic.name = Nic::numbered(node.nics.len()).name;
    }
    if node.nics.iter().any(|other| other.name == nic.name) {
        let message = format!("{} already has a NIC {}", node.name, nic.name);
        return Err(Error::new(message).hint("correct the node or the NIC, or remove the row"));
    }
    node.nics.push(nic);
    limits::check("NICs", node.nics.len(), limits::NICS)
}

/// Takes what a row says of a node, unless an earlier row said otherwise.
fn settle<T: Clone + PartialEq>(
    known: &mut Option<T>,
    stated: Option<&T>,
    node: &str,
    what: &str,
) -> Result<()> {
    match stated {
        Some(stated) if known.get_or_insert_with(|| stated.clone()) != stated => {
            Err(Error::new(format!("an earlier row gives {node} another {what}"))
                .hint("make the rows agree"))
        }
        _ => Ok(()),
    }
}
