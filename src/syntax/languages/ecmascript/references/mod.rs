//! The expressions, statements and types of JavaScript and TypeScript. JavaScript needs the types too, for Flow.

mod commonjs;
mod hoisting;
mod jsdoc;
mod narrowing;
mod objects;

use std::ops::Range;

use super::Ecmascript;
use crate::base::{DefinitionKind, Expression, Name, NodeId, Usage};
use crate::syntax::language::Keyword;
use crate::syntax::references::lambdas::{self, LambdaHeader};
use crate::syntax::references::parameters::{self, Owner};
use crate::syntax::references::{
    Cursor, Extractor, Nodes, ReferenceHooks, bindings, control, definitions, operands, statements, types,
};
use crate::syntax::token::Kind;

impl ReferenceHooks for Ecmascript {
    /// Hoisting has bound the definition's name already.
    fn local_definition(&self, _ex: &mut Extractor, _name: &str) {}

    /// A named function expression sees itself.
    fn enter_definition(&self, ex: &mut Extractor, index: usize) {
        if ex.parsed.definitions[index].kind != DefinitionKind::Declaration {
            hoisting::bind_definition(ex, index);
        }
    }

    fn result_type(&self, ex: &mut Extractor) -> NodeId {
        guarded_type(ex).unwrap_or_else(|| types::type_expression(ex))
    }

    fn body(&self, ex: &mut Extractor) -> NodeId {
        ex.with_late_locals(definitions::body, |_| true)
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
        } else if cursor.peek() == Kind::Keyword(Keyword::If) && narrowing::may_narrow(ex, cursor.at) {
            narrowing::conditional(ex);
        } else {
            return None;
        }
        Some(NodeId::UNKNOWN)
    }

    /// `let a = x, { b } = y`, where each pattern is one name or one pair of brackets.
    fn let_declaration(&self, ex: &mut Extractor) {
        let (keyword, mark) = (ex.cursor.at.saturating_sub(1), ex.locals.mark());
        let (first, documented) = (ex.cursor.name(), self.documented_type(ex, keyword));
        loop {
            bind_constructed(ex);
            bindings::declarator(ex, |cursor| cursor.after_group().min(cursor.end));
            if !ex.cursor.eat(Kind::Comma) {
                break;
            }
        }
        if documented.known().is_some() {
            ex.locals.declare(first, documented);
        }
        if ex.cursor.tokens.text(keyword) == "var" {
            let names: Vec<_> = ex.locals.names_since(mark).collect();
            ex.function_wide.extend(names);
        }
    }

    fn assignment(&self, ex: &mut Extractor) -> bool {
        bindings::field_assignment(ex) || bindings::assignment(ex)
    }

    /// `pattern of values`
    fn loop_binding(&self, ex: &mut Extractor) -> bool {
        let tokens = ex.cursor.tokens;
        control::loop_binding(ex, |at, kind| kind == Kind::Name && tokens.text(at) == "of")
    }

    /// `import("x")` gives the module, once it is awaited.
    fn operand(&self, ex: &mut Extractor) -> Option<NodeId> {
        if ex.cursor.text() == "import" && ex.cursor.ahead(1) == Kind::OpenParen {
            commonjs::required_module(ex)
        } else {
            None
        }
    }

    fn special_names(&self) -> &'static [Name] {
        &[commonjs::REQUIRE]
    }

    fn special_call(&self, ex: &mut Extractor) -> Option<NodeId> {
        commonjs::required_module(ex)
    }

    fn untyped_literal(&self, ex: &mut Extractor) -> NodeId {
        ex.inside(objects::literal)
    }

    fn narrow(&self, ex: &mut Extractor, test: Range<usize>, value: NodeId, outcome: bool) {
        narrowing::narrow(ex, test, value, outcome);
    }

    /// Any local may hold a class.
    fn constructed_class(&self, ex: &mut Extractor) -> NodeId {
        if ex.locals.get(ex.cursor.name()).is_some() { operands::name(ex) } else { types::named_type(ex) }
    }

    /// `async (parameters) =>` and `(parameters): Type =>`
    fn lambda_header(&self, cursor: &Cursor) -> Option<LambdaHeader> {
        match cursor.peek() {
            Kind::Name if cursor.text() == "async" => Some(LambdaHeader::bracketed(cursor, cursor.at + 1)),
            Kind::OpenParen if has_result_and_arrow(cursor) => Some(LambdaHeader::bracketed(cursor, cursor.at)),
            _ => None,
        }
    }

    /// A result type may go on past what is understood of it, as a conditional type does.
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
            return lambdas::block_or_expression(ex);
        }
        ex.scoped(|ex| ex.inside(|ex| ex.with_late_locals(statements::statements, |_| true)));
        ex.returned
    }

    fn primary_type(&self, ex: &mut Extractor) -> Option<NodeId> {
        match (ex.cursor.peek(), ex.cursor.text()) {
            (Kind::Keyword(Keyword::Other), "void") => Some(ex.token_as(Expression::Null)),
            (Kind::Keyword(Keyword::Other), "typeof") => {
                ex.cursor.at += 1;
                let value = operands::operand(ex);
                Some(ex.derive(value, Expression::TypeOf))
            }
            (Kind::OpenSquare, _) => Some(types::tuple_type(ex)),
            (Kind::OpenBrace, _) => Some(objects::object_type(ex)),
            _ => None,
        }
    }

    /// `Type["member"]` is the type of that member.
    fn type_suffix(&self, ex: &mut Extractor, before: NodeId) -> Option<NodeId> {
        if ex.cursor.peek() != Kind::OpenSquare || ex.cursor.ahead(1) != Kind::String {
            return None;
        }
        let name = Name::of(ex.cursor.unquoted(ex.cursor.at + 1));
        let member = ex.derive(before, |owner| Expression::Member(owner, name, Usage::Value));
        ex.cursor.skip();
        Some(member)
    }

    /// The parameters of a function type have names.
    fn function_type_parameters(&self, ex: &mut Extractor, range: Range<usize>) -> Nodes {
        parameters::declared_types(&parameters::list(ex, range, Owner::Function))
    }
}

