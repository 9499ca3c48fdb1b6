//! Design, verify and document Flat Neighborhood Networks.

pub mod cell;
pub mod change;
pub mod designer;
pub mod draw;
pub mod error;
pub mod explore;
pub mod export;
pub mod files;
pub mod folder;
pub mod import;
pub mod limits;
pub mod model;
pub mod network;
pub mod plan;
pub mod request;
pub mod score;
pub mod search;
pub mod settings;
pub mod verify;
pub mod words;

pub use designer::{Designed, Outcome, design};
pub use error::{Error, Result};
pub use request::{Brief, Config};
