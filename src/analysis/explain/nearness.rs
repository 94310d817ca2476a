//! How a function or a file is connected to what one change touched.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rustc_hash::FxHashMap;

use super::base_graph::BaseGraph;
use super::relation::Reason;
use crate::base::DefinitionKind;
use crate::index::graph::{Certainty, Direction, EdgeKind, Graph, Link, Vertex};

/// Past this many steps, nearly anything can be reached.
const MOST_STEPS: u32 = 8;

/// What a candidate did besides what its score lists.
#[derive(Default)]
pub struct CandidateEffects<'a> {
    /// The graph with the candidate applied. It may lack the edges that the base has too.
    pub graph: Option<&'a Graph>,
    /// The base ids of the declarations whose signatures it changed or removed.
    pub changed_signatures: BTreeSet<String>,
}

/// The ids of what one change touched, whether the base has it or not.
#[derive(Clone, Copy)]
pub struct Touched<'t> {
    pub functions: &'t [String],
    pub classes: &'t [String],
    pub files: &'t [String],
}

/// An edge from a touched function. Of several, the least is reported.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Tie {
    urgency: Urgency,
    reason: Reason,
    /// The id of the touched function.
    start: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    /// The far end relies on a signature that changed, so it is likely to be broken.
    ChangedSignature,
    Ordinary,
}

pub struct Nearness<'n> {
    base: &'n BaseGraph<'n>,
    touched: BTreeSet<Vertex>,
    /// The vertices that are one edge away from a touched function.
    adjacent: BTreeMap<Vertex, Tie>,
    /// How the search came to each vertex.
    reached: FxHashMap<Vertex, Step>,
}

enum Step {
    Start,
    From(Vertex),
    /// By an edge that only the changed tree has, from the thing with this id.
    FromNew(String),
}

/// The reason that an edge from or to a touched function gives its far end.
fn reason_of(link: &Link, far: Vertex) -> Option<Reason> {
    match link.kind {
        EdgeKind::Calls | EdgeKind::Uses => Some(if link.from == far { Reason::Caller } else { Reason::Callee }),
        EdgeKind::Overrides => Some(Reason::Override),
        EdgeKind::Declares => Some(Reason::Declaration),
        _ => None,
    }
}

impl<'n> Nearness<'n> {
    pub fn new(base: &'n BaseGraph<'n>, touched: Touched<'_>, effects: &CandidateEffects<'_>) -> Self {
        let graph = base.graph;
        let prototypes = effects
            .changed_signatures
            .iter()
            .filter(|id| is_kind(graph, graph.with_id(id), DefinitionKind::Declaration));
        let functions: Vec<_> = touched.functions.iter().chain(prototypes).collect();
        let starts: Vec<_> = functions
            .iter()
            .copied()
            .chain(touched.classes)
            .chain(touched.files)
            .filter_map(|id| graph.with_id(id))
            .collect();
        let mut nearness = Self {
            base,
            touched: starts.iter().copied().collect(),
            adjacent: BTreeMap::new(),
            reached: FxHashMap::default(),
        };
        for (id, vertex) in functions.iter().filter_map(|id| Some((id, graph.with_id(id)?))) {
            base.around(vertex).for_each(|(link, far)| nearness.note(far, reason_of(link, far), id, effects));
        }
        let mut queue: VecDeque<_> = starts.iter().map(|&vertex| (vertex, 0)).collect();
        nearness.reached.extend(starts.iter().map(|&vertex| (vertex, Step::Start)));
        for NewEdge { far, reason, near } in
            effects.graph.map(|after| new_edges(graph, after, touched)).unwrap_or_default()
        {
            nearness.note(far, reason, &near, effects);
            nearness.reached.entry(far).or_insert_with(|| {
                queue.push_back((far, 1));
                Step::FromNew(near)
            });
        }
        nearness.search(queue);
        nearness
    }

    fn note(&mut self, far: Vertex, reason: Option<Reason>, id: &str, effects: &CandidateEffects<'_>) {
        let Some(reason) = reason else { return };
        let relies_on_change = reason != Reason::Callee && effects.changed_signatures.contains(id);
        let urgency = if relies_on_change { Urgency::ChangedSignature } else { Urgency::Ordinary };
        let tie = Tie { urgency, reason, start: id.to_owned() };
        if self.adjacent.get(&far).is_none_or(|known| tie < *known) {
            self.adjacent.insert(far, tie);
        }
    }

    /// Searches breadth first. A path can end at a hub, but does not continue to its many users or to the many
    /// definitions that it uses.
    fn search(&mut self, mut queue: VecDeque<(Vertex, u32)>) {
        let base = self.base;
        while let Some((vertex, distance)) = queue.pop_front()
            && distance < MOST_STEPS
        {
            let is_used_by_all = base.is_hub(vertex, Direction::Backward);
            if is_used_by_all && distance > 0 {
                continue;
            }
            for (direction, is_hub) in
                [(Direction::Forward, base.is_hub(vertex, Direction::Forward)), (Direction::Backward, is_used_by_all)]
            {
                for (_, far) in
                    base.links(vertex, direction).filter(|(link, _)| !is_hub || link.kind == EdgeKind::Contains)
                {
                    self.reached.entry(far).or_insert_with(|| {
                        queue.push_back((far, distance + 1));
                        Step::From(vertex)
                    });
                }
            }
        }
    }

