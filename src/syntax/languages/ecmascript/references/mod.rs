//! The expressions, statements and types of JavaScript and TypeScript. JavaScript needs the types too, for Flow.

mod commonjs;
mod conditions;
mod functions;
mod hoisting;
mod jsdoc;
mod literals;
mod narrowing;
mod objects;
mod operands;
mod paths;
mod types;
mod variables;

use std::ops::Range;

use super::Ecmascript;
use crate::base::{DefinitionKind, Expression, Name, NodeId, Signature, Traits, Usage};
use crate::syntax::language::Keyword;
use crate::syntax::references::expressions::{expression, expressions};
use crate::syntax::references::lambdas::LambdaHeader;
use crate::syntax::references::parameters::Parameters;
use crate::syntax::references::types::type_expression;
use crate::syntax::references::{Cursor, Extractor, Nodes, ReferenceHooks, control, definitions, statements};
use crate::syntax::token::Kind;

impl ReferenceHooks for Ecmascript {
    /// Hoisting has bound the definition's name already.
    fn local_definition(&self, _ex: &mut Extractor, _name: &str) {}

    /// A named function expression sees itself.
    fn enter_definition(&self, ex: &mut Extractor, index: usize) {
        if ex.parsed.definitions[index].kind != DefinitionKind::Declaration {
            hoisting::bind_definition(ex, index);
        }
        paths::enter_definition(ex, index);
    }

    /// A type parameter of a class or an alias that has no bound is most often its default.
    fn full_bound(&self, ex: &mut Extractor, bound: NodeId, parameter: usize, header: Range<usize>) -> NodeId {
        let kind = ex.facts.definition().map(|index| ex.parsed.definitions[index as usize].kind);
        let has_default = ex.cursor.tokens.kind(parameter + 1) == Kind::Assign;
        if has_default && matches!(kind, Some(DefinitionKind::Class | DefinitionKind::Type)) {
            return ex.within(parameter + 2..header.start - 1, type_expression);
        }
        bound
    }

    /// `out` before a name is its variance.
    fn type_parameter_name(&self, cursor: &Cursor, mut parameter: Range<usize>) -> Option<usize> {
        let is_variance = |at| cursor.kind(at + 1) == Kind::Name && cursor.tokens.bytes(at) == b"out";
        parameter.find(|&at| cursor.kind(at) == Kind::Name && !is_variance(at))
    }

    fn result_type(&self, ex: &mut Extractor) -> NodeId {
        types::result(ex)
    }

    fn body(&self, ex: &mut Extractor) -> NodeId {
        let Some(index) = ex.facts.definition() else { return NodeId::UNKNOWN };
        let (traits, is_braced) = (ex.parsed.definitions[index as usize].traits, ex.cursor.peek() == Kind::OpenBrace);
        if traits.has(Traits::GROUP) {
            let expected = std::mem::take(&mut ex.result_type).known().unwrap_or(ex.expected_of_definition);
            return ex.expecting(expected, expressions);
        }
        if traits.has(Traits::INTERFACE) && is_braced {
            return objects::named_body(ex);
        }
        if ex.result_type.known().is_none() {
            ex.result_type = ex.derive(ex.expected_of_definition, |it| Expression::Property(it, Expression::RETURNED));
        }
        if !is_braced {
            return ex.expecting(ex.result_type, expressions);
        }
        ex.with_late_locals(definitions::body, |_| true)
    }

    fn finish_signature(&self, ex: &mut Extractor, index: usize, signature: &mut Signature) {
        functions::finish_signature(ex, index, signature);
    }

    fn definition_parameters(&self, ex: &mut Extractor, index: usize) -> Parameters {
        functions::definition_parameters(self, ex, index)
    }

    fn documented_result(&self, ex: &mut Extractor, index: usize) -> NodeId {
        if *self == Self::JavaScript { jsdoc::result(ex, index) } else { NodeId::UNKNOWN }
    }

    fn documented_type(&self, ex: &mut Extractor, at: usize) -> NodeId {
        if *self == Self::JavaScript { jsdoc::variable(ex, at) } else { NodeId::UNKNOWN }
    }

    fn documented_parameter(&self, ex: &mut Extractor, pattern: Range<usize>) -> NodeId {
        if *self == Self::JavaScript { jsdoc::parameter(ex, pattern) } else { NodeId::UNKNOWN }
    }

    /// A rest parameter's type is that of the whole list.
    fn variadic_value(&self, ex: &mut Extractor, declared: NodeId) -> NodeId {
        ex.emit(Expression::Instance(declared))
    }

    fn enter_block(&self, ex: &mut Extractor) {
        if *self == Self::JavaScript && ex.cursor.at == 0 && ex.facts.definition().is_none() {
            jsdoc::imported_types(ex);
        }
        hoisting::hoist(ex);
    }

    fn before_top_level_statement(&self, ex: &mut Extractor) {
        commonjs::record_exports(ex);
    }

