//! The existing types that must supply a new abstract method.

use std::collections::BTreeSet;

use super::types::Api;
use crate::base::Traits;
use crate::index::graph::{Certainty, Direction, EdgeKind, Graph, Neighbours, Vertex};
use crate::syntax::language::Overriding;

pub struct Implementers<'g> {
    graphs: [&'g Graph; 2],
    /// The resolved `inherits` edges before the change.
    subtypes: Neighbours<'g>,
    /// The resolved `overrides` and `contains` edges after it.
    methods: Neighbours<'g>,
}

impl<'g> Implementers<'g> {
    pub fn new(before: &'g Graph, after: &'g Graph) -> Self {
        let along = |graph, kinds: &'static [EdgeKind]| {
            Neighbours::new(graph, move |link| kinds.contains(&link.kind) && link.certainty == Certainty::Resolved)
        };
        let subtypes = along(before, &[EdgeKind::Inherits]);
        Self { graphs: [before, after], subtypes, methods: along(after, &[EdgeKind::Overrides, EdgeKind::Contains]) }
    }

    /// Vertices of the graph before the change.
    pub fn of(&self, method: &Api) -> BTreeSet<Vertex> {
        if method.language().grammar().resolution.overriding == Overriding::Shape {
            self.gaining(method)
        } else {
            self.below(method)
        }
    }

    /// The subtypes of the method's class. An interface among them only passes the duty on to its own subtypes.
    fn below(&self, method: &Api) -> BTreeSet<Vertex> {
        let [before, _] = self.graphs;
        let is_interface = |vertex| before.vertex(vertex).1.is_some_and(|it| it.traits.has(Traits::INTERFACE));
        let mut pending: Vec<_> = method.detail.parent_id.iter().filter_map(|id| before.with_id(id)).collect();
        let mut found = BTreeSet::new();
        while let Some(supertype) = pending.pop() {
            for (_, subtype) in self.subtypes.of(supertype, Direction::Backward) {
                if found.insert(subtype) && is_interface(subtype) {
                    pending.push(subtype);
                }
            }
        }
        found.retain(|&subtype| !is_interface(subtype));
        found
    }

    /// Where a type does not name its interfaces, the change itself shows which types need the method.
    fn gaining(&self, method: &Api) -> BTreeSet<Vertex> {
        let [before, after] = self.graphs;
        let sources = |vertex, kind| {
            let links = self.methods.of(vertex, Direction::Backward);
            links.filter(move |(link, _)| link.kind == kind).map(|(_, source)| source)
        };
        let at_base = |vertex| before.with_id(&after.id(vertex));
        let overriders = after.with_id(&method.id).into_iter().flat_map(|it| sources(it, EdgeKind::Overrides));
        let owners = overriders.filter(|&it| at_base(it).is_none()).flat_map(|it| sources(it, EdgeKind::Contains));
        owners.filter(|&owner| !after.is_file(owner)).filter_map(at_base).collect()
    }
}
