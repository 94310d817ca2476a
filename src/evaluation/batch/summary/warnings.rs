//! What a reader of the figures should know about the rows behind them.

use std::collections::{BTreeMap, BTreeSet};

use crate::analysis::task::Scorecard;
use crate::analysis::trace::UNREAD_FILES;
use crate::base::Problem;
use crate::evaluation::model::{AttemptRow, On, RunSummary, ScoredTrial};
use crate::tree::change::Status;

/// More faults of one kind than this are counted and not named.
const MOST_NAMED: usize = 10;

/// The tasks of one run whose figures need a caveat.
#[derive(Clone, Default)]
pub struct Caveats {
    /// Each task with one of its files.
    pub not_parsed: Vec<String>,
    resolved_without_diff: Vec<String>,
    /// Each task with the first warning about its log.
    doubtful_logs: Vec<String>,
    /// The tasks of which a log and its patch disagree.
    disagreeing_logs: Vec<String>,
    /// By task: the error for which it is left out.
    errors: BTreeMap<String, String>,
    /// By task: the warning about how its reference was found.
    of_references: BTreeMap<String, String>,
    /// By task: the warning about its base's files, which all its logs have.
    of_bases: BTreeMap<String, String>,
}

impl Caveats {
    pub fn of(row: &AttemptRow) -> Self {
        let mut caveats = Self::default();
        caveats.add_logs(row);
        match &row.outcome.error {
            Some(error) => _ = caveats.errors.insert(row.instance_id.clone(), error.clone()),
            None => caveats.add_scores(row),
        }
        caveats
    }

    pub fn joined<'c>(tasks: impl Iterator<Item = &'c Self>) -> Self {
        let mut all = Self::default();
        for task in tasks.cloned() {
            all.not_parsed.extend(task.not_parsed);
            all.resolved_without_diff.extend(task.resolved_without_diff);
            all.doubtful_logs.extend(task.doubtful_logs);
            all.disagreeing_logs.extend(task.disagreeing_logs);
            all.errors.extend(task.errors);
            all.of_references.extend(task.of_references);
            all.of_bases.extend(task.of_bases);
        }
        all
    }

    fn add_logs(&mut self, row: &AttemptRow) {
        let mut traces = row.each_trial().iter().filter_map(|trial| trial.trace.as_ref());
        let (of_base, of_logs): (Vec<_>, Vec<_>) =
            traces.clone().flat_map(|trace| &trace.warnings).partition(|warning| warning.starts_with(UNREAD_FILES));
        self.of_bases.extend(of_base.first().map(|&warning| (row.instance_id.clone(), warning.clone())));
        if traces.any(|trace| trace.funnel.is_none()) {
            return self.disagreeing_logs.push(row.instance_id.clone());
        }
        self.doubtful_logs.extend(of_logs.first().map(|warning| format!("{} ({warning})", row.instance_id)));
    }

    fn add_scores(&mut self, row: &AttemptRow) {
        let (task, trials) = (&row.instance_id, row.each_trial());
        if let Some(path) = trials.iter().find_map(|trial| not_parsed(&trial.score)) {
            self.not_parsed.push(format!("{path} in {task}"));
        }
        let contradicts = |trial: &ScoredTrial| {
            let has_no_diff = matches!(trial.score.candidate.status, Status::Empty | Status::Unreadable);
            trial.resolved == Some(true) && has_no_diff && trial.ranked.is_empty()
        };
        if trials.iter().any(contradicts) {
            self.resolved_without_diff.push(task.clone());
        }
        self.of_references.extend(row.task_warning.clone().map(|warning| (task.clone(), warning)));
    }
}

/// A file that is scored, and whose classes and functions are unknown.
fn not_parsed(score: &Scorecard) -> Option<&String> {
    let levels = [&score.levels.file, &score.added.file];
    let is_scored = |path: &&String| {
        levels.iter().flat_map(|level| [&level.hit, &level.missed, &level.extra]).any(|paths| paths.contains(path))
    };
    score.warnings.iter().filter(|it| it.problem == Problem::NotParsed).map(|it| &it.path).find(is_scored)
}

