//! What a tree holds, which of its files leave the fast path, and whether that path gives the right definitions.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::catch_unwind;

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use crate::base::text;
use crate::syntax::language::Language;
use crate::syntax::{self, Parsed, Route};
use crate::tree::source::{Entry, Source};

#[derive(Default, Serialize, JsonSchema)]
pub struct Survey {
    #[serde(flatten)]
    pub total: Size,
    pub languages: Vec<LanguageSize>,
    pub parsed_whole: Vec<String>,
    pub with_errors: Vec<String>,
    pub verify: Option<Verification>,
}

#[derive(Clone, Copy, Default, Serialize, JsonSchema)]
pub struct Size {
    pub files: usize,
    pub lines: usize,
    pub bytes: usize,
}

#[derive(Serialize, JsonSchema)]
pub struct LanguageSize {
    pub language: &'static str,
    #[serde(flatten)]
    pub size: Size,
    /// Of extracting and resolving this language's files alone, without a cache.
    pub bytes_per_second: Option<f64>,
    #[serde(skip)]
    pub(super) paths: BTreeSet<String>,
}

#[derive(Default, Serialize, JsonSchema)]
pub struct Verification {
    /// The files whose whole parse met no error.
    pub compared: usize,
    pub disagreements: Vec<Disagreement>,
}

#[derive(Serialize, JsonSchema)]
pub struct Disagreement {
    pub path: String,
    pub only_outline: Vec<String>,
    pub only_whole: Vec<String>,
}

struct Surveyed {
    language: &'static str,
    size: Size,
    route: Route,
    errors: u32,
    /// The definitions that only the outline has, and those that only the whole parse has, if they were compared.
    differences: Option<[Vec<String>; 2]>,
}

impl Survey {
    /// Passes over the files that the index leaves out, and warns of.
    pub fn of(source: &Source, entries: &[Entry], verify: bool) -> Self {
        let read = |entry: &Entry| {
            let bytes = source.read(entry).ok()?;
            catch_unwind(|| Surveyed::of(&entry.path, &bytes, verify)).ok()?
        };
        let files: Vec<_> = entries.par_iter().filter_map(|entry| Some((&entry.path, read(entry)?))).collect();
        let mut survey = Self { verify: verify.then(Verification::default), ..Self::default() };
        let mut languages: BTreeMap<_, (Size, BTreeSet<_>)> = BTreeMap::new();
        for (path, file) in files {
            survey.total.add(file.size);
            let (size, paths) = languages.entry(file.language).or_default();
            size.add(file.size);
            paths.insert(path.clone());
            survey.parsed_whole.extend((file.route != Route::Outline).then(|| path.clone()));
            survey.with_errors.extend((file.errors > 0).then(|| path.clone()));
            if let (Some(verification), Some([only_outline, only_whole])) = (&mut survey.verify, file.differences) {
                verification.compared += 1;
                if !(only_outline.is_empty() && only_whole.is_empty()) {
                    verification.disagreements.push(Disagreement { path: path.clone(), only_outline, only_whole });
                }
            }
        }
        let row = |(language, (size, paths))| LanguageSize { language, size, bytes_per_second: None, paths };
        survey.languages = languages.into_iter().map(row).collect();
        survey
    }
}

impl Size {
    fn add(&mut self, other: Self) {
        self.files += other.files;
        self.lines += other.lines;
        self.bytes += other.bytes;
    }
}

impl Surveyed {
    fn of(path: &str, bytes: &[u8], verify: bool) -> Option<Self> {
        let text = text::decode(bytes)?.text;
        let language = Language::of_file(path, &text)?;
        let parsed = syntax::parse(language, &text).ok()?;
        let whole = verify.then(|| syntax::parse_whole(language, &text).ok()).flatten();
        Some(Self {
            language: language.name,
            size: Size { files: 1, lines: text.lines().count(), bytes: bytes.len() },
            route: parsed.route,
            errors: parsed.errors,
            differences: whole.filter(|whole| whole.errors == 0).map(|whole| differences(&parsed, &whole)),
        })
    }
}

fn differences(first: &Parsed, second: &Parsed) -> [Vec<String>; 2] {
    let (first, second) = (spelled(first), spelled(second));
    [first.difference(&second), second.difference(&first)].map(|rows| rows.map(|(_, row)| row.clone()).collect())
}

fn spelled(parsed: &Parsed) -> BTreeSet<(u32, String)> {
    let symbols = parsed.definitions.iter().filter(|definition| definition.kind.is_symbol());
    let rows = symbols.map(|found| {
        let words = format!("{:?} {:?}", found.visibility, found.kind).to_lowercase();
        (found.line, format!("{words} {} {}-{}", found.id, found.span.start_line, found.span.end_line))
    });
    rows.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn differences_are_told_from_both_sides() {
        let parse = |text| syntax::parse(Language::of_path("a.py").unwrap(), text).unwrap();
        let found = differences(&parse("def a(): 1\ndef b(): 1\n"), &parse("def a(): 1\nclass b: 1\n"));
        assert_eq!(found, [["public function b 2-2"], ["public class b 2-2"]]);
    }
}
