//! C++'s expressions, statements and types. The rest is shared with C.

mod cuda;

use crate::base::{Expression, List, Name, NodeId, Usage};
use crate::syntax::languages::c_family::references::{continues_type, function_pointer};
use crate::syntax::references::lambdas::{self, LambdaHeader};
use crate::syntax::references::{
    Cursor, Extractor, ReferenceHooks, calls, expressions, patterns, postfix, typed_declarations, types,
};
use crate::syntax::token::Kind;

pub struct Cpp;

/// Templates whose result offers the members of their type argument.
const CASTS: [Name; 8] = [
    Name::constant("dynamic_pointer_cast"),
    Name::constant("static_pointer_cast"),
    Name::constant("static_cast"),
    Name::constant("dynamic_cast"),
    Name::constant("reinterpret_cast"),
    Name::constant("const_cast"),
    Name::constant("make_unique"),
    Name::constant("make_shared"),
];

impl ReferenceHooks for Cpp {
    /// `Type name(arguments)` constructs a variable.
    fn declarator_with_parentheses(&self, ex: &mut Extractor, name: Name, declared: NodeId) {
        typed_declarations::variable(ex, name, declared);
    }

    fn bracketed_declarator(&self, ex: &mut Extractor, open: usize) -> bool {
        let tokens = ex.cursor.tokens;
        let binds_parts =
            tokens.kind(open) == Kind::OpenSquare && (ex.cursor.at..open).any(|at| tokens.text(at) == "auto");
        if binds_parts { patterns::declaration_of_parts(ex, open) } else { function_pointer(ex, open) }
    }

    /// `Type name;` runs the default constructor.
    fn uninitialized(&self, ex: &mut Extractor, declared: NodeId) {
        let is_object = match ex.facts.expression(declared) {
            Expression::Qualified { is_pointer, .. } => !is_pointer,
            other => matches!(other, Expression::Name(..) | Expression::Member(..) | Expression::Apply(..)),
        };
        if is_object && ex.cursor.tokens.kind_before(ex.cursor.at - 1) != Kind::Star {
            ex.emit(Expression::Initialize(declared, List::default()));
        }
    }

    /// `::name` passes over the classes and namespaces around it.
    fn operand(&self, ex: &mut Extractor) -> Option<NodeId> {
        let is_global = ex.cursor.peek() == Kind::Scope && ex.cursor.ahead(1) == Kind::Name;
        is_global.then(|| {
            let global = ex.token_as(Expression::Name(Expression::GLOBAL, Usage::Type));
            postfix::member(ex, global)
        })
    }

    fn special_names(&self) -> &'static [Name] {
        &CASTS
    }

    fn special_call(&self, ex: &mut Extractor) -> Option<NodeId> {
        Some(template_cast(ex))
    }

    /// `std::make_unique<Type>(x)`. The only names that come here are the casts.
    fn member(&self, ex: &mut Extractor, _owner: NodeId) -> Option<NodeId> {
        (ex.cursor.peek() == Kind::Name).then(|| template_cast(ex))
    }

    fn usage(&self, cursor: &Cursor, next: usize) -> Option<Usage> {
        cuda::opens_launch(cursor, next).then_some(Usage::Call)
    }

    fn postfix(&self, ex: &mut Extractor, operand: NodeId) -> Option<NodeId> {
        let is_type = matches!(
            ex.facts.expression(operand),
            Expression::Name(_, Usage::Type) | Expression::Member(_, _, Usage::Type)
        );
        if is_type && ex.cursor.peek() == Kind::OpenBrace {
            return Some(calls::call(ex, operand, Expression::Initialize));
        }
        cuda::launch(ex, operand)
    }

    /// `[captures](parameters) { body }`, where the parameters may be absent.
    fn lambda_header(&self, cursor: &Cursor) -> Option<LambdaHeader> {
        if cursor.peek() != Kind::OpenSquare {
            return None;
        }
        let next = cursor.after_group();
        match cursor.kind(next) {
            Kind::OpenParen => Some(LambdaHeader::bracketed(cursor, next)),
            Kind::OpenBrace => Some(LambdaHeader::without_parameters(next)),
            _ => None,
        }
    }

    /// Words such as `mutable` and `noexcept` come before the result type.
    fn lambda_result(&self, ex: &mut Extractor) -> NodeId {
        initialized_captures(ex);
        while ex.cursor.peek().is_word() {
            ex.cursor.at += 1;
        }
        lambdas::result(ex)
    }

    fn continues_type(&self, cursor: &Cursor, at: usize) -> bool {
        continues_type(cursor, at)
    }
}

/// Reads `static_cast<Type>(x)`.
fn template_cast(ex: &mut Extractor) -> NodeId {
    ex.cursor.at += 1;
    let mut target = NodeId::UNKNOWN;
    if ex.cursor.peek() == Kind::Less
        && let Some(end) = ex.cursor.tokens.after_angles(ex.cursor.at)
    {
        target = ex.within(ex.cursor.at + 1..end - 1, types::type_expression);
        ex.cursor.at = end;
    }
    if ex.cursor.peek() == Kind::OpenParen {
        ex.inside(expressions::expressions);
    }
    ex.derive(target, Expression::Instance)
}

/// Reads and binds each `name = value` in the captures of the lambda whose header ends here.
fn initialized_captures(ex: &mut Extractor) {
    let (tokens, mut close) = (ex.cursor.tokens, ex.cursor.at - 1);
    if tokens.kind(close) == Kind::CloseParen {
        close = tokens.mate(close).saturating_sub(1);
    }
    for capture in tokens.split_at_commas(tokens.inside(tokens.mate(close))) {
        if let Some(assign) = capture.clone().skip(1).take(2).find(|&at| tokens.kind(at) == Kind::Assign) {
            let value = ex.within(assign + 1..capture.end, expressions::expression);
            ex.locals.declare(ex.cursor.name_at(assign - 1), value);
        }
    }
}
