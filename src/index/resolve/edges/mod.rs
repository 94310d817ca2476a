//! The last phase: each file's edges, from the values of its nodes and the program's tables.

mod declares;
mod imports;
mod lasting;
mod overrides;
mod unknown;
mod uses;

use super::bodies::Bodies;
use super::changes::{ReadLog, digest_of, offers};
use super::languages::Implementations;
use super::phases::supertypes;
use super::program::Program;
use super::value::{Symbol, ValueKind};
use super::view::{Evaluator, FileView, Target};
use super::{ReferenceCounts, Resolved};
use crate::base::{Expression, Node, NodeId, Usage};
use crate::index::graph::{Certainty, EdgeKind, Link, Vertex};
pub use imports::{Imported, imported};
pub use lasting::Edges;

pub fn write(program: &Program<'_>, file: usize, bodies: &Bodies, implicit: &Implementations) -> Resolved {
    let offers = offers(&FileView::new(program, file), implicit);
    let reads = ReadLog::new();
    let view = &FileView::new(program, file).logging_to(&reads);
    let (mut evaluator, mut of_interface) = (Evaluator::of(view, &bodies.code), Evaluator::new(view));
    let capacity = bodies.code.nodes.len() / 2 + view.facts.definitions.len();
    let mut edges = EdgeList { view, links: Vec::with_capacity(capacity) };
    let all_calls = evaluator.evaluate_all();
    let unknown_calls = unknown::calls(&edges, &mut evaluator, &all_calls);
    unknown_calls.iter().for_each(|call| reads.add(call.name));
    let calls = write_calls(&mut edges, all_calls);
    write_containment(&mut edges);
    write_inheritance(&mut edges, &mut of_interface);
    overrides::write(&mut edges, &mut of_interface, implicit);
    declares::write(&mut edges);
    uses::write(&mut edges, &mut evaluator, bodies);
    let mut imports_and_types = imports::write(&mut edges);
    imports_and_types += count_types(&mut evaluator);

    let mut links = edges.links;
    // Each kind of edge was written nearly in the order of its lines, which the stable sort makes use of.
    links.sort_by_key(|link| link.line);
    links.chunk_by_mut(|a, b| a.line == b.line).for_each(|of_line| of_line.sort_unstable_by_key(Link::order_in_file));
    links.dedup_by_key(|link| (link.line, link.kind, link.from, link.to));
    uses::thin_out(&mut links);
    let digest = digest_of(&offers);
    let edges = Edges::of(view, &links, &unknown_calls, offers.into_iter().map(|(offer, _)| offer).collect());
    edges.files.iter().for_each(|&reached| reads.add_reached_file(reached));
    Resolved { edges, reads: reads.finish(), digest, calls, imports_and_types, has_met_limit: view.has_met_limit.get() }
}

/// The edges of one file, as they are found.
struct EdgeList<'a> {
    view: &'a FileView<'a>,
    links: Vec<Link>,
}

impl EdgeList<'_> {
    fn vertex(&self, symbol: Symbol) -> Vertex {
        Vertex(self.view.program.files.len() as u32 + symbol.0)
    }

    /// The innermost symbol around the code of `scope`, or the file.
    fn around(&self, scope: u32) -> Vertex {
        let symbol = self.view.enclosing(scope).find(|&symbol| self.view.program.info(symbol).kind.is_symbol());
        symbol.map_or(Vertex(self.view.file as u32), |symbol| self.vertex(symbol))
    }

    fn add(&mut self, kind: EdgeKind, from: Vertex, to: Vertex, line: u32, certainty: Certainty) {
        self.links.push(Link { file: self.view.file as u32, line, kind, from, to, certainty });
    }
}

fn certainty_of(targets: &[Symbol]) -> Certainty {
    if targets.len() == 1 { Certainty::Resolved } else { Certainty::Ambiguous }
}

fn write_calls(edges: &mut EdgeList<'_>, calls: Vec<(&Node, Target)>) -> ReferenceCounts {
    let mut counts = ReferenceCounts::default();
    for (node, target) in calls {
        match target {
            Target::External => counts.external += 1,
            Target::Unknown => counts.unknown += 1,
            Target::Symbols(symbols) => {
                let (from, certainty) = (edges.around(node.scope), certainty_of(&symbols));
                match certainty {
                    Certainty::Resolved => counts.resolved += 1,
                    Certainty::Ambiguous => counts.ambiguous += 1,
                }
                for symbol in symbols {
                    if edges.view.program.info(symbol).kind.is_symbol() {
                        edges.add(EdgeKind::Calls, from, edges.vertex(symbol), node.line, certainty);
                    }
                }
            }
        }
    }
    counts
}

/// A member that stands apart from its class is contained in that class, wherever it is.
fn write_containment(edges: &mut EdgeList<'_>) {
    let program = edges.view.program;
    for (symbol, definition, _) in edges.view.definitions().filter(|(_, definition, _)| definition.kind.is_symbol()) {
        let from = match program.info(symbol).owner {
            Some(owner) if program.info(owner).kind.is_symbol() => edges.vertex(owner),
            _ => edges.around(definition.parent().unwrap_or(Node::TOP_LEVEL)),
        };
        edges.add(EdgeKind::Contains, from, edges.vertex(symbol), definition.line, Certainty::Resolved);
    }
}

fn write_inheritance(edges: &mut EdgeList<'_>, evaluator: &mut Evaluator<'_>) {
    for (class, node, supertype) in supertypes(evaluator) {
        if let Some(base) = supertype.defined() {
            let line = evaluator.node(node).line;
            edges.add(EdgeKind::Inherits, edges.vertex(class), edges.vertex(base), line, Certainty::Resolved);
        }
    }
}

fn count_types(evaluator: &mut Evaluator<'_>) -> ReferenceCounts {
    let mut counts = ReferenceCounts::default();
    for (index, node) in (0..).zip(&evaluator.code.nodes) {
        if matches!(node.expression, Expression::Name(_, Usage::Type) | Expression::Member(_, _, Usage::Type)) {
            match evaluator.own_value(NodeId(index)).kind {
                ValueKind::Unknown => counts.unknown += 1,
                ValueKind::Outside(_) => counts.external += 1,
                _ => counts.resolved += 1,
            }
        }
    }
    counts
}
