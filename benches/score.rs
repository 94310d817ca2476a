//! Scores the bundled example through the public facade, as a reward function would.

use criterion::{Criterion, criterion_group, criterion_main};
use locscope::{Base, Change, Reference, ScoreOptions};

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/example");

fn score_example(criterion: &mut Criterion) {
    let read = |name| std::fs::read(format!("{EXAMPLE}/{name}")).expect("the example is bundled");
    let (reference, candidate) = (read("reference.patch"), read("agent.patch"));
    let options = ScoreOptions::default();
    let score = || {
        let base = Base::folder(format!("{EXAMPLE}/repo"))?;
        Reference::new(base, &Change::patch("reference", &reference))?
            .score(&Change::patch("agent", &candidate), &options)
    };
    criterion.bench_function("score the example", |bencher| bencher.iter(|| score().expect("the example applies")));
}

criterion_group!(benches, score_example);
criterion_main!(benches);
