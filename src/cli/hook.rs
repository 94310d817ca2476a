//! The hook that Claude Code and Codex call. Both send the same events, and take the same reply.

use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use clap::Args;
use serde::Deserialize;
use serde_json::json;

use super::output::{Failure, print_with, warn};
use crate::api::{AppliedChange, Error, Omissions, Result, Session, cache_folder, on_threads};
use crate::output::report::omissions_for_agent;

pub const SECONDS: u64 = 20;
/// An event is small, apart from the agent's last message.
const MOST_EVENT_BYTES: u64 = 16 << 20;

/// Tell an agent that wants to stop what its change forgot
///
/// Reads an event of Claude Code or Codex from standard input. On SessionStart it notes the commit. On Stop it checks
/// the work since then as `omissions` does, and sends the agent back if it has something to say. A failure of its own
/// never stops the agent. `locscope setup` prints each agent's configuration.
#[derive(Args)]
pub struct Hook {
    /// Give up, and let the agent stop, after so many seconds
    #[arg(long, value_name = "SECONDS", default_value_t = SECONDS)]
    timeout: u64,
}

#[derive(Deserialize)]
struct Event {
    hook_event_name: String,
    session_id: Option<String>,
    cwd: Option<PathBuf>,
    /// Why the session starts.
    source: Option<String>,
    /// The agent is at work because a hook sent it back.
    stop_hook_active: Option<bool>,
}

impl Hook {
    pub fn run(self) -> Result<(), Failure> {
        if io::stdin().is_terminal() {
            return Err(Failure::Usage("an agent calls the hook with an event. See `locscope setup --help`"));
        }
        // The work cannot be interrupted, so it gets a thread that the process need not wait for.
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || sender.send(on_threads(None, || answer(&read_event()?)).flatten()));
        match receiver.recv_timeout(Duration::from_secs(self.timeout)) {
            Ok(Ok(Some(reason))) => {
                print_with(|out| writeln!(out, "{}", json!({"decision": "block", "reason": reason})))?
            }
            Ok(Err(fault)) => warn(fault),
            Ok(Ok(None)) | Err(_) => {}
        }
        Ok(())
    }
}

fn read_event() -> Result<Event> {
    let input = crate::api::utf8_reader(io::stdin().take(MOST_EVENT_BYTES));
    // The first value is enough, so it does not matter whether the agent closes the pipe.
    Event::deserialize(&mut serde_json::Deserializer::from_reader(input)).map_err(|cause| {
        Error::argument("standard input", format!("is no event of a hook ({cause})"), "See `locscope setup --help`.")
    })
}

/// What to send the agent back with.
fn answer(event: &Event) -> Result<Option<String>> {
    let (id, folder) = (event.session_id.as_deref(), event.cwd.clone().unwrap_or_else(|| ".".into()));
    let sessions = Session::around(id.unwrap_or_default(), &folder, cache_folder(true).as_deref());
    // A session that is resumed or compacted keeps its first commit.
    let goes_on = matches!(event.source.as_deref(), Some("resume" | "compact"));
    match event.hook_event_name.as_str() {
        "SessionStart" if !goes_on => {
            if let Some(session) = sessions.into_iter().next() {
                session.start()?;
                session.close().into_iter().for_each(warn);
            }
            Ok(None)
        }
        "Stop" if event.stop_hook_active != Some(true) => {
            let forgotten = sessions.iter().find_map(|session| session.forgotten().transpose()).transpose()?;
            Ok(forgotten.map(|(change, omissions)| reason(&change, &omissions)))
        }
        _ => Ok(None),
    }
}

fn reason(change: &AppliedChange, omissions: &Omissions) -> String {
    let advice = if omissions.findings.is_empty() {
        "These are guesses. Look at each, and stop if it needs no edit."
    } else {
        "Mend what is broken, or say why it should stay so."
    };
    format!("locscope checked your change.\n{}\n{advice}", omissions_for_agent(omissions, change))
}
