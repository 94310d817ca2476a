//! The ways in which JavaScript and TypeScript bind a function to a name, besides declaring it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Ecmascript;
use super::wrapped::wrapped_function;
use crate::base::{Definition, Traits, Visibility};
use crate::syntax::Shape;
use crate::syntax::definitions::{Candidate, CandidateHooks, Matched, Values};
use crate::syntax::query::Entity;
use crate::syntax::token::{Kind, Tokens};

impl CandidateHooks for Ecmascript {
    /// `["name"]` is the same as `name`.
    fn complete_match(&self, tokens: &Tokens, candidate: &mut Candidate, _declarator: Option<Range<usize>>) {
        let name = &mut candidate.shape.name;
        if name.len() == 3 && tokens.string_key(name.start).is_some() {
            *name = name.start + 1..name.end - 1;
        }
    }

    /// Makes `const f = () => {}` a function, and `const A = class {}` a class.
    fn bind_values(&self, tokens: &Tokens, matched: &mut Matched) {
        let Matched { candidates, values, by_name, .. } = matched;
        let mut named_twice = Vec::new();
        for candidate in candidates.iter_mut().filter(|candidate| candidate.can_be_bound()) {
            named_twice.extend(bind(tokens, values, by_name, candidate));
        }
        // In `const f = function g() {}`, only `f` is a definition.
        for (index, literal) in named_twice {
            if candidates[index].shape.whole == literal {
                discard(&mut candidates[index]);
            }
        }
        discard_further_targets(tokens, candidates);
        candidates.retain(|candidate| !candidate.shape.name.is_empty());
    }

    fn add_traits(&self, tokens: &Tokens, candidate: &Candidate, definition: &mut Definition) {
        definition.traits.set(Traits::ARROW, tokens.kind_before(candidate.shape.body.start) == Kind::FatArrow);
        if last_step(tokens, &candidate.owner) == "exports" {
            definition.traits.add(Traits::EXPORTED_PROPERTY);
        }
    }

    fn fixed_visibility(&self, definition: &Definition, _is_member: bool) -> Option<Visibility> {
        if definition.traits.has(Traits::EXPORTED_PROPERTY) {
            return Some(Visibility::Public);
        }
        definition.name.starts_with('#').then_some(Visibility::Private)
    }
}

/// Binds a variable or property to its value. If that is a literal with a name of its own, returns the index of the
/// candidate with that name, and the literal's tokens.
fn bind(
    tokens: &Tokens,
    values: &Values,
    by_name: &FxHashMap<usize, usize>,
    candidate: &mut Candidate,
) -> Option<(usize, Range<usize>)> {
    /// A literal's own name is at most the fourth token, as in `async function* name`.
    const TOKENS_UP_TO_NAME: usize = 4;
    if is_table_entry(tokens, candidate) {
        discard(candidate);
        return None;
    }
    candidate.core = values.unwrapped(candidate.core.clone());
    let is_default = candidate.entity == Entity::Group && is_default_export(tokens, candidate);
    let may_be_wrapped = candidate.entity == Entity::Variable || is_default || is_export_or_method(tokens, candidate);
    let wrapped = if may_be_wrapped { wrapped_function(values, tokens, &candidate.core) } else { None };
    let extent = wrapped.clone().unwrap_or(candidate.core.clone());
    let value = values.literal(&extent);
    let own_name = value.and_then(|(_, literal)| {
        (extent.start..literal.body.start).take(TOKENS_UP_TO_NAME).find_map(|at| by_name.get(&at))
    });
    // A default export is called `default` only where it is a function or class without a name of its own.
    if is_default && (value.is_none() || own_name.is_some()) {
        discard(candidate);
        return None;
    }
    let (entity, literal) = value?;
    // `module.exports = function parse() {}` is better known as `parse`.
    if own_name.is_some() && !candidate.owner.is_empty() && last_step(tokens, &candidate.shape.name) == "exports" {
        return None;
    }
    if wrapped.is_some() {
        let wrapping_call = candidate.shape.body.clone();
        candidate.wrapped = Some(Box::new(Shape { whole: extent, wrapping_call, ..literal.clone() }));
        return None;
    }
    let is_arrow_without_statements = tokens.kind_before(literal.body.start) == Kind::FatArrow
        && (tokens.kind(literal.body.start) != Kind::OpenBrace || literal.body.len() == 2);
    candidate.is_callback = is_arrow_without_statements && !is_default && candidate.entity == Entity::Group;
    candidate.bind(entity, literal);
    own_name.map(|&index| (index, extent))
}

/// In `a.on = a.listen = function () {}`, the function is `a.listen`, and no member of `a.on`.
fn discard_further_targets(tokens: &Tokens, candidates: &mut [Candidate]) {
    let is_chained = |it: &&Candidate| {
        it.entity == Entity::Function && !it.owner.is_empty() && tokens.kind_before(it.owner.start) == Kind::Assign
    };
    let by_end: FxHashMap<_, _> =
        candidates.iter().filter(is_chained).map(|it| (it.shape.whole.end, it.owner.start)).collect();
    if by_end.is_empty() {
        return;
    }
    for outer in candidates.iter_mut().filter(|it| it.entity == Entity::Group && !it.owner.is_empty()) {
        if by_end.get(&outer.shape.whole.end).is_some_and(|&function| outer.owner.start < function) {
            discard(outer);
        }
    }
}

/// Candidates are known by their index while values are bound, so one that is discarded only loses its name until then.
fn discard(candidate: &mut Candidate) {
    candidate.shape.name = 0..0;
}

/// Whether the candidate is the `default` of `export default value`.
fn is_default_export(tokens: &Tokens, candidate: &Candidate) -> bool {
    let name = candidate.shape.name.start;
    tokens.text(name) == "default" && tokens.text(name.wrapping_sub(1)) == "export"
}

/// `table[key] = ...` names nothing, unless the table is a prototype.
fn is_table_entry(tokens: &Tokens, candidate: &Candidate) -> bool {
    !candidate.owner.is_empty()
        && tokens.kind(candidate.shape.name.start) == Kind::OpenSquare
        && last_step(tokens, &candidate.owner) != "prototype"
}

/// Whether the candidate is assigned to `module.exports`, or to a member of `exports` or of a prototype.
fn is_export_or_method(tokens: &Tokens, candidate: &Candidate) -> bool {
    !candidate.owner.is_empty()
        && (matches!(last_step(tokens, &candidate.owner), "exports" | "prototype")
            || last_step(tokens, &candidate.shape.name) == "exports")
}

/// The `b` of `a.b` or `a["b"]`.
fn last_step<'t>(tokens: &Tokens<'t>, path: &Range<usize>) -> &'t str {
    let Some(last) = path.clone().last() else { return "" };
    tokens.string_key(tokens.mate(last)).or_else(|| tokens.plain_string(last)).unwrap_or(tokens.text(last))
}
