//! Times the stages of extraction in each language, and a whole index, on the bundled fixtures.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use locscope::{Index, IndexOptions, STAGES};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures");

fn extract(criterion: &mut Criterion) {
    for entry in std::fs::read_dir(format!("{FIXTURES}/definitions")).expect("the fixtures are bundled") {
        let entry = entry.expect("the fixtures can be listed");
        let name = entry.file_name().to_string_lossy().into_owned();
        let text = std::fs::read_to_string(entry.path()).expect("the fixtures are text");
        let mut group = criterion.benchmark_group(&name);
        group.throughput(Throughput::Bytes(text.len() as u64));
        for (stage, run) in STAGES {
            group.bench_function(stage, |bencher| bencher.iter(|| run(&name, &text).expect("the fixtures parse")));
        }
        group.finish();
    }
}

fn index(criterion: &mut Criterion) {
    let (folder, options) = (format!("{FIXTURES}/graph"), IndexOptions::default());
    let build = || Index::build(&folder, &options).expect("the fixtures are bundled");
    criterion.bench_function("index the fixtures", |bencher| bencher.iter(build));
}

criterion_group!(benches, extract, index);
criterion_main!(benches);
