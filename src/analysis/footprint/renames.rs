//! Follows files to their new paths by content alone, so that it does not matter how a diff spells a rename.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::pairing::Pairing;
use super::{Damage, Edit, TouchedFile};
use crate::base::{ChangedFile, Content, Role, file_name, map_in_pool};
use crate::syntax::language::role_of;

/// A line that more added files hold, such as one of a licence, does not help to find a file. This bounds the search.
const MOST_FILES_WITH_LINE: usize = 32;
/// How many of the likeliest targets are measured in full.
const MOST_CANDIDATES: usize = 8;
/// A renamed file keeps at least half of its content, as by git's default. In thousandths.
const LEAST_SIMILARITY: usize = 500;

/// A file on one side of a change.
#[derive(Clone, Copy)]
pub struct Located<'c> {
    pub path: &'c str,
    content: &'c Content,
}

impl<'c> Located<'c> {
    pub fn bytes(self) -> Option<&'c [u8]> {
        match self.content {
            Content::Bytes(bytes) => Some(bytes),
            Content::Opaque => None,
        }
    }

    pub fn role(self) -> Role {
        role_of(self.path, self.bytes().unwrap_or_default())
    }

    fn name(self) -> &'c str {
        file_name(self.path)
    }
}

/// One file before and after a change, under whatever paths.
pub struct FilePair<'c> {
    pub before: Option<Located<'c>>,
    pub after: Option<Located<'c>>,
}

impl FilePair<'_> {
    pub fn is_renamed(&self) -> bool {
        self.before.zip(self.after).is_some_and(|(before, after)| before.path != after.path)
    }

    /// One row, or for a rename the old path's and then the new one's.
    pub fn rows(&self) -> Vec<TouchedFile> {
        let row = |file: Located, status| TouchedFile {
            path: file.path.to_owned(),
            status,
            role: file.role(),
            cosmetic: false,
            old_path: None,
            new_path: None,
            lines: Vec::new(),
            damage: Damage::None,
        };
        match (self.before, self.after) {
            (Some(before), Some(after)) if self.is_renamed() => vec![
                TouchedFile { new_path: Some(after.path.to_owned()), ..row(before, Edit::Renamed) },
                TouchedFile { old_path: Some(before.path.to_owned()), ..row(after, Edit::Added) },
            ],
            (Some(before), Some(_)) => vec![row(before, Edit::Modified)],
            (Some(before), None) => vec![row(before, Edit::Deleted)],
            (None, after) => after.map(|after| row(after, Edit::Added)).into_iter().collect(),
        }
    }
}

pub fn follow(changed: &[ChangedFile]) -> Vec<FilePair<'_>> {
    let mut changed: Vec<_> = changed.iter().collect();
    changed.sort_by_key(|file| &file.path);
    let (mut pairs, mut deleted, mut added) = (Vec::new(), Vec::new(), Vec::new());
    for file in changed {
        let [before, after] =
            [&file.before, &file.after].map(|side| side.as_ref().map(|content| Located { path: &file.path, content }));
        match (before, after) {
            (Some(before), None) => deleted.push(before),
            (None, Some(after)) => added.push(after),
            (None, None) => {}
            _ => pairs.push(FilePair { before, after }),
        }
    }
    let targets = find_targets(&deleted, &added);
    let mut added: Vec<_> = added.into_iter().map(Some).collect();
    for (before, target) in deleted.into_iter().zip(targets) {
        pairs.push(FilePair { before: Some(before), after: target.and_then(|target| added[target].take()) });
    }
    pairs.extend(added.into_iter().flatten().map(|after| FilePair { before: None, after: Some(after) }));
    pairs
}

/// The bytes that each distinct line takes up in a file.
struct LineBag {
    bytes_by_line: FxHashMap<u64, usize>,
    size: usize,
}

impl LineBag {
    fn of(file: &Located) -> Self {
        let mut bag = Self { bytes_by_line: FxHashMap::default(), size: 0 };
        for line in file.bytes().unwrap_or_default().split_inclusive(|&byte| byte == b'\n') {
            let line = line.strip_suffix(b"\n").unwrap_or(line);
            let line = line.strip_suffix(b"\r").unwrap_or(line);
            *bag.bytes_by_line.entry(xxh3_64(line)).or_default() += line.len() + 1;
            bag.size += line.len() + 1;
        }
        bag
    }

    /// Common bytes, in thousandths of the larger file.
    fn similarity(&self, other: &Self) -> usize {
        let common = |(line, bytes): (&u64, &usize)| other.bytes_by_line.get(line).map(|theirs| *bytes.min(theirs));
        self.bytes_by_line.iter().filter_map(common).sum::<usize>() * 1000 / self.size.max(other.size).max(1)
    }
}

/// For each deleted file, the added one that it became.
fn find_targets(deleted: &[Located], added: &[Located]) -> Vec<Option<usize>> {
    let mut pairing = Pairing::empty(deleted.len(), added.len());
    if deleted.is_empty() || added.is_empty() {
        return pairing.after_of;
    }
    // Exact copies come first, and among them those that kept their name. Empty files are all alike, so none is paired.
    let content = |file: &Located| file.bytes().filter(|bytes| !bytes.is_empty()).map(xxh3_64);
    pairing.pair_equal(deleted, added, |file| Some((content(file)?, file.name())));
    pairing.pair_equal(deleted, added, content);

    // The other files are paired by the lines that they share, the most similar first.
    let bags = map_in_pool(added, LineBag::of);
    let mut files_by_line: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
    for new in pairing.unpaired_after() {
        for &line in bags[new].bytes_by_line.keys() {
            files_by_line.entry(line).or_default().push(new);
        }
    }
    let rank = |&old: &usize| {
        let (bag, mut ranked) = (LineBag::of(&deleted[old]), Vec::new());
        for new in candidates(&bag, &files_by_line) {
            let similarity = bag.similarity(&bags[new]);
            if similarity >= LEAST_SIMILARITY {
                let changes_name = deleted[old].name() != added[new].name();
                ranked.push((Reverse(similarity), changes_name, old, new));
            }
        }
        ranked
    };
    let mut ranked = map_in_pool(&pairing.unpaired_before(), rank).concat();
    ranked.sort_unstable();
    pairing.pair_in_order(ranked.into_iter().map(|(_, _, old, new)| (old, new)));
    pairing.after_of
}

/// The added files that share the most bytes of uncommon lines with `bag`.
fn candidates(bag: &LineBag, files_by_line: &FxHashMap<u64, Vec<usize>>) -> Vec<usize> {
    let mut shared: FxHashMap<usize, usize> = FxHashMap::default();
    for (line, bytes) in &bag.bytes_by_line {
        if let Some(files) = files_by_line.get(line)
            && files.len() <= MOST_FILES_WITH_LINE
        {
            for &file in files {
                *shared.entry(file).or_default() += bytes;
            }
        }
    }
    let mut ranked: Vec<_> = shared.into_iter().collect();
    ranked.sort_unstable_by_key(|&(file, bytes)| (Reverse(bytes), file));
    ranked.into_iter().take(MOST_CANDIDATES).map(|(file, _)| file).collect()
}
