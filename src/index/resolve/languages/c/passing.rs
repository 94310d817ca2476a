//! How one argument is passed to one overload, and which of two such ways C++ prefers.

use std::cmp::Ordering;

use super::conversions::{Conversion, Conversions};
use super::types::Types;
use crate::base::{Reference, Traits};
use crate::index::resolve::value::{ARRAY, Symbol, Value, ValueKind};
use crate::index::resolve::view::{Bindings, FileView};

pub struct Passing {
    /// `None` where too little is known.
    pub conversion: Option<Conversion>,
    /// The parameter's type. A forwarding reference has become what the argument makes it.
    wanted: Value,
    /// What a reference is bound to: the argument, or the temporary that converting it gives.
    bound: Reference,
    /// The parameter is one of the function's own type parameters, which takes the argument's type.
    pub is_deduced: bool,
    /// It takes the argument's `const` too, as `T*` does and the more special `const T*` does not.
    pub deduces_const: bool,
}

impl Passing {
    /// To the `...` of a C function.
    pub const ELLIPSIS: Self = Self {
        conversion: Some(Conversion::Ellipsis),
        wanted: Value::UNKNOWN,
        bound: Reference::None,
        is_deduced: false,
        deduces_const: false,
    };

    /// The argument's `reference` says whether it is a temporary.
    pub fn new(view: &FileView<'_>, function: Symbol, declared: &Value, bindings: &Bindings, argument: &Value) -> Self {
        let types = Types(view);
        let given = &types.plain(argument);
        let mut wanted = types.plain(&bindings.apply(declared));
        let is_deduced = matches!(wanted.kind, ValueKind::Parameter { owner, .. } if owner == function);
        let wants_array = declared.kind == ValueKind::Outside(ARRAY) && declared.reference != Reference::None;
        let mut conversion = if wants_array && argument.kind != declared.kind {
            (types.is_certain(given) || given.pointers > 0).then_some(Conversion::Impossible)
        } else if !is_deduced {
            Conversions(view).between(given, &wanted)
        } else if given.pointers < wanted.pointers
            || given.is_raw_pointer() != wanted.is_raw_pointer() && wanted.pointers > 0
        {
            types.is_certain(given).then_some(Conversion::Impossible)
        } else if !given.is_known() || view.program.info(function).traits.has(Traits::CONSTRAINED) {
            None
        } else if wanted.pointers > 0 && wanted.is_const && !given.is_const {
            Some(Conversion::AddsConst)
        } else {
            Some(Conversion::Exact)
        };
        let is_converted = match conversion {
            None | Some(Conversion::Exact) => false,
            Some(Conversion::ToBase(_)) => given.pointers > 0,
            Some(_) => true,
        };
        let bound = if is_converted { Reference::Rvalue } else { given.reference };
        // The `const` of a pointer itself is not recorded.
        let is_writable = !(declared.is_const || declared.pointers > 0 || wants_array || is_deduced && given.is_const);
        match (wanted.reference, bound) {
            (Reference::Rvalue, _) if is_deduced && is_writable => {
                (wanted.reference, wanted.is_const) = (bound, given.is_const);
            }
            // What an operator or a class from outside gives may be a reference.
            (Reference::Lvalue, Reference::Rvalue) if is_writable && conversion != Some(Conversion::Doubtful) => {
                conversion = Some(Conversion::Impossible);
            }
            (Reference::Rvalue, Reference::Lvalue) if conversion.is_some() && !is_deduced => {
                conversion = Some(Conversion::Impossible);
            }
            (Reference::Lvalue | Reference::Rvalue, _)
                if is_writable && !is_converted && conversion.is_some() && given.is_const && given.pointers == 0 =>
            {
                conversion = Some(Conversion::DropsConst);
            }
            _ => wanted.is_const |= declared.is_const && declared.pointers == 0 && wanted.pointers == 0,
        }
        let is_indirect = declared.pointers > 0 || declared.reference == Reference::Lvalue && given.pointers == 0;
        let deduces_const = is_deduced && is_indirect && given.is_const && !declared.is_const;
        wanted.is_const |= deduces_const;
        Self { conversion, wanted, bound, is_deduced, deduces_const }
    }

    /// Whether it is as generic as `T` or `const T&`, and not `T*`.
    pub fn takes_anything(&self) -> bool {
        self.is_deduced && self.wanted.pointers == 0
    }

    /// `Less` if this way is the better one, and `None` if that cannot be told.
    pub fn compare(&self, other: &Self, view: &FileView<'_>) -> Option<Ordering> {
        let is_same_type = self.wanted.pointers == other.wanted.pointers
            && (Types(view).have_same_base(&self.wanted, &other.wanted) == Some(true)
                || self.is_deduced && other.is_deduced
                || !self.wanted.is_known() && !other.wanted.is_known());
        let is_beyond_doubt = |it: &Self| it.conversion == Some(Conversion::Exact) && !it.is_deduced;
        match (self.conversion, other.conversion) {
            (Some(Conversion::Doubtful), Some(Conversion::Ellipsis))
            | (Some(Conversion::Ellipsis), Some(Conversion::Doubtful)) => None,
            (Some(own), Some(theirs)) if own != theirs => Some(own.cmp(&theirs)),
            (Some(own), Some(_)) if own < Conversion::User || is_same_type => self.compare_marks(other),
            (None, None) if is_same_type => self.compare_marks(other),
            (Some(_), None) if is_beyond_doubt(self) => Some(Ordering::Less),
            (None, Some(_)) if is_beyond_doubt(other) => Some(Ordering::Greater),
            (None, Some(Conversion::Ellipsis)) => Some(Ordering::Less),
            (Some(Conversion::Ellipsis), None) => Some(Ordering::Greater),
            _ => None,
        }
    }

    /// A temporary prefers `&&`, and anything prefers the reference or pointer that is not `const`.
    fn compare_marks(&self, other: &Self) -> Option<Ordering> {
        let (own, theirs) = (&self.wanted, &other.wanted);
        let are_references = own.reference != Reference::None && theirs.reference != Reference::None;
        if are_references && own.reference != theirs.reference {
            let is_better = own.reference == self.bound;
            return (self.bound != Reference::None).then_some(if is_better {
                Ordering::Less
            } else {
                Ordering::Greater
            });
        }
        let is_indirect = if own.pointers > 0 { theirs.pointers > 0 } else { are_references && theirs.pointers == 0 };
        if !is_indirect || own.is_const == theirs.is_const {
            return Some(Ordering::Equal);
        }
        self.conversion.map(|_| own.is_const.cmp(&theirs.is_const))
    }
}
