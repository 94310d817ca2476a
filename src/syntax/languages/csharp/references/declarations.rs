//! What C# declares in its own way: constraints, named parameters, accessors and the parts of a tuple.

use std::ops::Range;

use super::operation;
use crate::base::{Expression, Name, NodeId, Operation, Parameter, Traits};
use crate::syntax::references::expressions::expression;
use crate::syntax::references::parameters::{self, Owner, Parameters};
use crate::syntax::references::{Extractor, Nodes, definitions, statements, typed_declarations, types};
use crate::syntax::token::Kind;

/// Reads the `where T : A, B` of the type parameter at the token `parameter`. The words `class` and `struct`, and the
/// `in` or `out` before the parameter, are kept as built-in types.
pub fn constraints(ex: &mut Extractor, parameter: usize, header: Range<usize>) -> NodeId {
    let tokens = ex.cursor.tokens;
    let word = |ex: &mut Extractor, word: &str| ex.emit(Expression::Primitive(Name::of(word)));
    let mut bounds = Nodes::new();
    let mut clauses = tokens.top_level(header.clone()).filter(|&at| tokens.text(at) == "where");
    if let Some(start) = clauses.find(|&at| tokens.text(at + 1) == tokens.text(parameter)) {
        bounds = ex.each_part(start + 3..clauses.next().unwrap_or(header.end), |ex| match ex.cursor.text() {
            "class" => word(ex, "class"),
            "struct" | "unmanaged" => word(ex, "struct"),
            "notnull" | "allows" => NodeId::UNKNOWN,
            _ => types::single_type(ex),
        });
        bounds.retain(|bound| bound.known().is_some());
    }
    if let variance @ ("in" | "out") = tokens.text(parameter - 1) {
        bounds.push(word(ex, variance));
    }
    match bounds[..] {
        [] => NodeId::UNKNOWN,
        [only] => only,
        _ => ex.emit_list(&bounds, Expression::Intersection),
    }
}

/// Adds to each parameter its name, and whether it is `ref`, `out` or `params`.
pub fn parameters(ex: &mut Extractor, range: Range<usize>, owner: Owner) -> Parameters {
    let (tokens, mut list) = (ex.cursor.tokens, parameters::list(ex, range.clone(), owner));
    for (parameter, part) in list.iter_mut().zip(tokens.split_at_commas(range)) {
        let words = || tokens.top_level(part.clone()).take_while(|&at| tokens.kind(at) != Kind::Assign);
        parameter.label = words().last().map_or(0, |name| Parameter::label(ex.cursor.name_at(name)));
        parameter.variadic = words().any(|at| tokens.bytes(at) == b"params");
        // A `ref readonly` parameter also takes a plain value.
        parameter.is_reference =
            words().any(|at| matches!(tokens.bytes(at), b"ref" | b"out") && tokens.bytes(at + 1) != b"readonly");
    }
    // The branches of an `#if` may each give one parameter a type.
    if !matches!(owner, Owner::Lambda(_)) {
        list.dedup_by(|later, earlier| {
            let is_variant = later.label == earlier.label;
            if is_variant {
                earlier.declared = NodeId::UNKNOWN;
            }
            is_variant
        });
    }
    list
}

/// Reads a block, a list of accessors, or `=> value`.
pub fn body(ex: &mut Extractor) -> NodeId {
    let (tokens, index) = (ex.cursor.tokens, ex.facts.scope as usize);
    let shape = &ex.parsed.shapes[index];
    if tokens.top_level(shape.whole.start..shape.name.start).any(|at| tokens.bytes(at) == b"async") {
        ex.result_type = ex.derive(ex.result_type, Expression::Unwrap);
    }
    let is_property = ex.parsed.definitions[index].traits.has(Traits::GETTER);
    if !is_property && ex.cursor.peek() != Kind::FatArrow {
        return definitions::body(ex);
    }
    if ex.cursor.peek() == Kind::OpenBrace {
        ex.inside(accessors);
    }
    if ex.cursor.eat(Kind::FatArrow) || ex.cursor.eat(Kind::Assign) {
        ex.expecting(ex.result_type, expression);
    }
    statements::statements(ex);
    NodeId::UNKNOWN
}

