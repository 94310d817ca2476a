//! The signals that the edits so far give.

mod edits;
mod leads;

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::bm25::{Field, Query, Vocabulary};
use super::functions::Functions;
use super::links::Step;
use super::question::{Knowledge, Question, function_priors};
use super::result::EvidenceKind;
use super::signal::{Signal, Tally, listed};
use super::terms::{whole_term, words};
use crate::base::file_name;
use crate::index::graph::{Direction, EdgeKind};
pub use edits::Edits;
use leads::Leads;
pub use leads::{Lead, SuggestionKind};

/// The identifiers and words of a change, as queries.
pub struct EditQueries {
    vocabulary: Vocabulary,
    /// All identifiers of the changed lines.
    identifiers: Query,
    /// Those that a hunk takes away, as in a renaming.
    dropped: Query,
    words: Query,
    file_names: Query,
    paths: Query,
}

impl EditQueries {
    pub fn of(edits: &Edits) -> Self {
        let mut vocabulary = Vocabulary::default();
        let (mut identifiers, mut dropped) = (Query::default(), Query::default());
        for [removed, added] in &edits.hunks {
            let kept: FxHashSet<_> = words(added).collect();
            for (word, term) in words(removed).chain(words(added)).filter_map(|word| Some((word, whole_term(word)?))) {
                *vocabulary.weight_in(&mut identifiers, term, word) = 1.0;
                if !kept.contains(word) {
                    *vocabulary.weight_in(&mut dropped, term, word) = 1.0;
                }
            }
        }
        let names: Vec<_> = edits.paths.lines().map(file_name).collect();
        let texts = [edits.removed.clone() + &edits.added, names.join(" "), edits.paths.clone()];
        let [words, file_names, paths] = texts.map(|text| vocabulary.query(&text));
        Self { vocabulary, identifiers, dropped, words, file_names, paths }
    }

    /// Each signal's name and query, and how steeply an identifier's worth falls with the number of its holders.
    fn of_identifiers(&self) -> [(&'static str, &Query, f32); 4] {
        [
            ("rare_identifiers", &self.identifiers, 1.0),
            ("dropped_identifiers", &self.dropped, 1.0),
            ("rare_identifiers_wide", &self.identifiers, 0.6),
            ("dropped_identifiers_wide", &self.dropped, 0.6),
        ]
    }
}

pub struct FromEdits<'q> {
    known: Knowledge<'q>,
    edits: &'q Edits,
    queries: &'q EditQueries,
    bodies: Field<'q>,
    names: Field<'q>,
    paths: Field<'q>,
    /// From the changed definitions, each list with the name of its signal.
    steps: [(&'static str, Vec<Step>); 5],
    pub leads: Leads,
}

impl<'q> FromEdits<'q> {
    pub fn new(known: Knowledge<'q>, edits: &'q Edits, queries: &'q EditQueries) -> Self {
        let (corpus, links, vocabulary) = (known.corpus, known.links, &queries.vocabulary);
        let is_kin = |kind| matches!(kind, EdgeKind::Overrides | EdgeKind::Inherits | EdgeKind::Declares);
        let is_use = |kind| matches!(kind, EdgeKind::Calls | EdgeKind::Uses);
        let mut kin = links.steps(&edits.definitions, Direction::Forward, is_kin);
        let parents: Vec<_> = kin.iter().map(|step| (step.to, step.weight)).collect();
        kin.extend(links.steps(&edits.definitions, Direction::Backward, is_kin));
        let headers: Vec<_> = edits.definitions.iter().copied().filter(|&(_, weight)| weight >= 1.0).collect();
        let steps = [
            ("users_of_symbols", links.steps(&edits.definitions, Direction::Backward, is_use)),
            ("users_of_headers", links.steps(&headers, Direction::Backward, is_use)),
            ("used_by_symbols", links.steps(&edits.definitions, Direction::Forward, is_use)),
            ("kin_of_symbols", kin),
            ("siblings_of_symbols", links.steps(&parents, Direction::Backward, is_kin)),
        ];
        let (bodies, names) = (corpus.field(vocabulary, |it| &it.body), corpus.field(vocabulary, |it| &it.names));
        let (paths, leads) = (corpus.field(vocabulary, |it| &it.path), Leads::of(known, edits));
        Self { known, edits, queries, bodies, names, paths, steps, leads }
    }
}

impl FromEdits<'_> {
    /// The signals of how near each file is to the edits, which are all but the leads.
    pub fn of_nearness(&self) -> Vec<Signal<'_>> {
        let (known, queries) = (self.known, self.queries);
        let mut signals = known.near(&self.edits.files);
        for (name, query, power) in queries.of_identifiers() {
            let signal = Signal::new(name, self.bodies.shares(query, power))
                .described(EvidenceKind::Words, |file| listed("holds", &self.bodies.rarest_words(query, file)));
            signals.push(known.scaled(signal, 0.1).flattened());
        }
        let defines = Signal::new("defines_identifiers", self.names.shares(&queries.identifiers, 1.0))
            .described(EvidenceKind::Name, |file| {
                listed("defines", &self.names.rarest_words(&queries.identifiers, file))
            });
        signals.push(known.scaled(defines, 0.1).flattened());
        let similar = [
            ("words_in_body", &queries.words, &self.bodies, EvidenceKind::Words, "holds"),
            ("words_in_path", &queries.words, &self.paths, EvidenceKind::Path, "is named for"),
            ("similar_name", &queries.file_names, &self.paths, EvidenceKind::Path, "is named like"),
            ("similar_path", &queries.paths, &self.paths, EvidenceKind::Path, "is named like"),
        ];
        for (name, query, field, kind, lead) in similar {
            let signal = Signal::new(name, field.scores(query))
                .described(kind, move |file| listed(lead, &field.best_words(query, file)));
            signals.push(known.scaled(signal, 2.0));
        }
        let like = known.history.votes(known.corpus, &known.history.likeness(&self.edits.files));
        let describe = move |_, &commit: &usize| {
            format!("was changed by {}, with some of the same files", known.history.id(commit))
        };
        signals
            .push(known.scaled(like.signal("commits_of_same_files", EvidenceKind::History, describe), 0.0).flattened());
        signals.extend(self.steps.iter().map(|(name, steps)| known.files_reached(name, steps)));
        let extension = |path: &'_ str| path.rsplit('.').next().unwrap_or_default().to_owned();
        let extensions: FxHashSet<_> =
            self.edits.files.iter().map(|&(file, _)| extension(known.corpus.path(file))).collect();
        signals.push(Signal::new(
            "same_language",
            known.corpus.each(|it| f32::from(extensions.contains(&extension(&it.entry.path)))),
        ));
        signals.extend(known.file_priors());
        signals
    }
}

