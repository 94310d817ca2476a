//! The hooks for what a language decides in a way of its own. Each default is what most languages do.
//!
//! A choice that needs no code is a key of `[resolution]` in `grammars/` instead.

use super::interface::Item;
use super::program::SymbolInfo;
use super::value::{Candidates, Symbol, Value};
use super::view::{Distance, Evaluator, FileView, Rank, Target, Values};
use crate::base::{Definition, DefinitionKind, List, Name, Node, NodeId, Traits, Usage, Visibility};

#[derive(Clone, Copy)]
pub struct MethodCall<'c> {
    pub owner: &'c Value,
    pub name: Name,
    pub arguments: &'c [Value],
}

/// A call or a construction, with the arguments that have been read.
#[derive(Clone, Copy)]
pub struct Call<'c> {
    pub callee: &'c Value,
    /// The name by which the callee is called.
    pub name: Option<Name>,
    pub type_arguments: &'c [Value],
    pub arguments: &'c [Value],
}

pub trait Semantics: Sync {
    // Declaring.

    /// Whether the name is known only in its block, so that its uses were bound when the file was read. Otherwise it
    /// is known in the definition around it, or in the module. `parent` is the kind of the definition around this one.
    fn is_block_scoped(&self, definition: &Item, parent: Option<DefinitionKind>) -> bool {
        // What a top-level callback encloses is no part of the module.
        parent.is_none() && definition.traits.has(Traits::ENCLOSED)
    }

    /// Whether only its own file, and those that include that file, see the definition.
    fn is_file_bound(&self, _definition: &Item) -> bool {
        false
    }

    /// Whether the members of this definition are what its module exports.
    fn exports_its_members(&self, _parent: &SymbolInfo) -> bool {
        false
    }

    // Looking up names.

    /// How well a definition that is no class or alias serves as a type.
    fn rank_as_type(&self, kind: DefinitionKind) -> Option<Rank> {
        (kind == DefinitionKind::Variable).then_some(Rank::Unusual)
    }

    /// How far a symbol of another file is, if that does not go by folders.
    fn distance(&self, _view: &FileView<'_>, _symbol: Symbol) -> Option<Distance> {
        None
    }

    /// Of two namesakes that are equally near, whether the first is the one that the usual build has.
    fn is_likelier_variant(&self, _view: &FileView<'_>, _one: Symbol, _other: Symbol) -> bool {
        false
    }

    // Members and values.

