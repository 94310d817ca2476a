//! Where a language of the fast tier departs from the shared way of reading references.

use std::ops::Range;

use super::lambdas::LambdaHeader;
use super::parameters::{Owner, Parameters};
use super::{Cursor, Extractor, Nodes};
use super::{bindings, calls, control, definitions, expressions, lambdas, operands, parameters};
use super::{statements, typed_declarations, types};
use crate::base::{Expression, Name, NodeId, Signature, Usage};
use crate::syntax::language::Keyword;
use crate::syntax::token::Kind;

/// Each hook has a plain default. A hook is called with the cursor on the first token of what it reads, and only at
/// the tokens that its comment names, so that ordinary names and punctuation cost no call.
///
/// A hook that gives an `Option` gives `None`, and leaves the cursor in place, to ask for the shared reading.
pub trait ReferenceHooks: Sync {
    // Definitions

    /// Called when a function or class is defined inside a function. By default it hides a local of its name.
    fn local_definition(&self, ex: &mut Extractor, name: &str) {
        ex.locals.hide(Name::of(name));
    }

    /// Called in a definition's own scope, before its header is read.
    fn enter_definition(&self, _ex: &mut Extractor, _index: usize) {}

    /// Gives the whole bound of the type parameter at the token `parameter`. `bound` is what stands beside the
    /// parameter, and `header` the tokens between the type parameters and the body.
    fn full_bound(&self, _ex: &mut Extractor, bound: NodeId, _parameter: usize, _header: Range<usize>) -> NodeId {
        bound
    }

    /// The token of the name among those of one type parameter.
    fn type_parameter_name(&self, cursor: &Cursor, parameter: Range<usize>) -> Option<usize> {
        cursor.tokens.top_level(parameter).find(|&at| cursor.tokens.kind(at) == Kind::Name)
    }

    /// Reads the result type in a definition's header.
    fn result_type(&self, ex: &mut Extractor) -> NodeId {
        types::type_expression(ex)
    }

    /// Reads the type that stands before a definition's name.
    fn leading_type(&self, ex: &mut Extractor) -> NodeId {
        definitions::last_type(ex)
    }

    /// Reads a function's or class's body, and gives what it returns.
    fn body(&self, ex: &mut Extractor) -> NodeId {
        definitions::body(ex)
    }

    /// May correct a signature once its definition is read.
    fn finish_signature(&self, _ex: &mut Extractor, _index: usize, _signature: &mut Signature) {}

    /// A definition's type or result type, from its doc comment.
    fn documented_result(&self, _ex: &mut Extractor, _index: usize) -> NodeId {
        NodeId::UNKNOWN
    }

    /// A value of the type that a comment before the token `at` gives to a variable or a field.
    fn documented_type(&self, _ex: &mut Extractor, _at: usize) -> NodeId {
        NodeId::UNKNOWN
    }

    // Parameters

    /// A value of the type that the doc comment of the definition being read gives to a parameter.
    fn documented_parameter(&self, _ex: &mut Extractor, _pattern: Range<usize>) -> NodeId {
        NodeId::UNKNOWN
    }

    /// Reads and binds a definition's parameters.
    fn definition_parameters(&self, ex: &mut Extractor, index: usize) -> Parameters {
        parameters::of_definition(ex, index)
    }

    /// Reads and binds the parameters in `range`, which has no brackets.
    fn parameter_list(&self, ex: &mut Extractor, range: Range<usize>, owner: Owner) -> Parameters {
        parameters::list(ex, range, owner)
    }

    /// Called at a `[` that opens a parameter, to step over attributes.
    fn skip_attributes(&self, _cursor: &mut Cursor) {}

    /// The value of a variadic parameter with this declared type. By default it is an array of that type.
    fn variadic_value(&self, ex: &mut Extractor, declared: NodeId) -> NodeId {
        let array = ex.emit(Expression::Array(declared));
        ex.emit(Expression::Instance(array))
    }

    // Statements and the locals that they bind

    /// Called before the statements of a file, body or block are read.
    fn enter_block(&self, _ex: &mut Extractor) {}

    /// Called before each statement outside all definitions, even if it is an import or a definition.
    fn before_top_level_statement(&self, _ex: &mut Extractor) {}

    /// Reads a statement of the language's own, and gives its value. Branches that narrow a type belong here.
    fn statement(&self, _ex: &mut Extractor) -> Option<NodeId> {
        None
    }

    /// Reads what follows a `let` keyword.
    fn let_declaration(&self, ex: &mut Extractor) {
        bindings::let_declaration(ex);
    }

