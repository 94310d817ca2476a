//! The attempts at one task, as `attempt/details.js` reads them.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::super::style::figure;
use super::super::tables::{COLUMNS, Column};
use super::diffs::{diff_details, line_ranges};
use super::numbered::Numbered;
use super::trace::trace_details;
use crate::analysis::explain::Relation;
use crate::analysis::score::{LeftOut, Level};
use crate::analysis::task::NO_REPOSITORY;
use crate::analysis::task::{Granularity, Scorecard};
use crate::base::Id;
use crate::base::private_paths::{shortened, without_absolute_paths};
use crate::evaluation::model::{Effort, Passed, ScoredTrial, Tests};
use crate::syntax::language::is_parsed;

/// Longer lists are cut, and the page says so.
const MOST_NOTES: usize = 50;
const MOST_RANKS: usize = 20;

/// The runs of one task repeat each other, so each name, each relation and each list of the reference is kept once.
#[derive(Default)]
pub struct Task {
    names: Numbered<String>,
    /// Any value that attempts may have in common, as JSON.
    shared: Numbered<String>,
    /// By run, as JSON.
    attempts: Vec<String>,
    reference_diff: Option<Value>,
    /// By run, and then by trial.
    candidate_diffs: BTreeMap<usize, Vec<Value>>,
}

/// The bytes of a page that the text of one diff may take.
#[derive(Clone, Copy)]
pub struct DiffRoom {
    pub reference: usize,
    pub candidate: usize,
}

impl Task {
    pub fn add(&mut self, run: usize, trials: &[ScoredTrial], room: DiffRoom) {
        let room = DiffRoom { candidate: room.candidate / trials.len(), ..room };
        let diffs = trials.iter().map(|trial| self.diff(trial, room)).collect();
        self.candidate_diffs.insert(run, diffs);
        let trials: Value = trials.iter().map(|trial| self.trial(trial)).collect();
        self.attempts.push(format!("\"{run}\":{trials}"));
    }

    fn diff(&mut self, trial: &ScoredTrial, room: DiffRoom) -> Value {
        let Some(diffs) = &trial.diffs else { return Value::Null };
        self.reference_diff.get_or_insert_with(|| diff_details(&diffs.reference, room.reference, &mut self.names));
        diff_details(&diffs.candidate, room.candidate, &mut self.names)
    }

    /// `None` unless some attempt was explained.
    pub fn diffs(&self) -> Option<Value> {
        self.reference_diff.as_ref().map(|reference| json!({"reference": reference, "runs": self.candidate_diffs}))
    }

    fn trial(&mut self, trial: &ScoredTrial) -> Value {
        let Scorecard { levels, added, candidate, .. } = &trial.score;
        let places = [&levels.file, &levels.class, &levels.function, &added.file, &added.class, &added.function];
        let places = places.map(|level| self.places(level));
        let relations = trial.score.misses.iter().chain(&trial.score.extras).flatten();
        let relations: Vec<_> = relations.map(|relation| self.relation(relation)).collect();
        let lines = [&levels.line.missed, &levels.line.extra].map(|own| {
            let ranges = line_ranges(levels.line.hit.iter().chain(own), &mut self.names);
            ranges.into_iter().map(|file| self.share(&file.into())).collect::<Value>()
        });
        let mut details = json!({
            "trial": trial.trial, "status": candidate.status, "resolved": trial.resolved, "repairs": candidate.repairs,
            "notes": self.share(&notes(trial).into()), "places": places, "relations": relations,
            "levels": Granularity::ALL.map(|granularity| figures(&levels[granularity])),
            "lines": lines.map(|side| self.share(&side)),
            "leftOut": [
                self.left_out(&trial.score.left_out, |it| it.in_reference),
                self.left_out(&trial.score.left_out, |it| it.in_candidate),
            ],
        });
        details["measured"] =
            measured(trial).into_iter().map(|(title, value)| json!([self.share(&title.into()), value])).collect();
        if !trial.ranked.is_empty() || !trial.ranking.is_empty() {
            details["ranking"] = self.ranking(trial);
        }
        if let Some(trace) = &trial.trace {
            details["trace"] = trace_details(trace, &mut self.names);
        }
        details
    }

    fn share(&mut self, value: &Value) -> usize {
        self.shared.number(value.to_string())
    }

