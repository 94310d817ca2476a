//! The rows of one task: its reference is analysed once, and each run's trials are scored against it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::each_task::guarded;
use super::judge::Judge;
use super::start::reference_of;
use super::stretch::Kept;
use crate::analysis::footprint::Footprint;
use crate::analysis::score::{Level, Score, ScoreOptions};
use crate::analysis::task::{Explainer, Granularity, Levels, Reference, Scorecard};
use crate::base::{Error, Result, map_in_pool};
use crate::evaluation::dataset::{Dataset, Repositories, Run, Trial};
use crate::evaluation::model::{AttemptRow, Effort, Passed, Provenance, ScoredTrial, TestCounts, mean, mean_metrics};

pub struct Scorer<'s> {
    pub dataset: &'s Dataset,
    pub repositories: &'s Repositories,
    pub options: ScoreOptions,
    pub provenance: &'s Provenance,
    pub cache: Option<&'s Path>,
}

impl Scorer<'_> {
    pub fn rows(&self, index: usize, runs: &[&Run], kept: &mut Kept) -> Vec<AttemptRow> {
        let task = &self.dataset.tasks[index];
        let options = self.options.clone().reference_has_no_tests(task.tests.is_some());
        let scored = || {
            let (reference, warning) = reference_of(self.dataset, self.repositories, task)?;
            let options = options.clone().neutral(task.neutral_paths(&self.dataset.spool)?);
            let trials = runs.iter().filter_map(|run| run.trials.get(&index)).flatten();
            let (base, logs) = (reference.base(), trials.filter(|trial| trial.log.is_some()).count());
            if logs > 0 {
                kept.tracer = Some(kept.tracer.take().unwrap_or_default().moved_to(base, self.cache, logs)?);
            }
            let graph = self.provenance.options.explain.then(|| kept.index(base, self.cache)).transpose()?;
            let explainer = graph.as_deref().map(Explainer::new);
            let (explainer, tracer) = (explainer.as_ref(), kept.tracer.as_ref());
            let judge = Judge { reference: &reference, options: &options, explainer, tracer };
            let mut rows = self.rows_against(index, runs, Ok(&judge));
            rows.iter_mut().for_each(|row| row.task_warning.clone_from(&warning));
            Ok(rows)
        };
        guarded(task, scored).unwrap_or_else(|fault| self.rows_against(index, runs, Err(&fault)))
    }

    fn rows_against(&self, index: usize, runs: &[&Run], judge: Result<&Judge<'_>, &Error>) -> Vec<AttemptRow> {
        let task = &self.dataset.tasks[index];
        let language = judge.ok().and_then(|judge| language(judge.reference, judge.options));
        let no_trial = [Trial::default()];
        let row = |run: &&Run| {
            let score = |trial: &Trial| {
                let (judge, spool) = (judge.map_err(Error::clone), &self.dataset.spool);
                let log = trial.log.map(|log| log.get(spool)).transpose();
                let log = log.as_ref().map(Option::as_ref).map_err(Error::clone);
                let scored =
                    guarded(task, || judge?.score(run, (trial, log.clone()?), spool, &self.provenance.options.k));
                let failed = |fault: Error| ScoredTrial {
                    error: Some(fault.to_string()),
                    unanswered: trial.answer.is_none(),
                    ..Scorecard::of_error().into()
                };
                let name = trial.name.clone().or(trial.attempt.as_ref().map(|number| format!("attempt-{number}")));
                let scored = scored.unwrap_or_else(failed);
                let effort = trial.effort(log.ok().flatten(), scored.trace.as_ref());
                ScoredTrial { trial: name, resolved: trial.resolved, tests: trial.tests(), effort, ..scored }
            };
            let mut trials: Vec<_> =
                run.trials.get(&index).map_or(&no_trial[..], Vec::as_slice).iter().map(score).collect();
            let outcome = if trials.len() == 1 { trials.remove(0) } else { average(&trials) };
            AttemptRow {
                run: run.name.clone(),
                instance_id: task.id.clone(),
                repo: task.repo.clone(),
                language: language.clone(),
                task_warning: None,
                outcome,
                trials,
                evaluation: self.provenance.evaluation.clone(),
            }
        };
        map_in_pool(runs, row)
    }
}

