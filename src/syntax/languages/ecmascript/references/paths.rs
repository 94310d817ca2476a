//! `this` and paths such as `this.parent`, which are kept among the locals while more is known of them than their
//! declarations say.

use std::ops::Range;

use crate::base::{DefinitionKind, Expression, Name, NodeId, Traits};
use crate::syntax::language::Keyword;
use crate::syntax::references::Extractor;
use crate::syntax::references::types::type_expression;
use crate::syntax::token::{Kind, Tokens};

/// The most members in a path that is narrowed.
const MOST_STEPS: usize = 3;
/// After so many tests of a local, what is known of its paths is lost.
const MOST_TESTS: usize = 16;
const RECEIVER: Name = Expression::RECEIVER;

/// `a`, `this` or `a.b.c`
pub fn is_path(tokens: &Tokens, range: &Range<usize>) -> bool {
    let is_step = |dot| tokens.kind(dot) == Kind::Dot && tokens.kind(dot + 1).is_word();
    matches!(tokens.kind(range.start), Kind::Name | Kind::Keyword(Keyword::This))
        && range.len() % 2 == 1
        && (range.start + 1..range.end).step_by(2).all(is_step)
}

/// The key among the locals of the path in `range`, if that is one.
pub fn key(ex: &Extractor, range: Range<usize>) -> Option<Name> {
    if range.len() > 2 * MOST_STEPS + 1 || !is_path(ex.cursor.tokens, &range) {
        return None;
    }
    let root = ex.cursor.name_at(range.start);
    if range.len() == 1 && ex.locals.get(root).is_some() {
        return Some(root);
    }
    Some(
        (range.start + 2..range.end)
            .step_by(2)
            .fold(key_of_root(ex, range.start), |key, at| step(key, ex.cursor.name_at(at))),
    )
}

/// A local that hides another of its name has other paths, but one that is narrowed keeps them.
fn key_of_root(ex: &Extractor, root: usize) -> Name {
    if ex.cursor.tokens.kind(root) != Kind::Name {
        return RECEIVER;
    }
    let name = ex.cursor.name_at(root);
    let wider = |&node: &NodeId| match ex.facts.expression(node) {
        Expression::Narrowed(wider, _) => Some(wider),
        _ => None,
    };
    let declared = std::iter::successors(ex.locals.get(name).map(|local| local.value), wider).take(MOST_TESTS).last();
    step(name, Name(declared.map_or(0, |value| u64::from(value.0) + 1)))
}

fn step(key: Name, member: Name) -> Name {
    Name(key.0.rotate_left(21) ^ member.0)
}

/// Reads on through the longest path from the token `root` that is among the locals, and gives its value.
pub fn known_path(ex: &mut Extractor, root: usize) -> Option<NodeId> {
    let (mut key, mut end) = (key_of_root(ex, root), root + 1);
    let mut longest = ex.locals.get(key).map(|local| (local.value, end));
    while end <= root + 2 * MOST_STEPS && ex.cursor.kind(end) == Kind::Dot && ex.cursor.kind(end + 1).is_word() {
        (key, end) = (step(key, ex.cursor.name_at(end + 1)), end + 2);
        longest = ex.locals.get(key).map(|local| (local.value, end)).or(longest);
    }
    // A call must stay that of a name, and an assignment ends what was known.
    let (value, end) = longest.filter(|&(_, end)| !matches!(ex.cursor.kind(end), Kind::OpenParen | Kind::Assign))?;
    ex.cursor.at = end;
    Some(value)
}

pub fn bind(ex: &mut Extractor, key: Name, value: NodeId) {
    if ex.locals.get(key).is_some() {
        ex.locals.narrow(key, value);
    } else {
        ex.has_known_paths = true;
        ex.locals.bind(key, value);
    }
}

/// The type that a list of parameters declares for `this`.
pub fn receiver_type(ex: &mut Extractor, parameters: Range<usize>) -> Option<NodeId> {
    let tokens = ex.cursor.tokens;
    let first_two = (tokens.kind(parameters.start), tokens.kind(parameters.start + 1));
    (first_two == (Kind::Keyword(Keyword::This), Kind::Colon))
        .then(|| ex.within(parameters.start + 2..parameters.end, type_expression))
}

/// Gives `this` in a function that is no arrow its `written` type, or else the one that its `expected` type has for it.
pub fn declare_receiver(ex: &mut Extractor, written: Option<NodeId>, expected: NodeId) {
    let object = match (written, expected.known()) {
        (Some(written), _) => ex.derive(written, Expression::Instance),
        (None, Some(expected)) => {
            let usual = ex.locals.get(RECEIVER).map(|local| local.value).unwrap_or_else(|| ex.emit(Expression::This));
            let from_context = ex.emit(Expression::Property(expected, RECEIVER));
            ex.emit(Expression::Narrowed(usual, from_context))
        }
        (None, None) => return,
    };
    bind(ex, RECEIVER, object);
}

/// In a method of an object literal whose type is written, `this` has that type.
pub fn declare_object_as_receiver(ex: &mut Extractor, method: usize, expected: NodeId) {
    let definition = &ex.parsed.definitions[method];
    if definition.kind != DefinitionKind::Function || definition.traits.has(Traits::ARROW) {
        return;
    }
    if matches!(ex.facts.expression(expected), Expression::Name(..) | Expression::Member(..) | Expression::Apply(..)) {
        let object = ex.emit(Expression::Instance(expected));
        bind(ex, RECEIVER, object);
    } else {
        ex.locals.hide(RECEIVER);
    }
}

/// A class and a declared function have a `this` of their own.
pub fn enter_definition(ex: &mut Extractor, index: usize) {
    let is_declared =
        ex.cursor.tokens.kind_before(ex.parsed.shapes[index].name.start) == Kind::Keyword(Keyword::Function);
    if is_declared || ex.parsed.definitions[index].kind == DefinitionKind::Class {
        ex.locals.hide(RECEIVER);
    }
}
