//! Sets one method against the arguments of a call: which goes to which parameter, and whether all convert.

use smallvec::SmallVec;

use super::Site;
use super::conversions::Conversion;
use super::lambdas::Use;
use super::library::Member;
use super::types::{CLASS, OBJECT, STRUCT, Substitution, is};
use crate::base::{Constant, Name, Parameter};
use crate::index::resolve::value::{ARRAY, Symbol, Value, ValueKind};

/// A method, constructor or indexer, of the repository or the library.
#[derive(Clone)]
pub struct Method<'a> {
    pub symbol: Option<Symbol>,
    pub variables: SmallVec<[ValueKind; 2]>,
    pub parameters: &'a [Parameter],
    pub types: &'a [Value],
    pub result: &'a Value,
    /// The arguments of its class.
    pub outer: Substitution,
}

impl<'a> Method<'a> {
    pub fn of_library(member: &'a Member, outer: Substitution) -> Self {
        let Member { variables, parameters, types, result, .. } = member;
        Self { symbol: None, variables: variables[..].into(), parameters, types, result, outer }
    }

    /// Whether it can be called with so many arguments.
    pub fn takes(&self, count: usize) -> bool {
        let is_variadic = matches!(self.parameters, [.., last] if last.variadic);
        match self.parameters.get(count) {
            Some(first_omitted) => first_omitted.optional || first_omitted.variadic,
            None => is_variadic || count == self.parameters.len(),
        }
    }
}

#[derive(Clone, Default)]
pub struct Argument {
    pub value: Value,
    pub label: Option<Name>,
    /// It is marked `ref` or `out`.
    pub is_reference: bool,
    /// Which constant it is, if it is written as one.
    pub constant: Option<Constant>,
    /// It stands before the dot of an extension method.
    pub is_receiver: bool,
    /// For a lambda, the members of its parameters that its body uses.
    pub uses: Vec<Use>,
}

impl Argument {
    pub fn of(value: Value) -> Self {
        Self { value, ..Self::default() }
    }
}

pub type Arguments = SmallVec<[Argument; 4]>;

#[derive(Clone, Copy)]
pub struct Call<'c> {
    pub type_arguments: &'c [Value],
    pub arguments: &'c [Argument],
}

/// Where one argument goes.
pub struct Passing {
    /// The parameter's type as it is written, and as it is in this call.
    pub declared: Value,
    pub wanted: Value,
    pub conversion: Conversion,
}

/// A method that has a parameter for each argument of a call.
pub struct Fit<'a> {
    pub method: Method<'a>,
    pub passings: Vec<Passing>,
    pub result: Value,
    /// Its `params` parameter takes single arguments.
    pub is_expanded: bool,
    pub uses_defaults: bool,
    /// Whether its type parameters have arguments that meet their constraints.
    constraints: Conversion,
}

impl Fit<'_> {
    pub fn worst(&self) -> Conversion {
        self.passings.iter().map(|passing| passing.conversion).fold(self.constraints, Conversion::min)
    }

    /// The type of the parameter for one of the `count` arguments that stand between the call's brackets.
    pub fn wanted(&self, position: usize, count: usize) -> Option<&Value> {
        Some(&self.passings.get(self.passings.len() - count + position)?.wanted)
    }

    /// For an extension method, whether the receiver is of its type.
    pub fn takes_receiver(&self) -> bool {
        self.constraints > Conversion::No && self.passings[0].conversion > Conversion::No
    }

    pub fn meets_constraints(&self) -> bool {
        self.constraints > Conversion::Maybe
    }
}