fn accessors(ex: &mut Extractor) {
    while ex.cursor.has_more() {
        let is_setter = matches!(ex.cursor.text(), "set" | "init" | "add" | "remove");
        ex.cursor.skip();
        if !matches!(ex.cursor.peek(), Kind::FatArrow | Kind::OpenBrace) {
            continue;
        }
        ex.scoped(|ex| {
            if is_setter {
                let value = ex.derive(ex.result_type, Expression::Instance);
                ex.locals.declare(const { Name::constant("value") }, value);
            }
            if ex.cursor.eat(Kind::FatArrow) { ex.expecting(ex.result_type, expression) } else { statements::block(ex) }
        });
    }
}

/// Reads `(A a, var b) = value` or `(A, B) pair = value`, and says whether either starts here.
pub fn tuple_declaration(ex: &mut Extractor) -> bool {
    let tokens = ex.cursor.tokens;
    if tokens.split_at_commas(ex.cursor.group()).nth(1).is_none() {
        return false;
    }
    let mut after_type = tokens.top_level(ex.cursor.after_group()..ex.cursor.end);
    let name = after_type.find(|&at| !matches!(tokens.kind(at), Kind::Question | Kind::OpenSquare));
    match name {
        Some(name) if tokens.kind(name) == Kind::Name && matches!(tokens.text(name + 1), "=" | ";") => {
            let declared = ex.within(ex.cursor.at..name, types::single_type);
            ex.cursor.at = name + 1;
            typed_declarations::variable(ex, ex.cursor.name_at(name), declared);
            true
        }
        _ => deconstruction(ex, ex.cursor.at),
    }
}

/// Reads `var (a, b) = value` or `(A a, b) = value`, whose bracket is at `open`, and says whether that stands here.
pub fn deconstruction(ex: &mut Extractor, open: usize) -> bool {
    let target = ex.cursor.at..ex.cursor.tokens.after(open);
    if ex.cursor.kind(target.end) != Kind::Assign {
        return false;
    }
    ex.cursor.at = target.end + 1;
    let value = expression(ex);
    ex.within(target, |ex| bind_parts(ex, value, false));
    true
}

/// Binds the names from here to the end of the range. A name without a type is new only after a `var`.
pub fn bind_parts(ex: &mut Extractor, value: NodeId, is_after_var: bool) {
    let is_var = ex.cursor.text() == "var";
    ex.cursor.at += usize::from(is_var);
    let (declares, last) = (is_var || is_after_var, ex.cursor.end.saturating_sub(1));
    if ex.cursor.peek() == Kind::OpenParen && ex.cursor.after_group() > last {
        each_part(ex, value, |ex, part| bind_parts(ex, part, declares));
    } else if declares {
        ex.locals.declare(ex.cursor.name(), value);
    } else if typed_declarations::end_of_type(ex, ex.cursor.at) == Some(last) {
        statements::declaration(ex);
    } else {
        expression(ex);
    }
}

/// Steps over the brackets that open here, and runs `read` on each of their parts with that part of `whole`.
pub fn each_part(ex: &mut Extractor, whole: NodeId, mut read: impl FnMut(&mut Extractor, NodeId)) {
    let parts: Vec<_> = ex.cursor.tokens.split_at_commas(ex.cursor.group()).collect();
    ex.cursor.skip();
    let tuple = operation(ex, Operation::Deconstruct(parts.len().try_into().unwrap_or(u8::MAX)), &[whole]);
    for (position, part) in (0..).zip(parts) {
        let value = ex.emit(Expression::Part(tuple, position));
        ex.within(part, |ex| read(ex, value));
    }
}