/// Of most of the reference's files that count.
fn language(reference: &Reference, options: &ScoreOptions) -> Option<String> {
    let blank = Score::of(reference.footprint(), &Footprint::default(), options);
    let mut counts = BTreeMap::new();
    for path in blank.file.missed.iter().chain(&blank.added.file.missed) {
        if let Some(language) = reference.change().language_of(path) {
            *counts.entry(language.name).or_insert(0) += 1;
        }
    }
    counts.into_iter().rev().max_by_key(|&(_, count)| count).map(|(name, _)| name.to_owned())
}

/// The figures are means, and the counts of tests are sums. The lists hold what any trial hit or added, and the status is the worst.
fn average(trials: &[ScoredTrial]) -> ScoredTrial {
    let worst = trials.iter().max_by_key(|trial| trial.score.candidate.status).expect("there are several");
    let verdicts = mean(trials.iter().filter_map(|trial| trial.resolved).map(f64::from));
    let mut score = Scorecard { misses: None, extras: None, ..worst.score.clone() };
    if worst.error.is_none() {
        let level = |of: &dyn Fn(&Scorecard) -> &Level| mean_level(trials.iter().map(|trial| of(&trial.score)));
        score.levels = Levels::from_fn(|granularity: Granularity| level(&|score| &score.levels[granularity]));
        score.added.file = level(&|score| &score.added.file);
        score.added.class = level(&|score| &score.added.class);
        score.added.function = level(&|score| &score.added.function);
    }
    let ranked =
        |level: &String| (level.clone(), mean_metrics(trials.iter().filter_map(|trial| trial.ranked.get(level))));
    ScoredTrial {
        resolved: verdicts.mean.map(|share| share > 0.5),
        error: worst.error.clone(),
        ranked: worst.ranked.keys().map(ranked).collect(),
        tests: pooled_tests(trials),
        effort: mean_effort(trials),
        ..score.into()
    }
}

fn pooled_tests(trials: &[ScoredTrial]) -> Option<TestCounts> {
    let sum = |of: fn(TestCounts) -> Option<Passed>| {
        let counts = trials.iter().filter_map(|trial| of(trial.tests?));
        counts.reduce(|one, other| Passed { passed: one.passed + other.passed, total: one.total + other.total })
    };
    let pooled = TestCounts { f2p: sum(|it| it.f2p), p2p: sum(|it| it.p2p), sections: sum(|it| it.sections) };
    (pooled != TestCounts::default()).then_some(pooled)
}

fn mean_effort(trials: &[ScoredTrial]) -> Option<Effort> {
    let figure = |of: fn(Effort) -> Option<f64>| mean(trials.iter().filter_map(|trial| of(trial.effort?))).mean;
    let effort = Effort {
        turns: figure(|it| it.turns),
        minutes: figure(|it| it.minutes),
        input_tokens: figure(|it| it.input_tokens),
        output_tokens: figure(|it| it.output_tokens),
        cost_usd: figure(|it| it.cost_usd),
    };
    (effort != Effort::default()).then_some(effort)
}

fn mean_level<'l>(levels: impl Iterator<Item = &'l Level> + Clone) -> Level {
    let figure = |of: fn(&Level) -> Option<f64>| mean(levels.clone().filter_map(of)).mean;
    let union = |of: fn(&Level) -> &Vec<String>| levels.clone().flat_map(of).cloned().collect::<BTreeSet<_>>();
    let hit = union(|level| &level.hit);
    Level {
        precision: figure(|level| level.precision),
        recall: figure(|level| level.recall),
        f1: figure(|level| level.f1),
        missed: union(|level| &level.missed).difference(&hit).cloned().collect(),
        hit: hit.into_iter().collect(),
        extra: union(|level| &level.extra).into_iter().collect(),
    }
}
