//! What parsing one file yields.

use std::ops::Range;

use super::query::Tree;
use super::token::Tokens;
pub use crate::base::Route;
use crate::base::{Conditions, Definition, Import, Span};
use crate::syntax::language::Language;

#[derive(Debug)]
pub struct Parsed<'t> {
    pub language: &'static Language,
    pub tokens: Tokens<'t>,
    pub definitions: Vec<Definition>,
    /// One for each definition.
    pub shapes: Vec<Shape>,
    pub imports: Vec<Import>,
    /// The tokens of each import or package statement, in order.
    pub import_statements: Vec<Range<usize>>,
    /// The declared package, dotted, or empty.
    pub package: String,
    pub conditions: Conditions,
    pub route: Route,
    /// Brackets without a mate, literals without an end, and ranges that the parser could not read.
    pub errors: u32,
    /// The bytes that those errors put in doubt, where a definition may be lost or misplaced. The ranges are sorted
    /// and apart, and a clean file has none.
    pub unclear: Vec<Range<usize>>,
    /// The generic tier keeps the syntax tree, to read references from it.
    pub(super) tree: Option<Tree>,
}

/// Where a definition's parts stand, as ranges of tokens. A part that is absent is empty.
///
/// Macros of the preprocessor have no tokens, so all their parts are empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    /// With decorators and attributes. Variables of one statement (`int a, b;`) share it.
    pub whole: Range<usize>,
    pub name: Range<usize>,
    /// With its brackets.
    pub type_parameters: Range<usize>,
    /// A Go method's receiver, with its brackets, or the header of the `extension` block around a member of C#. In the
    /// generic tier, the owner that is written before the name.
    pub receiver: Range<usize>,
    /// Every parameter list, with its brackets; also the lone name of `x => y`, and a class's primary constructor.
    pub parameters: Range<usize>,
    /// The type of a variable, the result of a function, or the type that an alias, a Go named type or an extension
    /// stands for. It may open with `:` or `->`. In C and C++ it is all that stands before the name, with modifiers,
    /// macros and any `template <...>`.
    pub declared_type: Range<usize>,
    /// As written, with keywords, brackets and constructor arguments; for an extension, the trait.
    pub supertypes: Range<usize>,
    /// A function's or class's body with its braces, or a variable's initializer without the `=`.
    pub body: Range<usize>,
    /// The initializer of a function that calls wrap, such as `memo(() => ...)`. It holds the other parts.
    pub wrapping_call: Range<usize>,
}

impl Shape {
    /// The lines and bytes of the whole definition, which must have tokens.
    pub(super) fn span(&self, tokens: &Tokens) -> Span {
        let (first, last) = (self.whole.start, self.whole.end - 1);
        Span {
            start_line: tokens.line(first),
            end_line: tokens.end_line(last),
            start_byte: tokens.list[first].start,
            end_byte: tokens.list[last].end,
        }
    }
}
