//! Design, verify and document Flat Neighborhood Networks.

pub mod cell;
pub mod change;
pub mod draw;
pub mod error;
pub mod export;
pub mod files;
pub mod import;
pub mod limits;
pub mod model;
pub mod network;
pub mod plan;
pub mod score;
pub mod settings;
pub mod verify;
pub mod words;

pub use error::{Error, Result};
