//! What a trial used up: as its harness measured it, as its log shows it, and which of the two stands.

use serde_json::Value;

use super::amounts::{instant, measured};
use super::records::{Fields, field, word};
use super::{Answer, Trial};
use crate::analysis::trace::{Tokens, Trace, Trajectory};
use crate::evaluation::model::Effort;

/// Of a Harbor trial's result. A trial with steps has the sums of those that ran.
pub fn of_harbor(result: &Fields, log: Option<&Trajectory>) -> Effort {
    let has_run = |part: &&Fields| {
        ["agent_execution", "agent_result"].iter().any(|it| part.get(*it).is_some_and(Value::is_object))
    };
    let steps = result.get("step_results").and_then(Value::as_array).into_iter().flatten();
    let mut parts: Vec<_> = steps.filter_map(Value::as_object).filter(has_run).collect();
    if parts.is_empty() {
        parts.push(result);
    }
    let sum =
        |of: &dyn Fn(&Fields) -> Option<f64>| parts.iter().map(|part| of(part)).sum::<Option<f64>>().or(of(result));
    let stated = |name: &str| sum(&|part| measured(field(part, &format!("agent_result.{name}"))?));
    let minutes = |part: &Fields| {
        let time = |name: &str| instant(field(part, &format!("agent_execution.{name}"))?);
        Some((time("finished_at")? - time("started_at")?) / 60.0).filter(|minutes| *minutes >= 0.0)
    };
    // Harbor has counted a response of Claude Code once for each block, and steps may repeat the ones that they resume.
    let may_count_copies = parts.len() > 1 || word(result, "agent_info.name").is_some_and(|it| it == "claude-code");
    let log_knows_better = may_count_copies && log.is_some_and(|log| log.tokens.input.is_some() && !log.has_holes);
    let tokens = |name: &str| if log_knows_better { None } else { stated(name) };
    Effort {
        turns: stated("n_agent_steps"),
        minutes: sum(&minutes),
        input_tokens: tokens("n_input_tokens"),
        output_tokens: tokens("n_output_tokens"),
        cost_usd: stated("cost_usd"),
    }
}

impl Trial {
    /// `trace` tells where in the log the attempt ends. A task that cannot be scored has none.
    pub fn effort(&self, log: Option<&Trajectory>, trace: Option<&Trace>) -> Option<Effort> {
        let effort = match (log, trace) {
            // The harness measured the later work too.
            (Some(log), Some(trace)) if trace.turns < log.responses.len() => of_log(log, trace.turns, trace.tokens),
            (Some(log), _) if trace.is_some() || !self.may_end_early(log) => joined(self.measured, log),
            _ => self.measured,
        };
        (effort != Effort::default()).then_some(effort)
    }

    /// A patch that was kept apart may be from before a later prompt.
    fn may_end_early(&self, log: &Trajectory) -> bool {
        let has_later_work = log.prompts.iter().any(|turn| (1..log.responses.len()).contains(turn));
        has_later_work && matches!(self.answer, Some(Answer::Patch(_)))
    }
}

fn of_log(log: &Trajectory, turns: usize, tokens: Tokens) -> Effort {
    // No run has a prompt of no tokens, so its provider counted none.
    let tokens = if tokens.input == Some(0) { Tokens::default() } else { tokens };
    Effort {
        turns: Some(turns as f64),
        minutes: log.seconds_of(turns).map(|seconds| seconds / 60.0),
        input_tokens: tokens.input.map(|count| count as f64),
        output_tokens: tokens.output.map(|count| count as f64),
        cost_usd: log.cost_of(turns),
    }
}

fn joined(harness: Effort, log: &Trajectory) -> Effort {
    let own = of_log(log, log.responses.len(), log.tokens);
    // Harnesses often leave out reasoning or cache writes. One that counted more saw requests that the log lacks.
    let tokens = if harness.input_tokens > own.input_tokens { harness } else { own };
    Effort {
        turns: own.turns,
        minutes: harness.minutes.or(own.minutes),
        cost_usd: harness.cost_usd.or(own.cost_usd),
        ..tokens
    }
}
