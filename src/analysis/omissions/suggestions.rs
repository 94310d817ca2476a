//! The files that a change probably has to edit too. `locate` finds the candidates, and this weighs and cuts them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::finding::{Omission, Suggestion};
use crate::analysis::locate::{Candidate, Lead, SuggestionKind, line_near};
use crate::tree::source::Source;

/// A wrong hint costs an agent turns, so few are given. Generated files are not counted, as they are nearly sure.
const MOST_SUGGESTIONS: usize = 5;
/// The chance that is given to a generated file whose source changed. Too few commits have one for a fit.
const CHANCE_OF_GENERATED: f32 = 0.9;
/// A lead that adds less to a file's sum is not what got it suggested, and would mislead as its evidence.
const LEAST_PART: f32 = 0.25;

/// The numbers are in `suggestions.toml`, which `benches/suggestions` fits.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Models {
    with_history: Model,
    /// For a plain folder or a shallow clone, where the other would take the history's silence for a no.
    without_history: Model,
    /// By the names of their signals.
    rules: BTreeMap<String, Rule>,
}

/// A signal that is enough by itself from some value on, and how often it was right there.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rule {
    least_value: f32,
    chance: f32,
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

    /// A file's chance, and the lead that adds most to it.
    fn weigh<'c>(&self, candidate: &'c Candidate) -> (f32, Option<&'c Lead>) {
        let sum: f32 = candidate.signals.keys().map(|signal| self.part(candidate, signal)).sum();
        let chance = 1.0 / (1.0 + (-self.intercept - sum).exp());
        let leads = candidate.leads.iter().map(|(signal, lead)| (*signal, &**lead));
        let by_rule = leads.clone().filter_map(|(signal, lead)| Some((chance_by_rule(candidate, signal)?, lead)));
        if let Some((least, lead)) = by_rule.max_by(|a, b| a.0.total_cmp(&b.0)) {
            return (chance.max(least), Some(lead));
        }
        let parts = leads.map(|(signal, lead)| (self.part(candidate, signal), lead)).filter(|it| it.0 > LEAST_PART);
        (chance, parts.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, lead)| lead).or(candidate.relation.as_ref()))
    }
}

fn chance_by_rule(candidate: &Candidate, signal: &str) -> Option<f32> {
    if signal == "generated" {
        return Some(CHANCE_OF_GENERATED);
    }
    FITTED.rules.get(signal).filter(|rule| candidate.signals[signal] >= rule.least_value).map(|rule| rule.chance)
}

/// The likeliest first. A file that a finding names already is left out.
pub fn suggest(base: &Source, candidates: &[Candidate], findings: &[Omission]) -> Vec<Suggestion> {
    let has_history = candidates.iter().any(|it| it.has_history);
    let model = if has_history { &FITTED.with_history } else { &FITTED.without_history };
    let mut likely: Vec<_> = open(candidates, findings).map(|it| (model.weigh(it), it)).collect();
    likely.retain(|&((chance, _), _)| chance >= model.least_chance);
    likely.sort_by(|((a, _), _), ((b, _), _)| b.total_cmp(a));
    let generated = likely.iter().filter(|(_, it)| it.has_lead(SuggestionKind::Generated)).count();
    let suggestion = |((chance, lead), candidate): ((f32, Option<&Lead>), &Candidate)| {
        let lead = lead?;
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
    let named: FxHashSet<_> = findings.iter().map(|it| it.wanted_in.as_ref().unwrap_or(&it.path)).collect();
    candidates.iter().filter(move |it| it.may_be_suggested() && !named.contains(&it.entry.path))
}
