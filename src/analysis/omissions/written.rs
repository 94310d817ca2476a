//! What can be read off a file's nodes without resolving them: the names of types, and where a value comes from.

use crate::base::{Expression, Facts, Name, NodeId, Operation, Operator};

/// A longer chain of members and calls is not followed.
const LONGEST_CHAIN: usize = 16;

/// An operator of C++ counts as its first operand, whose type it mostly has.
pub fn expression(facts: &Facts, mut node: NodeId) -> Expression {
    loop {
        match facts.nodes[node.0 as usize].expression {
            Expression::Operator(Operator::Index, container, key) => return Expression::Index(container, key),
            Expression::Operator(_, first, _) => node = first,
            Expression::Operation(Operation::Present, only) => node = only.of(&facts.operands)[0],
            // A pointer to a built-in type, such as `char *`, is no value of that type.
            Expression::Qualified { of, pointers: 1.., .. } if is_built_in(facts, of) => return Expression::Array(of),
            other => return other,
        }
    }
}

fn is_built_in(facts: &Facts, node: NodeId) -> bool {
    matches!(facts.nodes[node.0 as usize].expression, Expression::Primitive(_))
}

pub fn last_name(facts: &Facts, node: NodeId) -> Option<Name> {
    match expression(facts, node) {
        Expression::Name(name, _) | Expression::Member(_, name, _) | Expression::Inherited(_, name) => Some(name),
        Expression::Instance(generic) | Expression::Apply(generic, _) | Expression::Index(generic, _) => {
            last_name(facts, generic)
        }
        _ => None,
    }
}

pub fn type_name(facts: &Facts, node: NodeId) -> Option<Name> {
    match expression(facts, node) {
        Expression::Primitive(name) => Some(name),
        Expression::Array(_) => Some(Name::constant("[]")),
        Expression::Map(..) => Some(Name::constant("[:]")),
        Expression::Instance(class) | Expression::Qualified { of: class, .. } => type_name(facts, class),
        _ => last_name(facts, node),
    }
}

/// The names of a type's arguments.
pub fn type_parts(facts: &Facts, node: NodeId) -> Vec<Option<Name>> {
    match expression(facts, node) {
        Expression::Apply(_, parts) => parts.of(&facts.operands).iter().map(|&part| type_name(facts, part)).collect(),
        Expression::Array(element) => vec![type_name(facts, element)],
        Expression::Map(key, value) => vec![type_name(facts, key), type_name(facts, value)],
        Expression::Instance(class) => type_parts(facts, class),
        _ => Vec::new(),
    }
}

/// The names along a chain of members and calls, if it starts at a name, a receiver or a value of a written type.
pub fn sources(facts: &Facts, mut node: NodeId) -> Option<Vec<Name>> {
    let mut names = Vec::new();
    for _ in 0..LONGEST_CHAIN {
        node = match expression(facts, node) {
            Expression::Member(owner, name, _) => {
                names.push(name);
                owner
            }
            Expression::Call(inner, _) | Expression::Index(inner, _) | Expression::Part(inner, _) => inner,
            Expression::Element(inner) | Expression::Key(inner) | Expression::Unwrap(inner) => inner,
            // C#'s `new()` takes whatever type its place asks for.
            Expression::New(class, _) if matches!(expression(facts, class), Expression::Operation(..)) => return None,
            Expression::Instance(class) | Expression::New(class, _) => {
                names.extend(type_parts(facts, class).into_iter().chain([type_name(facts, class)]).flatten());
                return Some(names);
            }
            Expression::Name(name, _) => return Some([names, vec![name]].concat()),
            Expression::This | Expression::OwnType => return Some(names),
            _ => return None,
        };
    }
    None
}
