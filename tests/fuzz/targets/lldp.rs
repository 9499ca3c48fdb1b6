//! LLDP dumps: one node's, or those of many with `host:` before each line.
#![no_main]

mod judge;

use fnn::import::{self, ReadOptions};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if bytes.windows(4).any(|word| word == b"lldp") {
        judge::tables(bytes, |dump| import::parse(dump, "n1".as_ref(), &ReadOptions::default()));
    }
});
