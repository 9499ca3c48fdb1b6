//! Every form of table that fnn reads.

mod cable_lists;
mod grids;
mod inventory;
mod lldp;
mod own_outputs;
mod traffic;
mod typed;
