//! The marks that C and C++ put on a type: `const`, pointers and references. They leave its members as they are.

use super::value::{NAMELESS, Value, ValueKind};
use crate::base::Reference;

impl Value {
    /// Adds the other's marks around its own.
    pub fn with_marks_of(self, other: &Self) -> Self {
        let mut marked = self.qualified(other.is_const, other.pointers, other.reference).with_wrappers(other.wrappers);
        marked.is_optional |= other.is_optional;
        marked
    }

    pub fn qualified(self, is_const: bool, pointers: u8, reference: Reference) -> Self {
        // The `const` before an alias of a pointer is the pointer's own.
        let marked = (0..pointers).fold(self.inside_const(is_const), |value, _| value.pointer());
        if reference == Reference::None { marked } else { marked.with_reference(reference) }
    }

    /// As a part of a `const` object, if `is_const`. That does not reach through a pointer or a reference.
    pub fn inside_const(mut self, is_const: bool) -> Self {
        if is_const && self.pointers == 0 && self.reference == Reference::None && self.takes_marks() {
            self.is_const = true;
        }
        self
    }

    /// A value whose type is not known may still be known to be a temporary.
    pub fn with_reference(mut self, reference: Reference) -> Self {
        if self.kind != ValueKind::Outside(NAMELESS) {
            self.reference = reference;
        }
        self
    }

    /// A pointer to it.
    pub fn pointer(mut self) -> Self {
        if self.takes_marks() {
            (self.pointers, self.wrappers) = (self.pointers.saturating_add(1), self.wrappers << 1);
        }
        (self.reference, self.is_optional) = (Reference::None, false);
        self
    }

    /// A smart pointer or an iterator to it, or an optional of it.
    pub fn wrapped(self) -> Self {
        self.pointer().with_wrappers(1)
    }

    /// What it points to, or else itself.
    pub fn pointee(mut self) -> Self {
        (self.pointers, self.wrappers) = (self.pointers.saturating_sub(1), self.wrappers >> 1);
        self.is_optional = false;
        self
    }

    /// C#'s `T?`
    pub fn may_be_null(&self) -> bool {
        self.pointers > 0
    }

    pub fn is_wrapped(&self) -> bool {
        self.wrappers & 1 == 1
    }

    pub fn is_raw_pointer(&self) -> bool {
        self.pointers > 0 && !self.is_wrapped()
    }

    fn with_wrappers(mut self, wrappers: u8) -> Self {
        if self.pointers > 0 {
            self.wrappers |= wrappers;
        }
        self
    }

    fn takes_marks(&self) -> bool {
        self.is_known() && self.kind != ValueKind::Outside(NAMELESS)
    }
}
