//! Arguments, output and exit status. One file a command.

mod bench;
mod cache;
mod changes;
mod datasets;
mod eval;
mod graph;
mod guide;
mod index;
mod omissions;
mod oracle;
mod output;
mod score;
mod settings;
mod stats;
mod symbols;
mod tree;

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
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Score(score::Score),
    Oracle(oracle::Oracle),
    Guide(guide::Guide),
    Omissions(omissions::Omissions),
    Eval(eval::Eval),
    Merge(eval::Merge),
    Stats(stats::Stats),
    Index(index::Index),
    Symbols(symbols::Symbols),
    Graph(graph::Graph),
    Bench(bench::Bench),
    Cache(cache::Cache),
}

impl Command {
    fn run(self) -> Result<(), Failure> {
        match self {
            Self::Score(command) => command.run(),
            Self::Oracle(command) => command.run(),
            Self::Guide(command) => command.run(),
            Self::Omissions(command) => command.run(),
            Self::Eval(command) => command.run(),
            Self::Merge(command) => command.run(),
            Self::Stats(command) => command.run(),
            Self::Index(command) => command.run(),
            Self::Symbols(command) => command.run(),
            Self::Graph(command) => command.run(),
            Self::Bench(command) => command.run(),
            Self::Cache(command) => command.run(),
        }
    }
}

/// Runs the `locscope` command on this process's arguments.
pub fn run_command_line() -> ExitCode {
    let command = Arguments::parse().command;
    match crate::api::on_threads(None, || command.run()).unwrap_or_else(|fault| Err(fault.into())) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, such as `head`, has all that it wants.
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            output::fail(&failure);
            ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
        }
    }
}
