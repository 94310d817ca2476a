//! Reads types. A pointer or a reference stands for what it points to, as it has the same members.

use super::{Cursor, Extractor, Nodes};
use crate::base::{Expression, Name, NodeId, Operator, Usage};
use crate::syntax::language::Keyword;
use crate::syntax::token::Kind;

pub fn type_expression(ex: &mut Extractor) -> NodeId {
    ex.nested(|ex| {
        let node = union_or_intersection(ex);
        if ex.cursor.peek() == Kind::Keyword(Keyword::Other) { ex.hooks.keyword_after_type(ex, node) } else { node }
    })
}

/// Null has no members, so it is left out of a union.
fn union_or_intersection(ex: &mut Extractor) -> NodeId {
    ex.cursor.eat(Kind::Pipe);
    let first = single_type(ex);
    let at_operator = |cursor: &Cursor| matches!(cursor.peek(), Kind::Pipe | Kind::Ampersand) || cursor.text() == "+";
    if !at_operator(&ex.cursor) {
        return first;
    }
    let is_union = ex.cursor.peek() == Kind::Pipe;
    let mut parts = Nodes::from_elem(first, 1);
    while at_operator(&ex.cursor) {
        ex.cursor.at += 1;
        parts.push(single_type(ex));
    }
    parts.retain(|part| ex.facts.expression(*part) != Expression::Null);
    match parts[..] {
        [only] => only,
        _ if parts.iter().all(|part| part.known().is_none()) => NodeId::UNKNOWN,
        _ if is_union => ex.emit_list(&parts, Expression::Union),
        _ => ex.emit_list(&parts, Expression::Intersection),
    }
}

/// Reads one type with its prefixes and suffixes, and no union or intersection.
pub fn single_type(ex: &mut Extractor) -> NodeId {
    let start = ex.cursor.at;
    skip_prefixes(ex);
    // A name before a built-in type is a macro, as in `NONNEGATIVE int`.
    if ex.rules.exact_types && ex.cursor.peek() == Kind::Name && ex.cursor.ahead(1) == Kind::Keyword(Keyword::Primitive)
    {
        ex.cursor.at += 1;
    }
    let prefixes = start..ex.cursor.at;
    let is_global =
        ex.rules.exact_types && !prefixes.is_empty() && ex.cursor.tokens.kind_before(ex.cursor.at) == Kind::Scope;
    let mut node = if is_global && ex.cursor.peek() == Kind::Name { global_type(ex) } else { primary_type(ex) };
    let type_before_name = ex.rules.type_before_name;
    if ex.rules.arrow_members {
        node = ex.hooks.marked_type(ex, node, prefixes);
    }
    loop {
        match ex.cursor.peek() {
            Kind::OpenSquare if !ex.rules.square_generics && !ex.cursor.starts_line() => {
                node = ex.hooks.type_suffix(ex, node).unwrap_or_else(|| array_suffix(ex, node));
            }
            // A pointer to a built-in type, such as `char *`, is no value of that type.
            Kind::Star if type_before_name && matches!(ex.facts.expression(node), Expression::Primitive(_)) => {
                node = ex.emit(Expression::Array(node));
                ex.cursor.at += 1;
            }
            Kind::Star | Kind::Ampersand | Kind::Keyword(Keyword::Modifier) if type_before_name => ex.cursor.at += 1,
            Kind::Question | Kind::Logical if ex.hooks.continues_type(&ex.cursor, ex.cursor.at) => {
                ex.cursor.at += 1;
                node = ex.hooks.nullable_type(ex, node);
            }
            _ => return node,
        }
    }
}

/// Reads the `[]` of `Type[]`. Where types stand before names, the brackets may hold a size.
fn array_suffix(ex: &mut Extractor, element: NodeId) -> NodeId {
    let is_array = ex.cursor.group().is_empty() || ex.rules.type_before_name;
    let node = if is_array { ex.emit(Expression::Array(element)) } else { NodeId::UNKNOWN };
    ex.cursor.skip();
    node
}

