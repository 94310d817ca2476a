//! Reads C#'s query syntax, as in `from a in b where c select d`.

use super::operation;
use crate::base::{Expression, NodeId, Operation};
use crate::syntax::language::Keyword;
use crate::syntax::references::expressions::expression;
use crate::syntax::references::typed_declarations::end_of_type;
use crate::syntax::references::{Extractor, types};
use crate::syntax::token::Kind;

const IN: Kind = Kind::Keyword(Keyword::In);

pub fn is_clause(word: &str) -> bool {
    matches!(word, "from" | "let" | "where" | "join" | "on" | "equals" | "into" | "orderby" | "select" | "group" | "by")
}

pub fn is_at_start(ex: &Extractor) -> bool {
    let is_typed = || end_of_type(ex, ex.cursor.at + 1).is_some_and(|name| ex.cursor.kind(name + 1) == IN);
    ex.cursor.ahead(1).is_word() && ex.cursor.text() == "from" && (ex.cursor.ahead(2) == IN || is_typed())
}

pub fn query(ex: &mut Extractor) -> NodeId {
    ex.scoped(|ex| ex.expecting(NodeId::UNKNOWN, clauses))
}

fn clauses(ex: &mut Extractor) -> NodeId {
    let mut source = None;
    // What the last clause gives for each element, and the sequence that a `join` has just named.
    let (mut element, mut joined) = (NodeId::UNKNOWN, None);
    loop {
        let word = ex.cursor.text();
        if !is_clause(word) {
            return operation(ex, Operation::Select, &[source.unwrap_or_default(), element]);
        }
        ex.cursor.at += 1;
        match word {
            "from" | "join" => {
                let (sequence, variable) = range_variable(ex);
                source.get_or_insert(sequence);
                joined = (word == "join").then_some(variable);
            }
            "let" => {
                let name = ex.cursor.name();
                ex.cursor.at += 2;
                let value = expression(ex);
                ex.locals.declare(name, value);
            }
            "into" => {
                let group =
                    joined.take().map(|variable| operation(ex, Operation::Select, &[NodeId::UNKNOWN, variable]));
                ex.locals.declare(ex.cursor.name(), group.unwrap_or(element));
                ex.cursor.at += 1;
            }
            "select" | "group" => (element, joined) = (expression(ex), None),
            "by" => {
                let key = expression(ex);
                element = operation(ex, Operation::Group, &[key, element]);
            }
            "orderby" => orderings(ex),
            _ => _ = expression(ex),
        }
    }
}

fn orderings(ex: &mut Extractor) {
    loop {
        expression(ex);
        ex.cursor.at += usize::from(matches!(ex.cursor.text(), "ascending" | "descending"));
        if !ex.cursor.eat(Kind::Comma) {
            return;
        }
    }
}

/// Reads and binds `Type name in sequence`, where the type may be absent. Gives the sequence and the variable.
fn range_variable(ex: &mut Extractor) -> (NodeId, NodeId) {
    let declared = if ex.cursor.ahead(1) == IN { NodeId::UNKNOWN } else { types::single_type(ex) };
    let name = ex.cursor.name();
    ex.cursor.at += 2;
    let sequence = expression(ex);
    let variable = match declared.known() {
        Some(declared) => ex.emit(Expression::Instance(declared)),
        None => operation(ex, Operation::From, &[sequence]),
    };
    ex.locals.declare(name, variable);
    (sequence, variable)
}
