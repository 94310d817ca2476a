//! Lambdas and function definitions, and the type that their place in the code expects of them.

use super::operands::starts_postfix;
use super::{Ecmascript, jsdoc, paths, types};
use crate::base::{DefinitionKind, Expression, Name, NodeId, Signature, Traits};
use crate::syntax::language::Keyword;
use crate::syntax::references::expressions::expression;
use crate::syntax::references::lambdas::{self, LambdaHeader};
use crate::syntax::references::operands::operand;
use crate::syntax::references::parameters::{self, Owner, Parameters};
use crate::syntax::references::types::type_expression;
use crate::syntax::references::{Cursor, Extractor};
use crate::syntax::token::Kind;

/// Recognizes the lambdas that start with `async` or with type parameters, or that have a result type.
pub fn lambda_header(cursor: &Cursor) -> Option<LambdaHeader> {
    let is_async = cursor.peek() == Kind::Name;
    if is_async && cursor.text() != "async" {
        return None;
    }
    let start = cursor.at + usize::from(is_async);
    let open = match cursor.kind(start) {
        Kind::Name if cursor.kind(start + 1) == Kind::FatArrow => {
            return Some(LambdaHeader { parameters: start..start + 1, rest: start + 1 });
        }
        Kind::Keyword(Keyword::Function) => {
            return cursor.find_kind(Kind::OpenParen).map(|open| LambdaHeader::bracketed(cursor, open));
        }
        Kind::Less => cursor.tokens.after_angles(start)?,
        _ => start,
    };
    (cursor.kind(open) == Kind::OpenParen && leads_to_arrow(cursor, open))
        .then(|| LambdaHeader::bracketed(cursor, open))
}

/// Tells `(x): Type =>` from the middle of `a ? (b) : c`.
fn leads_to_arrow(cursor: &Cursor, open: usize) -> bool {
    let (tokens, next) = (cursor.tokens, cursor.tokens.after(open));
    let ends_type = |at| match tokens.kind(at) {
        Kind::FatArrow | Kind::Comma | Kind::Semicolon | Kind::Assign => true,
        kind => kind == Kind::OpenParen && tokens.kind_before(at) == Kind::Name && tokens.touches_previous(at),
    };
    match cursor.kind(next) {
        Kind::Colon if tokens.kind_before(open) != Kind::Question => {
            let end = types::find_outside_angles(tokens, next + 1..cursor.end, ends_type);
            end.is_some_and(|end| tokens.kind(end) == Kind::FatArrow)
        }
        kind => kind == Kind::FatArrow,
    }
}

pub fn lambda(language: &Ecmascript, ex: &mut Extractor, header: LambdaHeader) -> NodeId {
    // `function () {}.bind(this, first)`
    if ex.cursor.kind(header.rest) == Kind::OpenBrace
        && starts_postfix(ex.cursor.kind(ex.cursor.tokens.after(header.rest)))
    {
        return ex.expecting(NodeId::UNKNOWN, |ex| lambda_in_context(language, ex, header));
    }
    lambda_in_context(language, ex, header)
}

fn lambda_in_context(language: &Ecmascript, ex: &mut Extractor, header: LambdaHeader) -> NodeId {
    let (start, list) = (ex.cursor.at, header.parameters.clone());
    let is_async = start < list.start && ex.cursor.text() == "async";
    let function = ex.scoped(|ex| {
        if let Some(open) = (start..list.start).find(|&at| ex.cursor.kind(at) == Kind::Less) {
            ex.within(open..list.start, types::type_parameters);
        }
        if (start..list.start).any(|at| ex.cursor.kind(at) == Kind::Keyword(Keyword::Function))
            && *language == Ecmascript::TypeScript
        {
            let written = paths::receiver_type(ex, list);
            paths::declare_receiver(ex, written, ex.expected());
        }
        lambdas::lambda(ex, header)
    });
    let (true, Expression::Function(parts)) = (is_async, ex.facts.expression(function)) else { return function };
    let mut parts = ex.facts.list(parts).to_vec();
    if let Some(result) = parts.last_mut() {
        *result = promise_of(ex, *result);
    }
    ex.emit_list(&parts, Expression::Function)
}

fn promise_of(ex: &mut Extractor, returned: NodeId) -> NodeId {
    if !ex.facts.is_informative(returned) {
        return NodeId::UNKNOWN;
    }
    let promise = ex.emit(Expression::Primitive(const { Name::constant("Promise") }));
    let content = ex.emit(Expression::Unwrap(returned));
    ex.emit_list(&[content], |content| Expression::Apply(promise, content))
}

/// Reads `yield value` or `yield* values`. A generator is taken to return a list of what it yields.
pub fn yielded(ex: &mut Extractor) {
    ex.cursor.at += 1;
    if ex.cursor.starts_line() {
        return;
    }
    let is_delegated = ex.cursor.eat(Kind::Star);
    let expected = if is_delegated { ex.result_type } else { ex.derive(ex.result_type, Expression::Element) };
    let value = ex.expecting(expected, expression);
    if !ex.facts.is_informative(ex.returned) {
        ex.returned = if is_delegated { value } else { ex.derive(value, Expression::Array) };
    }
}

