//! The files that a change probably has to edit too. `locate` finds the candidates, and this weighs and cuts them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::finding::{Omission, Suggestion};
use crate::analysis::locate::{Candidate, Lead, SuggestionKind, line_near};
use crate::base::Role;
use crate::tree::source::Source;

/// A wrong hint costs an agent turns, so few are given. Generated files are not counted, as they are nearly sure.
const MOST_SUGGESTIONS: usize = 5;
/// The chance that is given to a generated file whose source changed. Too few commits have one for a fit.
const CHANCE_OF_GENERATED: f32 = 0.9;

/// The numbers are in `suggestions.toml`, which `benches/suggestions` fits.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Models {
    with_history: Model,
    /// For a plain folder or a shallow clone, where the other would take the history's silence for a no.
    without_history: Model,
}

/// A logistic model.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Model {
    /// A file with a lower chance is not suggested.
    least_chance: f32,
    intercept: f32,
    weights: BTreeMap<String, f32>,
}

static FITTED: LazyLock<Models> =
    LazyLock::new(|| toml::from_str(include_str!("suggestions.toml")).expect("a test loads the model"));

impl Model {
    fn part(&self, candidate: &Candidate, signal: &str) -> f32 {
        self.weights.get(signal).unwrap_or(&0.0) * candidate.signals[signal]
    }

    fn chance(&self, candidate: &Candidate) -> f32 {
        if candidate.has_lead(SuggestionKind::Generated) {
            return CHANCE_OF_GENERATED;
        }
        let sum: f32 = candidate.signals.keys().map(|signal| self.part(candidate, signal)).sum();
        1.0 / (1.0 + (-self.intercept - sum).exp())
    }

    /// The lead that adds most to the chance.
    fn strongest<'c>(&self, candidate: &'c Candidate) -> Option<&'c Lead> {
        let part = |signal: &str| if signal == "generated" { f32::MAX } else { self.part(candidate, signal) };
        let leads = candidate.leads.iter().filter(|(signal, _)| part(signal) > 0.0);
        leads.max_by(|a, b| part(a.0).total_cmp(&part(b.0))).map(|(_, lead)| &**lead)
    }
}

/// The likeliest first. A file that a finding names already is left out.
pub fn suggest(base: &Source, candidates: &[Candidate], findings: &[Omission]) -> Vec<Suggestion> {
    let has_history = candidates.iter().any(|it| it.has_history);
    let model = if has_history { &FITTED.with_history } else { &FITTED.without_history };
    let mut likely: Vec<_> = open(candidates, findings).map(|it| (model.chance(it), it)).collect();
    likely.retain(|&(chance, _)| chance >= model.least_chance);
    likely.sort_by(|a, b| b.0.total_cmp(&a.0));
    let generated = likely.iter().filter(|(_, it)| it.has_lead(SuggestionKind::Generated)).count();
    let suggestion = |(chance, candidate): (f32, &Candidate)| {
        let lead = model.strongest(candidate).or(candidate.relation.as_ref())?;
        Some(Suggestion {
            path: candidate.entry.path.clone(),
            line: line_near(base, &candidate.entry, &lead.landmarks),
            kind: lead.kind,
            cause: lead.cause.clone(),
            evidence: lead.sentence.clone(),
            percent: (100.0 * chance).round() as u8,
        })
    };
    likely.into_iter().filter_map(suggestion).take(MOST_SUGGESTIONS + generated).collect()
}

/// The signals of each file that is weighed, by its path.
pub fn trials(candidates: &[Candidate], findings: &[Omission]) -> serde_json::Value {
    open(candidates, findings).map(|it| (&it.entry.path, serde_json::json!(it.signals))).collect()
}

fn open<'c>(candidates: &'c [Candidate], findings: &[Omission]) -> impl Iterator<Item = &'c Candidate> {
    let named: rustc_hash::FxHashSet<_> = findings.iter().map(|it| it.wanted_in.as_ref().unwrap_or(&it.path)).collect();
    // Docs, manifests and data change with code for many reasons, and only a list or a header tells when they must.
    let is_told =
        |it: &Candidate| it.role == Role::Source && it.is_code || it.is_list || it.has_lead(SuggestionKind::Generated);
    let open: Vec<_> = candidates.iter().filter(|it| is_told(it) && !named.contains(&it.entry.path)).collect();
    open.into_iter()
}
