//! Object types without a name, and the members of a type that have none. Each is the intersection of its fields.

use super::types;
use crate::base::{DefinitionKind, Expression, Name, NodeId, Traits};
use crate::syntax::language::Keyword;
use crate::syntax::references::types::{named_type, type_expression};
use crate::syntax::references::{Extractor, Nodes, definitions};
use crate::syntax::token::Kind;

/// A larger object is data, and following it would cost more than it tells.
pub const MOST_FIELDS: usize = 24;

type Members = Vec<(Name, NodeId)>;

pub fn intersection(ex: &mut Extractor, fields: &[NodeId]) -> NodeId {
    if (1..=MOST_FIELDS).contains(&fields.len()) {
        ex.emit_list(fields, Expression::Intersection)
    } else {
        NodeId::UNKNOWN
    }
}

/// The number in the `[0]` that opens here.
pub fn position(ex: &Extractor) -> Option<u32> {
    let inside = ex.cursor.group();
    if inside.len() == 1 { ex.cursor.tokens.text(inside.start).parse().ok() } else { None }
}

/// Reads `{ name: Type; other?: Type }`. An alias whose members are definitions stands for itself.
pub fn object_type(ex: &mut Extractor) -> NodeId {
    let is_own_body = |index: u32| {
        ex.parsed.definitions[index as usize].kind == DefinitionKind::Type
            && ex.parsed.shapes[index as usize].body.start == ex.cursor.at
    };
    let has_definitions =
        ex.pending.definitions().next().is_some_and(|(_, it)| ex.cursor.group().contains(&it.name.start));
    if has_definitions && ex.facts.definition().is_some_and(is_own_body) {
        return named_body(ex);
    }
    if let Some(mapped) = mapped_type(ex) {
        return mapped;
    }
    let holder = holder_of_fields(ex);
    let mut members = ex.inside(members);
    if let Some(holder) = holder {
        record(ex, &members);
        let fields = ex.emit(Expression::FieldsOf(holder));
        return intersection(ex, &[fields]);
    }
    if members.len() > MOST_FIELDS {
        members.retain(|&(_, declared)| !matches!(ex.facts.expression(declared), Expression::Primitive(_)));
    }
    let part = |ex: &mut Extractor, (name, declared)| match name {
        Expression::CALLED => declared,
        Expression::INDEXED => ex.emit(Expression::Map(NodeId::UNKNOWN, declared)),
        _ => ex.emit(Expression::Field(name, declared)),
    };
    match members[..] {
        [only @ (Expression::CALLED | Expression::INDEXED, _)] => part(ex, only),
        _ => {
            let parts: Nodes = members.into_iter().map(|member| part(ex, member)).collect();
            intersection(ex, &parts)
        }
    }
}

/// The alias or interface that takes the members of the object type that opens here, as in `type A = B & { ... }`.
/// A value has room for only a few fields, so each takes those of the first long object type that it is made of.
fn holder_of_fields(ex: &Extractor) -> Option<u32> {
    const LONG: usize = 48;
    const FARTHEST: usize = 256;
    let (tokens, index) = (ex.cursor.tokens, ex.facts.definition()?);
    let shape = &ex.parsed.shapes[index as usize];
    let definition = &ex.parsed.definitions[index as usize];
    let written = match definition.kind {
        DefinitionKind::Type => &shape.declared_type,
        _ if definition.traits.has(Traits::INTERFACE) && tokens.kind_before(ex.cursor.at) == Kind::Ampersand => {
            &shape.supertypes
        }
        _ => return None,
    };
    let is_long = |&at: &usize| tokens.kind(at) == Kind::OpenBrace && tokens.inside(at).len() > LONG;
    (tokens.top_level(written.clone()).take(FARTHEST).find(is_long) == Some(ex.cursor.at)).then_some(index)
}

/// Reads the body of an interface or an alias, whose named members are definitions.
pub fn named_body(ex: &mut Extractor) -> NodeId {
    let members = ex.inside(members);
    record(ex, &members);
    NodeId::UNKNOWN
}

/// Makes the members fields of the definition being read. All its call signatures are one field.
fn record(ex: &mut Extractor, members: &Members) {
    let (calls, others): (Members, Members) = members.iter().partition(|(name, _)| *name == Expression::CALLED);
    others.into_iter().for_each(|(name, declared)| ex.facts.add_own_field(name, declared));
    if !calls.is_empty() {
        let signatures: Nodes = calls.into_iter().map(|(_, signature)| signature).collect();
        let all = ex.emit_list(&signatures, Expression::Union);
        ex.facts.add_own_field(Expression::CALLED, all);
    }
}

