//! Tests of the library and the command line. They need only Rust.

mod common;
mod tables;

<<<<<<< Updated upstream
mod change;
mod explore;
mod kit;
mod reading;
=======
mod network;
>>>>>>> Stashed changes
mod scores;
mod verify;
