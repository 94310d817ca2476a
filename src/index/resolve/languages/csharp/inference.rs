//! Finds the type arguments that a call of a generic method leaves out.

use smallvec::SmallVec;

use super::Site;
use super::conversions::Conversion;
use super::library::Variance;
use super::methods::{Argument, Method};
use super::types::{
    ASYNC, COLLECTION, Substitution, TASK, VOID, applied, constant, is, is_typeless, not_null, outside, unnamed,
};
use crate::index::resolve::value::{ARRAY, Value, ValueKind};

/// Bounds the way through type arguments, which inheritance can make endless.
const DEEPEST: u32 = 8;

/// What an argument says of a type parameter. The most telling stands first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Bound {
    Exact,
    Lower,
    Upper,
    /// It says something, but its type is not known.
    Blind,
}

struct Inference<'i> {
    site: &'i Site<'i>,
    variables: &'i [ValueKind],
    bounds: SmallVec<[(ValueKind, Bound, Value); 4]>,
}

impl Site<'_> {
    /// Also says whether the arguments tell of every type parameter. `declared` has a type for each argument.
    pub fn infer(&self, method: &Method<'_>, declared: &[Value], arguments: &[Argument]) -> (Substitution, bool) {
        let mut inference = Inference { site: self, variables: &method.variables, bounds: SmallVec::new() };
        let is_group = |value: &Value| matches!(value.kind, ValueKind::Function { .. } | ValueKind::OutsideMethod(_));
        let pairs = || declared.iter().zip(arguments);
        for (pattern, argument) in pairs().filter(|(_, argument)| !is_group(&argument.value)) {
            let bound = if argument.is_reference { Bound::Exact } else { Bound::Lower };
            inference.learn(pattern, &argument.value, bound, DEEPEST);
        }
        // Which overload of a named method is meant depends on what is known so far.
        for (pattern, argument) in pairs().filter(|(_, argument)| is_group(&argument.value)) {
            let Some(mut parts) = self.signature_of(pattern) else {
                inference.learn(pattern, &Value::UNKNOWN, Bound::Lower, DEEPEST);
                continue;
            };
            let (result, known) = (parts.pop().unwrap_or_default(), inference.fixed().and(&method.outer));
            parts.iter_mut().for_each(|part| *part = self.substitute(part, &known));
            inference.learn(
                &result,
                &self.result_of_group(&argument.value, &parts).unwrap_or_default(),
                Bound::Lower,
                DEEPEST,
            );
        }
        let is_bound = |variable: &ValueKind| inference.bounds.iter().any(|(bound, ..)| bound == variable);
        (inference.fixed(), method.variables.iter().all(is_bound))
    }
}

impl Inference<'_> {
    fn mentions_variable(&self, pattern: &Value) -> bool {
        self.variables.contains(&pattern.kind) || pattern.arguments().iter().any(|it| self.mentions_variable(it))
    }

    fn learn(&mut self, pattern: &Value, actual: &Value, bound: Bound, steps: u32) {
        let (site, pattern, actual) = (self.site, unnamed(pattern), unnamed(actual));
        if !self.mentions_variable(pattern) || is_typeless(actual) || is(actual, VOID) {
            return;
        }
        let is_variable = self.variables.contains(&pattern.kind);
        match actual.kind {
            _ if site.is_blind(actual) || steps == 0 => self.give_up(pattern),
            ValueKind::Outside(ASYNC) => {
                let awaited = actual.argument(0);
                match pattern.arguments() {
                    [inner] => self.learn(inner, &awaited, bound, steps - 1),
                    _ if is(&awaited, VOID) || is_typeless(&awaited) => {
                        self.learn(pattern, &outside(TASK), bound, steps - 1)
                    }
                    _ => self.learn(pattern, &applied(TASK, &[awaited]), bound, steps - 1),
                }
            }
            ValueKind::Outside(COLLECTION) if is_variable => {}
            ValueKind::Outside(COLLECTION) => self.learn(&site.element(pattern), &actual.argument(0), bound, steps - 1),
            ValueKind::Signature if is_variable && actual.arguments().iter().rev().skip(1).all(Value::is_known) => {
                self.learn(pattern, &site.with_natural_type(actual.clone()), bound, steps - 1);
            }
            ValueKind::Signature => self.learn_from_lambda(pattern, actual, steps - 1),
            ValueKind::Function { .. } | ValueKind::OutsideMethod(_) => self.give_up(pattern),
            _ if is_variable => {
                let is_nullable = pattern.may_be_null()
                    && (site.is_value_type(pattern) || matches!(pattern.kind, ValueKind::Outside(_)));
                let value = if is_nullable { not_null(actual.clone()) } else { actual.clone() };
                self.bounds.push((pattern.kind, bound, constant(value.instance(), false)));
            }
            _ => self.learn_from_arguments(pattern, actual, bound, steps - 1),
        }
    }

    fn learn_from_lambda(&mut self, pattern: &Value, lambda: &Value, steps: u32) {
        let Some((result, parameters)) = lambda.arguments().split_last() else { return self.give_up(pattern) };
        let Some(mut wanted) = self.site.signature_of(pattern) else {
            let may_fit = !self.variables.contains(&pattern.kind);
            return if may_fit {
                self.give_up(pattern)
            };
        };
        let wanted_result = wanted.pop().unwrap_or_default();
        for (wanted, written) in wanted.iter().zip(parameters).filter(|(_, written)| written.is_known()) {
            self.learn(wanted, written, Bound::Exact, steps);
        }
        self.learn(&wanted_result, result, Bound::Lower, steps);
    }

    fn learn_from_arguments(&mut self, pattern: &Value, actual: &Value, bound: Bound, steps: u32) {
        let site = self.site;
        let (pattern, view) = match site.viewed_as(actual, pattern).into_iter().next() {
            Some(view) => (pattern.clone(), view),
            // An array converts to a span of its elements.
            None if is(actual, ARRAY) && pattern.arguments().len() == 1 => (pattern.clone(), actual.clone()),
            None => match site.viewed_as(pattern, actual).into_iter().next() {
                Some(above) if bound == Bound::Upper => (above, actual.clone()),
                _ if site.is_open(actual) => return self.give_up(pattern),
                _ => return,
            },
        };
        for (position, inner) in pattern.arguments().iter().enumerate() {
            let bound = match (site.variance(&pattern, position), bound) {
                (Variance::Fixed, _) | (_, Bound::Exact) => Bound::Exact,
                (Variance::Out, bound) => bound,
                (Variance::In, Bound::Upper) => Bound::Lower,
                (Variance::In, _) => Bound::Upper,
            };
            self.learn(inner, &view.argument(position), bound, steps);
        }
    }

    fn give_up(&mut self, pattern: &Value) {
        if self.variables.contains(&pattern.kind) {
            self.bounds.push((pattern.kind, Bound::Blind, Value::UNKNOWN));
        }
        pattern.arguments().iter().for_each(|inner| self.give_up(inner));
    }

    /// Gives each type parameter its most telling bound and, of several, the widest.
    fn fixed(&self) -> Substitution {
        let fix = |&variable: &ValueKind| {
            let own = || self.bounds.iter().filter(move |(bound, ..)| *bound == variable);
            let best = own().map(|(_, bound, _)| *bound).min();
            let types = own().filter(|(_, bound, _)| Some(*bound) == best).map(|(.., value)| value);
            let wider = |one, other| if self.site.conversion(one, other) == Conversion::Implicit { other } else { one };
            (variable, types.reduce(wider).cloned().unwrap_or_default())
        };
        Substitution(self.variables.iter().map(fix).collect())
    }
}
