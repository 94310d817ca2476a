//! Harbor's trials: one, a job of them, or a folder of jobs, by one agent or several.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::agent::Agent;
use super::harbor_tests::Verifier;
use super::records::{Fields, field, truth, word};
use super::runs::Log;
use super::test_counts::Tested;
use super::{
    Answer, Dataset, Run, Trial, children, effort, harbor_logs, name_of, read_inside, read_json_inside,
    read_text_inside,
};
use crate::base::{Error, Result, map_in_pool};
use crate::evaluation::model::Effort;

const RESULT: &str = "result.json";
const PATCHES: [&str; 4] = [
    "artifacts/logs/artifacts/solution.patch",
    "artifacts/solution.patch",
    "artifacts/logs/artifacts/model.patch",
    "artifacts/model.patch",
];
/// The exceptions that tell of the agent. Any other is an error of the harness.
const AGENT_EXCEPTIONS: [&str; 4] =
    ["AgentTimeoutError", "NonZeroAgentExitCodeError", "ContextLengthExceededError", "OutputLengthExceededError"];
/// What only a trial's folder holds.
const TRIAL_CONTENTS: [&str; 3] = ["artifacts", "verifier", "trial.log"];
const TRIALS_AT_ONCE: usize = 64;

/// Whether the folder is a trial or a job, as far as names tell.
pub fn is_harbors(folder: &Path) -> bool {
    [RESULT, "config.json", "artifacts"].iter().any(|name| folder.join(name).exists())
}

/// One part of a run for each agent, provider and model whose trials lie below `blank`'s folder, at any depth.
pub fn read(root: &Path, blank: &Run, dataset: &Dataset, warnings: &mut Vec<String>) -> Result<Vec<Run>> {
    let (runs, visited, found) = Default::default();
    let mut collector = TrialCollector { blank, dataset, warnings, runs, visited, found };
    collector.search(root, true)?;
    collector.add_found()?;
    Ok(collector.runs.into_values().collect())
}

struct TrialCollector<'r> {
    blank: &'r Run,
    dataset: &'r Dataset,
    warnings: &'r mut Vec<String>,
    runs: BTreeMap<Agent, Run>,
    /// A link such as `latest` must not count a job twice.
    visited: BTreeSet<PathBuf>,
    /// The trials that wait for their logs to be read, which is done for several at once.
    found: Vec<Found>,
}

struct Found {
    folder: PathBuf,
    task: String,
    result: Fields,
    /// See [`places`].
    places: Vec<String>,
}

/// What is kept of a trial's log.
struct Logged {
    log: Option<Log>,
    measured: Effort,
    warnings: Vec<String>,
}

impl Found {
    fn read_log(&self, dataset: &Dataset) -> Result<Logged> {
        let mut warnings = Vec::new();
        let log = harbor_logs::read(&self.folder, &self.places, &mut warnings);
        let measured = effort::of_harbor(&self.result, log.as_ref());
        Ok(Logged { log: log.map(|log| Log::keep(&log, &dataset.spool)).transpose()?, measured, warnings })
    }
}

impl TrialCollector<'_> {
    /// Gives whether the folder holds a trial, sound or not.
    fn search(&mut self, folder: &Path, is_root: bool) -> Result<bool> {
        if !self.visited.insert(crate::tree::source::real_path(folder)) {
            return Ok(true);
        }
        let (cause, is_job) = match read_json_inside(folder, RESULT) {
            Ok(Some(result)) => match word(&result, "task_name") {
                Some(task) => {
                    self.found.push(Found { folder: folder.to_owned(), task, places: places(folder, &result), result });
                    if self.found.len() == TRIALS_AT_ONCE {
                        self.add_found()?;
                    }
                    return Ok(true);
                }
                None => ("names no task".to_owned(), result.contains_key("n_total_trials")),
            },
            Ok(None) => (format!("has no {RESULT}"), false),
            Err(fault) => (fault.brief(), false),
        };
        // An agent wrote what lies inside a trial, so no trial is looked for there.
        let is_trial = !is_root && !is_job && TRIAL_CONTENTS.iter().any(|name| folder.join(name).exists());
        let mut holds_trials = false;
        if !is_trial {
            let inside = children(folder).or_else(|fault| self.warn(fault.to_string()).map(|()| Vec::new()))?;
            for child in inside.iter().filter(|child| child.is_dir()) {
                holds_trials |= self.search(child, false)?;
            }
        }
        let is_broken = is_trial || !is_root && !is_job && !holds_trials && is_harbors(folder);
        if is_broken {
            self.warn(format!("{}: {cause}, so this trial is left out", folder.display()))?;
        }
        Ok(holds_trials || is_broken)
    }

    /// The warnings keep the order of the folders.
    fn warn(&mut self, warning: String) -> Result<()> {
        self.add_found().map(|()| self.warnings.push(warning))
    }

    fn add_found(&mut self) -> Result<()> {
        let found = std::mem::take(&mut self.found);
        let logs = map_in_pool(&found, |trial| trial.read_log(self.dataset));
        found.into_iter().zip(logs).try_for_each(|(trial, logged)| self.add_trial(trial, logged?))
    }

    fn add_trial(&mut self, found: Found, Logged { log, measured, warnings }: Logged) -> Result<()> {
        let (folder, task, result, places) = (&found.folder, found.task, &found.result, found.places);
        let agent = Agent::of(result);
        let run = self.runs.entry(agent.clone()).or_insert_with(|| Run { agent: Some(agent), ..self.blank.clone() });
        let mut warn = |fault: Error| self.warnings.push(fault.to_string());
        let name = name_of(folder);
        let mut paths = places.iter().flat_map(|place| PATCHES.map(|path| format!("{place}{path}")));
        let patch = paths.find_map(|path| read_inside(folder, &path).map_err(&mut warn).ok()?);
        let rewards = rewards(folder, &places, result).map_err(&mut warn).ok().flatten().unwrap_or_default();
        self.warnings.extend(warnings);
        let index = self.dataset.find(&task).or_else(|| self.dataset.find(task.split_once('/')?.1));
        let ending = Ending::of(result, &rewards, patch.is_some() || log.is_some());
        let resolved = if ending.is_void {
            run.doubts.ungraded.push(name.clone());
            None
        } else {
            // A trial that ended in an exception may still have a reward. Without one, it is unresolved.
            let verdict = run.doubts.verdict(&folder.display().to_string(), &rewards, &["resolved", "reward"]);
            verdict.or((ending.has_exception && rewards.is_empty()).then_some(false))
        };
        if ending.is_harness_error {
            run.harness_errors.extend(index);
        }
        [&task, &name, &format!("{resolved:?}")].into_iter().for_each(|part| run.digest.add(part));
        patch.iter().for_each(|patch| run.digest.add(patch));
        if ending.is_cut_off && patch.is_none() {
            return Ok(());
        }
        log.iter().for_each(|log| run.digest.add(log.hash.to_le_bytes()));
        run.has_content |= patch.is_some() || log.is_some();
        let answer = patch.map(|patch| self.dataset.spool.put(patch).map(Answer::Patch)).transpose()?;
        let verifier = Verifier::read(folder, &places, result);
        let tested = match index {
            _ if ending.is_void => Tested::default(),
            _ if ending.has_exception && rewards.is_empty() => Tested::NOT_RUN,
            Some(index) => verifier.tested(&self.dataset.tasks[index], &mut run.doubts),
            None => Tested::default(),
        };
        let trial = Trial {
            name: Some(name),
            attempt: None,
            answer: answer.or(log.map(|_| Answer::OfLog)),
            resolved,
            log,
            tested,
            suite: verifier.suite,
            measured,
        };
        match index {
            Some(index) => run.trials.entry(index).or_default().push(trial),
            None => run.doubts.unknown_ids.push(task),
        }
        Ok(())
    }
}

