//! The time of the searches and scores that a run spends most of its time in.

use std::path::Path;

use criterion::{Criterion, criterion_group, criterion_main};
use fnn::score::{Effort, Scores};
use fnn::search::Options;
use fnn::{Brief, Config, Designed, Outcome};

const NAK: &str = "nodes = 64\nnics = 4\nports = 24\nswitches = 11\n";
const SPARSE: &str =
    "nodes = 4096\nnics = 4\nports = 32\nswitches = 512\nrequire = 'ring hypercube torus:16x16x16'";

fn brief(config: &str) -> Brief {
    Config::parse(config, Path::new("bench"))
        .and_then(|config| Brief::new(&config))
        .expect("the config is sound")
}

fn design(brief: &Brief, options: &Options) -> Box<Designed> {
    match fnn::design(brief, options, &()) {
        Ok(Outcome::Designed(designed)) => designed,
        other => panic!("no design: {other:?}"),
    }
}

/// Searches that do not reach their goal do a set amount of work, so they time the inner loops.
fn searches(criterion: &mut Criterion) {
    let preferring = format!("{NAK}prefer = 'hypercube ring'");
    for (name, config, tune, work) in [
        ("cover NAK", NAK, false, 1.0),
        ("weigh a plane", "nodes = 329\nnics = 6\nports = 64\nswitches = 31", false, 1.0),
        ("repair all pairs", "nodes = 42\nnics = 7\nports = 7\nswitches = 43", false, 0.01),
        ("layer and repair a sparse demand", SPARSE, false, 1.0),
        ("anneal the bisection", NAK, true, 0.02),
        ("anneal preferred pairs", &preferring, true, 0.02),
    ] {
        let brief = brief(config);
        let mut options = Options { tune, work, ..brief.options() };
        criterion.bench_function(name, |bencher| {
            bencher.iter(|| {
                options.seed += 1;
                design(&brief, &options)
            });
        });
    }
}

fn scores(criterion: &mut Criterion) {
    for (name, config) in [
        ("score NAK", NAK),
        (
            "score 24 switches",
            "nodes = 128\nnics = 3\nports = 16\nswitches = 24\nrequire = 'hypercube shuffle'",
        ),
        ("score 4,096 nodes, all pairs", "nodes = 4096\nnics = 9\nports = 512\nswitches = 73"),
        ("score 4,096 nodes, sparse", SPARSE),
    ] {
        let design = design(&brief(config), &Options { tune: false, ..Options::default() }).design;
        let (wiring, needs) = (design.plan.wiring(), design.needs().expect("the patterns fit"));
        criterion.bench_function(name, |bencher| {
            bencher.iter(|| Scores::of(&wiring, &needs, Effort::FULL))
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = searches, scores
}
criterion_main!(benches);
