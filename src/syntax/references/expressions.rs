//! Reads the operators between operands. Precedence is ignored, as only the type of the whole is wanted.

use std::ops::Range;

use super::operands::operand;
use super::{Extractor, Nodes, postfix, types};
use crate::base::{Expression, NodeId, Operator, Usage};
use crate::syntax::language::Keyword;
use crate::syntax::token::Kind;

/// Reads to the end of the range, and gives the first value in it.
pub fn expressions(ex: &mut Extractor) -> NodeId {
    let first = expression(ex);
    expressions_until(ex, Kind::End);
    first
}

pub fn expressions_until(ex: &mut Extractor, end: Kind) {
    while ex.cursor.has_more() && ex.cursor.peek() != end {
        let start = ex.cursor.at;
        expression(ex);
        ex.cursor.ensure_progress(start);
    }
}

/// Reads an expression, or `a, b` as one tuple where the language allows that.
pub fn expression_list(ex: &mut Extractor) -> NodeId {
    let mut values = Nodes::from_elem(expression(ex), 1);
    while ex.rules.bare_tuples && ex.cursor.eat(Kind::Comma) {
        values.push(expression(ex));
    }
    ex.emit_tuple(&values)
}

pub fn expression(ex: &mut Extractor) -> NodeId {
    if ex.rules.ranks_operators { ex.nested(|ex| ex.hooks.ranked_expression(ex)) } else { ex.nested(operators) }
}

fn operators(ex: &mut Extractor) -> NodeId {
    let mut test_start = ex.cursor.at;
    let mut value = operand(ex);
    let mut is_boolean = false;
    // The mark of the locals before a test narrowed any.
    let mut before_tests = None;
    let (mut follows_and, mut follows_or) = (false, false);
    while !ex.at_new_statement() {
        match ex.cursor.peek() {
            Kind::Question if ex.rules.ternaries => {
                // That `a || b` holds says nothing of either.
                if let Some(mark) = before_tests.filter(|_| follows_or) {
                    ex.locals.forget_since(mark);
                }
                let last_test = (!follows_or).then_some(test_start..ex.cursor.at);
                (value, is_boolean) = (ternary(ex, last_test, before_tests.take()), false);
                break;
            }
            Kind::Assign => {
                ex.cursor.at += 1;
                (value, is_boolean) = (assigned_value(ex, value), false);
                break;
            }
            Kind::Logical if ex.rules.logical_values => {
                let (mark, is_and) = (*before_tests.get_or_insert(ex.locals.mark()), ex.cursor.text() == "&&");
                // Nor does it say anything that `a && b` has failed.
                if follows_and && !is_and {
                    ex.locals.forget_since(mark);
                } else {
                    ex.hooks.narrow(ex, test_start..ex.cursor.at, is_and);
                }
                (follows_and, follows_or) = (is_and, follows_or || !is_and);
                test_start = ex.cursor.at + 1;
                value = logical_value(ex, value);
            }
            Kind::Keyword(Keyword::Other) if matches!(ex.cursor.text(), "or" | "and") => {
                value = logical_value(ex, value);
            }
            Kind::Operator if ex.rules.contextual_types && matches!(ex.cursor.text(), "??" | "??=" | "||=") => {
                value = ex.expecting(ex.expected().known().unwrap_or(value), |ex| logical_value(ex, value));
            }
            // A shift is two or three tokens.
            Kind::Less | Kind::Greater if ex.cursor.ahead(1) == ex.cursor.peek() => {
                while ex.cursor.eat(Kind::Less) || ex.cursor.eat(Kind::Greater) {}
                operand(ex);
                if !matches!(ex.facts.expression(value), Expression::Operator(Operator::Shift, ..)) {
                    value = ex.exactly(Operator::Shift, value);
                }
            }
            Kind::Comparison | Kind::Logical | Kind::Less | Kind::Greater => {
                is_boolean = true;
                ex.cursor.at += 1;
                operand(ex);
            }
            Kind::Operator if matches!(ex.cursor.text(), "++" | "--") => value = ex.hooks.increment(ex, value),
            Kind::Operator | Kind::Star | Kind::Ampersand | Kind::Pipe => {
                value = if ex.rules.exact_types { ex.hooks.arithmetic(ex, value) } else { arithmetic(ex, value) }
            }
            Kind::Keyword(Keyword::Instanceof) => {
                is_boolean = true;
                ex.cursor.at += 1;
                ex.hooks.type_test(ex);
            }
            Kind::Keyword(Keyword::If) => match ex.hooks.trailing_condition(ex, value) {
                Some(whole) => return whole,
                None => break,
            },
            Kind::Keyword(Keyword::As | Keyword::Switch) => match ex.hooks.keyword_operator(ex, value) {
                Some(result) => value = result,
                None => break,
            },
            Kind::Name if ex.rules.cast_words.contains(&ex.cursor.name()) => value = cast(ex, value),
            Kind::Name if ex.rules.infix_methods && value.known().is_some() && has_right_operand(ex) => {
                value = infix_call(ex, value)
            }
            _ => break,
        }
    }
    if let Some(mark) = before_tests {
        ex.locals.forget_since(mark);
    }
    if is_boolean { ex.emit(Expression::Literal(ex.rules.literals.boolean)) } else { value }
}

