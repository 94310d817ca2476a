//! Questions about an index's graph.

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::index::{Edge, Index};
use crate::base::{DefinitionKind, Error, Id, Name, Result};
use crate::index::graph::Direction::{Backward, Forward};
use crate::index::graph::EdgeKind::{self, Calls, Declares, Imports, Inherits, Overrides, Uses};
use crate::index::graph::{self, Dependency, Link, Unit, Vertex, Walk};
use crate::syntax::language::Language;

/// More candidates for a name than this are counted and not listed.
const MOST_LISTED: usize = 10;

/// Every kind of edge but `contains`.
const REFERENCES: &[EdgeKind] = &[Imports, Inherits, Calls, Overrides, Uses, Declares];
/// A prototype or an implicit interface can point against the way that code depends, and would make false cycles.
const DEPENDENCIES: &[EdgeKind] = &[Imports, Inherits, Calls, Uses];

/// What can be asked about one file or symbol. An empty list of kinds means every kind of reference.
#[derive(Clone, Copy, Debug)]
pub enum Question<'k> {
    Callers,
    Callees,
    /// What inherits from a class, or overrides a method.
    Subtypes,
    Importers,
    Dependents(&'k [EdgeKind]),
    Dependencies(&'k [EdgeKind]),
}

impl<'k> Question<'k> {
    /// What its answers are called.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Callers => "callers",
            Self::Callees => "callees",
            Self::Subtypes => "subtypes",
            Self::Importers => "importers",
            Self::Dependents(_) => "dependents",
            Self::Dependencies(_) => "dependencies",
        }
    }

    fn walk(self, depth: u32) -> Walk<'k> {
        let (direction, kinds): (_, &[EdgeKind]) = match self {
            Self::Callers => (Backward, &[Calls]),
            Self::Callees => (Forward, &[Calls]),
            Self::Subtypes => (Backward, &[Inherits, Overrides]),
            Self::Importers => (Backward, &[Imports]),
            Self::Dependents(kinds) => (Backward, chosen_or(kinds, REFERENCES)),
            Self::Dependencies(kinds) => (Forward, chosen_or(kinds, REFERENCES)),
        };
        // A class stands for its members too, except that the overrides of its methods are not its subtypes.
        let with_members = !matches!(self, Self::Subtypes);
        Walk { direction, kinds, depth, with_members }
    }
}

fn chosen_or<'k>(chosen: &'k [EdgeKind], default: &'k [EdgeKind]) -> &'k [EdgeKind] {
    if chosen.is_empty() { default } else { chosen }
}

/// An edge that a question met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Step<'i> {
    #[serde(flatten)]
    pub edge: Edge<'i>,
    /// 1 for an edge at the start.
    pub depth: u32,
}

/// A call of a method on a value whose type is not known. It has no edge, and may or may not run the method asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct UnknownCall<'i> {
    /// The definition or file that holds the call.
    pub from: Id<'i>,
    pub path: &'i str,
    pub line: u32,
    /// The name of the method.
    pub name: &'i str,
}

