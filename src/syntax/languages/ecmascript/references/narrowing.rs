//! The statements that narrow a type in the code that follows them: `if`, `while`, `switch` and assertions.

use std::ops::Range;

use super::conditions::{self, Tagged};
use super::paths;
use crate::base::{Expression, NodeId};
use crate::syntax::language::Keyword;
use crate::syntax::references::expressions::expression;
use crate::syntax::references::statements::statement;
use crate::syntax::references::{Extractor, Nodes, calls, operands};
use crate::syntax::token::{Kind, Tokens};

/// Reads an `if` with all its branches, or a `while` with its body.
pub fn conditional(ex: &mut Extractor) {
    let tokens = ex.cursor.tokens;
    // The mark of the locals at the first branch that runs on into the next statement, and what holds in that branch.
    let mut first_open = None;
    // Whether that is the only way to the next statement.
    let mut is_only_way = true;
    loop {
        let (is_loop, mark) = (ex.cursor.text() == "while", ex.locals.mark());
        let condition = tokens.inside(ex.cursor.at + 1);
        ex.cursor.at = condition.end + 1;
        let (outcomes, start) = (conditions::read(ex, condition), ex.cursor.at);
        conditions::apply(ex, &outcomes.if_true);
        branch(ex);
        ex.locals.forget_since(mark);
        let has_else = !is_loop && ex.cursor.text() == "else";
        if !has_else && outcomes.if_false.is_empty() {
            is_only_way = false;
            break;
        }
        if is_loop || !leaves(tokens, start) {
            is_only_way &= first_open.is_none();
            first_open.get_or_insert((mark, outcomes.if_true));
        }
        if has_else || first_open.is_none() {
            conditions::apply(ex, &outcomes.if_false);
        }
        if !has_else {
            is_only_way = false;
            break;
        }
        ex.cursor.at += 1;
        if ex.cursor.text() != "if" || ex.cursor.ahead(1) != Kind::OpenParen {
            is_only_way &= leaves(tokens, ex.cursor.at);
            ex.scoped(branch);
            break;
        }
    }
    if let Some((mark, known)) = first_open {
        ex.locals.forget_since(mark);
        conditions::apply(ex, if is_only_way { &known } else { &[] });
    }
}

fn branch(ex: &mut Extractor) {
    // No branch is such a declaration, so it is the statement after a `do ... while (test)` without a semicolon.
    if matches!(ex.cursor.text(), "const" | "let") {
        return;
    }
    // The shared reading leaves what follows these words to be read as the next statement.
    if matches!(ex.cursor.text(), "throw" | "void" | "delete") {
        ex.cursor.at += 1;
    }
    ex.nested(statement);
    ex.cursor.eat(Kind::Semicolon);
}

/// Whether the branch at `start` never runs on into the next statement.
fn leaves(tokens: &Tokens, start: usize) -> bool {
    if tokens.kind(start) == Kind::OpenBrace { has_jump(tokens, tokens.inside(start)) } else { jumps(tokens, start) }
}

fn has_jump(tokens: &Tokens, statements: Range<usize>) -> bool {
    let is_unconditional = |at: usize| match tokens.kind_before(at) {
        Kind::CloseParen => tokens.kind_before(tokens.mate(at - 1)) != Kind::Keyword(Keyword::If),
        kind => kind != Kind::Dot && tokens.bytes(at - 1) != b"else",
    };
    tokens.top_level(statements).any(|at| jumps(tokens, at) && is_unconditional(at))
}

fn jumps(tokens: &Tokens, at: usize) -> bool {
    match tokens.kind(at) {
        Kind::Keyword(Keyword::Return) => true,
        Kind::Keyword(Keyword::Other) => matches!(tokens.bytes(at), b"throw" | b"continue" | b"break"),
        Kind::Name => is_assertion(tokens, at) && tokens.bytes(at + 2) == b"false",
        _ => false,
    }
}

