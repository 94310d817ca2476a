use super::*;
use crate::analysis::footprint::tests::samples::samples;
use crate::analysis::footprint::tests::{edited, file};
use crate::base::{ChangedFile, Content, Role};

fn score(reference: &[ChangedFile], candidate: &[ChangedFile], options: &ScoreOptions) -> Score {
    Score::of(&Footprint::of(reference), &Footprint::of(candidate), options)
}

fn levels(score: &Score) -> [&Level; 5] {
    let [class, function, line] = [&score.class, &score.function, &score.line].map(|it| it.as_ref().unwrap());
    [&score.folder, &score.file, class, function, line]
}

fn figures(level: &Level) -> [Option<f64>; 3] {
    [level.precision, level.recall, level.f1]
}

fn touch(path: &str) -> ChangedFile {
    file(path, "x = 1\n", "x = 2\n")
}

#[test]
fn each_level_compares_its_own_set_in_every_language() {
    for sample in samples() {
        let (text, other) = (sample.text(), sample.path.replace("src", "lib"));
        let edit = |path: &str, calls: &[&str]| {
            file(path, &text, &calls.iter().fold(text.clone(), |text, call| text.replace(call, "7")))
        };
        let reference =
            [edit(&sample.path, &["nepo_work(1, 2, 3)", "10"]), edit(&other, &["tuhs_work(1, 2, 3)", "10"])];
        let candidate = [edit(&sample.path, &["nepo_work(1, 2, 3)", "kcol_work(1, 2, 3)", "10"])];
        let options = ScoreOptions::default();
        let (whole, half) = (score(&reference, &reference, &options), score(&reference, &candidate, &options));
        assert!(levels(&whole).iter().all(|level| figures(level) == [Some(1.0); 3]));
        let [folder, file, class, function, line] = levels(&half);
        assert_eq!((&folder.hit, &folder.missed), (&vec!["src".to_owned()], &vec!["lib".to_owned()]));
        assert_eq!([figures(file), figures(class)], [[Some(1.0), Some(0.5), Some(2.0 / 3.0)]; 2]);
        assert_eq!(function.hit, [format!("{}::{}", sample.path, sample.id("open"))]);
        assert_eq!(function.missed, [format!("{other}::{}", sample.id("shut"))]);
        assert_eq!(function.extra, [format!("{}::{}", sample.path, sample.id("lock"))]);
        assert_eq!(figures(line), [Some(2.0 / 3.0), Some(0.5), Some(4.0 / 7.0)]);
    }
}

#[test]
fn additions_stand_apart_and_an_empty_reference_set_has_no_figures() {
    for sample in samples() {
        let adding = |name| [file(&sample.path, &sample.text(), &sample.text_of(&["open", "shut", "lock", name]))];
        let score = score(&adding("peek"), &adding("look"), &ScoreOptions::default());
        assert_eq!((score.file.f1, figures(&score.function.unwrap())), (Some(1.0), [None; 3]));
        let added = score.added.function.unwrap();
        assert_eq!((added.hit.len(), added.missed.len(), added.extra.len()), (0, 1, 1));
    }
    let new = [file("new/a.py", "", "class A: pass\n")];
    let score = score(&new, &new, &ScoreOptions::default());
    assert!(levels(&score).iter().all(|level| figures(level) == [None; 3]));
    assert_eq!((score.added.file.hit, score.added.class.unwrap().f1), (vec!["new/a.py".to_owned()], Some(1.0)));
}

#[test]
fn an_empty_candidate_scores_zero() {
    let score = score(&[edited("a.py", &samples()[0].text(), "nepo", "x")], &[], &ScoreOptions::default());
    assert!(levels(&score).iter().all(|level| figures(level) == [Some(0.0); 3]));
    assert_eq!(score.folder.missed, ["."]);
}

#[test]
fn a_rename_and_an_edit_meet_at_the_old_id() {
    for sample in samples() {
        let text = sample.text();
        let renamed = [file(&sample.path, &text, ""), file(&sample.path.replace("src", "to"), "", &text)];
        let score = score(&renamed, &[edited(&sample.path, &text, "nepo", "x")], &ScoreOptions::default());
        assert_eq!((score.file.f1, score.folder.f1), (Some(1.0), Some(1.0)));
        assert_eq!(figures(&score.function.unwrap()), [Some(1.0), Some(1.0 / 3.0), Some(0.5)]);
    }
}

