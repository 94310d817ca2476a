//! Whether a value converts to a type without a cast.

use super::Site;
use super::library::{self, Sort, Variance};
use super::methods::Argument;
use super::types::{ANY, ASYNC, COLLECTION, OBJECT, SOMETHING, STRING, STRUCT, TASK, VOID, is, not_null, unnamed};
use crate::base::{Constant, Expression, Name};
use crate::index::resolve::names::CONVERSION;
use crate::index::resolve::value::{Value, ValueKind};

/// From the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Conversion {
    No,
    /// Too little is known of one of the types.
    Maybe,
    Implicit,
    Identity,
}

use Conversion::{Identity, Implicit, Maybe, No};

/// Bounds the way through type arguments, which inheritance can make endless.
const DEEPEST: u32 = 4;
/// For how many arguments of one interface variance is tried.
const MOST_VIEWS: usize = 4;

/// The numeric types, from narrow to wide.
pub const NUMBERS: [Name; 12] = {
    let spellings =
        ["sbyte", "byte", "short", "char", "ushort", "int", "uint", "long", "ulong", "float", "double", "decimal"];
    let (mut names, mut at) = ([Name(0); 12], 0);
    while at < names.len() {
        names[at] = Name::constant(spellings[at]);
        at += 1;
    }
    names
};
const SIGNED: [Name; 4] = [NUMBERS[0], NUMBERS[2], NUMBERS[5], NUMBERS[7]];
const UNSIGNED: [Name; 4] = [NUMBERS[1], NUMBERS[4], NUMBERS[6], NUMBERS[8]];
const CHAR: Name = NUMBERS[3];
const FRACTIONS: [Name; 3] = [NUMBERS[9], NUMBERS[10], NUMBERS[11]];

pub fn width(value: &Value) -> Option<usize> {
    let ValueKind::Outside(name) = value.kind else { return None };
    NUMBERS.iter().position(|number| number.0 == name.0)
}

/// Whether it is a number, a string or a `bool`, without a `?`.
fn is_simple(value: &Value) -> bool {
    const BOOL: Name = Name::constant("bool");
    !value.may_be_null() && (matches!(value.kind, ValueKind::Outside(STRING | BOOL)) || width(value).is_some())
}

pub fn is_signed(value: &Value) -> bool {
    SIGNED.iter().any(|&number| is(value, number))
}

pub fn is_unsigned(value: &Value) -> bool {
    UNSIGNED.iter().any(|&number| is(value, number))
}

fn widens(from: &Value, to: &Value) -> bool {
    let Some((own, wanted)) = width(from).zip(width(to)) else { return false };
    let loses_sign = is_signed(from) && is_unsigned(to);
    let loses_range = FRACTIONS.contains(&NUMBERS[own]) && NUMBERS[wanted] == FRACTIONS[2];
    own < wanted && !is(to, CHAR) && !loses_sign && !loses_range
}

fn by_parts(from: &Value, to: &Value, convert: impl Fn(&Value, &Value) -> Conversion) -> Conversion {
    let parts = from.arguments().iter().zip(to.arguments());
    let least = parts.map(|(from, to)| convert(unnamed(from), unnamed(to))).min().unwrap_or(Identity);
    least.min(if from.may_be_null() == to.may_be_null() { Identity } else { Implicit })
}