fn skip_prefixes(ex: &mut Extractor) {
    let (cursor, prefixes) = (&mut ex.cursor, &ex.rules.type_prefixes);
    loop {
        match cursor.peek() {
            Kind::Keyword(Keyword::Class) if cursor.ahead(1) == Kind::OpenBrace => return,
            Kind::Keyword(Keyword::Modifier | Keyword::Class) => cursor.at += 1,
            Kind::Star | Kind::Ampersand | Kind::Logical | Kind::Label | Kind::Question => cursor.at += 1,
            Kind::Ellipsis | Kind::Scope | Kind::LeftArrow | Kind::FatArrow => cursor.at += 1,
            Kind::At => skip_annotations(cursor),
            Kind::Name | Kind::Keyword(Keyword::Other | Keyword::Super | Keyword::This | Keyword::In)
                if !prefixes.is_empty() && prefixes.contains(&cursor.name()) =>
            {
                cursor.at += 1;
            }
            _ => return,
        }
    }
}

/// Steps over any number of `@a.B(arguments)`.
pub fn skip_annotations(cursor: &mut Cursor) {
    while cursor.eat(Kind::At) {
        cursor.at += 1;
        while cursor.eat(Kind::Dot) {
            cursor.at += 1;
        }
        if cursor.peek() == Kind::OpenParen {
            cursor.skip();
        }
    }
}

fn primary_type(ex: &mut Extractor) -> NodeId {
    match ex.cursor.peek() {
        Kind::Name if !ex.rules.type_words.is_empty() && ex.rules.type_words.contains(&ex.cursor.name()) => {
            ex.hooks.primary_type(ex).unwrap_or_else(|| named_type(ex))
        }
        Kind::Name | Kind::Keyword(Keyword::This) => named_type(ex),
        Kind::Keyword(Keyword::Primitive) if ex.rules.arrow_members => ex.hooks.built_in_type(ex),
        Kind::Keyword(Keyword::Primitive) => {
            while ex.cursor.eat_keyword(Keyword::Primitive) {}
            ex.emit(Expression::Primitive(ex.cursor.name_at(ex.cursor.at - 1)))
        }
        Kind::End => NodeId::UNKNOWN,
        _ => ex.hooks.primary_type(ex).unwrap_or_else(|| unnamed_type(ex)),
    }
}

fn unnamed_type(ex: &mut Extractor) -> NodeId {
    match ex.cursor.peek() {
        Kind::Keyword(Keyword::Null) => ex.token_as(Expression::Null),
        Kind::Keyword(Keyword::Function) if ex.cursor.ahead(1) == Kind::OpenParen => {
            ex.cursor.at += 1;
            function_type(ex)
        }
        Kind::Keyword(Keyword::Class) => {
            ex.cursor.at += 1;
            ex.skip_unknown()
        }
        Kind::OpenSquare => {
            let element = ex.inside(type_expression);
            ex.emit(Expression::Array(element))
        }
        Kind::OpenParen if ex.cursor.kind(ex.cursor.after_group()) == Kind::FatArrow => function_type(ex),
        Kind::OpenParen => tuple_type(ex),
        Kind::String | Kind::Integer | Kind::Keyword(Keyword::Let | Keyword::Boolean) => ex.skip_unknown(),
        _ => NodeId::UNKNOWN,
    }
}

/// Reads `a.b.C<D>`.
pub fn named_type(ex: &mut Extractor) -> NodeId {
    let name = ex.cursor.name();
    ex.cursor.at += 1;
    let node = match local_type(ex, name) {
        Some(local) => local,
        None if ex.rules.own_type == Some(name) => ex.emit(Expression::OwnType),
        None if ex.rules.inferred_type == Some(name) => return NodeId::UNKNOWN,
        None => ex.emit(Expression::Name(name, Usage::Type)),
    };
    rest_of_path(ex, node)
}

/// Reads what follows the `::` of C++'s `::a::B`.
fn global_type(ex: &mut Extractor) -> NodeId {
    let global = ex.emit(Expression::Name(Expression::GLOBAL, Usage::Type));
    let first = ex.token_as(Expression::Member(global, ex.cursor.name(), Usage::Type));
    rest_of_path(ex, first)
}

