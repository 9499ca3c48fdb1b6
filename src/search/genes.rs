//! The settings of local search, which each individual carries and passes on with its wiring.
//!
//! No one setting suits all problems. Designs made of twins want weights that last, and those in
//! which most pairs meet just once want weights that fade fast, so selection is left to choose.

use rand::RngExt;

use super::budget::Rng;

/// Each gene lies between 0 and 1.
#[derive(Debug, Clone, Copy)]
pub struct Genes([f64; 7]);

impl Genes {
    pub fn random(rng: &mut Rng) -> Self {
        Self(rng.random())
    }

    /// A setting that does fairly well everywhere, for the first try.
    pub fn typical() -> Self {
        Self([0.0, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5])
    }

    pub fn mutated(mut self, rng: &mut Rng) -> Self {
        for _ in 0..2 {
            self.0[rng.random_range(0..self.0.len())] = rng.random();
        }
        self
    }

    /// Spreads a gene evenly over the logarithms from `low` to `high`.
    fn between(&self, gene: usize, low: f64, high: f64) -> f64 {
        low * (high / low).powf(self.0[gene])
    }

    /// The weight that every pair starts with, and decays to. Weights rise in steps of 1.
    pub fn base_weight(&self) -> i32 {
        self.between(0, 1.0, 5.0) as i32
    }

    /// Raises of weight between decays, for each pair in the problem.
    pub fn memory(&self) -> f64 {
        self.between(1, 0.01, 2.0)
    }

    /// The chance that a move which gains nothing raises the pair's weight too.
    pub fn restlessness(&self) -> f64 {
        self.between(2, 0.02, 1.0)
    }

    /// Steps for which a change may not be undone.
    pub fn tenure(&self) -> u32 {
        self.between(3, 1.0, 5.0) as u32
    }

    /// The most twins that move as one, where `most` could.
    pub fn group_size(&self, most: u32) -> u32 {
        self.between(4, 1.0, f64::from(most) + 0.999) as u32
    }

    /// What a link across the worst split is worth to annealing, in preferred pairs.
    pub fn link_worth(&self) -> f32 {
        self.between(6, 0.02, 1.0) as f32
    }

    /// A scale from `low` to `high` for how freely a search leaves its start.
    pub fn boldness(&self, low: f64, high: f64) -> f64 {
        self.between(5, low, high)
    }
}
