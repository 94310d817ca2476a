//! C and C++: includes paste text, macros know no scopes, and the preprocessor chooses among definitions.

mod calls;
mod conversions;
mod includes;
mod library;
mod operands;
mod operators;
mod overloads;
mod passing;
mod results;
mod signatures;
mod specializations;
mod types;
mod variants;

use std::cmp::Reverse;

use crate::base::{
    Definition, DefinitionKind, Expression, List, Name, Node, NodeId, Operator, Traits, Usage, Visibility,
};
use crate::index::resolve::interface::Item;
use crate::index::resolve::semantics::Semantics;
use crate::index::resolve::value::{Candidates, Found, Symbol, Value, ValueKind};
use crate::index::resolve::view::{Distance, Evaluator, FileView, Rank, Target, Values};
use calls::function_beside;
pub use includes::Includes;
use overloads::Overloading;
use variants::Variants;

/// How many definitions of a name are searched for one that the file can see.
const MOST_NAMESAKES: usize = 256;

/// The one argument of `Type{a, b}`, which holds the values.
const BRACES: ValueKind = ValueKind::Outside(Name::constant("<braces>"));

const CONDITIONAL: Name = Name::constant("conditional_t");

pub struct C;

impl Semantics for C {
    fn is_file_bound(&self, definition: &Item) -> bool {
        definition.visibility == Visibility::Private
            || definition.traits.has(Traits::STATIC)
            || definition.kind == DefinitionKind::Macro
    }

    fn rank_as_type(&self, _: DefinitionKind) -> Option<Rank> {
        None
    }

    /// A class that is only declared ahead is more likely a header's than another source file's.
    fn distance(&self, view: &FileView<'_>, symbol: Symbol) -> Option<Distance> {
        let info = view.program.info(symbol);
        if view.includes(info.file) {
            return Some(Distance::Included);
        }
        let extension = view.program.files[info.file as usize].path.rsplit('.').next();
        let is_header = || extension.is_some_and(|extension| extension.starts_with(['h', 'H']));
        Some(if info.kind == DefinitionKind::Class && !is_header() {
            Distance::Remote
        } else {
            Distance::Elsewhere(Reverse(0))
        })
    }

    fn is_likelier_variant(&self, view: &FileView<'_>, one: Symbol, other: Symbol) -> bool {
        let is_alias = |it| view.program.info(it).kind == DefinitionKind::Type;
        view.rules.overloads && is_alias(one) && is_alias(other) && Variants(view).assumes_less(one, other)
    }

    /// A loop over a class takes what the iterator from its `begin` points to.
    fn element_of_object(&self, view: &FileView<'_>, object: &Value) -> Option<Value> {
        match operators::method_result(view, const { Name::constant("begin") }, object, &[]) {
            Some(iterator) => Some(operators::dereferenced(view, iterator)),
            None => view.members().outside_base(object).map(|base| view.containers().element(&base)),
        }
    }

    /// A member behind an `operator->` that is defined apart from its template, in terms of its own type parameters.
    fn undeclared_member(
        &self,
        view: &FileView<'_>,
        owner: &Value,
        _: Symbol,
        name: Name,
        usage: Usage,
    ) -> Option<Value> {
        let target = operators::method_result(view, operators::ARROW, owner, &[]).filter(|_| !owner.is_type)?;
        view.members().member_of_class(&target, target.defined()?, name, usage)
    }

