//! The types of TypeScript that other languages lack.

use std::ops::Range;

use super::{commonjs, objects, paths};
use crate::base::{Definition, Expression, Name, NodeId, Usage};
use crate::syntax::language::Keyword;
use crate::syntax::references::parameters::{self, Owner};
use crate::syntax::references::types::{named_type, single_type, type_arguments, type_expression};
use crate::syntax::references::{Cursor, Extractor, Nodes, operands};
use crate::syntax::token::{Kind, Tokens};

/// So many parameters of a function's type does a rest parameter stand for.
const PARTS_OF_REST: u32 = 3;

pub fn primary(ex: &mut Extractor) -> Option<NodeId> {
    Some(match (ex.cursor.peek(), ex.cursor.text()) {
        (Kind::Keyword(Keyword::Other), "void") => ex.token_as(Expression::Null),
        (Kind::Keyword(Keyword::Other), "typeof") => {
            // `parse: typeof parse` is how a function is handed on, as `{ parse }` is.
            let (tokens, at) = (ex.cursor.tokens, ex.cursor.at);
            let is_handed_on =
                tokens.kind_before(at) == Kind::Colon && tokens.text(at.wrapping_sub(2)) == tokens.text(at + 1);
            ex.cursor.at += 1;
            let value = operands::operand(ex);
            if is_handed_on { value } else { ex.derive(value, Expression::TypeOf) }
        }
        // A function or a variable of such a name is no type.
        (Kind::Name, "any" | "boolean" | "never" | "number" | "object" | "string" | "symbol" | "unknown")
            if ex.cursor.ahead(1) != Kind::Dot =>
        {
            ex.token_as(Expression::Primitive(ex.cursor.name()))
        }
        (Kind::Name, "Omit") => replaced_members(ex),
        (Kind::Name, "keyof") if starts_type(ex.cursor.ahead(1)) => {
            ex.cursor.at += 1;
            ex.nested(single_type);
            NodeId::UNKNOWN
        }
        (Kind::Name, "infer") if ex.cursor.ahead(1) == Kind::Name => {
            ex.cursor.at += 2;
            declare_type(ex, ex.cursor.name_at(ex.cursor.at - 1), NodeId::UNKNOWN);
            NodeId::UNKNOWN
        }
        (Kind::Keyword(Keyword::Import), "import") if ex.cursor.ahead(1) == Kind::OpenParen => imported(ex)?,
        (Kind::Keyword(Keyword::New), _) => {
            ex.cursor.at += 1;
            let made = constructed(ex);
            ex.derive(made, |made| Expression::Field(Expression::CONSTRUCTED, made))
        }
        (Kind::String | Kind::Integer | Kind::Float | Kind::Keyword(Keyword::Boolean), _) => literal(ex),
        (Kind::Less, _) => signature(ex),
        (Kind::OpenParen, _) if opens_parameters(&ex.cursor) => signature(ex),
        (Kind::OpenParen, _) => ex.inside(type_expression),
        (Kind::OpenSquare, _) => tuple(ex),
        (Kind::OpenBrace, _) => objects::object_type(ex),
        _ => return None,
    })
}

/// Reads `Omit<A, "name"> & B`. `Omit` stands for all of `A`, so the members of `B` must come first.
fn replaced_members(ex: &mut Extractor) -> NodeId {
    let mut parts = Nodes::from_elem(named_type(ex), 1);
    while ex.cursor.eat(Kind::Ampersand) {
        parts.push(ex.nested(single_type));
    }
    parts.rotate_left(1);
    if parts.len() == 1 { parts[0] } else { ex.emit_list(&parts, Expression::Intersection) }
}

/// Tells the parameters of a function type from the bracketed result type in `(): (A | B) => body`.
fn opens_parameters(cursor: &Cursor) -> bool {
    let after_pattern = cursor.kind(cursor.tokens.after(cursor.at + 1));
    let has_parameters = matches!(cursor.ahead(1), Kind::CloseParen | Kind::Ellipsis)
        || matches!(after_pattern, Kind::Colon | Kind::Question | Kind::Comma | Kind::CloseParen);
    has_parameters && cursor.kind(cursor.after_group()) == Kind::FatArrow
}

fn starts_type(kind: Kind) -> bool {
    kind.is_word() || kind.is_opener()
}

/// The type of exactly the `strings`, such as `"a"` or `"a" | "b"`, by which the parts of a union can be told apart.
pub fn tag(ex: &mut Extractor, strings: Range<usize>) -> NodeId {
    let tokens = ex.cursor.tokens;
    let text = |at| ex.emit(Expression::Primitive(Name::of(tokens.plain_string(at).unwrap_or_default())));
    let texts: Nodes = strings.step_by(2).map(text).collect();
    let texts = ex.emit_tuple(&texts);
    ex.emit(Expression::Field(Expression::TAG, texts))
}

