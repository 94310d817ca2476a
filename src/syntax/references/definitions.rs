//! Reads the definitions that the outline found: their headers into signatures, and their bodies.

use std::ops::Range;

use super::expressions::{expression, expressions};
use super::operands::operand;
use super::statements::statements;
use super::types::{self, type_expression};
use super::{Cursor, Extractor, Nodes, calls};
use crate::base::{DefinitionKind, Expression, NodeId, Signature, Traits};
use crate::syntax::Shape;
use crate::syntax::language::Keyword;
use crate::syntax::token::Kind;

pub fn file(ex: &mut Extractor) {
    statements(ex);
    while let Some(index) = ex.pending.next_definition() {
        definition(ex, index);
    }
}

/// Reads the definitions that start here or were stepped over. Says whether that moved the cursor on.
#[inline]
pub fn read_reached(ex: &mut Extractor) -> bool {
    let (start, shapes) = (ex.cursor.at, &ex.parsed.shapes);
    while ex.pending.next_definition().is_some_and(|index| shapes[index].whole.start <= start)
        && let Some(index) = next_child(ex)
    {
        definition(ex, index);
        ex.cursor.at = ex.cursor.at.max(shapes[index].whole.end);
    }
    ex.cursor.at > start
}

/// The first definition not yet read, if it belongs to the current scope.
fn next_child(ex: &mut Extractor) -> Option<usize> {
    let index = ex.pending.next_definition()?;
    (ex.parsed.definitions[index].parent == ex.facts.definition()).then_some(index)
}

fn definition(ex: &mut Extractor, index: usize) {
    ex.pending.mark_read(index);
    let (definition, shape) = (&ex.parsed.definitions[index], &ex.parsed.shapes[index]);
    if definition.traits.has(Traits::LOCAL) && definition.qualifier.is_empty() {
        ex.hooks.local_definition(ex, &definition.name);
    }
    let expected = if shape.whole.start == ex.cursor.at { ex.expected() } else { NodeId::UNKNOWN };
    let outer_expected = std::mem::replace(&mut ex.expected_of_definition, expected);
    let outer =
        (ex.facts.scope, std::mem::take(&mut ex.returned), std::mem::take(&mut ex.anonymous_base), ex.result_type);
    *ex.facts.signature(index) = ex.within(shape.whole.clone(), |ex| {
        let owner = types::dotted_type(ex, &definition.qualifier);
        ex.facts.scope = index as u32;
        ex.scoped(|ex| header_and_body(ex, index, owner))
    });
    (ex.facts.scope, ex.returned, ex.anonymous_base, ex.result_type) = outer;
    ex.expected_of_definition = outer_expected;
}

fn header_and_body(ex: &mut Extractor, index: usize, owner: NodeId) -> Signature {
    let (definition, shape) = (&ex.parsed.definitions[index], &ex.parsed.shapes[index]);
    let mut signature = Signature { owner, ..Signature::default() };
    ex.hooks.enter_definition(ex, index);
    if !ex.rules.annotations {
        decorators(ex, shape.name.start);
    }
    let bounds = type_parameters(ex, shape);
    signature.bounds = ex.facts.add_list(&bounds);
    receiver(ex, shape.receiver.clone());
    let parameters = ex.hooks.definition_parameters(ex, index);
    signature.parameters = ex.facts.add_parameters(&parameters);
    signature.declared = ex.within(shape.declared_type.clone(), declared_type);
    if signature.declared.known().is_none() {
        signature.declared = ex.hooks.documented_result(ex, index);
    }
    ex.result_type = signature.declared;
    if definition.kind == DefinitionKind::Extension {
        signature.owner = signature.declared;
    }
    let supertypes = ex.within(shape.supertypes.clone(), supertypes);
    signature.supertypes = ex.facts.add_list(&supertypes);
    if definition.traits.has(Traits::CONSTRUCTOR) && !shape.parameters.is_empty() {
        ex.within(shape.parameters.end..shape.body.start, member_initializers);
    }
    signature.value = match definition.kind {
        DefinitionKind::Macro | DefinitionKind::Type => NodeId::UNKNOWN,
        _ if !shape.wrapping_call.is_empty() => ex.within(shape.wrapping_call.clone(), expressions),
        DefinitionKind::Variable => ex.within(shape.body.clone(), |ex| ex.expecting(signature.declared, expressions)),
        _ => ex.within(shape.body.clone(), |ex| ex.hooks.body(ex)),
    };
    ex.hooks.finish_signature(ex, index, &mut signature);
    while let Some(child) = next_child(ex) {
        self::definition(ex, child);
    }
    signature
}

/// Reads a body in braces, or one that is an expression. Gives what it returns.
pub fn body(ex: &mut Extractor) -> NodeId {
    let is_braced = ex.cursor.peek() == Kind::OpenBrace && ex.cursor.after_group() >= ex.cursor.end;
    let last = if is_braced { ex.inside(statements) } else { statements(ex) };
    if is_braced && !ex.rules.block_values { ex.returned } else { ex.facts.first_informative(ex.returned, last) }
}

