//! Reads functions without a name. Their calls belong to the definition around them.

use std::ops::Range;

use super::expressions::expression;
use super::parameters::{Owner, declared_types};
use super::{Cursor, Extractor, statements, types};
use crate::base::{Expression, NodeId};
use crate::syntax::language::{Arrow, Keyword};
use crate::syntax::token::Kind;

pub struct LambdaHeader {
    /// The tokens of the parameters, without brackets.
    pub parameters: Range<usize>,
    /// Where the result type, the arrow or the body starts.
    pub rest: usize,
}

impl LambdaHeader {
    /// The parameters stand in the brackets that open at `open`.
    pub fn bracketed(cursor: &Cursor, open: usize) -> Self {
        Self { parameters: cursor.tokens.inside(open), rest: cursor.tokens.after(open) }
    }

    /// The parameters run from the token after the next one up to `closer`.
    pub fn until(cursor: &Cursor, closer: Kind) -> Option<Self> {
        let end = cursor.find(|at, kind| at > cursor.at && kind == closer)?;
        Some(Self { parameters: cursor.at + 1..end, rest: end + 1 })
    }

    pub fn without_parameters(rest: usize) -> Self {
        Self { parameters: rest..rest, rest }
    }
}

/// Recognizes a lambda that starts here.
#[inline]
pub fn header(ex: &Extractor) -> Option<LambdaHeader> {
    let (cursor, at) = (&ex.cursor, ex.cursor.at);
    match cursor.peek() {
        Kind::Name if is_arrow(ex, at + 1) => Some(LambdaHeader { parameters: at..at + 1, rest: at + 1 }),
        Kind::Name if cursor.ahead(1) == Kind::OpenParen => ex.hooks.lambda_header(cursor),
        Kind::Name if ex.rules.contextual_types && (cursor.ahead(1).is_word() || cursor.ahead(1) == Kind::Less) => {
            ex.hooks.lambda_header(cursor)
        }
        Kind::Less if ex.rules.contextual_types => ex.hooks.lambda_header(cursor),
        Kind::OpenParen if is_arrow(ex, cursor.after_group()) => Some(LambdaHeader::bracketed(cursor, at)),
        Kind::Keyword(Keyword::Function) => {
            cursor.find_kind(Kind::OpenParen).map(|open| LambdaHeader::bracketed(cursor, open))
        }
        Kind::OpenParen | Kind::OpenSquare | Kind::Pipe | Kind::Logical | Kind::Keyword(Keyword::Lambda) => {
            ex.hooks.lambda_header(cursor)
        }
        _ => None,
    }
}

pub fn lambda(ex: &mut Extractor, header: LambdaHeader) -> NodeId {
    ex.scoped(|ex| {
        let parameters = ex.hooks.parameter_list(ex, header.parameters, Owner::Lambda(ex.context.argument));
        let mut parts = declared_types(&parameters);
        ex.cursor.at = header.rest;
        let declared = ex.hooks.lambda_result(ex);
        if is_arrow(ex, ex.cursor.at) {
            ex.cursor.at += 1;
        }
        let expected = match declared.known() {
            Some(declared) => declared,
            None => ex.derive(ex.expected(), |function| Expression::Property(function, Expression::RETURNED)),
        };
        let outer = std::mem::replace(&mut ex.result_type, expected);
        let returned = body(ex);
        ex.result_type = outer;
        parts.push(declared.known().unwrap_or(returned));
        ex.emit_list(&parts, Expression::Function)
    })
}

#[inline]
pub fn is_arrow(ex: &Extractor, at: usize) -> bool {
    matches!(
        (ex.rules.lambda_arrow, ex.cursor.kind(at)),
        (Some(Arrow::Thin), Kind::Arrow) | (Some(Arrow::Fat), Kind::FatArrow)
    )
}

/// Reads `: Type` or `-> Type`, if that stands here.
pub fn result(ex: &mut Extractor) -> NodeId {
    let is_written = !is_arrow(ex, ex.cursor.at) && (ex.cursor.eat(Kind::Colon) || ex.cursor.eat(Kind::Arrow));
    if is_written { types::type_expression(ex) } else { NodeId::UNKNOWN }
}

/// Reads a body whose `return` does not leave the definition around it, and gives what it returns.
pub fn body(ex: &mut Extractor) -> NodeId {
    let outer = (std::mem::take(&mut ex.returned), ex.context.argument.take());
    let value = ex.hooks.lambda_body(ex);
    (ex.returned, ex.context.argument) = outer;
    value
}

pub fn block_or_expression(ex: &mut Extractor) -> NodeId {
    if ex.cursor.peek() != Kind::OpenBrace {
        return expression(ex);
    }
    let last = statements::block(ex);
    if ex.rules.block_values { last } else { ex.returned }
}
