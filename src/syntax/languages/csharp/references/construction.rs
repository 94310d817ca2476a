//! Reads what makes an object in C#: `new` in all its forms, initializers, tuples and collection expressions.

use super::{expected_type, operation};
use crate::base::{Expression, List, Name, NodeId, Operation, Usage};
use crate::syntax::language::Keyword;
use crate::syntax::references::expressions::{expression, expressions, expressions_until};
use crate::syntax::references::{Extractor, Nodes, calls, types};
use crate::syntax::token::Kind;

pub fn construction(ex: &mut Extractor) -> NodeId {
    ex.cursor.at += 1;
    let class = match ex.cursor.peek() {
        Kind::OpenBrace => return named_values(ex, Kind::Assign),
        // `new[] { a, b }`
        Kind::OpenSquare => {
            ex.cursor.skip();
            let elements =
                if ex.cursor.peek() == Kind::OpenBrace { initializer(ex, NodeId::UNKNOWN) } else { NodeId::UNKNOWN };
            return ex.emit(Expression::Array(elements));
        }
        Kind::OpenParen if ex.cursor.kind(ex.cursor.after_group()) != Kind::OpenSquare => {
            let expected = expected_type(ex);
            operation(ex, Operation::Target, &[expected])
        }
        _ => element_type(ex),
    };
    let object = match ex.cursor.peek() {
        Kind::OpenSquare => array(ex, class),
        Kind::OpenParen => calls::call(ex, class, Expression::New),
        _ => ex.emit(Expression::New(class, List::default())),
    };
    if ex.cursor.peek() == Kind::OpenBrace {
        initializer(ex, object);
    }
    object
}

/// Reads the type after `new`, without the square brackets that make an array of it.
fn element_type(ex: &mut Extractor) -> NodeId {
    let mut class = match ex.cursor.peek() {
        Kind::Name => types::named_type(ex),
        Kind::OpenParen => ex.hooks.primary_type(ex).unwrap_or_default(),
        Kind::Keyword(Keyword::Primitive) => ex.token_as(Expression::Primitive(ex.cursor.name())),
        _ => NodeId::UNKNOWN,
    };
    if ex.cursor.eat(Kind::Question) {
        class = ex.hooks.nullable_type(ex, class);
    }
    class
}

fn array(ex: &mut Extractor, mut of: NodeId) -> NodeId {
    while ex.cursor.peek() == Kind::OpenSquare {
        of = array_type(ex, of);
    }
    ex.emit(Expression::Instance(of))
}

/// Reads the square brackets that open here, with the sizes in them.
pub fn array_type(ex: &mut Extractor, element: NodeId) -> NodeId {
    let has_dimensions = ex.cursor.tokens.top_level(ex.cursor.group()).any(|at| ex.cursor.kind(at) == Kind::Comma);
    ex.inside(expressions);
    if !has_dimensions {
        return ex.emit(Expression::Array(element));
    }
    let grid = ex.emit(Expression::Primitive(const { Name::constant("[,]") }));
    ex.emit_list(&[element], |element| Expression::Apply(grid, element))
}

/// `[a, ..b]`
pub fn collection(ex: &mut Extractor) -> NodeId {
    if ex.cursor.group().is_empty() {
        ex.cursor.skip();
        return operation(ex, Operation::Collection, &[]);
    }
    let expected = expected_type(ex);
    let element = ex.derive(expected, Expression::Element);
    let common = ex.inside(|ex| {
        entries(ex, |ex| {
            if ex.cursor.text() != ".." {
                return ex.expecting(element, expression);
            }
            ex.cursor.at += 1;
            let spread = expression(ex);
            ex.derive(spread, Expression::Element)
        })
    });
    operation(ex, Operation::Collection, &[common])
}

/// Reads `{ Member = a, [key] = b, element, { key, value } }`, and gives what the elements have in common.
pub fn initializer(ex: &mut Extractor, object: NodeId) -> NodeId {
    let mut element = None;
    let is_constructed = matches!(ex.facts.expression(object), Expression::New(..));
    ex.inside(|ex| {
        entries(ex, |ex| {
            let is_assigned = ex.cursor.kind(ex.cursor.after_group()) == Kind::Assign;
            let target = match ex.cursor.peek() {
                Kind::Name if is_assigned && object.known().is_none() => ex.skip_unknown(),
                Kind::Name if is_assigned => ex.token_as(Expression::Member(object, ex.cursor.name(), Usage::Value)),
                Kind::OpenSquare if is_assigned => {
                    let key = ex.inside(expressions);
                    ex.emit(Expression::Index(object, key))
                }
                _ if is_constructed && has_lambda(ex) => return added(ex, object),
                Kind::OpenBrace => return ex.inside(|ex| key_and_value(ex, object)),
                _ => *element.get_or_insert_with(|| ex.derive(object, Expression::Element)),
            };
            ex.cursor.eat(Kind::Assign);
            ex.expecting(target, expression)
        })
    })
}

