//! Large inputs of the shapes that could cost quadratic time get the right answer, or a warning about a limit, for
//! work that grows as they do.

use locscope::{Base, Change, EdgeKind, Index, IndexOptions, Obstacle, Work};

use crate::incremental::assert_edits_give_fresh_graphs;
use crate::support::Project;

type Files = Vec<(String, String)>;

pub fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

/// The edges of one kind, and the warnings.
fn index(files: Files, kind: EdgeKind) -> (Vec<String>, Vec<String>) {
    let project = Project::folder(&[]);
    files.iter().for_each(|(path, text)| project.write(path, text));
    let index = Index::build(project.path(), &IndexOptions::default()).unwrap();
    let edges = index.edges().filter(|edge| edge.kind == kind).map(|edge| format!("{} {}", edge.from, edge.to));
    (edges.collect(), index.warnings().iter().map(|warning| format!("{}: {}", warning.path, warning.message)).collect())
}

/// Four times the size may take five times the work, where quadratic growth takes sixteen.
#[track_caller]
pub fn assert_linear(kind: Work, size: usize, job: impl Fn(usize) + Sync) {
    let [small, large] = [size, 4 * size].map(|size| Work::of([kind], || job(size)).unwrap().1[0]);
    assert!(small > 0 && large <= 5 * small, "{kind:?}: {small} at size {size}, and {large} at four times that");
}

fn crate_of_globs(count: usize) -> Files {
    let module = |at| {
        (format!("src/m{at}.rs"), format!("use super::*;\npub fn f{at}() {{ f{}(); drop(1); }}\n", (at + 1) % count))
    };
    let root = lines(count, |at| format!("mod m{at};\npub use m{at}::*;\n"));
    (0..count)
        .map(module)
        .chain([("src/lib.rs".into(), root), ("Cargo.toml".into(), "[package]\nname = 'a'\n".into())])
        .collect()
}

#[test]
fn any_number_of_globs_in_a_crates_root_are_followed() {
    assert_linear(Work::LookUps, 75, |count| {
        let (calls, warnings) = index(crate_of_globs(count), EdgeKind::Calls);
        assert_eq!((calls.len(), warnings), (count, vec![]));
        assert!(calls.contains(&format!("src/m{0}.rs::f{0} src/m0.rs::f0", count - 1)));
    });
    assert_edits_give_fresh_graphs("globs", crate_of_globs(70).into_iter().collect(), 40);
}

#[test]
fn any_number_of_re_exports_in_a_barrel_file_are_followed() {
    assert_linear(Work::LookUps, 100, |count| {
        let module = |at| (format!("m{at}.ts"), format!("export function f{at}() {{}}\n"));
        let mut files: Files = (0..count).map(module).collect();
        files.push(("index.ts".into(), lines(count, |at| format!("export * from './m{at}';\n"))));
        files.push(("use.ts".into(), lines(count, |at| format!("import {{ f{at} }} from './index';\nf{at}();\n"))));
        let calls = index(files, EdgeKind::Calls).0;
        assert_eq!(calls.len(), count);
        assert!(calls.contains(&format!("use.ts m{0}.ts::f{0}", count - 1)));
    });
}

#[test]
fn includes_are_followed_round_a_circle() {
    let circle = |count: usize| {
        let header = |at: usize| {
            let (next, called) = ((at + 1) % count, (at + count * 3 / 4) % count);
            let text = format!("#include \"h{next}.h\"\nstatic int f{at}() {{ return f{called}() + g(); }}\n");
            (format!("h{at}.h"), text)
        };
        let files = (0..count).map(header).chain([("other.h".into(), "static int g() { return 1; }\n".into())]);
        assert_eq!(index(files.collect(), EdgeKind::Calls).0.len(), count);
    };
    assert_linear(Work::Inclusions, 50, circle);
    assert_linear(Work::LookUps, 50, circle);
}

#[test]
fn each_limit_of_resolution_gives_a_warning() {
    let classes = lines(100, |at| format!("class C{}(C{at}): pass\n", at + 1));
    let re_export = |at: usize| (format!("m{at}.py"), format!("from m{} import f\n", at + 1));
    let chain = (0..20).map(re_export).chain([("m20.py".into(), "def f(): pass\n".into())]);
    let globs = (0..300).map(|at| (format!("m{at}.py"), format!("from m{} import *\nmissing()\n", at + 1)));
    for (files, cause) in
        [(vec![("a.py".into(), classes)], "ancestors"), (chain.collect(), "re-exports"), (globs.collect(), "wildcard")]
    {
        let warnings = index(files, EdgeKind::Calls).1;
        assert!(!warnings.is_empty() && warnings.iter().all(|warning| warning.contains(cause)), "{warnings:?}");
    }
}

#[test]
fn very_many_like_go_interfaces_are_matched_within_their_packages() {
    let text =
        "package p\ntype I interface{A();B();C()}\ntype T struct{}\nfunc (T) A(){}\nfunc (T) B(){}\nfunc (T) C(){}\n";
    let overrides =
        |count| index((0..count).map(|at| (format!("p{at}/a.go"), text.to_owned())).collect(), EdgeKind::Overrides);
    let counts = |count| {
        let (edges, warnings) = overrides(count);
        (edges.len(), warnings.len())
    };
    assert_eq!(counts(10), (3 * 10 * 10, 0));
    assert_linear(Work::InterfacePairs, 300, |count| assert_eq!(counts(count), (3 * count, count)));
}

#[test]
fn sections_of_one_file_apply_in_any_order() {
    let section = |at: usize| {
        format!("--- a/d.csv\n+++ b/d.csv\n@@ -{0},3 +{0},3 @@\n w{at}\n-w{0}\n+x\n w{1}\n", at + 1, at + 2)
    };
    let project = Project::folder(&[("d.csv", &lines(500, |at| format!("w{at}\n")))]);
    project.write("down.patch", lines(100, |at| section(5 * at)));
    project.write("up.patch", lines(100, |at| section(5 * (99 - at))));
    let score = project.command("score --reference down.patch --candidate up.patch --roles all --json").json();
    assert_eq!((score["line"]["f1"].as_f64(), score["line"]["hit"].as_array().unwrap().len()), (Some(1.0), 100));

    assert_linear(Work::PatchLines, 100, |count| {
        project.write("d.csv", lines(5 * count, |at| format!("w{at}\n")));
        let patch = Change::patch("down", lines(count, |at| section(5 * at)));
        let applied = Base::folder(project.path()).unwrap().apply(&patch).unwrap();
        assert_eq!(applied.footprint().files[0].lines.len(), count);
    });

    // Out of order, each section goes through the whole file, so the limit on searching must end it.
    project.write("d.csv", lines(1000, |at| format!("w{at}\n")) + &"x".repeat(4_000_000));
    let patch = Change::patch("up", lines(200, |at| section(5 * (199 - at))));
    let applied = Base::folder(project.path()).unwrap().apply(&patch).unwrap();
    assert_eq!(applied.unplaced().last().map(|it| it.reason), Some(Obstacle::SearchLimit));
}
