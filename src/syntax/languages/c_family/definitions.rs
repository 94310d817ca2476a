//! What declarators, templates, macros and `static` say about a definition in C and C++.

use std::ops::Range;

use super::CFamily;
use super::declarator::{self, Declarator};
use crate::base::{Definition, Traits, Visibility};
use crate::syntax::Shape;
use crate::syntax::definitions::{Candidate, CandidateHooks};
use crate::syntax::language::Keyword;
use crate::syntax::query::Entity;
use crate::syntax::token::{Kind, Tokens};

impl CandidateHooks for CFamily {
    fn complete_match(&self, tokens: &Tokens, candidate: &mut Candidate, declarator: Option<Range<usize>>) {
        if let Some(declarator) = declarator {
            apply_declarator(candidate, tokens, declarator);
        }
    }

    fn complete_definition(&self, tokens: &Tokens, candidate: &mut Candidate) {
        let shape = &mut candidate.shape;
        shape.type_parameters = template_clause(tokens, shape.whole.start);
        if !matches!(candidate.entity, Entity::Class | Entity::Namespace) && !shape.declared_type.is_empty() {
            shape.declared_type.start = shape.whole.start;
        }
    }

    fn add_traits(&self, tokens: &Tokens, candidate: &Candidate, definition: &mut Definition) {
        if !definition.traits.has(Traits::CONSTRUCTOR) && is_macro_headed(candidate, tokens) {
            definition.traits.add(Traits::MACRO_HEADED);
        }
        let shape = &candidate.shape;
        if candidate.entity == Entity::Class {
            let follows_enum = |at: usize| tokens.text(at.wrapping_sub(1)) == "enum";
            definition
                .traits
                .set(Traits::UNSCOPED_ENUM, follows_enum(shape.name.start) || follows_enum(shape.body.start));
            definition.traits.set(Traits::IMPLICIT_CONVERSION, has_conversion_operator(tokens, shape.body.start));
        } else if !shape.parameters.is_empty() {
            definition.traits.add(overload_traits(tokens, shape));
        }
    }

    /// Outside a class, what is static is private to its file.
    fn fixed_visibility(&self, definition: &Definition, is_member: bool) -> Option<Visibility> {
        (!is_member && definition.traits.has(Traits::STATIC)).then_some(Visibility::Private)
    }

    /// The members of a `class` are private until a label says otherwise. In C, `class` is only a name.
    fn member_visibility(&self, tokens: &Tokens, parent: &Shape) -> Option<Visibility> {
        let mut before_name = parent.type_parameters.end.max(parent.whole.start)..parent.name.start;
        let is_class = before_name.any(|at| tokens.kind(at) != Kind::Name && tokens.text(at) == "class");
        is_class.then_some(Visibility::Private)
    }

    /// `void (*name)(int)`, or `int UNUSED(name)`.
    fn parameter_name_before(&self, tokens: &Tokens, close: usize) -> Option<Range<usize>> {
        let before = tokens.mate(close).wrapping_sub(1);
        if tokens.kind(before) == Kind::CloseParen && declarator::wraps_name(tokens, tokens.mate(before)) {
            Some(before - 1..before)
        } else {
            declarator::is_macro_like(tokens.text(before)).then_some(before..close + 1)
        }
    }

    /// A method may be overloaded by the `const` after its parameters alone.
    fn variant_word(&self, tokens: &Tokens, shape: &Shape) -> Option<&'static str> {
        let next = shape.parameters.end;
        (!shape.parameters.is_empty() && tokens.text(next) == "const" && !tokens.starts_line(next)).then_some("const")
    }

    fn opens_distinct_header(&self, tokens: &Tokens, first: usize) -> bool {
        tokens.text(first) == "template"
    }

    /// The parser takes `class EXPORT Name {` for a function, and reports nothing.
    fn is_misread(&self, candidate: &Candidate) -> bool {
        candidate.entity == Entity::Function && candidate.shape.parameters.is_empty()
    }
}

