//! Scala. Most of its ways are keys of its grammar file, and it shares its packages with Java.

use crate::index::resolve::semantics::Semantics;
use crate::index::resolve::value::{Value, ValueKind};
use crate::index::resolve::view::FileView;

pub struct Scala;

impl Semantics for Scala {
    /// A class that extends a collection of the standard library has its elements.
    fn element_of_object(&self, view: &FileView<'_>, object: &Value) -> Option<Value> {
        let mut ancestors = view.program.ancestors(object.defined()?).iter();
        let collection = ancestors.find(|it| matches!(it.kind, ValueKind::Outside(_)) && it.arguments().len() == 1)?;
        Some(view.generics().bindings_of(object, object.defined()?).apply(&collection.argument(0)))
    }
}
