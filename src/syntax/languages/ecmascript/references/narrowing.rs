//! What `instanceof` and type guards tell of a local in the branches of an `if`.

use std::ops::Range;

use crate::base::{Expression, NodeId, Usage};
use crate::syntax::language::Keyword;
use crate::syntax::references::expressions::expressions;
use crate::syntax::references::statements::statement;
use crate::syntax::references::{Extractor, types};
use crate::syntax::token::{Kind, Tokens};

/// Narrows the local that `test` is about, given the test's outcome. `value` is the value of its last operand.
pub fn narrow(ex: &mut Extractor, mut test: Range<usize>, mut value: NodeId, outcome: bool) {
    let tokens = ex.cursor.tokens;
    let is_negated = tokens.kind(test.start) == Kind::Bang;
    if is_negated == outcome {
        return;
    }
    if is_negated {
        test.start += 1;
    }
    if tokens.kind(test.start) == Kind::OpenParen && tokens.after(test.start) == test.end {
        test = tokens.inside(test.start);
    }
    let is_instanceof = tokens.kind(test.start + 1) == Kind::Keyword(Keyword::Instanceof);
    let is_guard =
        test.len() >= 4 && tokens.kind(test.end - 3) == Kind::OpenParen && tokens.mate(test.end - 3) == test.end - 1;
    let variable = ex.cursor.name_at(if is_instanceof { test.start } else { test.end.saturating_sub(2) });
    let Some(local) = ex.locals.get(variable) else { return };
    let is_path = |range: Range<usize>| {
        range.into_iter().all(|at| matches!(tokens.kind(at), Kind::Name | Kind::Dot | Kind::Keyword(Keyword::This)))
    };
    let tested = if is_instanceof && is_path(test.start + 2..test.end) {
        ex.within(test.start + 2..test.end, types::single_type)
    } else if is_guard && is_path(test.start..test.end - 3) {
        // A `!`, or an operator before the test, has hidden the call behind another value.
        if !matches!(ex.facts.expression(value), Expression::Call(..)) || is_negated {
            value = last_call(ex, local.value);
        }
        ex.derive(value, |call| Expression::Member(call, Expression::GUARDED, Usage::Value))
    } else {
        return;
    };
    if tested.known().is_some() {
        let narrowed = ex.emit(Expression::Narrowed(local.value, tested));
        ex.locals.narrow(variable, narrowed);
    }
}

/// The call that was just read, if its one argument is this.
fn last_call(ex: &Extractor, argument: NodeId) -> NodeId {
    let recent = (0..ex.facts.next_node().0).rev().take(3).map(NodeId);
    let mut calls = recent.filter_map(|node| match ex.facts.expression(node) {
        Expression::Call(_, arguments) => Some((node, ex.facts.list(arguments))),
        _ => None,
    });
    calls.next().filter(|(_, arguments)| *arguments == [argument]).map_or(NodeId::UNKNOWN, |(call, _)| call)
}

/// Whether the condition of the `if` at `at` has a test that may narrow a local.
pub fn may_narrow(ex: &Extractor, at: usize) -> bool {
    let tokens = ex.cursor.tokens;
    let tests_local = |at: usize| match tokens.kind(at) {
        Kind::Keyword(Keyword::Instanceof) => true,
        Kind::OpenParen => tokens.mate(at) == at + 2 && tokens.kind_before(at) == Kind::Name,
        _ => false,
    };
    tokens.kind(at + 1) == Kind::OpenParen && tokens.inside(at + 1).any(tests_local)
}

/// Reads `if (condition)` with its first branch, and the `else` branch if the failed condition tells something there.
pub fn conditional(ex: &mut Extractor) {
    let tokens = ex.cursor.tokens;
    let (condition, mark) = (tokens.inside(ex.cursor.at + 1), ex.locals.mark());
    let operators: Vec<usize> =
        tokens.top_level(condition.clone()).filter(|&at| tokens.kind(at) == Kind::Logical).collect();
    let all_are = |text: &str| operators.iter().all(|&at| tokens.text(at) == text);
    // If all tests must hold, each holds in the first branch. If any may, each has failed after it.
    let outcome = if operators.is_empty() { tokens.kind(condition.start) != Kind::Bang } else { all_are("&&") };
    let is_plain = (all_are("&&") || all_are("||"))
        && !tokens.top_level(condition.clone()).any(|at| tokens.kind(at) == Kind::Question);
    let mut ends = if is_plain { operators } else { Vec::new() };
    ends.push(condition.end);
    let mut start = condition.start;
    for end in ends {
        let value = ex.within(start..end, expressions);
        if is_plain {
            narrow(ex, start..end, value, outcome);
        }
        start = end + 1;
    }
    ex.cursor.at = condition.end + 1;
    if outcome {
        branch(ex);
        return ex.locals.forget_since(mark);
    }
    let narrowed: Vec<_> = ex.locals.bound_since(mark).collect();
    ex.locals.forget_since(mark);
    let leaves = leaves(tokens, ex.cursor.at);
    branch(ex);
    let has_else = ex.cursor.text() == "else";
    if leaves || has_else {
        let mark = ex.locals.mark();
        narrowed.into_iter().for_each(|(name, value)| ex.locals.narrow(name, value));
        if !leaves {
            ex.cursor.at += 1;
            branch(ex);
            ex.locals.forget_since(mark);
        }
    }
}

fn branch(ex: &mut Extractor) {
    ex.nested(statement);
    ex.cursor.eat(Kind::Semicolon);
}

/// Whether the branch at `start` never runs on into the next statement.
fn leaves(tokens: &Tokens, start: usize) -> bool {
    let jumps = |at: usize| matches!(tokens.text(at), "return" | "throw" | "continue" | "break");
    if tokens.kind(start) != Kind::OpenBrace {
        return jumps(start);
    }
    tokens.top_level(tokens.inside(start)).any(|at| jumps(at) && tokens.kind_before(at) != Kind::CloseParen)
}