/// Reads the cases of a `switch`. If that is on `shape.kind`, each case knows more of `shape`.
pub fn cases(ex: &mut Extractor) -> NodeId {
    let tokens = ex.cursor.tokens;
    let close = ex.cursor.at.saturating_sub(2);
    let has_tags = tokens.kind(close) == Kind::CloseParen && ex.cursor.ahead(1) == Kind::String;
    let tagged = if has_tags { Tagged::at(ex, tokens.inside(tokens.mate(close))) } else { None };
    ex.hooks.enter_block(ex);
    let at_label = |ex: &Extractor| matches!(tokens.bytes(ex.cursor.at), b"case" | b"default");
    let (mut last_case, mut before_case) = (None, (ex.locals.mark(), ex.facts.next_node()));
    while ex.cursor.has_more() {
        let start = ex.cursor.at;
        if at_label(ex) {
            forget_tests(ex, before_case);
            before_case = (ex.locals.mark(), ex.facts.next_node());
        }
        if let Some(tagged) = tagged.as_ref().filter(|_| at_label(ex)) {
            let falls_in = last_case.is_some_and(|case| !leaves(tokens, case) && !has_jump(tokens, case..start));
            let mut tags = Nodes::new();
            while (ex.cursor.text(), ex.cursor.ahead(1), ex.cursor.ahead(2)) == ("case", Kind::String, Kind::Colon) {
                tags.push(tagged.with_tag(ex, ex.cursor.at + 1));
                ex.cursor.at += 3;
            }
            let mut value = tagged.value;
            if !falls_in && !at_label(ex) {
                let tested = ex.emit_list(&tags, Expression::Union);
                value = ex.emit(Expression::Narrowed(value, tested));
            }
            paths::bind(ex, tagged.key, value);
            last_case = Some(ex.cursor.at);
        }
        statement(ex);
        ex.cursor.ensure_progress(start);
    }
    NodeId::UNKNOWN
}

/// Ends what has been narrowed since the mark and the node. Declarations stay, as all cases share one scope.
fn forget_tests(ex: &mut Extractor, (mark, first): (usize, NodeId)) {
    for (key, mut value) in Vec::from_iter(ex.locals.bound_since(mark)) {
        while value.0 >= first.0
            && let Expression::Narrowed(wider, _) = ex.facts.expression(value)
        {
            value = wider;
        }
        ex.locals.replace(key, value);
    }
}

/// The names of assertions are the custom.
fn is_assertion(tokens: &Tokens, at: usize) -> bool {
    tokens.kind(at + 1) == Kind::OpenParen
        && (tokens.bytes(at).starts_with(b"assert") || tokens.bytes(at) == b"invariant")
}

/// Reads a call such as `assert(isOpen(x))` or `assertOpen(x)`, if one starts here.
pub fn assertion(ex: &mut Extractor) -> bool {
    let (tokens, start) = (ex.cursor.tokens, ex.cursor.at);
    if !is_assertion(tokens, start) {
        return false;
    }
    let (arguments, next) = (tokens.inside(start + 1), tokens.after(start + 1));
    let first = tokens.split_at_commas(arguments.clone()).next().unwrap_or_default();
    let is_statement = tokens.starts_line(next) && tokens.kind(next) != Kind::Dot
        || matches!(ex.cursor.kind(next), Kind::Semicolon | Kind::End);
    if !matches!(ex.cursor.text(), "assert" | "invariant") || first.is_empty() || !is_statement {
        expression(ex);
        conditions::narrow(ex, start..ex.cursor.at, true);
        return true;
    }
    let callee = operands::name(ex);
    let known = conditions::read(ex, first.clone()).if_true;
    let mut values = ex.within(first.end + 1..arguments.end, |ex| calls::items(ex, NodeId::UNKNOWN));
    values.insert(0, NodeId::UNKNOWN);
    let values = ex.facts.add_list(&values);
    ex.facts.add(tokens.line(start), Expression::Call(callee, values));
    ex.cursor.at = next;
    conditions::apply(ex, &known);
    true
}
