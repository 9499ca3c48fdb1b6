//! Finds wirings. It sees only numbers; [`solve`] is the way in.
//!
//! Covering, rewiring and tuning are three goals for one genetic algorithm. docs/algorithm.md
//! explains how they fit together.

pub mod bounds;
mod budget;
mod construct;
mod cover;
mod fill;
mod genes;
mod genetic;
mod graph;
mod instance;
mod ladder;
mod options;
mod question;
mod repair;
mod rewire;
#[cfg(test)]
mod samples;
mod seating;
mod solve;
mod tune;

pub use options::{Observer, Options};
pub use question::{Figure, Figures, Question, Refusal};
pub use solve::{Reached, Solution, solve};