    fn evaluate<'a>(&self, evaluator: &mut Evaluator<'a>, node: &'a Node) -> Option<Value> {
        match node.expression {
            Expression::Operator(operator, first, second) => {
                Some(operators::evaluate(evaluator, node.scope, operator, [first, second]))
            }
            Expression::Apply(generic, arguments) => {
                let class = evaluator.own_value(generic);
                let class = class.defined().filter(|_| class.is_type && class.arguments().is_empty())?;
                specializations::applied(evaluator.view, class, || evaluator.values(arguments).into_vec())
            }
            Expression::Name(name, Usage::Value) if evaluator.is_in_const_method(node.scope) => {
                Some(operands::name_in_const_method(evaluator, node.scope, name))
            }
            _ => None,
        }
    }

    /// A container's allocator or comparison is no part of what it holds, and a choice between like types is no
    /// choice.
    fn computed_type(&self, view: &FileView<'_>, generic: Name, arguments: &[Value]) -> Option<Value> {
        let library = &view.rules.library;
        let held = match arguments {
            [_, one, other] if generic == CONDITIONAL && one.kind == other.kind => return Some(one.clone()),
            [_, _, ..] if library.sequences.contains(&generic) => &arguments[..1],
            [_, _, _, ..] if library.maps.contains(&generic) => &arguments[..2],
            _ => return None,
        };
        Some(Value::generic(ValueKind::Outside(generic), held.iter().cloned()))
    }

    fn arguments(&self, evaluator: &mut Evaluator<'_>, nodes: List) -> Values {
        if !evaluator.view.rules.overloads {
            return evaluator.values(nodes);
        }
        let nodes = nodes.of(&evaluator.code.operands);
        let is_listed = |&first| matches!(evaluator.node(first).expression, Expression::Operator(Operator::Listed, ..));
        let is_in_braces = nodes.first().is_some_and(is_listed);
        let values = nodes.iter().map(|&node| operands::operand(evaluator, node));
        if is_in_braces { Values::from_elem(Value::generic(BRACES, values), 1) } else { values.collect() }
    }

    fn invoke(
        &self,
        evaluator: &mut Evaluator<'_>,
        callee: NodeId,
        function: &Value,
        arguments: &[Value],
    ) -> Option<(Target, Value)> {
        if evaluator.view.rules.overloads { calls::invoke(evaluator, callee, function, arguments) } else { None }
    }

    fn choose_overloads(&self, view: &FileView<'_>, all: &[Symbol], arguments: &[Value]) -> Option<Candidates> {
        let is_overload = |&it: &Symbol| view.program.info(it).kind != DefinitionKind::Macro;
        if !view.rules.overloads || !all.iter().all(is_overload) {
            return None;
        }
        let mut call = Overloading::new(view, arguments);
        if let [list @ Value { kind: BRACES, .. }] = arguments {
            call.arguments = list.arguments();
            let constructors = call.list_constructors(all);
            if !constructors.is_empty() {
                return Some(signatures::bodies(view, &constructors, all));
            }
        }
        Some(if call.is_implicit_copy(all) {
            Candidates::new()
        } else {
            signatures::bodies(view, &call.best(all), all)
        })
    }

    fn keep_definitions(&self, view: &FileView<'_>, declaration: Symbol, bodies: &mut Candidates, all: &[Symbol]) {
        signatures::keep_definitions(view, declaration, bodies, all);
    }

    /// C++ also looks for a function in the namespaces of its arguments' classes.
    fn callee_by_arguments(&self, view: &FileView<'_>, name: Name, arguments: &[Value]) -> Option<Value> {
        let function =
            arguments.iter().filter_map(Value::defined).find_map(|class| function_beside(view, class, name))?;
        Some(view.members().value_of(Found::Symbol(function), Usage::Call))
    }

    /// `#define open lib_open` changes nothing where the function's own file sees it too.
    fn is_mere_alias(&self, view: &FileView<'_>, candidate: Symbol, all: &[Symbol]) -> bool {
        let is_renamed = |&other: &Symbol| {
            let info = view.program.info(other);
            info.kind == DefinitionKind::Function
                && FileView::new(view.program, info.file as usize).lookup().can_reach(candidate)
        };
        view.program.info(candidate).traits.has(Traits::PLAIN_MACRO) && all.iter().any(is_renamed)
    }

    fn narrow_methods(&self, view: &FileView<'_>, mut methods: Candidates, callee: &Value, _: &[Value]) -> Candidates {
        overloads::keep_for_receiver(view, &mut methods, callee);
        methods
    }

    fn narrow_by_line(&self, view: &FileView<'_>, line: u32, functions: Candidates) -> Candidates {
        Variants(view).seen_from(line, functions)
    }

    /// A macro comes first. All files share one scope, so a name that no included file declares is unrelated.
    fn used_symbol(&self, view: &FileView<'_>, scope: u32, name: Name, usage: Usage) -> Option<Symbol> {
        let lookup = view.lookup();
        let as_macro = lookup.at_top_level(name, Some(Usage::Macro)).symbol();
        let symbol = as_macro.or_else(|| lookup.visible(scope, name, Some(usage)).symbol())?;
        let mut namesakes = view.program.namesakes(lookup.first_namesake(symbol)).take(MOST_NAMESAKES);
        namesakes.any(|namesake| lookup.distance(namesake) <= Distance::Included).then_some(symbol)
    }

    /// A private virtual method can be overridden too.
    fn can_be_overridden(&self, _: &Definition) -> bool {
        true
    }
}
