//! C++'s expressions, statements and types. The rest is shared with C.

mod cuda;
mod declarations;
mod operators;

use std::ops::Range;

use crate::base::{DefinitionKind, Expression, List, Name, NodeId, Operator, Reference, Signature, Usage};
use crate::syntax::definitions::spelling;
use crate::syntax::language::Keyword;
use crate::syntax::languages::c_family::opened_namespaces::import_opened_namespaces;
use crate::syntax::languages::c_family::references::{add_array_brackets, continues_type, function_pointer};
use crate::syntax::languages::c_family::{declarator, marks};
use crate::syntax::references::lambdas::{self, LambdaHeader};
use crate::syntax::references::{
    Cursor, Extractor, Nodes, ReferenceHooks, calls, expressions, patterns, postfix, typed_declarations, types,
};
use crate::syntax::token::Kind;

pub struct Cpp;

/// The casts, the functions that give a smart pointer to their type argument, and the methods of smart pointers.
const SPECIAL_NAMES: [Name; 15] = [
    Name::constant("static_cast"),
    Name::constant("dynamic_cast"),
    Name::constant("reinterpret_cast"),
    Name::constant("const_cast"),
    Name::constant("dynamic_pointer_cast"),
    Name::constant("static_pointer_cast"),
    Name::constant("make_unique"),
    Name::constant("make_shared"),
    Name::constant("get"),
    Name::constant("release"),
    Name::constant("reset"),
    Name::constant("swap"),
    Name::constant("lock"),
    Name::constant("value"),
    Name::constant("value_or"),
];
const CASTS: Range<usize> = 0..4;
const WRAPPING: Range<usize> = 4..8;

impl ReferenceHooks for Cpp {
    /// In `size_t N` and `typename T = int`, the name comes last but for the default. It may also be absent.
    fn type_parameter_name(&self, cursor: &Cursor, parameter: Range<usize>) -> Option<usize> {
        let tokens = cursor.tokens;
        let end = parameter.clone().find(|&at| tokens.kind(at) == Kind::Assign).unwrap_or(parameter.end);
        let has_name = end > parameter.start + 1 && tokens.kind_before(end - 1) != Kind::Scope;
        (!parameter.is_empty()).then(|| if has_name { end - 1 } else { parameter.end })
    }

    fn enter_block(&self, ex: &mut Extractor) {
        import_opened_namespaces(ex);
    }

    fn finish_signature(&self, ex: &mut Extractor, index: usize, signature: &mut Signature) {
        if signature.declared.known().is_none() {
            signature.declared = declarations::trailing_result(ex, index);
        }
        if ex.parsed.definitions[index].kind == DefinitionKind::Class {
            signature.declared = declarations::type_after_name(ex, index);
        }
        add_array_brackets(ex, index, signature);
    }

    fn statement(&self, ex: &mut Extractor) -> Option<NodeId> {
        match ex.cursor.peek() {
            Kind::Name
                if ex.cursor.ahead(1) == Kind::OpenBrace
                    && marks::is_in_body(ex)
                    && holds_statements(&ex.cursor, ex.cursor.at + 1) =>
            {
                // A macro stands for a keyword such as `try`.
                Some(ex.token_as(Expression::Name(ex.cursor.name(), Usage::Value)))
            }
            Kind::Name if ex.cursor.ahead(1) == Kind::OpenParen => {
                declarations::variable_in_macro(ex).then_some(NodeId::UNKNOWN)
            }
            Kind::Keyword(Keyword::Other) if ex.cursor.text() == "decltype" => {
                typed_declarations::declaration(ex).then_some(NodeId::UNKNOWN)
            }
            Kind::Keyword(Keyword::Other) if ex.cursor.text() == "operator" => Some(expressions::expression(ex)),
            Kind::Keyword(Keyword::Other | Keyword::Import) if matches!(ex.cursor.text(), "using" | "typedef") => {
                (marks::is_in_body(ex) && declarations::local_alias(ex)).then_some(NodeId::UNKNOWN)
            }
            _ => None,
        }
    }

