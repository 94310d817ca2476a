//! Reads calls and their arguments.

use super::expressions::{expression, expressions_until};
use super::{Extractor, Nodes};
use crate::base::{Expression, List, NodeId};
use crate::syntax::language::Keyword;
use crate::syntax::token::Kind;

/// Reads the arguments that open here. The call stands on the line of the callee's name.
pub fn call(ex: &mut Extractor, callee: NodeId, make: fn(NodeId, List) -> Expression) -> NodeId {
    let line = ex.cursor.last_line();
    let arguments = bracketed_items(ex, callee);
    let arguments = ex.facts.add_list(&arguments);
    ex.facts.add(line, make(callee, arguments))
}

/// Reads the values in the brackets that open here. They are the arguments of `callee`, if that is known.
pub fn bracketed_items(ex: &mut Extractor, callee: NodeId) -> Nodes {
    ex.inside(|ex| ex.hooks.items(ex, callee))
}

/// Reads the values between commas. One that is not understood to its end is unknown.
pub fn items(ex: &mut Extractor, callee: NodeId) -> Nodes {
    items_in_context(ex, |_, earlier| callee.known().map(|callee| (callee, earlier.len() as u16)))
}

/// The same, where `context` gets the earlier items, and says whose argument the next one is.
pub fn items_in_context(
    ex: &mut Extractor,
    mut context: impl FnMut(&mut Extractor, &[NodeId]) -> Option<(NodeId, u16)>,
) -> Nodes {
    let mut items = Nodes::new();
    while ex.cursor.has_more() {
        ex.context.argument = context(ex, &items);
        let is_marked = match ex.cursor.peek() {
            Kind::Name => matches!(ex.cursor.ahead(1), Kind::Assign | Kind::Colon),
            kind => kind == Kind::Keyword(Keyword::Modifier),
        };
        let value = if is_marked { ex.hooks.marked_argument(ex) } else { expression(ex) };
        let is_whole = matches!(ex.cursor.peek(), Kind::Comma | Kind::End);
        items.push(if is_whole { value } else { NodeId::UNKNOWN });
        expressions_until(ex, Kind::Comma);
        ex.cursor.at += 1;
    }
    items
}

/// Reads an argument that may have the form `name = value`, where the name refers to nothing.
pub fn keyword_argument(ex: &mut Extractor) -> NodeId {
    if ex.cursor.peek() == Kind::Name && ex.cursor.ahead(1) == Kind::Assign {
        ex.cursor.at += 2;
    }
    expression(ex)
}
