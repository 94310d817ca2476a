//! Chooses the best of the methods that fit a call, by C#'s rules. Where an unknown type could decide, all that may
//! be the best are kept.

use super::Site;
use super::conversions::Conversion::{Identity, Implicit, Maybe, No};
use super::conversions::{is_signed, is_unsigned};
use super::methods::{Argument, Call, Fit, Method, is_alike};
use super::types::{ASYNC, COLLECTION, OBJECT, SOMETHING, VOID, is, not_null};
use crate::base::Name;
use crate::index::resolve::limits::MOST_OVERLOADS;
use crate::index::resolve::value::{Value, ValueKind};

/// Which of two parameters suits an argument better.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Preference {
    First,
    Second,
    /// They have one type.
    Same,
    Neither,
    Unknown,
}

/// The methods that a call may run, gathered from one tier of candidates after another.
#[derive(Default)]
pub struct Choice<'a> {
    pub best: Vec<Fit<'a>>,
    /// Those that only the types of the arguments rule out.
    pub misfits: Vec<Fit<'a>>,
    /// Those under which the body of a lambda seems not to compile.
    pub doubted: Vec<Fit<'a>>,
    /// One of the best surely applies, so that no later tier is looked at.
    pub is_settled: bool,
}

impl<'a> Site<'a> {
    pub fn weigh(&self, choice: &mut Choice<'a>, methods: &[Method<'a>], call: Call<'_>) {
        if choice.is_settled {
            return;
        } else if methods.len() > MOST_OVERLOADS {
            self.has_met_limit.set(true);
            choice.is_settled = true;
            return;
        }
        let mut best: Vec<Fit<'a>> = Vec::new();
        let has_exact = methods.len() > 1 && methods.iter().any(|method| self.is_exact(method, call));
        let rivals = methods.iter().filter(|method| !has_exact || self.is_exact(method, call));
        for fit in rivals.filter_map(|method| self.fit(method, call)) {
            if fit.worst() == No {
                choice.misfits.push(fit);
            } else if self.lacks_used_property(&fit, call.arguments) {
                choice.doubted.push(fit);
            } else if !best.iter().any(|other| self.beats(other, &fit, call.arguments)) {
                best.retain(|other| !self.beats(&fit, other, call.arguments));
                best.push(fit);
            }
        }
        choice.is_settled = best.iter().any(|fit| fit.worst() > Maybe);
        choice.best.append(&mut best);
    }

    /// Whether each argument has the very type of its parameter, so that no other overload need be weighed.
    fn is_exact(&self, method: &Method<'_>, call: Call<'_>) -> bool {
        let matches = |at: usize| {
            let (argument, wanted) = (&call.arguments[at], &method.types[at]);
            argument.value.kind == wanted.kind
                && argument.value.may_be_null() == wanted.may_be_null()
                && argument.is_reference == method.parameters[at].is_reference
                && argument.label.is_none()
                && argument.value.arguments().is_empty()
                && wanted.arguments().is_empty()
                && self.sort(wanted).is_some()
        };
        method.types.len() == call.arguments.len()
            && method.variables.is_empty()
            && call.type_arguments.is_empty()
            && (0..method.types.len()).all(matches)
    }

    /// Whether `one` is chosen wherever `other` applies.
    fn beats(&self, one: &Fit<'_>, other: &Fit<'_>, arguments: &[Argument]) -> bool {
        let (mut is_better, mut is_same, mut is_open) = (false, true, false);
        for ((own, theirs), argument) in one.passings.iter().zip(&other.passings).zip(arguments) {
            let is_inferred = |fit: &Fit<'_>, declared: &Value| fit.method.variables.contains(&declared.kind);
            let preference = match (&own.wanted, &theirs.wanted) {
                (free, wide) if !free.is_known() && is(wide, OBJECT) && is_inferred(one, &own.declared) => {
                    Preference::First
                }
                (own, theirs) => self.preference(&argument.value, own, theirs),
            };
            if preference == Preference::Second || (own.conversion == Maybe && preference != Preference::Same) {
                return false;
            }
            is_better |= preference == Preference::First;
            is_same &= preference == Preference::Same;
            is_open |= preference == Preference::Unknown;
        }
        if !one.meets_constraints() && other.meets_constraints() {
            return false;
        }
        is_better || (!is_open && self.breaks_tie(one, other, is_same))
    }

    fn breaks_tie(&self, one: &Fit<'_>, other: &Fit<'_>, has_same_types: bool) -> bool {
        let rank = |fit: &Fit<'_>| {
            let is_generic = has_same_types && !fit.method.variables.is_empty();
            let unnamed_arguments = if fit.is_expanded { usize::MAX - fit.method.parameters.len() } else { 0 };
            // Of several `params` collections, a span is the best.
            let is_array = fit.is_expanded && !fit.method.types.last().is_some_and(is_span);
            (is_generic, unnamed_arguments, fit.uses_defaults, is_array)
        };
        if rank(one) != rank(other) || !has_same_types {
            return rank(one) < rank(other);
        }
        let is_narrower = |one: &Fit<'_>, other: &Fit<'_>| {
            let variables = |fit: &Fit<'_>| {
                [&fit.method.variables[..], &fit.method.outer.0.iter().map(|it| it.0).collect::<Vec<_>>()].concat()
            };
            let (own, theirs) = (variables(one), variables(other));
            one.passings
                .iter()
                .zip(&other.passings)
                .any(|(one, other)| is_more_specific((&one.declared, &own), (&other.declared, &theirs)))
        };
        match (is_narrower(one, other), is_narrower(other, one), one.method.symbol, other.method.symbol) {
            (true, false, ..) => true,
            (false, true, ..) => false,
            // Both cannot be in one build. One is for a runtime that lacks the library's, or is another project's.
            (.., Some(_), None) => true,
            (.., Some(own), Some(theirs)) => {
                let class = |method| self.program.info(method).owner.map(|owner| self.program.info(owner).scope);
                class(own) != class(theirs) && self.lookup().distance(own) < self.lookup().distance(theirs)
            }
            _ => false,
        }
    }

    fn preference(&self, argument: &Value, first: &Value, second: &Value) -> Preference {
        if is_alike(self, first, second) {
            return Preference::Same;
        }
        let delegates = || self.signature_of(first).zip(self.signature_of(second));
        match argument.kind {
            _ if self.is_blind(argument) => Preference::Unknown,
            ValueKind::Signature if let Some((first, second)) = delegates() => {
                let returned = |parts: &[Value]| parts.last().cloned().unwrap_or_default();
                match self.preference_of_results(&argument.last_argument(), &returned(&first), &returned(&second)) {
                    Preference::Same => Preference::Neither,
                    preference => preference,
                }
            }
            ValueKind::Outside(COLLECTION) => {
                either(is_span(first), is_span(second)).unwrap_or_else(|| self.narrower(first, second))
            }
            _ => {
                let (own, theirs) = (self.identity(argument, first), self.identity(argument, second));
                // With a type argument that is not known, a type is still nearer to itself than to any other.
                let least = if first.is_known() && second.is_known() { Maybe } else { Identity };
                match either(own >= least, theirs >= least).unwrap_or_else(|| self.narrower(first, second)) {
                    // A value whose supertypes are all known reaches another library's type only by an operator.
                    Preference::Unknown if least == Maybe && !self.is_open(argument) => {
                        let wins = |own, other| {
                            !self.viewed_as(argument, own).is_empty()
                                && self.is_foreign(other)
                                && self.viewed_as(argument, other).is_empty()
                        };
                        either(wins(first, second), wins(second, first)).unwrap_or(Preference::Unknown)
                    }
                    preference => preference,
                }
            }
        }
    }

    fn preference_of_results(&self, returned: &Value, first: &Value, second: &Value) -> Preference {
        let has_value = is(returned, SOMETHING) || !self.is_blind(returned);
        if is(returned, ASYNC) && !is(first, VOID) && !is(second, VOID) {
            let awaited = |task: &Value| task.arguments().first().cloned().unwrap_or(super::types::outside(VOID));
            return match self.preference_of_results(&returned.argument(0), &awaited(first), &awaited(second)) {
                Preference::Same if !is_alike(self, first, second) => Preference::Neither,
                preference => preference,
            };
        }
        match either(is(second, VOID), is(first, VOID)) {
            Some(preference) if has_value => preference,
            Some(_) => Preference::Unknown,
            None => self.preference(returned, first, second),
        }
    }

    /// The type that converts to the other is the better one.
    fn narrower(&self, first: &Value, second: &Value) -> Preference {
        let (forth, back) = (self.conversion(first, second), self.conversion(second, first));
        let (own, theirs) = (not_null(first.clone()), not_null(second.clone()));
        either(forth >= Implicit, back >= Implicit)
            .or_else(|| either(is_signed(&own) && is_unsigned(&theirs), is_signed(&theirs) && is_unsigned(&own)))
            .unwrap_or(if forth == Maybe || back == Maybe { Preference::Unknown } else { Preference::Neither })
    }
}

fn is_span(collection: &Value) -> bool {
    is(collection, const { Name::constant("ReadOnlySpan") })
}

/// Prefers the one that has a merit, if only one has it.
fn either(first: bool, second: bool) -> Option<Preference> {
    (first != second).then_some(if first { Preference::First } else { Preference::Second })
}

/// Whether the first type has a real type somewhere where the second has one of its type parameters.
fn is_more_specific((one, own): (&Value, &[ValueKind]), (other, theirs): (&Value, &[ValueKind])) -> bool {
    match (own.contains(&one.kind), theirs.contains(&other.kind)) {
        (false, false) => {
            let mut pairs = one.arguments().iter().zip(other.arguments());
            pairs.any(|(one, other)| is_more_specific((one, own), (other, theirs)))
        }
        (true, true) => one.may_be_null() && !other.may_be_null(),
        (is_variable, _) => !is_variable,
    }
}
