//! NAK's wiring, and ways to write it down.

use std::fs;

use fnn::import::{self, Imported, ReadOptions};
use itertools::Itertools;

use crate::common::project;

/// The nodes on each switch.
pub type Table = Vec<Vec<usize>>;

pub const COLOURS: [&str; 11] = [
    "red", "blue", "green", "yellow", "white", "grey", "orange", "purple", "pink", "black", "brown",
];

#[derive(Debug, Clone, PartialEq)]
pub struct Cable {
    pub node: String,
    pub nic: String,
    pub switch: String,
    pub port: String,
}

pub fn nak() -> Table {
    let text = fs::read_to_string(project("designs/nak-2010.txt")).unwrap();
    let rows = text.lines().filter(|line| !line.starts_with('#'));
    rows.map(|row| row.split_whitespace().skip(1).map(|node| node.parse().unwrap()).collect())
        .collect()
}

pub fn typed(table: &Table) -> String {
    table
        .iter()
        .enumerate()
        .map(|(switch, nodes)| format!("{switch}: {}\n", nodes.iter().join(" ")))
        .collect()
}

pub fn switches_of(table: &Table, node: usize) -> Vec<usize> {
    table.iter().positions(|nodes| nodes.contains(&node)).collect()
}

/// Node `a` of switch `s` and node `b` of switch `t` change places.
pub fn exchange(table: &mut Table, (s, a): (usize, usize), (t, b): (usize, usize)) {
    for (switch, from, to) in [(s, a, b), (t, b, a)] {
        *table[switch].iter_mut().find(|node| **node == from).unwrap() = to;
    }
}

/// NAK with the nodes n00 to n63 on eth1 to eth4, and switches named by colour.
pub fn nak_cables() -> Vec<Cable> {
    let (mut used, mut cables) = ([0; 64], Vec::new());
    for (nodes, colour) in nak().iter().zip(COLOURS) {
        for (&node, port) in nodes.iter().zip(1..) {
            used[node] += 1;
            let (node, nic) = (format!("n{node:02}"), format!("eth{}", used[node]));
            cables.push(Cable { node, nic, switch: colour.into(), port: format!("{port}") });
        }
    }
    cables
}

/// `header`, then `row` for each cable with `NODE`, `NIC`, `SWITCH`, `PORT` and `ID` filled in.
pub fn listed(cables: &[Cable], header: &str, row: &str) -> String {
    let rows = cables.iter().zip(1..).map(|(cable, id)| {
        let row = row.replace("NODE", &cable.node).replace("NIC", &cable.nic);
        row.replace("SWITCH", &cable.switch)
            .replace("PORT", &cable.port)
            .replace("ID", &format!("C{id}"))
    });
    format!("{header}\n{}\n", { rows }.join("\n"))
}

pub fn csv(cables: &[Cable]) -> String {
    listed(cables, "node,nic,switch,port", "NODE,NIC,SWITCH,PORT")
}

pub fn try_read(content: impl AsRef<[u8]>) -> Result<Imported, String> {
    import::parse(content.as_ref(), "table".as_ref(), &ReadOptions::default())
        .map_err(|error| error.to_string())
}

#[track_caller]
pub fn read(content: impl AsRef<[u8]>) -> Imported {
    try_read(&content).unwrap_or_else(|error| {
        panic!("{error}\n{:.400}", String::from_utf8_lossy(content.as_ref()))
    })
}

#[track_caller]
pub fn refusal(content: impl AsRef<[u8]>) -> String {
    try_read(content).map(|imported| imported.reading).unwrap_err()
}

/// Checks that `content` is NAK's wiring, whatever its switches are called.
#[track_caller]
pub fn assert_is_nak(content: impl AsRef<[u8]>) -> Imported {
    let imported = read(&content);
    let members = imported
        .draft
        .wiring()
        .members()
        .iter()
        .map(|nodes| nodes.iter().map(|&node| node as usize).collect_vec())
        .sorted()
        .collect_vec();
    let start = String::from_utf8_lossy(content.as_ref());
    assert!(
        members == nak().into_iter().sorted().collect_vec(),
        "read as {}:\n{start:.400}",
        imported.reading
    );
    assert_eq!((imported.draft.nodes.len(), imported.draft.cables.len()), (64, 256));
    imported
}

/// The cables of a draft, sorted, with what is not stated left empty.
pub fn cables_of(draft: &fnn::plan::Draft) -> Vec<Cable> {
    let cables = draft.cables.iter().map(|cable| {
        let run = fnn::change::Run::of(draft, cable);
        let node = draft.nodes[cable.node].name.clone();
        Cable {
            node,
            nic: run.nic.unwrap_or_default(),
            switch: run.switch,
            port: run.port.unwrap_or_default(),
        }
    });
    sorted(cables.collect())
}

pub fn sorted(mut cables: Vec<Cable>) -> Vec<Cable> {
    cables.sort_by_key(|cable| (cable.node.clone(), cable.switch.clone()));
    cables
}

/// A workbook with a sheet for each name and CSV text. `merged` is a range such as `A2:A5`.
pub fn workbook(sheets: &[(&str, &str)], merged: Option<&str>) -> Vec<u8> {
    use std::io::Write;
    const OFFICE: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let mut add = |name: &str, xml: String| {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    };
    let (mut names, mut links) = (String::new(), String::new());
    for ((name, text), at) in sheets.iter().zip(1..) {
        names += &format!(r#"<sheet name="{name}" sheetId="{at}" r:id="r{at}"/>"#);
        links += &format!(
            r#"<Relationship Id="r{at}" Type="{OFFICE}/worksheet" Target="worksheets/sheet{at}.xml"/>"#
        );
        let rows = text.lines().zip(1..).map(|(row, line)| {
            let cells = row.split(',').zip('A'..).map(|(cell, column)| match cell.parse::<u32>() {
                Ok(number) if number.to_string() == cell => {
                    format!(r#"<c r="{column}{line}"><v>{cell}</v></c>"#)
                }
                _ => format!(r#"<c r="{column}{line}" t="inlineStr"><is><t>{cell}</t></is></c>"#),
            });
            format!(r#"<row r="{line}">{}</row>"#, String::from_iter(cells))
        });
        let merged = merged.map_or(String::new(), |range| {
            format!(r#"<mergeCells><mergeCell ref="{range}"/></mergeCells>"#)
        });
        let xml = format!(
            "<worksheet><sheetData>{}</sheetData>{merged}</worksheet>",
            String::from_iter(rows)
        );
        add(&format!("xl/worksheets/sheet{at}.xml"), xml);
    }
    add(
        "xl/workbook.xml",
        format!(r#"<workbook xmlns:r="{OFFICE}"><sheets>{names}</sheets></workbook>"#),
    );
    add("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>"));
    let root = format!(
        r#"<Relationship Id="r1" Type="{OFFICE}/officeDocument" Target="xl/workbook.xml"/>"#
    );
    add("_rels/.rels", format!("<Relationships>{root}</Relationships>"));
    zip.finish().unwrap().into_inner()
}
