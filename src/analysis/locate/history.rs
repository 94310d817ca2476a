//! What the base's ancestors changed: how often each file, which files together, and with what words.

use bitcode::{Decode, Encode};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::bm25::{Field, Vocabulary};
use super::corpus::Corpus;
use super::signal::{Tally, best};
use super::terms::Bag;
use crate::index::Resources;
use crate::index::derived::derive_keyed;
use crate::tree::source::{Ancestor, Source};

/// Older commits would hardly count, and are not read.
const MOST_COMMITS: usize = 10_000;
/// A wider commit is a sweep, such as a change of format, and ties no files together.
const WIDEST_COMMIT: usize = 40;
const HALF_LIFE_SECONDS: f32 = 2.0 * 365.0 * 24.0 * 3600.0;
/// The rest of a long message is mostly a list of reviewers, or of squashed commits.
const MOST_MESSAGE_BYTES: usize = 600;
/// How many of the commits with the most similar messages are heard.
const SIMILAR_COMMITS: usize = 40;

/// Paths are hashes.
#[derive(Encode, Decode)]
struct Record {
    paths: Vec<u64>,
    /// How many of the paths, at their end, are new.
    added: usize,
    /// The old path and the new one.
    moves: Vec<(u64, u64)>,
    message: Bag,
}

pub struct Commit {
    pub ancestor: Ancestor,
    /// 1 for the base itself, and half of that for each half-life before it.
    pub freshness: f32,
    /// Those of the corpus, under the paths that they have at the base.
    pub files: Vec<usize>,
    /// Those of `files` that it added.
    pub added: Vec<usize>,
    message: Bag,
}

impl Commit {
    /// Like its freshness, with a half-life of three months.
    pub fn recency(&self) -> f32 {
        self.freshness.powi(8)
    }
}

/// Empty for a plain folder.
#[derive(Default)]
pub struct History {
    /// The newest first.
    pub commits: Vec<Commit>,
}

impl History {
    pub fn read(source: &Source, corpus: &Corpus<'_>, resources: &Resources) -> Self {
        let Some(ancestors) = source.ancestors(MOST_COMMITS) else { return Self::default() };
        let key = |commit: &Ancestor| Some(xxh3_128(&[b"commit", commit.id.as_bytes()].concat()));
        let make = |commit: &Ancestor| record(commit).ok_or(());
        let records = derive_keyed(source.root(), &ancestors, resources, "commits", key, make).files;
        let mut files_by_path: FxHashMap<_, _> =
            (0..corpus.files.len()).map(|file| (xxh3_64(corpus.path(file).as_bytes()), file)).collect();
        let now = ancestors.first().map_or(0, |newest| newest.time);
        let mut commits = Vec::new();
        for (ancestor, record) in ancestors.into_iter().zip(records) {
            let Ok(Record { paths, added, moves, message }) = record else { continue };
            let [files, added] = [0, paths.len() - added]
                .map(|start| Vec::from_iter(paths[start..].iter().filter_map(|path| files_by_path.get(path).copied())));
            for (old, new) in moves {
                files_by_path.get(&new).copied().into_iter().for_each(|file| _ = files_by_path.insert(old, file));
            }
            if !files.is_empty() {
                let freshness = 0.5f32.powf(now.saturating_sub(ancestor.time).max(0) as f32 / HALF_LIFE_SECONDS);
                commits.push(Commit { ancestor, freshness, files, added, message });
            }
        }
        Self { commits }
    }

    pub fn is_empty(&self) -> bool {
        self.commits.is_empty()
    }

    pub fn id(&self, commit: usize) -> String {
        self.commits[commit].ancestor.id.to_hex_with_len(10).to_string()
    }

    /// How much each file was changed in the last months, on a scale of logarithms.
    pub fn recent_churn(&self, corpus: &Corpus<'_>) -> Vec<f32> {
        self.churn(corpus.files.len(), Commit::recency).into_iter().map(f32::ln_1p).collect()
    }

    /// Lowers the sums of the files that change all the time, as any commits would vote for those.
    pub fn against_churn(&self, mut tally: Tally<usize>) -> Tally<usize> {
        let churn = self.churn(tally.sums.len(), |commit| commit.freshness);
        tally.sums.iter_mut().zip(churn).for_each(|(sum, churn)| *sum /= (churn + 2.0).sqrt());
        tally
    }

