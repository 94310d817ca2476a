//! The configuration that gives an agent the hook or the server.

use clap::{Args, ValueEnum};
use serde_json::json;

use super::hook;
use super::output::{Failure, note, print_with};

/// The agent waits longer than the hook works, so that the hook can give up quietly.
const SECONDS_TO_WAIT: u64 = hook::SECONDS + 10;

/// Print the configuration that gives an agent the hook
///
/// It changes no file. A note on standard error says where the configuration goes.
#[derive(Args)]
pub struct Setup {
    agent: Agent,
    /// Configure the MCP server, and not the hook
    #[arg(long)]
    server: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Agent {
    /// Claude Code
    #[value(alias = "claude-code")]
    Claude,
    Codex,
}

impl Setup {
    pub fn run(self) -> Result<(), Failure> {
        let on_event =
            json!([{"hooks": [{"type": "command", "command": "locscope hook", "timeout": SECONDS_TO_WAIT}]}]);
        let hooks = json!({"hooks": {"SessionStart": on_event, "Stop": on_event}});
        let servers = json!({"locscope": {"command": "locscope", "args": ["mcp"]}});
        let (configuration, place) = match (self.agent, self.server) {
            (Agent::Claude, false) => (hooks, "~/.claude/settings.json, or give it to `claude --settings`"),
            (Agent::Claude, true) => (json!({"mcpServers": servers}), ".mcp.json, or give it to `claude --mcp-config`"),
            (Agent::Codex, false) => (hooks, "~/.codex/config.toml, and trust the hook under /hooks in Codex"),
            (Agent::Codex, true) => (json!({"mcp_servers": servers}), "~/.codex/config.toml"),
        };
        let text = match self.agent {
            Agent::Claude => format!("{configuration:#}\n"),
            Agent::Codex => toml::to_string(&configuration).expect("the configuration holds no null"),
        };
        note(format_args!("add this to {place}"));
        print_with(|out| out.write_all(text.as_bytes()))
    }
}
