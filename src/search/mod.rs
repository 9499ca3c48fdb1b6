//! Finds wirings. It sees only numbers; [`solve`] is the way in.

pub mod bounds;
pub mod budget;
mod construct;
pub mod cover;
mod fill;
mod genes;
pub mod genetic;
mod graph;
pub mod instance;
mod ladder;
pub mod options;
mod question;
mod repair;
mod rewire;
mod seating;
mod solve;
mod tune;

pub use options::{Observer, Options};
pub use question::{Figure, Figures, Question, Refusal};
pub use solve::{Reached, Solution, solve};
