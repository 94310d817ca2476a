//! The few of a file's definitions that each phase works on, so that no phase must read them all.

use crate::base::{DefinitionKind, Expression, NodeId, Signature, Traits};
use crate::index::resolve::interface::{Interface, Item};

/// Indices among the file's definitions.
#[derive(Default)]
pub struct WorkLists {
    pub aliases: Vec<u32>,
    /// Those of C++'s class templates.
    pub specializations: Vec<u32>,
    /// Variables that hold what `require` gives, which may be a class that signatures name.
    pub required: Vec<u32>,
    pub extensions: Vec<u32>,
    /// Their owner is written at the definition.
    pub qualified: Vec<u32>,
    /// They name supertypes, or are embedded.
    pub derived: Vec<u32>,
    /// Variables and functions whose type must be inferred.
    pub untyped: Vec<u32>,
}

impl WorkLists {
    pub fn of(facts: &Interface) -> Self {
        let mut lists = Self::default();
        for (index, definition) in (0..).zip(&facts.definitions) {
            let signature = &facts.signatures[definition.signature as usize];
            lists.note(index, definition, signature);
            if definition.kind == DefinitionKind::Variable && is_required(facts, signature.value) {
                lists.required.push(index);
            }
            let declared = facts.code.nodes[signature.declared.0 as usize].expression;
            if definition.kind == DefinitionKind::Class && matches!(declared, Expression::Tuple(_)) {
                lists.specializations.push(index);
            }
        }
        lists
    }

    fn note(&mut self, index: u32, definition: &Item, signature: &Signature) {
        use DefinitionKind::{Extension, Function, Namespace, Type, Variable};
        let (kind, is_typed) = (definition.kind, signature.declared.known().is_some());
        let has_value = matches!(kind, Variable | Function) || definition.traits.has(Traits::GROUP);
        let memberships = [
            (&mut self.aliases, kind == Type && is_typed),
            (&mut self.extensions, kind == Extension),
            (&mut self.qualified, kind != Namespace && signature.owner.known().is_some()),
            (&mut self.derived, signature.supertypes.length > 0 || definition.traits.has(Traits::EMBEDDED)),
            (&mut self.untyped, has_value && !is_typed && signature.value.known().is_some()),
        ];
        for (list, belongs) in memberships {
            if belongs {
                list.push(index);
            }
        }
    }
}

/// `require("x")` or `require("x").member`
fn is_required(facts: &Interface, value: NodeId) -> bool {
    let expression = |node: NodeId| facts.code.nodes.get(node.0 as usize).map(|node| node.expression);
    match expression(value) {
        Some(Expression::Member(owner, ..)) => matches!(expression(owner), Some(Expression::Module(_))),
        other => matches!(other, Some(Expression::Module(_))),
    }
}
