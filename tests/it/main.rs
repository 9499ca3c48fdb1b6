//! Tests of the library and the command line. They need only Rust.

mod common;
mod tables;

mod change;
mod explore;
mod kit;
mod network;
mod reading;
mod scores;
mod verify;
