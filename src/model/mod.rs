//! What is asked for and what is wired, in numbers. Nodes and switches count from 0.

mod demand;
mod hardware;
pub mod names;
mod pattern;
mod shape;
mod wiring;

pub use demand::{Demand, Groups, Needs, Pair};
pub use hardware::Hardware;
pub use pattern::{Flow, Pattern};
pub use wiring::{Twins, Wiring};
