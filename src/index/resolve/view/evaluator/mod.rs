//! Gives each of a file's nodes a value.

mod calls;

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{FileView, Target};
use crate::base::{Expression, Import, List, Name, Node, NodeId, Traits, Usage};
use crate::index::resolve::bodies::Code;
use crate::index::resolve::interface::Item;
use crate::index::resolve::value::{Found, MAP, Symbol, Value, ValueKind};

/// Bounds the recursion when a node is asked for before its operands. A pass from first to last needs none.
const DEEPEST: u32 = 64;

pub type Values = SmallVec<[Value; 4]>;

/// Remembers the values of one file's nodes, for one phase.
pub struct Evaluator<'a> {
    pub view: &'a FileView<'a>,
    pub code: &'a Code,
    /// Each call that was evaluated, with what it runs. Only the phase that writes edges asks for them.
    calls: Option<Vec<(&'a Node, Target)>>,
    names: FxHashMap<(u32, Name, Usage), Value>,
    /// For each node, one more than the index of its value, or zero. Most phases ask for few nodes.
    slots: Vec<u32>,
    values: Vec<Value>,
    depth: u32,
    /// By its callee, class or generic: each call, `new` and list of type arguments.
    users: OnceCell<Vec<Option<&'a Node>>>,
}

impl<'a> Evaluator<'a> {
    /// For the nodes of the file's interface.
    pub fn new(view: &'a FileView<'a>) -> Self {
        Self::of(view, &view.facts.code)
    }

    pub fn of(view: &'a FileView<'a>, code: &'a Code) -> Self {
        Self {
            view,
            code,
            calls: None,
            names: FxHashMap::default(),
            slots: Vec::new(),
            values: Vec::new(),
            depth: 0,
            users: OnceCell::new(),
        }
    }

