//! The tests that a change deletes, empties or puts where no runner finds them.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::renames::{FilePair, Located, follow};
use super::sides::text_of;
use super::substance::unparsed_code_lines;
use super::test_cases::{TestCase, has_test_name, test_cases};
use crate::base::{ChangedFile, Role};
use crate::syntax;

/// A test that is this similar to a new one was renamed. In thousandths.
const LEAST_SIMILARITY: usize = 700;
/// How many new tests a lost one is compared with. This bounds the search.
const MOST_COMPARED: usize = 256;

/// A whole file of tests, or one test in it.
#[derive(Debug)]
pub struct LostTest {
    pub path: String,
    /// That of the test, or else the path.
    pub id: String,
    /// At the base. Empty for a whole file.
    pub lines: Range<u32>,
}

pub fn lost_tests(changed: &[ChangedFile]) -> Vec<LostTest> {
    let files = follow(changed);
    let old: Vec<_> = files.iter().map(|file| tests_in(file.before)).collect();
    let mut missing: Vec<(usize, &TestCase)> =
        old.iter().enumerate().flat_map(|(file, tests)| tests.iter().map(move |test| (file, test))).collect();
    if !missing.is_empty() {
        let mut new: Vec<_> = files.iter().flat_map(|file| tests_in(file.after)).map(Some).collect();
        drop_kept(&mut missing, &mut new, |test| test.id.clone(), |_, _| true);
        drop_kept(&mut missing, &mut new, |test| test.name.clone(), |_, _| true);
        let is_alike = |old: &TestCase, new: &TestCase| old.words.similarity(&new.words) >= LEAST_SIMILARITY;
        drop_kept(&mut missing, &mut new, |test| test.words.clone(), |_, _| true);
        drop_kept(&mut missing, &mut new, |_| (), is_alike);
    }
    let mut lost = Vec::new();
    for (at, file) in files.iter().enumerate() {
        let Some(Located { path, .. }) = file.before else { continue };
        // The tests of a file may all have moved to others, so it is judged as a whole only if none is known.
        if old[at].is_empty() && is_lost_whole(file) {
            lost.push(LostTest { path: path.to_owned(), id: path.to_owned(), lines: 0..0 });
        }
    }
    lost.extend(missing.into_iter().filter_map(|(file, test)| {
        Some(LostTest { path: files[file].before?.path.to_owned(), id: test.id.clone(), lines: test.lines.clone() })
    }));
    lost
}

/// Takes from both lists each old test and a new one that has its key and stands in for it.
fn drop_kept<K: std::hash::Hash + Eq>(
    missing: &mut Vec<(usize, &TestCase)>,
    new: &mut [Option<TestCase>],
    key: impl Fn(&TestCase) -> K,
    is_alike: impl Fn(&TestCase, &TestCase) -> bool,
) {
    let mut by_key: FxHashMap<K, Vec<usize>> = FxHashMap::default();
    for (at, test) in new.iter().enumerate().rev() {
        if let Some(test) = test {
            by_key.entry(key(test)).or_default().push(at);
        }
    }
    missing.retain(|&(_, old)| {
        let Some(open) = by_key.get_mut(&key(old)) else { return true };
        let fits = |&at: &usize| new[open[at]].as_ref().is_some_and(|it| it.is_found_like(old) && is_alike(old, it));
        let Some(at) = (0..open.len()).rev().take(MOST_COMPARED).find(fits) else { return true };
        new[open.remove(at)] = None;
        false
    });
}

fn tests_in(file: Option<Located>) -> Vec<TestCase> {
    let (Some(located), Ok((Some(language), text))) = (file, text_of(file)) else { return Vec::new() };
    let role = located.role();
    if role != Role::Test && language.grammar().definitions.test.is_empty() {
        return Vec::new();
    }
    syntax::parse(language, &text).map(|parsed| test_cases(located.path, role, &parsed)).unwrap_or_default()
}

fn is_lost_whole(file: &FilePair) -> bool {
    let Some(old) = file.before.filter(|old| old.role() == Role::Test) else { return false };
    let stays = |new: Located| {
        let is_hidden =
            new.bytes().is_none() && old.bytes().is_some() && text_of(Some(new)).is_err_and(|it| it.is_some());
        let keeps_name = has_test_name(new.path) || !has_test_name(old.path);
        new.role() == Role::Test && keeps_name && !is_hidden && holds_code(new)
    };
    holds_code(old) && !file.after.is_some_and(stays)
}

/// What has no text, such as an image, holds something.
fn holds_code(file: Located) -> bool {
    match text_of(Some(file)) {
        Ok((Some(language), text)) => !syntax::fingerprint(language, &text).is_ok_and(|marks| marks.is_empty()),
        Ok((None, text)) => unparsed_code_lines(file.path, &text) > 0,
        Err(_) => true,
    }
}
