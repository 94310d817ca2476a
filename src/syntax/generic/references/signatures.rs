//! The types in each definition's header: supertypes, owner, parameters and result.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::context::Contexts;
use super::{Capture, Matched, Source};
use crate::base::{DefinitionKind, Facts, List, NodeId, Parameter};
use crate::syntax::Parsed;
use crate::syntax::generic::captures::Supertype;

/// For each class, the nodes that name its supertypes, in the order in which members are looked up.
pub type Supertypes = FxHashMap<u32, Vec<(Supertype, usize)>>;

pub fn supertypes(source: Source, contexts: &Contexts, matches: &[Matched<Capture>]) -> Supertypes {
    let mut all = Supertypes::default();
    for &(capture, node) in matches.iter().flat_map(|matched| &matched.captures) {
        if let (Capture::Supertype(sort), Some(class)) = (capture, contexts[node].class) {
            all.entry(class).or_default().push((sort, node));
        }
    }
    for supertypes in all.values_mut() {
        supertypes.sort_by_cached_key(|&(sort, node)| {
            let line = source.tokens.line(source.tokens_of(node).start);
            (sort, if sort == Supertype::Mixin { u32::MAX - line } else { 0 }, node)
        });
    }
    all
}

/// `values` has the expression of each node of the tree.
pub fn fill_types(parsed: &Parsed, source: Source, values: &[NodeId], supertypes: &Supertypes, facts: &mut Facts) {
    let value_of = |tokens: &Range<usize>| value_at(source, values, tokens).unwrap_or(NodeId::UNKNOWN);
    for (index, (definition, shape)) in (0..).zip(parsed.definitions.iter().zip(&parsed.shapes)) {
        let signature = &mut facts.signatures[index as usize];
        signature.declared = value_of(&shape.declared_type);
        if !definition.qualifier.is_empty() {
            signature.owner = value_of(&shape.receiver);
        }
        if definition.kind == DefinitionKind::Variable {
            signature.value = value_of(&shape.body);
        }
        let bases: Vec<_> = supertypes.get(&index).into_iter().flatten().map(|&(_, node)| values[node]).collect();
        signature.supertypes = List::append(&mut facts.operands, &bases);
    }
}

/// The value of the outermost node that has one, and exactly these tokens.
fn value_at(source: Source, values: &[NodeId], tokens: &Range<usize>) -> Option<NodeId> {
    let (nodes, list) = (&source.tree.nodes, &source.tokens.list);
    let start = list.get(tokens.clone())?.first()?.start;
    let earliest = tokens.start.checked_sub(1).map_or(0, |previous| list[previous].end);
    let first = nodes.partition_point(|node| node.bytes.start < earliest);
    let mut candidates = (first..nodes.len()).take_while(|&node| nodes[node].bytes.start <= start);
    candidates.find(|&node| values[node].known().is_some() && source.tokens_of(node) == *tokens).map(|it| values[it])
}

pub fn fill_parameters(
    parsed: &Parsed,
    source: Source,
    contexts: &Contexts,
    matches: &[Matched<Capture>],
    values: &[NodeId],
    facts: &mut Facts,
) {
    let mut all = Vec::new();
    for matched in matches {
        for &(capture, node) in &matched.captures {
            let (Capture::Parameter { optional, variadic }, Some(function)) = (capture, contexts[node].definition)
            else {
                continue;
            };
            // A lambda's parameters stand in a definition too.
            if parsed.shapes[function as usize].parameters.contains(&source.tokens_of(node).start) {
                let declared = matched.node(Capture::Type).map_or(NodeId::UNKNOWN, |declared| values[declared]);
                all.push((function, node, Parameter { declared, optional, variadic, ..Parameter::default() }));
            }
        }
    }
    all.sort_by_key(|&(function, node, _)| (function, node));
    for list in all.chunk_by(|one, other| one.0 == other.0) {
        let parameters: Vec<_> = list.iter().map(|&(.., parameter)| parameter).collect();
        facts.signatures[list[0].0 as usize].parameters = List::append(&mut facts.parameters, &parameters);
    }
}