impl Question for FromEdits<'_> {
    fn of_files(&self) -> Vec<Signal<'_>> {
        self.of_nearness().into_iter().chain(self.leads.signals()).collect()
    }

    fn of_leaders<'q>(&'q self, _: &[(usize, f32)], functions: &'q Functions<'q>) -> [Vec<Signal<'q>>; 2] {
        let (known, mut of_functions) = (self.known, function_priors(functions));
        let [file_phrases, function_phrases] =
            known.phrases(self.edits.hunks.iter().map(|[removed, _]| &**removed), functions);
        of_functions.push(function_phrases);
        let bodies = Rc::new(functions.field(&self.queries.vocabulary, |words| &words.body));
        for (name, query, power) in self.queries.of_identifiers() {
            let bodies = bodies.clone();
            let signal = Signal::new(name, bodies.shares(query, power)).scaled(|_| true, 0.1).flattened();
            of_functions.push(
                signal.described(EvidenceKind::Words, move |at| listed("holds", &bodies.rarest_words(query, at))),
            );
        }
        of_functions.push(Signal::new("words_in_body", bodies.scores(&self.queries.words)).scaled(|_| true, 2.0));
        let graph = known.corpus.graph;
        let changed: FxHashSet<_> =
            self.edits.definitions.iter().filter_map(|it| Some(&*graph.vertex(it.0).1?.name)).collect();
        let in_lines: FxHashSet<_> = words(&self.edits.removed).chain(words(&self.edits.added)).collect();
        for (name, names, detail) in [
            ("same_name", changed, "has the name of a changed function"),
            ("named", in_lines, "is named in the changed lines"),
        ] {
            let mut tally = Tally::new(functions.list.len());
            let named = functions.list.iter().enumerate().filter(|(_, it)| names.contains(&*it.definition.name));
            named.for_each(|(at, _)| tally.add(at, 1.0, ()));
            of_functions.push(tally.signal(name, EvidenceKind::Name, move |_, ()| detail.to_owned()));
        }
        of_functions.extend(self.steps.iter().map(|(name, steps)| known.functions_reached(name, steps, functions)));
        of_functions.extend(super::blame::signals(known, functions, &known.history.likeness(&self.edits.files)));
        [vec![file_phrases], of_functions]
    }
}
