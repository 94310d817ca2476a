//! C#'s expressions, statements and types.

mod branches;
mod constants;
mod construction;
mod declarations;
mod extension_blocks;
mod lambdas;
mod operands;
mod operators;
mod patterns;
mod queries;

use std::ops::Range;

use super::CSharp;
use crate::base::{DefinitionKind, Expression, Name, NodeId, Operation, Reference, Signature, Usage};
use crate::syntax::language::Keyword;
use crate::syntax::references::expressions::{expression, expressions};
use crate::syntax::references::parameters::{self, Owner, Parameters};
use crate::syntax::references::{
    Cursor, Extractor, ReferenceHooks, control, postfix, statements, typed_declarations, types,
};
use crate::syntax::token::Kind;

impl ReferenceHooks for CSharp {
    fn full_bound(&self, ex: &mut Extractor, _bound: NodeId, parameter: usize, header: Range<usize>) -> NodeId {
        declarations::constraints(ex, parameter, header)
    }

    fn leading_type(&self, ex: &mut Extractor) -> NodeId {
        types::type_expression(ex)
    }

    fn body(&self, ex: &mut Extractor) -> NodeId {
        declarations::body(ex)
    }

    /// Adds what the outline leaves out: the base class of an enum, the result of a delegate, the `const` of an `int`,
    /// and the type parameters of an `extension` block.
    fn finish_signature(&self, ex: &mut Extractor, index: usize, signature: &mut Signature) {
        let (tokens, shape) = (ex.cursor.tokens, &ex.parsed.shapes[index]);
        if ex.parsed.definitions[index].kind == DefinitionKind::Type {
            let word = tokens.top_level(shape.whole.clone()).find(|&at| tokens.bytes(at) == b"delegate");
            signature.declared = ex.within(word.map_or(0..0, |word| word + 1..shape.name.start), types::single_type);
        } else if tokens.bytes(shape.name.start.wrapping_sub(1)) == b"enum" {
            let base = ex.emit(Expression::Primitive(const { Name::constant("Enum") }));
            signature.supertypes = ex.facts.add_list(&[base]);
        } else if !shape.receiver.is_empty() {
            let bounds = extension_blocks::bounds(ex, shape);
            signature.bounds = ex.facts.add_list(&bounds);
        } else if tokens.bytes(shape.declared_type.start.wrapping_sub(1)) == b"const"
            && tokens.bytes(shape.declared_type.start) == b"int"
        {
            signature.declared = constants::marked(ex, signature.declared);
        }
    }

    fn definition_parameters(&self, ex: &mut Extractor, index: usize) -> Parameters {
        if ex.parsed.shapes[index].receiver.is_empty() {
            parameters::of_definition(ex, index)
        } else {
            extension_blocks::parameters(ex, index)
        }
    }

    fn parameter_list(&self, ex: &mut Extractor, range: Range<usize>, owner: Owner) -> Parameters {
        declarations::parameters(ex, range, owner)
    }

    fn skip_attributes(&self, cursor: &mut Cursor) {
        while cursor.peek() == Kind::OpenSquare {
            cursor.skip();
        }
    }

    fn statement(&self, ex: &mut Extractor) -> Option<NodeId> {
        match ex.cursor.peek() {
            Kind::Keyword(Keyword::Case) => {
                let subject = ex.context.subject;
                control::case_label(ex, |ex| patterns::guarded(ex, subject));
            }
            Kind::Keyword(Keyword::If) => branches::conditional(ex),
            Kind::Keyword(Keyword::Switch) if branches::switch_on_tuple(ex) => {}
            Kind::Keyword(Keyword::Modifier) if constants::declaration(ex) => {}
            Kind::Keyword(Keyword::Catch) => catch_clause(ex),
            Kind::Keyword(Keyword::Return) => lambdas::return_statement(ex),
            Kind::Keyword(Keyword::Other) if ex.cursor.text() == "yield" && ex.cursor.ahead(2) != Kind::Semicolon => {
                ex.cursor.at += 2;
                let element = ex.derive(ex.result_type, Expression::Element);
                ex.expecting(element, expression);
            }
            Kind::Keyword(Keyword::Other) if ex.cursor.ahead(1) == Kind::OpenParen && ex.cursor.text() != "else" => {
                expression(ex);
            }
            Kind::OpenParen if declarations::tuple_declaration(ex) => {}
            _ => return None,
        }
        Some(NodeId::UNKNOWN)
    }

