//! Reads C#'s lambdas and anonymous methods, with all that decides which delegate they can be.

use super::{expected_type, literal, operation};
use crate::base::{Expression, NodeId, Operation};
use crate::syntax::language::Keyword;
use crate::syntax::references::expressions::expression;
use crate::syntax::references::parameters::{Owner, declared_types};
use crate::syntax::references::typed_declarations::end_of_type;
use crate::syntax::references::{Extractor, statements, types};
use crate::syntax::token::Kind;

/// Reads a lambda, if one starts here.
pub fn lambda(ex: &mut Extractor) -> Option<NodeId> {
    let (cursor, tokens) = (&ex.cursor, ex.cursor.tokens);
    let (mut at, mut is_async) = (cursor.at, false);
    while cursor.kind(at) == Kind::Keyword(Keyword::Modifier) && at < cursor.at + 2 {
        is_async |= tokens.text(at) == "async";
        at += 1;
    }
    let written_result = at..end_of_result_type(ex, at).unwrap_or(at);
    at = written_result.end;
    let (parameters, body) = match (cursor.kind(at), cursor.kind(tokens.after(at))) {
        (Kind::Name, Kind::FatArrow) => (Some(at..at + 1), at + 2),
        (Kind::OpenParen, Kind::FatArrow) => (Some(tokens.inside(at)), tokens.after(at) + 1),
        (Kind::Keyword(Keyword::Other), Kind::OpenParen) if tokens.text(at) == "delegate" => {
            (Some(tokens.inside(at + 1)), tokens.after(at + 1))
        }
        // `delegate { ... }` takes any parameters.
        (Kind::Keyword(Keyword::Other), Kind::OpenBrace) if tokens.text(at) == "delegate" => (None, at + 1),
        _ => return None,
    };
    let expected = expected_type(ex);
    Some(ex.scoped(|ex| {
        let owner = Owner::Lambda(expected.known().map(|expected| (expected, Expression::ASSIGNED)));
        let parts = parameters.map(|range| declared_types(&ex.hooks.parameter_list(ex, range, owner)));
        ex.cursor.at = body;
        let result = if written_result.is_empty() {
            result(ex, expected, is_async)
        } else {
            let declared = ex.within(written_result, types::single_type);
            let own_type = ex.emit_list(&[declared], Expression::Function);
            result(ex, own_type, is_async);
            ex.derive(declared, Expression::Instance)
        };
        let Some(mut parts) = parts else { return NodeId::UNKNOWN };
        parts.push(result);
        ex.emit_list(&parts, Expression::Function)
    }))
}

/// For `Type (parameters) => ...` at `start`, where the parameters open.
fn end_of_result_type(ex: &Extractor, start: usize) -> Option<usize> {
    let cursor = &ex.cursor;
    let end = match (cursor.kind(start), cursor.kind(start + 1)) {
        (Kind::Name | Kind::Keyword(Keyword::Primitive), Kind::OpenParen) => start + 1,
        (Kind::Name | Kind::Keyword(Keyword::Primitive), Kind::Less | Kind::Question | Kind::OpenSquare) => {
            end_of_type(ex, start)?
        }
        _ => return None,
    };
    // `test ? (a) => b : c` has no type of its own to give to a `var`.
    let is_condition = cursor.kind(end - 1) == Kind::Question && cursor.tokens.text(start.wrapping_sub(3)) != "var";
    (cursor.kind(end) == Kind::OpenParen && cursor.kind(cursor.tokens.after(end)) == Kind::FatArrow && !is_condition)
        .then_some(end)
}

/// Reads the body of a lambda that is to be of the type `expected`, and gives what it returns.
fn result(ex: &mut Extractor, expected: NodeId, is_async: bool) -> NodeId {
    let mut wanted = ex.derive(expected, |callee| Expression::LambdaParameter {
        callee,
        argument: Expression::ASSIGNED,
        position: Expression::RESULT,
    });
    if is_async {
        wanted = ex.derive(wanted, Expression::Unwrap);
    }
    let outer = (std::mem::replace(&mut ex.result_type, wanted), std::mem::take(&mut ex.returned));
    let result = if ex.cursor.peek() == Kind::OpenBrace { block(ex) } else { value(ex) };
    (ex.result_type, ex.returned) = outer;
    if is_async { operation(ex, Operation::Async, &[result]) } else { result }
}

fn block(ex: &mut Extractor) -> NodeId {
    let (tokens, inside) = (ex.cursor.tokens, ex.cursor.group());
    statements::block(ex);
    if ex.returned.known().is_some() {
        return ex.returned;
    }
    let starts_statement =
        |at: usize| matches!(tokens.kind_before(at), Kind::Semicolon | Kind::OpenBrace | Kind::CloseBrace);
    let always_throws = tokens.top_level(inside).any(|at| tokens.bytes(at) == b"throw" && starts_statement(at));
    if always_throws { ex.emit(Expression::Literal(Expression::NEVER)) } else { literal(ex, "void") }
}

fn value(ex: &mut Extractor) -> NodeId {
    let is_awaited = ex.cursor.peek() == Kind::Keyword(Keyword::Await);
    let value = ex.expecting(ex.result_type, expression);
    // Only a call or an `await` can be without a value.
    let is_call = matches!(
        ex.facts.expression(value),
        Expression::Call(..) | Expression::Operation(Operation::Lifted, _) | Expression::Unknown
    ) && ex.cursor.tokens.kind_before(ex.cursor.at) == Kind::CloseParen;
    if is_call || is_awaited { value } else { operation(ex, Operation::Returned, &[value]) }
}

/// Reads a `return` statement, and adds its value to what the function returns.
pub fn return_statement(ex: &mut Extractor) {
    ex.cursor.at += 1;
    if ex.cursor.peek() != Kind::Semicolon {
        let value = ex.expecting(ex.result_type, expression);
        let value = ex.returned.known().map_or(value, |earlier| ex.emit(Expression::Either(earlier, value)));
        ex.returned = operation(ex, Operation::Returned, &[value]);
    }
}
