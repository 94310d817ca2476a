//! One run's figures.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use super::harness::{Recurrences, extras_in};
use super::reasons::Reasons;
use super::significance::rate;
use super::tally::{Counts, Rates, Sample, Tally, over_tasks, pooled};
use super::traces::Traces;
use super::warnings::Caveats;
use crate::analysis::task::{Granularity, Levels};
use crate::evaluation::batch::journal::Journal;
use crate::evaluation::model::{
    AttemptRow, Breakdown, Breakdowns, EvalSettings, HarnessEdit, LevelSummary, Metrics, RankedSummary, RunInput,
    RunSummary, ScoredTrial, WithoutHarness, mean, mean_metrics,
};
use crate::tree::change::Status;
use crate::tree::patch::Repair;

pub struct RunTally<'r> {
    input: &'r RunInput,
    tasks: BTreeMap<String, TaskTally>,
    /// By task, scored or not: the share of its judged trials that are resolved.
    verdicts: BTreeMap<String, f64>,
    pub caveats: Caveats,
    harness_edits: Vec<HarnessEdit>,
    statuses: BTreeMap<Status, usize>,
    repairs: BTreeMap<Repair, usize>,
    unmatched: usize,
    reasons: [(Granularity, Reasons); 2],
    traces: Traces,
}

struct TaskTally {
    levels: Levels<Tally>,
    without_harness: Levels<Tally>,
    repo: String,
    language: String,
    /// For each trial: its verdict, and whether it has a prediction.
    trials: Vec<(Option<bool>, bool)>,
    /// The trials that edited something that counts.
    editing: Vec<usize>,
    ranked: BTreeMap<String, Metrics>,
}

impl<'r> RunTally<'r> {
    pub fn read(journal: &Journal, input: &'r RunInput, counts: &dyn Fn(&AttemptRow) -> bool) -> io::Result<Self> {
        let rows = || journal.read(&input.run).filter(|row| row.as_ref().map_or(true, counts));
        let mut recurrences = Recurrences::default();
        rows().try_for_each(|row| row.map(|row| recurrences.add(&row)))?;
        let (tasks, verdicts, caveats, statuses, repairs, traces) = Default::default();
        let reasons = [Granularity::File, Granularity::Function].map(|granularity| (granularity, Reasons::default()));
        let harness_edits = recurrences.harness_edits();
        let mut tally =
            Self { input, tasks, verdicts, caveats, harness_edits, statuses, repairs, unmatched: 0, reasons, traces };
        rows().try_for_each(|row| row.map(|row| tally.add(row)))?;
        Ok(tally)
    }

    fn add(&mut self, row: AttemptRow) {
        let trials = row.each_trial();
        for trial in trials {
            *self.statuses.entry(trial.score.candidate.status).or_default() += 1;
            trial.score.candidate.repairs.iter().for_each(|&repair| *self.repairs.entry(repair).or_default() += 1);
            self.unmatched += trial.unmatched.len();
        }
        let resolved = mean(trials.iter().filter_map(|trial| trial.resolved).map(f64::from)).mean;
        self.verdicts.extend(resolved.map(|share| (row.instance_id.clone(), share)));
        self.traces.add(&row);
        self.caveats.add_logs(&row);
        if let Some(error) = row.outcome.error {
            self.caveats.errors.insert(row.instance_id, error);
            return;
        }
        self.caveats.add(&row);
        self.reasons.iter_mut().for_each(|(granularity, reasons)| reasons.add(&row, *granularity));
        let swept: Vec<_> = self.harness_edits.iter().filter(|it| it.repo == row.repo).map(|it| &*it.path).collect();
        let tally = |swept: &[&str]| {
            let counts = |trial: &ScoredTrial, granularity| {
                let counts = Counts::of(&trial.score.levels[granularity]);
                Counts { extra: counts.extra - extras_in(swept, trial, granularity) as f64, ..counts }
            };
            Levels::from_fn(|granularity| Tally(trials.iter().map(|trial| counts(trial, granularity)).collect()))
        };
        let task = TaskTally {
            levels: tally(&[]),
            without_harness: tally(&swept),
            trials: trials.iter().map(|it| (it.resolved, it.score.candidate.status != Status::Missing)).collect(),
            editing: (0..trials.len()).filter(|&trial| has_edits(&trials[trial])).collect(),
            repo: row.repo,
            language: row.language.unwrap_or_else(|| "other".to_owned()),
            ranked: row.outcome.ranked,
        };
        self.tasks.insert(row.instance_id, task);
    }

    pub fn name(&self) -> &str {
        &self.input.run
    }

    /// The tasks that have a verdict, each with the share of its judged trials that are resolved.
    pub fn verdicts(&self) -> impl Iterator<Item = (&str, f64)> {
        self.verdicts.iter().map(|(id, &share)| (id.as_str(), share))
    }

