//! `uses` edges: to the types, constants, macros and functions that code names without calling them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{EdgeList, certainty_of};
use crate::base::{DefinitionKind, Expression, Name, Node, NodeId, Traits, Usage};
use crate::index::graph::{EdgeKind, Link};
use crate::index::resolve::bodies::Bodies;
use crate::index::resolve::value::{Candidates, Found, Symbol, Value, ValueKind};
use crate::index::resolve::view::{Evaluator, FileView};

/// What a name is there for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Purpose {
    Plain,
    Callee,
    /// It names the class of a member that stands apart, which `contains` says already.
    Owner,
}

pub(super) fn write(edges: &mut EdgeList<'_>, evaluator: &mut Evaluator<'_>, bodies: &Bodies) {
    let view = edges.view;
    let mut known = FxHashMap::with_capacity_and_hasher(bodies.code.nodes.len() / 16, Default::default());
    for (node, purpose) in bodies.code.nodes.iter().zip(purposes(bodies)) {
        match node.expression {
            _ if purpose == Purpose::Owner => {}
            Expression::Name(name, usage) => {
                let scope = view.lookup().innermost_with_names(node.scope);
                let look_up = || {
                    view.semantics
                        .used_symbol(view, scope, name, usage)
                        .map(|symbol| used(view, symbol, purpose, false))
                };
                let (last_user, targets) =
                    known.entry((scope, name, usage, purpose)).or_insert_with(|| (None, look_up().unwrap_or_default()));
                if last_user.replace(node.scope) != Some(node.scope) {
                    record_use(edges, node, targets);
                }
            }
            Expression::Member(owner, name, usage) => {
                let owner = evaluator.value(owner);
                if let Some(symbol) = named_member(view, &owner, name, usage) {
                    let targets = used(view, symbol, purpose, owner.is_type);
                    record_use(edges, node, &targets);
                }
            }
            Expression::Label(subject, name) => {
                let of_enum = named_member(view, &evaluator.value(subject), name, Usage::Value);
                if let Some(symbol) =
                    of_enum.or_else(|| view.semantics.used_symbol(view, node.scope, name, Usage::Value))
                {
                    record_use(edges, node, &used(view, symbol, purpose, false));
                }
            }
            _ => {}
        }
    }
}

fn purposes(bodies: &Bodies) -> Vec<Purpose> {
    let mut purposes = vec![Purpose::Plain; bodies.code.nodes.len()];
    for owner in &bodies.owners {
        purposes[owner.0 as usize] = Purpose::Owner;
    }
    // Operands stand before their node, so one pass backward hands each purpose down.
    for (index, node) in bodies.code.nodes.iter().enumerate().rev() {
        let (NodeId(operand), purpose) = match (node.expression, purposes[index]) {
            (Expression::Call(callee, _), _) => (callee, Purpose::Callee),
            (Expression::Apply(generic, _), purpose) if purpose != Purpose::Plain => (generic, purpose),
            (Expression::Member(owner, ..), Purpose::Owner) => (owner, Purpose::Owner),
            _ => continue,
        };
        purposes[operand as usize] = purpose;
    }
    purposes
}

fn named_member(view: &FileView<'_>, owner: &Value, name: Name, usage: Usage) -> Option<Symbol> {
    match owner.kind {
        ValueKind::Module(module) => view.lookup().step(Found::Module(module), name, Some(usage)).symbol(),
        ValueKind::Defined(class) => {
            let may_be_method = owner.is_type && usage == Usage::Value && !view.rules.method_reference_operator;
            let method = || if may_be_method { view.lookup().in_class(class, name, Some(Usage::Call)) } else { None };
            view.lookup().in_class(class, name, Some(usage)).or_else(method)?.symbol()
        }
        _ => None,
    }
}

/// What naming the symbol uses. Locals and an object's own fields are too many and too small to count.
fn used(view: &FileView<'_>, symbol: Symbol, purpose: Purpose, through_type: bool) -> Candidates {
    let info = view.program.info(symbol);
    let counts = match info.kind {
        DefinitionKind::Class | DefinitionKind::Type => true,
        DefinitionKind::Variable => through_type || is_shared(view, symbol),
        DefinitionKind::Function | DefinitionKind::Declaration if info.traits.has(Traits::GETTER) => true,
        _ if purpose == Purpose::Callee => false,
        DefinitionKind::Function | DefinitionKind::Declaration if !view.rules.bare_calls => {
            return functions_named(view, symbol);
        }
        kind => kind == DefinitionKind::Macro,
    };
    counts.then_some(symbol).into_iter().collect()
}

fn is_shared(view: &FileView<'_>, variable: Symbol) -> bool {
    let info = view.program.info(variable);
    let holds_constants = |owner| {
        let traits = view.program.info(owner).traits;
        traits.has(Traits::SINGLETON) || (traits.has(Traits::INTERFACE) && view.rules.interface_constants)
    };
    match info.owner {
        None => !info.traits.has(Traits::LOCAL),
        Some(owner) => {
            info.traits.has(Traits::STATIC) || info.traits.has(Traits::ENUM_MEMBER) || holds_constants(owner)
        }
    }
}

/// Without arguments, nothing decides among overloads.
fn functions_named(view: &FileView<'_>, symbol: Symbol) -> Candidates {
    let mut functions = view.overloads().candidates(view.lookup().first_namesake(symbol), None);
    if view.rules.later_definition_wins {
        return functions.pop().into_iter().collect();
    }
    view.overloads().keep_nearest_bodies(&mut functions);
    functions
}

fn record_use(edges: &mut EdgeList<'_>, node: &Node, targets: &[Symbol]) {
    if targets.is_empty() {
        return;
    }
    let (view, program) = (edges.view, edges.view.program);
    let innermost = view.enclosing(node.scope).next().map(|symbol| program.info(symbol));
    // The header of an extension belongs to no symbol, and `inherits` has its trait.
    if innermost.is_some_and(|info| info.kind == DefinitionKind::Extension) {
        return;
    }
    let (from, own_class) = (edges.around(node.scope), innermost.and_then(|info| info.owner));
    for &target in targets {
        if Some(target) != own_class && edges.vertex(target) != from {
            edges.add(EdgeKind::Uses, from, edges.vertex(target), node.line, certainty_of(targets));
        }
    }
}

/// Keeps the first use of each target by each user, less those for which the line has an edge of another kind.
/// `links` are sorted.
pub(super) fn thin_out(links: &mut Vec<Link>) {
    let uses = links.iter().filter(|link| link.kind == EdgeKind::Uses).count();
    let mut seen = FxHashSet::with_capacity_and_hasher(uses, Default::default());
    let mut kept = Vec::with_capacity(links.len());
    for of_line in links.chunk_by(|a, b| a.line == b.line) {
        let has = |kind, link: &Link| {
            of_line.binary_search_by_key(&(kind, link.from, link.to), |it| (it.kind, it.from, it.to)).is_ok()
        };
        let is_told = |link: &Link| has(EdgeKind::Calls, link) || has(EdgeKind::Inherits, link);
        let is_kept =
            |link: &&Link| link.kind != EdgeKind::Uses || (!is_told(link) && seen.insert((link.from, link.to)));
        kept.extend(of_line.iter().filter(is_kept));
    }
    *links = kept;
}
