//! Tests of the library and the command line. They need only Rust.

mod common;
mod tables;

mod bounds;
mod change;
mod config;
mod design;
mod explore;
mod kit;
mod manual;
mod network;
mod patterns;
mod reading;
mod redesign;
mod scores;
mod search;
mod verify;
