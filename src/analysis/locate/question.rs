//! What a text and a change have in common as questions, and the signals that both use.

use rustc_hash::FxHashMap;

use super::corpus::{Corpus, is_code};
use super::functions::Functions;
use super::history::History;
use super::links::{Links, Step};
use super::result::EvidenceKind;
use super::signal::{Signal, Tally};
use super::terms::{Term, each_phrase};
use crate::base::{Role, folder_of};
use crate::index::Resources;
use crate::index::graph::Direction;
use crate::syntax::language::is_parsed;
use crate::tree::source::Source;

/// What is known of the base.
#[derive(Clone, Copy)]
pub struct Knowledge<'k> {
    pub source: &'k Source,
    pub resources: &'k Resources,
    pub corpus: &'k Corpus<'k>,
    pub history: &'k History,
    pub links: &'k Links<'k>,
}

pub trait Question {
    /// The first round, over all files.
    fn of_files(&self) -> Vec<Signal<'_>>;

    /// The second round: more signals for files, and those for `functions`. `leaders` are the best files so far, each
    /// with its share of the belief.
    fn of_leaders<'q>(&'q self, leaders: &[(usize, f32)], functions: &'q Functions<'q>) -> [Vec<Signal<'q>>; 2];
}

impl<'k> Knowledge<'k> {
    /// See [`Signal::scaled`].
    pub fn scaled<'s>(&self, signal: Signal<'s>, margin: f32) -> Signal<'s> {
        signal.scaled(|file| self.corpus.files[file].is_ranked && self.corpus.files[file].is_standard, margin)
    }

    /// What makes a file a likely place for any task.
    pub fn file_priors(&self) -> Vec<Signal<'k>> {
        let corpus = self.corpus;
        let flag = |name, holds: fn(&str, Role) -> bool| {
            Signal::new(name, corpus.each(|file| f32::from(holds(&file.entry.path, file.role))))
        };
        vec![
            flag("is_code", |path, _| is_code(path)),
            flag("is_parsed", |path, _| is_parsed(path)),
            flag("is_source", |_, role| matches!(role, Role::Source | Role::Test | Role::Docs)),
            self.scaled(Signal::new("recent_churn", self.history.recent_churn(corpus)), 0.0),
        ]
    }

    /// What lies near some files in the history, the graph and the tree.
    pub fn near(&self, seeds: &[(usize, f32)]) -> Vec<Signal<'k>> {
        let Self { corpus, history, links, .. } = *self;
        let together = move |file: usize, &seed: &usize| match history.commits_with_both(file, seed) {
            1 => format!("changed with {} once", corpus.path(seed)),
            count => format!("changed with {} in {count} commits", corpus.path(seed)),
        };
        let linked = |name, direction, verb: &'static str| {
            let describe = move |_, &seed: &usize| format!("{verb} {}", corpus.path(seed));
            links.files_near(seeds, direction).signal(name, EvidenceKind::Graph, describe)
        };
        let beside = move |_, &seed: &usize| format!("lies beside {}", corpus.path(seed));
        let signals = [
            history.changed_with(corpus, seeds, 0.0).signal("changed_together", EvidenceKind::History, together),
            history.changed_with(corpus, seeds, 1.0).signal("changed_closely", EvidenceKind::History, together),
            linked("used_by_files", Direction::Forward, "is used by"),
            linked("uses_files", Direction::Backward, "uses"),
            self.same_folder(seeds).signal("same_folder", EvidenceKind::Folder, beside),
        ];
        signals.into_iter().map(|signal| self.scaled(signal, 0.0).flattened()).collect()
    }

    /// A folder's weight is shared among its files.
    fn same_folder(&self, seeds: &[(usize, f32)]) -> Tally<usize> {
        let mut tally = Tally::new(self.corpus.files.len());
        let mut members: FxHashMap<_, _> =
            seeds.iter().map(|&(seed, _)| (folder_of(self.corpus.path(seed)), vec![])).collect();
        for (at, file) in self.corpus.files.iter().enumerate().filter(|(_, file)| file.is_wanted) {
            members.get_mut(folder_of(&file.entry.path)).into_iter().for_each(|members| members.push(at));
        }
        for &(seed, weight) in seeds {
            let files = &members[folder_of(self.corpus.path(seed))];
            let share = weight / (files.len() as f32).sqrt();
            files.iter().filter(|&&file| file != seed).for_each(|&file| tally.add(file, share, seed));
        }
        tally
    }

    /// The files at the ends of some steps through the graph. Steps within a file do not count.
    pub fn files_reached<'s>(&self, name: &'static str, steps: &'s [Step]) -> Signal<'s>
    where
        'k: 's,
    {
        let (mut tally, links) = (Tally::new(self.corpus.files.len()), self.links);
        for step in steps {
            let file = self.corpus.home(step.to).filter(|&file| Some(file) != self.corpus.home(step.from));
            file.into_iter().for_each(|file| tally.add(file, step.weight, step));
        }
        self.scaled(tally.signal(name, EvidenceKind::Graph, move |_, step| links.describe(step)), 0.1).flattened()
    }

    pub fn functions_reached(&self, name: &'static str, steps: &[Step], functions: &Functions<'_>) -> Signal<'k> {
        let mut tally = Tally::new(functions.list.len());
        for step in steps {
            functions.find(step.to).into_iter().for_each(|at| tally.add(at, step.weight, self.links.describe(step)));
        }
        tally.signal(name, EvidenceKind::Graph, |_, detail| detail.clone()).scaled(|_| true, 0.1).flattened()
    }

    /// For files and for functions: the runs of words that they share with `texts`. A run counts for less, the more
    /// of the examined files hold it.
    pub fn phrases<'t>(&self, texts: impl IntoIterator<Item = &'t str>, functions: &Functions<'_>) -> [Signal<'k>; 2] {
        let mut wanted = FxHashMap::<Term, String>::default();
        for text in texts {
            each_phrase([text], |phrase, words| _ = wanted.entry(phrase).or_insert_with(|| words.join(" ")));
        }
        let of_files: Vec<_> = functions.files.iter().map(|(file, phrases)| (*file, &phrases[..])).collect();
        let of_functions: Vec<_> = functions.list.iter().map(|it| &it.words.phrases[..]).enumerate().collect();
        [(self.corpus.files.len(), of_files), (functions.list.len(), of_functions)].map(|(count, places)| {
            let mut hits = Vec::new();
            for (place, phrases) in places {
                hits.extend(phrases.iter().filter(|it| wanted.contains_key(it)).map(|&phrase| (phrase, place)));
            }
            hits.sort_unstable();
            let mut tally = Tally::new(count);
            for holders in hits.chunk_by(|a, b| a.0 == b.0) {
                let share = 1.0 / holders.len() as f32;
                holders.iter().for_each(|(phrase, place)| tally.add(*place, share, wanted[phrase].clone()));
            }
            tally.sums.iter_mut().for_each(|sum| *sum = sum.ln_1p());
            tally.signal("phrases", EvidenceKind::Phrase, |_, words| format!("has \"{words}\"")).scaled(|_| true, 1.0)
        })
    }
}

/// What makes a function a likely place for any task.
pub fn function_priors<'s>(functions: &Functions<'_>) -> Vec<Signal<'s>> {
    let size = functions.each(|function| (function.words.body.length as f32).ln_1p());
    let mut counts = FxHashMap::<usize, f32>::default();
    functions.list.iter().for_each(|function| *counts.entry(function.file).or_default() += 1.0);
    vec![
        Signal::new("size", size).scaled(|_| true, 0.0),
        Signal::new("branches", functions.each(|it| f32::from(it.words.branches).ln_1p())).scaled(|_| true, 0.0),
        Signal::new("has_branches", functions.each(|it| f32::from(it.words.branches.min(3)) / 3.0)),
        Signal::new("code_share", functions.each(|it| 1.0 - it.words.prose_share)),
        Signal::new("few_siblings", functions.each(|function| 1.0 - counts[&function.file].ln() / 6.0)),
    ]
}
