//! The state that all parts of the grammar share while one file is read.

use std::ops::Range;

use super::locals::Locals;
use super::pending::Pending;
use super::{Cursor, Nodes, ReferenceHooks};
use crate::base::{Expression, List, Name, NodeId, Operator};
use crate::syntax::Parsed;
use crate::syntax::fact_builder::FactBuilder;
use crate::syntax::language::ReferenceRules;

/// Code nested deeper than this is skipped, which keeps the stack small.
const MAX_DEPTH: u32 = 200;

pub struct Extractor<'p> {
    pub parsed: &'p Parsed<'p>,
    pub rules: &'static ReferenceRules,
    pub hooks: &'static dyn ReferenceHooks,
    /// The answer of [`ReferenceHooks::special_names`], which is asked only once.
    pub special_names: &'static [Name],
    pub cursor: Cursor<'p>,
    pub facts: FactBuilder,
    pub locals: Locals,
    pub pending: Pending<'p>,
    pub context: Context,
    /// The base type of the anonymous class being read.
    pub anonymous_base: NodeId,
    /// The first informative value that the function being read returns.
    pub returned: NodeId,
    /// The written result type of the function being read.
    pub result_type: NodeId,
    /// The type that its place in the code expects of the definition being read, such as a method in a literal.
    pub expected_of_definition: NodeId,
    /// Paths such as `this.parent` have been entered among the locals.
    pub has_known_paths: bool,
    /// What is being read will be read again, so it must not look ahead itself.
    pub is_looking_ahead: bool,
    /// The locals of the functions being read that outlive their blocks, such as JavaScript's `var`.
    pub function_wide: Vec<Name>,
    depth: u32,
}

/// What holds for one range of tokens, and not for the brackets inside it.
#[derive(Clone, Copy, Default)]
pub struct Context {
    /// A brace opens the body of the statement, and no literal.
    pub in_condition: bool,
    /// The callee and position of the argument being read.
    pub argument: Option<(NodeId, u16)>,
    /// What the cases of this block are matched against.
    pub subject: NodeId,
    /// The variable that takes the type of each case in a type switch.
    pub narrowed: Option<Name>,
}

impl<'p> Extractor<'p> {
    pub fn new(parsed: &'p Parsed<'p>, facts: FactBuilder) -> Self {
        let hooks = parsed.language.reference_hooks;
        Self {
            parsed,
            rules: &parsed.language.grammar().references,
            hooks,
            special_names: hooks.special_names(),
            cursor: Cursor::new(&parsed.tokens),
            facts,
            locals: Locals::default(),
            pending: Pending::new(parsed),
            context: Context::default(),
            anonymous_base: NodeId::UNKNOWN,
            returned: NodeId::UNKNOWN,
            result_type: NodeId::UNKNOWN,
            expected_of_definition: NodeId::UNKNOWN,
            has_known_paths: false,
            is_looking_ahead: false,
            function_wide: Vec::new(),
            depth: 0,
        }
    }

    /// Whether a line break before the next token ends the statement.
    #[inline]
    pub fn at_new_statement(&self) -> bool {
        self.rules.lines_end_statements && self.cursor.starts_line()
    }

    /// Runs `read` one level deeper. Past the deepest level it skips a token instead.
    #[inline]
    pub fn nested<T: Default>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        if self.depth >= MAX_DEPTH {
            self.cursor.skip();
            return T::default();
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    /// Runs `read` on another range of tokens, and comes back.
    #[inline]
    pub fn within<T: Default>(&mut self, range: Range<usize>, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.cursor.at, self.cursor.end, std::mem::take(&mut self.context));
        (self.cursor.at, self.cursor.end) = (range.start, range.end.min(self.cursor.tokens.len()));
        let result = self.nested(read);
        (self.cursor.at, self.cursor.end, self.context) = outer;
        result
    }

