//! The commands that read a whole tree. They never free its index, as the end of the process does that faster.

use std::mem::ManuallyDrop;

use clap::Args;
use indicatif::ProgressBar;

use super::opening::{RepoArgument, TreeArguments};
use super::output::{Failure, note, print_result, print_styled, print_with, warn, warn_of};
use crate::api::{self, BenchRequest, GraphRequest, IndexOptions, Problem, Repository, Rows, SymbolsRequest};
use crate::output::json::IndexJson;
use crate::output::report::{GraphFormat, bench_text, grouped_text, index_text, symbols_text};
use crate::output::report::{write_json_rows, write_rows};

/// These warnings would be the same for every question.
const TOLD_BY_INDEX_ALONE: [Problem; 2] = [Problem::Link, Problem::Submodule];

fn tell_warnings(repository: &Repository, index: &api::Index, but: &[Problem]) {
    warn_of(&Vec::from_iter(index.warnings().iter().filter(|it| !but.contains(&it.problem)).cloned()));
    index.cache_warning().into_iter().for_each(warn);
    if index.summary().files + index.summary().files_left_out == 0 {
        warn(format_args!("{}: holds no file in a language that is parsed", repository.root().display()));
    }
}

/// Build a repository's graph, and print its counts and times
///
/// In a working tree, the files that git ignores are left out. A file that cannot be read gets a warning, and the
/// run goes on.
#[derive(Args)]
pub struct Index {
    #[command(flatten)]
    tree: TreeArguments,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Index {
    pub fn run(self) -> Result<(), Failure> {
        let repository = self.tree.open();
        let index = ManuallyDrop::new(repository.summarized()?);
        tell_warnings(&repository, &index, &[]);
        print_result(self.json, IndexJson::of(&index), || index_text(index.summary()))
    }
}

/// List a repository's definitions
///
/// Under each file's path, a line gives a definition's line, kind, visibility and id.
#[derive(Args)]
pub struct Symbols {
    #[command(flatten)]
    tree: TreeArguments,
    #[command(flatten)]
    request: SymbolsRequest,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

impl Symbols {
    pub fn run(self) -> Result<(), Failure> {
        let repository = self.tree.open();
        let index = ManuallyDrop::new(self.request.index_of(&repository)?);
        tell_warnings(&repository, &index, &TOLD_BY_INDEX_ALONE);
        let symbols = index.list_symbols(&self.request)?;
        if symbols.is_empty() {
            match self.request.match_in_any_case(&repository)? {
                Some(name) => note(format_args!("no definition matches, but `{name}` does with --ignore-case")),
                None => note("no definition matches"),
            }
        }
        if self.json {
            print_with(|out| write_json_rows(out, symbols.into_iter()))
        } else {
            print_styled(&symbols_text(&symbols, self.request.outline.is_some()))
        }
    }
}

/// Print the edges of a repository's graph, or ask it a question
///
/// Each line gives where a reference stands, the file or definition that holds it, and its target. Where several
/// targets fit equally well, each gets an edge that is marked ambiguous. References to code outside the repository,
/// and calls on values of unknown type, get no edge.
///
/// A NAME is a path or an id, or any end of one that fits nothing else, such as 'Cart.total'. Parameter types may be
/// left out.
#[derive(Args)]
pub struct Graph {
    #[command(flatten)]
    tree: TreeArguments,
    #[command(flatten)]
    request: GraphRequest,
    /// How to print the edges
    #[arg(long, default_value = "text")]
    format: GraphFormat,
    /// Print one JSON object a line, as --format jsonl does
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

impl Graph {
    pub fn run(self) -> Result<(), Failure> {
        let repository = self.tree.open();
        let index = ManuallyDrop::new(self.request.index_of(&repository)?);
        tell_warnings(&repository, &index, &TOLD_BY_INDEX_ALONE);
        if let (Some(top), true) = (index.enclosing_tree(), self.request.is_question()) {
            warn(format_args!(
                "only a part of the working tree {} is seen. Give that folder to see all.",
                top.display()
            ));
        }
        let (answer, format) = (self.request.run(&index)?, if self.json { GraphFormat::Jsonl } else { self.format });
        let tell = if matches!(answer.rows, Rows::Path(None)) { warn } else { note };
        match if format == GraphFormat::Text { grouped_text(&answer.rows) } else { None } {
            Some(text) => print_styled(&text)?,
            None => print_with(|out| write_rows(out, answer.rows, format))?,
        }
        answer.notes.iter().for_each(tell);
        Ok(())
    }
}

/// Time the index of a tree: cold, warm, by threads and beside ctags
///
/// The runs use a temporary cache, and leave yours alone. Universal Ctags is timed on the same files if it is
/// installed.
#[derive(Args)]
pub struct Bench {
    #[command(flatten)]
    repo: RepoArgument,
    #[command(flatten)]
    request: BenchRequest,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Bench {
    pub fn run(self) -> Result<(), Failure> {
        // It is drawn once, so that it takes no time from the runs.
        let notice = ProgressBar::new_spinner();
        notice.set_message("timing");
        let bench = api::bench(self.repo.open(&IndexOptions::default()).root(), &self.request);
        notice.finish_and_clear();
        let bench = bench?;
        warn_of(&bench.warnings);
        print_result(self.json, &bench, || bench_text(&bench))
    }
}
