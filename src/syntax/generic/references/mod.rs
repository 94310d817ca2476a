//! Facts from the matches of `references.scm`. Whatever no pattern explains is unknown, and gets no edge.

mod bindings;
mod context;
mod expressions;
mod paths;
mod signatures;

use super::Prepared;
use super::captures::{Reference, ReferenceCapture as Capture};
use super::matches::{Matched, Source};
use crate::base::{DefinitionKind, Facts, NodeId};
use crate::syntax::Parsed;
use crate::syntax::fact_builder::FactBuilder;
use bindings::Bindings;
use expressions::Expressions;
use paths::Paths;
pub use paths::name_of_namespace;

pub fn read(parsed: Parsed<'_>) -> Facts {
    let expected_nodes = parsed.tokens.len() / 3;
    let empty = FactBuilder::new(parsed.tokens.text, parsed.definitions.len(), Vec::new(), expected_nodes).finish();
    let mut facts = Facts { route: parsed.route, errors: parsed.errors, ..empty };
    if let Some(tree) = &parsed.tree {
        add_references(&parsed, Source { language: parsed.language, tree, tokens: &parsed.tokens }, &mut facts);
    }
    Facts { definitions: parsed.definitions, imports: parsed.imports, package: parsed.package, ..facts }
}

fn add_references(parsed: &Parsed, source: Source, facts: &mut Facts) {
    let matches = source.matches(&Prepared::of(source.language).references);
    let contexts = context::of_each_node(parsed, source, &matches);
    let bindings = Bindings::gather(source, &contexts, &matches);
    let supertypes = signatures::supertypes(source, &contexts, &matches);
    let top_level = parsed.definitions.iter().filter(|it| it.parent.is_none() && it.qualifier.is_empty());
    let mut expressions = Expressions {
        parsed,
        source,
        contexts: &contexts,
        bindings: &bindings,
        supertypes: &supertypes,
        paths: Paths::of(parsed),
        top_level_functions: top_level.filter(|it| it.kind == DefinitionKind::Function).map(|it| &*it.name).collect(),
        line_ends: memchr::memchr_iter(b'\n', source.tokens.text.as_bytes()).collect(),
        lines_before: 0,
        values: vec![NodeId::UNKNOWN; source.tree.nodes.len()],
        facts,
    };
    for (node, reference, matched) in references(source, &matches) {
        expressions.values[node] = expressions.evaluate(node, reference, matched);
    }
    expressions.facts.prepends = expressions.prepends(&matches);
    let values = expressions.values;
    facts.fields = bindings.fields(&values);
    signatures::fill_types(parsed, source, &values, &supertypes, facts);
    signatures::fill_parameters(parsed, source, &contexts, &matches, &values, facts);
}

/// Each node that is a reference, after the nodes in it and before those that follow it.
fn references<'m>(source: Source, matches: &'m [Matched<Capture>]) -> Vec<(usize, Reference, &'m Matched<Capture>)> {
    let mut is_name = vec![false; source.tree.nodes.len()];
    let mut found = Vec::with_capacity(matches.len());
    for matched in matches {
        for &(capture, node) in &matched.captures {
            match capture {
                Capture::Reference(reference) => found.push((node, reference, matched)),
                Capture::Name | Capture::Binding | Capture::FieldBinding | Capture::OpaqueMember => {
                    is_name[node] = true
                }
                _ => {}
            }
        }
    }
    found.retain(|&(node, ..)| !is_name[node]);
    // Matches come nearly in the order of their nodes, which a stable sort is quick to find.
    found.sort_by_key(|&(node, _, matched)| (node, matched.pattern));
    found.dedup_by_key(|&mut (node, ..)| node);
    let (mut ordered, mut open) = (Vec::with_capacity(found.len()), Vec::new());
    for next in found {
        let has_ended = |outer: &mut (usize, _, _)| source.tree.nodes[outer.0].end as usize <= next.0;
        ordered.extend(std::iter::from_fn(|| open.pop_if(has_ended)));
        open.push(next);
    }
    ordered.extend(open.into_iter().rev());
    ordered
}
