//! What a trial used up: as its harness measured it, as its log shows it, and which of the two stands.

use serde_json::Value;

use super::amounts::{instant, measured};
use super::records::{Fields, field};
use super::{Answer, Trial};
use crate::analysis::trace::{Tokens, Trace, Trajectory};
use crate::evaluation::model::Effort;

/// Of a Harbor trial's result. A trial with steps has the sums of those that ran.
pub fn of_harbor(result: &Fields) -> Effort {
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
    Effort {
        turns: stated("n_agent_steps"),
        minutes: sum(&minutes),
        input_tokens: stated("n_input_tokens"),
        output_tokens: stated("n_output_tokens"),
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
    // A harness adds its tokens up from the same log, placeholders and copies included, so it knows no better.
    let lacks_some = own.input_tokens.is_none() || log.has_holes;
    let tokens = if lacks_some && harness.input_tokens > own.input_tokens { harness } else { own };
    Effort {
        turns: own.turns,
        minutes: harness.minutes.or(own.minutes),
        cost_usd: harness.cost_usd.or(own.cost_usd),
        ..tokens
    }
}