    pub fn node(&self, node: NodeId) -> &'a Node {
        &self.code.nodes[node.0 as usize]
    }

    /// The call or `new` that the node is the callee of, or the node that gives it type arguments.
    pub fn user_of(&self, node: NodeId) -> Option<&'a Node> {
        let users = self.users.get_or_init(|| {
            let mut users = vec![None; self.code.nodes.len()];
            for user in &self.code.nodes {
                if let Expression::Call(used, _) | Expression::New(used, _) | Expression::Apply(used, _) =
                    user.expression
                {
                    users[used.0 as usize] = Some(user);
                }
            }
            users
        });
        users[node.0 as usize]
    }

    /// Evaluates every node from first to last, and gives the calls among them.
    pub fn evaluate_all(&mut self) -> Vec<(&'a Node, Target)> {
        let nodes = &self.code.nodes;
        self.values.reserve_exact(nodes.len());
        self.names.reserve(nodes.len() / 16);
        self.calls = Some(Vec::with_capacity(nodes.len() / 4));
        let view = self.view;
        for (index, node) in (0..).zip(nodes) {
            let value = self.own_value(NodeId(index));
            let is_value = || {
                matches!(node.expression, Expression::Name(_, Usage::Value) | Expression::Member(_, _, Usage::Value))
            };
            if view.rules.bare_calls && is_value() && matches!(value.kind, ValueKind::Function { .. }) {
                let (target, _) = view.calls().invoke(value, &[]);
                self.record_call(node, target);
            }
        }
        self.calls.take().unwrap_or_default()
    }

    pub fn record_call(&mut self, node: &'a Node, target: Target) {
        if let Some(calls) = &mut self.calls {
            calls.push((node, target));
        }
    }

    /// Operands are seen through this: where naming a method calls it, they are the results.
    pub fn value(&mut self, node: NodeId) -> Value {
        let (view, value) = (self.view, self.own_value(node));
        if view.rules.bare_calls && matches!(value.kind, ValueKind::Function { .. } | ValueKind::OutsideMethod(_)) {
            return view.calls().result_of_bare_call(value);
        }
        value.clone()
    }

    fn callee(&mut self, node: NodeId) -> Value {
        self.own_value(node).clone()
    }

    /// The node's value, in which a method is still uncalled.
    #[inline]
    pub fn own_value(&mut self, node: NodeId) -> &Value {
        match self.slots.get(node.0 as usize) {
            Some(&slot) if slot > 0 => &self.values[slot as usize - 1],
            _ => self.evaluate_and_remember(node),
        }
    }

    fn evaluate_and_remember(&mut self, node: NodeId) -> &Value {
        if self.slots.is_empty() {
            self.slots = vec![0; self.code.nodes.len()];
        }
        if self.depth == DEEPEST {
            return const { &Value::UNKNOWN };
        }
        self.depth += 1;
        let value = self.evaluate(self.node(node));
        self.depth -= 1;
        self.slots[node.0 as usize] = self.values.len() as u32 + 1;
        self.values.push_mut(value)
    }

    pub fn values(&mut self, list: List) -> Values {
        list.of(&self.code.operands).iter().map(|&node| self.value(node)).collect()
    }

    fn evaluate(&mut self, node: &'a Node) -> Value {
        if self.view.rules.evaluates_nodes
            && let Some(value) = self.view.semantics.evaluate(self, node)
        {
            return value;
        }
        match node.expression {
            Expression::Unknown | Expression::Operation(..) | Expression::Operator(..) => Value::UNKNOWN,
            Expression::Null => Value::of(ValueKind::Null),
            Expression::Name(name, Usage::Type) => self.name(node.scope, name, Usage::Type),
            Expression::Name(name, usage) => {
                self.name(node.scope, name, usage).inside_const(self.is_in_const_method(node.scope))
            }
            Expression::Label(..) => Value::UNKNOWN,
            Expression::Member(owner, name, Usage::Type) if self.node(owner).expression == Expression::OwnType => {
                let own = self.view.members().own_associated_type(node.scope, name);
                own.unwrap_or_else(|| self.member_of(owner, name, Usage::Type))
            }
            Expression::Member(owner, name, usage) => self.member_of(owner, name, usage),
            Expression::Inherited(base, name) => self.inherited(node.scope, base, name),
            Expression::Call(callee, arguments) => self.call(node, callee, arguments),
            Expression::New(class, arguments) => self.construct(node, class, arguments),
            Expression::Initialize(class, arguments) => self.initialize(node, class, arguments),
            Expression::This if self.is_in_static_member(node.scope) => {
                self.view.members().this(node.scope).into_type()
            }
            Expression::This => self.view.members().this(node.scope).inside_const(self.is_in_const_method(node.scope)),
            Expression::OwnType => self.view.members().this(node.scope).into_type(),
            Expression::Super => self.view.members().base(node.scope),
            Expression::Primitive(name) => Value::of(ValueKind::Outside(name)).into_type(),
            Expression::Literal(name) if self.view.rules.defines_literal_types => {
                self.name(Node::TOP_LEVEL, name, Usage::Type).instance()
            }
            Expression::Literal(name) => Value::of(ValueKind::Outside(name)),
            Expression::Either(first, second) => {
                let (first, second) = (self.value(first), self.value(second));
                self.view.joins().either(first, second)
            }
            Expression::Narrowed(variable, tested) => {
                let (variable, tested) = (self.value(variable), self.value(tested).instance());
                self.view.joins().narrowed(variable, tested)
            }
            Expression::Index(container, key) => {
                self.index(container, key).inside_const(self.value(container).is_const)
            }
            Expression::Element(container) => {
                let container = self.value(container);
                self.view.containers().element(&container).inside_const(container.is_const)
            }
            Expression::Key(container) => self.view.containers().key(&self.value(container)),
            Expression::Part(whole, position) => self.view.containers().part(self.value(whole), position as usize),
            Expression::Unwrap(wrapper) => self.view.containers().content(&self.value(wrapper)),
            Expression::Entered(manager) => self.view.containers().entered(self.value(manager)),
            Expression::Instance(class) => self.value(class).instance(),
            Expression::TypeOf(value) => {
                let mut value = self.view.calls().type_of(&self.value(value));
                value.is_class_object |= value.is_type && self.view.rules.keeps_static_members_apart;
                value
            }
            Expression::Property(owner, name) => self.view.semantics.property(self.view, &self.value(owner), name),
            Expression::NextArgument(callee, earlier) => {
                let (view, earlier) = (self.view, self.values(earlier));
                self.with_call(callee, &earlier, |call| view.semantics.next_argument(view, call))
            }
            Expression::FieldsOf(index) => self.view.program.own_value(self.view.program.symbol(self.view.file, index)),
            Expression::Fallback(first, second) => {
                let first = self.value(first);
                if first.tells_type() { first } else { self.value(second) }
            }
            Expression::Apply(generic, arguments) => {
                let (generic, arguments) = (self.callee(generic), self.values(arguments));
                self.view.generics().instantiate(generic, &arguments)
            }
            Expression::Array(element) => Value::array(self.value(element)),
            Expression::Map(key, value) => {
                Value::generic(ValueKind::Outside(MAP), [self.value(key), self.value(value)])
            }
            Expression::Tuple(parts) => Value::generic(ValueKind::Tuple, self.values(parts)),
            Expression::Function(parts) => Value::generic(ValueKind::Signature, self.values(parts)),
            Expression::Intersection(parts) => Value::generic(ValueKind::Intersection, self.values(parts)),
            Expression::Union(parts) => Value::union(&self.values(parts)),
            Expression::Qualified { of, is_const, pointers, reference } => {
                self.value(of).qualified(is_const, pointers, reference)
            }
            Expression::Field(name, declared) => {
                let declared = self.value(declared);
                // `{ open }` offers the very function, and any other name only its shape.
                let is_offered = matches!(declared.kind, ValueKind::Function { first, .. } if self.view.program.info(first).name == name);
                let value = if is_offered { declared } else { self.view.calls().type_of(&declared) };
                Value::generic(ValueKind::Field(name), [value])
            }
            Expression::TypeParameter { definition, position } => Value::of(ValueKind::Parameter {
                owner: self.view.program.symbol(self.view.file, definition),
                position,
            })
            .into_type(),
            Expression::LambdaParameter { callee: expected, argument: Expression::ASSIGNED, position } => {
                let (view, expected) = (self.view, self.value(expected));
                let own = view.semantics.parameter_of_shape(view, &expected, position.into());
                own.unwrap_or_else(|| view.calls().parameter_of_function_type(&expected, position.into()))
            }
            Expression::LambdaParameter { callee, argument, position } => {
                let callee = self.callee(callee);
                self.view.calls().lambda_parameter(&callee, argument.into(), position.into())
            }
            Expression::Definition(index) => {
                let symbol = self.view.program.symbol(self.view.file, index);
                match self.view.program.info(symbol) {
                    group if group.traits.has(Traits::GROUP) => self.group(symbol),
                    _ => self.view.members().value_of(Found::Symbol(symbol), Usage::Value),
                }
            }
            Expression::Module(import) => {
                self.required(self.view.program.imports[(self.view.own.first_import + import) as usize])
            }
        }
    }

    /// What `require` gives: the value that the module exports in its own place, else the module.
    fn required(&self, module: Found) -> Value {
        let whole = self.view.lookup().step(module, Name::constant(Import::WHOLE_MODULE), Some(Usage::Value));
        let whole = Some(self.view.members().value_of(whole, Usage::Value)).filter(Value::is_known);
        whole.unwrap_or_else(|| self.view.members().value_of(module, Usage::Value))
    }

    fn inherited(&mut self, scope: u32, base: NodeId, name: Name) -> Value {
        let base = self.value(base).instance();
        let member =
            base.defined().and_then(|class| self.view.members().member_of_class(&base, class, name, Usage::Call));
        member.unwrap_or_else(|| self.name(scope, name, Usage::Call))
    }

    /// There `this` is the class, in a language that has static and instance members of one name.
    fn is_in_static_member(&self, scope: u32) -> bool {
        let is_static = |it: &Item| it.traits.has(Traits::STATIC);
        self.view.rules.keeps_static_members_apart
            && self.view.facts.definitions.get(scope as usize).is_some_and(is_static)
    }

    pub fn is_in_const_method(&self, scope: u32) -> bool {
        self.view.facts.definitions.get(scope as usize).is_some_and(|it| it.traits.has(Traits::CONST_METHOD))
    }

    /// A local or a property whose initializer holds definitions. Those of an object literal are its members.
    fn group(&self, group: Symbol) -> Value {
        let program = self.view.program;
        let (members, held) = (Value::of(ValueKind::Module(program.info(group).scope)), program.type_of(group));
        let is_written = program.signature(group).declared.known().is_some();
        match held.kind {
            ValueKind::Unknown => members,
            ValueKind::Intersection if is_written => held.clone(),
            _ if held.kind == ValueKind::Intersection || self.view.containers().is_record(held) => {
                Value::generic(ValueKind::Intersection, [members, held.clone()])
            }
            _ => held.clone(),
        }
    }

    fn index(&mut self, container: NodeId, key: NodeId) -> Value {
        let container = self.value(container);
        match container.kind {
            ValueKind::Function { .. } => container,
            _ if container.is_type && container.defined().is_some() && self.view.rules.square_type_arguments => {
                let argument = self.value(key);
                self.view.generics().instantiate(container, &[argument])
            }
            _ => self.view.containers().indexed(&container),
        }
    }

    pub fn name(&mut self, scope: u32, name: Name, usage: Usage) -> Value {
        let view = self.view;
        self.name_by(scope, name, usage, |scope| view.members().bare_name(scope, name, usage))
    }

    /// Runs `find` once for all the places that see the same names.
    pub fn name_by(&mut self, scope: u32, name: Name, usage: Usage, find: impl FnOnce(u32) -> Value) -> Value {
        let scope = self.view.lookup().innermost_with_names(scope);
        self.names.entry((scope, name, usage)).or_insert_with(|| find(scope)).clone()
    }

    fn member_of(&mut self, owner: NodeId, name: Name, usage: Usage) -> Value {
        let owner = self.value(owner);
        let member = self.view.members().member(&owner, name, usage);
        // A `const` smart pointer does not make its target `const`.
        let is_of_target = matches!(member.kind, ValueKind::Function { receiver, .. } if receiver != owner.defined());
        member.inside_const(owner.is_const && !is_of_target)
    }
}
