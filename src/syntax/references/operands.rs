//! Reads what an expression starts with: a name, a literal, a bracket or a construction.

use super::expressions::{expression, expressions, expressions_until};
use super::statements::{block, statement};
use super::typed_declarations::end_of_type;
use super::types::type_expression;
use super::{Extractor, calls, control, definitions, lambdas, postfix};
use crate::base::{Expression, List, Name, NodeId, Operator, Usage};
use crate::syntax::language::Keyword;
use crate::syntax::token::Kind;

/// The types of the numbers `1L` and `1f`.
const LONG: Name = Name::constant("long");
const FLOAT: Name = Name::constant("float");

/// Reads an operand with its prefix operators and its chain of members and calls.
pub fn operand(ex: &mut Extractor) -> NodeId {
    let start = ex.cursor.at;
    loop {
        if definitions::read_reached(ex) {
            return NodeId::UNKNOWN;
        }
        if let Some(header) = lambdas::header(ex) {
            let lambda = ex.hooks.lambda(ex, header);
            return postfix::chain(ex, lambda);
        }
        if !at_prefix_operator(ex) {
            break;
        }
        ex.cursor.at += 1;
    }
    let after_prefixes = ex.cursor.at;
    let mut primary = primary(ex);
    if ex.cursor.at == after_prefixes {
        return NodeId::UNKNOWN;
    }
    if ex.has_known_paths
        && ex.cursor.at == after_prefixes + 1
        && matches!(ex.cursor.kind(after_prefixes), Kind::Name | Kind::Keyword(Keyword::This))
    {
        primary = ex.hooks.known_path(ex, after_prefixes).unwrap_or(primary);
    }
    let value = postfix::chain(ex, primary);
    match ex.cursor.kind(start) {
        _ if after_prefixes > start && ex.rules.exact_types => ex.hooks.prefixed(ex, start..after_prefixes, value),
        Kind::Bang => ex.emit(Expression::Literal(ex.rules.literals.boolean)),
        Kind::Keyword(Keyword::Await) | Kind::LeftArrow => ex.derive(value, Expression::Unwrap),
        Kind::Keyword(Keyword::Other) if after_prefixes > start => NodeId::UNKNOWN,
        _ => value,
    }
}

fn at_prefix_operator(ex: &Extractor) -> bool {
    match ex.cursor.peek() {
        Kind::Operator | Kind::Star | Kind::Ampersand | Kind::Bang | Kind::Ellipsis | Kind::LeftArrow => true,
        Kind::Keyword(Keyword::Await | Keyword::Modifier) => true,
        Kind::Keyword(Keyword::Other) => ex.hooks.is_prefix_keyword(ex.cursor.text()),
        _ => false,
    }
}

fn primary(ex: &mut Extractor) -> NodeId {
    let literals = &ex.rules.literals;
    match ex.cursor.peek() {
        Kind::Name => name(ex),
        Kind::Integer | Kind::Float | Kind::Char | Kind::String
            if ex.rules.exact_types
                && let Some(literal) = ex.hooks.literal(ex) =>
        {
            literal
        }
        Kind::Integer if ex.cursor.text().ends_with(['L', 'l']) => ex.token_as(Expression::Literal(LONG)),
        Kind::Integer => ex.token_as(Expression::Literal(literals.integer)),
        Kind::Float if ex.cursor.text().ends_with(['F', 'f']) => ex.token_as(Expression::Literal(FLOAT)),
        Kind::Float => ex.token_as(Expression::Literal(literals.float)),
        Kind::Char => ex.token_as(Expression::Literal(literals.character)),
        Kind::String => string(ex),
        Kind::Keyword(Keyword::Boolean) => ex.token_as(Expression::Literal(literals.boolean)),
        Kind::Keyword(Keyword::Null) => ex.token_as(Expression::Null),
        Kind::Keyword(Keyword::This) => {
            ex.token_as(ex.anonymous_base.known().map_or(Expression::This, Expression::Instance))
        }
        Kind::Keyword(Keyword::Super) => ex.token_as(Expression::Super),
        Kind::Keyword(Keyword::Primitive) => ex.token_as(Expression::Primitive(ex.cursor.name())),
        Kind::Keyword(Keyword::New) => construction(ex),
        Kind::Keyword(Keyword::Switch) => control::switch(ex),
        Kind::Keyword(Keyword::If | Keyword::Let | Keyword::Return | Keyword::For) if ex.rules.block_values => {
            ex.nested(statement)
        }
        Kind::Scope => ex.hooks.operand(ex).unwrap_or_else(|| {
            ex.cursor.at += 1;
            ex.nested(primary)
        }),
        Kind::Less | Kind::Keyword(_) => ex.hooks.operand(ex).unwrap_or_default(),
        Kind::OpenParen if ex.rules.contextual_types => ex.hooks.operand(ex).unwrap_or_default(),
        Kind::OpenParen => parenthesized(ex),
        Kind::OpenSquare => ex.hooks.operand(ex).unwrap_or_else(|| array_literal(ex)),
        Kind::OpenBrace if ex.context.in_condition => NodeId::UNKNOWN,
        Kind::OpenBrace if ex.rules.block_values => block(ex),
        Kind::OpenBrace => ex.hooks.untyped_literal(ex),
        _ => NodeId::UNKNOWN,
    }
}