/// Reads and binds a definition's parameters. Those without a type get it from the type that the function must have.
pub fn definition_parameters(language: &Ecmascript, ex: &mut Extractor, index: usize) -> Parameters {
    let list = ex.parsed.shapes[index].parameters.clone();
    let definition = &ex.parsed.definitions[index];
    let is_function = definition.kind == DefinitionKind::Function;
    let mut written = if is_function { annotation(ex, index) } else { NodeId::UNKNOWN };
    if is_function && *language == Ecmascript::JavaScript && written.known().is_none() {
        written = jsdoc::variable(ex, ex.parsed.shapes[index].whole.start);
    }
    if written.known().is_some() {
        ex.facts.add_own_field(Expression::ANNOTATION, written);
        ex.expected_of_definition = written;
    } else if *language == Ecmascript::TypeScript
        && (is_function || definition.traits.has(Traits::GROUP))
        && let Some(target) = assigned_member(ex, index)
    {
        ex.expected_of_definition = target;
    }
    if *language == Ecmascript::TypeScript
        && !list.is_empty()
        && !ex.parsed.definitions[index].traits.has(Traits::ARROW)
    {
        let written = paths::receiver_type(ex, list.start + 1..list.end - 1);
        ex.facts.add_own_field(Expression::RECEIVER, written.unwrap_or_default());
        paths::declare_receiver(ex, written, ex.expected_of_definition);
    }
    let context = ex.expected_of_definition.known().map(|expected| (expected, Expression::ASSIGNED));
    parameters::of_lists(ex, list, Owner::Lambda(context))
}

/// The `Type` of `name: Type = function`, or of `name = function as Type`.
fn annotation(ex: &mut Extractor, index: usize) -> NodeId {
    let (tokens, shape) = (ex.cursor.tokens, &ex.parsed.shapes[index]);
    let colon = shape.name.end + usize::from(matches!(tokens.kind(shape.name.end), Kind::Question | Kind::Bang));
    let parts = [&shape.wrapping_call, &shape.type_parameters, &shape.parameters];
    let before_function = colon..parts.iter().filter(|it| !it.is_empty()).map(|it| it.start).min().unwrap_or(colon);
    if tokens.kind(colon) == Kind::Colon
        && tokens.top_level(before_function.clone()).any(|at| tokens.kind(at) == Kind::Assign)
    {
        return ex.within(colon + 1..before_function.end, type_expression);
    }
    let cast = (shape.body.end..shape.whole.end).find(|&at| tokens.kind(at) != Kind::CloseParen);
    match cast.filter(|&at| matches!(tokens.text(at), "as" | "satisfies")) {
        Some(cast) if !shape.body.is_empty() && shape.wrapping_call.is_empty() => {
            ex.within(cast + 1..shape.whole.end, type_expression)
        }
        _ => NodeId::UNKNOWN,
    }
}

/// The member that `owner.name = value` assigns to.
fn assigned_member(ex: &mut Extractor, index: usize) -> Option<NodeId> {
    let (tokens, shape) = (ex.cursor.tokens, &ex.parsed.shapes[index]);
    let path = shape.whole.start..shape.name.start.checked_sub(1)?;
    if !matches!(tokens.kind(path.end), Kind::Dot | Kind::OpenSquare) || !paths::is_path(tokens, &path) {
        return None;
    }
    let owner = ex.within(path, operand).known()?;
    Some(ex.emit(Expression::Property(owner, Name::of(&ex.parsed.definitions[index].name))))
}

/// The string of a field `readonly kind = "open"` or `kind = "open" as const`.
fn constant_string(ex: &Extractor, index: usize) -> Option<usize> {
    let (tokens, shape, definition) = (ex.cursor.tokens, &ex.parsed.shapes[index], &ex.parsed.definitions[index]);
    tokens.plain_string(shape.body.start)?;
    let is_field = definition.kind == DefinitionKind::Variable
        && ex.parsed.definitions[definition.parent? as usize].kind == DefinitionKind::Class;
    let is_constant = match shape.body.len() {
        1 => tokens.bytes(shape.name.start.wrapping_sub(1)) == b"readonly",
        3 => tokens.bytes(shape.body.end - 1) == b"const",
        _ => false,
    };
    (is_field && is_constant).then_some(shape.body.start)
}

pub fn finish_signature(ex: &mut Extractor, index: usize, signature: &mut Signature) {
    let (tokens, shape) = (ex.cursor.tokens, &ex.parsed.shapes[index]);
    if let Some(string) = constant_string(ex, index) {
        signature.value = types::tag(ex, string..string + 1);
    }
    if !ex.parsed.definitions[index].kind.is_symbol() || shape.parameters.is_empty() {
        return;
    }
    // The value of the wrapping call is the type of the function, and not of its result.
    if !shape.wrapping_call.is_empty() {
        let wrapper = std::mem::take(&mut signature.value);
        return ex.facts.add_own_field(Expression::ANNOTATION, wrapper);
    }
    let result = signature.declared.known().unwrap_or(signature.value);
    let before_name = shape.whole.start.max(shape.name.start.saturating_sub(2))..shape.name.start;
    let before_parameters = shape.name.end..shape.parameters.start;
    let is_async = || tokens.top_level(before_name).chain(before_parameters).any(|at| tokens.text(at) == "async");
    if signature.declared.known().is_none() && is_async() {
        signature.value = promise_of(ex, signature.value);
    } else if ex.facts.expression(result).is_receiver() {
        ex.facts.add_own_field(Expression::RETURNS_THIS, result);
    }
}
