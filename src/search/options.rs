//! How a search is run, and what it tells while it runs.

use std::sync::atomic::AtomicBool;
use std::time::Instant;

use crate::model::{Hardware, Wiring};

#[derive(Debug, Clone, Copy)]
pub struct Options<'a> {
    pub seed: u64,
    /// When to stop. Without it, the search does a set amount of work and a seed repeats.
    pub deadline: Option<Instant>,
    /// Scales that amount of work.
    pub work: f64,
    /// Set it to end the search with the best wiring so far.
    pub interrupt: Option<&'a AtomicBool>,
    /// Go on to preferred pairs, bisection and links per pair.
    pub tune: bool,
    /// If not all required pairs can be covered, cover the most traffic.
    pub fractional: bool,
    /// Parts of the engine that benchmarks switch off to measure their worth.
    pub crossover: bool,
    pub constructions: bool,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self {
            seed: 1,
            deadline: None,
            work: 1.0,
            interrupt: None,
            tune: true,
            fractional: false,
            crossover: true,
            constructions: true,
        }
    }
}

impl Options<'_> {
    /// The work for one phase: `rounds` local searches of `effort` each, but about `usual` for all
    /// but tiny and huge problems. With a deadline the clock alone decides.
    pub(super) fn allowance(&self, effort: u64, rounds: u64, usual: u64) -> u64 {
        let work = (rounds * effort).min(usual + 8 * effort) as f64 * self.work;
        if self.deadline.is_some() { u64::MAX / 4 } else { work as u64 }
    }
}

/// Hears how a search is going. Both methods are called on the thread that started it.
pub trait Observer: Sync {
    /// What the search is doing, in a few words.
    fn status(&self, _text: &str) {}
    /// A wiring that could be handed over if the search were to end now.
    fn improved(&self, _hardware: &Hardware, _wiring: &Wiring) {}
}

impl Observer for () {}

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub options: &'a Options<'a>,
    pub observer: &'a dyn Observer,
}
