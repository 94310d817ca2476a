//! The operands of JavaScript and TypeScript that the shared reading lacks, and what may follow one.

use super::{commonjs, literals, objects, variables};
use crate::base::{Expression, NodeId};
use crate::syntax::language::Keyword;
use crate::syntax::references::expressions::expressions;
use crate::syntax::references::types::{named_type, type_arguments, type_expression};
use crate::syntax::references::{Extractor, Nodes, calls, operands};
use crate::syntax::token::Kind;

pub fn operand(ex: &mut Extractor) -> Option<NodeId> {
    match ex.cursor.peek() {
        // `import("x")` gives the module, once it is awaited.
        Kind::Keyword(Keyword::Import) if ex.cursor.ahead(1) == Kind::OpenParen => commonjs::required_module(ex),
        Kind::OpenSquare => Some(before_cast(ex, literals::array)),
        Kind::OpenParen => Some(loosened_callee(ex).unwrap_or_else(|| before_cast(ex, bracketed))),
        Kind::Less if !ex.parsed.language.grammar().syntax.markup => angle_cast(ex),
        _ => None,
    }
}

/// Runs `read` on the brackets that open here. The type of an `as` or `satisfies` after them is expected of them.
pub fn before_cast(ex: &mut Extractor, read: fn(&mut Extractor) -> NodeId) -> NodeId {
    let mut word = ex.cursor.after_group();
    if starts_postfix(ex.cursor.kind(word)) {
        return ex.expecting(NodeId::UNKNOWN, read);
    }
    if ex.cursor.kind(word + 1) == Kind::Keyword(Keyword::Let) && ex.cursor.tokens.text(word) == "as" {
        word += 2;
    }
    let is_cast = ex.cursor.kind(word) == Kind::Name && matches!(ex.cursor.tokens.text(word), "as" | "satisfies");
    if !is_cast || ex.is_looking_ahead {
        return read(ex);
    }
    ex.is_looking_ahead = true;
    let expected = ex.within(word + 1..ex.cursor.end, type_expression);
    ex.is_looking_ahead = false;
    ex.expecting(expected, read)
}

/// Whether a call, a member or an index follows an operand. What is expected of the whole then says nothing of it.
pub fn starts_postfix(kind: Kind) -> bool {
    matches!(kind, Kind::OpenParen | Kind::Dot | Kind::OpenSquare)
}

/// Reads the first brackets of `(open as any)(...)`. Such a cast only spares the arguments a check.
fn loosened_callee(ex: &mut Extractor) -> Option<NodeId> {
    let (tokens, inside) = (ex.cursor.tokens, ex.cursor.group());
    let is_loosened = ex.cursor.kind(inside.end + 1) == Kind::OpenParen
        && inside.len() > 2
        && matches!((tokens.text(inside.end - 2), tokens.text(inside.end - 1)), ("as", "any" | "Function"));
    is_loosened.then(|| {
        ex.cursor.skip();
        ex.within(inside.start..inside.end - 2, expressions)
    })
}

/// `(a)`, or `(a, b)`, whose value is the last.
fn bracketed(ex: &mut Extractor) -> NodeId {
    let context = ex.context.argument;
    ex.inside(|ex| {
        let assigned = variables::inner_assignment(ex);
        calls::items_in_context(ex, |_, _| context).last().copied().or(assigned).unwrap_or_default()
    })
}

/// `<Type>value`
fn angle_cast(ex: &mut Extractor) -> Option<NodeId> {
    let end = ex.cursor.end_of_type_arguments(ex.cursor.at)?;
    let is_const = ex.cursor.ahead(1) == Kind::Keyword(Keyword::Let);
    let target = ex.within(ex.cursor.at + 1..end - 1, type_expression);
    ex.cursor.at = end;
    let value = ex.expecting(target, |ex| ex.nested(operands::operand));
    Some(if is_const { value } else { ex.derive(target, Expression::Instance) })
}

/// Reads what `new` is applied to. Any value may be a class.
pub fn constructed_class(ex: &mut Extractor) -> NodeId {
    let mut class = match ex.cursor.peek() {
        Kind::OpenParen => bracketed(ex),
        Kind::Keyword(Keyword::This) => ex.token_as(Expression::This),
        _ if ex.cursor.ahead(1) == Kind::OpenSquare => operands::name(ex),
        _ => match ex.locals.get(ex.cursor.name()) {
            Some(local) => {
                ex.cursor.at += 1;
                local.value
            }
            None => return named_type(ex),
        },
    };
    loop {
        if ex.cursor.peek() == Kind::OpenSquare {
            class = keyed(ex, class).unwrap_or_else(|| {
                let key = ex.inside(expressions);
                ex.emit(Expression::Index(class, key))
            });
            continue;
        }
        if !ex.cursor.ahead(1).is_word() || !ex.cursor.eat(Kind::Dot) {
            break;
        }
        // An object stands for its class.
        class = match ex.cursor.text() {
            "constructor" => ex.token_as(Expression::Instance(class)),
            _ => ex.token_as(Expression::Property(class, ex.cursor.name())),
        };
    }
    type_arguments(ex, class).unwrap_or(class)
}

pub fn postfix(ex: &mut Extractor, operand: NodeId) -> Option<NodeId> {
    match ex.cursor.peek() {
        Kind::OpenSquare => keyed(ex, operand.known()?),
        Kind::String if opens_template(ex, ex.cursor.at) => Some(tagged_template(ex, operand)),
        _ => None,
    }
}

/// `a[0]`, `a["name"]` or `a[keys.name]`
fn keyed(ex: &mut Extractor, owner: NodeId) -> Option<NodeId> {
    if let Some(position) = objects::position(ex) {
        ex.cursor.skip();
        return Some(ex.emit(Expression::Part(owner, position)));
    }
    let (name, is_string) = (objects::computed_name(ex)?, ex.cursor.ahead(1) == Kind::String);
    let key = ex.inside(expressions);
    let member = ex.emit(Expression::Property(owner, name));
    if is_string {
        return Some(member);
    }
    // The key is matched by its spelling, which is enough for a type and too little for an edge.
    let (typed, entry) = (ex.emit(Expression::TypeOf(member)), ex.emit(Expression::Index(owner, key)));
    Some(ex.emit(Expression::Fallback(typed, entry)))
}

fn opens_template(ex: &Extractor, at: usize) -> bool {
    ex.cursor.tokens.touches_previous(at) && ex.cursor.tokens.text(at).starts_with('`')
}

/// The tag gets the pieces of text, and then each value between them.
fn tagged_template(ex: &mut Extractor, tag: NodeId) -> NodeId {
    let line = ex.cursor.last_line();
    let mut arguments = Nodes::from_elem(NodeId::UNKNOWN, 1);
    ex.cursor.at += 1;
    while ex.cursor.text() == "${" {
        arguments.push(ex.inside(expressions));
        ex.cursor.eat(Kind::String);
    }
    let arguments = ex.facts.add_list(&arguments);
    ex.facts.add(line, Expression::Call(tag, arguments))
}