    fn type_of_next_variable(&self, ex: &mut Extractor, previous: NodeId) -> NodeId {
        let base = match ex.facts.expression(previous) {
            Expression::Qualified { of, is_const: false, .. } => of,
            Expression::Qualified { of, is_const, .. } => {
                ex.emit(Expression::Qualified { of, is_const, pointers: 0, reference: Reference::None })
            }
            _ => previous,
        };
        marks::marked_type(ex, base, 0..0)
    }

    fn inferred_variable(&self, ex: &mut Extractor, name: usize, initializer: NodeId) -> NodeId {
        declarations::auto_variable(ex, name, initializer)
    }

    fn items(&self, ex: &mut Extractor, callee: NodeId) -> Nodes {
        let is_in_braces = ex.cursor.tokens.kind_before(ex.cursor.at) == Kind::OpenBrace && callee.known().is_some();
        let mut items = calls::items(ex, callee);
        if is_in_braces && let Some(first) = items.first_mut() {
            *first = ex.exactly(Operator::Listed, *first);
        }
        items
    }

    fn literal(&self, ex: &mut Extractor) -> Option<NodeId> {
        operators::literal(ex)
    }

    fn prefixed(&self, ex: &mut Extractor, prefixes: Range<usize>, operand: NodeId) -> NodeId {
        operators::prefixed(ex, prefixes, operand)
    }

    fn arithmetic(&self, ex: &mut Extractor, left: NodeId) -> NodeId {
        operators::binary(ex, left)
    }

    /// `new T*[n]` makes pointers, and no `T`.
    fn constructed_class(&self, ex: &mut Extractor) -> NodeId {
        let class = types::named_type(ex);
        marks::marked_type(ex, class, 0..0)
    }

    fn is_prefix_keyword(&self, word: &str) -> bool {
        !matches!(word, "else" | "operator")
    }

    /// As an argument, a list in braces is a temporary.
    fn untyped_literal(&self, ex: &mut Extractor) -> NodeId {
        ex.inside(|ex| ex.hooks.brace_literal(ex));
        if ex.context.argument.is_some() { ex.exactly(Operator::Cast, NodeId::UNKNOWN) } else { NodeId::UNKNOWN }
    }

    fn built_in_type(&self, ex: &mut Extractor) -> NodeId {
        marks::built_in_type(ex)
    }

    fn marked_type(&self, ex: &mut Extractor, of: NodeId, prefixes: Range<usize>) -> NodeId {
        marks::marked_type(ex, of, prefixes)
    }

