//! The types of C++ in a form in which they can be compared: one name for each number, and arrays as pointers.

use crate::base::{Name, Reference, Traits};
use crate::index::resolve::value::{ARRAY, NAMELESS, Symbol, Value, ValueKind};
use crate::index::resolve::view::FileView;
use crate::syntax::language::Numbers;

pub const INT: Name = Name::constant("int");
pub const WSTRING: Name = Name::constant("wstring");
const UNSIGNED: Name = Name::constant("unsigned");
const CHAR32: Name = Name::constant("char32_t");
const PAIR: Name = Name::constant("pair");
/// The grammar file's name for what `c_str()` gives.
const C_STRING: Name = Name::constant("const char*");

#[derive(Clone, Copy)]
pub struct Types<'a>(pub &'a FileView<'a>);

impl Types<'_> {
    pub fn plain(&self, value: &Value) -> Value {
        let mut plain = value.clone();
        match value.kind {
            ValueKind::Outside(ARRAY) => {
                let element = self.plain(&value.argument(0)).inside_const(value.is_const);
                plain = element.pointer().with_marks_of(value);
            }
            ValueKind::Outside(C_STRING) => plain = self.c_string(),
            ValueKind::Outside(NAMELESS) => plain.kind = ValueKind::Unknown,
            ValueKind::Outside(name) => plain.kind = ValueKind::Outside(self.numbers().name(name).unwrap_or(name)),
            ValueKind::Tuple => plain.kind = ValueKind::Outside(PAIR),
            _ => {}
        }
        plain
    }

    pub fn c_string(&self) -> Value {
        Value::of(ValueKind::Outside(self.0.rules.library.character)).inside_const(true).pointer()
    }

    fn numbers(&self) -> &'static Numbers {
        &self.0.rules.library.numbers
    }

    /// The name of a value's type, if that is a number.
    pub fn number_of(&self, value: &Value) -> Option<Name> {
        let ValueKind::Outside(name) = value.kind else { return None };
        if value.pointers > 0 { None } else { self.numbers().name(name) }
    }

    /// The type of the numbers of an enum without `class`.
    pub fn underlying(&self, value: &Value) -> Option<Value> {
        let program = self.0.program;
        let is_enum = |&class: &Symbol| value.pointers == 0 && program.info(class).traits.has(Traits::UNSCOPED_ENUM);
        let written = program.type_of(value.defined().filter(is_enum)?);
        Some(if written.is_known() { self.plain(written) } else { Value::of(ValueKind::Outside(INT)) })
    }

    /// What a number becomes in arithmetic, where nothing is narrower than an `int`.
    pub fn promoted(&self, number: Name) -> Name {
        if number == CHAR32 { UNSIGNED } else { self.wider(number, INT) }
    }

    pub fn wider(&self, one: Name, other: Name) -> Name {
        if self.numbers().width(one) < self.numbers().width(other) { other } else { one }
    }

    /// Whether two types are the same but for their own marks. `None` if that depends on what is not known.
    pub fn have_same_base(&self, one: &Value, other: &Value) -> Option<bool> {
        if one.kind != other.kind || !one.is_known() {
            return (self.is_certain(one) && self.is_certain(other)).then_some(false);
        }
        let differs = |(one, other): (&Value, &Value)| {
            let (one, other) = (self.plain(one), self.plain(other));
            self.have_same_base(&one, &other) == Some(false) || one.kind == other.kind && one.pointers != other.pointers
        };
        Some(!one.arguments().iter().zip(other.arguments()).any(differs))
    }

    /// A name from outside that is not well known may be an alias of anything.
    pub fn is_certain(&self, value: &Value) -> bool {
        match value.kind {
            ValueKind::Defined(_) | ValueKind::Null | ValueKind::Signature | ValueKind::Function { .. } => true,
            ValueKind::Outside(name) => {
                !value.arguments().is_empty()
                    || self.0.rules.library.supertypes.contains_key(&name)
                    || self.numbers().width(name).is_some()
            }
            _ => false,
        }
    }

    /// Whether a declaration and a definition agree on a parameter. Each has type parameters of its own.
    pub fn is_same_parameter(&self, one: &Value, other: &Value) -> bool {
        let (one, other) = (self.plain(one), self.plain(other));
        let marks = |it: &Value| {
            let is_indirect = it.pointers > 0 || it.reference != Reference::None;
            (it.pointers, it.wrappers, it.reference, it.is_const && is_indirect)
        };
        let are_parameters = [&one, &other].iter().all(|it| matches!(it.kind, ValueKind::Parameter { .. }));
        (one.kind == other.kind || are_parameters)
            && marks(&one) == marks(&other)
            && one.arguments().iter().zip(other.arguments()).all(|(one, other)| self.is_same_parameter(one, other))
    }
}