/// How a trial ended, apart from its reward.
struct Ending {
    has_exception: bool,
    /// The agent never started, or was stopped by a rate limit for example. That says nothing of it.
    is_cut_off: bool,
    /// It has no verdict, whatever its reward.
    is_void: bool,
    is_harness_error: bool,
}

impl Ending {
    fn of(result: &Fields, rewards: &Fields, has_left_work: bool) -> Self {
        let is_denied = |fields: &Fields, name| fields.get(name).and_then(truth) == Some(false);
        let is_filled = |fields: &Fields, name| fields.get(name).is_some_and(|value| !value.is_null());
        let has_exception = is_filled(result, "exception_info");
        let kind = field(result, "exception_info.exception_type").and_then(Value::as_str);
        let is_agents = kind.is_some_and(|kind| AGENT_EXCEPTIONS.contains(&kind));
        let steps = result.get("step_results").and_then(Value::as_array).into_iter().flatten();
        let mut parts = steps.filter_map(Value::as_object).chain([result]);
        let has_run = parts.any(|part| is_filled(part, "agent_execution") || is_filled(part, "agent_result"));
        let has_started = !has_exception || is_agents || has_run || has_left_work || !rewards.is_empty();
        let is_cut_off = !has_started || is_denied(result, "reward_valid");
        let is_void = is_cut_off || is_denied(rewards, "harness_ok");
        Self { has_exception, is_cut_off, is_void, is_harness_error: is_void || has_exception && !is_agents }
    }
}

/// Where a trial keeps its files: in its own folder, or in those of its steps, the last step first.
pub fn places(trial: &Path, result: &Fields) -> Vec<String> {
    let listed = result.get("step_results").and_then(Value::as_array).into_iter().flatten();
    let mut steps: Vec<_> = listed.filter_map(|step| word(step.as_object()?, "step_name")).collect();
    if steps.is_empty() {
        steps = children(&trial.join("steps")).unwrap_or_default().iter().map(|step| name_of(step)).collect();
    }
    std::iter::once(String::new()).chain(steps.iter().rev().map(|step| format!("steps/{step}/"))).collect()
}

/// The verifier's own files come first, then the trial's result, and then the files of its last step.
fn rewards(trial: &Path, places: &[String], result: &Fields) -> Result<Option<Fields>> {
    let has_verdict = |rewards: &Fields| rewards.contains_key("resolved") || rewards.contains_key("reward");
    let written_in = |place: &str| -> Result<Option<Fields>> {
        let mut rewards = read_json_inside(trial, &format!("{place}verifier/reward.json"))?.unwrap_or_default();
        if !has_verdict(&rewards) {
            let reward = read_text_inside(trial, &format!("{place}verifier/reward.txt"))?;
            rewards.extend(reward.map(|reward| ("reward".to_owned(), reward.into())));
        }
        Ok(Some(rewards).filter(|rewards| has_verdict(rewards) || rewards.contains_key("harness_ok")))
    };
    let of_result = || field(result, "verifier_result.rewards")?.as_object().cloned().filter(has_verdict);
    match (written_in("")?.or_else(of_result), places.get(1)) {
        (None, Some(last_step)) => written_in(last_step),
        (rewards, _) => Ok(rewards),
    }
}