/// Whether the entry here is a lambda, or a list in braces that holds one.
fn has_lambda(ex: &Extractor) -> bool {
    let tokens = ex.cursor.tokens;
    match ex.cursor.peek() {
        Kind::OpenBrace => tokens.top_level(ex.cursor.group()).any(|at| tokens.kind(at) == Kind::FatArrow),
        _ => ex.cursor.kind(ex.cursor.after_group()) == Kind::FatArrow,
    }
}

/// Reads an entry as the arguments of the object's `Add`, which tells a lambda its type.
fn added(ex: &mut Extractor, object: NodeId) -> NodeId {
    let add = ex.emit(Expression::Property(object, const { Name::constant("Add") }));
    let arguments = if ex.cursor.peek() == Kind::OpenBrace {
        calls::bracketed_items(ex, add)
    } else {
        let outer = ex.context.argument.replace((add, 0));
        let only = expression(ex);
        ex.context.argument = outer;
        Nodes::from_elem(only, 1)
    };
    ex.emit_list(&arguments, |arguments| Expression::Call(add, arguments));
    NodeId::UNKNOWN
}

fn key_and_value(ex: &mut Extractor, object: NodeId) -> NodeId {
    let key = expression(ex);
    if ex.cursor.eat(Kind::Comma) {
        let value = ex.derive(object, |object| Expression::Index(object, key));
        ex.expecting(value, |ex| entries(ex, expression));
    }
    expressions_until(ex, Kind::End);
    NodeId::UNKNOWN
}

/// Runs `read` on each entry between commas, and gives what the first few have in common.
fn entries(ex: &mut Extractor, mut read: impl FnMut(&mut Extractor) -> NodeId) -> NodeId {
    const COMPARED: usize = 4;
    let (mut common, mut count) = (None, 0);
    while ex.cursor.has_more() {
        // Generated tables hold millions of numbers, and they name nothing.
        let is_number = matches!(ex.cursor.peek(), Kind::Integer | Kind::Float | Kind::Char);
        if is_number && count > 0 && ex.cursor.ahead(1) == Kind::Comma {
            ex.cursor.at += 2;
            continue;
        }
        let entry = read(ex);
        count += 1;
        if count <= COMPARED && common != Some(entry) {
            common = Some(common.map_or(entry, |earlier| ex.emit(Expression::Either(earlier, entry))));
        }
        expressions_until(ex, Kind::Comma);
        ex.cursor.at += 1;
    }
    common.unwrap_or_default()
}

/// Reads the brackets of a tuple or an anonymous object. A part is named before `binder`, or else by its last name.
pub fn named_values(ex: &mut Extractor, binder: Kind) -> NodeId {
    let expected = ex.context.argument.filter(|it| it.1 == Expression::ASSIGNED).map_or(NodeId::UNKNOWN, |it| it.0);
    let parts = ex.inside(|ex| {
        let mut parts = Nodes::new();
        while ex.cursor.has_more() {
            let mut name = None;
            if ex.cursor.peek() == Kind::Name && ex.cursor.ahead(1) == binder {
                name = Some(ex.cursor.at);
                ex.cursor.at += 2;
            }
            let mut wanted = NodeId::UNKNOWN;
            if matches!((ex.cursor.peek(), ex.cursor.ahead(1)), (Kind::Keyword(Keyword::New), Kind::OpenParen)) {
                wanted = ex.derive(expected, |tuple| Expression::Part(tuple, parts.len() as u32));
            }
            let value = ex.expecting(wanted, expression);
            if name.is_none() && ex.cursor.tokens.kind_before(ex.cursor.at) == Kind::Name {
                name = Some(ex.cursor.at - 1);
            }
            parts.push(name.map_or(value, |name| ex.emit(Expression::Field(ex.cursor.name_at(name), value))));
            expressions_until(ex, Kind::Comma);
            ex.cursor.at += 1;
        }
        parts
    });
    ex.emit_list(&parts, Expression::Tuple)
}
