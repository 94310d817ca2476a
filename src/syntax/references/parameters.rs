//! Reads parameter lists, and binds their names.

use std::ops::Range;

use smallvec::SmallVec;

use super::expressions::expression;
use super::types::{self, type_expression};
use super::{Extractor, Nodes, patterns};
use crate::base::{DefinitionKind, Expression, NodeId, Parameter, Reference, Traits};
use crate::syntax::language::Keyword;
use crate::syntax::token::Kind;

pub type Parameters = SmallVec<[Parameter; 8]>;

/// What a list of parameters belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Function,
    Method,
    /// A class whose parameters are its fields.
    Record,
    /// A lambda, with the callee and position of the argument that it is.
    Lambda(Option<(NodeId, u16)>),
}

pub fn declared_types(parameters: &[Parameter]) -> Nodes {
    parameters.iter().map(|parameter| parameter.declared).collect()
}

/// Binds the parameters of all of a definition's lists. Gives only the first, as later calls fill the others.
pub fn of_definition(ex: &mut Extractor, index: usize) -> Parameters {
    let (definition, range) = (&ex.parsed.definitions[index], &ex.parsed.shapes[index].parameters);
    let owner = match definition.kind {
        DefinitionKind::Class if ex.rules.parameter_fields => Owner::Record,
        _ if definition.parent.is_some() && !definition.traits.has(Traits::STATIC) => Owner::Method,
        _ => Owner::Function,
    };
    of_lists(ex, range.clone(), owner)
}

/// The same, for the lists in `range`.
pub fn of_lists(ex: &mut Extractor, range: Range<usize>, owner: Owner) -> Parameters {
    // The lone name of `x => y` has no brackets.
    if range.len() == 1 {
        return ex.hooks.parameter_list(ex, range, owner);
    }
    let tokens = ex.cursor.tokens;
    let mut first = None;
    for open in tokens.top_level(range.clone()) {
        let is_indexer = tokens.kind(open) == Kind::OpenSquare && open == range.start;
        if tokens.kind(open) == Kind::OpenParen || is_indexer {
            let list = ex.hooks.parameter_list(ex, tokens.inside(open), owner);
            first.get_or_insert(list);
        }
    }
    first.unwrap_or_default()
}

/// Reads parameters that each have their own type.
pub fn list(ex: &mut Extractor, range: Range<usize>, mut owner: Owner) -> Parameters {
    let mut parameters = Parameters::new();
    for part in ex.cursor.tokens.split_at_commas(range) {
        let position = parameters.len() as u16;
        parameters.extend(ex.within(part, |ex| parameter(ex, owner, position)));
        // Only the first can be the receiver, whatever the others are called.
        if owner == Owner::Method {
            owner = Owner::Function;
        }
    }
    parameters
}