fn rest_of_path(ex: &mut Extractor, mut node: NodeId) -> NodeId {
    loop {
        node = match ex.cursor.peek() {
            Kind::Dot | Kind::Scope if ex.cursor.ahead(1) == Kind::Name => {
                ex.cursor.at += 1;
                ex.token_as(Expression::Member(node, ex.cursor.name(), Usage::Type))
            }
            // `Outer.@Nullable Inner`
            Kind::Dot if ex.cursor.ahead(1) == Kind::At => {
                ex.cursor.at += 1;
                skip_annotations(&mut ex.cursor);
                ex.token_as(Expression::Member(node, ex.cursor.name(), Usage::Type))
            }
            Kind::OpenParen => return ex.hooks.type_suffix(ex, node).unwrap_or(node),
            _ => match type_arguments(ex, node) {
                Some(applied) => applied,
                None => return node,
            },
        };
    }
}

/// The type that a path such as `a.b.C` names. It is read from text, and not from tokens.
pub fn dotted_type(ex: &mut Extractor, path: &str) -> NodeId {
    let mut names = path.split('.').filter(|name| !name.is_empty()).map(Name::of);
    let Some(first) = names.next() else { return NodeId::UNKNOWN };
    let first = local_type(ex, first).unwrap_or_else(|| ex.emit(Expression::Name(first, Usage::Type)));
    names.fold(first, |owner, name| ex.emit(Expression::Member(owner, name, Usage::Type)))
}

/// The local of this name, if it can stand for a type.
fn local_type(ex: &mut Extractor, name: Name) -> Option<NodeId> {
    let local = ex.locals.get(name)?.value;
    let value = ex.facts.expression(local);
    let names_a_type = match value {
        Expression::TypeParameter { .. } | Expression::TypeOf(_) | Expression::Operator(Operator::Alias, ..) => {
            return Some(local);
        }
        Expression::Definition(_) | Expression::Module(_) => true,
        Expression::Member(owner, ..) => matches!(ex.facts.expression(owner), Expression::Module(_)),
        _ => false,
    };
    // The node is a new one, as an edge takes its line from it.
    names_a_type.then(|| ex.emit(value))
}

/// Applies `generic` to the type arguments that open here, if any do.
pub fn type_arguments(ex: &mut Extractor, generic: NodeId) -> Option<NodeId> {
    let tokens = ex.cursor.tokens;
    let end = match ex.cursor.peek() {
        Kind::OpenSquare if ex.rules.square_generics && !ex.at_new_statement() => ex.cursor.after_group(),
        Kind::Less if !ex.rules.square_generics => tokens.after_angles(ex.cursor.at)?,
        _ => return None,
    };
    let parts = tokens.split_at_commas(ex.cursor.at + 1..end - 1);
    let without_lifetimes = parts.filter(|part| tokens.kind(part.start) != Kind::Label);
    let arguments: Nodes = without_lifetimes.map(|part| ex.within(part, type_argument)).collect();
    ex.cursor.at = end;
    if arguments.is_empty() {
        return Some(generic);
    }
    Some(ex.emit_list(&arguments, |list| Expression::Apply(generic, list)))
}

/// Reads `Type` or `Item = Type`.
fn type_argument(ex: &mut Extractor) -> NodeId {
    if ex.cursor.ahead(1) == Kind::Assign {
        ex.cursor.at += 2;
    }
    type_expression(ex)
}

pub fn tuple_type(ex: &mut Extractor) -> NodeId {
    let parts = ex.each_part(ex.cursor.group(), type_expression);
    ex.cursor.skip();
    ex.emit_tuple(&parts)
}

/// Reads `(A, B) -> C` or `(A, B) => C`.
pub fn function_type(ex: &mut Extractor) -> NodeId {
    let parameters = ex.cursor.group();
    ex.cursor.skip();
    ex.scoped(|ex| {
        let mut parts = ex.hooks.function_type_parameters(ex, parameters);
        let has_result = ex.cursor.eat(Kind::Arrow) || ex.cursor.eat(Kind::FatArrow);
        parts.push(if has_result && !ex.at_new_statement() { type_expression(ex) } else { NodeId::UNKNOWN });
        ex.emit_list(&parts, Expression::Function)
    })
}
