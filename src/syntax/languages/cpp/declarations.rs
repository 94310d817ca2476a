//! The declarations of C++ whose type does not simply stand before their name.

use crate::base::{Expression, NodeId, Operator, Traits, Usage};
use crate::syntax::language::Keyword;
use crate::syntax::references::{Extractor, expressions, typed_declarations, types};
use crate::syntax::token::Kind;

/// The value of the `auto` variable whose name is the token `name`.
pub fn auto_variable(ex: &mut Extractor, name: usize, initializer: NodeId) -> NodeId {
    let tokens = ex.cursor.tokens;
    let is_in_type = |&at: &usize| {
        use Keyword::{Let, Modifier};
        matches!(tokens.kind(at), Kind::Keyword(Let | Modifier) | Kind::Star | Kind::Ampersand | Kind::Logical)
    };
    let has = |word: &str| (0..name).rev().take_while(is_in_type).any(|at| tokens.text(at) == word);
    let operator = match (has("const") || has("constexpr"), has("*")) {
        (true, true) if tokens.text(name - 1) != "const" || tokens.text(name.saturating_sub(4)) == "const" => {
            Operator::ConstAutoPointer
        }
        (true, _) => Operator::ConstAuto,
        _ if has("&") || has("&&") => Operator::AutoReference,
        _ => Operator::Auto,
    };
    ex.exactly(operator, initializer)
}

/// Reads `using Name = Type` or `typedef Type Name` in a function, and says whether that starts here.
pub fn local_alias(ex: &mut Extractor) -> bool {
    let start = ex.cursor.at;
    let Some(end) = ex.cursor.find_kind(Kind::Semicolon) else { return false };
    let (name, aliased) = match ex.cursor.text() {
        "using" if ex.cursor.ahead(2) == Kind::Assign => (start + 1, start + 3..end),
        "typedef" if ex.cursor.find(|at, kind| at == end || kind.is_opener()) == Some(end) => {
            (end - 1, start + 1..end - 1)
        }
        _ => return false,
    };
    let aliased = ex.within(aliased, types::type_expression);
    let alias = ex.exactly(Operator::Alias, aliased);
    ex.locals.declare(ex.cursor.name_at(name), alias);
    ex.cursor.at = end;
    true
}

/// Reads `ASSIGN_OR_RETURN(Type name, value)` or `foreach (Type name, values)`, and says whether that starts here.
pub fn variable_in_macro(ex: &mut Extractor) -> bool {
    let (first, open) = (ex.cursor.at + 2, ex.cursor.at + 1);
    let Some(name) = typed_declarations::end_of_type(ex, first) else { return false };
    if (ex.cursor.kind(name), ex.cursor.kind(name + 1)) != (Kind::Name, Kind::Comma)
        || !["ASSIGN", "FOREACH", "FOR_EACH", "foreach"].iter().any(|word| ex.cursor.text().contains(word))
    {
        return false;
    }
    let callee = ex.token_as(Expression::Name(ex.cursor.name(), Usage::Call));
    let line = ex.cursor.last_line();
    let declared = ex.within(first..name, types::type_expression);
    let variable = ex.derive(declared, Expression::Instance);
    let mut arguments = ex.each_part(name + 2..ex.cursor.tokens.mate(open), expressions::expressions);
    arguments.insert(0, variable);
    let arguments = ex.facts.add_list(&arguments);
    ex.facts.add(line, Expression::Call(callee, arguments));
    ex.locals.declare(ex.cursor.name_at(name), variable);
    ex.cursor.skip();
    true
}

/// The type that follows the `->` in a function's header.
pub fn trailing_result(ex: &mut Extractor, definition: usize) -> NodeId {
    let shape = &ex.parsed.shapes[definition];
    if shape.parameters.is_empty() {
        return NodeId::UNKNOWN;
    }
    let end = if shape.body.is_empty() { shape.whole.end } else { shape.body.start };
    ex.within(shape.parameters.end..end, |ex| {
        ex.cursor.skip_to([Kind::Arrow, Kind::Colon]);
        if ex.cursor.eat(Kind::Arrow) { types::type_expression(ex) } else { NodeId::UNKNOWN }
    })
}

/// The type in `enum Level : uint8_t`, or as a tuple those in `struct Result<void>`.
pub fn type_after_name(ex: &mut Extractor, class: usize) -> NodeId {
    let (shape, is_enum) = (&ex.parsed.shapes[class], ex.parsed.definitions[class].traits.has(Traits::UNSCOPED_ENUM));
    ex.within(shape.name.end..shape.whole.end, |ex| {
        if is_enum && ex.cursor.eat(Kind::Colon) {
            return types::type_expression(ex);
        }
        match types::type_arguments(ex, NodeId::UNKNOWN).map(|applied| ex.facts.expression(applied)) {
            Some(Expression::Apply(_, arguments)) => ex.emit(Expression::Tuple(arguments)),
            _ => NodeId::UNKNOWN,
        }
    })
}

/// Reads `decltype(value)`.
pub fn declared_type(ex: &mut Extractor) -> NodeId {
    ex.cursor.at += 1;
    let value = ex.inside(expressions::expression);
    ex.derive(value, Expression::TypeOf)
}
