//! What the overview needs of each attempt, and which attempts stand behind a cell of the grid or a count.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::super::style::figure;
use super::super::tables::LEVELS;
use super::causes::{Causes, causes};
use crate::evaluation::batch::Subset;
use crate::evaluation::model::{AttemptRow, On, ScoredTrial, mean};
use crate::tree::change::Status;

/// One task.
#[derive(Default)]
pub struct GridRow {
    pub repo: String,
    /// By run.
    pub attempts: BTreeMap<usize, Attempt>,
}

pub struct Attempt {
    pub language: String,
    is_submitted: bool,
    trials: Vec<Trial>,
}

pub struct Trial {
    /// `None` for a task's only trial.
    pub name: Option<String>,
    pub status: Status,
    pub resolved: Option<bool>,
    /// Precision, recall and F1 at each of `LEVELS`.
    pub rates: [[Option<f64>; 3]; 2],
    pub causes: Causes,
}

impl GridRow {
    pub fn add(&mut self, run: usize, row: &AttemptRow) {
        self.repo.clone_from(&row.repo);
        let trial = |(number, trial): (usize, &ScoredTrial)| Trial {
            name: (!row.trials.is_empty()).then(|| trial.trial.clone().unwrap_or_else(|| number.to_string())),
            status: trial.score.candidate.status,
            resolved: trial.resolved,
            rates: LEVELS.map(|level| &trial.score.levels[level]).map(|it| [it.precision, it.recall, it.f1]),
            causes: causes(trial),
        };
        let (language, trials) = (row.language_group().to_owned(), (1..).zip(row.each_trial()).map(trial).collect());
        self.attempts.insert(run, Attempt { language, is_submitted: row.is_submitted(), trials });
    }

    /// For each of so many runs, its trials that count in `subset`, with their positions. `None` if there are none.
    pub fn within(&self, subset: &Subset, runs: usize) -> Option<Members<'_>> {
        let is_common = || self.attempts.values().filter(|it| it.is_submitted).count() == runs;
        if subset.repo.as_ref().is_some_and(|repo| *repo != self.repo) || subset.on == On::Common && !is_common() {
            return None;
        }
        let counts = |attempt: &&Attempt| {
            (subset.on == On::All || attempt.is_submitted)
                && subset.language.as_ref().is_none_or(|language| *language == attempt.language)
        };
        let of_run = |run: usize| {
            let trials = self.attempts.get(&run).filter(counts).into_iter().flat_map(|it| it.trials.iter().enumerate());
            trials.filter(|(_, trial)| subset.resolved.is_none() || trial.resolved == subset.resolved).collect()
        };
        let members: Members<'_> = (0..runs).map(of_run).collect();
        members.iter().any(|trials| !trials.is_empty()).then_some(members)
    }
}

/// By run: the trials of one task that a view holds, each with its position among all the run's trials there.
pub type Members<'g> = Vec<Vec<(usize, &'g Trial)>>;

/// The status, how many of how many judged trials are resolved, the F1 at each level, and the trials' positions.
pub fn cell(members: &[(usize, &Trial)]) -> Value {
    let trials = || members.iter().map(|(_, trial)| *trial);
    let is_patch = |status: &Status| matches!(status, Status::Ok | Status::Repaired | Status::Partial);
    let statuses = || trials().map(|trial| trial.status);
    let Some(status) = statuses().find(is_patch).or(statuses().next()) else { return Value::Null };
    let verdicts = || trials().filter_map(|trial| trial.resolved);
    let [file, function] = [0, 1].map(|level| figure(mean(trials().filter_map(|it| it.rates[level][2])).mean));
    let positions: Vec<_> = members.iter().map(|(position, _)| position).collect();
    json!([status, verdicts().filter(|&it| it).count(), verdicts().count(), file, function, positions])
}

/// By column and by run: the position of each attempt's task and trial, the trial's name, and the weight.
pub fn attempts_by_cause(tasks: &[(usize, Members<'_>)]) -> Value {
    let mut lists: BTreeMap<&str, BTreeMap<usize, Vec<Value>>> = BTreeMap::new();
    for (task, members) in tasks {
        for (run, trials) in members.iter().enumerate() {
            for (position, trial) in trials {
                for (column, weight) in &trial.causes {
                    let attempt = json!([task, position, trial.name, weight.map(|it| it.to_string())]);
                    lists.entry(column).or_default().entry(run).or_default().push(attempt);
                }
            }
        }
    }
    json!(lists)
}