/// Tells `(x): Type =>` from the middle of `a ? (b) : c`.
fn has_result_and_arrow(cursor: &Cursor) -> bool {
    let colon = cursor.after_group();
    let ends_type =
        |at, kind| at > colon && matches!(kind, Kind::FatArrow | Kind::Comma | Kind::Semicolon | Kind::OpenParen);
    cursor.kind(colon) == Kind::Colon
        && cursor.tokens.kind_before(cursor.at) != Kind::Question
        && cursor.find(ends_type).is_some_and(|end| cursor.kind(end) == Kind::FatArrow)
}

/// Reads the result type `name is Type`, if that starts here.
fn guarded_type(ex: &mut Extractor) -> Option<NodeId> {
    if ex.cursor.peek() != Kind::Name
        || ex.cursor.ahead(1) == Kind::End
        || ex.cursor.tokens.text(ex.cursor.at + 1) != "is"
    {
        return None;
    }
    ex.cursor.at += 2;
    let tested = types::type_expression(ex);
    Some(ex.derive(tested, |tested| Expression::Field(Expression::GUARDED, tested)))
}

/// In `name = new Class(...)`, the lambdas among the arguments already see the name.
fn bind_constructed(ex: &mut Extractor) {
    let (cursor, class) = (&ex.cursor, ex.cursor.at + 3);
    let is_construction = [Kind::Name, Kind::Assign, Kind::Keyword(Keyword::New), Kind::Name]
        .into_iter()
        .zip(0..)
        .all(|(kind, at)| cursor.ahead(at) == kind);
    let is_defined = ex.pending.definitions().next().is_some_and(|(_, shape)| shape.name.start == cursor.at);
    if is_construction
        && !is_defined
        && cursor.kind(class + 1) != Kind::Dot
        && ex.locals.get(cursor.name_at(class)).is_none()
    {
        let class = ex.facts.add(cursor.tokens.line(class), Expression::Name(cursor.name_at(class), Usage::Type));
        let object = ex.emit(Expression::Instance(class));
        ex.locals.bind(ex.cursor.name(), object);
    }
}
