//! A Harbor job: a folder of trials, by one agent or several.

use std::collections::BTreeMap;
use std::path::Path;

use super::records::{Fields, field, truth, word};
use super::{Answer, Dataset, Run, Trial, children, name_of, read_inside, read_json_inside, read_text_inside};
use crate::model::Result;

const RESULT: &str = "result.json";
const PATCHES: [&str; 4] = [
    "artifacts/logs/artifacts/solution.patch",
    "artifacts/solution.patch",
    "artifacts/logs/artifacts/model.patch",
    "artifacts/model.patch",
];

pub fn is_trial(folder: &Path) -> bool {
    [RESULT, "config.json", "artifacts"].iter().any(|name| folder.join(name).exists())
}

/// One run for each agent and model. They bear the job's name, and their own if there are several.
pub fn read(job: &Path, blank: &Run, dataset: &Dataset, warnings: &mut Vec<String>) -> Result<Vec<Run>> {
    let mut runs: BTreeMap<String, Run> = BTreeMap::new();
    for folder in children(job)?.into_iter().filter(|folder| is_trial(folder)) {
        let result = read_json_inside(&folder, RESULT).map_err(|fault| fault.brief());
        let result = result.and_then(|result| result.ok_or(format!("has no {RESULT}")));
        let named = result.and_then(|result| Ok((word(&result, "task_name").ok_or("names no task")?, result)));
        let (task, result) = match named {
            Ok(named) => named,
            Err(cause) => {
                warnings.push(format!("{}: {cause}, so this trial is left out", folder.display()));
                continue;
            }
        };
        let agent = ["agent_info.name", "agent_info.model_info.name"].map(|path| word(&result, path));
        let agent = agent.into_iter().flatten().collect::<Vec<_>>().join("/");
        let run = runs.entry(agent).or_insert_with(|| blank.clone());
        let mut warn = |fault: crate::model::Error| warnings.push(fault.to_string());
        let patch = PATCHES.iter().find_map(|path| read_inside(&folder, path).map_err(&mut warn).ok()?);
        let resolved = verdict(&folder, &result).map_err(&mut warn).ok().flatten();
        let name = name_of(&folder);
        [&task, &name, &format!("{resolved:?}")].into_iter().for_each(|part| run.digest.add(part));
        patch.iter().for_each(|patch| run.digest.add(patch));
        let answer = patch.map(|patch| dataset.spool.put(patch).map(Answer::Patch)).transpose()?;
        match dataset.find(&task).or_else(|| dataset.find(task.split_once('/')?.1)) {
            Some(index) => run.trials.entry(index).or_default().push(Trial { name: Some(name), answer, resolved }),
            None => run.strangers.push(task),
        }
    }
    // A trial that failed early may not name its model.
    if let [short, long] = &runs.keys().cloned().collect::<Vec<_>>()[..]
        && (short.is_empty() || long.starts_with(&format!("{short}/")))
        && let (Some(part), Some(run)) = (runs.remove(short), runs.get_mut(long))
    {
        run.digest.add(part.digest.hex());
        run.strangers.extend(part.strangers);
        part.trials.into_iter().for_each(|(task, trials)| run.trials.entry(task).or_default().extend(trials));
    }
    let are_several = runs.len() > 1;
    let named = |(agent, run): (String, Run)| match are_several {
        true => Run { name: format!("{}/{agent}", run.name), ..run },
        false => run,
    };
    Ok(runs.into_iter().map(named).collect())
}

/// A trial that ended in an exception may still have a reward. Without one, it is unresolved.
fn verdict(trial: &Path, result: &Fields) -> Result<Option<bool>> {
    let of_rewards = |rewards: &Fields| ["resolved", "reward"].into_iter().find_map(|name| truth(rewards.get(name)?));
    if let Some(verdict) = read_json_inside(trial, "verifier/reward.json")?.as_ref().and_then(of_rewards) {
        return Ok(Some(verdict));
    }
    let written = read_text_inside(trial, "verifier/reward.txt")?.and_then(|text| truth(&text.into()));
    let failed = result.get("exception_info").filter(|exception| !exception.is_null()).map(|_| false);
    Ok(written.or_else(|| of_rewards(field(result, "verifier_result.rewards")?.as_object()?)).or(failed))
}
