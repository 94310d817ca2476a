//! Declarations of locals, and assignments.

use super::Ecmascript;
use crate::base::{Expression, Name, NodeId, Traits, Usage};
use crate::syntax::language::Keyword;
use crate::syntax::references::expressions::expression;
use crate::syntax::references::types::type_expression;
use crate::syntax::references::{Extractor, bindings};
use crate::syntax::token::Kind;

/// `let a = x, { b } = y`, where each pattern is one name or one pair of brackets.
pub fn declaration(ex: &mut Extractor) {
    let (keyword, mark) = (ex.cursor.at.saturating_sub(1), ex.locals.mark());
    let (first, documented) = (ex.cursor.name(), ex.hooks.documented_type(ex, keyword));
    loop {
        declarator(ex);
        if !ex.cursor.eat(Kind::Comma) {
            break;
        }
    }
    if documented.known().is_some() {
        ex.locals.declare(first, documented);
    }
    if ex.cursor.tokens.text(keyword) == "var" {
        let names: Vec<_> = ex.locals.names_since(mark).collect();
        ex.function_wide.extend(names);
    }
}

fn declarator(ex: &mut Extractor) {
    let is_defined = ex.pending.definitions().next().is_some_and(|(_, shape)| shape.name.start == ex.cursor.at);
    let name = ex.cursor.name();
    match ex.cursor.ahead(1) {
        _ if is_defined || ex.cursor.peek() != Kind::Name => {}
        Kind::Assign => bind_constructed(ex),
        Kind::Colon | Kind::Bang => return typed_declarator(ex),
        _ => {
            let nothing = ex.token_as(Expression::Null);
            return ex.locals.bind(name, nothing);
        }
    }
    bindings::declarator(ex, |cursor| cursor.after_group().min(cursor.end));
}

/// `name: Type = value`, where the lambdas in the value already see the name.
fn typed_declarator(ex: &mut Extractor) {
    let name = ex.cursor.name();
    ex.cursor.at += 1;
    ex.cursor.eat(Kind::Bang);
    let declared = if ex.cursor.eat(Kind::Colon) { type_expression(ex) } else { NodeId::UNKNOWN };
    let object = ex.derive(declared, Expression::Instance);
    ex.locals.declare(name, object);
    if ex.cursor.eat(Kind::Assign) {
        let value = ex.expecting(declared, expression);
        if declared.known().is_none() {
            ex.locals.bind(name, value);
        }
    }
}

/// In `name = new Class(...)`, the lambdas among the arguments already see the name.
fn bind_constructed(ex: &mut Extractor) {
    let (cursor, class) = (&ex.cursor, ex.cursor.at + 3);
    if (cursor.ahead(2), cursor.ahead(3)) == (Kind::Keyword(Keyword::New), Kind::Name)
        && cursor.kind(class + 1) != Kind::Dot
        && ex.locals.get(cursor.name_at(class)).is_none()
    {
        let class = ex.facts.add(cursor.tokens.line(class), Expression::Name(cursor.name_at(class), Usage::Type));
        let object = ex.emit(Expression::Instance(class));
        ex.locals.bind(ex.cursor.name(), object);
    }
}

/// Reads an assignment that tells the type of a field or a local, and says whether one starts here.
pub fn assignment(language: &Ecmascript, ex: &mut Extractor) -> bool {
    match (ex.cursor.peek(), ex.cursor.ahead(1), ex.cursor.ahead(3)) {
        (Kind::Name, Kind::Assign, _) => local_assignment(ex) || bindings::assignment(ex),
        (Kind::Keyword(Keyword::This), Kind::Dot, Kind::Assign) if *language == Ecmascript::TypeScript => {
            declared_field_assignment(ex);
            true
        }
        _ => bindings::field_assignment(ex) || bindings::assignment(ex),
    }
}

/// Reads `name = value` inside an expression, as in `while (next = read())`, if that gives a local its type.
pub fn inner_assignment(ex: &mut Extractor) -> Option<NodeId> {
    let name = ex.cursor.name();
    let is_assignment = (ex.cursor.peek(), ex.cursor.ahead(1)) == (Kind::Name, Kind::Assign);
    (is_assignment && local_assignment(ex)).then(|| ex.locals.get(name).map_or(NodeId::UNKNOWN, |local| local.value))
}

/// In TypeScript, `this.name = value` gives its type only to a field that the class itself declares without one.
fn declared_field_assignment(ex: &mut Extractor) {
    let name = ex.cursor.tokens.text(ex.cursor.at + 2);
    let this = ex.token_as(Expression::This);
    let field = ex.emit(Expression::Property(this, Name::of(name)));
    ex.cursor.at += 3;
    let value = ex.expecting(field, expression);
    let is_typing = ex.facts.is_informative(value) && is_untyped_field(ex, name);
    ex.facts.add_field(&ex.parsed.definitions, Name::of(name), if is_typing { value } else { NodeId::UNKNOWN });
}

/// Whether the class whose constructor is being read has such a field.
fn is_untyped_field(ex: &Extractor, name: &str) -> bool {
    const MOST_MEMBERS: usize = 256;
    let (definitions, shapes) = (&ex.parsed.definitions, &ex.parsed.shapes);
    let function = ex.facts.definition().map(|index| &definitions[index as usize]);
    let Some(class) = function.filter(|it| it.traits.has(Traits::CONSTRUCTOR)).and_then(|it| it.parent) else {
        return false;
    };
    let following = definitions.iter().zip(shapes).skip(class as usize + 1).take(MOST_MEMBERS);
    let mut members = following.take_while(|(_, shape)| shape.whole.start < shapes[class as usize].whole.end);
    members
        .any(|(member, shape)| *member.name == *name && member.parent == Some(class) && shape.declared_type.is_empty())
}

/// A local that starts without a value has the type of what any block assigns to it. An assignment also ends what a
/// test has told of a local.
fn local_assignment(ex: &mut Extractor) -> bool {
    let name = ex.cursor.name();
    let Some(local) = ex.locals.get(name) else { return false };
    let earlier = ex.facts.expression(local.value);
    let is_open = !local.declared && matches!(earlier, Expression::Null | Expression::Either(..));
    if !is_open && !matches!(earlier, Expression::Narrowed(..)) {
        return false;
    }
    ex.cursor.at += 2;
    let value = ex.expecting(local.value, expression);
    if is_open {
        let so_far = if earlier == Expression::Null { value } else { local.value };
        let either = ex.emit(Expression::Either(so_far, value));
        ex.locals.replace(name, either);
        return true;
    }
    let mut declared = local.value;
    while let Expression::Narrowed(wider, _) = ex.facts.expression(declared) {
        declared = wider;
    }
    // A new node, so that what was known of its paths ends too.
    let object = ex.derive(ex.facts.first_informative(declared, value), Expression::Instance);
    ex.locals.narrow(name, object);
    true
}
