//! What `instanceof`, type guards and assertions tell of a local or a path in the code that follows them.

use std::ops::Range;

use smallvec::SmallVec;

use super::paths;
use crate::base::{Expression, Name, NodeId};
use crate::syntax::language::Keyword;
use crate::syntax::references::expressions::{expression, expressions};
use crate::syntax::references::operands::operand;
use crate::syntax::references::statements::statement;
use crate::syntax::references::{Extractor, Nodes, types};
use crate::syntax::token::{Kind, Tokens};

/// A test for a type.
struct Test {
    /// The key of what is tested, among the locals.
    key: Name,
    value: NodeId,
    tested: NodeId,
    is_negated: bool,
}

type Tests = SmallVec<[Test; 2]>;

/// Narrows what the `test` that has just been read is about, given its outcome.
pub fn narrow(ex: &mut Extractor, test: Range<usize>, outcome: bool) {
    let tests = tests(ex, test);
    apply(ex, &tests, outcome);
}

fn apply(ex: &mut Extractor, tests: &[Test], outcome: bool) {
    for test in tests {
        let value = ex.locals.get(test.key).map_or(test.value, |local| local.value);
        let has_failed = test.is_negated == outcome;
        // Nothing can be ruled out of a type that is not known.
        if has_failed && !ex.facts.is_informative(value) {
            continue;
        }
        let tested =
            if has_failed { ex.emit(Expression::Field(Expression::EXCLUDED, test.tested)) } else { test.tested };
        let narrowed = ex.emit(Expression::Narrowed(value, tested));
        paths::bind(ex, test.key, narrowed);
    }
}

/// What the expression in `range`, which has just been read, may test. Only resolution knows whether a call is a guard.
fn tests(ex: &mut Extractor, mut range: Range<usize>) -> Tests {
    let tokens = ex.cursor.tokens;
    let is_negated = tokens.kind(range.start) == Kind::Bang;
    range.start += usize::from(is_negated);
    if tokens.kind(range.start) == Kind::OpenParen && tokens.after(range.start) == range.end {
        range = tokens.inside(range.start);
    }
    let is_in_path = |at: usize| matches!(tokens.kind(at), Kind::Name | Kind::Dot | Kind::Keyword(Keyword::This));
    let Some(operator) = range.clone().find(|&at| !is_in_path(at)) else { return Tests::new() };
    let (left, right) = (range.start..operator, operator + 1..range.end);
    if tokens.kind(operator) == Kind::Keyword(Keyword::Instanceof) && paths::is_path(tokens, &right) {
        let Some(key) = paths::key(ex, left.clone()) else { return Tests::new() };
        let (value, tested) = (ex.within(left, operand), ex.within(right, types::single_type));
        return Tests::from_iter([Test { key, value, tested, is_negated }]);
    }
    let open = if tokens.kind(operator) == Kind::Less { tokens.after_angles(operator) } else { Some(operator) };
    let is_call = |&open: &usize| tokens.kind(open) == Kind::OpenParen && tokens.after(open) == range.end;
    match open.filter(is_call).zip(last_call(ex)) {
        Some((open, (call, callee, arguments))) if !left.is_empty() => {
            let [first, second, receiver] = Expression::GUARDS;
            let written = tokens.split_at_commas(tokens.inside(open));
            let mut subjects: SmallVec<[_; 3]> = written.zip(arguments).zip([first, second]).collect();
            if let Expression::Member(owner, ..) = ex.facts.expression(callee)
                && subjects.is_empty()
            {
                subjects.push(((left.start..left.end.saturating_sub(2), owner), receiver));
            }
            let test = |((path, value), guard)| {
                let key = paths::key(ex, path)?;
                Some(Test { key, value, tested: ex.emit(Expression::Property(call, guard)), is_negated })
            };
            subjects.into_iter().filter_map(test).collect()
        }
        _ => Tests::new(),
    }
}

/// The call that has just been read, with its callee and its arguments.
fn last_call(ex: &Extractor) -> Option<(NodeId, NodeId, Nodes)> {
    let mut recent = (0..ex.facts.next_node().0).rev().take(3).map(NodeId);
    recent.find_map(|node| match ex.facts.expression(node) {
        Expression::Call(callee, arguments) => Some((node, callee, ex.facts.list(arguments).into())),
        _ => None,
    })
}

/// Whether the condition of the `if` at `at` has a test that may narrow something.
pub fn may_narrow(ex: &Extractor, at: usize) -> bool {
    let tokens = ex.cursor.tokens;
    let is_test = |at: usize| match tokens.kind(at) {
        Kind::Keyword(Keyword::Instanceof) => true,
        Kind::OpenParen => matches!(tokens.kind_before(at), Kind::Name | Kind::Greater | Kind::Bang),
        _ => false,
    };
    tokens.kind(at + 1) == Kind::OpenParen && tokens.top_level(tokens.inside(at + 1)).any(is_test)
}

