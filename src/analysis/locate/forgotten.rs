//! The files that a change may have forgotten, each with all that speaks for it. `omissions` weighs that.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::corpus::{Corpus, is_code};
use super::from_edits::{EditQueries, Edits, FromEdits, Lead, SuggestionKind};
use super::history::History;
use super::links::Links;
use super::question::Knowledge;
use super::signal::best;
use super::terms::{each_term, whole_term};
use super::weights::{FITTED, Weighed};
use crate::base::text::decode;
use crate::base::{ChangedFile, Result, Role};
use crate::index::Resources;
use crate::index::graph::Graph;
use crate::tree::source::{Entry, Source};

/// So many of the best files in `locate`'s first round are candidates, and so many of each lead's.
const MOST_RANKED: usize = 20;
const MOST_OF_A_LEAD: usize = 4;
const LEAST_COMMITS: usize = 10;
/// The fit saw hardly a smaller file, and its weight for size would make an empty one a favourite.
const FEWEST_WORDS: u32 = 50;
/// Tests and vendored code follow a change, and are not what it forgets.
const ROLES: [Role; 4] = [Role::Source, Role::Config, Role::Generated, Role::Docs];

pub struct Candidate {
    pub entry: Entry,
    role: Role,
    /// The base has enough commits for the history's signals to mean something.
    pub has_history: bool,
    /// By name. They hold the values of the leads, of `locate`'s signals, and of the change as a whole.
    pub signals: BTreeMap<&'static str, f32>,
    /// Each with the name of its signal.
    pub leads: Vec<(&'static str, Arc<Lead>)>,
    /// What `locate` says of it, such as "calls Cart.total".
    pub relation: Option<Lead>,
}

impl Candidate {
    /// Docs, manifests and data change with code for many reasons, and only a list or a header tells when they must.
    pub fn may_be_suggested(&self) -> bool {
        let is_source = self.role == Role::Source && is_code(&self.entry.path);
        is_source || self.signals["whole_list"] > 0.0 || self.has_lead(SuggestionKind::Generated)
    }

    pub fn has_lead(&self, kind: SuggestionKind) -> bool {
        self.leads.iter().any(|(_, lead)| lead.kind == kind)
    }
}

/// The last line of the stretch that names most of the landmarks, counting from 1. It is 1 if the file names none.
pub fn line_near(source: &Source, entry: &Entry, landmarks: &[String]) -> u32 {
    const STRETCH: usize = 12;
    let wanted: FxHashSet<_> = landmarks.iter().filter_map(|name| whole_term(name)).collect();
    let bytes = source.read(entry).unwrap_or_default();
    let Some(decoded) = decode(&bytes) else { return 1 };
    let mut hits = Vec::new();
    for (number, line) in (1..).zip(decoded.text.lines()) {
        each_term(line, |term, _| hits.extend(wanted.contains(&term).then_some((number, term))));
    }
    let named_up_to = |end: usize| {
        let near = hits[..=end].iter().rev().take_while(|hit| hit.0 + STRETCH as u32 > hits[end].0).take(4 * STRETCH);
        near.map(|hit| hit.1).collect::<FxHashSet<_>>().len()
    };
    // Of equal stretches the last is taken, as the first is often one of imports.
    (0..hits.len()).max_by_key(|&end| named_up_to(end)).map_or(1, |end| hits[end].0)
}

/// `graph` is the base's, and `changed` is sorted by path. It works on the current rayon pool.
pub fn candidates(
    source: &Source,
    resources: &Resources,
    graph: &Graph,
    changed: &[ChangedFile],
) -> Result<Vec<Candidate>> {
    let entries = Corpus::choose(&source.list()?.files, &ROLES);
    let corpus = &Corpus::read(source, entries, graph, &ROLES, changed, resources);
    let (history, links) = (&History::read(source, corpus, resources), &Links::new(corpus));
    let (known, edits) = (Knowledge { source, resources, corpus, history, links }, Edits::of(changed, corpus));
    let queries = EditQueries::of(&edits);
    let (question, mut weighed) = (FromEdits::new(known, &edits, &queries), Weighed::new(corpus.files.len()));
    weighed.add(&FITTED.edits.file, question.of_nearness());

    let is_ranked = |file: usize| corpus.files[file].is_ranked;
    let mut files = best(&weighed.sums, MOST_RANKED, is_ranked);
    for (name, tally) in &question.leads.tallies {
        let most = if *name == "generated" { corpus.files.len() } else { MOST_OF_A_LEAD };
        files.extend(best(&tally.sums, most, |file| is_ranked(file) && tally.sums[file] > 0.0));
    }
    files.sort_unstable();
    files.dedup();
    let candidate = |file: usize| {
        let mut signals: BTreeMap<_, _> =
            weighed.values(file).into_iter().map(|(name, it)| (name, it as f32)).collect();
        signals.extend(question.leads.tallies.iter().map(|(name, tally)| (*name, tally.sums[file])));
        signals.extend(question.leads.of_change.iter().copied());
        signals.extend([
            ("words", (corpus.files[file].words.body.length.max(FEWEST_WORDS) as f32).ln_1p() / 10.0),
            ("is_docs", f32::from(corpus.files[file].role == Role::Docs)),
        ]);
        let leads = question.leads.tallies.iter().filter_map(|(name, tally)| Some((*name, tally.cause(file)?.clone())));
        let relation = weighed.evidence(file).into_iter().next().map(|evidence| Lead {
            kind: SuggestionKind::Related,
            cause: "the change".to_owned(),
            sentence: evidence.detail,
            landmarks: Vec::new(),
        });
        let (entry, role) = (corpus.files[file].entry.clone(), corpus.files[file].role);
        let has_history = history.commits.len() >= LEAST_COMMITS;
        Candidate { entry, role, has_history, signals, leads: leads.collect(), relation }
    };
    Ok(files.into_iter().map(candidate).collect())
}
