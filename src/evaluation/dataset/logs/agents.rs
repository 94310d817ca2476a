//! What differs between agents that share a format. An agent is known by its whole name.

use std::sync::LazyLock;

use regex::Regex;

use crate::analysis::trace::{Action, Trajectory};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Shell {
    /// Each command runs in a new shell, so a `cd` ends with it.
    New,
    Kept,
    #[default]
    Unknown,
}

/// The default is for an agent that is not in the table.
#[derive(Clone, Copy, Default)]
pub struct Agent {
    pub shell: Shell,
    /// All that it runs is in its calls, so a result without a call is only a complaint of the harness.
    pub lists_all_calls: bool,
    /// On Windows, it runs its commands in PowerShell.
    pub uses_powershell: bool,
    /// The format that it wrote marks every command that failed.
    pub marks_failures: bool,
    /// Its log marks a command whose exit status is not 0, though perhaps not one that was stopped.
    pub marks_exits: bool,
    /// A command may stand in the text of a response.
    pub writes_commands: bool,
    /// Its tool whose argument is JavaScript that calls its other tools.
    pub script_tool: Option<&'static str>,
    /// Its ATIF has reasoning and cache writes in `extra`, and not in the counts.
    pub counts_apart: bool,
    /// Its ATIF was converted from rows that each hold one content block, with results that the model never received.
    pub has_block_rows: bool,
    /// Its ATIF has a step for each call, unless it has counts of tokens.
    pub ends_responses_by_counts: bool,
}

pub fn agent(name: &str) -> Agent {
    let new_shell = Agent { shell: Shell::New, lists_all_calls: true, ..Agent::default() };
    let kept_shell = Agent { shell: Shell::Kept, ..new_shell };
    match name {
        "claude-code" => Agent { has_block_rows: true, marks_exits: true, ..kept_shell },
        "codex" => {
            Agent { script_tool: Some("exec"), ends_responses_by_counts: true, uses_powershell: true, ..new_shell }
        }
        "gemini-cli" => new_shell,
        "mini-swe-agent" => Agent { writes_commands: true, marks_exits: true, lists_all_calls: false, ..new_shell },
        "opencode" | "opencode-v2" => Agent { counts_apart: true, ..new_shell },
        "openhands" | "openhands-sdk" | "swe-agent" | "terminus" | "terminus-1" | "terminus-2" => kept_shell,
        "pi" => Agent { script_tool: Some("codemode"), marks_exits: true, ..new_shell },
        _ => Agent::default(),
    }
}

/// The agent that writes a format of its own.
pub fn writer_of(format: &str) -> Agent {
    let with_marks = |name| Agent { marks_failures: true, ..agent(name) };
    let with_exits = |name| Agent { marks_exits: true, ..agent(name) };
    match format {
        "claude-session" | "claude-stream" => with_marks("claude-code"),
        "codex-exec" => with_marks("codex"),
        "codex-rollout" => agent("codex"),
        "gemini-session" => with_exits("gemini-cli"),
        "gemini-stream" => agent("gemini-cli"),
        "mini-v1" | "mini-v2" => agent("mini-swe-agent"),
        "opencode" | "openhands" | "openhands-sdk" => with_exits(format),
        "pi-session" | "pi-stream" => with_marks("pi"),
        other => agent(other),
    }
}

/// Whether some command ran in one folder if the shell was kept, and in another if it was not.
pub fn depends_on_shell(log: &Trajectory) -> bool {
    static CD: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?m)(?:^|[;&|{])\s*(?:cd|pushd)\s+["']?([^\s;&|"']+)"#).expect("the tests use the pattern")
    });
    let (mut start, mut has_moved) = (log.folder.as_deref(), false);
    for call in log.responses.iter().flat_map(|response| &response.calls) {
        let Action::Shell(line) = &call.action else { continue };
        if has_moved && call.folder.is_none() && !line.trim_start().starts_with("cd /") {
            return true;
        }
        if let Some(target) = CD.captures_iter(line).last().and_then(|found| found.get(1)) {
            let target = target.as_str();
            has_moved = !target.starts_with('/')
                || start.get_or_insert(target).trim_end_matches('/') != target.trim_end_matches('/');
        }
    }
    false
}