/// Gives `None` for a receiver, and for what only looks like a parameter, such as `void`.
fn parameter(ex: &mut Extractor, owner: Owner, position: u16) -> Option<Parameter> {
    if ex.cursor.peek() == Kind::OpenSquare {
        ex.hooks.skip_attributes(&mut ex.cursor);
    }
    types::skip_annotations(&mut ex.cursor);
    let is_marker = ex.cursor.rest().len() == 1 && matches!(ex.cursor.text(), "void" | "*" | "/");
    if !ex.cursor.has_more() || is_marker {
        return None;
    }
    let mut parameter = Parameter::default();
    let mut default_range = None;
    if let Some(assign) = ex.cursor.find_kind(Kind::Assign) {
        parameter.optional = true;
        default_range = Some(assign + 1..ex.cursor.end);
        ex.cursor.end = assign;
    }
    let is_field = owner == Owner::Record || eat_field_modifiers(ex);
    let pattern = if ex.rules.type_before_name {
        type_then_name(ex, &mut parameter, owner)
    } else {
        name_then_type(ex, &mut parameter)
    };
    let read_default = |ex: &mut Extractor| ex.expecting(parameter.declared, expression);
    let default_value = default_range.map_or(NodeId::UNKNOWN, |range| ex.within(range, read_default));
    let name = ex.cursor.name_at(pattern.end.saturating_sub(1));
    if position == 0 && ex.cursor.tokens.kind(pattern.start) == Kind::Keyword(Keyword::This) {
        return None;
    }
    if position == 0 && owner == Owner::Method && ex.rules.receivers.contains(&name) {
        let is_class = ex.rules.class_receiver == Some(name);
        let receiver = ex.emit(if is_class { Expression::OwnType } else { Expression::This });
        ex.locals.declare(name, receiver);
        return None;
    }
    let value = match (parameter.declared.known(), owner) {
        (Some(declared), _) if parameter.variadic => ex.hooks.variadic_value(ex, declared),
        (Some(declared), _) => ex.emit(Expression::Instance(declared)),
        (None, _) => {
            let from_context = match owner {
                Owner::Lambda(Some((callee, argument))) if !parameter.variadic => {
                    ex.emit(Expression::LambdaParameter { callee, argument, position })
                }
                _ => NodeId::UNKNOWN,
            };
            let documented = ex.hooks.documented_parameter(ex, pattern.clone());
            documented.known().unwrap_or_else(|| ex.fallback(from_context, default_value))
        }
    };
    if is_field {
        ex.facts.add_field(&ex.parsed.definitions, name, value);
    }
    if owner != Owner::Record {
        patterns::bind(ex, pattern, value, parameter.declared.known().is_some());
    }
    Some(parameter)
}

fn eat_field_modifiers(ex: &mut Extractor) -> bool {
    let (start, modifiers) = (ex.cursor.at, &ex.rules.field_modifiers);
    while !modifiers.is_empty() && ex.cursor.ahead(1) == Kind::Name && modifiers.contains(&ex.cursor.name()) {
        ex.cursor.at += 1;
    }
    ex.cursor.at > start
}

/// Reads `Type name`, and gives the tokens of the name.
fn type_then_name(ex: &mut Extractor, parameter: &mut Parameter, owner: Owner) -> Range<usize> {
    if matches!(owner, Owner::Lambda(_)) && ex.cursor.rest().len() == 1 {
        return ex.cursor.rest();
    }
    parameter.variadic = ex.cursor.find_kind(Kind::Ellipsis).is_some();
    parameter.declared = type_expression(ex);
    ex.cursor.eat(Kind::Ellipsis);
    // A pointer to a function has its name in brackets.
    if ex.cursor.peek() == Kind::OpenParen {
        let close = ex.cursor.tokens.mate(ex.cursor.at);
        // So has a reference to an array.
        let is_array = ex.cursor.ahead(1) == Kind::Ampersand && ex.cursor.kind(close + 1) == Kind::OpenSquare;
        let array = ex.derive(if is_array { parameter.declared } else { NodeId::UNKNOWN }, Expression::Array);
        parameter.declared = ex.derive(array, |of| Expression::Qualified {
            of,
            is_const: false,
            pointers: 0,
            reference: Reference::Lvalue,
        });
        return close.saturating_sub(1)..close;
    }
    if ex.cursor.ahead(1) == Kind::OpenSquare {
        parameter.declared = ex.derive(parameter.declared, Expression::Array);
    }
    ex.cursor.at..ex.cursor.end.min(ex.cursor.at + 1)
}

/// Reads `pattern: Type`, and gives the tokens of the pattern.
fn name_then_type(ex: &mut Extractor, parameter: &mut Parameter) -> Range<usize> {
    while matches!(ex.cursor.peek(), Kind::Ellipsis | Kind::Star) || ex.cursor.text() == "**" {
        parameter.variadic = true;
        ex.cursor.at += 1;
    }
    let (tokens, end) = (ex.cursor.tokens, ex.cursor.end);
    let colon = ex.cursor.find_kind(Kind::Colon);
    let mut pattern = ex.cursor.at..colon.unwrap_or(end);
    if tokens.kind_before(pattern.end) == Kind::Question {
        parameter.optional = true;
        pattern.end -= 1;
    }
    if let Some(colon) = colon {
        parameter.variadic |= tokens.text(end - 1) == "*";
        parameter.declared = ex.within(colon + 1..end, type_expression);
    }
    pattern
}
