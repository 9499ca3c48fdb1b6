//! Design, verify and document Flat Neighborhood Networks: clusters in which each node has several
//! NICs, cabled to different switches so that any two nodes that must talk share one.
//!
//! A [`Config`] states the hardware and the patterns, and a [`Brief`] is one that has been checked.
//! [`design`] searches, and returns a [`plan::Design`] with its [`score::Scores`], or a proof that
//! no wiring exists. [`import::read`] reads a wiring that already exists, and [`export::write`]
//! makes the files to build one.
//!
//! ```
//! use fnn::search::Options;
//! use fnn::{Brief, Config, Outcome};
//!
//! let config = Config { nodes: Some(64), nics: Some(4), ports: Some(24), ..Config::default() };
//! let brief = Brief::new(&config)?;
//! let options = Options { tune: false, ..brief.options() };
//!
//! let Outcome::Designed(designed) = fnn::design(&brief, &options, &())? else {
//!     panic!("no wiring exists");
//! };
//! assert!(designed.scores.is_covered());
//! assert_eq!(designed.scores.switches, 10);
//!
//! let plan = &designed.design.plan;
//! for cable in &plan.cables {
//!     let ((node, nic), (switch, port)) = (plan.node_end(cable), plan.switch_end(cable));
//!     println!("{} {} to {} port {}", node.name, nic.name, switch.name, port.name);
//! }
//! # Ok::<(), fnn::Error>(())
//! ```

pub mod cell;
pub mod change;
pub mod designer;
mod draw;
pub mod error;
pub mod explore;
pub mod export;
pub mod files;
pub mod folder;
pub mod import;
pub mod limits;
pub mod model;
pub mod network;
mod note;
pub mod plan;
pub mod request;
pub mod score;
pub mod search;
pub mod settings;
pub mod verify;
pub mod words;

pub use designer::{Designed, Outcome, design};
pub use error::{Error, Result};
pub use note::Note;
pub use request::{Brief, Config};
