//! How C++ turns an argument into the type of a parameter.

use super::types::{INT, Types, WSTRING};
use crate::base::{Name, Reference, Traits};
use crate::index::resolve::value::{Symbol, Value, ValueKind};
use crate::index::resolve::view::{Bindings, FileView};

const VOID: ValueKind = ValueKind::Outside(Name::constant("void"));
const NULLPTR: ValueKind = ValueKind::Outside(Name::constant("nullptr_t"));
const WCHAR: ValueKind = ValueKind::Outside(Name::constant("wchar_t"));
const FLOAT: Name = Name::constant("float");
const DOUBLE: Name = Name::constant("double");
const STRING_VIEW: Name = Name::constant("string_view");

/// The best stands first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Conversion {
    Exact,
    /// A pointer becomes a pointer to `const`.
    AddsConst,
    /// An enum becomes the type of its numbers.
    ToUnderlying,
    Promotion,
    /// To an ancestor that lies so many steps up.
    ToBase(u32),
    /// Between numbers, from a null, or to `void*`.
    Standard,
    PointerToBool,
    /// Through a constructor.
    User,
    /// Through a constructor or an operator at best, if there is one.
    Doubtful,
    Ellipsis,
    /// It is not allowed, but what is `const` is not always known.
    DropsConst,
    Impossible,
}

use Conversion::*;

#[derive(Clone, Copy)]
pub struct Conversions<'a>(pub &'a FileView<'a>);