    /// The value of a node, where the rules say `evaluates_nodes`. `None` leaves it to the shared evaluation.
    fn evaluate<'a>(&self, _evaluator: &mut Evaluator<'a>, _node: &'a Node) -> Option<Value> {
        None
    }

    /// The values whose members a class's object or a function has besides its own.
    fn merged_with(&self, _view: &FileView<'_>, _owner: &Value) -> Values {
        Values::new()
    }

    /// A member that neither the class nor its ancestors declare.
    fn undeclared_member(
        &self,
        _view: &FileView<'_>,
        _owner: &Value,
        _class: Symbol,
        _name: Name,
        _usage: Usage,
    ) -> Option<Value> {
        None
    }

    /// What is called in `object.field()`, for a field that is no definition.
    fn called_field(&self, field: Value) -> Value {
        field
    }

    // Containers.

    /// What a map of the standard library hands to a lambda, if not its entries.
    fn visited_in_map(&self, _map: &Value, _position: usize) -> Option<Value> {
        None
    }

    /// What a loop yields from a value that is no container of the standard library.
    fn element_of_object(&self, _view: &FileView<'_>, _object: &Value) -> Option<Value> {
        None
    }

    /// One of several names that are bound to a value that is no tuple, if that is no pattern.
    fn part_of(&self, _whole: &Value, _position: usize) -> Option<Value> {
        None
    }

    // Calls.

    /// The values of a call's arguments.
    fn arguments(&self, evaluator: &mut Evaluator<'_>, nodes: List) -> Values {
        evaluator.values(nodes)
    }

    /// What calling the node `callee`, whose value is `function`, runs and gives, if the shared rules cannot tell.
    fn invoke(
        &self,
        _evaluator: &mut Evaluator<'_>,
        _callee: NodeId,
        _function: &Value,
        _arguments: &[Value],
    ) -> Option<(Target, Value)> {
        None
    }

    /// The overloads that the arguments choose, if the language ranks them by rules of its own.
    fn choose_overloads(&self, _view: &FileView<'_>, _all: &[Symbol], _arguments: &[Value]) -> Option<Candidates> {
        None
    }

    /// Of the overloads that have a body, keeps those that may define the declaration. `all` are its namesakes.
    fn keep_definitions(&self, view: &FileView<'_>, declaration: Symbol, bodies: &mut Candidates, _all: &[Symbol]) {
        bodies.retain(|body| view.overloads().may_define(*body, declaration));
    }

    /// The function that a name means by the call's arguments, where no scope declares it.
    fn callee_by_arguments(&self, _view: &FileView<'_>, _name: Name, _arguments: &[Value]) -> Option<Value> {
        None
    }

    /// For `owner.name(arguments)`, where the owner has no such method in the repository: a function that it means all
    /// the same, and the arguments that this gets.
    fn method_from_elsewhere(&self, _view: &FileView<'_>, _call: MethodCall<'_>) -> Option<(Value, Values)> {
        None
    }

    /// Whether the candidate is only another name for one of the others, and so never what a call runs.
    fn is_mere_alias(&self, _view: &FileView<'_>, _candidate: Symbol, _all: &[Symbol]) -> bool {
        false
    }

    /// Of the methods that fit a call's arguments, those that it may run on this receiver.
    fn narrow_methods(
        &self,
        _view: &FileView<'_>,
        methods: Candidates,
        _callee: &Value,
        _arguments: &[Value],
    ) -> Candidates {
        methods
    }

    /// Of the functions that fit a call, those that it may run from this line of the file.
    fn narrow_by_line(&self, _view: &FileView<'_>, _line: u32, functions: Candidates) -> Candidates {
        functions
    }

    // Types that are computed from others, where the rules have `computed_types`.

    /// The value of an [`Expression::Property`](crate::base::Expression::Property).
    fn property(&self, _view: &FileView<'_>, _owner: &Value, _name: Name) -> Value {
        Value::UNKNOWN
    }

    /// A variable's value where it has passed a test for a type, if the usual rules do not hold.
    fn narrowed(&self, _view: &FileView<'_>, _variable: &Value, _tested: &Value) -> Option<Value> {
        None
    }

    /// `object[key]`, for a value that is no container of the standard library.
    fn entry_of_object(&self, _view: &FileView<'_>, _object: &Value) -> Value {
        Value::UNKNOWN
    }

    /// A parameter of a lambda that stands where a value of the type `function` is expected.
    fn parameter_of_shape(&self, _view: &FileView<'_>, _function: &Value, _position: usize) -> Option<Value> {
        None
    }

    /// The type that is expected of the argument after those of the call.
    fn next_argument(&self, _view: &FileView<'_>, _call: Call<'_>) -> Value {
        Value::UNKNOWN
    }

    /// What a call gives, if more can be said than what the function declares.
    fn computed_result(&self, _view: &FileView<'_>, _call: Call<'_>) -> Option<Value> {
        None
    }

    /// What `new` gives, if more can be said than that it is an object of the callee.
    fn computed_object(&self, _view: &FileView<'_>, _call: Call<'_>) -> Option<Value> {
        None
    }

    /// What a generic type of the standard library makes of its arguments, if it is no container of them.
    fn computed_type(&self, _view: &FileView<'_>, _generic: Name, _arguments: &[Value]) -> Option<Value> {
        None
    }

    // Edges.

    /// The symbol that a bare name uses.
    fn used_symbol(&self, view: &FileView<'_>, scope: u32, name: Name, usage: Usage) -> Option<Symbol> {
        view.lookup().visible(scope, name, Some(usage)).symbol()
    }

    fn can_be_overridden(&self, method: &Definition) -> bool {
        method.visibility != Visibility::Private
    }
}