    /// `var (a, b) = value`
    fn bracketed_declarator(&self, ex: &mut Extractor, open: usize) -> bool {
        ex.cursor.text() == "var" && open == ex.cursor.at + 1 && declarations::deconstruction(ex, open)
    }

    /// `var (a, b) in values`
    fn loop_binding(&self, ex: &mut Extractor) -> bool {
        let word = ex.cursor.find(|_, kind| matches!(kind, Kind::Keyword(Keyword::In) | Kind::Semicolon));
        let Some(word) = word.filter(|&at| ex.cursor.kind(at) != Kind::Semicolon) else { return false };
        if ex.cursor.tokens.kind_before(word) != Kind::CloseParen {
            return control::loop_binding(ex, |_, _| false);
        }
        let target = ex.cursor.at..word;
        ex.cursor.at = word + 1;
        let values = expression(ex);
        let element = ex.derive(values, Expression::Element);
        ex.within(target, |ex| declarations::bind_parts(ex, element, false));
        true
    }

    fn ranked_expression(&self, ex: &mut Extractor) -> NodeId {
        operators::expression(ex)
    }

    /// `Pool<T>.Drain()`
    fn usage(&self, cursor: &Cursor, next: usize) -> Option<Usage> {
        (after_type_arguments(cursor, next)? == Kind::Dot).then_some(Usage::Type)
    }

    /// Reads the whole rest of the chain, since all of it is skipped where the operand is null.
    fn conditional_access(&self, ex: &mut Extractor, operand: NodeId) -> Option<NodeId> {
        let is_member = ex.cursor.peek() == Kind::Dot;
        ex.cursor.at += 1;
        let present = operation(ex, Operation::Present, &[operand]);
        let first = if is_member { postfix::member(ex, present) } else { present };
        let whole = ex.nested(|ex| postfix::chain(ex, first));
        Some(operation(ex, Operation::Lifted, &[whole]))
    }

    /// The type arguments of a name that is not called, and the `?` of `a?[b]`.
    fn postfix(&self, ex: &mut Extractor, operand: NodeId) -> Option<NodeId> {
        let (at, tokens) = (ex.cursor.at, ex.cursor.tokens);
        if ex.cursor.peek() == Kind::Question && ex.cursor.ahead(1) == Kind::OpenSquare && tokens.touches_previous(at) {
            return self.conditional_access(ex, operand);
        }
        match after_type_arguments(&ex.cursor, at)? {
            Kind::Dot | Kind::Comma | Kind::Semicolon | Kind::End => types::type_arguments(ex, operand),
            _ => None,
        }
    }

    /// `label: value`, `ref value` and `out Type name`
    fn marked_argument(&self, ex: &mut Extractor) -> NodeId {
        if ex.cursor.peek() == Kind::Name && ex.cursor.ahead(1) == Kind::Colon {
            let label = ex.cursor.name();
            ex.cursor.at += 2;
            let value = unlabelled_argument(ex);
            return ex.emit(Expression::Field(label, value));
        }
        unlabelled_argument(ex)
    }

    /// `(int Size, string)`
    fn primary_type(&self, ex: &mut Extractor) -> Option<NodeId> {
        if ex.cursor.peek() != Kind::OpenParen {
            return None;
        }
        let parts = ex.each_part(ex.cursor.group(), |ex| {
            let part = types::single_type(ex);
            if ex.cursor.peek() == Kind::Name { ex.emit(Expression::Field(ex.cursor.name(), part)) } else { part }
        });
        ex.cursor.skip();
        Some(ex.emit_tuple(&parts))
    }