/// Reads a name. A local stands for the node of its value.
pub fn name(ex: &mut Extractor) -> NodeId {
    let (name, usage) = (ex.cursor.name(), postfix::usage(ex));
    // Python's `name := value`. Go's is a statement, and is read before this.
    if ex.cursor.ahead(1) == Kind::Define {
        ex.cursor.at += 2;
        let value = expression(ex);
        ex.locals.bind(name, value);
        ex.function_wide.push(name);
        return value;
    }
    let key = if usage == Usage::Call { ex.hooks.local_callee(name) } else { name };
    if let Some(local) = ex.locals.get(key) {
        let is_type = matches!(
            ex.facts.expression(local.value),
            Expression::TypeParameter { .. } | Expression::Operator(Operator::Alias, ..)
        );
        if is_type || matches!(usage, Usage::Value | Usage::Call) || ex.cursor.ahead(1) == Kind::OpenBrace {
            ex.cursor.at += 1;
            return local.value;
        }
    }
    if usage == Usage::Call {
        if ex.rules.cast_functions.contains(&name) {
            return cast_call(ex);
        }
        if ex.special_names.contains(&name)
            && let Some(value) = ex.hooks.special_call(ex)
        {
            return value;
        }
        if let Some(base) = ex.anonymous_base.known() {
            return ex.token_as(Expression::Inherited(base, name));
        }
    }
    ex.token_as(if ex.rules.own_type == Some(name) { Expression::OwnType } else { Expression::Name(name, usage) })
}

/// Reads `cast(Type, x)` or `make(Type)`.
fn cast_call(ex: &mut Extractor) -> NodeId {
    ex.cursor.at += 1;
    // Go's `new` also takes a value.
    let inside = ex.cursor.group();
    let ends_in_call = ex.cursor.tokens.kind_before(inside.end) == Kind::CloseParen
        && ex.cursor.tokens.kind(inside.start) == Kind::Name;
    if ends_in_call && ex.cursor.tokens.split_at_commas(inside).count() == 1 {
        return ex.inside(expressions);
    }
    let target = ex.inside(|ex| {
        let target = type_expression(ex);
        expressions(ex);
        target
    });
    ex.derive(target, Expression::Instance)
}

/// Reads a string literal, with the code that is interpolated into it.
fn string(ex: &mut Extractor) -> NodeId {
    ex.cursor.at += 1;
    while !ex.at_new_statement() {
        match ex.cursor.peek() {
            Kind::String => ex.cursor.at += 1,
            Kind::OpenParen if ex.cursor.text() != "(" => _ = ex.inside(expressions),
            _ => break,
        }
    }
    ex.emit(Expression::Literal(ex.rules.literals.string))
}

