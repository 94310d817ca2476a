//! From a draft whose files have all been read to its trajectory.

use super::agents::{Shell, depends_on_shell};
use super::draft::{Draft, DraftCall, DraftTurn, NOT_UNDERSTOOD, PRINTED};
use crate::analysis::trace::{Action, Call, Outcome, Response, Tokens, Trajectory, is_message, submits, sum_known};

/// With one of these arguments, a call goes on with a subagent that was started before.
const RESUMING: [&str; 3] = ["resume", "resumeFromRunId", "task_id"];

/// The arguments in which a call that ends the run, or only speaks, has its text.
const SAYING: [&str; 4] = ["content", "final_thought", "message", "result"];

impl Draft {
    pub fn finish(mut self) -> Trajectory {
        if self.has_subagent_turns && self.turns.iter().all(|turn| !turn.time.is_empty()) {
            self.turns.sort_by(|one, other| one.time.cmp(&other.time));
        }
        self.place_prompts();
        let (mut started, mut has_delegated) = (0, false);
        let mut call = |call: DraftCall| {
            let mut made = Call::of_tool(&call.name, &call.arguments, call.reply);
            match call.name.as_str() {
                NOT_UNDERSTOOD => made.action = Action::Unknown,
                PRINTED => made.action = Action::Other,
                _ => {}
            }
            if made.action == Action::Delegate && made.outcome != Outcome::Rejected {
                let resumes =
                    RESUMING.iter().any(|name| call.arguments[name].as_str().is_some_and(|id| !id.is_empty()));
                started += usize::from(!resumes);
                has_delegated = true;
            }
            Call { folder: made.folder.or(call.folder), ..made }
        };
        let response = |mut turn: DraftTurn| {
            let mut calls = Vec::new();
            for draft in std::mem::take(&mut turn.calls) {
                if is_message(&draft.name) {
                    SAYING.iter().for_each(|name| turn.say(&draft.arguments[name]));
                }
                calls.push(call(draft));
            }
            Response {
                tokens: turn.tokens,
                cost_usd: turn.cost_usd,
                seconds: turn.seconds,
                calls,
                claim: turn.claim,
                is_report: turn.is_subagents,
            }
        };
        self.log.responses = std::mem::take(&mut self.turns).into_iter().map(response).collect();
        self.take_submission();
        self.add_up_cost_and_time();
        self.add_up_tokens();
        if self.subagents.lacks_some(started.max(usize::from(has_delegated))) {
            self.warn("a subagent was started whose log is not at hand, so its turns and what it saw are not counted");
            self.log.has_holes = true;
        }
        if self.is_resumed {
            self.warn("the log resumes an earlier one, whose turns and edits are not counted");
            self.log.has_holes = true;
        }
        self.log.marks_failures = self.agent.marks_failures;
        self.log.marks_exits = self.agent.marks_failures || self.agent.marks_exits;
        self.log.uses_powershell = self.agent.uses_powershell;
        self.log.forgets_folder = self.agent.shell == Shell::New;
        if self.agent.shell == Shell::Unknown && depends_on_shell(&self.log) {
            self.warn(
                "the log does not say whether a `cd` lasts beyond its command, so some commands cannot be placed",
            );
            self.log.has_holes = true;
        }
        self.log
    }

    fn place_prompts(&mut self) {
        let counts = self.turns.iter().map(|turn| turn.prompts).chain([self.open_prompts]);
        self.log.prompts = counts.enumerate().flat_map(|(before, count)| std::iter::repeat_n(before, count)).collect();
        // Some formats leave out the prompt that started the run.
        if self.log.prompts.first() != Some(&0) {
            self.log.prompts.insert(0, 0);
        }
    }

    /// What the last call prints as it submits goes to the harness, and never to the model.
    fn take_submission(&mut self) {
        let last = self.log.responses.last_mut().and_then(|response| response.calls.last_mut());
        let Some(call) = last.filter(|call| submits(&call.action)) else { return };
        let printed = std::mem::take(&mut call.result);
        if ["diff --git ", "--- "].iter().any(|start| printed.trim_start().starts_with(start)) {
            self.log.submission.get_or_insert(printed);
        }
    }

    fn add_up_tokens(&mut self) {
        let sum = |of: fn(&Tokens) -> Option<u64>| {
            sum_known(self.log.responses.iter().map(|it| of(&it.tokens)).chain(of(&self.spent).map(Some)))
        };
        let (input, stated) = (sum(|it| it.input), self.stated);
        self.log.tokens = Tokens {
            input: input.or(stated.input),
            cached_input: sum(|it| it.cached_input).or(stated.cached_input),
            output: sum(|it| it.output).or(stated.output),
        };
        if let Some((input, stated)) = input.zip(stated.input).filter(|(input, stated)| stated != input) {
            self.warn(&format!(
                "the log states {stated} input tokens in all, but its turns add up to {input}, which is the figure used"
            ));
        }
    }
}
