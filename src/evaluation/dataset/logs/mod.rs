//! Agents' logs, as trajectories. `stream` cuts a file into entries, `formats` hands each to its reader, and the readers
//! fill one `Draft`.

mod agents;
mod atif;
mod claude;
mod code_mode;
mod codex;
mod draft;
mod finish;
mod formats;
mod gemini;
mod javascript;
mod messages;
mod meter;
mod opencode;
mod openhands;
mod pi;
mod prompts;
mod read;
mod roster;
mod spending;
mod stream;
mod subagents;
mod swe_agent;
mod usage;

pub use claude::effort_of_result;
pub use formats::holds_log;
pub use read::{for_each_log, log_in_row};
pub use subagents::parent_thread;