    /// The reason, and the ids along the path.
    pub fn of(&self, id: &str) -> (Reason, Vec<String>) {
        let found = self.base.graph.with_id(id).and_then(|vertex| {
            self.by_one_edge(vertex)
                .or_else(|| self.by_parent(vertex))
                .or_else(|| self.by_import(vertex))
                .or_else(|| self.by_search(vertex))
        });
        found.unwrap_or((Reason::Unconnected, Vec::new()))
    }

    fn ids(&self, vertices: impl IntoIterator<Item = Vertex>) -> Vec<String> {
        vertices.into_iter().map(|vertex| self.base.graph.id(vertex)).collect()
    }

    /// A file's reason is the first reason of any definition in it.
    fn by_one_edge(&self, vertex: Vertex) -> Option<(Reason, Vec<String>)> {
        let graph = self.base.graph;
        let mut routes = vec![vec![vertex]];
        if graph.vertex(vertex).1.is_none() {
            let inner = graph.definitions_in(vertex).filter(|inner| self.adjacent.contains_key(inner));
            routes
                .extend(inner.map(|inner| self.base.with_parents(inner)).filter(|route| route.last() == Some(&vertex)));
        }
        let ties = routes.into_iter().filter_map(|route| Some((self.adjacent.get(&route[0])?, route)));
        let (tie, route) = ties.min_by_key(|(tie, route)| (tie.urgency, tie.reason, route.len()))?;
        Some((tie.reason, [vec![tie.start.clone()], self.ids(route)].concat()))
    }

    fn by_parent(&self, vertex: Vertex) -> Option<(Reason, Vec<String>)> {
        let (graph, mut route) = (self.base.graph, self.base.with_parents(vertex));
        // If the parent or a function in it is touched, this gives that function, if there is one.
        let holds_edit = |&parent: &Vertex| {
            let members =
                self.base.links(parent, Direction::Forward).filter(|(link, _)| link.kind == EdgeKind::Contains);
            let sibling = members.map(|it| it.1).find(|member| {
                self.touched.contains(member) && is_kind(graph, Some(*member), DefinitionKind::Function)
            });
            (self.touched.contains(&parent) || sibling.is_some()).then_some(sibling)
        };
        let (depth, sibling) =
            route.iter().enumerate().skip(1).find_map(|(depth, parent)| Some((depth, holds_edit(parent)?)))?;
        route.truncate(depth + 1);
        let in_class = is_kind(graph, route.last().copied(), DefinitionKind::Class);
        // A type's methods may stand in other files than the type.
        if !in_class && graph.vertex(route[depth]).0 != graph.vertex(vertex).0 {
            return None;
        }
        if !self.touched.contains(&route[depth]) {
            route.extend(sibling);
        }
        Some((if in_class { Reason::SameClass } else { Reason::SameFile }, self.ids(route.into_iter().rev())))
    }

    fn by_import(&self, vertex: Vertex) -> Option<(Reason, Vec<String>)> {
        let (base, route) = (self.base, self.base.with_parents(vertex));
        let imports = base.links(*route.last()?, Direction::Forward).filter(|(link, _)| link.kind == EdgeKind::Imports);
        let from_edit = |(_, imported): (_, Vertex)| {
            let mut parents = base.with_parents(imported);
            parents.truncate(parents.iter().position(|parent| self.touched.contains(parent))? + 1);
            (!base.is_hub(imported, Direction::Backward)).then_some(parents)
        };
        let parents = imports.filter_map(from_edit).min_by_key(Vec::len)?;
        Some((Reason::Importer, self.ids(route.into_iter().chain(parents).rev())))
    }

    fn by_search(&self, mut vertex: Vertex) -> Option<(Reason, Vec<String>)> {
        let mut via = Vec::new();
        loop {
            via.push(self.base.graph.id(vertex));
            match self.reached.get(&vertex)? {
                Step::From(previous) => vertex = *previous,
                Step::FromNew(id) => break via.push(id.clone()),
                Step::Start => break,
            }
        }
        via.reverse();
        Some((Reason::Distant, via))
    }
}

fn is_kind(graph: &Graph, vertex: Option<Vertex>, kind: DefinitionKind) -> bool {
    vertex.and_then(|vertex| graph.vertex(vertex).1).is_some_and(|definition| definition.kind == kind)
}

/// An edge of the changed tree between something touched and something that the base has.
struct NewEdge {
    /// The end in the base's graph.
    far: Vertex,
    reason: Option<Reason>,
    /// The id of the touched end.
    near: String,
}

fn new_edges(base: &Graph, after: &Graph, touched: Touched<'_>) -> Vec<NewEdge> {
    let is_new = |id: &String| base.with_id(id).is_none();
    let functions = touched.functions.iter().map(|id| (id, true));
    let new_scopes = touched.classes.iter().chain(touched.files).filter(|id| is_new(id)).map(|id| (id, false));
    let starts: FxHashMap<_, _> =
        functions.chain(new_scopes).filter_map(|it| Some((after.with_id(it.0)?, it))).collect();
    let mut edges = Vec::new();
    for link in after.links().filter(|link| link.certainty == Certainty::Resolved) {
        for (near, far) in [(link.from, link.to), (link.to, link.from)] {
            let Some(&(id, is_function)) = starts.get(&near) else { continue };
            // The edges that lead to an existing function are left to the search of the base, which avoids hubs.
            let is_wanted = is_new(id) || link.from == near && link.kind != EdgeKind::Contains;
            if is_wanted && let Some(in_base) = base.with_id(&after.id(far)) {
                let reason = if is_function { reason_of(link, far) } else { None };
                edges.push(NewEdge { far: in_base, reason, near: id.clone() });
            }
        }
    }
    edges
}