/// The end of the strings from `start` on, if they are a whole type and few enough for a tag.
fn end_of_tag(tokens: &Tokens, start: usize) -> Option<usize> {
    const MOST_STRINGS: usize = 8;
    let strings = (start..).step_by(2).take(MOST_STRINGS).take_while(|&at| tokens.plain_string(at).is_some());
    strings.map(|at| at + 1).find(|&end| tokens.kind(end) != Kind::Pipe)
}

fn literal(ex: &mut Extractor) -> NodeId {
    let (tokens, at) = (ex.cursor.tokens, ex.cursor.at);
    ex.cursor.at += 1;
    if tokens.kind_before(at) == Kind::Colon
        && let Some(end) = end_of_tag(tokens, at)
    {
        ex.cursor.at = end;
        return tag(ex, at..end);
    }
    while ex.cursor.text() == "${" {
        ex.cursor.skip();
        ex.cursor.eat(Kind::String);
    }
    ex.emit(Expression::Primitive(Expression::LITERAL_TYPE))
}

/// `import("file").Name<Arguments>`
fn imported(ex: &mut Extractor) -> Option<NodeId> {
    let mut node = commonjs::required_module(ex)?;
    while ex.cursor.eat(Kind::Dot) {
        node = ex.token_as(Expression::Member(node, ex.cursor.name(), Usage::Type));
    }
    Some(type_arguments(ex, node).unwrap_or(node))
}

/// `[A, label?: B, ...C[]]`
fn tuple(ex: &mut Extractor) -> NodeId {
    let parts = ex.each_part(ex.cursor.group(), |ex| {
        let is_rest = ex.cursor.eat(Kind::Ellipsis);
        let colon = ex.cursor.at + 1 + usize::from(ex.cursor.ahead(1) == Kind::Question);
        if ex.cursor.kind(colon) == Kind::Colon {
            ex.cursor.at = colon + 1;
        }
        let part = type_expression(ex);
        if is_rest { ex.derive(part, Expression::Element) } else { part }
    });
    ex.cursor.skip();
    if parts.is_empty() { NodeId::UNKNOWN } else { ex.emit_list(&parts, Expression::Tuple) }
}

/// Reads the `["member"]`, `[0]` or `[Key]` after a type.
pub fn indexed(ex: &mut Extractor, owner: NodeId) -> Option<NodeId> {
    if ex.cursor.peek() != Kind::OpenSquare || ex.cursor.group().is_empty() {
        return None;
    }
    if let Some(members) = all_members(ex, owner) {
        return Some(members);
    }
    let (key, position) = (ex.cursor.tokens.string_key(ex.cursor.at), objects::position(ex));
    ex.inside(type_expression);
    Some(ex.derive(owner, |owner| match (key, position) {
        (Some(key), _) => Expression::Member(owner, Name::of(key), Usage::Value),
        (_, Some(position)) => Expression::Part(owner, position),
        _ => Expression::Index(owner, NodeId::UNKNOWN),
    }))
}

/// Reads the brackets of `Kinds[keyof Kinds]`, if this file declares the members of `Kinds`.
fn all_members(ex: &mut Extractor, owner: NodeId) -> Option<NodeId> {
    const FARTHEST: usize = 2048;
    let (tokens, inside, definitions) = (ex.cursor.tokens, ex.cursor.group(), &ex.parsed.definitions);
    let name = tokens.text(inside.end - 1);
    if inside.len() != 2 || tokens.text(inside.start) != "keyof" || tokens.text(ex.cursor.at - 1) != name {
        return None;
    }
    let declared = definitions.iter().take(FARTHEST).position(|it| *it.name == *name)?;
    let members = definitions[declared + 1..].iter().take_while(|it| it.parent == Some(declared as u32));
    let member = |it: &Definition| ex.derive(owner, |owner| Expression::Property(owner, Name::of(&it.name)));
    let members: Nodes = members.take(objects::MOST_FIELDS).map(member).collect();
    (!members.is_empty()).then(|| {
        ex.cursor.skip();
        ex.emit_list(&members, Expression::Union)
    })
}

/// Reads `extends B ? C : D` after the `checked` type. The condition is not decided, so the type is either branch.
pub fn conditional(ex: &mut Extractor, checked: NodeId) -> NodeId {
    if ex.cursor.starts_line() || ex.cursor.text() != "extends" {
        return checked;
    }
    ex.cursor.at += 1;
    ex.scoped(|ex| {
        let Some(question) = end_of_condition(ex) else { return checked };
        let tested = ex.within(ex.cursor.at..question, type_expression);
        ex.cursor.at = question + 1;
        let mut branches = Nodes::from_iter(branch(ex));
        // In `T extends B ? T : D`, the first branch has the members of `B`.
        if branches[..] == [checked] {
            branches.push(tested);
        }
        if ex.cursor.eat(Kind::Colon) {
            branches.extend(branch(ex));
        }
        if branches.iter().all(|it| it.known().is_none()) {
            NodeId::UNKNOWN
        } else {
            ex.emit_list(&branches, Expression::Union)
        }
    })
}

fn branch(ex: &mut Extractor) -> Option<NodeId> {
    let is_never = ex.cursor.text() == "never";
    let written = type_expression(ex);
    (!is_never).then_some(written)
}

