//! An index that starts from an earlier one, or reads only a part, gives what a fresh one does.

use std::collections::BTreeMap;

use locscope::{Index, IndexOptions};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::graph::fixtures;
use crate::support::Project;

type Files = BTreeMap<String, String>;

/// `LOCSCOPE_EDITS` asks for a longer run.
fn steps() -> usize {
    std::env::var("LOCSCOPE_EDITS").map_or(30, |steps| steps.parse().unwrap())
}

fn words(text: &str) -> Vec<&str> {
    text.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|word| !word.is_empty()).collect()
}

/// The fixtures are little but bodies, signatures, imports, supertypes and manifests, so any edit hits one of those.
fn edit(files: &mut Files, original: &Files, random: &mut TestRng) {
    let mut pick = |count: usize| random.random_range(0..count.max(1));
    let (known_path, known_text) = original.iter().nth(pick(original.len())).unwrap();
    let path = files.keys().nth(pick(files.len())).unwrap_or(known_path).clone();
    let text = files.get(&path).unwrap_or(known_text).clone();
    let (own_words, known_words) = (words(&text), words(known_text));
    let mut lines: Vec<String> = text.lines().chain([""]).map(str::to_owned).collect();
    let (line, other_line) = (pick(lines.len()), pick(lines.len()));
    let new_word = known_words.get(pick(known_words.len())).unwrap_or(&"x");
    let line_words = words(text.lines().nth(line).unwrap_or(""));
    let (name, extension) = path.rsplit_once('.').unwrap();
    let folder = known_path.rfind('/').map_or("", |end| &known_path[..=end]);
    let moved = format!("{folder}{}.{extension}", [name.rsplit('/').next().unwrap(), new_word][pick(2)]);
    match pick(14) {
        0 => return drop(files.remove(&path)),
        1 => return drop(files.insert(moved, text)),
        2 => return drop(files.remove(&path).and_then(|text| files.insert(moved, text))),
        3 => return drop(files.insert(known_path.clone(), known_text.clone())),
        4 | 5 => return files.clone_from(original),
        6 => drop(lines.remove(line)),
        7 => lines.swap(line, other_line),
        8 => lines.insert(line, known_text.lines().nth(pick(known_text.lines().count())).unwrap_or("").to_owned()),
        9 => lines = vec![text.replace(own_words.get(pick(own_words.len())).unwrap_or(&"x"), new_word)],
        _ => lines[line] = lines[line].replacen(line_words.get(pick(line_words.len())).unwrap_or(&"x"), new_word, 1),
    }
    files.insert(path, lines.join("\n"));
}

fn are_equal(a: &Index, b: &Index) -> bool {
    a.edges().eq(b.edges())
        && a.symbols().eq(b.symbols())
        && a.summary().languages == b.summary().languages
        && a.warnings() == b.warnings()
}

fn all_of(index: &Index) -> Vec<String> {
    let summary = [format!("{:?} {:?}", index.summary().languages, index.warnings())];
    let symbols = index.symbols().map(|symbol| format!("{symbol:?}"));
    index.edges().map(|edge| format!("{edge:?}")).chain(symbols).chain(summary).collect()
}

pub fn assert_edits_give_fresh_graphs(name: &str, original: Files, steps: usize) {
    let project = Project::folder(&[]);
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[11; 32]);
    let (mut files, mut written) = (original.clone(), Files::new());
    // The edits often come back to the same files.
    let mut fresh_indexes = BTreeMap::new();
    for step in 0..steps {
        written.keys().filter(|path| !files.contains_key(*path)).for_each(|path| project.remove(path));
        let changed: Vec<_> = files.iter().filter(|(path, text)| written.get(*path) != Some(text)).collect();
        changed.iter().for_each(|(path, text)| project.write(path, text));
        let build = |cache| {
            let options = IndexOptions::default().cache(cache).threads(1.try_into().unwrap());
            Index::build(project.path(), &options).unwrap()
        };
        let updated = build(Some(project.cache().to_owned()));
        let fresh = fresh_indexes.entry(files.clone()).or_insert_with(|| build(None));
        if !are_equal(&updated, fresh) {
            let difference = all_of(&updated).into_iter().zip(all_of(fresh)).find(|(a, b)| a != b);
            panic!("{name}, step {step}: {difference:#?}\nafter {changed:#?}");
        }
        written.clone_from(&files);
        edit(&mut files, &original, &mut random);
    }
}

#[test]
fn random_edits_in_every_language_give_the_fresh_graph() {
    for (name, fixture) in fixtures() {
        assert_edits_give_fresh_graphs(&name, fixture.files.into_iter().collect(), steps());
    }
}

#[test]
fn a_question_to_a_warm_index_gets_the_answer_of_the_whole_graph() {
    let mut answers = 0;
    for (name, fixture) in fixtures() {
        let project = Project::folder(&[]);
        fixture.files.iter().for_each(|(path, text)| project.write(path, text));
        let symbols = project.run(&["symbols", "--json"]).json_lines();
        let classes = symbols.iter().filter(|symbol| symbol["kind"] == "class").take(2);
        for symbol in classes.chain(symbols.last()) {
            let [id, own_name] = ["id", "name"].map(|field| symbol[field].as_str().unwrap());
            let pattern = format!("{own_name}*");
            for question in
                [["graph", "--dependents", id], ["graph", "--dependencies", own_name], ["symbols", "--name", &pattern]]
            {
                let [warm, whole] =
                    [&["--json"][..], &["--json", "--no-cache"]].map(|flags| project.run(&[&question, flags].concat()));
                assert_eq!((&warm.stdout, &warm.stderr), (&whole.stdout, &whole.stderr), "{name}: {question:?}");
                answers += warm.stdout.lines().count();
            }
        }
    }
    assert!(answers > 100, "{answers}");
}