pub fn of_tasks(runs: &[Caveats]) -> Vec<String> {
    let errors: BTreeMap<_, _> = runs.iter().flat_map(|run| &run.errors).collect();
    let mut warnings = by_message(errors.iter().map(|(&task, &error)| (task, error)));
    if !errors.is_empty() {
        warnings.push(format!(
            "tasks left out of the scores for an error of their own: {}; attempts.jsonl has each",
            errors.len()
        ));
    }
    warnings.extend(by_message(runs.iter().flat_map(|run| &run.of_references)));
    warnings.extend(by_message(runs.iter().flat_map(|run| &run.of_bases)));
    warnings
}

/// Tasks that share a message share a line.
fn by_message<'m>(messages: impl Iterator<Item = (&'m String, &'m String)>) -> Vec<String> {
    let mut tasks: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for (task, message) in messages {
        tasks.entry(message).or_default().insert(task);
    }
    let line = |(message, tasks): (&String, BTreeSet<&String>)| {
        let first = tasks.first()?;
        Some(match tasks.len() {
            1 => format!("{first}: {message}"),
            count => format!("{first} and {} more: {message}", count - 1),
        })
    };
    let lines: BTreeSet<_> = tasks.into_iter().filter_map(line).collect();
    lines.into_iter().take(MOST_NAMED).collect()
}

/// Each run comes with the tasks for which it has a prediction.
pub fn of_coverage(runs: &[(&str, BTreeSet<&str>)], on: On) -> Option<String> {
    /// A few missing predictions are usual, and hardly move a mean.
    const ALIKE: f64 = 0.95;
    let (most, fewest) = (runs.iter().max_by_key(|it| it.1.len())?, runs.iter().min_by_key(|it| it.1.len())?);
    let common = most.1.iter().filter(|task| runs.iter().all(|run| run.1.contains(*task))).count();
    let effect = if on == On::All { "a missing prediction scores 0" } else { "their means are over different tasks" };
    ((common as f64) < ALIKE * most.1.len() as f64).then(|| {
        format!(
            "runs of unlike coverage are ranked together, and {effect}: they have predictions for {} ({}) to {} tasks, \
             and {common} in common; --on common compares like with like",
            fewest.1.len(),
            fewest.0,
            most.1.len()
        )
    })
}

pub fn of_run(run: &RunSummary, caveats: &Caveats) -> Vec<String> {
    let mut warnings = Vec::new();
    if run.tasks > 0 && !run.has_status(&[Status::Ok, Status::Repaired]) {
        let cause = if run.has_status(&[Status::Partial]) {
            "no prediction applies whole; check that the run was made on these tasks"
        } else {
            "every prediction is empty, missing or no diff, so the run scores 0; check that it is the right file"
        };
        warnings.push(format!("{}: {cause}", run.run));
    }
    for (what, instances) in [
        ("tasks are resolved though their patch is empty or no diff", &caveats.resolved_without_diff),
        (
            "logs disagree with their patches, and are left out of the figures that join the two",
            &caveats.disagreeing_logs,
        ),
        ("logs have warnings, which attempts.jsonl lists", &caveats.doubtful_logs),
        (
            "tasks touch code in a language that is not parsed, whose classes and functions are not scored",
            &caveats.not_parsed,
        ),
    ] {
        if let Some(first) = instances.first() {
            warnings.push(format!("{}: {what}: {}, such as {first}", run.run, instances.len()));
        }
    }
    let level = &run.levels.file;
    if let (Some(with), Some(without), [_, ..]) =
        (level.mean.figures.precision, level.without_harness_edits.mean.precision, &run.harness_edits[..])
    {
        let edits: Vec<_> =
            run.harness_edits.iter().map(|edit| format!("{} in {} tasks", edit.path, edit.tasks)).collect();
        warnings.push(format!(
            "{}: the same edits recur outside the reference ({}), so the harness may have made them. File precision \
             is {with:.2} with them and {without:.2} without; --exclude leaves them out",
            run.run,
            edits.join(", ")
        ));
    }
    if run.unmatched > 0 {
        let (name, count) = (&run.run, run.unmatched);
        warnings.push(format!(
            "{name}: ranked names that match nothing count as misses: {count}; see `unmatched` in attempts.jsonl"
        ));
    }
    warnings
}
