//! The log of a Harbor trial. A trial with steps has one for each step, and these are joined.

use std::path::{Path, PathBuf};

use super::logs::for_each_log;
use crate::analysis::trace::{Response, Tokens, Trajectory};

/// The logs in a Harbor trial. The converted one comes first, and the agents' own serve where it is missing.
pub const HARBOR_LOGS: [&str; 9] = [
    "trajectory.json",
    "mini-swe-agent.trajectory.json",
    "swe-agent.trajectory.json",
    "openhands.trajectory.json",
    "gemini-cli.trajectory.json",
    "gemini-cli.trajectory.jsonl",
    "claude-code.txt",
    "codex.txt",
    "opencode.txt",
];

/// `places` are the trial's own folder and then those of its steps, the last step first.
pub fn read(trial: &Path, places: &[String], warnings: &mut Vec<String>) -> Option<Trajectory> {
    let (own, steps) = places.split_first()?;
    if let Some(log) = read_place(trial, own, warnings) {
        return Some(log);
    }
    let logs: Vec<_> = steps.iter().rev().map(|step| read_place(trial, step, warnings)).collect();
    let lacking = logs.iter().filter(|log| log.is_none()).count();
    let mut joined = logs.into_iter().flatten().reduce(join)?;
    if lacking > 0 {
        joined.has_holes = true;
        joined.warnings.push(format!("steps of the trial that have no log are not counted: {lacking}"));
    }
    Some(joined)
}

/// The trial of a file below `TRIAL/steps/NAME/agent`.
pub fn trial_of_step(file: &Path) -> Option<&Path> {
    let steps = file.ancestors().find(|folder| folder.ends_with("agent"))?.parent()?.parent()?;
    if steps.ends_with("steps") { steps.parent() } else { None }
}

fn read_place(trial: &Path, place: &str, warnings: &mut Vec<String>) -> Option<Trajectory> {
    let top = trial.canonicalize().ok()?;
    // An agent may have left the file, so no link leads out of the trial.
    let is_own = |file: &PathBuf| file.is_file() && file.canonicalize().is_ok_and(|real| real.starts_with(&top));
    let mut first_fault = None;
    for file in HARBOR_LOGS.iter().map(|name| trial.join(place).join("agent").join(name)).filter(is_own) {
        let mut last = None;
        match for_each_log(&file, &mut |trajectory| last = Some(trajectory)) {
            Ok(_) if last.is_some() => return last,
            Ok(_) => {}
            Err(fault) => _ = first_fault.get_or_insert(fault),
        }
    }
    warnings.extend(first_fault.map(|fault| format!("{fault} This log is left out.")));
    None
}

fn join(mut earlier: Trajectory, mut later: Trajectory) -> Trajectory {
    let is_copy = |(one, other): (&Response, &Response)| {
        let [actions, others] = [one, other].map(|response| response.calls.iter().map(|call| &call.action));
        one.tokens == other.tokens && actions.eq(others)
    };
    // A step that resumes the session logs it again from its start.
    let before = earlier.responses.len();
    if later.responses.len() >= before && earlier.responses.iter().zip(&later.responses).all(is_copy) {
        return later;
    }
    // Any other step has a new shell.
    if let Some(first) = later.responses.iter_mut().find_map(|response| response.calls.first_mut()) {
        first.folder.get_or_insert(later.folder.unwrap_or_default());
    }
    let prompts = |prompts: Vec<usize>| if prompts.is_empty() { vec![0] } else { prompts };
    earlier.prompts = prompts(earlier.prompts);
    earlier.prompts.extend(prompts(later.prompts).iter().map(|turns| before + turns));
    earlier.responses.append(&mut later.responses);
    earlier.warnings.append(&mut later.warnings);
    Trajectory {
        tokens: Tokens::total([earlier.tokens, later.tokens].into_iter()),
        cost_usd: [earlier.cost_usd, later.cost_usd].into_iter().sum(),
        seconds: [earlier.seconds, later.seconds].into_iter().sum(),
        submission: later.submission,
        has_holes: earlier.has_holes || later.has_holes,
        ..earlier
    }
}
