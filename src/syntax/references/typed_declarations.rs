//! Reads declarations in the notation that puts the type before the name, as in `Type a = x, *b`.

use super::expressions::{expression, expressions};
use super::parameters::Owner;
use super::types::type_expression;
use super::{Extractor, calls, lambdas};
use crate::base::{Expression, Name, NodeId};
use crate::syntax::language::Keyword;
use crate::syntax::token::Kind;

/// Reads a declaration, and says whether one starts here.
pub fn declaration(ex: &mut Extractor) -> bool {
    let Some(name) = end_of_type(ex, ex.cursor.at) else { return false };
    match ex.cursor.kind(name) {
        Kind::Name => {}
        Kind::OpenParen | Kind::OpenSquare => return ex.hooks.bracketed_declarator(ex, name),
        _ => return false,
    }
    let after_name = ex.cursor.kind(name + 1);
    if !after_name.is_opener() && !matches!(after_name, Kind::Assign | Kind::Semicolon | Kind::Comma | Kind::End) {
        return false;
    }
    let mut declared = ex.within(ex.cursor.at..name, type_expression);
    ex.cursor.at = name;
    while ex.cursor.peek() == Kind::Name {
        let name = ex.cursor.name();
        ex.cursor.at += 1;
        if ex.cursor.peek() == Kind::OpenParen {
            ex.hooks.declarator_with_parentheses(ex, name, declared);
        } else {
            variable(ex, name, declared);
        }
        if !ex.cursor.eat(Kind::Comma) {
            break;
        }
        // In `Type *a, b`, the star is the first variable's own.
        if ex.rules.exact_types {
            declared = ex.hooks.type_of_next_variable(ex, declared);
        }
        while ex.cursor.eat(Kind::Star) || ex.cursor.eat(Kind::Ampersand) {}
    }
    true
}

/// Reads the array sizes and the initializer after a variable's name, and declares it.
pub fn variable(ex: &mut Extractor, name: Name, mut declared: NodeId) {
    let name_token = ex.cursor.at - 1;
    while ex.cursor.peek() == Kind::OpenSquare {
        ex.inside(expressions);
        declared = ex.derive(declared, Expression::Array);
    }
    let initializer = match ex.cursor.peek() {
        Kind::OpenParen | Kind::OpenBrace if ex.rules.exact_types && declared.known().is_none() => {
            ex.inside(expressions)
        }
        Kind::OpenParen | Kind::OpenBrace => calls::call(ex, declared, Expression::New),
        _ if ex.cursor.eat(Kind::Assign) => ex.expecting(declared, expression),
        _ => {
            ex.hooks.uninitialized(ex, declared);
            NodeId::UNKNOWN
        }
    };
    let value = match declared.known() {
        Some(declared) => ex.emit(Expression::Instance(declared)),
        None if ex.rules.exact_types => ex.hooks.inferred_variable(ex, name_token, initializer),
        None => initializer,
    };
    ex.locals.declare(name, value);
}

/// Reads a function that is no definition, such as a method of an anonymous class, from its parameters on.
pub fn local_function(ex: &mut Extractor) {
    ex.scoped(|ex| {
        ex.hooks.parameter_list(ex, ex.cursor.group(), Owner::Function);
        ex.cursor.skip();
        ex.cursor.skip_to([Kind::OpenBrace, Kind::Semicolon]);
        if ex.cursor.peek() == Kind::OpenBrace {
            lambdas::body(ex);
        }
    });
}

/// The end of the type that starts at `at`. It adds no nodes, so it can test whether a statement is a declaration or
/// a bracket a cast.
pub fn end_of_type(ex: &Extractor, mut at: usize) -> Option<usize> {
    let cursor = &ex.cursor;
    while matches!(cursor.kind(at), Kind::Keyword(Keyword::Modifier | Keyword::Class)) {
        at += 1;
    }
    at += usize::from(ex.rules.exact_types && cursor.kind(at) == Kind::Scope);
    let mut wants_word = true;
    loop {
        at = match cursor.kind(at) {
            Kind::Name if wants_word => at + 1,
            Kind::At
                if wants_word && cursor.kind(at + 2) == Kind::Name && cursor.tokens.kind_before(at) == Kind::Dot =>
            {
                at + 3
            }
            Kind::Keyword(Keyword::Primitive | Keyword::Let) => at + 1,
            Kind::Keyword(Keyword::Other)
                if wants_word && ex.rules.exact_types && cursor.tokens.text(at) == "decltype" =>
            {
                cursor.tokens.after(at + 1)
            }
            _ if wants_word => return None,
            Kind::Dot | Kind::Scope | Kind::Star | Kind::Ampersand | Kind::Logical | Kind::Question
                if ex.hooks.continues_type(cursor, at) =>
            {
                at + 1
            }
            Kind::Keyword(Keyword::Modifier) => at + 1,
            Kind::OpenSquare if matches!(cursor.kind(at + 1), Kind::CloseSquare | Kind::Comma) => {
                cursor.tokens.after(at)
            }
            Kind::Less => cursor.end_of_type_arguments(at)?,
            _ => return Some(at),
        };
        wants_word = matches!(cursor.kind(at - 1), Kind::Dot | Kind::Scope);
    }
}
