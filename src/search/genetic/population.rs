//! Selection and diversity control.
//!
//! A child competes only with its own parent, so no one family can fill the population. A line that
//! has stopped improving dies out however good it is, and only the record of the best is kept.

use rand::RngExt;

use super::{Fitness, Goal};
use crate::model::Wiring;
use crate::search::budget::Rng;
use crate::search::genes::Genes;

const SIZE: usize = 12;
/// Children in a row that may fail to improve a line before it dies out. The best gets more.
const PATIENCE: u32 = 12;

#[derive(Debug, Clone)]
pub struct Individual {
    pub wiring: Wiring,
    pub genes: Genes,
    pub fitness: Fitness,
}

pub struct Child {
    pub individual: Individual,
    /// The place of the parent that it may replace.
    pub rival: Option<usize>,
}

impl Child {
    pub fn founder(individual: Individual) -> Self {
        Self { individual, rival: None }
    }
}

struct Line {
    head: Individual,
    /// Children since the last one that was better.
    failures: u32,
}

#[derive(Default)]
pub struct Population {
    lines: Vec<Line>,
    best: Option<Individual>,
}

impl Population {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn get(&self, place: usize) -> &Individual {
        &self.lines[place].head
    }

    pub fn best(&self) -> Option<&Individual> {
        self.best.as_ref()
    }

    pub fn into_best(self) -> Individual {
        self.best.expect("every generation has a first child")
    }

    /// The place of the fitter of two individuals drawn at random.
    pub fn tournament(&self, rng: &mut Rng) -> usize {
        let drawn = [(); 2].map(|()| rng.random_range(0..self.lines.len()));
        std::cmp::min_by_key(drawn[0], drawn[1], |&place| self.get(place).fitness)
    }

    /// Keeps all places as they are, until `cull`.
    pub fn admit(&mut self, Child { individual, rival }: Child, goal: &impl Goal) {
        if self.best.as_ref().is_none_or(|best| individual.fitness < best.fitness) {
            goal.announce(&individual);
            self.best = Some(individual.clone());
        }
        match rival.map(|place| &mut self.lines[place]) {
            None => self.lines.push(Line { head: individual, failures: 0 }),
            Some(line) => {
                line.failures =
                    if individual.fitness < line.head.fitness { 0 } else { line.failures + 1 };
                if individual.fitness <= line.head.fitness {
                    line.head = individual;
                }
            }
        }
    }

    pub fn cull(&mut self) {
        let record = self.best.as_ref().map(|best| best.fitness);
        let patience =
            |line: &Line| if Some(line.head.fitness) == record { 3 * PATIENCE } else { PATIENCE };
        self.lines.retain(|line| line.failures < patience(line));
        // Among equals, the newest stay.
        self.lines.reverse();
        self.lines.sort_by_key(|line| line.head.fitness);
        self.lines.truncate(SIZE);
        self.lines.reverse();
    }
}
