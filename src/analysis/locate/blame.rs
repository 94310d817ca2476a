//! Tells which of the base's functions some earlier commits changed, by the lines of theirs that are still there.

use imara_diff::InternedInput;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

use super::functions::{Functions, line_term};
use super::question::Knowledge;
use super::result::EvidenceKind;
use super::signal::{Signal, Tally, best};
use super::terms::Term;
use crate::analysis::footprint::diff::bounded_diff;
use crate::base::text::decode;
use crate::index::derived::derive_keyed;
use crate::tree::source::Ancestor;

/// Each pair of a file and a commit costs a diff, so only so many of the best files are looked at, and of each only
/// the latest commits and those that are most like the question.
const FILES: usize = 12;
const LATEST_COMMITS: usize = 24;
const SIMILAR_COMMITS: usize = 12;

/// `likeness` tells for each commit how like the question it is.
pub fn signals<'k>(known: Knowledge<'k>, functions: &Functions<'_>, likeness: &[f32]) -> [Signal<'k>; 2] {
    let (history, commits) = (known.history, &known.history.commits);
    let mut pairs = Vec::new();
    for &file in functions.best_files.iter().take(FILES) {
        let has_file = |commit: usize| commits[commit].files.contains(&file);
        pairs.extend((0..commits.len()).filter(|&at| has_file(at)).take(LATEST_COMMITS).map(|at| (file, at)));
        let similar = best(likeness, SIMILAR_COMMITS, |at| likeness[at] > 0.0 && has_file(at));
        pairs.extend(similar.into_iter().map(|at| (file, at)));
    }
    pairs.sort_unstable();
    pairs.dedup();
    let key = |&(file, commit): &(usize, usize)| {
        Some(xxh3_128(&[b"lines", commits[commit].ancestor.id.as_bytes(), known.corpus.path(file).as_bytes()].concat()))
    };
    let make = |&(file, at): &(usize, usize)| changed_lines(&commits[at].ancestor, known.corpus.path(file)).ok_or(());
    let changes = derive_keyed(known.source.root(), &pairs, known.resources, "lines of commits", key, make).files;

    // A line that stands in several functions of a file tells nothing.
    let mut owners = FxHashMap::<(usize, Term), Option<usize>>::default();
    for (at, function) in functions.list.iter().enumerate() {
        for &line in &function.words.lines {
            owners.entry((function.file, line)).and_modify(|owner| *owner = None).or_insert(Some(at));
        }
    }
    let greatest = likeness.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    let (mut similar, mut churn) = (Tally::new(functions.list.len()), vec![0.0; functions.list.len()]);
    for (&(file, commit), lines) in pairs.iter().zip(changes) {
        let mut changed: Vec<_> = lines.iter().flatten().filter_map(|&line| *owners.get(&(file, line))?).collect();
        changed.sort_unstable();
        changed.dedup();
        let share = 1.0 / ((changed.len() * commits[commit].files.len()) as f32).sqrt();
        for function in changed {
            churn[function] += share * commits[commit].recency();
            if likeness[commit] > 0.0 {
                similar.add(function, share.sqrt() * (likeness[commit] / greatest).powi(4), commit);
            }
        }
    }
    let describe = move |_, &commit: &usize| format!("was changed by the similar commit {}", history.id(commit));
    [similar.signal("similar_commits", EvidenceKind::History, describe), Signal::new("recent_churn", churn)]
        .map(|signal| signal.scaled(|_| true, 0.0).flattened())
}

/// The lines that a commit wrote into a file, with the line before and after each run of them.
fn changed_lines(commit: &Ancestor, path: &str) -> Option<Vec<Term>> {
    let versions = commit.versions(path)?;
    let (before, after) = (decode(&versions[0])?.text, decode(&versions[1])?.text);
    let input = InternedInput::new(&*before, &*after);
    let mut lines = Vec::new();
    for hunk in bounded_diff(&input).0.hunks() {
        let around =
            input.after.iter().take(hunk.after.end as usize + 1).skip(hunk.after.start.saturating_sub(1) as usize);
        lines.extend(around.filter_map(|&line| line_term(input.interner[line])));
    }
    Some(lines)
}
