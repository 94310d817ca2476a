//! `overrides` edges: from a method to the nearest ones that it overrides or implements.

use super::declares::bodies;
use super::{EdgeList, certainty_of};
use crate::base::{DefinitionKind, Traits, Usage};
use crate::index::graph::{Certainty, EdgeKind};
use crate::index::resolve::languages::Implementations;
use crate::index::resolve::value::{ARRAY, Candidates, Found, Symbol, Value, ValueKind};
use crate::index::resolve::view::{Evaluator, FileView};
use crate::syntax::language::Overriding;

type Overridden = Vec<(Symbol, Certainty)>;

pub(super) fn write(edges: &mut EdgeList<'_>, evaluator: &mut Evaluator<'_>, implicit: &Implementations) {
    let view = edges.view;
    for (method, definition, _) in view.definitions().filter(|&(symbol, ..)| view.program.is_function(symbol)) {
        let overridden = match view.rules.overriding {
            Overriding::Inheritance => in_ancestors(view, method),
            Overriding::Extension => in_implemented_interface(evaluator, method),
            Overriding::Shape => implicit.get(&method).cloned().unwrap_or_default(),
        };
        // A declaration leaves the edge to its definition.
        if overridden.is_empty() || (definition.kind != DefinitionKind::Function && !bodies(view, method).is_empty()) {
            continue;
        }
        for (base, certainty) in overridden {
            edges.add(EdgeKind::Overrides, edges.vertex(method), edges.vertex(base), definition.line, certainty);
        }
    }
}

/// Only the interface that the method's own extension names counts.
fn in_implemented_interface(evaluator: &mut Evaluator<'_>, method: Symbol) -> Overridden {
    let (view, program) = (evaluator.view, evaluator.view.program);
    let block = program.parent(method).filter(|&parent| program.info(parent).kind == DefinitionKind::Extension);
    let interfaces = block.map(|block| evaluator.values(program.signature(block).supertypes)).unwrap_or_default();
    let methods = interfaces.iter().filter_map(Value::defined).flat_map(|owner| methods_like(view, method, owner));
    methods.map(|base| (base, Certainty::Resolved)).collect()
}

fn in_ancestors(view: &FileView<'_>, method: Symbol) -> Overridden {
    let program = view.program;
    let mut overridden = Overridden::new();
    let Some(class) = program.info(method).owner else { return overridden };
    if !is_dispatched(view, method) {
        return overridden;
    }
    for ancestor in program.lineage(class).skip(1) {
        let mut bases = methods_like(view, method, ancestor);
        let mut nearer = overridden.iter().filter_map(|&(base, _)| program.info(base).owner);
        if bases.is_empty() || nearer.any(|owner| program.lineage(owner).any(|above| above == ancestor)) {
            continue;
        }
        bases.retain(|base| is_dispatched(view, *base));
        if view.rules.overloads {
            keep_same_parameters(view, &mut bases, method, class, ancestor);
        }
        view.overloads().keep_nearest_bodies(&mut bases);
        overridden.extend(bases.iter().map(|&base| (base, certainty_of(&bases))));
    }
    overridden
}

/// The methods of `class` itself that have this one's name, and are of its sort.
fn methods_like(view: &FileView<'_>, method: Symbol, class: Symbol) -> Candidates {
    let program = view.program;
    let Some(Found::Symbol(namesake)) = view.lookup().declared_in(class, program.info(method).name, Some(Usage::Call))
    else {
        return Candidates::new();
    };
    let sort = |symbol| {
        let traits = program.info(symbol).traits;
        (traits.has(Traits::SETTER), traits.has(Traits::STATIC) && view.rules.keeps_static_members_apart)
    };
    let is_alike = |&other: &Symbol| {
        let info = program.info(other);
        let is_function = matches!(info.kind, DefinitionKind::Function | DefinitionKind::Declaration);
        is_function && info.owner == Some(class) && sort(other) == sort(method)
    };
    program.namesakes(namesake).filter(is_alike).collect()
}

/// Keeps the methods of `ancestor` whose parameters, as `class` sees them, fit those of `method` best.
fn keep_same_parameters(view: &FileView<'_>, bases: &mut Candidates, method: Symbol, class: Symbol, ancestor: Symbol) {
    let bindings = view.generics().bindings_of(&view.program.own_value(class), ancestor);
    let own = view.program.parameters(method).1;
    let doubts = |base: Symbol| -> Option<u32> {
        let inherited = Some(view.program.parameters(base).1).filter(|types| types.len() == own.len())?;
        own.iter().zip(inherited).map(|(own, other)| doubt(own, &bindings.apply(other), class)).sum()
    };
    let least = bases.iter().filter_map(|&base| doubts(base)).min();
    bases.retain(|base| least.is_some() && doubts(*base) == least);
}

/// Whether the receiver's class can decide that this method runs.
fn is_dispatched(view: &FileView<'_>, method: Symbol) -> bool {
    let definition = view.program.definition(method);
    let is_static_overload = view.rules.overloads && definition.traits.has(Traits::STATIC);
    definition.can_be_overridden && !view.program.is_constructor(method) && !is_static_overload
}

/// 0 where two parameter types are the same once erased, 1 where they may be, and `None` where they differ.
fn doubt(own: &Value, inherited: &Value, class: Symbol) -> Option<u32> {
    match (own.kind, inherited.kind) {
        (ValueKind::Outside(ARRAY), ValueKind::Outside(ARRAY)) => {
            doubt(&own.argument(0), &inherited.argument(0), class)
        }
        (left, right) if left == right => Some(u32::from(own.pointers != inherited.pointers)),
        (_, ValueKind::Parameter { owner, .. }) if owner != class => Some(1),
        (ValueKind::Unknown, _) | (_, ValueKind::Unknown) => Some(1),
        _ => None,
    }
}