    fn churn(&self, files: usize, weight: fn(&Commit) -> f32) -> Vec<f32> {
        let mut churn = vec![0.0; files];
        for commit in &self.commits {
            commit.files.iter().for_each(|&file| churn[file] += weight(commit) / (commit.files.len() as f32).sqrt());
        }
        churn
    }

    pub fn messages<'v>(&self, vocabulary: &'v Vocabulary) -> Field<'v> {
        Field::new(vocabulary, &self.commits.iter().map(|commit| &commit.message).collect::<Vec<_>>(), |_| true)
    }

    /// The commits with the best `scores` vote for their files. Each file's cause is a commit.
    pub fn votes(&self, corpus: &Corpus<'_>, scores: &[f32]) -> Tally<usize> {
        let (mut tally, best) = (Tally::new(corpus.files.len()), best(scores, SIMILAR_COMMITS, |_| true));
        for &at in &best {
            let commit = &self.commits[at];
            let ranked = commit.files.iter().filter(|&&file| corpus.files[file].is_wanted).count().max(1);
            let vote = (scores[at] / scores[best[0]]).powi(3) * (0.5 + commit.freshness) / (ranked as f32).sqrt();
            if vote > 0.0 {
                commit.files.iter().for_each(|&file| tally.add(file, vote, at));
            }
        }
        tally
    }

    /// For each seed, the share of its commits that changed a file too. A commit's weight is divided by its width to
    /// the `power`. Each file's cause is a seed.
    pub fn changed_with(&self, corpus: &Corpus<'_>, seeds: &[(usize, f32)], power: f32) -> Tally<usize> {
        let mut tally = Tally::new(corpus.files.len());
        let mut commits_of: FxHashMap<_, _> = seeds.iter().map(|&(seed, _)| (seed, Vec::new())).collect();
        for commit in &self.commits {
            commit.files.iter().for_each(|file| _ = commits_of.get_mut(file).map(|commits| commits.push(commit)));
        }
        for &(seed, weight) in seeds {
            // A seed with one old commit proves little.
            let total = 1.0 + commits_of[&seed].iter().map(|commit| commit.freshness).sum::<f32>();
            let mut shares = FxHashMap::<usize, f32>::default();
            for commit in &commits_of[&seed] {
                let share = commit.freshness / total / (commit.files.len() as f32).powf(power);
                commit
                    .files
                    .iter()
                    .filter(|&&file| file != seed)
                    .for_each(|&file| *shares.entry(file).or_default() += share);
            }
            shares.into_iter().for_each(|(file, share)| tally.add(file, weight * share, seed));
        }
        tally
    }

    /// For each commit, how far its files are the seeds: the cosine of the two sets.
    pub fn likeness(&self, seeds: &[(usize, f32)]) -> Vec<f32> {
        let seeds: FxHashMap<_, _> = seeds.iter().copied().collect();
        let likeness = |commit: &Commit| {
            commit.files.iter().filter_map(|file| seeds.get(file)).sum::<f32>() / (commit.files.len() as f32).sqrt()
        };
        self.commits.iter().map(likeness).collect()
    }

    pub fn commits_with_both(&self, one: usize, other: usize) -> usize {
        self.commits.iter().filter(|commit| commit.files.contains(&one) && commit.files.contains(&other)).count()
    }
}

/// `None` where the clone lacks a part of the commit.
fn record(commit: &Ancestor) -> Option<Record> {
    let (changes, hash) = (commit.changes()?, |path: &String| xxh3_64(path.as_bytes()));
    let moves = changes.moves.iter().map(|(old, new)| (hash(old), hash(new))).collect();
    if changes.paths.len() > WIDEST_COMMIT {
        return Some(Record { paths: Vec::new(), added: 0, moves, message: Bag::default() });
    }
    let message = &changes.message[..changes.message.floor_char_boundary(MOST_MESSAGE_BYTES)];
    Some(Record {
        paths: changes.paths.iter().map(hash).collect(),
        added: changes.added,
        moves,
        message: Bag::of([message]),
    })
}
