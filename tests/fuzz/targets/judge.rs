//! What must hold of anything that was read as a wiring.

use fnn::import::Imported;
use fnn::model::Needs;
use fnn::verify::{self, Limits, Status};

/// Reads the tables on either side of a form feed, and compares them with themselves and each other.
pub fn tables(bytes: &[u8], read: impl Fn(&[u8]) -> fnn::Result<Imported>) {
    let is_small = |table: &Imported| {
        table.draft.nodes.len() <= 24
            && table.draft.switches.len() <= 8
            && table.draft.cables.len() <= 60
    };
    let parts = if bytes.starts_with(b"PK") { 1 } else { 2 };
    let read = bytes.splitn(parts, |&byte| byte == b'\x0c').filter_map(|table| read(table).ok());
    let tables: Vec<Imported> = read.filter(is_small).collect();
    // Scores take far longer than reading, so only some inputs get them.
    let Some(plan) = tables.last().filter(|_| bytes.len() % 8 == 0) else { return };
    let needs = Needs::new(&[], &[], plan.draft.nodes.len(), &Default::default()).unwrap();
    let limits = Limits { nodes: Some(3), nics: Some(2), ports: Some(3) };
    verify::check(plan, &needs, limits, 5).to_string();
    let itself = verify::compare(plan, plan, &needs, limits, 5).unwrap();
    assert_eq!(itself.comparison.unwrap().status, Status::Matches);
    if let [built, _] = &tables[..] {
        let _ = verify::compare(built, plan, &needs, limits, 5).map(|report| report.to_string());
    }
}