/// Reads an `if` with all its branches, or a `while` with its body.
pub fn conditional(ex: &mut Extractor) {
    let tokens = ex.cursor.tokens;
    // What holds after the statement is what holds after the branches that leave.
    let mut lasting = None;
    loop {
        let (is_loop, mark) = (ex.cursor.text() == "while", ex.locals.mark());
        let (after_failure, leaves) = (condition(ex), leaves(tokens, ex.cursor.at));
        branch(ex);
        ex.locals.forget_since(mark);
        if is_loop || !leaves {
            lasting.get_or_insert(mark);
        }
        let has_else = !is_loop && ex.cursor.text() == "else";
        if has_else || lasting.is_none() {
            apply(ex, &after_failure, false);
        }
        if !has_else {
            break;
        }
        ex.cursor.at += 1;
        if ex.cursor.text() != "if" || ex.cursor.ahead(1) != Kind::OpenParen {
            ex.scoped(branch);
            break;
        }
    }
    if let Some(mark) = lasting {
        ex.locals.forget_since(mark);
    }
}

/// Reads the keyword and its condition, and narrows as if that held. Gives the tests that have all failed if it did not.
fn condition(ex: &mut Extractor) -> Tests {
    let tokens = ex.cursor.tokens;
    let (whole, mark) = (tokens.inside(ex.cursor.at + 1), ex.locals.mark());
    ex.cursor.at = whole.end + 1;
    let mut ends: Vec<usize> = tokens.top_level(whole.clone()).filter(|&at| tokens.kind(at) == Kind::Logical).collect();
    let all_are = |text: &str| ends.iter().all(|&at| tokens.text(at) == text);
    let (needs_all, needs_any) = (all_are("&&"), all_are("||"));
    if !(needs_all || needs_any) || tokens.top_level(whole.clone()).any(|at| tokens.kind(at) == Kind::Question) {
        ex.within(whole, expressions);
        return Tests::new();
    }
    ends.push(whole.end);
    let (mut start, mut all) = (whole.start, Tests::new());
    for end in ends {
        ex.within(start..end, expressions);
        let tests = tests(ex, start..end);
        apply(ex, &tests, needs_all);
        all.extend(tests);
        start = end + 1;
    }
    if !needs_all {
        ex.locals.forget_since(mark);
    }
    if needs_any { all } else { Tests::new() }
}

fn branch(ex: &mut Extractor) {
    // The shared reading leaves the statement after `throw`, and the branch of a plain `if`, to be read next.
    if matches!(ex.cursor.text(), "throw" | "void" | "yield" | "delete") {
        ex.cursor.at += 1;
    }
    if ex.cursor.peek() == Kind::Keyword(Keyword::If) && ex.cursor.ahead(1) == Kind::OpenParen {
        ex.nested(conditional);
    } else {
        ex.nested(statement);
    }
    ex.cursor.eat(Kind::Semicolon);
}

/// Whether the branch at `start` never runs on into the next statement.
fn leaves(tokens: &Tokens, start: usize) -> bool {
    let jumps = |at: usize| matches!(tokens.text(at), "return" | "throw" | "continue" | "break");
    if tokens.kind(start) != Kind::OpenBrace {
        return jumps(start);
    }
    let is_unconditional = |at: usize| match tokens.kind_before(at) {
        Kind::CloseParen => tokens.kind_before(tokens.mate(at - 1)) != Kind::Keyword(Keyword::If),
        kind => kind != Kind::Dot,
    };
    tokens.top_level(tokens.inside(start)).any(|at| jumps(at) && is_unconditional(at))
}

/// Reads a call such as `assert(x instanceof T)` or `assertOpen(x)`, if one starts here. The names are the custom.
pub fn assertion(ex: &mut Extractor) -> bool {
    let (tokens, start, name) = (ex.cursor.tokens, ex.cursor.at, ex.cursor.text());
    if ex.cursor.ahead(1) != Kind::OpenParen || !(name.starts_with("assert") || name == "invariant") {
        return false;
    }
    expression(ex);
    let first = tokens.split_at_commas(tokens.inside(start + 1)).next().unwrap_or_default();
    let is_instanceof = tokens.top_level(first.clone()).any(|at| tokens.text(at) == "instanceof");
    narrow(ex, if is_instanceof { first } else { start..ex.cursor.at }, true);
    true
}
