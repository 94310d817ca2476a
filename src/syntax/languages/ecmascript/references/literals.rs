//! Object and array literals, and lists of arguments. Each hands the type that is expected of it on to its parts.

use smallvec::SmallVec;

use super::objects::{self, MOST_FIELDS};
use crate::base::{DefinitionKind, Expression, Name, NodeId};
use crate::syntax::language::Keyword;
use crate::syntax::references::expressions::{expression, expressions_until};
use crate::syntax::references::{Cursor, Extractor, Nodes, calls, definitions};
use crate::syntax::token::Kind;

/// Later arguments get no expected type, and a longer array is no tuple.
const MOST_ITEMS: usize = 8;

/// Whether the item that starts here may be a function, or a literal with one in it. Others need no expected type.
fn may_hold_function(cursor: &Cursor) -> bool {
    let is_sign = |kind| matches!(kind, Kind::FatArrow | Kind::OpenBrace | Kind::Keyword(Keyword::Function));
    matches!(cursor.peek(), Kind::OpenParen | Kind::OpenSquare | Kind::Less)
        || cursor.find(|_, kind| kind == Kind::Comma || is_sign(kind)).is_some_and(|at| is_sign(cursor.kind(at)))
}

pub fn arguments(ex: &mut Extractor, callee: NodeId) -> Nodes {
    let mut objects = SmallVec::<[usize; 4]>::new();
    let mut items = calls::items_in_context(ex, |ex, earlier| {
        let is_whole = matches!(ex.cursor.kind(ex.cursor.after_group()), Kind::Comma | Kind::End);
        objects.extend((ex.cursor.peek() == Kind::OpenBrace && is_whole).then_some(earlier.len()));
        let is_wanted = callee.known().is_some() && earlier.len() < MOST_ITEMS && may_hold_function(&ex.cursor);
        is_wanted.then(|| (ex.emit_list(earlier, |it| Expression::NextArgument(callee, it)), Expression::ASSIGNED))
    });
    // Even an object of which no field is known chooses among overloads.
    for at in objects {
        items[at] = items[at].known().unwrap_or_else(|| ex.emit_list(&[], Expression::Intersection));
    }
    items
}

/// Reads the `[a, b]` that opens here. A short one is a tuple.
pub fn array(ex: &mut Extractor) -> NodeId {
    let (expected, mut spreads) = (ex.expected(), Vec::new());
    let mut items = ex.inside(|ex| {
        calls::items_in_context(ex, |ex, earlier| {
            spreads.extend((ex.cursor.peek() == Kind::Ellipsis).then_some(earlier.len()));
            let whole = expected.known().filter(|_| may_hold_function(&ex.cursor))?;
            Some((ex.emit(Expression::Part(whole, earlier.len() as u32)), Expression::ASSIGNED))
        })
    });
    let is_tuple = spreads.is_empty() && (2..=MOST_ITEMS).contains(&items.len());
    items.truncate(MOST_ITEMS);
    for spread in spreads.into_iter().take_while(|&at| at < MOST_ITEMS) {
        items[spread] = ex.derive(items[spread], Expression::Element);
    }
    if is_tuple && items.iter().any(|&item| is_telling(ex, item)) {
        return ex.emit_list(&items, Expression::Tuple);
    }
    items.dedup();
    let element = match items[..] {
        [] => NodeId::UNKNOWN,
        [only] => only,
        _ => ex.emit_list(&items, Expression::Union),
    };
    ex.emit(Expression::Array(element))
}

fn is_telling(ex: &Extractor, value: NodeId) -> bool {
    ex.facts.is_informative(value) && !matches!(ex.facts.expression(value), Expression::Literal(_))
}

/// Reads the `{ key: value, name, ...others }` that opens here.
pub fn object(ex: &mut Extractor) -> NodeId {
    let expected = ex.expected();
    let mut parts = ex.inside(|ex| {
        let mut parts = Nodes::new();
        while ex.cursor.has_more() {
            let part = entry(ex, expected, parts.len() <= MOST_FIELDS);
            parts.extend(part.known());
            expressions_until(ex, Kind::Comma);
            ex.cursor.at += 1;
        }
        parts
    });
    // A later entry replaces an earlier one.
    parts.reverse();
    objects::intersection(ex, &parts)
}

fn entry(ex: &mut Extractor, expected: NodeId, is_wanted: bool) -> NodeId {
    let Some((name, value)) = defined_entry(ex, expected).or_else(|| plain_entry(ex, expected)) else {
        let spread = if ex.cursor.eat(Kind::Ellipsis) { expression(ex) } else { NodeId::UNKNOWN };
        return if is_wanted && is_telling(ex, spread) { spread } else { NodeId::UNKNOWN };
    };
    if is_wanted && is_telling(ex, value) { ex.emit(Expression::Field(name, value)) } else { NodeId::UNKNOWN }
}

/// Reads a method, or a key whose value is or holds a definition.
fn defined_entry(ex: &mut Extractor, expected: NodeId) -> Option<(Name, NodeId)> {
    let index = ex.pending.next_definition().filter(|&index| ex.parsed.shapes[index].whole.start == ex.cursor.at)?;
    let definition = &ex.parsed.definitions[index];
    let name = Name::of(&definition.name);
    let own = expected_of_key(ex, expected, name);
    let is_read = ex.scoped(|ex| {
        super::paths::declare_object_as_receiver(ex, index, expected);
        ex.expecting(own, definitions::read_reached)
    });
    is_read.then(|| match definition.kind {
        DefinitionKind::Function | DefinitionKind::Class => (name, ex.emit(Expression::Definition(index as u32))),
        _ => (name, ex.facts.signature(index).value),
    })
}

fn plain_entry(ex: &mut Extractor, expected: NodeId) -> Option<(Name, NodeId)> {
    let (key, next) = (ex.cursor.peek(), ex.cursor.kind(ex.cursor.after_group()));
    if key.is_word() && matches!(next, Kind::Comma | Kind::End) {
        return Some((ex.cursor.name(), expression(ex)));
    }
    if next != Kind::Colon {
        return None;
    }
    let name = match key {
        Kind::OpenSquare => objects::computed_name(ex).unwrap_or_default(),
        _ => ex.cursor.tokens.plain_string(ex.cursor.at).map_or_else(|| ex.cursor.name(), Name::of),
    };
    if key == Kind::OpenSquare {
        ex.inside(expression);
    } else {
        ex.cursor.at += 1;
    }
    ex.cursor.at += 1;
    let is_wanted = expected.known().is_some() && may_hold_function(&ex.cursor);
    let own = if is_wanted { expected_of_key(ex, expected, name) } else { NodeId::UNKNOWN };
    Some((name, ex.expecting(own, expression)))
}

fn expected_of_key(ex: &mut Extractor, object: NodeId, key: Name) -> NodeId {
    ex.derive(object, |object| Expression::Property(object, key))
}