impl<'a> Site<'a> {
    /// A static member of an `extension` block takes no receiver when it is called through its own class.
    pub fn method(&self, symbol: Symbol, outer: Substitution) -> Method<'a> {
        let mut method = self.method_with_receiver(symbol, outer);
        if self.extends_type(symbol) {
            (method.parameters, method.types) = (&method.parameters[1..], method.types.get(1..).unwrap_or_default());
        }
        method
    }

    pub fn method_with_receiver(&self, symbol: Symbol, outer: Substitution) -> Method<'a> {
        let (program, variables) = (self.view.program, self.variables(symbol).collect());
        let (parameters, types) = program.parameters(symbol);
        Method { symbol: Some(symbol), variables, parameters, types, result: program.type_of(symbol), outer }
    }

    /// `None` if the number or the names of the arguments rule the method out, whatever their types.
    pub fn fit(&self, method: &Method<'a>, call: Call<'_>) -> Option<Fit<'a>> {
        let has_arity = call.type_arguments.is_empty() || call.type_arguments.len() == method.variables.len();
        // Until signatures are resolved, parameters have no types.
        if !has_arity || !method.takes(call.arguments.len()) || method.types.len() != method.parameters.len() {
            return None;
        }
        // Most extension methods of one name are for other types, and this is cheaper to see than their type arguments.
        if let ([receiver @ Argument { is_receiver: true, .. }, ..], [wanted, ..]) = (call.arguments, method.types)
            && !(is(wanted, OBJECT) || method.variables.contains(&wanted.kind))
            && self.viewed_as(&receiver.value, wanted).is_empty()
        {
            return None;
        }
        if !method.parameters.last().is_some_and(|last| last.variadic) {
            return self.fit_in_form(method, call, false);
        }
        // A value of unknown type is far more often an element than the whole array.
        let may_be_array =
            call.arguments.last().is_some_and(|last| !self.is_blind(&last.value) || last.label.is_some());
        let normal = if may_be_array { self.fit_in_form(method, call, false) } else { None };
        match normal {
            Some(normal) if normal.worst() > Conversion::No => Some(normal),
            normal => self.fit_in_form(method, call, true).or(normal),
        }
    }

    fn fit_in_form(&self, method: &Method<'a>, call: Call<'_>, is_expanded: bool) -> Option<Fit<'a>> {
        let parameters = method.parameters;
        let mut places = SmallVec::<[usize; 4]>::new();
        for (position, argument) in call.arguments.iter().enumerate() {
            let place = match argument.label {
                // The names of the library's parameters are not listed.
                Some(label) if method.symbol.is_some() => {
                    parameters.iter().position(|parameter| parameter.label == Parameter::label(label))?
                }
                _ if is_expanded => position.min(parameters.len() - 1),
                _ => position,
            };
            let is_taken = argument.label.is_some() && places.contains(&place);
            if is_taken || (parameters.get(place)?.is_reference != argument.is_reference && !argument.is_receiver) {
                return None;
            }
            places.push(place);
        }
        let is_filled = |place: &usize| places.contains(place) || (is_expanded && parameters[*place].variadic);
        let mut omitted = (0..parameters.len()).filter(|place| !is_filled(place));
        let uses_defaults = omitted.clone().next().is_some();
        if omitted.any(|place| !parameters[place].optional) {
            return None;
        }
        let declared = |&place: &usize| match &method.types[place] {
            all if parameters[place].variadic && is_expanded => self.element(all),
            whole => whole.clone(),
        };
        let declared: SmallVec<[Value; 4]> = places.iter().map(declared).collect();
        let (own, is_inferred) = match call.type_arguments {
            [] if !method.variables.is_empty() => self.infer(method, &declared, call.arguments),
            written => (Substitution::new(method.variables.iter().copied(), written), true),
        };
        let all = own.and(&method.outer);
        let pass = |(declared, argument): (Value, &Argument)| {
            let wanted = self.substitute(&declared, &all);
            let conversion = match () {
                () if argument.is_receiver => self.receiver_conversion(&argument.value, &wanted),
                // The type parameter is whatever the argument is.
                () if call.type_arguments.is_empty()
                    && !wanted.is_known()
                    && method.variables.contains(&declared.kind) =>
                {
                    Conversion::Implicit
                }
                () => self.argument_conversion(argument, &wanted),
            };
            Passing { declared, wanted, conversion }
        };
        let mut constraints = if is_inferred { self.constraints(&own, &all) } else { Conversion::No };
        // The receiver of `this T` must be known to meet the constraints on `T`.
        if let Some(receiver) = call.arguments.first().filter(|first| first.is_receiver) {
            let mut bounds =
                self.bounding_types(declared[0].kind).filter(|bound| !all.0.iter().any(|it| it.0 == bound.kind));
            if bounds.any(|bound| self.viewed_as(&receiver.value, bound).is_empty()) {
                constraints = Conversion::No;
            }
        }
        Some(Fit {
            method: method.clone(),
            passings: declared.into_iter().zip(call.arguments).map(pass).collect(),
            result: self.substitute(method.result, &all),
            is_expanded,
            uses_defaults,
            constraints,
        })
    }

    /// A receiver must be known to have the type, or else any namesake of an outside method would be taken.
    fn receiver_conversion(&self, receiver: &Value, wanted: &Value) -> Conversion {
        let is_known = is(wanted, OBJECT) || !self.viewed_as(receiver, wanted).is_empty();
        if is_known { self.is_subtype(receiver, wanted) } else { Conversion::No }
    }

    fn constraints(&self, own: &Substitution, all: &Substitution) -> Conversion {
        let mut worst = Conversion::Identity;
        for (variable, argument) in &own.0 {
            let is_sorted = self.sort(argument).is_some();
            let is_struct = self.is_value_type(argument);
            let breaks = |word: &Value| match word.kind {
                ValueKind::Outside(STRUCT) => (is_sorted && !is_struct) || self.is_nullable(argument),
                ValueKind::Outside(CLASS) => is_struct,
                _ => false,
            };
            if self.bounds(*variable).iter().any(breaks) {
                return Conversion::No;
            }
            for bound in self.bounding_types(*variable) {
                worst = worst.min(self.is_subtype(argument, &self.substitute(bound, all)));
            }
        }
        worst
    }

    /// Whether one method would override or hide the other.
    pub fn has_same_signature(&self, one: &Method<'_>, other: &Method<'_>) -> bool {
        // A visitor has dozens of overloads, which differ in the class of their first parameter.
        let starts_apart = match (one.types, other.types) {
            (
                [Value { kind: ValueKind::Defined(own), .. }, ..],
                [Value { kind: ValueKind::Defined(theirs), .. }, ..],
            ) => !self.program.is_same(*own, *theirs),
            _ => false,
        };
        if starts_apart
            || one.parameters.len() != other.parameters.len()
            || one.variables.len() != other.variables.len()
        {
            return false;
        }
        let variables: SmallVec<[Value; 2]> = one.variables.iter().copied().map(Value::of).collect();
        let renamed = || Substitution::new(other.variables.iter().copied(), &variables).and(&other.outer);
        let shape = |it: &Parameter| (it.is_reference, it.variadic);
        let is_same = |(own, theirs): (&Value, &Value)| {
            is_alike(self, &self.substitute(own, &one.outer), &self.substitute(theirs, &renamed()))
        };
        one.parameters.iter().map(shape).eq(other.parameters.iter().map(shape))
            && one.types.iter().zip(other.types).all(is_same)
    }
}

/// Whether two types are spelled alike. What is unknown matches only what is unknown.
pub fn is_alike(site: &Site<'_>, one: &Value, other: &Value) -> bool {
    let (one, other) = (super::types::unnamed(one), super::types::unnamed(other));
    site.is_same_generic(one, other)
        && (one.may_be_null() == other.may_be_null() || is(one, ARRAY) || !site.is_value_type(one))
        && one.arguments().iter().zip(other.arguments()).all(|(one, other)| is_alike(site, one, other))
}