    /// Runs `read` inside the bracket group that opens here, and steps over it.
    #[inline]
    pub fn inside<T: Default>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let range = self.cursor.group();
        self.cursor.skip();
        self.within(range, read)
    }

    /// Runs `read` on each part of `range` between commas.
    pub fn each_part(&mut self, range: Range<usize>, mut read: impl FnMut(&mut Self) -> NodeId) -> Nodes {
        self.cursor.tokens.split_at_commas(range).map(|part| self.within(part, &mut read)).collect()
    }

    /// Runs `read`, and forgets the locals that it declares.
    #[inline]
    pub fn scoped<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.locals.mark();
        let result = read(self);
        self.locals.forget_since(mark);
        result
    }

    /// Runs `read`, in which a lambda takes the types of its parameters from the `expected` type.
    pub fn expecting<T>(&mut self, expected: NodeId, read: impl FnOnce(&mut Self) -> T) -> T {
        let argument = expected.known().map(|expected| (expected, Expression::ASSIGNED));
        let outer = std::mem::replace(&mut self.context.argument, argument);
        let result = read(self);
        self.context.argument = outer;
        result
    }

    /// The type that is expected of the expression being read, where the language has `contextual_types`.
    pub fn expected(&self) -> NodeId {
        match self.context.argument {
            Some((expected, Expression::ASSIGNED)) if self.rules.contextual_types => expected,
            _ => NodeId::UNKNOWN,
        }
    }

    /// A value that is the first of these whose type is known.
    pub fn fallback(&mut self, first: NodeId, second: NodeId) -> NodeId {
        if self.facts.is_informative(first) && self.facts.is_informative(second) {
            return self.emit(Expression::Fallback(first, second));
        }
        self.facts.first_informative(first, self.facts.first_informative(second, NodeId::UNKNOWN))
    }

    /// Reads a function's body in a language where a local may be used above its declaration, as in a closure or a loop.
    /// Such a use must not be taken for a definition of that name. `is_local` has the last word on each name.
    pub fn with_late_locals<T>(&mut self, read: impl FnOnce(&mut Self) -> T, is_local: impl Fn(Name) -> bool) -> T {
        let (mark, first_node, first_wide) = (self.locals.mark(), self.facts.next_node(), self.function_wide.len());
        let result = read(self);
        let mut names = self.function_wide.split_off(first_wide);
        names.extend(self.locals.names_since(mark));
        if !names.is_empty() {
            names.sort_unstable();
            self.facts.forget_names(first_node, |name| names.binary_search(&name).is_ok() && is_local(name));
        }
        result
    }

    /// Adds a node on the line of the last token read.
    #[inline]
    pub fn emit(&mut self, expression: Expression) -> NodeId {
        self.facts.add(self.cursor.last_line(), expression)
    }

    /// Steps over the next token, and adds a node for it.
    #[inline]
    pub fn token_as(&mut self, expression: Expression) -> NodeId {
        self.cursor.at += 1;
        self.emit(expression)
    }

    /// Steps over a token or bracket group that tells nothing.
    pub fn skip_unknown(&mut self) -> NodeId {
        self.cursor.skip();
        NodeId::UNKNOWN
    }

    /// Adds a node that is unknown whenever its operand is.
    pub fn derive(&mut self, operand: NodeId, expression: impl FnOnce(NodeId) -> Expression) -> NodeId {
        operand.known().map_or(NodeId::UNKNOWN, |operand| self.emit(expression(operand)))
    }

    /// Applies a unary operator, where the language needs exact types.
    pub fn exactly(&mut self, operator: Operator, operand: NodeId) -> NodeId {
        if self.rules.exact_types {
            self.emit(Expression::Operator(operator, operand, NodeId::UNKNOWN))
        } else {
            operand
        }
    }

    pub fn emit_list(&mut self, nodes: &[NodeId], expression: impl FnOnce(List) -> Expression) -> NodeId {
        let list = self.facts.add_list(nodes);
        self.emit(expression(list))
    }

    /// A single part stands for itself, as in `(a)`.
    pub fn emit_tuple(&mut self, parts: &[NodeId]) -> NodeId {
        match parts {
            [] => NodeId::UNKNOWN,
            [only] => *only,
            _ => self.emit_list(parts, Expression::Tuple),
        }
    }
}
