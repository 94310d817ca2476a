//! Arguments, output and exit status. A command opens the repository, runs its request, and prints the result.

mod cache;
mod changes;
mod eval;
mod graph;
mod hook;
mod manuals;
mod mcp;
mod omissions;
mod opening;
mod output;
mod reward;
mod score;
mod setup;

use std::ffi::OsString;
use std::io::ErrorKind;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use output::Failure;

/// Shows where a coding agent changed code, against where it should have.
///
/// Results go to standard output; progress and warnings go to standard error. The exit status is 0 when the job was
/// done (a poor score is a result), 1 when it could not be, and 2 for a mistake in the arguments.
#[derive(Parser)]
#[command(name = "locscope", version, max_term_width = 100)]
#[command(after_help = examples(&["score --repo project --reference main..fix --candidate agent.patch", "help score"]))]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(after_help = examples(&["score --repo project --reference main..fix --candidate agent.patch", "score --repo project --base main --reference fix.patch --candidate - --explain --json"]))]
    Score(score::Score),
    #[command(after_help = examples(&["reward --repo project --base main --reference fix.patch --candidate agent.patch", "reward --repo project --reference main..fix --reference main..other --candidate - --weights file=1,function=3"]))]
    Reward(reward::Reward),
    #[command(after_help = examples(&["oracle main..fix --repo project", "oracle --tasks test.parquet --repos clones --format locagent > gold.jsonl"]))]
    Oracle(changes::Oracle),
    #[command(after_help = examples(&["guide main..fix --repo project --level full --budget 20000", "guide --tasks harbor_tasks --repos clones --out guided"]))]
    Guide(changes::Guide),
    #[command(after_help = examples(&["locate --text issue.md --repo project", "locate --change", "locate --tasks test.parquet --repos clones > static.jsonl"]))]
    Locate(changes::Locate),
    #[command(after_help = examples(&["omissions", "omissions --base HEAD", "omissions main...HEAD --check"]))]
    Omissions(omissions::Omissions),
    #[command(after_help = examples(&["hook < event.json"]))]
    Hook(hook::Hook),
    #[command(after_help = examples(&["setup claude > hook.json", "setup codex --server"]))]
    Setup(setup::Setup),
    #[command(after_help = examples(&["trace trajectory.json --repo project --base main", "trace session.jsonl --repo project --reference main..fix --json"]))]
    Trace(score::Trace),
    #[command(after_help = examples(&["eval --tasks test.parquet --repos clones --out results one.jsonl two.json", "eval --tasks harbor_tasks --repos clones --out results --explain jobs/first"]))]
    Eval(eval::Eval),
    #[command(after_help = examples(&["merge shard1 shard2 --out results"]))]
    Merge(eval::Merge),
    #[command(after_help = examples(&["stats --tasks test.parquet --repos clones"]))]
    Stats(eval::Stats),
    #[command(after_help = examples(&["index project --rev main"]))]
    Index(graph::Index),
    #[command(after_help = examples(&["symbols project --name 'parse_*'"]))]
    Symbols(graph::Symbols),
    #[command(after_help = examples(&["graph project --callers Cart.total --depth all", "graph project --by folder --cycles"]))]
    Graph(graph::Graph),
    #[command(after_help = examples(&["bench project --verify"]))]
    Bench(graph::Bench),
    #[command(after_help = examples(&["mcp", "mcp --repo project"]))]
    Mcp(mcp::Mcp),
    #[command(after_help = examples(&["cache --clear"]))]
    Cache(cache::Cache),
    #[command(after_help = examples(&["completions bash > ~/.local/share/bash-completion/completions/locscope"]))]
    Completions(manuals::Completions),
    #[command(after_help = examples(&["man > locscope.1"]))]
    Man(manuals::Man),
    #[command(after_help = examples(&["schema score"]))]
    Schema(manuals::Schema),
}

impl Command {
    fn run(self) -> Result<(), Failure> {
        match self {
            Self::Score(command) => command.run(),
            Self::Reward(command) => command.run(),
            Self::Oracle(command) => command.run(),
            Self::Guide(command) => command.run(),
            Self::Locate(command) => command.run(),
            Self::Omissions(command) => command.run(),
            Self::Hook(command) => command.run(),
            Self::Setup(command) => command.run(),
            Self::Trace(command) => command.run(),
            Self::Eval(command) => command.run(),
            Self::Merge(command) => command.run(),
            Self::Stats(command) => command.run(),
            Self::Index(command) => command.run(),
            Self::Symbols(command) => command.run(),
            Self::Graph(command) => command.run(),
            Self::Bench(command) => command.run(),
            Self::Mcp(command) => command.run(),
            Self::Cache(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::Man(command) => command.run(),
            Self::Schema(command) => command.run(),
        }
    }
}

fn examples(lines: &[&str]) -> String {
    lines.iter().fold("Examples:".to_owned(), |text, line| format!("{text}\n  locscope {line}"))
}

/// Runs the `locscope` command on this process's arguments.
pub fn run_command_line() -> ExitCode {
    run(std::env::args_os()).into()
}

/// Gives the exit status. The first argument is the command's own name.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments: Vec<_> = arguments.into_iter().collect();
    // Agents take the status 2 of a hook for an order to go on working.
    let on_misuse = if arguments.get(1).is_some_and(|command| command == "hook") { 1 } else { 2 };
    let command = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => arguments.command,
        Err(usage) => {
            // If the stream is closed, there is nowhere left to say so.
            let _ = usage.print();
            return if usage.use_stderr() { on_misuse } else { 0 };
        }
    };
    match crate::api::on_threads(None, || command.run()).unwrap_or_else(|fault| Err(fault.into())) {
        Ok(()) => 0,
        // The reader, such as `head`, has all that it wants.
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => 0,
        Err(failure) => {
            output::fail(&failure);
            if matches!(failure, Failure::Usage(_)) { on_misuse } else { 1 }
        }
    }
}