    /// `T[,]` is no `T[]`, and is taken for a generic type of its own.
    fn type_suffix(&self, ex: &mut Extractor, element: NodeId) -> Option<NodeId> {
        let has_dimensions = ex.cursor.peek() == Kind::OpenSquare && ex.cursor.ahead(1) == Kind::Comma;
        has_dimensions.then(|| construction::array_type(ex, element))
    }

    fn continues_type(&self, cursor: &Cursor, at: usize) -> bool {
        match cursor.kind(at) {
            Kind::Dot | Kind::Scope => true,
            // The mark of `T?` touches its type, and that of `x is T ? a : b` does not.
            Kind::Question => cursor.tokens.touches_previous(at),
            _ => false,
        }
    }

    fn nullable_type(&self, ex: &mut Extractor, of: NodeId) -> NodeId {
        if matches!(ex.facts.expression(of), Expression::Array(_)) {
            return of;
        }
        ex.derive(of, |of| Expression::Qualified { of, is_const: false, pointers: 1, reference: Reference::None })
    }
}

/// The kind of the token after the type arguments that open at `open`, if any do.
fn after_type_arguments(cursor: &Cursor, open: usize) -> Option<Kind> {
    if cursor.kind(open) != Kind::Less {
        return None;
    }
    cursor.end_of_type_arguments(open).map(|end| cursor.kind(end))
}

/// `catch (Type name) when (test) { ... }`
fn catch_clause(ex: &mut Extractor) {
    ex.cursor.at += 1;
    ex.scoped(|ex| {
        if ex.cursor.peek() == Kind::OpenParen {
            ex.hooks.parameter_list(ex, ex.cursor.group(), Owner::Function);
            ex.cursor.skip();
        }
        if ex.cursor.text() == "when" {
            ex.cursor.at += 1;
            ex.inside(expressions);
        }
        ex.nested(statements::statement);
    });
}

fn unlabelled_argument(ex: &mut Extractor) -> NodeId {
    if !matches!(ex.cursor.text(), "out" | "ref") {
        return expression(ex);
    }
    ex.cursor.at += 1;
    let name = typed_declarations::end_of_type(ex, ex.cursor.at).filter(|&end| ex.cursor.kind(end) == Kind::Name);
    let value = match name {
        Some(name) => {
            let declared = ex.within(ex.cursor.at..name, types::single_type);
            let written = ex.derive(declared, Expression::Instance);
            let variable = written.known().unwrap_or_else(|| expected_type(ex));
            ex.locals.declare(ex.cursor.name_at(name), variable);
            ex.cursor.at = name + 1;
            written
        }
        None if ex.cursor.text() == "_" => ex.skip_unknown(),
        None => expression(ex),
    };
    operation(ex, Operation::Reference, &[value])
}

/// The type that the place of the expression at the cursor asks for.
fn expected_type(ex: &mut Extractor) -> NodeId {
    match ex.context.argument {
        None => NodeId::UNKNOWN,
        Some((expected, Expression::ASSIGNED)) => expected,
        Some((callee, argument)) => {
            ex.emit(Expression::LambdaParameter { callee, argument, position: Expression::WHOLE })
        }
    }
}

fn operation(ex: &mut Extractor, operation: Operation, operands: &[NodeId]) -> NodeId {
    ex.emit_list(operands, |list| Expression::Operation(operation, list))
}

fn literal(ex: &mut Extractor, of_type: &str) -> NodeId {
    ex.emit(Expression::Literal(Name::of(of_type)))
}

/// Whether the name at `at` is one of the words that may follow an expression or a pattern.
fn is_connecting_word(cursor: &Cursor, at: usize) -> bool {
    let word = cursor.tokens.text(at);
    let is_followed = !matches!(cursor.kind(at + 1), Kind::Dot | Kind::Comma | Kind::Semicolon | Kind::End);
    matches!(word, "ascending" | "descending")
        || (is_followed && (queries::is_clause(word) || matches!(word, "and" | "or" | "when" | "with")))
}
