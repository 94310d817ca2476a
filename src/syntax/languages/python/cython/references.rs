//! The references in Cython's own forms: typed locals and parameters, and casts.

use std::ops::Range;

use super::super::references::branches::branching_statement;
use super::declarator::{Declarator, base_type, declarator};
use super::statement::{self, KEYWORDS, Members, Statement};
use crate::base::{DefinitionKind, Expression, NodeId, Parameter};
use crate::syntax::references::expressions::{expression, expressions};
use crate::syntax::references::operands::operand;
use crate::syntax::references::parameters::{self, Owner, Parameters};
use crate::syntax::references::{Cursor, Extractor, types};
use crate::syntax::token::Kind;

/// Reads a statement that Python lacks, and says whether one starts here. Definitions never get here.
pub fn statement(ex: &mut Extractor) -> bool {
    match ex.cursor.text() {
        _ if !ex.cursor.starts_line() => return false,
        "IF" | "ELIF" | "ELSE" => ex.nested(branching_statement),
        word if KEYWORDS.contains(&word) => declarations(ex),
        _ => return false,
    }
    true
}

fn rest_of_line(cursor: &Cursor) -> Range<usize> {
    let next = cursor.tokens.top_level(cursor.rest()).skip(1).find(|&at| cursor.tokens.starts_line(at));
    cursor.at..next.unwrap_or(cursor.end)
}

/// Reads a `cdef` line. In a function it declares locals, and so do the lines of its block.
fn declarations(ex: &mut Extractor) {
    let (tokens, column) = (ex.cursor.tokens, ex.cursor.tokens.column(ex.cursor.at));
    let is_function = |index: u32| ex.parsed.definitions[index as usize].kind == DefinitionKind::Function;
    let is_in_function = ex.facts.definition().is_some_and(is_function);
    loop {
        let line = rest_of_line(&ex.cursor);
        ex.cursor.at = line.end;
        match statement::read(tokens, line, Members::Declarations) {
            Statement::Declarations { base, declarators } => {
                declarators.iter().for_each(|declarator| _ = declare(ex, base.clone(), declarator));
            }
            // The items of an enum may follow its header on the same line.
            Statement::Class(class) => ex.cursor.at = class.colon + 1,
            _ => {}
        }
        if !is_in_function || !ex.cursor.has_more() || tokens.column(ex.cursor.at) <= column {
            return;
        }
    }
}

/// Binds a local or a parameter, and gives its type.
fn declare(ex: &mut Extractor, base: Range<usize>, declarator: &Declarator) -> NodeId {
    let declared = if declarator.is_nested { NodeId::UNKNOWN } else { ex.within(base, c_type) };
    let value = ex.within(declarator.value.clone(), expressions);
    let name = ex.cursor.name_at(declarator.name.start);
    match declared.known() {
        _ if declarator.name.is_empty() => {}
        Some(declared) => {
            let instance = ex.emit(Expression::Instance(declared));
            ex.locals.declare(name, instance);
        }
        None => ex.locals.bind(name, ex.facts.first_informative(value, NodeId::UNKNOWN)),
    }
    declared
}

/// Reads a type. `object` tells nothing, and a memoryview such as `Item[:, ::1]` has no members of its items.
pub fn c_type(ex: &mut Extractor) -> NodeId {
    let tokens = ex.cursor.tokens;
    if ex.cursor.text() == "object" {
        return NodeId::UNKNOWN;
    }
    let is_view = ex.cursor.find_kind(Kind::OpenSquare).is_some_and(|open| {
        tokens.top_level(tokens.inside(open)).any(|at| matches!(tokens.kind(at), Kind::Colon | Kind::Scope))
    });
    let named = types::type_expression(ex);
    if is_view { ex.derive(named, Expression::Array) } else { named }
}

/// Reads parameters, each of which has a C type before its name or is written as in Python.
pub fn parameter_list(ex: &mut Extractor, range: Range<usize>, mut owner: Owner) -> Parameters {
    let (tokens, mut all) = (ex.cursor.tokens, Parameters::new());
    for part in tokens.split_at_commas(range) {
        let mut cursor = Cursor { tokens, at: part.start, end: part.end };
        let (base, declarator) = (base_type(&mut cursor), declarator(&mut cursor));
        let is_receiver = owner == Owner::Method && ex.rules.receivers.contains(&cursor.name_at(declarator.name.start));
        if base.is_empty() {
            all.extend(parameters::list(ex, part, owner));
        } else if is_receiver {
            parameters::list(ex, declarator.name, owner);
        } else {
            let default = cursor.find_kind(Kind::Assign);
            default.inspect(|sign| _ = ex.within(sign + 1..part.end, expression));
            let declared = declare(ex, base, &declarator);
            all.push(Parameter { declared, optional: default.is_some(), ..Parameter::default() });
        }
        owner = Owner::Function;
    }
    all
}

/// Reads `<Type>value` or `<Type?>value`, if that starts here.
pub fn cast(ex: &mut Extractor) -> Option<NodeId> {
    if ex.cursor.peek() != Kind::Less {
        return None;
    }
    let close = ex.cursor.find_kind(Kind::Greater)?;
    let mut cursor = Cursor { at: ex.cursor.at + 1, end: close, ..ex.cursor };
    // Without a name after it, a lone word is no base type.
    let base = base_type(&mut cursor);
    let named = if base.is_empty() { cursor.rest() } else { base };
    let is_function = cursor.find_kind(Kind::OpenParen).is_some();
    let target = if is_function { NodeId::UNKNOWN } else { ex.within(named, c_type) };
    ex.cursor.at = close + 1;
    ex.nested(operand);
    Some(ex.derive(target, Expression::Instance))
}

/// Whether a namesake may stand beside the definition, and is not replaced by it: a prototype has its function, and
/// C++ has overloads.
pub fn keeps_namesakes(ex: &Extractor, index: usize) -> bool {
    let definition = &ex.parsed.definitions[index];
    let is_cpp_class = |parent: u32| {
        super::words_before_name(ex.cursor.tokens, &ex.parsed.shapes[parent as usize]).any(|word| word == "cppclass")
    };
    definition.kind == DefinitionKind::Declaration || definition.parent.is_some_and(is_cpp_class)
}