    fn numbers<'i>(&mut self, ids: impl IntoIterator<Item = &'i String>) -> Vec<usize> {
        ids.into_iter().map(|id| self.names.number(id.clone())).collect()
    }

    /// The reference's names, a 1 for each of them that was hit and a 0 for each other, and the extra names.
    fn places(&mut self, level: &Level) -> Value {
        let hit = level.hit.iter().map(|id| (id, '1'));
        let wanted: BTreeMap<_, _> = hit.chain(level.missed.iter().map(|id| (id, '0'))).collect();
        let names = self.numbers(wanted.keys().copied());
        json!([self.share(&names.into()), wanted.values().collect::<String>(), self.numbers(&level.extra)])
    }

    fn left_out(&mut self, all: &[LeftOut], is_of_side: fn(&LeftOut) -> bool) -> usize {
        let entry = |it: &LeftOut| json!([self.names.number(it.id.clone()), it.reason.name()]);
        let entries = all.iter().filter(|it| is_of_side(it)).map(entry).collect();
        self.share(&entries)
    }

    /// The name, the reason, two flags, the path before the name, and the edges of that path.
    fn relation(&mut self, relation: &Relation) -> usize {
        let via = self.numbers(relation.via.iter().take(relation.distance.unwrap_or(0)));
        let flags = u8::from(relation.folder_reached) | u8::from(relation.signature_changed) << 1;
        let edges = self.share(&relation.edges.iter().map(|edge| json!([edge.kind, edge.is_forward])).collect());
        let (name, reason) = (self.names.number(relation.id.clone()), self.share(&relation.reason.name().into()));
        self.share(&json!([name, reason, flags, via, edges]))
    }

    /// By level: the metrics, the length of the list, and its first ranks together with every later hit.
    fn ranking(&mut self, trial: &ScoredTrial) -> Value {
        let mut by_level = BTreeMap::new();
        for granularity in Granularity::ALL {
            let level = granularity.name();
            let Some(ids) = trial.ranking.get(level) else { continue };
            let hits = &trial.score.levels[granularity].hit;
            let shown = (1..).zip(ids).filter(|(rank, id)| *rank <= MOST_RANKS || hits.contains(id));
            let ranks: Value = shown
                .map(|(rank, id)| json!([rank, self.names.number(id.clone()), trial.unmatched.contains(id)]))
                .collect();
            let metrics = trial.ranked.get(level).into_iter().flatten();
            let metrics: BTreeMap<_, _> = metrics
                .filter(|(name, _)| name.starts_with("acc@") || *name == "mrr")
                .map(|(name, value)| (name, figure(Some(*value))))
                .collect();
            by_level.insert(level, json!({"metrics": metrics, "length": ids.len(), "ranks": ranks}));
        }
        json!(by_level)
    }

    /// Paths are most of a name's length, so they are kept once too.
    pub fn details(&self) -> String {
        let mut paths = Numbered::default();
        let names = self.names.in_order().into_iter().map(|id| Id::parse(id, is_parsed));
        let names: Vec<_> = names.map(|id| (paths.number(shortened(id.path)), id.symbol.unwrap_or_default())).collect();
        let [paths, names] = [json!(paths.in_order()), json!(names)];
        let shared = self.shared.in_order().into_iter().map(String::as_str).collect::<Vec<_>>().join(",");
        let attempts = self.attempts.join(",");
        format!(r#"{{"paths":{paths},"names":{names},"shared":[{shared}],"attempts":{{{attempts}}}}}"#)
    }
}

/// `None` for a level that has no figures.
fn figures(level: &Level) -> Option<Value> {
    let [precision, recall, f1] = [level.precision, level.recall, level.f1].map(figure);
    let [hit, missed, extra] = [&level.hit, &level.missed, &level.extra].map(Vec::len);
    (hit + missed + extra > 0).then(|| json!([precision, recall, f1, hit, missed, extra]))
}

/// The tests and the effort that are known, under the titles of the main results.
fn measured(trial: &ScoredTrial) -> Vec<(&'static str, String)> {
    let (tests, effort) = (trial.tests.unwrap_or_default(), trial.effort.unwrap_or_default());
    let of_column = |column: &Column| {
        let text = if let Some(at) = Tests::NAMES.iter().position(|&name| name == column.key) {
            let Passed { passed, total } = tests.values()[at]?;
            format!("{} ({passed} of {total})", column.spell((total > 0).then(|| passed as f64 / total as f64)))
        } else {
            let at = Effort::NAMES.iter().position(|&name| name == column.key)?;
            let value = effort.values()[at]?;
            // One attempt's turns are a count, and no mean.
            if column.key == "turns" { value.to_string() } else { column.spell(Some(value)) }
        };
        Some((column.title, text))
    };
    COLUMNS.iter().filter_map(of_column).collect()
}

fn notes(trial: &ScoredTrial) -> Vec<String> {
    let score = &trial.score;
    let mut notes: Vec<_> = trial.error.iter().cloned().collect();
    notes.extend(score.is_files_only.then(|| NO_REPOSITORY.to_owned()));
    notes.extend(score.candidate.unplaced.iter().map(|part| format!("Not applied: {part}")));
    notes.extend(score.warnings.iter().map(|warning| format!("{}: {}", warning.path, warning.message)));
    notes.extend(trial.unmatched.iter().map(|name| format!("Matches nothing: {name}")));
    if notes.len() > MOST_NOTES {
        let more = notes.split_off(MOST_NOTES).len();
        notes.push(format!("And {more} more notes, which the JSON output has."));
    }
    notes.iter().map(|note| without_absolute_paths(note)).collect()
}