fn apply_declarator(candidate: &mut Candidate, tokens: &Tokens, range: Range<usize>) {
    let whole = candidate.shape.whole.clone();
    let Some(mut read) = Declarator::read(tokens, whole.start, range.clone()) else { return };
    let shape = &mut candidate.shape;
    // A class has no parameters, so a macro makes its name.
    if candidate.entity == Entity::Class && !read.parameters.is_empty() {
        read.name.end = read.parameters.end;
    }
    // Of `int a, b;`, the second has the type that stands before the first.
    let first_end = tokens.split_at_commas(whole.clone()).next().map_or(whole.end, |first| first.end);
    let first_name = || {
        tokens
            .top_level(whole.start..first_end)
            .take_while(|&at| tokens.kind(at) != Kind::Assign)
            .filter(|&at| tokens.kind(at) == Kind::Name)
            .last()
    };
    let type_end = if range.start < first_end { read.owner.start } else { first_name().unwrap_or(whole.start) };
    if !matches!(candidate.entity, Entity::Class | Entity::Namespace) {
        shape.declared_type = whole.start..type_end;
    }
    let is_macro_call = declarator::is_macro_like(tokens.text(read.name.start)) && read.name.start == whole.start;
    if is_macro_call && shape.body.is_empty() && candidate.entity == Entity::Variable {
        return;
    }
    let is_constructed = declarator::starts_with_value(tokens, read.parameters.start) && shape.body.is_empty();
    match candidate.entity {
        Entity::Variable | Entity::Function if !read.parameters.is_empty() && !is_constructed => {
            let is_pure =
                tokens.text(whole.end.wrapping_sub(2)) == "0" && tokens.kind(whole.end.wrapping_sub(3)) == Kind::Assign;
            candidate.entity = if is_pure || !shape.body.is_empty() { Entity::Function } else { Entity::Declaration };
            shape.parameters = read.parameters;
        }
        Entity::Variable => shape.body = if read.parameters.is_empty() { read.initializer } else { read.parameters },
        _ => {}
    }
    (shape.name, candidate.owner, candidate.variant) = (read.name, read.owner, read.template_arguments);
}

/// The last `<...>` of the `template` clauses that open a definition, and the index after them.
fn template_clause(tokens: &Tokens, start: usize) -> Range<usize> {
    let mut clause = start..start;
    while tokens.text(clause.end) == "template"
        && tokens.kind(clause.end + 1) == Kind::Less
        && let Some(end) = tokens.after_angles(clause.end + 1)
    {
        clause = clause.end + 1..end;
    }
    clause
}

/// What a function's header says about the calls that choose it, besides its parameters.
fn overload_traits(tokens: &Tokens, shape: &Shape) -> Traits {
    let is_const = tokens.text(shape.parameters.end) == "const";
    let reference = tokens.kind(shape.parameters.end + usize::from(is_const));
    let header = shape.whole.start..if shape.body.is_empty() { shape.whole.end } else { shape.body.start };
    let constrains = |at: usize| {
        let word = tokens.text(at);
        word == "requires" || word.starts_with("enable_if") || word.starts_with("EnableIf")
    };
    let mut traits = Traits::default();
    traits.set(Traits::CONST_METHOD, is_const);
    traits.set(Traits::LVALUE_METHOD, reference == Kind::Ampersand);
    traits.set(Traits::RVALUE_METHOD, reference == Kind::Logical);
    traits.set(Traits::EXPLICIT, (header.start..shape.name.start).any(|at| tokens.text(at) == "explicit"));
    traits.set(Traits::CONSTRAINED, !shape.type_parameters.is_empty() && header.clone().any(constrains));
    traits
}

/// Whether the members in the braces at `open` hold an `operator Type()` that is not `explicit`.
fn has_conversion_operator(tokens: &Tokens, open: usize) -> bool {
    tokens.top_level(tokens.inside(open)).any(|at| {
        tokens.kind(at) == Kind::Keyword(Keyword::Other)
            && tokens.text(at) == "operator"
            && (tokens.kind(at + 1).is_word() || tokens.kind(at + 1) == Kind::Scope)
            && !matches!(tokens.text(at + 1), "new" | "delete")
            && !(at.saturating_sub(2)..at).any(|before| tokens.text(before) == "explicit")
    })
}

/// `TEST(Suite, Case) {`: a macro's name where a function would have a type.
fn is_macro_headed(candidate: &Candidate, tokens: &Tokens) -> bool {
    candidate.entity == Entity::Function
        && candidate.owner.is_empty()
        && candidate.shape.name.len() == 1
        && declarator::is_macro_like(tokens.text(candidate.shape.name.start))
        && !declarator::has_type(tokens, candidate.shape.whole.start..candidate.shape.name.start)
}