    fn primary_type(&self, ex: &mut Extractor) -> Option<NodeId> {
        let is_computed = ex.cursor.text() == "decltype" && ex.cursor.ahead(1) == Kind::OpenParen;
        is_computed.then(|| declarations::declared_type(ex))
    }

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
            Expression::Qualified { pointers, reference, .. } => pointers == 0 && reference == Reference::None,
            Expression::Operator(operator, ..) => operator == Operator::Alias,
            other => matches!(other, Expression::Name(..) | Expression::Member(..) | Expression::Apply(..)),
        };
        if is_object && ex.cursor.tokens.kind_before(ex.cursor.at - 1) != Kind::Star {
            ex.emit(Expression::Initialize(declared, List::default()));
        }
    }

    /// `::name` passes over the classes and namespaces around it.
    fn operand(&self, ex: &mut Extractor) -> Option<NodeId> {
        if marks::is_in_body(ex)
            && let Some(name) = spelled_callee(ex)
        {
            return Some(ex.emit(Expression::Name(name, Usage::Call)));
        }
        let is_global = ex.cursor.peek() == Kind::Scope && ex.cursor.ahead(1) == Kind::Name;
        is_global.then(|| {
            let global = ex.token_as(Expression::Name(Expression::GLOBAL, Usage::Type));
            postfix::member(ex, global)
        })
    }

    fn special_names(&self) -> &'static [Name] {
        &SPECIAL_NAMES
    }

    fn special_call(&self, ex: &mut Extractor) -> Option<NodeId> {
        template_cast(ex, Expression::Name(ex.cursor.name(), Usage::Call))
    }

    fn member(&self, ex: &mut Extractor, owner: NodeId) -> Option<NodeId> {
        let name = ex.cursor.name();
        if ex.cursor.text() == "template" {
            ex.cursor.at += 1;
            return Some(ex.nested(|ex| postfix::member(ex, owner)));
        }
        if let Some(name) = spelled_callee(ex) {
            return Some(ex.emit(Expression::Member(owner, name, Usage::Call)));
        }
        // A smart pointer and its target may each have a method of this name.
        let operator = match ex.cursor.tokens.kind_before(ex.cursor.at) {
            Kind::Scope => return template_cast(ex, Expression::Member(owner, name, Usage::Call)),
            _ if ex.cursor.ahead(1) != Kind::OpenParen || ex.facts.expression(owner).is_receiver() => return None,
            Kind::Dot => Operator::Dot,
            _ => Operator::Arrow,
        };
        let object = ex.exactly(operator, owner);
        Some(ex.token_as(Expression::Member(object, name, Usage::Call)))
    }

    fn usage(&self, cursor: &Cursor, next: usize) -> Option<Usage> {
        cuda::opens_launch(cursor, next).then_some(Usage::Call)
    }

    fn postfix(&self, ex: &mut Extractor, operand: NodeId) -> Option<NodeId> {
        if ex.cursor.peek() == Kind::OpenSquare {
            let key = ex.inside(expressions::expressions);
            return Some(ex.emit(Expression::Operator(Operator::Index, operand, key)));
        }
        let is_type = matches!(
            ex.facts.expression(operand),
            Expression::Name(_, Usage::Type) | Expression::Member(_, _, Usage::Type) | Expression::Apply(..)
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

/// Whether the braces at `open` are a block, and no list of values.
fn holds_statements(cursor: &Cursor, open: usize) -> bool {
    let tokens = cursor.tokens;
    tokens
        .top_level(tokens.inside(open))
        .any(|at| matches!(tokens.kind(at), Kind::Semicolon | Kind::Keyword(Keyword::If | Keyword::For)))
}

/// Reads `static_cast<Type>(x)` or `make_unique<Type>(x)`, if that starts here. `callee` is the name as a function.
fn template_cast(ex: &mut Extractor, callee: Expression) -> Option<NodeId> {
    let (name, open) = (ex.cursor.name(), ex.cursor.at + 1);
    let is_wrapping = SPECIAL_NAMES[WRAPPING].contains(&name);
    if !is_wrapping && !SPECIAL_NAMES[CASTS].contains(&name) || ex.cursor.kind(open) != Kind::Less {
        return None;
    }
    let end = ex.cursor.tokens.after_angles(open)?;
    // A project may have a `make_unique` of its own.
    let callee = is_wrapping.then(|| ex.token_as(callee));
    let target = ex.within(open + 1..end - 1, types::type_expression);
    ex.cursor.at = end;
    match callee {
        _ if ex.cursor.peek() != Kind::OpenParen => {}
        Some(callee) => _ = calls::call(ex, callee, Expression::Call),
        None => _ = ex.inside(expressions::expressions),
    }
    let value = ex.derive(target, Expression::Instance);
    Some(ex.exactly(if is_wrapping { Operator::Wrap } else { Operator::Cast }, value))
}

/// Reads the name of a destructor or an operator that is called like any function, as in `operator==(other)`.
fn spelled_callee(ex: &mut Extractor) -> Option<Name> {
    let (tokens, start) = (ex.cursor.tokens, ex.cursor.at);
    let end = match ex.cursor.text() {
        "~" => start + 2,
        "operator" => declarator::end_of_name(tokens, start),
        _ => return None,
    };
    let after_arguments = if tokens.kind(end) == Kind::Less { tokens.after_angles(end)? } else { end };
    if ex.cursor.kind(after_arguments) != Kind::OpenParen {
        return None;
    }
    ex.cursor.at = after_arguments;
    Some(Name::of(&spelling::spell(tokens, start..end)))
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