/// Reads the decorators before the token `name` as calls.
fn decorators(ex: &mut Extractor, name: usize) {
    while ex.cursor.at < name && ex.cursor.eat(Kind::At) {
        operand(ex);
    }
}

/// Binds the name in a receiver that is written apart from the parameters, as in `(r *Reader)`.
fn receiver(ex: &mut Extractor, brackets: Range<usize>) {
    let (tokens, open) = (ex.cursor.tokens, brackets.start);
    if !brackets.is_empty() && tokens.kind(open + 1) == Kind::Name && tokens.mate(open) > open + 2 {
        let this = ex.emit(Expression::This);
        ex.locals.declare(ex.cursor.name_at(open + 1), this);
    }
}

/// Binds the type parameters, and gives the bound of each.
fn type_parameters(ex: &mut Extractor, shape: &Shape) -> Nodes {
    let range = shape.type_parameters.start + 1..shape.type_parameters.end.saturating_sub(1);
    let tokens = ex.cursor.tokens;
    let (hooks, cursor) = (ex.hooks, Cursor::new(tokens));
    let from_name = |part: Range<usize>| Some(hooks.type_parameter_name(&cursor, part.clone())?..part.end);
    let parts = || tokens.split_at_commas(range.clone()).filter_map(from_name);
    for (position, part) in (0..).zip(parts()) {
        let parameter = ex.emit(Expression::TypeParameter { definition: ex.facts.scope, position });
        ex.locals.declare(ex.cursor.name_at(part.start), parameter);
    }
    let header_end = if shape.body.is_empty() { shape.whole.end } else { shape.body.start };
    let bounds = parts().map(|part| {
        let bound = ex.within(part.start + 1..part.end, bound);
        ex.hooks.full_bound(ex, bound, part.start, range.end + 1..header_end)
    });
    bounds.collect()
}

/// Reads `: Bound`, `<: Bound`, `extends Bound` or `Bound`.
fn bound(ex: &mut Extractor) -> NodeId {
    if ex.cursor.text() == "<:" || matches!(ex.cursor.peek(), Kind::Colon | Kind::Keyword(Keyword::Other)) {
        ex.cursor.at += 1;
    }
    type_expression(ex)
}

fn declared_type(ex: &mut Extractor) -> NodeId {
    if ex.rules.type_before_name {
        return ex.hooks.leading_type(ex);
    }
    if matches!(ex.cursor.peek(), Kind::Colon | Kind::Arrow) {
        ex.cursor.at += 1;
    }
    ex.hooks.result_type(ex)
}

/// Reads the type among the modifiers and macros that stand before a name.
pub fn last_type(ex: &mut Extractor) -> NodeId {
    let mut last = NodeId::UNKNOWN;
    while ex.cursor.has_more() {
        let start = ex.cursor.at;
        if ex.cursor.peek() == Kind::Less {
            ex.cursor.at = ex.cursor.tokens.after_angles(start).unwrap_or(start + 1);
        } else if ex.cursor.peek().is_opener() {
            ex.cursor.skip();
        } else if let Some(found) = type_expression(ex).known()
            && ex.cursor.peek() != Kind::Scope
        {
            last = found;
        }
        ex.cursor.ensure_progress(start);
    }
    last
}

fn supertypes(ex: &mut Extractor) -> Nodes {
    if ex.cursor.peek() == Kind::OpenParen {
        return ex.inside(supertypes);
    }
    let mut found = Nodes::new();
    while ex.cursor.has_more() {
        match ex.cursor.peek() {
            Kind::Name if ex.rules.subtypes_word == Some(ex.cursor.name()) => break,
            // A keyword argument, such as `metaclass=`, is no supertype.
            Kind::Name if ex.cursor.ahead(1) == Kind::Assign => {
                ex.cursor.at += 2;
                expression(ex);
            }
            Kind::Name if ex.rules.interfaces_word == Some(ex.cursor.name()) => ex.cursor.skip(),
            Kind::Name => found.extend(types::named_type(ex).known()),
            Kind::OpenParen => _ = ex.inside(expressions),
            _ => ex.cursor.skip(),
        }
    }
    found
}

/// Reads `: Base(x), field(y)`, `: base(x)` or `: this(x)`.
fn member_initializers(ex: &mut Extractor) {
    while ex.cursor.has_more() {
        let is_listed = matches!(ex.cursor.tokens.kind_before(ex.cursor.at), Kind::Colon | Kind::Comma);
        if is_listed && ex.cursor.peek() == Kind::Name {
            // A field's name is no type, and so gives no call.
            let class = types::named_type(ex);
            if ex.cursor.peek().is_opener() {
                calls::call(ex, class, Expression::Initialize);
            }
        } else if ex.cursor.peek().is_opener() {
            ex.inside(expressions);
        } else if ex.cursor.eat(Kind::Colon) {
            let delegates = matches!(ex.cursor.peek(), Kind::Keyword(Keyword::This | Keyword::Super));
            if delegates && ex.cursor.ahead(1) == Kind::OpenParen {
                operand(ex);
            }
        } else {
            ex.cursor.skip();
        }
    }
}