fn array_literal(ex: &mut Extractor) -> NodeId {
    let first = calls::bracketed_items(ex, NodeId::UNKNOWN).first().copied().unwrap_or_default();
    // A comprehension is an array already.
    if matches!(ex.facts.expression(first), Expression::Array(_)) { first } else { ex.emit(Expression::Array(first)) }
}

/// Reads the inside of a literal in braces, where a word before `binder` is a key and refers to nothing.
pub fn entries(ex: &mut Extractor, binder: Kind) {
    while ex.cursor.has_more() {
        // Generated tables hold millions of these, and they name nothing.
        if matches!(ex.cursor.peek(), Kind::Integer | Kind::Float | Kind::Char) && ex.cursor.ahead(1) == Kind::Comma {
            ex.cursor.at += 2;
            continue;
        }
        if ex.cursor.peek().is_word() && ex.cursor.ahead(1) == binder && !definitions::read_reached(ex) {
            ex.cursor.at += 2;
        }
        expressions_until(ex, Kind::Comma);
        ex.cursor.at += 1;
    }
}

fn parenthesized(ex: &mut Extractor) -> NodeId {
    if ex.rules.casts && at_cast(ex) {
        let target = ex.inside(type_expression);
        ex.nested(operand);
        let value = ex.derive(target, Expression::Instance);
        return ex.exactly(Operator::Cast, value);
    }
    let items = calls::bracketed_items(ex, NodeId::UNKNOWN);
    ex.emit_tuple(&items)
}

/// Whether `(Type) value` starts here.
pub fn at_cast(ex: &Extractor) -> bool {
    let close = ex.cursor.tokens.mate(ex.cursor.at);
    if end_of_type(ex, ex.cursor.at + 1) != Some(close) {
        return false;
    }
    match ex.cursor.kind(close + 1) {
        Kind::Keyword(Keyword::Instanceof) => false,
        Kind::Name | Kind::Keyword(_) | Kind::String | Kind::Integer | Kind::Float | Kind::Char | Kind::Bang => true,
        // `(f)(x)` may call a function, but far more often it is a cast.
        Kind::OpenParen => true,
        _ => ex.cursor.kind(close - 1) != Kind::Name,
    }
}

/// Reads `new Type(arguments)` with the braces that may follow, or `new Type[size]`.
pub fn construction(ex: &mut Extractor) -> NodeId {
    ex.cursor.at += 1;
    // C++'s `new (place) Type`
    if ex.rules.exact_types && ex.cursor.peek() == Kind::OpenParen {
        ex.inside(expressions);
    }
    let class = match ex.cursor.peek() {
        Kind::Name => ex.hooks.constructed_class(ex),
        Kind::OpenParen | Kind::Keyword(Keyword::This) if ex.rules.contextual_types => ex.hooks.constructed_class(ex),
        Kind::Keyword(Keyword::Primitive) => ex.token_as(Expression::Primitive(ex.cursor.name())),
        _ => return NodeId::UNKNOWN,
    };
    let object = match ex.cursor.peek() {
        Kind::OpenSquare => return array_construction(ex, class),
        Kind::OpenParen => calls::call(ex, class, Expression::New),
        Kind::OpenBrace if ex.rules.exact_types => return calls::call(ex, class, Expression::New),
        _ => ex.emit(Expression::New(class, List::default())),
    };
    if ex.cursor.peek() == Kind::OpenBrace {
        ex.hooks.construction_body(ex, class);
    }
    object
}

fn array_construction(ex: &mut Extractor, element: NodeId) -> NodeId {
    let mut array = element;
    while matches!(ex.cursor.peek(), Kind::OpenSquare | Kind::OpenBrace) {
        if ex.cursor.peek() == Kind::OpenSquare {
            array = ex.emit(Expression::Array(array));
        }
        ex.inside(expressions);
    }
    ex.emit(Expression::Instance(array))
}

/// Reads the braces that open here as the body of an anonymous subclass of `base`.
pub fn anonymous_class(ex: &mut Extractor, base: NodeId) {
    let outer = std::mem::replace(&mut ex.anonymous_base, base);
    block(ex);
    ex.anonymous_base = outer;
}
