//! Pursues the goals in order: cover, the open figures, fewest moves, preferred pairs, bisection.

use std::borrow::Cow;

use rand::SeedableRng;

use super::budget::{Budget, Rng, Stop};
use super::cover::{self, short_pairs};
use super::fill::{fill, without_lone_cables};
use super::genetic::{Goal, evolve};
use super::instance::Instance;
use super::ladder::{Foothold, Ladder, fitted};
use super::options::{Context, Observer, Options};
use super::question::{Figure, Figures, Question, Refusal};
use super::rewire::{Rewire, least_moves};
use super::tune::Stages;
use crate::Result;
use crate::model::{Hardware, Needs, Wiring};

/// The work for each figure that is solved for, and for the fewest moves.
const USUAL_WORK: u64 = 3_000_000_000;

/// A small problem is done with after this many local searches.
fn rounds(instance: &Instance) -> u64 {
    50 * instance.nodes() as u64
}

/// A value that the search reached, and the best that no proof excludes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Reached {
    pub value: usize,
    pub bound: usize,
}

#[derive(Debug, Clone)]
pub struct Solution {
    pub hardware: Hardware,
    pub wiring: Wiring,
    pub needs: Needs,
    /// The figures that were open. Empty unless all required pairs are covered.
    pub solved: Vec<(Figure, Reached)>,
    /// No cover moves fewer cables of the question's `home` than this.
    pub least_moves: usize,
}

/// Finds the best wiring that it can, or proves that none covers the required pairs.
pub fn solve(
    question: &Question,
    options: &Options,
    observer: &dyn Observer,
) -> Result<Result<Solution, Refusal>> {
    let context = Context { options, observer };
    let mut solver = Solver {
        question,
        context: &context,
        figures: question.figures,
        solved: Vec::new(),
        rng: Rng::seed_from_u64(options.seed),
    };
    let mut needs = (question.needs)(solver.figures.nodes)?;
    let mut open = question.open.and_then(|figure| {
        Some((figure, question.bound(question.figures, figure, &needs.required)?))
    });
    if let Some((Figure::Nodes, bound)) = open {
        (solver.figures.nodes, needs) = (bound, (question.needs)(bound)?);
    }
    let refusal = question.refusal(solver.figures, &needs.required);
    if let Some(refusal) = refusal.clone().filter(|_| !options.fractional) {
        return Ok(Err(refusal));
    }
    let mut budget =
        Budget::new(u64::MAX, Stop { deadline: options.deadline, interrupt: options.interrupt });
    let mut known = question.parents.to_vec();
    if let Some((figure, bound)) = open.take_if(|_| refusal.is_none()) {
        known.insert(0, solver.solve_figure(figure, bound, &needs, &mut budget)?);
        if figure == Figure::Nodes {
            needs = (question.needs)(solver.figures.nodes)?;
        }
    }
    let (instance, mut wiring) = match (question.home, refusal) {
        (_, Some(_)) => solver.unsearched(&needs),
        (Some(home), None) => solver.rewire(home, &needs, &mut budget)?,
        (None, None) => solver.solve_switches(&known, &needs, &mut budget)?,
    };
    let is_covered = short_pairs(&wiring, &needs.required, &mut budget) == 0;
    let goes_on =
        if is_covered { options.tune || !question.parents.is_empty() } else { options.fractional };
    if goes_on {
        let stages = Stages::new(&instance, &needs, question, &context, &mut solver.rng);
        wiring = stages.run(wiring, is_covered, &mut solver.rng, &mut budget);
    }
    // A change to a cabled cluster adds nothing that was not asked for.
    if question.home.is_none() {
        wiring = fill(&instance, &wiring, false, &mut solver.rng);
    }
    let wiring = without_lone_cables(&wiring, question.home);
    let least_moves =
        question.home.map_or(0, |home| least_moves(&instance, &needs.required, home) as usize);
    let solved = if is_covered { solver.solved } else { Vec::new() };
    Ok(Ok(Solution { hardware: instance.hardware, wiring, needs, solved, least_moves }))
}