#[test]
fn roles_and_globs_choose_the_files_and_the_rest_is_listed() {
    let change = ["README.md", "a.py", "gen/deep/b.py", "setup.py", "tests/c.py"].map(touch);
    let default = ScoreOptions::default;
    for (options, counted, left_out) in [
        (default(), "a.py gen/deep/b.py", "test docs config"),
        (default().roles(Role::ALL.to_vec()), "README.md a.py gen/deep/b.py setup.py tests/c.py", ""),
        (default().roles([Role::Source, Role::Docs]), "README.md a.py gen/deep/b.py", "test config"),
        (default().exclude("gen/").unwrap(), "a.py", "test docs config excluded"),
        (default().exclude("b.py").unwrap().exclude("/c.*").unwrap(), "a.py", "test docs config excluded"),
        (default().exclude("/a.*").unwrap(), "gen/deep/b.py", "test docs config excluded"),
        (default().exclude("gen/*.py").unwrap(), "a.py gen/deep/b.py", "test docs config"),
    ] {
        let score = score(&change, &change, &options);
        let reasons: Vec<_> = score.left_out.iter().map(|row| row.reason.name()).collect();
        assert_eq!((score.file.hit.join(" "), reasons.join(" ")), (counted.to_owned(), left_out.to_owned()));
        assert_eq!(score.line.unwrap().hit.len(), score.file.hit.len());
    }
    assert!(default().exclude("a[").unwrap_err().to_string().starts_with("a[: not a glob"));
}

#[test]
fn a_reference_without_tests_vouches_for_its_own_files_only() {
    let options = ScoreOptions::default().reference_has_no_tests(true);
    let score = score(&[touch("tests/kit.py")], &["tests/kit.py", "tests/test_a.py"].map(touch), &options);
    assert_eq!(figures(&score.file), [Some(1.0); 3]);
    let [row] = &score.left_out[..] else { panic!("{score:?}") };
    assert_eq!((&*row.id, row.in_reference, row.in_candidate), ("tests/test_a.py", false, true));
}

#[test]
fn tests_inside_a_source_file_are_left_out_at_every_finer_level() {
    let text = "struct A;\nfn f() { one() }\nimpl A {\n    #[cfg(test)]\n    fn t() { one() }\n}\n";
    let candidate = [file("a.rs", text, &text.replace("one", "two"))];
    let score = score(&[edited("a.rs", text, "one", "two")], &candidate, &ScoreOptions::default());
    assert!(levels(&score).iter().all(|level| level.extra.is_empty()));
    assert_eq!(score.left_out.iter().map(|row| &*row.id).collect::<Vec<_>>(), ["a.rs::A", "a.rs::A.t"]);
}

#[test]
fn cosmetic_edits_count_unless_they_are_ignored() {
    for sample in samples() {
        let text = sample.text();
        let reference = [file(&sample.path, &text, &text.replace("nepo_work", "other").replace("10", "11"))];
        let spaced = text.replace("nepo_work(", "nepo_work( ").replace("10", " 10");
        let candidate = [file(&sample.path, &text, &spaced)];
        for (ignore, wanted) in [(false, 1.0), (true, 0.0)] {
            let score = score(&reference, &candidate, &ScoreOptions::default().ignore_cosmetic(ignore));
            assert_eq!(levels(&score).map(|level| level.f1), [Some(wanted); 5], "{}", sample.path);
        }
    }
}

#[test]
fn outermost_folds_nested_functions_old_and_new() {
    let text = "def f():\n    one()\n    def g():\n        def h():\n            two()\n";
    let reference = [edited("a.py", text, "one", "six")];
    for (from, to) in [("two", "six"), ("    def g", "    def new(): pass\n    def g")] {
        for (outermost, wanted) in [(false, 0.0), (true, 1.0)] {
            let score =
                score(&reference, &[edited("a.py", text, from, to)], &ScoreOptions::default().outermost(outermost));
            assert_eq!(score.function.unwrap().f1, Some(wanted));
        }
    }
}

#[test]
fn without_a_repository_the_finer_levels_are_unknown() {
    let named = ChangedFile { path: "a.py".into(), before: Some(Content::Opaque), after: Some(Content::Opaque) };
    let footprint = Footprint::of_paths(&[named]);
    let score = Score::of(&footprint, &footprint, &ScoreOptions::default());
    assert_eq!((score.file.f1, &score.class, &score.function, &score.line), (Some(1.0), &None, &None, &None));
    assert!(footprint.warnings.is_empty());
}

#[test]
fn an_empty_exclude_glob_is_refused() {
    assert!(ScoreOptions::default().exclude("").unwrap_err().to_string().contains("empty glob"));
}
