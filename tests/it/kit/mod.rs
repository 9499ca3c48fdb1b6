//! The physical plan, design.json and the wiring kit.

mod folders;
mod labels;
mod outputs;
mod plan;
mod store;

use std::collections::BTreeMap;

use fnn::import::{self, ReadOptions};
use fnn::plan::{Design, Draft};

use crate::common::{Scratch, project};

/// A design of format version 1, with awkward names. Never change it.
const FIXTURE: &str = include_str!("../../fixtures/design-v1.json");

fn fixture() -> Design {
    Design::from_json(FIXTURE).unwrap()
}

fn nak() -> Draft {
    import::read(&project("designs/nak-2010.txt"), &ReadOptions::default()).unwrap().draft
}

/// The rows of a CSV file, by column title, with their cells as written.
fn table(scratch: &Scratch, name: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_path(scratch.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
}