struct Solver<'a> {
    question: &'a Question<'a>,
    context: &'a Context<'a>,
    figures: Figures,
    solved: Vec<(Figure, Reached)>,
    rng: Rng,
}

impl Solver<'_> {
    /// The share of the time left that a phase may take, where `later` phases follow it.
    fn share(&self, later: usize) -> f64 {
        if self.context.options.deadline.is_some() && later > 0 { 0.6 } else { 1.0 }
    }

    /// Plenty of switches, where their number is open.
    fn ample_switches(&self, figures: Figures) -> usize {
        let question = self.question;
        figures.switches.unwrap_or_else(|| {
            (question.switches_for(figures, 1.5) + 2).min(question.most_switches(figures))
        })
    }

    fn climb(
        &mut self,
        ladder: &Ladder,
        known: &[Wiring],
        later: usize,
        budget: &mut Budget,
    ) -> Result<Foothold> {
        let first = (ladder.problem)(ladder.first.min(ladder.top))?.0;
        let work =
            self.context.options.allowance(cover::effort(&first), rounds(&first), USUAL_WORK);
        // A first cover matters most, so it may take four times as much.
        let share = self.share(later + usize::from(self.context.options.tune));
        let patience = if self.context.options.fractional { self.share(1) / 2.0 } else { 1.0 };
        let first = budget.within(4 * work.min(u64::MAX / 4), |budget| {
            budget.share(patience, |budget| ladder.first_cover(known, &mut self.rng, budget))
        })?;
        budget.within(work, |budget| {
            budget.share(share, |budget| ladder.descend(first, &mut self.rng, budget))
        })
    }

    fn solve_figure(
        &mut self,
        figure: Figure,
        bound: usize,
        needs: &Needs,
        budget: &mut Budget,
    ) -> Result<Wiring> {
        let (question, figures, context) = (self.question, self.figures, self.context);
        let easiest = match figure {
            Figure::Nodes => 2.min(bound),
            Figure::Nics => figures.nics,
            _ => figures.ports.min(figures.nodes).max(bound),
        };
        let value = |rung: usize| if figure == Figure::Nodes { bound - rung } else { bound + rung };
        let template = Instance::new(question.hardware(figures, 0), needs);
        let solver = Self { solved: Vec::new(), rng: self.rng.clone(), ..*self };
        let problem = |rung: usize| {
            let figures = figures.with(figure, value(rung));
            let hardware = question.hardware(figures, solver.ample_switches(figures));
            if figure != Figure::Nodes {
                return Ok((
                    Instance { hardware, ..template.clone() },
                    Cow::Borrowed(&needs.required),
                ));
            }
            let needs = (question.needs)(figures.nodes)?;
            Ok((Instance::new(hardware, &needs), Cow::Owned(needs.required)))
        };
        let longest = |lists: &[Vec<u32>]| lists.iter().map(Vec::len).max().unwrap_or(0);
        let rung_of = |wiring: &Wiring| match figure {
            Figure::Nodes => bound.saturating_sub(wiring.nodes()),
            Figure::Nics => longest(wiring.memberships()).saturating_sub(bound),
            _ => longest(wiring.members()).saturating_sub(bound),
        };
        let ladder = Ladder {
            top: bound.abs_diff(easiest),
            first: 0,
            problem: &problem,
            rung_of: &rung_of,
            context,
        };
        let best =
            self.climb(&ladder, question.parents, usize::from(figures.switches.is_none()), budget)?;
        self.figures = figures.with(figure, value(best.rung));
        // Other patterns change with the node count, so a proof for one count says nothing of the next.
        let bound = if figure == Figure::Nodes && !needs.required.is_plain() {
            question.figures.nodes
        } else {
            bound
        };
        self.solved.push((figure, Reached { value: value(best.rung), bound }));
        Ok(best.wiring)
    }

    fn solve_switches(
        &mut self,
        known: &[Wiring],
        needs: &Needs,
        budget: &mut Budget,
    ) -> Result<(Instance, Wiring)> {
        let (question, figures) = (self.question, self.figures);
        let ample = self.ample_switches(figures);
        let bound = figures
            .switches
            .or_else(|| question.bound(figures, Figure::Switches, &needs.required))
            .unwrap_or(ample);
        // Switches that were listed one by one are there to be used.
        let lowest = bound.max(question.own_ports.len().min(ample));
        let template = Instance::new(question.hardware(figures, 0), needs);
        let instance = |rung: usize| Instance {
            hardware: question.hardware(figures, lowest + rung),
            ..template.clone()
        };
        let known: Vec<Wiring> =
            known.iter().filter(|wiring| wiring.nodes() == figures.nodes).cloned().collect();
        let most = known.iter().map(Wiring::used_switches).fold(ample, usize::max);
        let likely = if needs.required.everyone() > 0 {
            bound + bound / 3
        } else {
            question.switches_for(figures, 1.0).min(4 * bound)
        };
        let rung_of = |wiring: &Wiring| {
            let own = question.own_ports.len().min(wiring.switches());
            (own + wiring.members()[own..].iter().filter(|nodes| !nodes.is_empty()).count())
                .saturating_sub(lowest)
        };
        let ladder = Ladder {
            top: figures.switches.unwrap_or(most).saturating_sub(lowest),
            first: likely.saturating_sub(lowest),
            problem: &|rung| Ok((instance(rung), Cow::Borrowed(&needs.required))),
            rung_of: &rung_of,
            context: self.context,
        };
        let best = self.climb(&ladder, &known, 0, budget)?;
        // If the listed switches are enough, fewer were never tried.
        if figures.switches.is_none() && (best.rung > 0 || lowest == bound) {
            self.solved
                .push((Figure::Switches, Reached { value: lowest + best.rung, bound: lowest }));
        }
        let instance = instance(best.rung);
        let wiring = fitted(&instance, &best.wiring, &mut self.rng);
        Ok((instance, wiring))
    }

    /// The start for a partial cover, where no whole one exists.
    fn unsearched(&mut self, needs: &Needs) -> (Instance, Wiring) {
        let (question, figures) = (self.question, self.figures);
        let switches = figures.switches.unwrap_or_else(|| question.switches_for(figures, 1.0));
        let instance = Instance::new(question.hardware(figures, switches), needs);
        let wiring =
            instance.fit(question.home.unwrap_or(&Wiring::new(0, Vec::new())), &mut self.rng);
        (instance, wiring)
    }

    fn rewire(
        &mut self,
        home: &Wiring,
        needs: &Needs,
        budget: &mut Budget,
    ) -> Result<(Instance, Wiring)> {
        let (instance, start) = self.unsearched(needs);
        let (demand, context) = (&needs.required, self.context);
        let goal = Rewire {
            instance: &instance,
            demand,
            home,
            fresh: None,
            least: least_moves(&instance, demand, home),
            context,
        };
        let (work, share) = (
            self.context.options.allowance(goal.effort(), rounds(&instance), USUAL_WORK),
            self.share(usize::from(context.options.tune)),
        );
        let search =
            |goal: &Rewire, seeds: &[Wiring], share: f64, rng: &mut Rng, budget: &mut Budget| {
                budget.within(work / 2, |budget| {
                    budget.share(share, |budget| evolve(goal, seeds, context, rng, budget))
                })
            };
        let mut seeds: Vec<Wiring> =
            self.question.parents.iter().map(|parent| goal.fit(parent, &mut self.rng)).collect();
        seeds.push(start);
        let mut best = search(&goal, &seeds, share / 2.0, &mut self.rng, budget);
        let mut seeds = vec![best.wiring.clone()];
        let fresh = match best.fitness[0] {
            _ if !budget.is_left() => None,
            0 => None,
            _ => Some(budget.share(0.5, |budget| self.solve_switches(&[], needs, budget))?.1),
        };
        seeds.extend(fresh.clone());
        best =
            search(&Rewire { fresh: fresh.as_ref(), ..goal }, &seeds, share, &mut self.rng, budget);
        Ok((instance, best.wiring))
    }
}