/// `{ [K in keyof T]: T[K] }` has the members of `T`.
fn mapped_type(ex: &mut Extractor) -> Option<NodeId> {
    let (tokens, inside) = (ex.cursor.tokens, ex.cursor.group());
    let open = inside.clone().take(3).find(|&at| tokens.kind(at) == Kind::OpenSquare)?;
    let (key, source) = (open + 1, open + 4);
    if (tokens.text(open + 2), tokens.text(open + 3)) != ("in", "keyof") || tokens.kind(source) != Kind::Name {
        return None;
    }
    let value = (tokens.after(open)..inside.end).take(3).find(|&at| tokens.kind(at) == Kind::Colon)? + 1;
    let is_copy = tokens.text(value) == tokens.text(source) && tokens.text(value + 2) == tokens.text(key);
    is_copy.then(|| {
        ex.cursor.skip();
        ex.within(source..source + 1, named_type)
    })
}

/// Reads the members of a type, and gives those that are no definitions and have a known type.
fn members(ex: &mut Extractor) -> Members {
    let (mut members, mut is_start) = (Members::new(), true);
    while ex.cursor.has_more() {
        let start = ex.cursor.at;
        if definitions::read_reached(ex) {
            is_start = true;
        } else if is_start || ex.cursor.starts_line() {
            members.extend(ex.scoped(member).filter(|(_, declared)| declared.known().is_some()));
            is_start = false;
        } else {
            ex.cursor.skip();
        }
        ex.cursor.ensure_progress(start);
        is_start |= matches!(ex.cursor.tokens.kind_before(ex.cursor.at), Kind::Semicolon | Kind::Comma);
    }
    members
}

fn member(ex: &mut Extractor) -> Option<(Name, NodeId)> {
    let opens_signature = |kind| matches!(kind, Kind::OpenParen | Kind::Less);
    while matches!(ex.cursor.text(), "readonly" | "+" | "-")
        && (ex.cursor.ahead(1).is_word() || ex.cursor.ahead(1) == Kind::OpenSquare)
    {
        ex.cursor.at += 1;
    }
    let (kind, tokens) = (ex.cursor.peek(), ex.cursor.tokens);
    let name = match kind {
        _ if opens_signature(kind) => return Some((Expression::CALLED, types::signature(ex))),
        Kind::Keyword(Keyword::New) if opens_signature(ex.cursor.ahead(1)) => {
            ex.cursor.at += 1;
            return Some((Expression::CONSTRUCTED, types::constructed(ex)));
        }
        Kind::OpenSquare if matches!(ex.cursor.ahead(2), Kind::Colon | Kind::Keyword(Keyword::In)) => {
            types::declare_type(ex, ex.cursor.name_at(ex.cursor.at + 1), NodeId::UNKNOWN);
            Expression::INDEXED
        }
        Kind::OpenSquare => computed_name(ex).unwrap_or_default(),
        Kind::String => Name::of(tokens.plain_string(ex.cursor.at)?),
        _ if kind.is_word() => ex.cursor.name(),
        _ => return None,
    };
    ex.cursor.skip();
    while matches!(ex.cursor.text(), "?" | "+" | "-") {
        ex.cursor.at += 1;
    }
    if opens_signature(ex.cursor.peek()) {
        return Some((name, types::signature(ex)));
    }
    ex.cursor.eat(Kind::Colon).then(|| (name, type_expression(ex)))
}

/// The name of the member that the `["name"]` or `[keys.name]` here stands for.
pub fn computed_name(ex: &Extractor) -> Option<Name> {
    let (tokens, open, inside) = (ex.cursor.tokens, ex.cursor.at, ex.cursor.group());
    if let Some(key) = tokens.string_key(open) {
        return Some(Name::of(key));
    }
    let is_path = matches!(inside.len(), 1 | 3)
        && inside.clone().zip([Kind::Name, Kind::Dot, Kind::Name]).all(|(at, kind)| tokens.kind(at) == kind);
    if !is_path || ex.locals.get(ex.cursor.name_at(inside.start)).is_some() {
        return None;
    }
    Some(Name::of(&(open..=inside.end).map(|at| tokens.text(at)).collect::<String>()))
}