fn end_of_condition(ex: &Extractor) -> Option<usize> {
    let ends = |kind| matches!(kind, Kind::Question | Kind::Semicolon | Kind::Comma | Kind::Assign);
    find_outside_angles(ex.cursor.tokens, ex.cursor.rest(), |at| ends(ex.cursor.kind(at)))
        .filter(|&at| ex.cursor.kind(at) == Kind::Question)
}

/// The first token that `wanted` accepts, outside all brackets. The search is bounded, so that broken code cannot make
/// reading quadratic.
pub fn find_outside_angles(tokens: &Tokens, range: Range<usize>, wanted: impl Fn(usize) -> bool) -> Option<usize> {
    const FARTHEST: usize = 128;
    let after = |&at: &usize| match tokens.kind(at) {
        Kind::Less => tokens.after_angles(at),
        _ => Some(tokens.after(at)),
    };
    std::iter::successors(Some(range.start), after)
        .take(FARTHEST)
        .take_while(|&at| at < range.end)
        .find(|&at| wanted(at))
}

/// Reads `<T>(a: A): R` or `<T>(a: A) => R`.
pub fn signature(ex: &mut Extractor) -> NodeId {
    ex.scoped(|ex| {
        type_parameters(ex);
        if ex.cursor.peek() != Kind::OpenParen {
            return NodeId::UNKNOWN;
        }
        let receiver = paths::receiver_type(ex, ex.cursor.group()).and_then(NodeId::known);
        let mut parts = Nodes::new();
        for parameter in parameters::list(ex, ex.cursor.group(), Owner::Function) {
            if parameter.variadic {
                parts.extend((0..PARTS_OF_REST).map(|at| ex.derive(parameter.declared, |it| Expression::Part(it, at))));
            } else {
                parts.push(parameter.declared);
            }
        }
        ex.cursor.skip();
        let has_result = ex.cursor.eat(Kind::FatArrow) || ex.cursor.eat(Kind::Colon);
        parts.push(if has_result { result(ex) } else { NodeId::UNKNOWN });
        let function = ex.emit_list(&parts, Expression::Function);
        let Some(receiver) = receiver else { return function };
        let receiver = ex.emit(Expression::Field(Expression::RECEIVER, receiver));
        ex.emit_list(&[function, receiver], Expression::Intersection)
    })
}

/// Reads the signature after `new`, and gives its result.
pub fn constructed(ex: &mut Extractor) -> NodeId {
    let signature = signature(ex);
    let Expression::Function(parts) = ex.facts.expression(signature) else { return NodeId::UNKNOWN };
    ex.facts.list(parts).last().copied().unwrap_or_default()
}

/// Reads the `<T extends Bound>` of a lambda or a signature, if that starts here. Each stands for its bound.
pub fn type_parameters(ex: &mut Extractor) {
    let open = ex.cursor.at;
    let end = if ex.cursor.peek() == Kind::Less { ex.cursor.tokens.after_angles(open) } else { None };
    let Some(end) = end else { return };
    ex.each_part(open + 1..end - 1, |ex| {
        ex.cursor.eat_keyword(Keyword::Let);
        let name = ex.cursor.name();
        declare_type(ex, name, NodeId::UNKNOWN);
        ex.cursor.at += 1;
        if ex.cursor.eat_keyword(Keyword::Other) {
            let bound = type_expression(ex);
            declare_type(ex, name, bound);
        }
        NodeId::UNKNOWN
    });
    ex.cursor.at = end;
}

pub fn declare_type(ex: &mut Extractor, name: Name, meaning: NodeId) {
    let object = ex.derive(meaning, Expression::Instance);
    let local = ex.emit(Expression::TypeOf(object));
    ex.locals.declare(name, local);
}

/// Reads the type after a list of parameters and its `:` or `=>`. That may be `name is Type`, with or without `asserts`.
pub fn result(ex: &mut Extractor) -> NodeId {
    let (tokens, start) = (ex.cursor.tokens, ex.cursor.at);
    let is_assertion = ex.cursor.text() == "asserts" && ex.cursor.ahead(1).is_word();
    let subject = start + usize::from(is_assertion);
    if ex.cursor.kind(subject + 1) != Kind::Name || tokens.text(subject + 1) != "is" {
        return if is_assertion { ex.token_as(Expression::Null) } else { type_expression(ex) };
    }
    ex.cursor.at = subject + 2;
    let tested = type_expression(ex);
    let [first, second, receiver] = Expression::GUARDS;
    let list = tokens.split_at_commas(tokens.inside(tokens.mate(start.saturating_sub(2))));
    let names = list.map(|parameter| tokens.text(parameter.start)).filter(|&name| name != "this");
    let field = match names.take(2).position(|name| name == tokens.text(subject)) {
        _ if tokens.text(subject) == "this" => receiver,
        Some(0) => first,
        Some(_) => second,
        None => return NodeId::UNKNOWN,
    };
    ex.derive(tested, |tested| Expression::Field(field, tested))
}