impl Site<'_> {
    pub fn argument_conversion(&self, argument: &Argument, to: &Value) -> Conversion {
        match argument.is_reference {
            // `out var` takes any type.
            true if argument.value.kind == ValueKind::Outside(ANY) => Implicit,
            true => self.identity(&argument.value, to),
            false => self.constant_conversion(&argument.value, argument.constant, to),
        }
    }

    /// A constant `int` also fits the other whole numbers that have room for it, and a zero fits an enum. An
    /// interpolated string fits a `FormattableString`.
    fn constant_conversion(&self, from: &Value, constant: Option<Constant>, to: &Value) -> Conversion {
        let plain = self.conversion(from, to);
        if !from.is_const || plain >= Implicit {
            return plain;
        }
        let range = match width(to).map(|width| NUMBERS[width]) {
            _ if is(from, STRING) => {
                let formats = const { [Name::constant("FormattableString"), Name::constant("IFormattable")] };
                let sure = if constant.is_some() { Implicit } else { Maybe };
                return if formats.iter().any(|&it| is(to, it)) { sure } else { plain };
            }
            Some(number) if number == SIGNED[0] => i8::MIN.into()..=i8::MAX.into(),
            Some(number) if number == SIGNED[1] => i16::MIN.into()..=i16::MAX.into(),
            Some(number) if number == UNSIGNED[0] => 0..=u8::MAX.into(),
            Some(number) if number == UNSIGNED[1] => 0..=u16::MAX.into(),
            Some(_) if is_unsigned(to) => 0..=i32::MAX,
            _ if self.sort(to) == Some(Sort::Enum) => 0..=0,
            _ => return plain,
        };
        match constant.and_then(Constant::like_value) {
            Some(value) if range.contains(&value) => Implicit,
            Some(_) => plain,
            None => Maybe,
        }
    }

    pub fn conversion(&self, from: &Value, to: &Value) -> Conversion {
        match from.kind {
            ValueKind::Outside(ANY | Expression::NEVER) => Implicit,
            ValueKind::Outside(VOID) => No,
            _ if self.is_blind(to) => Maybe,
            ValueKind::Null if to.may_be_null() => Implicit,
            ValueKind::Null if self.is_value_type(to) => self.by_operator(from, to),
            ValueKind::Null if matches!(to.kind, ValueKind::Parameter { .. }) => Maybe,
            ValueKind::Null => Implicit,
            ValueKind::Signature => self.lambda_conversion(from, to),
            ValueKind::Function { .. } | ValueKind::OutsideMethod(_) => self.group_conversion(from, to),
            ValueKind::Outside(COLLECTION) => self.collection_conversion(&from.argument(0), to),
            ValueKind::Tuple if self.is_same_generic(from, to) => {
                by_parts(from, to, |from, to| self.conversion(from, to))
            }
            // Most overloads differ in these types, between which there is no operator to look for.
            _ if is_simple(from) && is_simple(to) => match () {
                () if from.kind == to.kind => Identity,
                () if widens(from, to) => Implicit,
                () => No,
            },
            _ => match self.standard_conversion(from, to) {
                No | Maybe if !self.is_blind(from) && self.by_operator(from, to) == Implicit => Implicit,
                standard => standard,
            },
        }
    }

    /// A conversion that runs no operator.
    fn standard_conversion(&self, from: &Value, to: &Value) -> Conversion {
        if widens(from, to) && (to.may_be_null() || !from.may_be_null()) {
            return Implicit;
        }
        if from.kind == ValueKind::Tuple && self.is_same_generic(from, to) {
            return by_parts(from, to, |from, to| self.standard_conversion(from, to));
        }
        self.subtype(from, to, DEEPEST)
    }

    /// Whether both are the same type. It is never `Implicit`.
    pub fn identity(&self, one: &Value, other: &Value) -> Conversion {
        let (one, other) = (unnamed(one), unnamed(other));
        if self.is_blind(one) || self.is_blind(other) {
            return Maybe;
        }
        if !self.is_same_generic(one, other) {
            // An alias has lost its arguments.
            let is_alias = one.kind == other.kind && (self.sort(one).is_none() || self.sort(other).is_none());
            return if is_alias { Maybe } else { No };
        }
        if one.may_be_null() != other.may_be_null() && self.is_value_type(one) {
            return No;
        }
        let count = one.arguments().len().max(other.arguments().len());
        (0..count).map(|at| self.identity(&one.argument(at), &other.argument(at))).min().unwrap_or(Identity)
    }

    pub fn is_subtype(&self, from: &Value, to: &Value) -> Conversion {
        self.subtype(from, to, DEEPEST)
    }

    fn subtype(&self, from: &Value, to: &Value, steps: u32) -> Conversion {
        let same = self.identity(from, to);
        if same == Identity || is(to, OBJECT) {
            return same.max(Implicit);
        } else if self.is_blind(from) || self.is_blind(to) || steps == 0 {
            return Maybe;
        } else if self.is_nullable(from) && self.is_value_type(to) && !to.may_be_null() {
            return No;
        }
        let views = self.viewed_as(from, to);
        if views.len() > MOST_VIEWS {
            return if views.iter().any(|view| self.identity(view, to) == Identity) { Implicit } else { Maybe };
        } else if let Some(best) = views.iter().map(|view| self.by_variance(view, to, steps - 1)).max() {
            return best.min(Implicit);
        }
        let may_be_above =
            to.defined().is_none() && matches!(self.sort(to), None | Some(Sort::Class | Sort::Interface));
        let is_foreign = matches!(from.kind, ValueKind::Outside(_)) && self.sort(to).is_none();
        let is_possible =
            may_be_above && !matches!(to.kind, ValueKind::Parameter { .. }) && (is_foreign || self.is_open(from));
        if is_possible { Maybe } else { same }
    }

    /// Compares the arguments of one generic type.
    fn by_variance(&self, from: &Value, to: &Value, steps: u32) -> Conversion {
        let compare = |position: usize| {
            let (own, wanted) = (from.argument(position), to.argument(position));
            match self.variance(to, position) {
                Variance::Out if self.may_be_class(&own) => self.subtype(unnamed(&own), unnamed(&wanted), steps),
                Variance::In if self.may_be_class(&wanted) => self.subtype(&wanted, &own, steps),
                _ => self.identity(&own, &wanted),
            }
        };
        (0..to.arguments().len()).map(compare).min().unwrap_or(Identity)
    }

    /// A type parameter counts only if its constraints say so.
    fn may_be_class(&self, value: &Value) -> bool {
        let makes_class = |bound: &Value| !matches!(self.sort(bound), Some(Sort::Interface)) && !is(bound, STRUCT);
        match value.kind {
            ValueKind::Parameter { .. } if !self.is_blind(value) => self.bounds(value.kind).iter().any(makes_class),
            _ => !self.is_value_type(value),
        }
    }

    /// Through an `implicit operator` of either type.
    fn by_operator(&self, from: &Value, to: &Value) -> Conversion {
        const OF_LIBRARY: Name = Name::constant("op_Implicit");
        let (from, to) = (not_null(from.clone()), not_null(to.clone()));
        let joins = |holder: &Value, operand: &Value, result: &Value| {
            let arguments = self.arguments_of(holder);
            let (operand, result) = (self.substitute(operand, &arguments), self.substitute(result, &arguments));
            let takes = match from.kind {
                ValueKind::Null => !self.is_value_type(&operand),
                _ => self.standard_conversion(&from, &operand) >= Implicit,
            };
            takes && self.standard_conversion(&not_null(result), &to) >= Implicit
        };
        let operators =
            |class: &Value| class.defined().map_or(&[][..], |it| self.listed(self.program.info(it).scope, CONVERSION));
        let of_repository = |holder: &Value| {
            operators(holder).iter().any(|&operator| {
                let part = self
                    .program
                    .info(operator)
                    .owner
                    .map_or(Value::UNKNOWN, |it| holder.with_kind(ValueKind::Defined(it)));
                let operand = self.program.parameters(operator).1.first();
                operand.is_some_and(|operand| joins(&part, operand, self.program.type_of(operator)))
            })
        };
        let of_library = |holder: &Value| {
            let mut operators = library::type_of(holder).into_iter().flat_map(|known| known.members(OF_LIBRARY));
            operators.any(|operator| joins(holder, &operator.types[0], &operator.result))
        };
        let exists = of_library(&from)
            || of_library(&to)
            || of_repository(&to)
            || (from.defined().is_some()
                && self.above(&from, &|it| !operators(it).is_empty()).iter().any(of_repository));
        if exists { Implicit } else { No }
    }

    fn collection_conversion(&self, element: &Value, to: &Value) -> Conversion {
        let wanted = self.element(to);
        match self.sort(to) {
            None if !matches!(to.kind, ValueKind::Parameter { .. }) => Maybe,
            _ if !wanted.is_known() || is(to, STRING) => No,
            _ => self.constant_conversion(element, None, &wanted).min(Implicit),
        }
    }

    /// For a lambda or a method where no delegate is asked for.
    fn natural_conversion(&self, has_natural_type: bool, to: &Value) -> Conversion {
        let takes_delegates = const {
            [OBJECT, Name::constant("Delegate"), Name::constant("LambdaExpression"), Name::constant("Expression")]
        };
        match to.kind {
            ValueKind::Outside(name) if takes_delegates.contains(&name) && has_natural_type => Implicit,
            ValueKind::Outside(_) if self.sort(to).is_none() => Maybe,
            _ => No,
        }
    }

    fn lambda_conversion(&self, lambda: &Value, to: &Value) -> Conversion {
        let Some((result, parameters)) = lambda.arguments().split_last() else { return Maybe };
        let Some(mut wanted) = self.signature_of(to) else {
            let is_tree_of_unknown = to.arguments().len() == 1 && is(to, const { Name::constant("Expression") });
            return if is_tree_of_unknown {
                Maybe
            } else {
                self.natural_conversion(parameters.iter().all(Value::is_known), to)
            };
        };
        let wanted_result = wanted.pop().unwrap_or_default();
        let differs = |(own, wanted): (&Value, &Value)| self.identity(own, wanted) == No;
        if parameters.len() != wanted.len() || parameters.iter().zip(&wanted).any(differs) {
            return No;
        }
        self.result_conversion(result, &wanted_result).min(Implicit)
    }

    /// Whether a lambda that returns `own` can stand for a delegate that returns `wanted`.
    pub fn result_conversion(&self, own: &Value, wanted: &Value) -> Conversion {
        const VALUE_TASK: Name = Name::constant("ValueTask");
        match (own.kind, wanted.kind) {
            (ValueKind::Null, ValueKind::Outside(VOID)) => No,
            (_, ValueKind::Outside(VOID)) => Implicit,
            (ValueKind::Outside(ASYNC), ValueKind::Outside(TASK | VALUE_TASK)) => match wanted.arguments() {
                [awaited] => self.result_conversion(&own.argument(0), awaited),
                _ => Implicit,
            },
            (ValueKind::Outside(ASYNC), _) if self.sort(wanted).is_some() => No,
            (ValueKind::Outside(ASYNC), _) => Maybe,
            (ValueKind::Outside(SOMETHING), ValueKind::Unknown) => Implicit,
            _ => self.constant_conversion(own, None, wanted),
        }
    }

    /// For a method that is named without a call.
    fn group_conversion(&self, group: &Value, to: &Value) -> Conversion {
        let Some(mut wanted) = self.signature_of(to) else { return self.natural_conversion(true, to) };
        let wanted_result = wanted.pop().unwrap_or_default();
        match self.result_of_group(group, &wanted) {
            None => No,
            Some(result) if is(&result, VOID) != is(&wanted_result, VOID) && !self.is_blind(&result) => No,
            Some(result) => self.is_subtype(&result, &wanted_result).min(Implicit),
        }
    }
}
