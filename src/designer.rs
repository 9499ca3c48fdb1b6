//! From a request to a finished, scored design.

use std::time::{Duration, Instant};

use crate::Result;
use crate::change::{MoveList, carry_over};
use crate::model::{Hardware, Wiring};
use crate::plan::Design;
use crate::request::Brief;
use crate::score::{Effort, Scores};
use crate::search::{self, Figure, Observer, Options, Reached, Refusal};

/// The most of a time limit that is set aside for scoring the result.
const SCORING_TIME: Duration = Duration::from_millis(500);

#[derive(Debug, Clone)]
pub enum Outcome {
    /// The best wiring found. `scores` says whether it covers all that is required.
    Designed(Box<Designed>),
    /// No wiring can cover the required pairs.
    Refused(Refusal),
}

#[derive(Debug, Clone)]
pub struct Designed {
    pub design: Design,
    pub scores: Scores,
    /// The figures that were left out, with their proved bounds.
    pub solved: Vec<(Figure, Reached)>,
    /// For a change to an old wiring: the steps, and the fewest moves that no proof excludes.
    pub changes: Option<(MoveList, usize)>,
}

/// Searches for the best wiring, and plans and scores it.
pub fn design(brief: &Brief, options: &Options, observer: &dyn Observer) -> Result<Outcome> {
    // Scoring, and the search's last step, take longer with each cable.
    let by_size = Duration::from_micros(4 * brief.likely_cables() as u64);
    let spare = |deadline: Instant| {
        let left = deadline.saturating_duration_since(Instant::now());
        (left / 16).min(SCORING_TIME) + by_size.min(left / 8)
    };
    let search_options = Options {
        deadline: options.deadline.map(|deadline| deadline - spare(deadline)),
        ..*options
    };
    let solution =
        match brief.with_question(|question| search::solve(question, &search_options, observer))? {
            Ok(solution) => solution,
            Err(mut refusal) => {
                refusal
                    .nearest
                    .iter_mut()
                    .for_each(|(figure, value)| *value = brief.stated(*figure, *value));
                return Ok(Outcome::Refused(refusal));
            }
        };
    let (design, moves) = plan(brief, &solution.hardware, &solution.wiring)?;
    // A grid that was preferred may have turned out larger than the most nodes that fit.
    let needs = if brief.request.nodes.is_some() { solution.needs } else { design.needs()? };
    let scores = Scores::of(
        &design.plan.wiring(),
        &needs,
        Effort { deadline: options.deadline, ..Effort::FULL },
    );
    let least = brief
        .home()
        .map_or(0, |home| home.forced + if home.is_settled { solution.least_moves } else { 0 });
    let stated = |(figure, Reached { value, bound })| {
        (figure, Reached { value: brief.stated(figure, value), bound: brief.stated(figure, bound) })
    };
    let solved = solution.solved.into_iter().map(stated).collect();
    Ok(Outcome::Designed(Box::new(Designed {
        design,
        scores,
        solved,
        changes: moves.map(|moves| (moves, least)),
    })))
}

/// The design for a wiring that a search found, and the steps to it from the old wiring, if any.
pub fn plan(
    brief: &Brief,
    hardware: &Hardware,
    wiring: &Wiring,
) -> Result<(Design, Option<MoveList>)> {
    let mut draft = brief.draft(hardware, wiring)?;
    let changes = brief.home().map(|home| carry_over(&home.draft, &mut draft));
    let plan = draft.complete(&brief.settings)?;
    let moves = changes.map(|changes| changes.moves(&plan));
    Ok((Design { request: brief.request.clone(), settings: brief.settings.clone(), plan }, moves))
}
