//! Times the stages of extraction on a sample of each language, and whole indexes of those samples and of
//! locscope's own source.
//!
//! `LOCSCOPE_BENCH_FOLDER` names another folder to index.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use locscope::{Index, IndexOptions, STAGES};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/definitions");
const OWN_SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");
const COPIES: usize = 100;

fn extract(criterion: &mut Criterion) {
    for entry in std::fs::read_dir(SAMPLES).expect("the fixtures are bundled") {
        let entry = entry.expect("the fixtures can be listed");
        let name = entry.file_name().to_string_lossy().into_owned();
        let text = std::fs::read_to_string(entry.path()).expect("the fixtures are text");
        let mut group = criterion.benchmark_group(&name);
        group.throughput(Throughput::Bytes(text.len() as u64));
        for (stage, run) in STAGES {
            assert!(run(&name, &text).is_some_and(|count| count > 0), "the stage `{stage}` finds nothing in {name}");
            group.bench_function(stage, |bencher| bencher.iter(|| run(&name, &text)));
        }
        // Resolution needs a tree, and enough files to outweigh the start of the threads.
        let tree = tempfile::tempdir().expect("there is a temporary folder");
        for copy in 0..COPIES {
            let folder = tree.path().join(format!("copy{copy}"));
            std::fs::create_dir(&folder).and_then(|()| std::fs::write(folder.join(&name), &text)).expect("it has room");
        }
        let options = IndexOptions::default().cache(None);
        let build = || Index::build(tree.path(), &options).unwrap_or_else(|error| panic!("{error}"));
        assert!(build().summary().definitions >= COPIES, "the index finds nothing in {name}");
        group.throughput(Throughput::Bytes((COPIES * text.len()) as u64));
        group.bench_function("index", |bencher| bencher.iter(build));
        group.finish();
    }
}

fn index(criterion: &mut Criterion) {
    let folder = std::env::var("LOCSCOPE_BENCH_FOLDER").unwrap_or_else(|_| OWN_SOURCE.to_owned());
    let options = IndexOptions::default().cache(None);
    let build = || Index::build(&folder, &options).unwrap_or_else(|error| panic!("{error}"));
    let summary = build().summary().clone();
    assert!(summary.definitions > 0 && summary.edges > 0, "{folder} holds no code to index: {summary:?}");

    let mut group = criterion.benchmark_group("index");
    group.throughput(Throughput::Elements(summary.lines)).sample_size(20);
    group.bench_function("lines", |bencher| bencher.iter(build));
    group.finish();
}

criterion_group!(benches, extract, index);
criterion_main!(benches);
