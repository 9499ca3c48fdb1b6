//! Tests of the library and the command line. They need only Rust.

mod common;

mod scores;
