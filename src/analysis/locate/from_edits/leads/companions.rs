//! Files that go with an edited file as a whole: what is generated from it, what it tests, and what lies beside it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::super::Edits;
use super::{Lead, Leading, SuggestionKind};
use crate::analysis::locate::corpus::{Corpus, stem_of};
use crate::analysis::locate::question::Knowledge;
use crate::analysis::locate::signal::Tally;
use crate::analysis::locate::terms::plain;
use crate::base::{Role, file_name, folder_of};

/// A generated file names its source within so many bytes.
const HEADER_BYTES: usize = 2000;
const TEST_AFFIXES: [&str; 5] = ["integrationtest", "tests", "test", "spec", "suite"];

pub fn leads(known: Knowledge<'_>, edits: &Edits) -> Vec<(&'static str, Leading)> {
    vec![
        ("generated", generated(known, edits)),
        ("subject_of_test", subjects(known.corpus, edits)),
        ("beside_tests", idle_folders(known.corpus, edits, true)),
        ("beside_new_files", idle_folders(known.corpus, edits, false)),
    ]
}

/// The generated files whose headers name an edited file.
fn generated(known: Knowledge<'_>, edits: &Edits) -> Leading {
    let (corpus, mut tally) = (known.corpus, Tally::new(known.corpus.files.len()));
    let sources = edits.code().filter(|text| text.role != Role::Generated && !text.is_new && text.path.contains('.'));
    let mut by_name = FxHashMap::<_, Vec<_>>::default();
    sources.for_each(|text| by_name.entry(file_name(&text.path)).or_default().push(text.path.as_str()));
    let holders = corpus.holders(by_name.keys().map(|name| stem_of(name)));
    let mut files: Vec<_> = by_name.keys().flat_map(|name| holders.of(stem_of(name))).copied().collect();
    files.retain(|&file| corpus.files[file].role == Role::Generated && corpus.files[file].is_ranked);
    files.sort_unstable();
    files.dedup();
    for file in files {
        let bytes = known.source.read(&corpus.files[file].entry).unwrap_or_default();
        let header = String::from_utf8_lossy(&bytes[..bytes.len().min(HEADER_BYTES)]);
        // The header ends where the code begins, which may import a file that it was not made from.
        let comments = header.lines().take_while(|line| !line.starts_with(char::is_alphabetic));
        let paths = comments.flat_map(|line| line.split(|it: char| it.is_whitespace() || "\"'`(),:=".contains(it)));
        for named in paths.map(|path| path.trim_start_matches(['.', '/']).trim_end_matches('.')) {
            let fits = |path: &&&str| path.ends_with(named) || named.ends_with(**path);
            if let Some(source) = by_name.get(file_name(named)).into_iter().flatten().find(fits) {
                let sentence = format!("is generated from {source}, which changed; generate it again");
                tally.add(file, 1.0, Lead::of_file(SuggestionKind::Generated, source, sentence));
            }
        }
    }
    tally.greatest_only()
}

/// The files that an edited test is named after.
fn subjects(corpus: &Corpus<'_>, edits: &Edits) -> Leading {
    let mut tests = FxHashMap::default();
    for text in edits.texts.iter().filter(|text| text.role == Role::Test) {
        let name = plain(stem_of(&text.path));
        let bare = TEST_AFFIXES.iter().find_map(|affix| name.strip_suffix(affix).or(name.strip_prefix(affix)));
        tests.insert(bare.unwrap_or(&name).to_owned(), (text.path.as_str(), Vec::new()));
    }
    for file in
        (0..corpus.files.len()).filter(|&it| corpus.files[it].role == Role::Source && corpus.files[it].is_standard)
    {
        tests.get_mut(&plain(stem_of(corpus.path(file)))).into_iter().for_each(|(_, files)| files.push(file));
    }
    let mut tests: Vec<_> = tests.into_values().collect();
    tests.sort_unstable();
    let mut tally = Tally::new(corpus.files.len());
    for (test, mut files) in tests {
        let shared_folders = |file: usize| {
            let [own, other] = [corpus.path(file), test].map(|path| folder_of(path).rsplit('/'));
            own.zip(other).take_while(|(own, other)| own == other).count()
        };
        let nearest = files.iter().map(|&file| shared_folders(file)).max();
        files.retain(|&file| Some(shared_folders(file)) == nearest);
        if files.iter().all(|&file| corpus.files[file].is_ranked) {
            let lead =
                Lead::of_file(SuggestionKind::Tested, test, format!("is unchanged, although its test {test} changed"));
            files.iter().for_each(|&file| tally.add(file, 1.0 / files.len() as f32, lead.clone()));
        }
    }
    tally.greatest_only()
}

/// The files of a folder in which the change edits no code, although it edits a test there or adds a file.
fn idle_folders(corpus: &Corpus<'_>, edits: &Edits, of_tests: bool) -> Leading {
    // A test's folder often mirrors that of its subject, so folders are known by their last names.
    let key = |path| if of_tests { file_name(folder_of(path)) } else { folder_of(path) };
    let busy: FxHashSet<_> = edits.code().filter(|text| !text.is_new).map(|text| key(&text.path)).collect();
    let is_wanted = |role, is_new| if of_tests { role == Role::Test } else { role == Role::Source && is_new };
    let causes = edits.texts.iter().filter(|text| is_wanted(text.role, text.is_new) && !busy.contains(key(&text.path)));
    let mut folders: FxHashMap<_, _> = causes.map(|text| (key(&text.path), (&text.path, Vec::new()))).collect();
    for file in (0..corpus.files.len()).filter(|&it| corpus.files[it].is_ranked && corpus.files[it].is_standard) {
        folders.get_mut(key(corpus.path(file))).into_iter().for_each(|(_, files)| files.push(file));
    }
    let mut tally = Tally::new(corpus.files.len());
    for (cause, files) in folders.into_values() {
        let lead = Lead::of_file(
            SuggestionKind::Related,
            cause,
            format!("lies with {cause}, where no existing code was edited"),
        );
        files.iter().for_each(|&file| tally.add(file, 1.0 / (files.len() as f32).sqrt(), lead.clone()));
    }
    tally
}