impl Conversions<'_> {
    /// Both types are [plain](Types::plain). `None` where too little is known of one of them.
    pub fn between(&self, given: &Value, wanted: &Value) -> Option<Conversion> {
        if matches!(wanted.kind, ValueKind::Outside(name) if self.0.rules.library.exact.contains(&name)) {
            return Some(if given.kind == wanted.kind { Exact } else { Impossible });
        }
        match self.standard(given, wanted)? {
            Impossible => Some(self.user_defined(given, wanted)),
            standard => Some(standard),
        }
    }

    fn standard(&self, given: &Value, wanted: &Value) -> Option<Conversion> {
        let types = Types(self.0);
        let is_same = types.have_same_base(given, wanted);
        let wants_bool = types.number_of(wanted) == Some(self.0.rules.library.boolean);
        match given.kind {
            ValueKind::Null if wanted.kind == NULLPTR => return Some(Exact),
            ValueKind::Null if wanted.is_raw_pointer() => return Some(Standard),
            ValueKind::Signature | ValueKind::Function { .. } if wanted.is_raw_pointer() => return Some(Impossible),
            _ if given.is_raw_pointer() && wants_bool => return Some(PointerToBool),
            _ => {}
        }
        if given.is_raw_pointer() && wanted.kind == VOID && wanted.pointers == 1 && is_same != Some(true) {
            return Some(if given.pointers == 1 && given.is_const && !wanted.is_const { DropsConst } else { Standard });
        }
        if (given.pointers, given.wrappers) != (wanted.pointers, wanted.wrappers) {
            // Only the type with fewer pointers can be an alias that hides the rest.
            let shallow = if given.pointers < wanted.pointers { given } else { wanted };
            return (is_same.is_some() || types.is_certain(shallow)).then_some(Impossible);
        }
        let steps = self.0.argument_fit().steps_up(given, wanted);
        let is_related = is_same == Some(true) || steps.is_some() && wanted.kind != ValueKind::Outside(STRING_VIEW);
        match steps {
            _ if !is_related => {}
            _ if given.is_raw_pointer() && given.is_const && !wanted.is_const => return Some(DropsConst),
            Some(steps) if is_same != Some(true) => return Some(ToBase(steps)),
            _ if given.pointers > 0 && wanted.is_const && !given.is_const => return Some(AddsConst),
            _ => return Some(Exact),
        }
        if let Some(wanted) = types.number_of(wanted) {
            let promoted = match (types.number_of(given), types.underlying(given)) {
                (Some(FLOAT), _) => Some(DOUBLE),
                (Some(number), _) => Some(types.promoted(number)),
                (None, Some(underlying)) if types.number_of(&underlying)? == wanted => return Some(ToUnderlying),
                (None, underlying) => underlying.and_then(|it| types.number_of(&it)).map(|it| types.promoted(it)),
            };
            if let Some(promoted) = promoted {
                return Some(if promoted == wanted { Promotion } else { Standard });
            }
        }
        // An alias from outside does not stand for a class of the repository.
        let is_outside = |value: &Value| matches!(value.kind, ValueKind::Outside(_));
        let lie_apart = given.defined().is_some() && is_outside(wanted) && types.underlying(given).is_none()
            || wanted.defined().is_some() && is_outside(given);
        (is_same.is_some() || lie_apart).then_some(Impossible)
    }

    fn user_defined(&self, given: &Value, wanted: &Value) -> Conversion {
        let types = Types(self.0);
        let constructed = match wanted.kind {
            _ if wanted.is_wrapped() => self.as_wrapper(given, wanted),
            // The number may be the literal `0`.
            _ if wanted.pointers > 0 && types.number_of(given) == Some(INT) && given.reference != Reference::Lvalue => {
                Doubtful
            }
            _ if wanted.pointers > 0 || types.number_of(wanted).is_some() => Impossible,
            ValueKind::Defined(class) => self.through_constructor(given, class, wanted),
            ValueKind::Outside(name) => self.as_outside_class(given, name),
            _ => Doubtful,
        };
        if self.may_convert_itself(given) { constructed.min(Doubtful) } else { constructed }
    }

    /// An optional takes its content, and a smart pointer takes a null.
    fn as_wrapper(&self, given: &Value, wanted: &Value) -> Conversion {
        let content = wanted.clone().pointee();
        match self.standard(given, &content) {
            _ if given.kind == ValueKind::Null => User,
            Some(Impossible) if given.pointers == 0 || content.defined().is_none() => {
                self.user_defined(given, &content).max(Doubtful)
            }
            _ => Doubtful,
        }
    }

    fn as_outside_class(&self, given: &Value, name: Name) -> Conversion {
        let (types, library) = (Types(self.0), &self.0.rules.library);
        let is_c_string = given.kind == ValueKind::Outside(library.character) && given.pointers == 1;
        let is_string = given.kind == ValueKind::Outside(library.string) && given.pointers == 0;
        let is_wide = given.kind == WCHAR && given.pointers == 1;
        if (name == library.string || name == STRING_VIEW) && (is_c_string || is_string) || name == WSTRING && is_wide {
            User
        } else if library.supertypes.contains_key(&name) && types.is_certain(given) {
            Impossible
        } else {
            Doubtful
        }
    }

    fn through_constructor(&self, given: &Value, class: Symbol, wanted: &Value) -> Conversion {
        let (program, types) = (self.0.program, Types(self.0));
        let constructors = self.0.calls().constructors(class);
        // It may have taken over those of its base.
        if constructors.is_empty() && !program.ancestors(class).is_empty() {
            return Doubtful;
        }
        let bindings = Bindings::positional(class, wanted.arguments());
        // Only the declaration in the class says whether it is `explicit`.
        let converting = constructors.iter().filter(|&&it| {
            !program.info(it).traits.has(Traits::EXPLICIT)
                && !program.definition(it).is_qualified
                && self.0.overloads().takes(it, 1)
        });
        let conversions = converting.filter_map(|&it| program.parameters(it).1.first()).map(|parameter| {
            match self.standard(given, &types.plain(&bindings.apply(parameter))) {
                Some(standard) if standard < User => User,
                Some(Impossible) => Impossible,
                _ => Doubtful,
            }
        });
        conversions.min().unwrap_or(Impossible)
    }

    /// Whether it is an object that may have a conversion operator.
    fn may_convert_itself(&self, given: &Value) -> bool {
        let program = self.0.program;
        match given.kind {
            _ if given.pointers > 0 => given.is_wrapped(),
            ValueKind::Defined(class) => {
                program.lineage(class).any(|it| program.info(it).traits.has(Traits::IMPLICIT_CONVERSION))
                    || program.ancestors(class).iter().any(|ancestor| ancestor.defined().is_none())
            }
            ValueKind::Outside(name) => {
                Types(self.0).number_of(given).is_none() && !self.0.rules.library.supertypes.contains_key(&name)
            }
            _ => false,
        }
    }
}
