//! Reads the chain of members, calls and indices that follows an operand.

use super::expressions::expressions;
use super::{Extractor, calls, types};
use crate::base::{Expression, NodeId, Usage};
use crate::syntax::language::Keyword;
use crate::syntax::token::Kind;

pub fn chain(ex: &mut Extractor, mut node: NodeId) -> NodeId {
    while let Some(longer) = link(ex, node) {
        node = longer;
    }
    node
}

/// Reads one step of a chain, if one starts here.
#[inline]
fn link(ex: &mut Extractor, node: NodeId) -> Option<NodeId> {
    match ex.cursor.peek() {
        Kind::Dot if ex.cursor.tokens.bytes(ex.cursor.at) == b"?." => {
            ex.hooks.conditional_access(ex, node).or_else(|| Some(after_dot(ex, node)))
        }
        Kind::Dot => Some(after_dot(ex, node)),
        Kind::Arrow if ex.rules.arrow_members => Some(after_dot(ex, node)),
        Kind::Scope => ex.hooks.postfix(ex, node).or_else(|| Some(after_dot(ex, node))),
        _ if ex.at_new_statement() => None,
        Kind::OpenParen => Some(calls::call(ex, node, Expression::Call)),
        Kind::OpenSquare => ex.hooks.postfix(ex, node).or_else(|| Some(index(ex, node))),
        Kind::OpenBrace if opens_literal(ex, ex.cursor.at) && is_path(ex, node) => {
            ex.hooks.postfix(ex, node).or_else(|| {
                ex.inside(|ex| ex.hooks.brace_literal(ex));
                Some(ex.emit(Expression::Instance(node)))
            })
        }
        Kind::Less if opens_call_with_types(ex, ex.cursor.at) => types::type_arguments(ex, node),
        Kind::OpenBrace | Kind::Question | Kind::Less => ex.hooks.postfix(ex, node),
        Kind::String if ex.rules.contextual_types => ex.hooks.postfix(ex, node),
        Kind::Bang if !ex.cursor.starts_line() => ex.hooks.postfix(ex, node).or_else(|| {
            // The claim that a value is not null leaves its type as it is.
            ex.cursor.at += 1;
            Some(node)
        }),
        _ => None,
    }
}

fn opens_literal(ex: &Extractor, brace: usize) -> bool {
    ex.rules.brace_literals && !ex.context.in_condition && !ex.cursor.tokens.starts_line(brace)
}

fn is_path(ex: &Extractor, node: NodeId) -> bool {
    use Expression::{Apply, Index, Member, Name, OwnType};
    matches!(ex.facts.expression(node), Name(..) | Member(..) | Apply(..) | Index(..) | OwnType)
}

fn opens_call_with_types(ex: &Extractor, open: usize) -> bool {
    let continues = |end| {
        matches!(ex.cursor.kind(end), Kind::OpenParen | Kind::Scope)
            || ex.cursor.tokens.text(end).starts_with('`') && ex.rules.contextual_types
    };
    ex.rules.angle_calls && ex.cursor.end_of_type_arguments(open).is_some_and(continues)
}

/// How the name at the cursor is used, judged by what follows it.
pub fn usage(ex: &Extractor) -> Usage {
    let (cursor, next) = (&ex.cursor, ex.cursor.at + 1);
    match cursor.kind(next) {
        Kind::Scope if cursor.kind(next + 1) == Kind::Less => {
            let end = cursor.tokens.after_angles(next + 1);
            if end.is_some_and(|end| cursor.kind(end) == Kind::OpenParen) { Usage::Call } else { Usage::Type }
        }
        Kind::Scope => ex.hooks.usage(cursor, next).unwrap_or(Usage::Type),
        _ if ex.rules.lines_end_statements && cursor.tokens.starts_line(next) => Usage::Value,
        Kind::OpenParen => Usage::Call,
        Kind::OpenBrace if opens_literal(ex, next) => Usage::Type,
        Kind::Less if opens_call_with_types(ex, next) => Usage::Call,
        Kind::OpenBrace | Kind::OpenSquare | Kind::Bang | Kind::Less => {
            ex.hooks.usage(cursor, next).unwrap_or(Usage::Value)
        }
        Kind::String if ex.rules.contextual_types => ex.hooks.usage(cursor, next).unwrap_or(Usage::Value),
        _ => Usage::Value,
    }
}

fn after_dot(ex: &mut Extractor, owner: NodeId) -> NodeId {
    ex.cursor.at += 1;
    member(ex, owner)
}

/// Reads what follows a `.`, `->` or `::`.
pub fn member(ex: &mut Extractor, owner: NodeId) -> NodeId {
    let (kind, name) = (ex.cursor.peek(), ex.cursor.name());
    let may_be_overloaded = ex.rules.exact_types && ex.cursor.tokens.kind_before(ex.cursor.at) == Kind::Arrow;
    if (kind != Kind::Name || may_be_overloaded || ex.special_names.contains(&name))
        && let Some(node) = ex.hooks.member(ex, owner)
    {
        return node;
    }
    match kind {
        Kind::Keyword(Keyword::This) => ex.token_as(Expression::Instance(owner)),
        // C++'s `object.Base::method()`
        Kind::Name
            if ex.rules.arrow_members
                && ex.cursor.ahead(1) == Kind::Scope
                && ex.cursor.tokens.kind_before(ex.cursor.at) != Kind::Scope =>
        {
            ex.token_as(Expression::Name(name, Usage::Type))
        }
        Kind::Name | Kind::Keyword(_) => ex.token_as(Expression::Member(owner, name, usage(ex))),
        Kind::Integer => ex.token_as(Expression::Part(owner, ex.cursor.text().parse().unwrap_or(u32::MAX))),
        Kind::Less => types::type_arguments(ex, owner).unwrap_or_default(),
        // The call or index of `a?.(x)` and `a?.[x]` is the chain's next step.
        Kind::OpenParen | Kind::OpenSquare => owner,
        _ => NodeId::UNKNOWN,
    }
}

fn index(ex: &mut Extractor, container: NodeId) -> NodeId {
    let tokens = ex.cursor.tokens;
    let is_range = |at| tokens.kind(at) == Kind::Colon || tokens.text(at).starts_with("..");
    let is_slice = ex.rules.slices && tokens.top_level(ex.cursor.group()).any(is_range);
    let key = ex.inside(expressions);
    if is_slice { container } else { ex.derive(container, |container| Expression::Index(container, key)) }
}
