//! The edges of a graph, or a question about them.

use std::num::NonZeroU32;

use clap::{ArgGroup, Args};

use crate::api::questions::Question;
use crate::api::{Edge, Index, Repository, Result, Step, UnknownCall};
use crate::index::build::{Focus, Want};
use crate::index::graph::{Dependency, EdgeKind, Unit};

#[derive(Default, Args, serde::Deserialize)]
#[serde(default)]
#[command(group(ArgGroup::new("walk").args(["callers", "callees", "subtypes", "importers", "dependents", "dependencies"])))]
pub struct GraphRequest {
    /// Print or follow only edges of these kinds
    #[arg(long, value_delimiter = ',', conflicts_with_all = ["callers", "callees", "subtypes", "importers"])]
    kind: Vec<EdgeKind>,

    /// What calls this, or anything in it
    #[arg(long, value_name = "NAME", help_heading = "Questions")]
    callers: Option<String>,

    /// With --callers, list instead the calls of that name on values whose types are not known
    #[arg(long, requires = "callers", conflicts_with_all = ["depth", "format"], help_heading = "Questions")]
    unknown: bool,

    /// What this, or anything in it, calls
    #[arg(long, value_name = "NAME", help_heading = "Questions")]
    callees: Option<String>,

    /// What inherits from this class, or overrides this method
    #[arg(long, value_name = "NAME", help_heading = "Questions")]
    subtypes: Option<String>,

    /// The files that import this, or anything in it
    #[arg(long, value_name = "NAME", help_heading = "Questions")]
    importers: Option<String>,

    /// What refers to this, or to anything in it
    #[arg(long, value_name = "NAME", help_heading = "Questions")]
    dependents: Option<String>,

    /// What this, or anything in it, refers to
    #[arg(long, value_name = "NAME", help_heading = "Questions")]
    dependencies: Option<String>,

    /// How many steps to follow: a number, or 'all' [default: 1]
    #[arg(long, value_name = "N", value_parser = parse_depth, requires = "walk", help_heading = "Questions")]
    #[arg(conflicts_with_all = ["path", "by"])]
    depth: Option<NonZeroU32>,

    /// A shortest chain of references from one to the other
    #[arg(long, num_args = 2, value_names = ["FROM", "TO"], action = clap::ArgAction::Set)]
    #[arg(conflicts_with = "walk", help_heading = "Questions")]
    path: Vec<String>,

    /// Roll the resolved edges up to dependencies between files or folders
    #[arg(long, value_name = "UNIT")]
    #[arg(conflicts_with_all = ["walk", "path"], help_heading = "Questions")]
    by: Option<Unit>,

    /// With --by, print only the dependencies that lie on a cycle
    #[arg(long, requires = "by", conflicts_with_all = ["walk", "path"], help_heading = "Questions")]
    cycles: bool,
}

pub struct Answer<'i> {
    pub rows: Rows<'i>,
    /// What a reader of the rows should know, such as why there are none.
    pub notes: Vec<String>,
}

pub enum Rows<'i> {
    /// There can be millions, so they are not collected.
    Edges(Box<dyn Iterator<Item = Edge<'i>> + 'i>),
    Steps {
        steps: Vec<Step<'i>>,
        is_forward: bool,
    },
    /// `None` if no chain leads there.
    Path(Option<Vec<Step<'i>>>),
    UnknownCalls(Vec<UnknownCall<'i>>),
    Dependencies(Vec<Dependency<'i>>),
}

impl GraphRequest {
    /// It may lack all that this request does not ask for.
    pub fn index_of(&self, repository: &Repository) -> Result<Index> {
        let focus = match self.question() {
            Some((_, start)) if self.depth() == 1 => Some(Focus::Around(start.to_owned())),
            _ => None,
        };
        repository.index_for(Want::Graph, focus.as_ref())
    }

    /// Whether the answer is wrong if a part of the repository is not indexed.
    pub fn is_question(&self) -> bool {
        self.question().is_some() || !self.path.is_empty()
    }

    pub fn run<'i>(&'i self, index: &'i Index) -> Result<Answer<'i>> {
        let (rows, note) = if let Some((question, start)) = self.question() {
            return self.answer(index, question, start);
        } else if let [start, goal] = &self.path[..] {
            let path = index.shortest_path(start, goal, &self.kind)?;
            let note = path.is_none().then(|| format!("no chain of references leads from {start} to {goal}"));
            (Rows::Path(path), note)
        } else if let Some(unit) = self.by {
            let rows = if self.cycles { index.cycles(unit, &self.kind) } else { index.rolled_up(unit, &self.kind) };
            let note = if self.cycles { "no dependency lies on a cycle" } else { "no dependency was found" };
            let note = rows.is_empty().then(|| note.to_owned());
            (Rows::Dependencies(rows), note)
        } else {
            (Rows::Edges(Box::new(index.edges_of(&self.kind))), None)
        };
        Ok(Answer { rows, notes: Vec::from_iter(note) })
    }

    fn answer<'i>(&self, index: &'i Index, question: Question<'_>, start: &str) -> Result<Answer<'i>> {
        let may_miss_calls = match question {
            Question::Dependents(kinds) => kinds.is_empty() || kinds.contains(&EdgeKind::Calls),
            other => matches!(other, Question::Callers),
        };
        let (unknown, mut notes) =
            (if may_miss_calls { index.unknown_callers(start)? } else { Vec::new() }, Vec::new());
        if self.unknown {
            if unknown.is_empty() {
                notes.push(format!("no call on a value of unknown type has the name of {start}"));
            }
            return Ok(Answer { rows: Rows::UnknownCalls(unknown), notes });
        }
        let steps = index.ask(question, start, self.depth())?;
        if steps.is_empty() {
            notes.push(format!("no {} of {start} were found", question.noun()));
        }
        if !unknown.is_empty() {
            let calls = if unknown.len() == 1 { "call has" } else { "calls have" };
            notes.push(format!(
                "{} more {calls} the same name, on a value of unknown type. List them with --callers {start} --unknown",
                unknown.len()
            ));
        }
        let is_forward = matches!(question, Question::Callees | Question::Dependencies(_));
        Ok(Answer { rows: Rows::Steps { steps, is_forward }, notes })
    }

    fn depth(&self) -> u32 {
        self.depth.map_or(1, NonZeroU32::get)
    }

    /// The question whose flag is given, and the name that it asks about.
    fn question(&self) -> Option<(Question<'_>, &str)> {
        let flags = [
            (Question::Callers, &self.callers),
            (Question::Callees, &self.callees),
            (Question::Subtypes, &self.subtypes),
            (Question::Importers, &self.importers),
            (Question::Dependents(&self.kind), &self.dependents),
            (Question::Dependencies(&self.kind), &self.dependencies),
        ];
        flags.into_iter().find_map(|(question, name)| Some((question, name.as_deref()?)))
    }
}

fn parse_depth(text: &str) -> Result<NonZeroU32, &'static str> {
    if text == "all" { Ok(NonZeroU32::MAX) } else { text.parse().map_err(|_| "give a number from 1, or 'all'") }
}