    /// Reads an assignment that binds a local or a field, and says whether one starts here. It is not called where
    /// types stand before names.
    fn assignment(&self, ex: &mut Extractor) -> bool {
        bindings::assignment(ex)
    }

    /// Reads `Type name(...)` from its bracket on. By default it declares a function.
    fn declarator_with_parentheses(&self, ex: &mut Extractor, _name: Name, _declared: NodeId) {
        typed_declarations::local_function(ex);
    }

    /// Called for a variable of the `declared` type that has no initializer.
    fn uninitialized(&self, _ex: &mut Extractor, _declared: NodeId) {}

    /// Reads a declaration whose type is followed by the `(` or `[` at `open` and not by a name, and says whether it is one.
    fn bracketed_declarator(&self, _ex: &mut Extractor, _open: usize) -> bool {
        false
    }

    /// Reads and binds a loop's `pattern in values`, and says whether that starts here.
    fn loop_binding(&self, ex: &mut Extractor) -> bool {
        control::loop_binding(ex, |_, _| false)
    }

    /// Reads the inside of a `switch` or `match`, and gives its value.
    fn switch_body(&self, ex: &mut Extractor) -> NodeId {
        statements::statements(ex)
    }

    // Operands

    /// Reads a whole expression, where the rules say `ranks_operators`.
    fn ranked_expression(&self, _ex: &mut Extractor) -> NodeId {
        NodeId::UNKNOWN
    }

    /// Whether a keyword without a part of its own, such as `not` or `typeof`, is an operator before an operand.
    fn is_prefix_keyword(&self, word: &str) -> bool {
        word != "else"
    }

    /// Reads an operand that starts with `[`, `<`, `::` or a keyword that starts no shared form. With
    /// `contextual_types`, also one that starts with `(`.
    fn operand(&self, _ex: &mut Extractor) -> Option<NodeId> {
        None
    }

    /// Called after the name or `this` at `root`, once the language has set [`Extractor::has_known_paths`]. It may read
    /// on through members, and give a narrower value for that path.
    fn known_path(&self, _ex: &mut Extractor, _root: usize) -> Option<NodeId> {
        None
    }

