//! The signals that a task's text gives.

mod files;
mod functions;
mod mentions;
mod text;

use super::bm25::{Field, Query, Vocabulary};
use super::corpus::FileWords;
use super::functions::Functions;
use super::links::Step;
use super::question::{Knowledge, Question};
use super::signal::{Signal, best};
use super::terms::Bag;
use crate::base::join_in_pool;
use crate::index::graph::{Direction, Vertex};
use mentions::Mentions;
pub use text::{TaskText, without_preamble};

/// About the score of one fairly rare word. See [`Signal::scaled`].
const WORD_MARGIN: f32 = 2.0;
/// How many of the best functions, and of the definitions that the text names, point at their neighbours.
const SEED_DEFINITIONS: usize = 20;

/// The parts of a text, as queries.
pub struct Queries {
    vocabulary: Vocabulary,
    text: Query,
    title: Query,
    opening: Query,
    spans: Query,
    blocks: Query,
    text_pairs: Query,
    prose_pairs: Query,
}

impl Queries {
    pub fn of(parts: &TaskText) -> Self {
        let mut vocabulary = Vocabulary::default();
        let TaskText { whole, title, opening, prose, spans, blocks, .. } = parts;
        let [title, spans, opening, blocks, text] =
            [title, spans, opening, blocks, whole].map(|it| vocabulary.query(it));
        let [text_pairs, prose_pairs] = [whole, prose].map(|part| vocabulary.query_of_pairs(part));
        Self { vocabulary, text, title, opening, spans, blocks, text_pairs, prose_pairs }
    }
}

pub struct FromText<'q> {
    known: Knowledge<'q>,
    text: &'q TaskText,
    queries: &'q Queries,
    mentions: Mentions<'q>,
    bodies: Field<'q>,
    names: Field<'q>,
    paths: Field<'q>,
    messages: Field<'q>,
    /// From the definitions that the text names to what they call and use.
    steps: Vec<Step>,
}

impl<'q> FromText<'q> {
    pub fn new(known: Knowledge<'q>, text: &'q TaskText, queries: &'q Queries) -> Self {
        let (corpus, vocabulary) = (known.corpus, &queries.vocabulary);
        let fields = || {
            let parts: [fn(&FileWords) -> &Bag; 3] = [|words| &words.body, |words| &words.names, |words| &words.path];
            parts.map(|part| corpus.field(vocabulary, part))
        };
        let (mentions, [bodies, names, paths]) = join_in_pool(|| Mentions::find(text, corpus), fields);
        Self {
            known,
            text,
            queries,
            steps: known.links.steps(&strongest(&mentions.definitions), Direction::Forward, |_| true),
            mentions,
            bodies,
            names,
            paths,
            messages: known.history.messages(vocabulary),
        }
    }

    pub fn matches_anything(&self) -> bool {
        let names_file = !self.mentions.paths.is_empty() || !self.mentions.frames.is_empty();
        names_file || self.bodies.holds_any() || self.paths.holds_any()
    }

    /// For each commit, how like the text and its opening the message is.
    fn commit_likeness(&self) -> Vec<f32> {
        likeness(&[(&self.messages, &self.queries.text), (&self.messages, &self.queries.opening)], |_| true)
    }
}

impl Question for FromText<'_> {
    fn of_files(&self) -> Vec<Signal<'_>> {
        let mut signals = self.file_words();
        signals.extend(self.file_mentions());
        signals.extend(self.similar_commits());
        signals.push(self.similar_tests());
        signals.extend(self.known.file_priors());
        signals
    }

    fn of_leaders<'q>(&'q self, leaders: &[(usize, f32)], functions: &'q Functions<'q>) -> [Vec<Signal<'q>>; 2] {
        let (mut of_files, mut of_functions) = (self.known.near(leaders), self.function_words(functions));
        let [file_phrases, function_phrases] = self.known.phrases([&*self.text.whole], functions);
        of_files.push(file_phrases);
        of_functions.push(function_phrases);
        of_functions.extend(self.function_mentions(functions));
        of_functions.extend(super::blame::signals(self.known, functions, &self.commit_likeness()));
        of_functions.extend(super::question::function_priors(functions));
        [of_files, of_functions]
    }
}

/// The mean of some scores, each scaled by the best among the documents that `counts` takes.
fn likeness(searches: &[(&Field<'_>, &Query)], counts: impl Fn(usize) -> bool + Copy) -> Vec<f32> {
    let mut means = Vec::new();
    for (field, query) in searches {
        let scores = Signal::new("", field.scores(query)).scaled(counts, WORD_MARGIN).values;
        means.resize(scores.len(), 0.0);
        means.iter_mut().zip(scores).for_each(|(mean, score)| *mean += score / searches.len() as f32);
    }
    means
}

fn strongest(seeds: &[(Vertex, f32)]) -> Vec<(Vertex, f32)> {
    let weights: Vec<_> = seeds.iter().map(|&(_, weight)| weight).collect();
    best(&weights, SEED_DEFINITIONS, |at| weights[at] > 0.0).into_iter().map(|at| seeds[at]).collect()
}
