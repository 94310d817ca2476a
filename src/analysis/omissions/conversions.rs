//! Whether an argument of a parameter's old type can still be passed. Types are known by their names alone.

use super::header::{Argument, Call, words};
use super::side::{Declared, Location};
use super::sides::Sides;
use crate::base::{DefinitionKind, Name, Traits};
use crate::index::graph::{Direction, EdgeKind, Vertex};
use crate::syntax::language::Conversions;

/// A function before the change and after it, as one call sees it.
pub struct TypeChange<'t, 's> {
    pub sides: &'t Sides<'s>,
    pub was: &'t Declared<'s>,
    pub now: &'t Declared<'s>,
    /// Where the call stood at the base, if its line is unedited. Its arguments then fitted the old types.
    pub at_base: Option<Location>,
}

impl TypeChange<'_, '_> {
    /// Says which argument has the old type of its parameter, and cannot be converted to the new one. The first
    /// `receivers` arguments do not count.
    pub fn wrong_type(&self, call: &Call, receivers: usize) -> Option<String> {
        let (rules, old, new) = (self.was.rules().conversions.as_ref()?, self.was.header(), self.now.header());
        if old.types.len() != new.types.len() || call.is_spread || new.is_variadic() || !call.keywords.is_empty() {
            return None;
        }
        let is_wrong = |(at, argument): (usize, &Argument)| {
            let (Some(&Some(from)), Some(&Some(to))) = (old.types.get(at), new.types.get(at)) else { return false };
            let is_assumed = argument.plain_type.is_none() && self.keeps_its_type(call, at + receivers);
            if from != to {
                return (is_assumed || argument.plain_type == Some(from))
                    && !self.may_convert(rules, from, to, is_assumed);
            }
            let (old_parts, new_parts) = (&old.type_parts[at], &new.type_parts[at]);
            let differs = |parts: (&Option<Name>, &Option<Name>)| match parts {
                (&Some(from), &Some(to)) => from != to && !self.may_convert(rules, from, to, true),
                _ => false,
            };
            (is_assumed || argument.type_parts == *old_parts)
                && old_parts.len() == new_parts.len()
                && old_parts.iter().zip(new_parts).any(differs)
        };
        let index = call.arguments.iter().skip(receivers).enumerate().position(is_wrong)?;
        Some(format!("passes the old type as argument {}", index + 1))
    }

    /// Whether the change touches nothing that the argument's type comes from. A library's function, such as
    /// `emptyList()` or `into()`, may take its result type from the parameter.
    fn keeps_its_type(&self, call: &Call, position: usize) -> bool {
        let argument = &call.arguments[position];
        let (Some(at_base), Some(sources)) = (self.at_base, &argument.sources) else { return false };
        let before = &self.sides.before;
        // The call's first line is unedited, but its arguments may stand on others, or come from an edited local.
        let is_as_it_was = before.file(at_base.file).is_some_and(|file| {
            file.calls_on(at_base.line)
                .any(|old| old.callee == call.callee && old.arguments.get(position) == Some(argument))
        });
        let has_own_result = |name: Name| {
            let callers = before.links_at(at_base).iter().map(|link| link.from);
            let mut called = callers.flat_map(|caller| before.linked(caller, EdgeKind::Calls, Direction::Forward));
            called.any(|it| {
                Name::of(before.name(it)) == name && before.declared(it).is_some_and(|it| it.header().result.is_some())
            })
        };
        is_as_it_was
            && !sources.iter().any(|&name| self.sides.is_changed_name(name))
            && argument.result_of.is_none_or(has_own_result)
    }

    /// With `any_subtype`, the value may be of any type that fits `from`.
    fn may_convert(&self, rules: &Conversions, from: Name, to: Name, any_subtype: bool) -> bool {
        let side = &self.sides.after;
        let family = |name: Name| rules.families.iter().position(|family| family.contains(&name));
        let (sources, targets) = (&*side.types_named(from), &*side.types_named(to));
        let is_alias = |vertex| side.is_kind(vertex, DefinitionKind::Type);
        // Where types fit without saying so, one without fields may be a number or a list under another name.
        let is_loose = |vertex: Vertex| {
            let has_fields = side.members(vertex).any(|member| side.is_kind(member, DefinitionKind::Variable));
            is_alias(vertex) || (rules.implicit_fits && (side.is_interface(vertex) || !has_fields))
        };
        let converts_itself = |it: Vertex| {
            is_alias(it) || side.members(it).any(|member| Some(side.name(member)) == rules.method.as_deref())
        };
        let kinds_of = |source: Vertex| {
            let subtypes = if any_subtype { side.hierarchy(source, Direction::Backward) } else { [source].into() };
            subtypes.into_iter().flat_map(|subtype| side.lineage(subtype))
        };
        // C#'s `implicit operator` may stand in either type, or in a class above the value's.
        let has_operator = |class: Vertex| {
            let mut members = side.members(class).filter_map(|member| side.definition(member));
            members.any(|it| it.kind == DefinitionKind::Function && it.traits.has(Traits::IMPLICIT_CONVERSION))
        };
        if sources.iter().flat_map(|&source| side.lineage(source)).chain(targets.iter().copied()).any(has_operator) {
            return true;
        }
        // A type that the change removes has likely been renamed, in the caller too.
        if sources.iter().any(|&source| converts_itself(source))
            || (sources.is_empty() && self.sides.is_changed_name(from))
        {
            return true;
        }
        match targets[..] {
            [] if sources.is_empty() && family(to).is_none() => {
                !rules.simple.contains(&from) || rules.above_simple.contains(&to)
            }
            [] if sources.is_empty() => family(from).is_none() || family(from) == family(to),
            [] => {
                let names_target = |class: Vertex| {
                    side.declared(class)
                        .is_none_or(|it| words(it.signature()).any(|word| family(Name::of(word)) == family(to)))
                };
                family(to).is_none()
                    || sources.iter().any(|&source| is_loose(source) || kinds_of(source).any(names_target))
            }
            [target] if sources.is_empty() => is_loose(target) || (any_subtype && family(from).is_none()),
            [target] => {
                is_loose(target)
                    || sources
                        .iter()
                        .any(|&it| (any_subtype && is_loose(it)) || kinds_of(it).any(|kind| kind == target))
            }
            // Among several types of one name, the one that is meant cannot be told.
            _ => true,
        }
    }
}
