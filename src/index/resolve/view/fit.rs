//! How well an argument suits a parameter.

use super::FileView;
use crate::base::{Name, Traits};
use crate::index::resolve::value::{ARRAY, NAMELESS, Symbol, Value, ValueKind};

/// The points that an argument earns. A call's points add up, and the overload with the most is chosen. The gaps leave
/// room to subtract steps, so that a nearer supertype wins and yet any supertype beats boxing.
mod points {
    pub const EXACT: u32 = 128;
    /// Less the number of steps, for both.
    pub const WIDENED: u32 = 120;
    pub const SUBTYPE: u32 = 100;
    pub const BOXED: u32 = 20;
    /// Both types lie outside, so one may well be the other's subtype.
    pub const PLAUSIBLE: u32 = 12;
    pub const ANYTHING: u32 = 8;
    pub const UNLIKELY: u32 = 2;
    /// The argument tells nothing.
    pub const BLIND: u32 = 0;
}

/// A supertype counts as at most this far away, so that it keeps more points than boxing gives.
const MOST_STEPS: usize = 64;

#[derive(Clone, Copy)]
pub struct ArgumentFit<'a>(pub(super) &'a FileView<'a>);

impl ArgumentFit<'_> {
    /// `None` where an argument cannot fit. A call without spreading is always preferred.
    pub fn score(&self, function: Symbol, arguments: &[Value]) -> Option<(bool, u32)> {
        let (parameters, types) = self.program.parameters(function);
        let is_variadic = parameters.last().is_some_and(|parameter| parameter.variadic);
        // An array in the last place is passed as it is, as it would be to any other parameter.
        let passes_array = is_variadic
            && arguments.len() == types.len()
            && arguments.last().is_some_and(|last| last.kind == ValueKind::Outside(ARRAY))
            && types.last().is_some_and(Value::is_known);
        let mut total = 0;
        for (position, argument) in arguments.iter().enumerate() {
            let Some(parameter) = types.get(position).or(types.last()) else { break };
            total += if passes_array && position + 1 == types.len() {
                self.element_fit(parameter, &argument.argument(0))?
            } else {
                self.fit(parameter, argument)?
            };
        }
        Some((!is_variadic || passes_array, total))
    }

    /// The bound of a type parameter, if that is a class.
    pub fn bound(&self, value: &Value) -> Option<&Value> {
        let ValueKind::Parameter { owner, position } = value.kind else { return None };
        let bound = self.program.bounds(owner).get(position as usize)?;
        (self.rules.bounds_are_supertypes && matches!(bound.kind, ValueKind::Defined(_) | ValueKind::Outside(_)))
            .then_some(bound)
    }

    /// How far above a type another is, where it is known to be a supertype.
    pub fn steps_up(&self, from: &Value, to: &Value) -> Option<u32> {
        let above_outside = |value: &Value| {
            let (ValueKind::Outside(own), ValueKind::Outside(wanted)) = (value.kind, to.kind) else { return None };
            self.rules.library.supertypes.get(&own)?.iter().position(|&name| name == wanted)
        };
        let ancestors = from.defined().map_or(&[][..], |class| self.program.ancestors(class));
        let steps = ancestors.iter().position(|ancestor| ancestor.kind == to.kind).or_else(|| {
            std::iter::once(from).chain(ancestors).find_map(above_outside).map(|steps| ancestors.len() + steps)
        });
        steps.map(|steps| steps.min(MOST_STEPS) as u32)
    }

    fn fit(&self, parameter: &Value, argument: &Value) -> Option<u32> {
        let library = &self.rules.library;
        let (wanted, given) = (self.spelling(parameter), self.spelling(argument));
        let is_closed = |name| name == ARRAY || library.closed.contains(&name) || self.width(name).is_some();
        match (parameter.kind, argument.kind) {
            (
                _,
                ValueKind::Unknown
                | ValueKind::Outside(NAMELESS)
                | ValueKind::OutsideMethod(_)
                | ValueKind::Intersection
                | ValueKind::Union,
            ) => Some(points::BLIND),
            (_, ValueKind::Null) => self.accepts_null(wanted).then_some(u32::from(!library.top.contains(&wanted))),
            (ValueKind::Outside(ARRAY), ValueKind::Outside(ARRAY)) => {
                self.element_fit(&parameter.argument(0), &argument.argument(0))
            }
            (left, right) if left == right => Some(points::EXACT),
            _ if let Some(bound) = self.bound(parameter) => {
                self.fit(bound, argument).map(|points| points.saturating_sub(1))
            }
            _ if let Some(bound) = self.bound(argument) => self.fit(parameter, bound),
            (ValueKind::Parameter { .. } | ValueKind::Unknown | ValueKind::Intersection | ValueKind::Union, _) => {
                Some(points::ANYTHING)
            }
            (_, ValueKind::Signature | ValueKind::Function { .. }) => {
                if is_closed(wanted) {
                    None
                } else {
                    self.lambda_fit(parameter, argument)
                }
            }
            _ if library.top.contains(&wanted) => Some(points::ANYTHING),
            (_, ValueKind::Parameter { .. }) => (!is_closed(wanted)).then_some(points::UNLIKELY),
            _ if self.width(wanted).is_some() && self.width(given).is_some() => self.number_fit(wanted, given),
            (_, ValueKind::Defined(class)) => {
                let ancestors = self.program.ancestors(class);
                let is_open = ancestors.iter().any(|ancestor| ancestor.defined().is_none());
                let outside =
                    (is_open && parameter.defined().is_none() && !is_closed(wanted)).then_some(points::UNLIKELY);
                self.steps_up(argument, parameter).map(|steps| points::SUBTYPE - steps).or(outside)
            }
            (ValueKind::Outside(_), _) if [wanted, given].iter().all(|name| library.supertypes.contains_key(name)) => {
                self.steps_up(argument, parameter).map(|steps| points::SUBTYPE - steps)
            }
            _ if wanted != given && wanted.0 != 0 && is_closed(wanted) && is_closed(given) => {
                self.boxing_fit(wanted, given)
            }
            (_, ValueKind::Outside(ARRAY)) if self.rules.exact_primitive_elements && self.rules.overloads => None,
            (ValueKind::Outside(_), _) if !is_closed(wanted) => {
                Some(if is_closed(given) { points::UNLIKELY } else { points::PLAUSIBLE })
            }
            _ => None,
        }
    }

    fn spelling(&self, value: &Value) -> Name {
        match value.kind {
            ValueKind::Outside(name) => name,
            ValueKind::Defined(class) => self.program.info(class).name,
            _ => NAMELESS,
        }
    }

    /// A numeric type's place from narrow to wide.
    fn width(&self, name: Name) -> Option<usize> {
        self.rules.library.numbers.width(name)
    }

    fn is_primitive(&self, name: Name) -> bool {
        name == self.rules.library.boolean || self.rules.library.numbers.name(name) == Some(name)
    }

    fn accepts_null(&self, name: Name) -> bool {
        !self.is_primitive(name)
    }

    fn number_fit(&self, wanted: Name, given: Name) -> Option<u32> {
        let steps = self.width(wanted)?.checked_sub(self.width(given)?)? as u32;
        match (self.is_primitive(wanted), self.is_primitive(given)) {
            _ if steps > 0 && wanted == self.rules.library.character => None,
            (true, true) => Some(points::WIDENED - steps),
            (true, false) => Some(points::BOXED - steps),
            (false, _) => (steps == 0).then_some(points::BOXED),
        }
    }

    /// Between two types without subtypes, only a truth value and its box go together.
    fn boxing_fit(&self, wanted: Name, given: Name) -> Option<u32> {
        let is_truth = |name| name != self.rules.library.string && self.rules.library.closed.contains(&name);
        (is_truth(wanted) && is_truth(given)).then_some(points::BOXED)
    }

    fn element_fit(&self, parameter: &Value, argument: &Value) -> Option<u32> {
        let must_be_exact = self.is_primitive(self.spelling(argument)) && self.rules.exact_primitive_elements;
        if must_be_exact && parameter.kind != argument.kind {
            return None;
        }
        // That both are arrays tells more than that two types from outside may fit.
        Some(points::PLAUSIBLE + 1 + self.fit(parameter, argument)?)
    }

    fn lambda_fit(&self, parameter: &Value, lambda: &Value) -> Option<u32> {
        let Some(class) = parameter.defined() else { return Some(points::PLAUSIBLE) };
        if self.rules.functional_interfaces && !self.program.info(class).traits.has(Traits::INTERFACE) {
            return None;
        }
        let count = self.program.parameters(self.program.sole_abstract_method(class)?).0.len();
        (lambda.arguments().is_empty() || lambda.arguments().len() == count + 1).then_some(points::PLAUSIBLE)
    }
}
