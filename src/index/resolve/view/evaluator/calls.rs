//! Evaluates calls and constructions, and records what each runs.

use super::{Evaluator, Values};
use crate::base::{DefinitionKind, Expression, List, Name, Node, NodeId, Reference, Traits, Usage};
use crate::index::resolve::semantics::{Call, MethodCall};
use crate::index::resolve::value::{Candidates, Value, ValueKind};
use crate::index::resolve::view::Target;

impl<'a> Evaluator<'a> {
    pub(super) fn call(&mut self, node: &'a Node, callee: NodeId, arguments: List) -> Value {
        let is_delegation = matches!(self.node(callee).expression, Expression::This | Expression::Super);
        let callee_value = self.method_of_root(callee).unwrap_or_else(|| self.callee(callee));
        let is_class = callee_value.defined().is_some() && callee_value.is_type;
        if is_class || (is_delegation && !self.view.rules.callable_receiver) {
            return self.construct(node, callee, arguments);
        }
        let (argument_nodes, mut arguments) = (arguments, self.view.semantics.arguments(self, arguments));
        let beside = match self.node(callee).expression {
            Expression::Name(name, _) if callee_value == Value::EXTERNAL => {
                self.view.semantics.callee_by_arguments(self.view, name, &arguments)
            }
            Expression::Member(owner, name, _) if !matches!(callee_value.kind, ValueKind::Function { .. }) => {
                let call = MethodCall { owner: &self.value(owner), name, arguments: &arguments };
                self.view.semantics.method_from_elsewhere(self.view, call).map(|(function, all)| {
                    arguments = all;
                    function
                })
            }
            _ => None,
        };
        let function = self.view.calls().callable(beside.unwrap_or(callee_value));
        let invoked = self.view.semantics.invoke(self, callee, &function, &arguments);
        let (target, result) = match invoked.unwrap_or_else(|| self.view.calls().invoke(&function, &arguments)) {
            (Target::Symbols(all), result) => {
                if all.iter().any(|&it| self.view.program.info(it).traits.has(Traits::TAKES_CALLS_APART)) {
                    self.forget_calls(argument_nodes);
                }
                (Target::Symbols(self.view.semantics.narrow_by_line(self.view, node.line, all)), result)
            }
            (Target::External, result) => (Target::External, self.named_result(callee, result, &arguments)),
            unknown => unknown,
        };
        self.record_call(node, target);
        let view = self.view;
        if view.rules.computed_types {
            return self
                .with_call(callee, &arguments, |call| view.semantics.computed_result(view, call))
                .unwrap_or(result);
        }
        result
    }

    /// Takes back the calls that these nodes were recorded as.
    fn forget_calls(&mut self, nodes: List) {
        let Some(calls) = &mut self.calls else { return };
        for &node in nodes.of(&self.code.operands) {
            let node = &self.code.nodes[node.0 as usize];
            // The arguments were evaluated last, so the search is short.
            if matches!(node.expression, Expression::Call(..))
                && let Some((_, target)) = calls.iter_mut().rev().find(|(call, _)| std::ptr::eq(*call, node))
            {
                *target = Target::Unknown;
            }
        }
    }

    pub(super) fn initialize(&mut self, node: &'a Node, class: NodeId, arguments: List) -> Value {
        let (object, arguments) = (self.value(class).instance(), self.view.semantics.arguments(self, arguments));
        if let Some(class) = object.defined()
            && object.pointers == 0
            && object.reference == Reference::None
            && let Target::Symbols(constructors) = self.view.calls().constructor(class, &arguments)
            && constructors[..] != [class]
        {
            self.record_call(node, Target::Symbols(constructors));
        }
        object
    }

    pub(super) fn construct(&mut self, node: &'a Node, class: NodeId, arguments: List) -> Value {
        let mut object = self.value(class).constructed();
        if object.kind == ValueKind::Intersection {
            object = object.argument(0).constructed();
        }
        let arguments = self.view.semantics.arguments(self, arguments);
        let target = match object.kind {
            _ if object.pointers > 0 || object.reference != Reference::None => Target::External,
            ValueKind::Defined(class) => self.view.calls().constructor(class, &arguments),
            ValueKind::Function { first, .. } => {
                object = Value::of(ValueKind::Defined(first));
                Target::Symbols(Candidates::from_elem(first, 1))
            }
            ValueKind::Outside(_) => Target::External,
            _ => Target::Unknown,
        };
        self.record_call(node, target);
        let view = self.view;
        if view.rules.computed_types {
            return self
                .with_call(class, &arguments, |call| view.semantics.computed_object(view, call))
                .unwrap_or(object);
        }
        object
    }

    /// A method that a class has only from the root of all classes. It hides those of the classes around.
    fn method_of_root(&mut self, callee: NodeId) -> Option<Value> {
        let (node, library) = (self.node(callee), &self.view.rules.library);
        let name = self.called_name(callee).filter(|name| library.universal.contains(name))?;
        let class = match node.expression {
            Expression::Member(owner, ..) => self.value(owner).defined(),
            _ => self
                .view
                .enclosing(node.scope)
                .find(|&outer| self.view.program.info(outer).kind == DefinitionKind::Class),
        }?;
        if self.view.lookup().in_class(class, name, Some(Usage::Call)).is_some() {
            return None;
        }
        let root = self.name(Node::TOP_LEVEL, *library.top.first()?, Usage::Type).instance();
        Some(self.view.members().member(&root, name, Usage::Call))
    }

    /// Adds what is known of the result of a well-known outside function: what it passes on, or the name of its type,
    /// by which overloads are told apart.
    fn named_result(&mut self, callee: NodeId, result: Value, arguments: &[Value]) -> Value {
        let Some(name) = self.called_name(callee) else { return result };
        if result == Value::EXTERNAL
            && let Some(passed) = self.view.containers().passed_on(name, arguments)
        {
            return passed;
        }
        let Some(&known) = self.view.rules.library.results.get(&name) else { return result };
        // An enum's `values()` is not a map's.
        if let Expression::Member(owner, ..) = self.node(callee).expression
            && self.value(owner).is_type
            && self.value(owner).defined().is_some()
        {
            return result;
        }
        result.with_kind(ValueKind::Outside(known))
    }

    fn called_name(&self, callee: NodeId) -> Option<Name> {
        match self.node(callee).expression {
            Expression::Name(name, _) | Expression::Member(_, name, _) => Some(name),
            Expression::Apply(generic, _) if generic.0 < callee.0 => self.called_name(generic),
            _ => None,
        }
    }

    /// Runs `ask` on the call of `callee` with these arguments.
    pub(super) fn with_call<T>(&mut self, callee: NodeId, arguments: &[Value], ask: impl FnOnce(Call<'_>) -> T) -> T {
        let type_arguments = match self.node(callee).expression {
            Expression::Apply(_, written) => self.values(written),
            _ => Values::new(),
        };
        let name = self.called_name(callee);
        ask(Call { callee: self.own_value(callee), name, type_arguments: &type_arguments, arguments })
    }
}