    /// The scored tasks that have a prediction.
    pub fn submitted(&self) -> BTreeSet<&str> {
        self.tasks.iter().filter(|(_, task)| task.trials.iter().any(|it| it.1)).map(|(id, _)| id.as_str()).collect()
    }

    pub fn samples(&self, settings: &EvalSettings) -> Levels<Sample<'_>> {
        Levels::from_fn(|granularity| {
            Sample::of(
                self.tasks.iter().filter_map(|(id, task)| Some((id.as_str(), task.levels[granularity].rates()?))),
                settings,
            )
        })
    }

    pub fn summary(&self, samples: &Levels<Sample<'_>>, settings: &EvalSettings, dataset_tasks: usize) -> RunSummary {
        let tasks = || self.tasks.values();
        let level = |granularity: Granularity| {
            let (with, without) =
                (tasks().map(|task| &task.levels[granularity]), tasks().map(|task| &task.without_harness[granularity]));
            let when_edited = tasks().filter_map(|task| task.levels[granularity].of_trials(&task.editing).rates());
            LevelSummary {
                when_edited: over_tasks(&when_edited.collect::<Vec<_>>()),
                mean: samples[granularity].estimate(),
                micro: pooled(with),
                without_harness_edits: WithoutHarness {
                    mean: over_tasks(&rates(without.clone())),
                    micro: pooled(without),
                },
            }
        };
        let ranked = [Granularity::File, Granularity::Class, Granularity::Function].map(|granularity| {
            let all = tasks().filter_map(|task| task.ranked.get(granularity.name()));
            (granularity.name().to_owned(), RankedSummary { n: all.clone().count(), metrics: mean_metrics(all) })
        });
        RunSummary {
            run: self.input.run.clone(),
            tasks: self.tasks.len(),
            coverage: self.input.input.tasks as f64 / dataset_tasks as f64,
            statuses: self.statuses.clone(),
            repairs: self.repairs.clone(),
            resolved: rate(self.verdicts().map(|(_, share)| share)),
            tests: Default::default(),
            effort: Default::default(),
            unresolved: None,
            failures: None,
            harness_errors: self.input.harness_errors,
            levels: Levels::from_fn(level),
            harness_edits: self.harness_edits.clone(),
            ranked: ranked.into_iter().filter(|(_, level)| level.n > 0).collect(),
            unmatched: self.unmatched,
            not_parsed: Some(self.caveats.not_parsed.len()),
            explained: self
                .reasons
                .iter()
                .filter_map(|(granularity, it)| Some((granularity.name().to_owned(), it.summary()?)))
                .collect(),
            traces: self.traces.summary(settings),
            by: Breakdowns {
                repo: self.breakdown(|task, _| Some(&task.repo)),
                language: self.breakdown(|task, _| Some(&task.language)),
                size: self.breakdown(|task, trial| Some(size(task.levels.file.0[trial]))),
                resolved: self.breakdown(|task, trial| match task.trials[trial] {
                    (Some(resolved), true) => Some(if resolved { "resolved" } else { "unresolved" }),
                    _ => None,
                }),
            },
        }
    }

    /// `group` is given a task and the index of a trial.
    fn breakdown(&self, group: impl Fn(&TaskTally, usize) -> Option<&str>) -> Breakdown {
        let mut groups: BTreeMap<&str, BTreeMap<&str, Vec<usize>>> = BTreeMap::new();
        for (id, task) in &self.tasks {
            for (name, trial) in (0..task.trials.len()).filter_map(|trial| Some((group(task, trial)?, trial))) {
                groups.entry(name).or_default().entry(id).or_default().push(trial);
            }
        }
        let figures = |members: &BTreeMap<&str, Vec<usize>>, granularity: Granularity| {
            let of_task =
                |(id, trials): (&&str, &Vec<usize>)| self.tasks[*id].levels[granularity].of_trials(trials).rates();
            over_tasks(&members.iter().filter_map(of_task).collect::<Vec<_>>())
        };
        groups
            .iter()
            .map(|(name, members)| {
                (
                    name.to_string(),
                    crate::evaluation::model::Group {
                        levels: Levels::from_fn(|granularity| figures(members, granularity)),
                        resolved: Default::default(),
                        tests: Default::default(),
                    },
                )
            })
            .collect()
    }
}

/// New files count too, as an attempt that only adds one has not given up.
fn has_edits(trial: &ScoredTrial) -> bool {
    [&trial.score.levels.file, &trial.score.added.file]
        .iter()
        .any(|level| !level.hit.is_empty() || !level.extra.is_empty())
}

fn rates<'t>(tallies: impl Iterator<Item = &'t Tally>) -> Vec<Rates> {
    tallies.filter_map(Tally::rates).collect()
}

fn size(files: Counts) -> &'static str {
    match (files.hit + files.missed) as usize {
        0..=1 => "0-1",
        2..=3 => "2-3",
        4..=10 => "4-10",
        11..=30 => "11-30",
        _ => "31+",
    }
}
