//! The commands that describe the others.

use clap::{Args, CommandFactory, ValueEnum};
use clap_complete::Shell;
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema as JsonSchemaDocument};

use super::Arguments;
use super::output::{Failure, print_json, print_with};
use crate::api::{AttemptRow, Bench, CacheUsage, Dependency, Edge, GuidedDataset, ListedSymbol, Located, LocatedRow};
use crate::api::{Omissions, Scorecard, Stats, Step, Summary, UnknownCall};
use crate::output::json::{Document, GoldJson, GuideJson, IndexJson, OracleJson, TracedJson};

/// Print a shell's completion script
#[derive(Args)]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<(), Failure> {
        // The generator would panic on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "locscope", &mut script);
        print_with(|out| out.write_all(&script))
    }
}

/// Print the manual page, with all commands
#[derive(Args)]
pub struct Man {}

impl Man {
    pub fn run(self) -> Result<(), Failure> {
        let mut command = Arguments::command().disable_help_subcommand(true);
        command.build();
        print_with(|out| {
            let page = clap_mangen::Man::new(command.clone());
            page.render_title(out)?;
            page.render_name_section(out)?;
            page.render_synopsis_section(out)?;
            page.render_description_section(out)?;
            command.get_subcommands().try_for_each(|command| {
                // Each line is marked as text, so that none is taken for a request.
                let help = command
                    .clone()
                    .term_width(72)
                    .render_long_help()
                    .to_string()
                    .replace('\\', "\\e")
                    .replace('-', "\\-");
                let lines: String = help.lines().map(|line| format!("\\&{line}\n")).collect();
                write!(out, ".SH \"LOCSCOPE {}\"\n.nf\n{lines}.fi\n", command.get_name().to_uppercase())
            })
        })
    }
}

/// Print the JSON Schema of an output
#[derive(Args)]
pub struct Schema {
    output: Output,
}

#[derive(Clone, Copy, ValueEnum)]
enum Output {
    Score,
    Oracle,
    Guide,
    Omissions,
    /// A row of attempts.jsonl
    Attempt,
    /// summary.json
    Summary,
    Stats,
    Index,
    /// A row of `symbols`
    Symbol,
    /// A row of `graph`
    Edge,
    Bench,
    Cache,
    /// A row of `graph` with a question or --path
    Step,
    /// A row of `graph --callers NAME --unknown`
    UnknownCall,
    /// A row of `graph --by`
    Dependency,
    /// A row of `oracle --tasks`
    Gold,
    /// The result of `guide --tasks`
    Guided,
    Trace,
    Locate,
    /// A row of `locate --tasks`
    Located,
}

impl Schema {
    pub fn run(self) -> Result<(), Failure> {
        print_json(&match self.output {
            Output::Score => schema::<Document<Scorecard>>(),
            Output::Oracle => schema::<Document<OracleJson>>(),
            Output::Guide => schema::<Document<GuideJson>>(),
            Output::Omissions => schema::<Document<Omissions>>(),
            Output::Attempt => titled("AttemptRow", schema::<Document<AttemptRow>>()),
            Output::Summary => schema::<Document<Summary>>(),
            Output::Stats => schema::<Document<Stats>>(),
            Output::Index => schema::<Document<IndexJson>>(),
            Output::Symbol => schema::<ListedSymbol>(),
            Output::Edge => schema::<Edge>(),
            Output::Bench => schema::<Document<Bench>>(),
            Output::Cache => schema::<Document<CacheUsage>>(),
            Output::Step => schema::<Step>(),
            Output::UnknownCall => schema::<UnknownCall>(),
            Output::Dependency => schema::<Dependency>(),
            Output::Trace => schema::<Document<TracedJson>>(),
            Output::Locate => schema::<Document<Located>>(),
            Output::Located => schema::<LocatedRow>(),
            Output::Gold => schema::<GoldJson>(),
            Output::Guided => schema::<Document<GuidedDataset>>(),
        })
    }
}

fn schema<T: JsonSchema>() -> JsonSchemaDocument {
    SchemaSettings::draft2020_12().for_serialize().into_generator().into_root_schema_for::<T>()
}

fn titled(title: &str, mut schema: JsonSchemaDocument) -> JsonSchemaDocument {
    schema.insert("title".to_owned(), title.into());
    schema
}
