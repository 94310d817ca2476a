//! The types that C#'s operators, loops, queries and deconstructions give.

use super::Site;
use super::conversions::{Conversion, NUMBERS, is_signed, width};
use super::library::Sort;
use super::members::{INDEXER, Reach};
use super::methods::{Argument, Arguments, Call};
use super::types::{ANY, ASYNC, COLLECTION, DYNAMIC, ENUMERABLE, INT, SOMETHING, STRING, VOID};
use super::types::{applied, constant, is, is_typeless, not_null, nullable, outside};
use crate::base::{Name, Operation};
use crate::index::resolve::value::{ARRAY, Value, ValueKind};

const UINT: Name = Name::constant("uint");
const LONG: Name = Name::constant("long");

impl Site<'_> {
    pub fn operation(&self, operation: Operation, operands: &[Value]) -> Value {
        let first = operands.first().cloned().unwrap_or_default();
        let last = operands.last().cloned().unwrap_or_default();
        match operation {
            Operation::Arithmetic(operator) => self.arithmetic(operator, &first, &last),
            Operation::Unary(operator) => self.unary(operator, first),
            Operation::Shift if width(&first).is_some() => {
                let is_constant = first.is_const && last.is_const;
                constant(self.unary(b'+', first), is_constant)
            }
            Operation::Shift if first.defined().is_some() => Value::UNKNOWN,
            Operation::Shift => first,
            Operation::Present => not_null(first),
            Operation::Lifted if !is(&first, VOID) && self.is_value_type(&first) => nullable(first),
            Operation::Lifted => first,
            Operation::Coalesce => self.common_type(not_null(first), last),
            Operation::Reference => first,
            Operation::Target => not_null(first.instance()),
            Operation::Default => outside(ANY),
            Operation::Collection if operands.is_empty() => applied(COLLECTION, &[outside(ANY)]),
            Operation::Collection => applied(COLLECTION, operands),
            Operation::Async => applied(ASYNC, operands),
            Operation::Returned if self.is_blind(&first) => outside(SOMETHING),
            Operation::Returned => first,
            Operation::Deconstruct(count) => self.deconstructed(first, count.into()),
            Operation::From => match (self.element(&first), first.arguments()) {
                (element, [only]) if !element.is_known() => only.clone(),
                (element, _) => element,
            },
            Operation::Select => self.selected(&first, last),
            Operation::Group => applied(const { Name::constant("IGrouping") }, operands),
        }
    }

    /// What a query over `source` gives.
    fn selected(&self, source: &Value, element: Value) -> Value {
        const QUERYABLE: Name = Name::constant("IQueryable");
        if self.argument_as(source, QUERYABLE).is_some() {
            applied(QUERYABLE, &[element])
        } else if source.defined().is_some() && !self.element(source).is_known() && source.arguments().len() == 1 {
            // A type that has its own `Select`, such as a parser or an option.
            Value::generic(source.kind, [element])
        } else {
            applied(ENUMERABLE, &[element])
        }
    }

    /// The type of an expression that is either of two.
    pub fn common_type(&self, one: Value, other: Value) -> Value {
        // Each constant converts by itself where the place asks for a type.
        let is_constant = one.is_const && other.is_const;
        let (one, other) = (constant(one, is_constant), constant(other, is_constant));
        match (one.kind, other.kind) {
            (ValueKind::Outside(DYNAMIC), _) | (_, ValueKind::Outside(DYNAMIC)) => outside(DYNAMIC),
            (ValueKind::Null, _) if !is_typeless(&other) => nullable(other),
            (_, ValueKind::Null) if !is_typeless(&one) => nullable(one),
            _ if is_typeless(&other) => one,
            _ if is_typeless(&one) || is(&one, COLLECTION) || self.is_blind(&one) => other,
            _ if self.is_blind(&other) || self.conversion(&other, &one) >= Conversion::Implicit => one,
            _ if self.conversion(&one, &other) >= Conversion::Implicit => other,
            _ => self.agreed([one, other].into_iter()),
        }
    }

    fn unary(&self, operator: u8, operand: Value) -> Value {
        let result = match width(&operand) {
            Some(_) if operator == b'-' && is(&operand, UINT) => outside(LONG),
            Some(own) if Some(own) < width(&outside(INT)) => outside(INT),
            None if operand.defined().is_some() && self.sort(&operand) != Some(Sort::Enum) => {
                let operators = self.methods(&operand, name_of_operator(operator), Reach::Both);
                self.result_of(&operators, &[not_null(operand.clone())]).unwrap_or_default()
            }
            _ => return operand,
        };
        if self.is_nullable(&operand) { nullable(result) } else { result }
    }

    fn arithmetic(&self, operator: u8, left: &Value, right: &Value) -> Value {
        let lifted =
            |result: Value| if self.is_nullable(left) || self.is_nullable(right) { nullable(result) } else { result };
        if let Some((own, other)) = width(left).zip(width(right)) {
            let widest = NUMBERS[own.max(other).max(width(&outside(INT)).unwrap_or_default())];
            // Only a `long` holds both a `uint` and what may be negative.
            let needs_long = widest == UINT && [left, right].iter().any(|it| is_signed(it) && !it.is_const);
            return lifted(constant(outside(if needs_long { LONG } else { widest }), left.is_const && right.is_const));
        } else if is(left, DYNAMIC) || is(right, DYNAMIC) {
            return outside(DYNAMIC);
        }
        let of_library = match operator {
            b'+' => "op_Addition",
            b'-' => "op_Subtraction",
            b'*' => "op_Multiply",
            _ => "op_Division",
        };
        let operands = [not_null(left.clone()), not_null(right.clone())];
        for owner in &operands {
            let name = if owner.defined().is_some() { name_of_operator(operator) } else { Name::of(of_library) };
            if let Some(result) = self.result_of(&self.methods(owner, name, Reach::Both), &operands) {
                return lifted(result);
            }
        }
        if operator == b'+' && (is(left, STRING) || is(right, STRING)) {
            return outside(STRING);
        }
        match (self.sort(left), operator) {
            (Some(Sort::Enum), b'-') if self.sort(right) == Some(Sort::Enum) => outside(INT),
            (Some(Sort::Enum | Sort::Delegate), _) | (_, b'&' | b'|' | b'^') => left.clone(),
            _ => Value::UNKNOWN,
        }
    }

    /// What a method without arguments gives.
    fn called(&self, owner: &Value, name: &str) -> Option<Value> {
        self.result_of(&self.methods(owner, Name::of(name), Reach::Instance), &[])
    }

    /// What `foreach` yields. A type's own `GetEnumerator` comes before its interfaces, with which the library's agree.
    pub fn iterated(&self, sequence: &Value) -> Value {
        let own = sequence.defined().and_then(|_| self.enumerated(sequence));
        own.filter(|element| !self.is_blind(element)).unwrap_or_else(|| self.element(sequence))
    }

    fn enumerated(&self, sequence: &Value) -> Option<Value> {
        self.property(&self.called(sequence, "GetEnumerator")?, const { Name::constant("Current") })
    }

    /// What a collection holds.
    pub fn element(&self, sequence: &Value) -> Value {
        if is(sequence, ARRAY) {
            return sequence.argument(0);
        }
        let element = self
            .argument_as(sequence, ENUMERABLE)
            .or_else(|| self.argument_as(sequence, const { Name::constant("IAsyncEnumerable") }));
        element.or_else(|| self.enumerated(sequence)).unwrap_or_else(|| held_by(sequence))
    }

    pub fn awaited(&self, task: &Value) -> Value {
        let result = self.called(task, "GetAwaiter").and_then(|awaiter| self.called(&awaiter, "GetResult"));
        match task.arguments() {
            // The library's awaiters that are nested types are not listed.
            [] if self.sort(task).is_some() && task.defined().is_none() => outside(VOID),
            _ => result.unwrap_or_else(|| held_by(task)),
        }
    }

    pub fn indexed(&self, container: &Value, key: Value) -> Value {
        let is_range = is(&key, const { Name::constant("Range") });
        if is(container, ARRAY) && !is_range {
            return container.argument(0);
        }
        let indexers = self.methods(container, INDEXER, Reach::Instance);
        // Only the first of several keys is known here, and `^1` serves wherever a number does.
        let any = || self.agreed(indexers.iter().flatten().map(|it| self.substitute(it.result, &it.outer)));
        match self.result_of(&indexers, &[key]) {
            Some(result) => result,
            None if is_range && container.defined().is_some() => {
                let slices = self.methods(container, const { Name::constant("Slice") }, Reach::Instance);
                self.result_of(&slices, &[outside(INT), outside(INT)]).unwrap_or_default()
            }
            None if is_range || is(container, DYNAMIC) => container.clone(),
            None if indexers.is_empty() => held_by(container),
            None => any(),
        }
    }

    /// The value as a tuple of so many parts.
    fn deconstructed(&self, whole: Value, count: usize) -> Value {
        const DECONSTRUCT: Name = Name::constant("Deconstruct");
        if whole.kind == ValueKind::Tuple || self.is_blind(&whole) {
            return whole;
        }
        let arguments: Arguments =
            (0..count).map(|_| Argument { is_reference: true, ..Argument::of(outside(ANY)) }).collect();
        let call = Call { type_arguments: &[], arguments: &arguments };
        let mut choice = self.choose(&self.methods(&whole, DECONSTRUCT, Reach::Instance), call);
        // A record has one for its parameters.
        let is_record = whole.defined().is_some_and(|class| usize::from(self.program.info(class).parameters) == count);
        if choice.best.is_empty()
            && is_record
            && let Some(primary) = self.constructors(&whole).pop()
        {
            return Value::generic(
                ValueKind::Tuple,
                primary.types.iter().map(|part| self.substitute(part, &primary.outer)),
            );
        }
        self.weigh_extensions(&mut choice, &whole, &self.extensions(DECONSTRUCT, &whole), call);
        self.agreed(choice.best.iter().map(|fit| {
            Value::generic(
                ValueKind::Tuple,
                fit.passings[fit.passings.len() - count..].iter().map(|it| it.wanted.clone()),
            )
        }))
    }
}

fn name_of_operator(operator: u8) -> Name {
    Name::of(&format!("operator{}", char::from(operator)))
}

/// An outside type of which no more is known is taken to hold its only argument.
fn held_by(container: &Value) -> Value {
    match (container.kind, container.arguments()) {
        (ValueKind::Outside(_), [only]) => only.clone(),
        _ => Value::UNKNOWN,
    }
}