/// Reads the right side of an assignment to `target`.
pub fn assigned_value(ex: &mut Extractor, target: NodeId) -> NodeId {
    let value = if ex.rules.contextual_types { ex.expecting(target, expression) } else { expression(ex) };
    // Only an argument's type can matter, and most assignments are statements.
    if ex.rules.exact_types && ex.context.argument.is_some() { ex.exactly(Operator::Assign, target) } else { value }
}

fn has_right_operand(ex: &Extractor) -> bool {
    let starts_operand = matches!(
        ex.cursor.ahead(1),
        Kind::Name
            | Kind::String
            | Kind::Integer
            | Kind::OpenParen
            | Kind::OpenBrace
            | Kind::Keyword(Keyword::This | Keyword::New)
    );
    starts_operand
        && !ex.cursor.tokens.starts_line(ex.cursor.at + 1)
        && !matches!(ex.cursor.text(), "then" | "using" | "given")
}

/// Reads `name argument` after a receiver.
fn infix_call(ex: &mut Extractor, receiver: NodeId) -> NodeId {
    let method = ex.token_as(Expression::Member(receiver, ex.cursor.name(), Usage::Call));
    if ex.cursor.peek().is_opener() {
        return postfix::chain(ex, method);
    }
    let line = ex.cursor.last_line();
    let argument = operand(ex);
    let arguments = ex.facts.add_list(&[argument]);
    ex.facts.add(line, Expression::Call(method, arguments))
}

/// Reads from the `?` on. `last_test` is the end of the condition, if that holds in the first branch.
fn ternary(ex: &mut Extractor, last_test: Option<Range<usize>>, before_tests: Option<usize>) -> NodeId {
    let mark = before_tests.unwrap_or(ex.locals.mark());
    if let Some(test) = last_test.clone() {
        ex.hooks.narrow(ex, test, true);
    }
    ex.cursor.at += 1;
    let first = expression(ex);
    ex.locals.forget_since(mark);
    if let Some(only_test) = last_test.filter(|_| before_tests.is_none()) {
        ex.hooks.narrow(ex, only_test, false);
    }
    let second = if ex.cursor.eat(Kind::Colon) { expression(ex) } else { NodeId::UNKNOWN };
    ex.locals.forget_since(mark);
    ex.emit(Expression::Either(first, second))
}

/// Reads an "and" or an "or" that gives one of its operands.
fn logical_value(ex: &mut Extractor, left: NodeId) -> NodeId {
    let is_and = matches!(ex.cursor.text(), "&&" | "and");
    ex.cursor.at += 1;
    let right = operand(ex);
    if is_and { right } else { ex.emit(Expression::Either(left, right)) }
}

/// Reads a binary operator and its right operand, and gives the operand whose type the result has.
pub fn arithmetic(ex: &mut Extractor, left: NodeId) -> NodeId {
    ex.cursor.at += 1;
    let right = operand(ex);
    let literals = &ex.rules.literals;
    if ex.facts.expression(right) == Expression::Literal(literals.string) {
        right
    } else if ex.rules.operator_methods {
        NodeId::UNKNOWN
    } else if ex.facts.expression(left) == Expression::Literal(literals.integer) {
        right
    } else {
        left
    }
}

/// Reads `as Type`. `as const` keeps the value, and `satisfies Type` only adds to it.
pub fn cast(ex: &mut Extractor, value: NodeId) -> NodeId {
    let keeps_value = ex.cursor.text() == "satisfies" && ex.facts.is_informative(value);
    ex.cursor.at += 1;
    if ex.cursor.eat_keyword(Keyword::Let) {
        return value;
    }
    let target = types::type_expression(ex);
    if keeps_value {
        return ex.emit_list(&[value, target], Expression::Intersection);
    }
    ex.derive(target, Expression::Instance)
}

/// Reads the type after `instanceof`, and declares the names that may follow it, as in `Type name` and `Type(A a)`.
pub fn type_test(ex: &mut Extractor) {
    let tested = types::single_type(ex);
    if ex.rules.type_before_name && ex.cursor.peek() == Kind::OpenParen {
        ex.each_part(ex.cursor.group(), |ex| {
            ex.cursor.eat_keyword(Keyword::Let);
            ex.hooks.type_test(ex);
            NodeId::UNKNOWN
        });
        ex.cursor.skip();
    }
    if ex.rules.type_before_name && ex.cursor.peek() == Kind::Name {
        let value = ex.derive(tested, Expression::Instance);
        ex.locals.declare(ex.cursor.name(), value);
        ex.cursor.at += 1;
    }
}