/// Each question takes a `name`: a path or an id, or any end of one that fits nothing else, such as `Cart.total`. It
/// fails with [`ErrorKind::Argument`](crate::ErrorKind) if none or several fit. A file or a class stands for its members
/// too. Up to `depth` edges are followed, and the nearest come first.
///
/// ```
/// let index = locscope::Index::build("fixtures/example/repo", &Default::default())?;
/// let callers = index.callers("unit_price", 1)?;
/// assert_eq!(callers[0].edge.from.to_string(), "shop/cart.py::Cart.total");
/// # Ok::<(), locscope::Error>(())
/// ```
impl Index {
    /// The calls that are known to run it. See also [`unknown_callers`](Self::unknown_callers).
    pub fn callers(&self, name: &str, depth: u32) -> Result<Vec<Step<'_>>> {
        self.ask(Question::Callers, name, depth)
    }

    pub fn callees(&self, name: &str, depth: u32) -> Result<Vec<Step<'_>>> {
        self.ask(Question::Callees, name, depth)
    }

    /// What inherits from a class, or overrides a method.
    pub fn subtypes(&self, name: &str, depth: u32) -> Result<Vec<Step<'_>>> {
        self.ask(Question::Subtypes, name, depth)
    }

    /// The imports of it, or of anything in it.
    pub fn importers(&self, name: &str, depth: u32) -> Result<Vec<Step<'_>>> {
        self.ask(Question::Importers, name, depth)
    }

    /// The edges that lead to it, of every kind but `contains`.
    pub fn dependents(&self, name: &str, depth: u32) -> Result<Vec<Step<'_>>> {
        self.ask(Question::Dependents(&[]), name, depth)
    }

    /// The edges that lead from it, of every kind but `contains`.
    pub fn dependencies(&self, name: &str, depth: u32) -> Result<Vec<Step<'_>>> {
        self.ask(Question::Dependencies(&[]), name, depth)
    }

    /// A shortest chain of references, if there is one.
    pub fn path(&self, from: &str, to: &str) -> Result<Option<Vec<Step<'_>>>> {
        self.shortest_path(from, to, &[])
    }

    /// The calls of its name, in its language, whose receivers have no known type. Any of them may be a further caller.
    pub fn unknown_callers(&self, name: &str) -> Result<Vec<UnknownCall<'_>>> {
        let graph = self.graph();
        let family = |path| Language::of_path(path).map(|language| language.grammar().family);
        let mut methods = FxHashMap::default();
        for member in graph.with_members(self.find(name)?) {
            if let (path, Some(definition)) = graph.vertex(member)
                && matches!(definition.kind, DefinitionKind::Function | DefinitionKind::Declaration)
            {
                methods
                    .insert(graph::UnknownCall::short(Name::of(&definition.name)), (&*definition.name, family(path)));
            }
        }
        let names: Vec<_> = methods.values().map(|(name, _)| Name::of(name)).collect();
        let named = graph.unknown_calls(&names).filter_map(|call| {
            let (&(name, own_family), path) = (methods.get(&call.name)?, graph.paths[call.file as usize].as_str());
            (family(path) == own_family).then(|| UnknownCall { from: self.id(call.from), path, line: call.line, name })
        });
        Ok(named.collect())
    }
}

impl Index {
    /// The edges of these kinds, or all edges if none is given.
    pub(crate) fn edges_of(&self, kinds: &[EdgeKind]) -> impl Iterator<Item = Edge<'_>> {
        self.edges().filter(|edge| kinds.is_empty() || kinds.contains(&edge.kind))
    }

    /// Follows up to `depth` edges from the file or symbol that `start` names. The nearest come first.
    pub(crate) fn ask(&self, question: Question<'_>, start: &str, depth: u32) -> Result<Vec<Step<'_>>> {
        Ok(self.steps(self.graph().walk(self.find(start)?, question.walk(depth))))
    }

    /// A shortest chain of edges of these kinds, or of any references if none is given.
    pub(crate) fn shortest_path(&self, start: &str, goal: &str, kinds: &[EdgeKind]) -> Result<Option<Vec<Step<'_>>>> {
        let kinds = chosen_or(kinds, REFERENCES);
        Ok(self.graph().shortest_path(self.find(start)?, self.find(goal)?, kinds).map(|path| self.steps(path)))
    }

    /// Rolls the resolved edges up to files or folders. If no kind is given, those that show a dependency count.
    pub(crate) fn rolled_up(&self, unit: Unit, kinds: &[EdgeKind]) -> Vec<Dependency<'_>> {
        self.graph().roll_up(unit, chosen_or(kinds, DEPENDENCIES))
    }

    /// The [rolled-up](Self::rolled_up) dependencies that lie on a cycle, one cycle after another.
    pub(crate) fn cycles(&self, unit: Unit, kinds: &[EdgeKind]) -> Vec<Dependency<'_>> {
        let mut dependencies = self.rolled_up(unit, kinds);
        dependencies.retain(|dependency| dependency.cycle.is_some());
        dependencies.sort_by_key(|dependency| dependency.cycle);
        dependencies
    }

    fn steps(&self, links: Vec<(u32, &Link)>) -> Vec<Step<'_>> {
        links.into_iter().map(|(depth, link)| Step { edge: self.edge(link), depth }).collect()
    }

    pub(super) fn find(&self, name: &str) -> Result<Vertex> {
        match &self.graph().find(name)[..] {
            [only] => Ok(*only),
            [] => {
                let advice = match self.graph().suggest(name) {
                    Some(other) => format!("Did you mean `{other}`?"),
                    None => "Give a path, or the end of an id as `locscope symbols` prints it.".to_owned(),
                };
                Err(Error::argument(name, "no such file or symbol", advice))
            }
            all => {
                let mut listed: Vec<_> = all.iter().take(MOST_LISTED).map(|&it| self.id(it).to_string()).collect();
                listed.extend((all.len() > MOST_LISTED).then(|| format!("and {} more", all.len() - MOST_LISTED)));
                let cause = format!("fits {} files or symbols", all.len());
                Err(Error::argument(name, cause, "Give more of the id:").with_choices(listed))
            }
        }
    }
}
