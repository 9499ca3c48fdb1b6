//! How good the wirings are at equal time: the whole engine, and with one part switched off.
//!
//!     cargo bench --bench quality [-- PART_OF_A_NAME]

use std::path::Path;
use std::time::{Duration, Instant};

use fnn::score::Scores;
use fnn::search::Options;
use fnn::{Brief, Config, Outcome};

const SEEDS: u64 = 5;
const TIME: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
enum Measure {
    Switches,
    Nodes,
    Uncovered,
    Preferred,
    Bisection,
}

/// A name, what is measured, and a config with `;` between its lines.
const CASES: [(&str, Measure, &str); 13] = [
    ("140 nodes, 6 x 32", Measure::Switches, "nodes = 140; nics = 6; ports = 32"),
    ("130 nodes, 8 x 24", Measure::Switches, "nodes = 130; nics = 8; ports = 24"),
    ("300 nodes, 10 x 40", Measure::Switches, "nodes = 300; nics = 10; ports = 40"),
    (
        "80 nodes, 8 x 28, all@2",
        Measure::Switches,
        "nodes = 80; nics = 8; ports = 28; require = 'all@2'",
    ),
    ("7 x 24", Measure::Nodes, "nics = 7; ports = 24"),
    (
        "512 nodes, 3 x 32, hypercube shuffle",
        Measure::Switches,
        "nodes = 512; nics = 3; ports = 32; require = 'hypercube shuffle'",
    ),
    (
        "1,000 nodes, 4 x 32, stencil",
        Measure::Switches,
        "nics = 4; ports = 32; require = 'stencil:10x10x10'",
    ),
    (
        "4,096 nodes, 3 x 48, torus tree",
        Measure::Switches,
        "nics = 3; ports = 48; require = 'torus:16x16x16 binomial-tree'",
    ),
    (
        "400 nodes, 3 x 24, 44 switches, bruck",
        Measure::Uncovered,
        "nodes = 400; nics = 3; ports = 24; switches = 44; require = 'bruck transpose'",
    ),
    (
        "120 nodes, 4 x 24, fractional",
        Measure::Uncovered,
        "nodes = 120; nics = 4; ports = 24; fractional = true",
    ),
    (
        "96 nodes, 4 x 40, torus preferred",
        Measure::Preferred,
        "nodes = 96; nics = 4; ports = 40; switches = 10; prefer = 'torus:6x4x4'",
    ),
    (
        "60 nodes, 5 x 20, shuffle preferred",
        Measure::Preferred,
        "nodes = 60; nics = 5; ports = 20; switches = 15; prefer = 'ring shuffle'",
    ),
    (
        "90 nodes, 5 x 32, 14 switches",
        Measure::Bisection,
        "nodes = 90; nics = 5; ports = 32; switches = 14",
    ),
];

impl Measure {
    fn title(self) -> &'static str {
        match self {
            Self::Switches => "fewest switches",
            Self::Nodes => "most nodes",
            Self::Uncovered => "fewest pairs uncovered",
            Self::Preferred => "most preferred pairs",
            Self::Bisection => "most links, worst bisection",
        }
    }

    /// `None` if the figure needs a cover and there is none.
    fn of(self, scores: &Scores) -> Option<u64> {
        let figure = match self {
            Self::Uncovered => return Some(scores.required_pairs - scores.covered_pairs),
            Self::Switches => scores.switches as u64,
            Self::Nodes => scores.nodes as u64,
            Self::Preferred => scores.preferred_met,
            Self::Bisection => scores.bisection.worst_links,
        };
        scores.is_covered().then_some(figure)
    }
}

fn mean(
    brief: &Brief,
    measure: Measure,
    crossover: bool,
    constructions: bool,
) -> fnn::Result<String> {
    let tune = matches!(measure, Measure::Preferred | Measure::Bisection);
    let mut figures = Vec::new();
    for seed in 1..=SEEDS {
        let deadline = Some(Instant::now() + TIME);
        let options = Options { seed, deadline, tune, crossover, constructions, ..brief.options() };
        if let Outcome::Designed(designed) = fnn::design(brief, &options, &())? {
            figures.extend(measure.of(&designed.scores));
        }
    }
    let mean = figures.iter().sum::<u64>() as f64 / figures.len() as f64;
    Ok(match SEEDS - figures.len() as u64 {
        0 => format!("{mean:.1}"),
        SEEDS => "no cover".to_owned(),
        failed => format!("{mean:.1} ({failed} without a cover)"),
    })
}

fn main() -> fnn::Result<()> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` runs benchmarks too, without this flag.
    if !words.iter().any(|word| word == "--bench") {
        return Ok(());
    }
    let filter = words.iter().find(|word| !word.starts_with('-')).map_or("", String::as_str);
    println!(
        "| case | goal | whole engine | no crossover | no constructions |\n|---|---|---|---|---|"
    );
    for (name, measure, config) in CASES.into_iter().filter(|case| case.0.contains(filter)) {
        let brief = Brief::new(&Config::parse(&config.replace(';', "\n"), Path::new(name))?)?;
        let engines = [(true, true), (false, true), (true, false)];
        let means: fnn::Result<Vec<String>> = engines
            .into_iter()
            .map(|(crossover, constructions)| mean(&brief, measure, crossover, constructions))
            .collect();
        println!("| {name} | {} | {} |", measure.title(), means?.join(" | "));
    }
    Ok(())
}