    /// The names for which [`Self::special_call`] and [`Self::member`] are called.
    fn special_names(&self) -> &'static [Name] {
        &[]
    }

    /// Reads a call of one of the special names. A function that narrows its argument's type belongs here.
    fn special_call(&self, _ex: &mut Extractor) -> Option<NodeId> {
        None
    }

    /// The key among the locals under which a called name is looked up.
    fn local_callee(&self, name: Name) -> Name {
        name
    }

    /// Reads the inside of a literal in braces.
    fn brace_literal(&self, ex: &mut Extractor) {
        operands::entries(ex, Kind::Colon);
    }

    /// Reads a literal in braces that no type precedes, and gives its value.
    fn untyped_literal(&self, ex: &mut Extractor) -> NodeId {
        ex.inside(|ex| ex.hooks.brace_literal(ex));
        NodeId::UNKNOWN
    }

    /// Called after a test that a `&&`, a `||` or a `?` follows. What it tells of a local holds in what comes next if
    /// the test's outcome is `outcome`.
    fn narrow(&self, _ex: &mut Extractor, _test: Range<usize>, _outcome: bool) {}

    /// Reads the name after `new`.
    fn constructed_class(&self, ex: &mut Extractor) -> NodeId {
        types::named_type(ex)
    }

    /// Called at a `{` after `new Class(...)`.
    fn construction_body(&self, _ex: &mut Extractor, _class: NodeId) {}

    // With `exact_types` in the grammar file

    /// Reads a number, a character or a string that does not have the usual type of its kind.
    fn literal(&self, _ex: &mut Extractor) -> Option<NodeId> {
        None
    }

    /// Applies the prefix operators among these tokens to the operand after them.
    fn prefixed(&self, _ex: &mut Extractor, _prefixes: Range<usize>, operand: NodeId) -> NodeId {
        operand
    }

    /// Reads an arithmetic operator and its right operand.
    fn arithmetic(&self, ex: &mut Extractor, left: NodeId) -> NodeId {
        expressions::arithmetic(ex, left)
    }

    /// Reads what stands between the comma and the name of a further variable, after one of the type `previous`.
    fn type_of_next_variable(&self, _ex: &mut Extractor, previous: NodeId) -> NodeId {
        previous
    }

    /// The value of the variable, named by the token `name`, whose type is inferred from its initializer.
    fn inferred_variable(&self, _ex: &mut Extractor, _name: usize, initializer: NodeId) -> NodeId {
        initializer
    }

    // What follows an operand

    /// How a name is used whose next token, at `next`, is `::`, `{`, `[`, `<`, `!` or a string.
    fn usage(&self, _cursor: &Cursor, _next: usize) -> Option<Usage> {
        None
    }

    /// Reads a `?.` and what follows it, where the types on its two sides differ in whether they may be null.
    fn conditional_access(&self, _ex: &mut Extractor, _operand: NodeId) -> Option<NodeId> {
        None
    }

    /// Reads what `::`, `{`, `[`, `<`, `?`, `!` or a string does to the operand before it.
    fn postfix(&self, _ex: &mut Extractor, _operand: NodeId) -> Option<NodeId> {
        None
    }

    /// Reads what follows a dot, if that is no name or one of the special names.
    fn member(&self, _ex: &mut Extractor, _owner: NodeId) -> Option<NodeId> {
        None
    }

    /// Reads the values between a pair of brackets. They are the arguments of `callee`, if that is known.
    fn items(&self, ex: &mut Extractor, callee: NodeId) -> Nodes {
        calls::items(ex, callee)
    }

    /// Reads an argument that starts with `name =`, `name:` or a modifier.
    fn marked_argument(&self, ex: &mut Extractor) -> NodeId {
        expressions::expression(ex)
    }

    /// Reads `++` or `--` after an operand.
    fn increment(&self, ex: &mut Extractor, operand: NodeId) -> NodeId {
        ex.cursor.at += 1;
        operand
    }

    /// Reads an `as` or `switch` keyword after an operand, with its right side.
    fn keyword_operator(&self, ex: &mut Extractor, left: NodeId) -> Option<NodeId> {
        (ex.cursor.peek() == Kind::Keyword(Keyword::As)).then(|| expressions::cast(ex, left))
    }

    /// Reads what follows `instanceof` or `is`.
    fn type_test(&self, ex: &mut Extractor) {
        expressions::type_test(ex);
    }

    /// Reads an `if` keyword after an operand, and gives the value of the whole expression.
    fn trailing_condition(&self, _ex: &mut Extractor, _value: NodeId) -> Option<NodeId> {
        None
    }

    // Lambdas

    /// Recognizes a lambda that starts with `(`, `[`, `|`, `||`, a `lambda` keyword or a name before `(`. With
    /// `contextual_types`, also one that starts with `<`, or with a name before `<` or a word.
    fn lambda_header(&self, _cursor: &Cursor) -> Option<LambdaHeader> {
        None
    }

    /// Reads a lambda that has been recognized.
    fn lambda(&self, ex: &mut Extractor, header: LambdaHeader) -> NodeId {
        lambdas::lambda(ex, header)
    }

    /// Reads from a lambda's parameters up to its body, and gives the declared result type.
    fn lambda_result(&self, ex: &mut Extractor) -> NodeId {
        lambdas::result(ex)
    }

    /// Reads a lambda's body, and gives what it returns.
    fn lambda_body(&self, ex: &mut Extractor) -> NodeId {
        lambdas::block_or_expression(ex)
    }

    // Types

    /// Reads a type that starts with anything but a name or a built-in type, or with one of the `type_words`.
    fn primary_type(&self, _ex: &mut Extractor) -> Option<NodeId> {
        None
    }

    /// Where members follow `->`: reads a built-in type, which may have several words.
    fn built_in_type(&self, ex: &mut Extractor) -> NodeId {
        ex.token_as(Expression::Primitive(ex.cursor.name()))
    }

    /// Where members follow `->`: reads the marks of pointers after a type, which has these prefixes.
    fn marked_type(&self, _ex: &mut Extractor, of: NodeId, _prefixes: Range<usize>) -> NodeId {
        of
    }

    /// Reads what a `(` does to the type name before it, or what a `[` that opens no type arguments does to a type.
    fn type_suffix(&self, _ex: &mut Extractor, _before: NodeId) -> Option<NodeId> {
        None
    }

    /// Reads what a keyword without a part of its own, such as `extends`, does to the type before it.
    fn keyword_after_type(&self, _ex: &mut Extractor, before: NodeId) -> NodeId {
        before
    }

    /// Whether the `.`, `::`, `*`, `&`, `&&` or `?` at `at` belongs to the type before it.
    fn continues_type(&self, cursor: &Cursor, at: usize) -> bool {
        cursor.kind(at) == Kind::Dot
    }

    /// The type that a `?` makes of the one before it.
    fn nullable_type(&self, _ex: &mut Extractor, of: NodeId) -> NodeId {
        of
    }

    /// Reads the parameters of a function type, and gives their types.
    fn function_type_parameters(&self, ex: &mut Extractor, range: Range<usize>) -> Nodes {
        ex.each_part(range, types::type_expression)
    }
}
