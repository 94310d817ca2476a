//! Each file in `fixtures/graph` is a small repository with its expected edges beside the code.
//!
//! A comment `file: PATH` starts a file. A comment at the end of a line lists all the edges whose references stand on
//! it, between semicolons: `calls: ID`, `imports: ID`, `inherits: ID`, or `may call: ID` for an ambiguous call. The
//! id of a symbol in the same file has no path. An edge that is not listed fails the test.
//!
//! Those in `fixtures/edges` list the other kinds in the same way: `overrides: ID`, `uses: ID`, `declares: ID`, and
//! `may use: ID` and the like.

use std::collections::BTreeSet;
use std::path::Path;

use locscope::{Certainty, EdgeKind, Index, IndexOptions};

use crate::support::Project;

const LABELS: [&str; 10] = [
    "calls: ",
    "may call: ",
    "imports: ",
    "inherits: ",
    "overrides: ",
    "may override: ",
    "uses: ",
    "may use: ",
    "declares: ",
    "may declare: ",
];

/// Each folder of fixtures, with the kinds of edges that they list.
const FOLDERS: [(&str, [EdgeKind; 3]); 2] = [
    ("fixtures/graph", [EdgeKind::Calls, EdgeKind::Imports, EdgeKind::Inherits]),
    ("fixtures/edges", [EdgeKind::Overrides, EdgeKind::Uses, EdgeKind::Declares]),
];

#[derive(Default)]
pub struct Fixture {
    pub files: Vec<(String, String)>,
    edges: BTreeSet<String>,
    kinds: Vec<EdgeKind>,
}

pub fn fixtures() -> Vec<(String, Fixture)> {
    let mut fixtures = Vec::new();
    for (folder, kinds) in FOLDERS {
        for entry in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap() {
            let path = entry.unwrap().path();
            let fixture = Fixture { kinds: kinds.to_vec(), ..parse(&std::fs::read_to_string(&path).unwrap()) };
            fixtures.push((path.display().to_string(), fixture));
        }
    }
    fixtures
}

fn parse(text: &str) -> Fixture {
    let marker = if text.starts_with('#') { "# " } else { "// " };
    let mut fixture = Fixture::default();
    for line in text.lines() {
        if let Some(path) = line.strip_prefix(marker).and_then(|comment| comment.strip_prefix("file: ")) {
            fixture.files.push((path.to_owned(), String::new()));
            continue;
        }
        let is_expectation = |(_, comment): &(&str, &str)| LABELS.iter().any(|label| comment.starts_with(label));
        let (code, expected) = line.rsplit_once(marker).filter(is_expectation).unwrap_or((line, ""));
        let (path, content) = fixture.files.last_mut().expect("a fixture starts with a file");
        *content += &format!("{}\n", code.trim_end());
        let number = content.lines().count();
        fixture.edges.extend(expected.split_terminator("; ").map(|edge| format!("{path}:{number} {edge}")));
    }
    fixture
}

fn index(files: impl IntoIterator<Item = (String, String)>, threads: usize) -> Index {
    let project = Project::folder(&[]);
    files.into_iter().for_each(|(path, text)| project.write(&path, text));
    let index = Index::build(project.path(), &IndexOptions::default().threads(threads.try_into().unwrap())).unwrap();
    assert_eq!(index.warnings(), []);
    index
}

fn edges(index: &Index, kinds: &[EdgeKind]) -> BTreeSet<String> {
    let edges = index.edges().filter(|edge| kinds.contains(&edge.kind)).map(|edge| {
        let kind = format!("{:?}", edge.kind).to_lowercase();
        let label = match edge.certainty {
            Certainty::Resolved => kind,
            _ => format!("may {}", kind.trim_end_matches('s')),
        };
        let target = edge.to.to_string();
        let target = target.strip_prefix(&format!("{}::", edge.path)).unwrap_or(&target);
        format!("{}:{} {label}: {target}", edge.path, edge.line)
    });
    edges.collect()
}

#[test]
fn every_fixture_has_exactly_its_edges() {
    let mut faults = Vec::new();
    for (name, fixture) in fixtures() {
        let found = edges(&index(fixture.files, 2), &fixture.kinds);
        faults.extend(fixture.edges.difference(&found).map(|edge| format!("{name}: missing {edge}")));
        faults.extend(found.difference(&fixture.edges).map(|edge| format!("{name}: unexpected {edge}")));
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn line_ends_byte_order_marks_and_threads_change_no_edge() {
    for (name, fixture) in fixtures() {
        let saved =
            fixture.files.iter().map(|(path, text)| (path.clone(), format!("\u{feff}{}", text.replace('\n', "\r\n"))));
        assert_eq!(edges(&index(saved, 1), &fixture.kinds), edges(&index(fixture.files, 4), &fixture.kinds), "{name}");
    }
}

/// A panic while a file is read would show as a warning.
#[test]
fn code_that_is_cut_off_or_lacks_a_character_is_still_read() {
    let mut broken = Vec::new();
    let is_manifest = |path: &str| {
        [".toml", ".json", ".mod", "proj", ".projitems", ".props"].iter().any(|ending| path.ends_with(ending))
    };
    for (path, text) in fixtures().into_iter().flat_map(|(_, fixture)| fixture.files).filter(|it| !is_manifest(&it.0)) {
        for (at, character) in text.char_indices().filter(|(_, character)| character.is_ascii_punctuation()) {
            let (head, tail) = (&text[..at], &text[at + character.len_utf8()..]);
            broken.push((format!("cut{at}/{path}"), format!("{head}{character}")));
            broken.push((format!("less{at}/{path}"), format!("{head}{tail}")));
        }
    }
    let project = Project::packed(broken);
    let index = Index::build(project.path(), &IndexOptions::default()).unwrap();
    // The copies of one extension method are overloads of each other.
    let warnings: Vec<_> = index.warnings().iter().filter(|it| !it.message.contains("overloads")).collect();
    assert_eq!((warnings, index.summary().files_left_out), (vec![], 0));
    assert!(index.summary().files > 10_000, "{}", index.summary().files);
}

#[test]
fn deep_nesting_and_long_chains_spare_the_rest_of_the_file() {
    for body in [
        format!("{}1{}", "g(".repeat(900), ")".repeat(900)),
        format!("g(){}", ".h()".repeat(20_000)),
        format!("{}1", "x => ".repeat(2_000)),
        format!("{}1{}", "(x) as typeof a[".repeat(200), "]".repeat(200)),
        format!("x as {}B", "A extends B ? A : ".repeat(2_000)),
        format!("0; {}g()", "if (g(x)) x.h(); else ".repeat(2_000)),
    ] {
        let text = format!("function last() {{ first() }}\nfunction first() {{ return {body} }}\n");
        for path in ["a.js", "a.ts"] {
            let found = edges(&index([(path.to_owned(), text.clone())], 1), &[EdgeKind::Calls]);
            assert!(found.contains(&format!("{path}:1 calls: first")));
        }
    }
}
