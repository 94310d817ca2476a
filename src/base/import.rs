use bitcode::{Decode, Encode};

/// One name, or one whole module, that a file brings in.
///
/// | Source | `module` | `binding` |
/// |---|---|---|
/// | `import a.b` (Python) | `a.b` | `Module { alias: None }` |
/// | `from ..a import b as c` | `..a` | `Member { name: b, alias: c }` |
/// | `import a.b.C;`, `use a::b::C;`, `using a::b::C;` | `a.b` | `Member { name: C, alias: C }` |
/// | `import a.b.*;`, `using namespace a::b;`, `export * from "x"`, `import . "x"` | `a.b` or `x` | `Everything` |
/// | `import d from "./x"` | `./x` | `Member { name: default, alias: d }` |
/// | `import * as n from "x"`, `import n "x"` (Go) | `x` | `Module { alias: n }` |
/// | `export { a as b }` | empty | `Member { name: a, alias: b }` |
/// | `#include "x.h"`, `import "x"` (JavaScript) | `x.h` or `x` | `File` |
/// | `mod x;` | `self.x` | `Module { alias: x }` |
/// | `#[path = "y.rs"] mod x;` | `./y.rs` | `Module { alias: x }` |
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Import {
    /// Segments joined by dots, or the text between the quotes. `#include <x.h>` keeps its opening `<`.
    pub module: Box<str>,
    pub binding: Binding,
    /// Whether importers of this file see the name too: `pub use`, `export ... from`. For `global using`, its
    /// whole project does.
    pub exported: bool,
    /// The index of the definition that holds the import.
    pub scope: Option<u32>,
    pub line: u32,
}

impl Import {
    /// The alias of what a CommonJS module exports in place of itself.
    pub const WHOLE_MODULE: &str = "module.exports";
    /// In C++, what stands before the name of a namespace that a macro opens: in the import that declares it, and in the
    /// one that brings the global names into it.
    pub const OPENED_NAMESPACE: &str = "<opened>";
    pub const GLOBALS_INTO: &str = "<globals into>";
}

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Binding {
    File,
    Module { alias: Option<Box<str>> },
    Member { name: Box<str>, alias: Box<str> },
    Everything,
}
