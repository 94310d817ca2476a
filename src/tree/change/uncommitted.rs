//! The files in a working tree that differ from a revision.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::{Applied, IsCode, read};
use crate::base::{ChangedFile, Content, Diagnostic, Result, join_in_pool, map_in_pool};
use crate::tree::source::{Entry, GitRepository, Source};

/// Compares the code, and the files that `is_wanted` names. Untracked files count, unless they are ignored.
pub fn uncommitted(base: &Source, tree: &Source, is_code: IsCode, is_wanted: fn(&str) -> bool) -> Result<Applied> {
    let repository = GitRepository::open(tree.root())?;
    let (after, (before, untouched)) =
        join_in_pool(|| tree.list(), || join_in_pool(|| base.list(), || repository.untouched_blobs()));
    let listings = [before?, after?];
    // No filter is run, so only git's word can tell that a filtered file, such as one of Git LFS, is unchanged.
    let files = listings[0].files.iter();
    let is_untouched = |old: &&Entry| old.blob.is_some_and(|blob| untouched.get(&old.path) == Some(&blob));
    let same: FxHashSet<&str> = files.filter(is_untouched).map(|old| old.path.as_str()).collect();
    let mut pairs: BTreeMap<&str, [Option<&Entry>; 2]> = BTreeMap::new();
    for (side, listing) in listings.iter().enumerate() {
        let others = listing.files.iter().filter(|entry| !same.contains(entry.path.as_str()));
        let wanted = others.filter(|entry| is_code(&entry.path) || is_wanted(&entry.path));
        wanted.for_each(|entry| pairs.entry(&entry.path).or_default()[side] = Some(entry));
    }
    // A sparse index lists whole folders, with a closing slash.
    let absent = repository.paths_not_checked_out();
    let absent: BTreeSet<_> = absent.iter().map(String::as_str).collect();
    pairs.retain(|path, _| {
        !absent.contains(path) && !path.match_indices('/').any(|(at, _)| absent.contains(&path[..=at]))
    });

    let outcomes = map_in_pool(&pairs.into_iter().collect::<Vec<_>>(), |&(path, [old, new])| {
        let mut diagnostics = Vec::new();
        let before = old.map(|entry| content(base, entry, is_code, &mut diagnostics)).transpose()?;
        let after = new.map(|entry| content(tree, entry, is_code, &mut diagnostics)).transpose()?;
        Ok((ChangedFile { path: path.to_owned(), before, after }, diagnostics))
    });
    let mut applied = Applied::default();
    for outcome in outcomes {
        let (file, diagnostics): (ChangedFile, Vec<Diagnostic>) = outcome?;
        applied.diagnostics.extend(diagnostics);
        if differs(&file) {
            applied.files.push(file);
        }
    }
    Ok(applied)
}

fn content(source: &Source, entry: &Entry, is_code: IsCode, diagnostics: &mut Vec<Diagnostic>) -> Result<Content> {
    Ok(read(source, entry, is_code, diagnostics)?.map_or(Content::Opaque, |bytes| Content::Bytes(bytes.into())))
}

fn differs(file: &ChangedFile) -> bool {
    match (&file.before, &file.after) {
        // Git may have converted the line ends on checkout.
        (Some(Content::Bytes(old)), Some(Content::Bytes(new))) => {
            old != new && !without_returns(old).eq(without_returns(new))
        }
        (before, after) => before != after,
    }
}

fn without_returns(bytes: &[u8]) -> impl Iterator<Item = &u8> {
    bytes.iter().filter(|&&byte| byte != b'\r')
}
