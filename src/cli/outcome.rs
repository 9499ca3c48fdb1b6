//! The outcome of `fnn design` and `fnn export`, in words.

use std::path::Path;

use fnn::folder::Written;
use fnn::plan::Plan;
use fnn::score::Scores;
use fnn::search::{Figure, Reached, Refusal};
use fnn::words::{count, number};
use fnn::{Designed, Note, Result};

use super::print;

const SHOWN_PAIRS: usize = 5;

pub fn refusal(refusal: &Refusal) -> String {
    let mut text = format!("impossible: {}\n", refusal.proof);
    if !refusal.nearest.is_empty() {
        text += "The nearest requests that could work, each changing one figure:\n";
    }
    for (figure, value) in &refusal.nearest {
        text += &format!("  {} {value}\n", figure.flag());
    }
    text + "Or add --fractional, to cover as much as this hardware can."
}

pub fn report(designed: &Designed, folder: &Path, written: &Written) -> Result<()> {
    let Designed { design, scores, solved, changes } = designed;
    let mut rows = score_rows(&design.plan, scores);
    rows.splice(1..1, solved.iter().map(|&(figure, reached)| solved_row(figure, reached)));
    if let Some((moves, least)) = changes {
        let touched = moves.moved + moves.replugged;
        let proof = match () {
            () if !scores.is_covered() => String::new(),
            () if touched <= *least || touched == 0 => "; proved least".to_owned(),
            () => format!("; not proved least (at least {} needed)", count(*least, "move")),
        };
        rows.push(("moves", format!("{}{proof}", moves.summary())));
    }
    report_written(rows, folder, written)?;
    if scores.is_covered() { Ok(()) } else { print::out(shortfall(designed)) }
}

pub fn score_rows(plan: &Plan, scores: &Scores) -> Vec<(&'static str, String)> {
    scores.summary(plan.gbps, &|switch| plan.switches[switch].name.clone())
}

/// Prints `rows`, the kit's figures and its files, and then its remarks and warnings.
pub fn report_written(
    mut rows: Vec<(&str, String)>,
    folder: &Path,
    written: &Written,
) -> Result<()> {
    for note in &written.notes {
        if let Note::Figure(title, figure) = note {
            rows.push((title, figure.clone()));
        }
    }
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    rows.push(("written", format!("{}: {}", folder.display(), written.entries.join(", "))));
    print::rows(&rows)?;
    for note in &written.notes {
        match note {
            Note::Figure(..) => {}
            Note::Remark(text) => print::note(text),
            Note::Warning(text) => print::warning(text),
        }
    }
    Ok(())
}

fn solved_row(figure: Figure, Reached { value, bound }: Reached) -> (&'static str, String) {
    let (title, limit) = match figure {
        Figure::Nodes => ("most nodes", "at most"),
        Figure::Nics => ("fewest NICs", "at least"),
        Figure::Ports => ("fewest ports", "at least"),
        Figure::Switches => ("fewest switches", "at least"),
    };
    let standing = match value.abs_diff(bound) {
        0 => "optimal".to_owned(),
        gap => format!("{} from the proved bound of {limit} {}", number(gap), number(bound)),
    };
    (title, format!("{} ({standing})", number(value)))
}

fn shortfall(Designed { design, scores, .. }: &Designed) -> String {
    let name = |node: u32| &design.plan.nodes[node as usize].name;
    let pairs: Vec<String> = scores
        .uncovered
        .iter()
        .take(SHOWN_PAIRS)
        .map(|&(a, b)| format!("{} and {}", name(a), name(b)))
        .collect();
    let short = count(scores.required_pairs - scores.covered_pairs, "required pair");
    let way_on = match design.request.fractional {
        true => "`--emit network` routes pairs that share no switch through other nodes.",
        false => {
            "No proof rules out a full cover: try a longer --time, another --seed, or more hardware."
        }
    };
    format!(
        "\nNOT COVERED: this wiring leaves {short} short, such as {}.\n{way_on}",
        pairs.join("; ")
    )
}
