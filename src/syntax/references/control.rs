//! Reads conditions, loops, switches and handlers, for the locals that they declare.

use super::expressions::{expression, expressions};
use super::parameters::Owner;
use super::statements::{statement, statements};
use super::typed_declarations::end_of_type;
use super::{Extractor, patterns, types};
use crate::base::{Expression, NodeId};
use crate::syntax::language::Keyword;
use crate::syntax::token::Kind;

/// Reads `if` or `while` with its condition, and leaves the branches to be read as the next statements. So what the
/// condition binds outlives the statement, as `if (!(x instanceof A a)) return;` needs.
pub fn condition_only(ex: &mut Extractor) {
    ex.cursor.at += 1;
    header(ex);
}

/// Reads `if` or `while` with its branches, which alone see what the condition binds. Gives the value of the first
/// branch that has one.
pub fn conditional(ex: &mut Extractor) -> NodeId {
    ex.cursor.at += 1;
    ex.scoped(|ex| {
        header(ex);
        let mut value = ex.nested(statement);
        while ex.cursor.text() == "else" {
            ex.cursor.at += 1;
            if ex.cursor.eat_keyword(Keyword::If) {
                header(ex);
            }
            let other = ex.nested(statement);
            value = ex.facts.first_informative(value, other);
        }
        value
    })
}

/// Reads what stands between a keyword and its body, and gives the last value in it.
fn header(ex: &mut Extractor) -> NodeId {
    if ex.rules.bare_conditions {
        in_condition(ex, statements_before_brace)
    } else if ex.cursor.peek() == Kind::OpenParen {
        ex.inside(bracketed_condition)
    } else {
        NodeId::UNKNOWN
    }
}

fn in_condition<T>(ex: &mut Extractor, read: impl FnOnce(&mut Extractor) -> T) -> T {
    let outer = std::mem::replace(&mut ex.context.in_condition, true);
    let result = read(ex);
    ex.context.in_condition = outer;
    result
}

fn statements_before_brace(ex: &mut Extractor) -> NodeId {
    let mut value = NodeId::UNKNOWN;
    while !matches!(ex.cursor.peek(), Kind::OpenBrace | Kind::End) {
        let start = ex.cursor.at;
        value = ex.nested(statement);
        ex.cursor.ensure_progress(start);
    }
    value
}

/// A declaration in a condition has an initializer, so `a && b` and `a * b` are none.
fn bracketed_condition(ex: &mut Extractor) -> NodeId {
    let declares = end_of_type(ex, ex.cursor.at).is_some_and(|name| ex.cursor.kind(name + 1) == Kind::Assign);
    // C++'s `if (Type name(value); test)`
    let has_statement = ex.rules.exact_types && ex.cursor.find_kind(Kind::Semicolon).is_some();
    if declares || has_statement { statements(ex) } else { expressions(ex) }
}

pub fn for_loop(ex: &mut Extractor) {
    ex.cursor.at += 1;
    ex.cursor.eat_keyword(Keyword::Await);
    ex.scoped(|ex| {
        if ex.rules.bare_conditions {
            in_condition(ex, |ex| ex.hooks.loop_binding(ex));
            header(ex);
        } else if ex.cursor.peek().is_opener() {
            ex.inside(|ex| {
                while ex.hooks.loop_binding(ex) {
                    ex.cursor.eat(Kind::Semicolon);
                }
                statements(ex)
            });
        }
        ex.nested(statement);
    });
}

/// Reads `pattern in values` or `Type name : values`, and says whether that starts here. `is_own_separator` accepts
/// a language's other spellings of `in`.
pub fn loop_binding(ex: &mut Extractor, is_own_separator: impl Fn(usize, Kind) -> bool) -> bool {
    let type_before_name = ex.rules.type_before_name;
    let found = ex.cursor.find(|at, kind| match kind {
        Kind::Keyword(Keyword::In) | Kind::Semicolon => true,
        Kind::Colon => type_before_name,
        _ => is_own_separator(at, kind),
    });
    let Some(separator) = found.filter(|&at| ex.cursor.kind(at) != Kind::Semicolon) else { return false };
    let mut pattern = ex.cursor.at..separator;
    let mut declared = NodeId::UNKNOWN;
    if type_before_name && !pattern.is_empty() && ex.cursor.kind(separator - 1) == Kind::Name {
        declared = ex.within(pattern.start..separator - 1, types::type_expression);
        pattern.start = separator - 1;
    }
    ex.cursor.at = separator + 1;
    let values = expression(ex);
    let element = match declared.known() {
        Some(declared) => ex.emit(Expression::Instance(declared)),
        None if ex.rules.exact_types && pattern.len() == 1 => {
            let element = ex.derive(values, Expression::Element);
            ex.hooks.inferred_variable(ex, pattern.start, element)
        }
        None => ex.derive(values, Expression::Element),
    };
    patterns::bind(ex, pattern, element, declared.known().is_some());
    true
}

pub fn switch(ex: &mut Extractor) -> NodeId {
    ex.cursor.at += 1;
    // The variable of a type switch around this one is not this one's.
    let outer = ex.context.narrowed.take();
    let value = ex.scoped(|ex| {
        let subject = header(ex);
        cases(ex, subject)
    });
    ex.context.narrowed = outer;
    value
}

/// Reads the braces whose cases are matched against `subject`.
pub fn cases(ex: &mut Extractor, subject: NodeId) -> NodeId {
    let narrowed = ex.context.narrowed.take();
    if ex.cursor.peek() != Kind::OpenBrace {
        return NodeId::UNKNOWN;
    }
    ex.scoped(|ex| {
        ex.inside(|ex| {
            (ex.context.subject, ex.context.narrowed) = (subject, narrowed);
            ex.hooks.switch_body(ex)
        })
    })
}

/// Reads `case label:` or `case label ->`, and runs `read` on the label.
pub fn case_label(ex: &mut Extractor, read: impl FnOnce(&mut Extractor)) {
    ex.cursor.at += 1;
    if let Some(end) = ex.cursor.find(|_, kind| matches!(kind, Kind::Colon | Kind::Arrow)) {
        ex.within(ex.cursor.at..end, |ex| read(ex));
        ex.cursor.at = end + 1;
    }
}

/// Reads the labels of one case where types stand before names: constants, or a pattern such as `Type name`.
pub fn typed_labels(ex: &mut Extractor, subject: NodeId) {
    for label in ex.cursor.tokens.split_at_commas(ex.cursor.rest()) {
        ex.within(label, |ex| {
            let after_type = end_of_type(ex, ex.cursor.at).map(|end| ex.cursor.kind(end));
            if ex.cursor.rest().len() == 1
                && ex.cursor.peek() == Kind::Name
                && ex.locals.get(ex.cursor.name()).is_none()
            {
                ex.token_as(Expression::Label(subject, ex.cursor.name()));
            } else if matches!(after_type, Some(Kind::Name | Kind::OpenParen | Kind::OpenBrace)) {
                ex.hooks.type_test(ex);
            }
            expressions(ex);
        });
    }
}

/// Reads `try (resources)` or `catch (Type name)` with its body.
pub fn try_or_catch(ex: &mut Extractor) {
    let is_catch = ex.cursor.peek() == Kind::Keyword(Keyword::Catch);
    ex.cursor.at += 1;
    if ex.cursor.peek() != Kind::OpenParen {
        return;
    }
    ex.scoped(|ex| {
        if is_catch {
            ex.hooks.parameter_list(ex, ex.cursor.group(), Owner::Function);
            ex.cursor.skip();
        } else {
            ex.inside(statements);
        }
        ex.nested(statement);
    });
}
