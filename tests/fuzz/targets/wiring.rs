//! Wiring tables of every form and node inventories, then the checks on what was read.
#![no_main]

mod judge;

use fnn::import::{self, ReadOptions};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = import::parse_inventory(bytes);
    judge::tables(bytes, |table| import::parse(table, "table".as_ref(), &ReadOptions::default()));
});
