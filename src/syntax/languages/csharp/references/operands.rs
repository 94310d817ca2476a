//! Reads an operand of C#, with the operators before it and the chain after it.

use super::{constants, construction, expected_type, is_connecting_word, lambdas, literal, operation, queries};
use crate::base::{Constant, Expression, Name, NodeId, Operation};
use crate::syntax::language::Keyword;
use crate::syntax::references::expressions::{expression, expressions};
use crate::syntax::references::{Extractor, operands, postfix, types};
use crate::syntax::token::Kind;

pub fn unary(ex: &mut Extractor) -> NodeId {
    if let Some(lambda) = lambdas::lambda(ex) {
        return lambda;
    }
    let primary = match ex.cursor.peek() {
        Kind::Name if queries::is_at_start(ex) => return queries::query(ex),
        Kind::Operator | Kind::Star | Kind::Ampersand | Kind::Bang => return prefixed(ex),
        Kind::Keyword(Keyword::Await | Keyword::Modifier | Keyword::In) => return prefixed(ex),
        Kind::OpenParen if is_at_cast(ex) => {
            let target = ex.inside(types::single_type);
            ex.expecting(target, |ex| ex.nested(unary));
            return ex.derive(target, Expression::Instance);
        }
        Kind::OpenBrace => {
            let object = expected_type(ex);
            construction::initializer(ex, object);
            return NodeId::UNKNOWN;
        }
        Kind::OpenParen => parenthesized(ex),
        Kind::OpenSquare => construction::collection(ex),
        Kind::Integer | Kind::Float => constants::number(ex, false),
        Kind::String if ex.cursor.ahead(1) == Kind::Name && ex.cursor.tokens.text(ex.cursor.at + 1) == "u8" => {
            bytes(ex)
        }
        Kind::Keyword(Keyword::New) => construction::construction(ex),
        Kind::Keyword(Keyword::Other) => keyword(ex),
        _ => {
            let operand = plain(ex);
            return after_increment(ex, operand);
        }
    };
    let operand = postfix::chain(ex, primary);
    after_increment(ex, operand)
}

/// Reads what the shared reader knows.
fn plain(ex: &mut Extractor) -> NodeId {
    let is_interpolated =
        ex.cursor.peek() == Kind::String && matches!(ex.cursor.text().as_bytes(), [b'$', ..] | [b'@', b'$', ..]);
    let operand = operands::operand(ex);
    match constants::of(ex, operand) {
        // A variable that starts as a constant is none.
        Some(constant) => ex.emit(Expression::Literal(constant.type_name())),
        None if is_interpolated && matches!(ex.facts.expression(operand), Expression::Literal(_)) => {
            constants::emit(ex, Constant::INTERPOLATED)
        }
        None => operand,
    }
}

fn after_increment(ex: &mut Extractor, operand: NodeId) -> NodeId {
    if ex.cursor.peek() == Kind::Operator && matches!(ex.cursor.text(), "++" | "--") {
        ex.cursor.at += 1;
    }
    operand
}

fn prefixed(ex: &mut Extractor) -> NodeId {
    let operator = ex.cursor.text();
    ex.cursor.at += 1;
    if operator == "-" && matches!(ex.cursor.peek(), Kind::Integer | Kind::Float) && ex.cursor.ahead(1) != Kind::Dot {
        return constants::number(ex, true);
    }
    let operand = ex.expecting(NodeId::UNKNOWN, |ex| ex.nested(unary));
    let (tokens, at) = (ex.cursor.tokens, ex.cursor.at);
    match operator {
        // Nearly every `!` is a condition, whose type nothing asks for.
        "!" if tokens.kind(at) == Kind::CloseParen && tokens.kind(at + 1) == Kind::Dot => {
            operation(ex, Operation::Unary(b'!'), &[operand])
        }
        "-" | "+" | "~" => operation(ex, Operation::Unary(operator.as_bytes()[0]), &[operand]),
        "await" => ex.derive(operand, Expression::Unwrap),
        "!" => literal(ex, "bool"),
        "^" => literal(ex, "Index"),
        ".." => literal(ex, "Range"),
        _ => operand,
    }
}

fn is_at_cast(ex: &Extractor) -> bool {
    let next = ex.cursor.after_group();
    let continues = match ex.cursor.kind(next) {
        Kind::Keyword(Keyword::As | Keyword::Switch | Keyword::In) => true,
        Kind::Name => is_connecting_word(&ex.cursor, next),
        Kind::Bang => ex.cursor.kind(next + 1) == Kind::Dot,
        _ => false,
    };
    !continues && operands::at_cast(ex)
}

/// `(value)` or `(a, Name: b)`
fn parenthesized(ex: &mut Extractor) -> NodeId {
    let expected = ex.context.argument;
    let is_tuple = ex.cursor.tokens.split_at_commas(ex.cursor.group()).nth(1).is_some();
    if is_tuple {
        return construction::named_values(ex, Kind::Colon);
    }
    ex.inside(|ex| {
        ex.context.argument = expected;
        expressions(ex)
    })
}

fn keyword(ex: &mut Extractor) -> NodeId {
    let word = ex.cursor.text();
    if word == "else" {
        return NodeId::UNKNOWN;
    }
    ex.cursor.at += 1;
    if word == "throw" {
        ex.expecting(NodeId::UNKNOWN, expression);
        return ex.emit(Expression::Literal(Expression::NEVER));
    } else if ex.cursor.peek() != Kind::OpenParen {
        return if word == "default" { operation(ex, Operation::Default, &[]) } else { NodeId::UNKNOWN };
    }
    let inside =
        ex.inside(if matches!(word, "default" | "typeof" | "sizeof") { types::single_type } else { expressions });
    match word {
        "default" => ex.derive(inside, Expression::Instance),
        "typeof" => literal(ex, "Type"),
        "sizeof" => literal(ex, "int"),
        "nameof" => literal(ex, "string"),
        _ => inside,
    }
}

/// `"text"u8`
fn bytes(ex: &mut Extractor) -> NodeId {
    ex.cursor.at += 2;
    let [span, byte] = ["ReadOnlySpan", "byte"].map(|name| ex.emit(Expression::Primitive(Name::of(name))));
    let bytes = ex.emit_list(&[byte], |byte| Expression::Apply(span, byte));
    ex.emit(Expression::Instance(bytes))
}