    fn statement(&self, ex: &mut Extractor) -> Option<NodeId> {
        let cursor = &ex.cursor;
        // A declarator that is a definition has been read on its own, and those after it follow its comma.
        let goes_on_declaring =
            cursor.tokens.kind_before(cursor.at) == Kind::Comma && cursor.kind(cursor.after_group()) == Kind::Assign;
        if goes_on_declaring {
            self.let_declaration(ex);
        } else if cursor.peek() == Kind::Keyword(Keyword::If) && cursor.ahead(1) == Kind::OpenParen {
            narrowing::conditional(ex);
        } else if (cursor.ahead(1), cursor.ahead(2)) == (Kind::Name, Kind::Assign)
            && !cursor.tokens.starts_line(cursor.at + 1)
        {
            return local_declaration(ex);
        } else if cursor.peek() == Kind::Keyword(Keyword::Return) && cursor.tokens.starts_line(cursor.at + 1) {
            // The next line is another statement.
            ex.cursor.at += 1;
        } else if cursor.peek() == Kind::Keyword(Keyword::Other) && cursor.text() == "yield" {
            functions::yielded(ex);
        } else if !narrowing::assertion(ex) {
            return None;
        }
        Some(NodeId::UNKNOWN)
    }

    fn switch_body(&self, ex: &mut Extractor) -> NodeId {
        narrowing::cases(ex)
    }

    fn let_declaration(&self, ex: &mut Extractor) {
        variables::declaration(ex);
    }

    fn assignment(&self, ex: &mut Extractor) -> bool {
        variables::assignment(self, ex)
    }

    /// `pattern of values`, or `key in object`
    fn loop_binding(&self, ex: &mut Extractor) -> bool {
        let tokens = ex.cursor.tokens;
        if (ex.cursor.peek(), ex.cursor.ahead(2)) == (Kind::Keyword(Keyword::Let), Kind::Keyword(Keyword::In)) {
            let key = ex.emit(Expression::Literal(ex.rules.literals.string));
            ex.locals.bind(ex.cursor.name_at(ex.cursor.at + 1), key);
            ex.cursor.at += 3;
            return false;
        }
        control::loop_binding(ex, |at, kind| kind == Kind::Name && tokens.text(at) == "of")
    }

    fn operand(&self, ex: &mut Extractor) -> Option<NodeId> {
        operands::operand(ex)
    }

    fn known_path(&self, ex: &mut Extractor, root: usize) -> Option<NodeId> {
        paths::known_path(ex, root)
    }

    fn special_names(&self) -> &'static [Name] {
        &[commonjs::REQUIRE]
    }

    fn special_call(&self, ex: &mut Extractor) -> Option<NodeId> {
        commonjs::required_module(ex)
    }

    fn untyped_literal(&self, ex: &mut Extractor) -> NodeId {
        operands::before_cast(ex, literals::object)
    }

    fn narrow(&self, ex: &mut Extractor, test: Range<usize>, outcome: bool) {
        conditions::narrow(ex, test, outcome);
    }

    fn constructed_class(&self, ex: &mut Extractor) -> NodeId {
        operands::constructed_class(ex)
    }

    /// The tag of a template is called.
    fn usage(&self, cursor: &Cursor, next: usize) -> Option<Usage> {
        cursor.tokens.text(next).starts_with('`').then_some(Usage::Call)
    }

    fn postfix(&self, ex: &mut Extractor, operand: NodeId) -> Option<NodeId> {
        operands::postfix(ex, operand)
    }

    fn items(&self, ex: &mut Extractor, callee: NodeId) -> Nodes {
        literals::arguments(ex, callee)
    }

    fn lambda_header(&self, cursor: &Cursor) -> Option<LambdaHeader> {
        functions::lambda_header(cursor)
    }

    fn lambda(&self, ex: &mut Extractor, header: LambdaHeader) -> NodeId {
        functions::lambda(self, ex, header)
    }

    /// A result type may go on past what is understood of it.
    fn lambda_result(&self, ex: &mut Extractor) -> NodeId {
        let start = ex.cursor.at;
        let declared = if ex.cursor.eat(Kind::Colon) { self.result_type(ex) } else { NodeId::UNKNOWN };
        if ex.cursor.at > start {
            ex.cursor.skip_to([Kind::FatArrow, Kind::OpenBrace]);
        }
        declared
    }

    fn lambda_body(&self, ex: &mut Extractor) -> NodeId {
        if ex.cursor.peek() != Kind::OpenBrace {
            return ex.expecting(ex.result_type, expression);
        }
        ex.scoped(|ex| ex.inside(|ex| ex.with_late_locals(statements::statements, |_| true)));
        ex.returned
    }

    fn primary_type(&self, ex: &mut Extractor) -> Option<NodeId> {
        types::primary(ex)
    }

    fn type_suffix(&self, ex: &mut Extractor, before: NodeId) -> Option<NodeId> {
        types::indexed(ex, before)
    }

    fn keyword_after_type(&self, ex: &mut Extractor, before: NodeId) -> NodeId {
        types::conditional(ex, before)
    }
}

/// Reads `using name = value` or `type Name = Type`, if one starts here.
fn local_declaration(ex: &mut Extractor) -> Option<NodeId> {
    match ex.cursor.text() {
        "using" => {
            ex.cursor.at += 1;
            variables::declaration(ex);
        }
        "type" => {
            let name = ex.cursor.name_at(ex.cursor.at + 1);
            ex.cursor.at += 3;
            let meaning = type_expression(ex);
            types::declare_type(ex, name, meaning);
        }
        _ => return None,
    }
    Some(NodeId::UNKNOWN)
}
